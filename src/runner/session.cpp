#include "runner/session.hpp"

#include "runner/draw_calls.hpp"

#include <gesso/state/state.hpp>

namespace gesso::detail {

Session::Session(std::unique_ptr<AnyGame> game, Surroundings surroundings)
    : game_(std::move(game)), surroundings_(std::move(surroundings)) {}

Session::Session(GameFactory makeGame, const RunOptions& options, const RunSetup& setup)
    : Session(makeGame.create(),
              {std::make_shared<const RunSetup>(setup), Random(setup.seed), setup.size, setup.saves}) {
  for (const Action& action : options.actions) surroundings_.input.bind(action.name, action.keys);
  Step step(*this);
  game_->start(step);
}

std::optional<Session> Session::copy() const {
  std::unique_ptr<AnyGame> game = game_->copy();
  if (!game) return std::nullopt;
  return Session(std::move(game), surroundings_);
}

void Session::step(StepInput& input, Loading loading) {
  Surroundings& now = surroundings_;
  const double rate = now.setup->stepRate;
  const bool variable = now.setup->variableStep();
  if (now.steps > 0) {  // What `start` asked for goes out with the first step.
    now.audio.advance(now.dt);
    now.changedSlots.clear();
  }
  now.dt = variable ? input.dt : 1 / rate;
  now.size = input.size.value_or(now.size);
  now.saveFailed = input.saveFailed.value_or(now.saveFailed);
  now.capturesText = false;
  for (const InputEvent& event : input.events) now.input.apply(event);

  observations_ = {&input.progress, loading};
  Step step(*this);
  game_->update(step);
  observations_ = {};

  now.input.endStep();
  ++now.steps;
  now.time = variable ? now.time + now.dt : static_cast<double>(now.steps) / rate;
}

StateView Session::state() const { return game_->fields().value_or(drawing()); }

StateView Session::drawing() const {
  const auto walkDrawing = [](void* object, StateVisitor& visitor) {
    const auto& session = *static_cast<const Session*>(object);
    walkDrawCalls(session.game(), session.size(), {.dt = session.dt(), .time = session.time()}, visitor);
  };
  return {const_cast<Session*>(this), walkDrawing};
}

std::uint64_t Session::hash() const { return detail::hash(state()); }

}  // namespace gesso::detail
