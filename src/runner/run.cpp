#include "runner/run.hpp"

#include "os/file.hpp"

#include <gesso/base/warning.hpp>
#include <gesso/state/state.hpp>

#include <algorithm>
#include <cstdio>

namespace gesso {

Run::Run(Plan plan, CommandLine line)
    : plan_(std::move(plan)), line_(std::move(line)), session_(plan_.start()), stage_(plan_.options(), line_.threads) {}

Result<std::unique_ptr<Run>> Run::start(Plan plan, CommandLine line, const std::shared_ptr<Device>& device) {
  // A long run should not end in finding that its result has nowhere to go.
  for (const std::string& path : {line.screenshot, line.dump, line.video.ends_with('/') ? "" : line.video}) {
    if (const Result<void> writable = path.empty() ? Result<void>() : os::checkWritable(path); !writable) {
      return writable.error();
    }
  }
  std::unique_ptr<Run> run(new Run(std::move(plan), std::move(line)));
  if (const Result<void> same = run->plan_.verify(run->session_); !same) return same.error();
  if (const Result<void> ready = run->stage_.useDevice(device); !ready) return ready.error();
  if (!run->line_.trace.empty()) {
    auto writer = openFrameTrace(run->line_.trace, run->session_.size());
    if (!writer) return writer.error();
    run->stage_.observe(&run->tracer_.emplace(std::move(*writer)));
  }
  if (!run->line_.record.empty()) {
    Result<Recorder> recorder = Recorder::create(run->line_.record, run->plan_.setup, run->session_.hash());
    if (!recorder) return recorder.error();
    run->recorder_.emplace(std::move(*recorder));
  }
  return run;
}

void Run::checkpoint() { recorder_->checkpoint(session_.steps(), session_.hash()); }

void Run::noteSaves() {
  if (!plan_.saveFolder || session_.changedSlots().empty()) return;
  for (const std::string& slot : session_.changedSlots()) {
    unwritten_[slot] = session_.saves().contains(slot) ? session_.saves().at(slot) : nullptr;
  }
  // A full disk should not end the game. The write is tried again with the next save, and at the end.
  if (const Result<void> written = writeSaves(); !written) warnOnce(written.error().message);
}

Result<void> Run::writeSaves() {
  Result<void> all;
  std::erase_if(unwritten_, [&](const auto& save) {
    const Result<void> written = plan_.saveFolder->write(save.first, save.second.get());
    if (!written) all = written;
    return static_cast<bool>(written);
  });
  return all;
}

Result<void> Run::step(StepInput& input, Loading loading) {
  if (recorder_ && recordedSteps_ != session_.steps()) checkpoint();
  if (unwritten_.empty() == session_.saveFailed()) input.saveFailed = !unwritten_.empty();
  input = plan_.step(session_, std::move(input), loading);
  noteSaves();
  if (recorder_) {
    recorder_->add(input);
    recordedSteps_ = session_.steps();
    if (recorder_->checkpointDue()) checkpoint();
    if (!recorder_->status()) return recorder_->status();
  }
  return plan_.verify(session_);
}

void Run::travelTo(Session moment) {
  if (recorder_ && recorder_->holdsSteps()) checkpoint();
  session_ = std::move(moment);
  drawn_ = {.time = session_.time()};
}

void Run::repeatStep(const History& history) { history.repeatStep(session_); }

void Run::draw(const Frame& frame, double scale) {
  stage_.draw(session_, frame, scale);
  if (tracer_) tracer_->endFrame();
  drawn_ = {frame.time, scale, session_.steps(), frame.alpha < 1};
}

std::pair<int, int> Run::outputSize() const {
  const Vec2 size = line_.video.empty() ? session_.size() : plan_.setup.size;
  const double scale = allowedScale(size, line_.scale);
  return {scaledSide(size.x, scale), scaledSide(size.y, scale)};
}

const Canvas& Run::outputPicture() {
  const auto [width, height] = outputSize();
  return stage_.fitted(width, height);
}

Result<std::vector<std::uint8_t>> Run::recordingSoFar() {
  if (recorder_ && recorder_->holdsSteps()) checkpoint();
  Result<std::vector<std::uint8_t>> bytes = os::readFile(line_.record, replay::maxFileBytes);
  if (bytes && recorder_) std::ranges::copy(Recorder::ending(), std::back_inserter(*bytes));
  return bytes;
}

Result<void> Run::closeRecording() {
  if (!recorder_) return {};
  if (recorder_->holdsSteps()) checkpoint();
  recorder_->finish();
  return std::exchange(recorder_, std::nullopt)->status();
}

Result<void> Run::finish() {
  if (session_.steps() == 0) noteSaves();
  const Result<void> saved = writeSaves();
  Result<void> result = closeRecording();
  if (result) result = saved;
  if (result && (tracer_ || !line_.screenshot.empty()) && (drawn_.blended || !hasDrawn(line_.scale))) {
    const double now = session_.time();
    draw({.dt = std::max(0.0, now - drawn_.time), .time = now, .fps = line_.frameRate()}, line_.scale);
  }
  if (result && tracer_) result = tracer_->finish();
  if (result && !line_.screenshot.empty()) result = outputPicture().savePng(line_.screenshot);
  if (result && !line_.dump.empty()) result = os::writeFile(line_.dump, os::asBytes(detail::dump(session_.state())));
  if (result && line_.hash && (std::puts(hashText(session_.hash()).c_str()) < 0 || std::fflush(stdout) != 0)) {
    return Error{"cannot write the hash to standard output"};
  }
  return result;
}

}  // namespace gesso
