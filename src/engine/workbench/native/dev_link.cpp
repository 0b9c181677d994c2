#include "engine/workbench/native/dev_link.hpp"

#include "engine/host/dev_saves.hpp"
#include "sim/core/report.hpp"
#include "system/file.hpp"
#include "system/folder.hpp"
#include "system/native/primitives.hpp"
#include "system/process.hpp"
#include "system/user_files.hpp"

namespace gesso::dev {

std::unique_ptr<Link> Link::open() {
  const std::string folder = os::environmentVariable(devRunVariable);
  return folder.empty() ? nullptr : std::make_unique<Link>(folder);
}

Link::Link(std::string folder) : folder_(std::move(folder)), orders_(fileOf(ordersFile)), report_(fileOf(reportFile)) {
  orders_.receive();
  beat(os::monotonicSeconds());
}

std::string Link::fileOf(const char* name) const { return os::joinPath(folder_, name); }

void Link::beat(double now) {
  constexpr double interval = 0.25;
  if (now - beatenAt_ < interval) return;
  beatenAt_ = now;
  ++report_.message.beats;
  report_.send();
}

void Link::publishState(const std::string& state) const {
  if (state.empty() || !post(fileOf(stateFile), state)) (void)os::removeFile(fileOf(stateFile));
}

Result<void> Link::prepare(RunPlan& plan, CommandLine& line) {
  constexpr double patience = 30;
  for (const double began = os::monotonicSeconds(); orders_.message.waits; orders_.receive()) {
    const double now = os::monotonicSeconds();
    if (os::interrupted() || now - began > patience) return Error{"gesso dev has stopped"};
    beat(now);
    os::sleepFor(0.002);
  }
  const std::string& from = orders_.message.predecessor;
  if (from.empty()) return {};
  Mailbox<Report> last(os::joinPath(from, reportFile));
  last.receive();
  legacy_ = std::make_unique<Legacy>();
  legacy_->report = last.message;
  legacy_->state = collect(os::joinPath(from, stateFile));
  legacy_->failed = orders_.message.predecessorFailed;
  legacy_->ended = orders_.message.predecessorEnded;
  if (const std::string path = os::joinPath(from, recordingFile); os::exists(path) && !plan.recording()) {
    Result<Recording> recording = loadRecording(path);
    if (!recording) return recording.error();
    legacy_->recording = *std::move(recording);
  }
  line.from = 0;
  if (!line.ofMatch) endPastSaves_ = beginLike(*legacy_, plan, line);
  return {};
}

Result<void> Link::resume(InteractiveLoop& loop) {
  loop.stopReloadingAssets();
  if (!legacy_) return {};
  loop.window().keepSize();
  loop.window().setFullScreen(legacy_->report.place.fullScreen);
  loop.window().setFocused(legacy_->report.place.focused);
  loop.overlay().restore(legacy_->report.overlay);
  if (loop.inMatch()) return {};

  const Result<Resumption> resumed =
      dev::resume(loop, *legacy_, orders_.message.resumeBy, [&] { beat(os::monotonicSeconds()); });
  if (!resumed) return resumed.error();
  endPastSaves_();
  if (resumed->byState) baseState_ = std::move(legacy_->state);
  report_.message.tooSlowToReplay = resumed->tooSlowToReplay;
  report_.message.resumed =
      "step " + std::to_string(loop.simulation().steps()) + (resumed->byState ? ", by its state" : ", by its input");
  constexpr double remarkSeconds = 8;
  remark_ = resumed->remark;
  remarkEnds_ = os::monotonicSeconds() + remarkSeconds;
  if (!remark_.empty()) reportLine("gesso: " + remark_);
  return {};
}

Result<void> Link::exchange(InteractiveLoop& loop, const WindowPlace& place, double now) {
  Report& report = report_.message;
  const Report before = report;
  if (!report.shown && !loop.run().plan().recording()) {
    if (Result<void> written = loop.run().recorder().alsoWriteTo(fileOf(recordingFile)); !written) return written;
    publishState(baseState_);
  }
  report.shown = true;

  orders_.receive();
  const Orders& orders = orders_.message;
  if (orders.handOver != report.handedOver) {
    loop.hold(orders.handOver != 0);
    publishState(orders.handOver != 0 ? stateForSuccessor(loop) : baseState_);
    // Someone may have cleaned the project.
    if (!loop.run().plan().recording() && !os::exists(fileOf(recordingFile))) {
      (void)post(fileOf(recordingFile), os::asText(loop.run().recorder().soFar(loop.run().simulation())));
    }
    report.handedOver = orders.handOver;
  }
  if (orders.quit) loop.handle({.type = InputEvent::Type::CloseRequest});

  report.position = loop.position();
  report.position.step = loop.run().simulation().steps();
  report.overlay = loop.overlay().save();
  report.place = place;
  Report moved = before;
  if (!report.position.paused) moved.position.step = report.position.step;  // That alone can wait for a beat.
  if (report != moved) beatenAt_ = 0;
  beat(now);
  return {};
}

void Link::noteFreshStart() {
  baseState_.clear();
  publishState(baseState_);
  report_.message.tooSlowToReplay = false;
}

Notice Link::notice(double now) const {
  if (!orders_.message.notice.text.empty()) return orders_.message.notice;
  return now < remarkEnds_ ? Notice{remark_, true} : Notice{};
}

}  // namespace gesso::dev
