#include "runner/plan.hpp"

#include <gesso/base/version.hpp>
#include <gesso/math/scalar.hpp>

#include <cinttypes>
#include <cmath>
#include <cstdio>

namespace gesso {
namespace {

void requireSense(const RunOptions& options) {
  const auto isSide = [](double side) { return side >= 1 && side <= maxImageSide && side == std::floor(side); };
  GESSO_ASSERT(isSide(options.size.x) && isSide(options.size.y) &&
                   options.size.x * options.size.y <= static_cast<double>(maxImagePixels),
               "RunOptions::size must be whole numbers from 1 to 32,767, and at most 2^28 pixels in all");
  GESSO_ASSERT(options.stepRate >= 1 && options.stepRate <= 1000, "RunOptions::stepRate must be from 1 to 1,000");
  GESSO_ASSERT(options.maxFrameTime.value_or(1) > 0 && options.maxFrameTime.value_or(1) <= 3600,
               "RunOptions::maxFrameTime must be above 0 and at most 3,600");
  GESSO_ASSERT(options.frameCap.value_or(1) >= 1, "RunOptions::frameCap must be at least 1");
  GESSO_ASSERT(options.redrawSeconds >= 0 && options.redrawSeconds <= 3600,
               "RunOptions::redrawSeconds must be from 0 to 3,600");
}

std::string describeStep(const RunSetup& setup) {
  char text[48];
  std::snprintf(text, sizeof text, "%g steps a second", setup.stepRate);
  return setup.variableStep() ? "a variable step" : text;
}

}  // namespace

Plan::Plan(detail::GameFactory makeGame, RunOptions options) : makeGame_(makeGame), options_(std::move(options)) {
  requireSense(options_);
  setup = {.title = options_.title, .stepRate = options_.variableStep ? 0 : options_.stepRate, .size = options_.size};
  for (const GameFlag& flag : options_.flags) setup.flags[flag.name] = flag.value;
}

Result<void> Plan::follow(Recording recording) {
  if (recording.setup.title != setup.title) {
    return Error{recording.name + ": was recorded by another game, \"" + recording.setup.title.substr(0, 100) +
                 "\"; this is \"" + setup.title + "\""};
  }
  if (recording.setup.stepRate != setup.stepRate) {
    return Error{recording.name + ": was recorded with " + describeStep(recording.setup) + "; this game has " +
                 describeStep(setup)};
  }
  if (recording.cutShort && recording.steps == 0)
    return Error{recording.name + ": is cut short before its first step, so nothing can be played"};
  setup.seed = recording.setup.seed;
  setup.size = recording.setup.size;
  setup.saves = recording.setup.saves;
  saveFolder.reset();
  // A flag that the game has gained since keeps its default.
  for (const GameFlag& flag : options_.flags) {
    const auto recorded = recording.setup.flags.find(flag.name);
    setup.flags[flag.name] = recorded == recording.setup.flags.end() ? flag.value : recorded->second;
  }
  recording_ = std::make_shared<const Recording>(std::move(recording));
  return {};
}

StepInput Plan::step(Session& session, StepInput live, Loading loading) const {
  if (recording_) {
    live = recording_->inputAt(session.steps());
    loading = Loading::Recorded;
  } else if (const auto scripted = script.find(session.steps()); scripted != script.end()) {
    live.events.insert(live.events.end(), scripted->second.begin(), scripted->second.end());
  }
  session.step(live, loading);
  return live;
}

std::optional<std::int64_t> Plan::end() const {
  return recording_ ? std::min(recording_->steps, stepLimit.value_or(maxSteps)) : stepLimit;
}

bool Plan::finished(const Session& session) const {
  return session.hasQuit() || session.steps() >= end().value_or(maxSteps);
}

Result<void> Plan::verify(const Session& session) const {
  if (!recording_) return {};
  const std::string steps = std::to_string(session.steps());
  const auto recorded = recording_->hashes.find(session.steps());
  if (recorded != recording_->hashes.end() && recorded->second != session.hash()) {
    std::string message = recording_->name + ": the state differs from the recording at step " + steps;
    if (recorded != recording_->hashes.begin()) {
      message += "; it was still equal at step " + std::to_string(std::prev(recorded)->first);
    }
    if (recording_->gessoVersion != version()) {
      message += " (recorded with gesso " + recording_->gessoVersion.substr(0, 20) + ")";
    }
    return Error{message};
  }
  if (session.hasQuit() && session.steps() < recording_->steps) {
    return Error{recording_->name + ": the game quit at step " + steps + ", but the recording goes on to step " +
                 std::to_string(recording_->steps)};
  }
  return {};
}

std::optional<std::int64_t> clipSteps(const Session& session, double dt) {
  const std::optional<double> seconds = session.game().duration();
  if (!seconds || std::isinf(*seconds)) return std::nullopt;
  constexpr double roundingSlack = 1e-6;
  return static_cast<std::int64_t>(clamp(std::ceil(*seconds / dt - roundingSlack), 0, maxSteps));
}

std::string hashText(std::uint64_t hash) {
  char text[17];
  std::snprintf(text, sizeof text, "%016" PRIx64, hash);
  return text;
}

}  // namespace gesso
