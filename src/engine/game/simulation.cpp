#include "engine/game/simulation.hpp"

#include "engine/audio/audio_access.hpp"
#include "engine/game/draw_calls.hpp"
#include "sim/state/text_writer.hpp"

#include <gesso/engine/game/background_work.hpp>

#include <algorithm>

namespace gesso::detail {
namespace {

bool tellsAllOfItself(const StateType& game) {
  const bool empty = game.kind == TypeKind::Record && described<RecordType>(game).fields.empty();
  return !empty && !findOpaque(game);
}

}  // namespace

Simulation::Simulation(std::unique_ptr<AnyGame> game, Surroundings surroundings)
    : game_(std::move(game)), surroundings_(std::move(surroundings)) {}

Simulation::Simulation(GameFactory makeGame, const RunOptions& options, const RunSetup& setup, StepInput& answers,
                       Outside outside)
    : Simulation(nullptr, {std::make_shared<const RunSetup>(setup), Random(setup.seed), setup.size}) {
  surroundings_.tweaks = SharedTweaks(surroundings_.setup, &surroundings_.setup->tweaks);
  const TweakScope scope(tweaks(), TweakScope::Use::Rules);
  game_ = makeGame.create();
  surroundings_.drawingIsState = !tellsAllOfItself(*game_->members().type);
  for (const Action& action : options.actions) surroundings_.input.bind(action.name, action.keys);
  surroundings_.shareOut = makeGame.shareOut;
  if (makeGame.multiplayer) surroundings_.party.arrange(makeGame.multiplayer->maxPlayers, setup, surroundings_.input);
  surroundings_.window.requests_.title = options.title;
  surroundings_.window.fullScreen_ = options.fullScreen;
  surroundings_.window.size_ = setup.size;
  AudioAccess::soundscape(surroundings_.audio).screen = setup.size;
  questions_ = {&answers, outside, true};
  Step step(*this);
  game_->start(step);
  questions_ = {};
}

std::optional<Simulation> Simulation::copy() const {
  std::unique_ptr<AnyGame> game = game_->copy();
  if (!game) return std::nullopt;
  return Simulation(std::move(game), surroundings_);
}

void Simulation::assign(const Simulation& snapshot) {
  game_->assign(*snapshot.game_);
  surroundings_ = snapshot.surroundings_;
}

void Simulation::step(StepInput& input, Outside outside) {
  Surroundings& now = surroundings_;
  const double rate = now.setup->stepRate;
  const bool variable = now.setup->variableStep();
  if (now.steps > 0) {  // What `start` asked for goes out with the first step.
    now.audio.advance(now.dt);
    now.saves.forgetEvents();
    now.party.rumbles.clear();
    now.matchRequest.reset();
  }
  now.dt = variable ? input.dt : 1 / rate;
  now.size = input.size.value_or(now.size);
  if (!input.tweaks.empty()) now.tweaks = std::make_shared<const TweakValues>(withChanges(*now.tweaks, input.tweaks));
  AudioAccess::soundscape(now.audio).screen = now.size;
  now.saveUnwritten = input.saveFailed.value_or(now.saveUnwritten);
  now.capturesText = false;
  now.textField.reset();
  now.window.beginStep();
  now.capturedKeys.clear();
  now.recordingRequests.clear();
  for (const std::string& slot : input.changedSlots) now.saves.noteChanged(slot);
  for (const InputEvent& event : input.events) {
    if (event.player >= 0) continue;
    now.input.apply(event);
    now.window.apply(event);
  }
  if (now.shareOut) now.shareOut(now.party, now.input, input.events);

  const TweakScope scope(tweaks(), TweakScope::Use::Rules);
  questions_ = {&input, outside};
  Step step(*this);
  game_->update(step);
  questions_ = {};

  if (now.window.closeRequested_ && !now.window.keptOpen_) now.quit = true;
  now.input.endStep();
  now.party.endStep();
  ++now.steps;
  now.time = variable ? now.time + now.dt : static_cast<double>(now.steps) / rate;
}

bool Simulation::captures(Key key) const { return std::ranges::count(surroundings_.capturedKeys, key) > 0; }

int Simulation::answerProgress(const BackgroundWork& work) {
  if (questions_.starting) return 0;
  std::vector<int>& answers = questions_.input->progress;
  if (questions_.nextProgress == answers.size()) {
    answers.push_back(questions_.outside.loading == Loading::Live ? work.done() : work.total());
  }
  const int done = std::min(answers[questions_.nextProgress++], work.total());
  if (questions_.outside.listener) questions_.outside.listener->noteProgress(done);
  return done;
}

SlotContents Simulation::answerSlot(std::string_view slot, bool wantsText) {
  std::vector<SlotAnswer>& answers = questions_.input->slots;
  std::size_t& next = questions_.nextSlot;
  if (next == answers.size() || answers[next].slot != slot) {
    SaveSource* const source = questions_.outside.saves;
    answers.resize(next);
    answers.push_back({std::string(slot),
                       source ? source->read(slot, wantsText, questions_.starting ? -1 : steps()) : SlotContents()});
    // A recording is shared, so it holds no more than the game asked for.
    if (SlotContents& told = answers.back().contents; !wantsText && told.text) told = {SlotContents::Kind::Unread};
  }
  if (questions_.outside.listener) questions_.outside.listener->noteSlot(answers[next]);
  return answers[next++].contents;
}

void Simulation::visitDrawing(VisitPart visit) const {
  const TweakScope scope(tweaks(), drawingIsState() ? TweakScope::Use::Rules : TweakScope::Use::Look);
  visitDrawCalls(*game_, size(), {.dt = dt(), .time = time()}, visit);
}

void Simulation::visitState(VisitPart visit) const {
  visit("", game_->members());
  if (drawingIsState()) visitDrawing(visit);
  // Until then it follows from the seed, which should not set apart two runs of a game that never uses it.
  if (surroundings_.random != Random(surroundings_.setup->seed)) visit("step.random()", viewOf(surroundings_.random));
}

std::uint64_t Simulation::hash() const {
  return hashParts([&](VisitPart visit) { visitState(visit); });
}

std::string Simulation::dump() const {
  return dumpParts([&](VisitPart visit) { visitState(visit); });
}

void Simulation::dump(LineSink& sink) const {
  dumpParts([&](VisitPart visit) { visitState(visit); }, sink);
}

std::uint64_t Simulation::drawingHash() const {
  return hashParts([&](VisitPart visit) { visitDrawing(visit); });
}

StateSurvey Simulation::survey() const {
  constexpr std::size_t bytesPerSlot = 160;
  constexpr std::size_t bytesOfBindings = 1024;
  StateSurvey survey = surveyState(game_->members());
  survey.bytes += sizeof(Simulation) + bytesOfBindings + party().seats.size() * (sizeof(PlayerSeat) + bytesOfBindings) +
                  audio().playbacks().size() * sizeof(Playback);
  for (const auto& [slot, contents] : saves().known()) {
    survey.bytes += bytesPerSlot;
    if (contents.text) survey.shared[contents.text.get()] = contents.text->size();
  }
  return survey;
}

}  // namespace gesso::detail
