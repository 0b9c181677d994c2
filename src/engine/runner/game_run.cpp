#include "engine/runner/game_run.hpp"

#include "canvas/context/shader_host.hpp"
#include "canvas/image/png_file.hpp"
#include "sim/state/resource.hpp"
#include "system/file.hpp"

#include <gesso/sim/core/warning.hpp>

#include <algorithm>
#include <cstdio>

namespace gesso {

GameRun::GameRun(RunPlan plan, CommandLine line)
    : plan_(std::move(plan)),
      line_(std::move(line)),
      recorder_(plan_.setup, line_, plan_.saveFolder ? plan_.saveFolder->path() : ""),
      simulation_(plan_.start(startAnswers_, &recorder_.listener())),
      frameRenderer_(plan_.options(), line_.threads) {}

Result<std::unique_ptr<GameRun>> GameRun::start(RunPlan plan, CommandLine line, const std::shared_ptr<Device>& device) {
  // A long run should not end in finding that its result has nowhere to go.
  for (const std::string& path :
       {line.record, line.screenshot, line.dump, line.video.ends_with('/') ? "" : line.video}) {
    if (const Result<void> writable = path.empty() ? Result<void>() : os::checkWritable(path); !writable) {
      return writable.error();
    }
  }
  std::unique_ptr<GameRun> run(new GameRun(std::move(plan), std::move(line)));
  if (const Result<void> same = run->verify(); !same) return same.error();
  if (const Result<void> ready = run->frameRenderer_.useDevice(device); !ready) return ready.error();
  if (!run->line_.trace.empty()) {
    auto writer = openFrameTrace(run->line_.trace, run->simulation_.size());
    if (!writer) return writer.error();
    run->frameRenderer_.observe(&run->tracer_.emplace(std::move(*writer)));
  }
  return run;
}

Result<void> GameRun::verify() {
  Result<void> same = diverged_ ? Result<void>() : plan_.verify(simulation_);
  if (same || line_.verifies()) return same;
  diverged_ = true;
  warnOnce(same.error().message + (simulation_.hasQuit() ? "" : "; playing on"));
  return {};
}

void GameRun::addNewsOfSaves(StepInput& input) const {
  constexpr std::int64_t stepsPerLook = 30;
  SaveFolder& folder = *plan_.saveFolder;
  if (folder.failing() != simulation_.saveUnwritten()) input.saveFailed = folder.failing();
  if (simulation_.steps() % stepsPerLook == 0) folder.lookForChanges();
  input.changedSlots = folder.takeChanges();
}

Result<void> GameRun::step(StepInput& input, Loading loading) {
  const Result<void> begun = beginStep(input, loading);
  return begun ? endStep() : begun;
}

Result<void> GameRun::beginStep(StepInput& input, Loading loading) {
  if (plan_.saveFolder && !plan_.setup.online) addNewsOfSaves(input);
  input = plan_.inputFor(simulation_, std::move(input));
  if (Result<void> recorded = recorder_.beginStep(simulation_, input); !recorded) return recorded;
  simulation_.step(input, plan_.outside(loading, &recorder_.listener()));
  return {};
}

Result<void> GameRun::endStep() {
  if (plan_.endsWithClip)
    plan_.stepLimit = clipSteps(simulation_, plan_.headlessDt(line_.frameRate())).value_or(*plan_.stepLimit);
  if (plan_.saveFolder && plan_.writesSaves) plan_.saveFolder->follow(simulation_.saves().events());
  if (Result<void> recorded = recorder_.endStep(simulation_); !recorded) return recorded;
  return verify();
}

Result<void> GameRun::redoStep(StepInput& input) {
  if (Result<void> recorded = recorder_.beginStep(simulation_, input); !recorded) return recorded;
  simulation_.step(input, plan_.outside(Loading::Recorded, &recorder_.listener()));
  if (plan_.saveFolder) plan_.saveFolder->recall(simulation_.saves().events());
  return recorder_.endStepAgain(simulation_);
}

void GameRun::leavePresent() {
  recorder_.checkpoint(simulation_);
  if (plan_.saveFolder) plan_.saveFolder->repeatChanges();
}

void GameRun::travelTo(const Simulation& moment) {
  leavePresent();
  simulation_.assign(moment);
  drawn_ = {.time = simulation_.time()};
}

void GameRun::restart() {
  leavePresent();
  simulation_ = plan_.start(startAnswers_, nullptr);
  drawn_ = {};
}

void GameRun::startOver(TweakValues tweaks) {
  plan_.setup.tweaks = std::move(tweaks);
  if (plan_.saveFolder) plan_.saveFolder = std::make_shared<SaveFolder>(plan_.saveFolder->path());
  plan_.standInSaves.reset();
  recorder_.restart(plan_.setup);
  startAnswers_ = {};
  simulation_ = plan_.start(startAnswers_, &recorder_.listener());
  drawn_ = {};
}

Result<void> GameRun::beginAnew() {
  Result<void> closed = recorder_.close(simulation_);
  plan_.script = {};
  RunRecorder next(plan_.setup, {.headless = line_.headless}, plan_.saveFolder ? plan_.saveFolder->path() : "");
  next.offerLike(recorder_);
  recorder_ = std::move(next);
  startOver(simulation_.tweaks());
  return closed;
}

void GameRun::draw(const Frame& frame, double scale) {
  frameRenderer_.draw(simulation_, frame, scale);
  if (tracer_) tracer_->endFrame();
  drawn_ = {frame.time, scale, simulation_.steps(), frame.alpha < 1 || frame.time < simulation_.time()};
}

std::pair<int, int> GameRun::outputSize() const {
  const Vec2 size = line_.video.empty() ? simulation_.size() : plan_.setup.size;
  const double scale = allowedScale(size, line_.scale);
  return {scaledSide(size.x, scale), scaledSide(size.y, scale)};
}

Result<const Canvas*> GameRun::outputPicture() {
  const auto [width, height] = outputSize();
  const Canvas& picture = frameRenderer_.fitted(width, height);
  if (const std::optional<Error>& omission = ShaderHost::local().firstOmission) return *omission;
  return &picture;
}

Result<void> GameRun::finishSaves() const {
  if (!plan_.saveFolder || !plan_.writesSaves) return {};
  SaveFolder& folder = *plan_.saveFolder;
  if (simulation_.steps() == 0) folder.follow(simulation_.saves().events());
  if (Result<void> written = folder.flush(); !written) return written;
  if (folder.failing())
    warnOnce(folder.path() + ": another run saved first, so this one's last save is kept as a backup");
  if (const std::string* refusal = simulation_.saves().refusal()) return Error{*refusal};
  return {};
}

Result<void> GameRun::finish() {
  const Result<void> saved = finishSaves();
  Result<void> result = recorder_.close(simulation_);
  if (result) result = saved;
  if (result && (tracer_ || !line_.screenshot.empty()) && (drawn_.blended || !hasDrawn(line_.scale))) {
    const double now = simulation_.time();
    draw({.dt = std::max(0.0, now - drawn_.time), .time = now, .fps = line_.frameRate()}, line_.scale);
  }
  if (result && tracer_) result = tracer_->finish();
  if (result && !line_.screenshot.empty()) {
    const Result<const Canvas*> picture = outputPicture();
    result = picture ? codec::saveTaggedPng((*picture)->toImage().toImageData(), line_.scale, line_.screenshot)
                     : picture.error();
  }
  if (result && !line_.dump.empty()) result = os::writeFile(line_.dump, os::asBytes(simulation_.dump()));
  if (result && line_.hash &&
      (std::puts(detail::hashText(simulation_.hash()).c_str()) < 0 || std::fflush(stdout) != 0)) {
    return Error{"cannot write the hash to standard output"};
  }
  return result;
}

}  // namespace gesso
