// The pace and the picture of a watched run. live_input.cpp has its events.

#include "runner/live.hpp"

#include "assets/hot_reload.hpp"
#include "os/process.hpp"

#include <gesso/base/warning.hpp>
#include <gesso/math/scalar.hpp>

namespace gesso {

Live::Live(std::unique_ptr<Run> run)
    : run_(std::move(run)),
      machine_(*run_),
      window_{session().size(), session().size()},
      clock_(run_->plan().maxFrameTime()),
      fixedStep_({.rate = options().stepRate, .maxFrameTime = run_->plan().maxFrameTime()}),
      fullScreen_(options().fullScreen) {
  if (options().frameCap) cap_.emplace(*options().frameCap);
  while (session().steps() < run_->line().from && !done() && !os::interrupted()) step(1 / options().stepRate);
  shownTime_ = session().time();
}

void Live::setHidden(bool hidden) {
  hidden_ = hidden;
  if (stopped()) clock_.stop();
}

void Live::step(double dt) {
  catchUp();
  StepInput input{.dt = options().variableStep ? dt : 0, .events = std::exchange(pending_, {})};
  if (options().scaling == Scaling::Resize && window_.points != session().size() &&
      checkImageSize(std::llround(window_.points.x), std::llround(window_.points.y))) {
    input.size = window_.points;
  }
  status_ = machine_.step(std::move(input));
}

void Live::seek(std::int64_t target) {
  if (!status_) return;
  status_ = machine_.seek(target, viewport().scale());
  if (mixer_) mixer_->silence();
  pending_.clear();
  given_ = session().input();
  behind_ = travelled_ = true;
  blends_ = false;
  shownTime_ = session().time();
}

void Live::advance(double frameTime) {
  const auto stepOrLoop = [&](double dt) {
    if (session().steps() >= machine_.clipEnd().value_or(maxSteps) && !run_->plan().end()) {
      if (!run_->line().record.empty()) return void(paused_ = true);  // Starting again would replace the recording.
      seek(0);
    }
    step(dt);
    blends_ = true;
    if (!mixer_ && !session().audio().playbacks().empty()) mixer_ = std::make_unique<Mixer>();
    if (mixer_) mixer_->follow(session().audio());
  };
  if (options().variableStep) {
    // Whole ticks keep recordings small, and the rest is carried over so that no time is lost.
    unspentTime_ += frameTime;
    const double dt = std::floor(unspentTime_ * replay::ticksPerSecond + 1e-6) / replay::ticksPerSecond;
    const Recording* const recording = run_->plan().recording();
    if (!recording) {
      unspentTime_ -= dt;
      if (!done()) stepOrLoop(std::max(0.0, dt));
    }
    while (recording && !done() && unspentTime_ >= recording->dts[session().steps()]) {
      stepOrLoop(0);
      unspentTime_ -= session().dt();
    }
    return;
  }
  for (int due = fixedStep_.advance(frameTime); due > 0 && !done() && !stopped(); --due) stepOrLoop(0);
}

void Live::reloadAssets(double timestamp) {
  constexpr double interval = 0.2;
  if (!options().debugTools || run_->plan().recording() || std::abs(timestamp - reloadedAt_) < interval) return;
  reloadedAt_ = timestamp;
  const auto endRecording = [&] {
    if (!run_->isRecording()) return;
    if (session().steps() < machine_.history().last()) seek(machine_.history().last());
    if (status_) status_ = run_->closeRecording();
    warnOnce(run_->line().record + ": the recording ends at step " + std::to_string(session().steps()) +
             ", because an asset was reloaded");
  };
  if (reloadChangedAssets(endRecording)) machine_.forgetPast();
}

std::optional<Screen> Live::frame(double timestamp) {
  if (cap_ && !cap_->accept(timestamp)) return std::nullopt;
  const double started = os::monotonicSeconds();
  reloadAssets(timestamp);
  if (const std::optional<std::int64_t> target = std::exchange(draggedTo_, std::nullopt)) seek(*target);
  if (stopped()) {
    clock_.stop();
    if (mixer_) mixer_->silence();
  } else {
    clock_.start();
    advance(clock_.tick(timestamp) * speed_);
  }
  actual_.endStep();
  given_.endStep();
  if (hidden_) return std::nullopt;

  meter_.countFrame(timestamp);
  const double alpha = blends_ && !options().variableStep ? fixedStep_.alpha() : 1;
  const double time = session().time() - (1 - alpha) * session().dt();
  const Frame frame{alpha, std::max(0.0, time - shownTime_), time, meter_.fps()};
  shownTime_ = time;

  const double updated = os::monotonicSeconds();
  // Drawing a still moment over itself again and again would burn it in.
  const bool still = options().persistent && frame.dt == 0 && run_->hasDrawn(viewport().scale());
  if (!still) run_->draw(frame, viewport().scale());
  if (!stopped() && previousTimestamp_) {
    overlay_.countFrame({timestamp - *previousTimestamp_, updated - started, os::monotonicSeconds() - updated});
  }
  previousTimestamp_ = stopped() ? std::nullopt : std::optional(timestamp);
  return compose(frame);
}

Scrubber Live::scrubber() const {
  const Vec2 size = viewport().area().size() / window_.density();
  return {machine_.first(), machine_.last(), {std::max(1.0, std::round(size.x)), std::max(1.0, std::round(size.y))}};
}

bool Live::scrubberShows() const {
  return machine_.clipEnd() || (options().debugTools && (paused_ || dragging_ || speed_ != 1));
}

Screen Live::compose(const Frame& frame) {
  const WindowViewport view = viewport();
  const Canvas& picture = run_->stage().canvas();
  if (!paused_ && !overlay_.visible() && !scrubberShows()) return {&picture, view.area(), nullptr, frame.time};

  const Scrubber bar = scrubber();
  const int width = static_cast<int>(bar.screen.x);
  const int height = static_cast<int>(bar.screen.y);
  if (!layer_ || layer_->width() != width || layer_->height() != height || layerDensity_ != window_.density()) {
    layerDensity_ = window_.density();
    layer_.emplace(width, height, CanvasOptions{layerDensity_, run_->line().threads});
  }
  layer_->reset();
  layer_->setImageSmoothingEnabled(false);
  const Device* device = run_->stage().device();
  if (!device) layer_->drawImage(picture, 0, 0, width, height);
  if (paused_ && !travelled_ && !overlay_.detailed() && !machine_.clipEnd()) drawPauseScreen(*layer_);
  overlay_.draw(*layer_, session(), frame, view.scale() / layerDensity_, run_->stage().describeRenderer());
  if (scrubberShows()) {
    std::string status = machine_.clipEnd() ? "Space: pause   , . step   [ ] second" : ", . step   [ ] second";
    if (bar.first == bar.last && session().steps() > 0) status = ". step (this game cannot be rewound)";
    if (speed_ != 1) status = "speed 1/" + std::to_string(std::lround(1 / speed_)) + "   " + status;
    bar.draw(*layer_, session(), status);
  }
  layer_->flush();
  return device ? Screen{&picture, view.area(), &*layer_, frame.time} : Screen{&*layer_, view.area()};
}

Result<void> Live::finish() {
  // A recording holds all that was played, so the final state must be that of its end, not a moment looked back at.
  if (!run_->line().record.empty() && session().steps() < machine_.history().last()) seek(machine_.history().last());
  if (status_) return run_->finish();
  (void)run_->closeRecording();
  return status_;
}

}  // namespace gesso
