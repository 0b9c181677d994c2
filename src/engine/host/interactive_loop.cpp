// The pace and the picture of a watched run. interactive_input.cpp has its events, and interactive_tools.cpp what a
// developer's tools do with it.

#include "engine/host/interactive_loop.hpp"

#include "engine/assets/hot_reload.hpp"
#include "system/process.hpp"

#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/math/scalar.hpp>

namespace gesso {

InteractiveLoop::InteractiveLoop(std::unique_ptr<GameRun> run)
    : run_(std::move(run)),
      machine_(*run_),
      window_(simulation(), run_->plan().recording() != nullptr),
      clock_(run_->plan().maxFrameTime()),
      fixedStep_({.rate = options().stepRate, .maxFrameTime = run_->plan().maxFrameTime()}) {
  if (options().frameCap) cap_.emplace(*options().frameCap);
  while (simulation().steps() < run_->line().from && !done() && !os::interrupted()) step(1 / options().stepRate);
  shownTime_ = simulation().time();
  if (run_->line().ofMatch) beginMatch(nullptr);
}

void InteractiveLoop::changeGame() {
  if (mixer_) mixer_->silence();
  pending_.clear();
  repeated_.reset();
  given_ = match_ ? Input() : simulation().input();
  behind_ = true;
  blends_ = false;
  shownTime_ = simulation().time();
}

void InteractiveLoop::beginMatch(const MatchRequest* request) {
  match_ = run_->plan().factory().online->open(*run_, request);
  paused_ = false;
  looping_ = false;
  clock_.stop();
  changeGame();
}

void InteractiveLoop::advanceMatch(double timestamp) {
  catchUp();
  match_->advance(timestamp, std::exchange(pending_, {}), window_);
  controls().player = match_->shown() ? match_->player() : -1;
  listen(match_->heard());
  if (match_->done()) endMatch();
}

void InteractiveLoop::endMatch() {
  status_ = match_->finish();
  match_.reset();
  if (simulation().steps() == 0) machine_.forgetPast();  // It has begun anew.
  controls().player = -1;
  closed_ = run_->line().ofMatch != nullptr;
  changeGame();
}

void InteractiveLoop::listen(const Audio& audio) {
  if (!mixer_ && !audio.playbacks().empty()) mixer_ = std::make_unique<Mixer>();
  if (mixer_) mixer_->follow(audio);
}

void InteractiveLoop::setHidden(bool hidden) {
  // A hidden game may never run again, so this is its last chance to save.
  if (hidden && hearsPlayer() && simulation().watchesFocus() && simulation().window().focused()) {
    window_.setFocused(false);
    stepNow(InputEvent::Type::FocusLost);
  }
  hidden_ = hidden;
  if (stopped()) clock_.stop();
}

void InteractiveLoop::requestClose() {
  if (match_) endMatch();
  closed_ = closed_ || held_;  // Another run has taken its place.
  if (closed_) return;
  // What is saved must be all that was played, not a moment looked back at.
  if (travelled_ && !machine_.clipEnd() && simulation().steps() < machine_.history().last())
    seek(machine_.history().last());
  const std::int64_t before = simulation().steps();
  if (simulation().watchesClose()) stepNow(InputEvent::Type::CloseRequest);
  closed_ = simulation().steps() == before || simulation().hasQuit();
  if (!closed_) paused_ = looping_ = false;
}

void InteractiveLoop::stepNow(InputEvent::Type news) {
  if (!status_ || match_ || run_->plan().recording() || run_->plan().finished(simulation())) return;
  catchUp();
  give({.type = news});
  step(1 / options().stepRate);
}

void InteractiveLoop::step(double dt) {
  catchUp();
  StepInput input{.dt = options().variableStep ? dt : 0, .events = std::exchange(pending_, {})};
  window_.addNews(simulation(), input.events);
  if (repeated_) input.events = *repeated_;
  const Vec2 points = window_.size().points;
  if (options().scaling == Scaling::Resize && points != simulation().size() &&
      checkImageSize(std::llround(points.x), std::llround(points.y))) {
    input.size = points;
  }
  status_ = machine_.step(std::move(input));
  window_.noteRequests(simulation());
  overlay_.noteStep(simulation());
  if (repeated_) changeGame();
}

void InteractiveLoop::seek(std::int64_t target) {
  if (!status_) return;
  status_ = machine_.seek(target, viewport().scale());
  changeGame();
  travelled_ = true;
}

void InteractiveLoop::advance(double frameTime) {
  const auto stepOrLoop = [&](double dt) {
    if (simulation().steps() >= machine_.clipEnd().value_or(maxSteps) && !run_->plan().end()) {
      if (!run_->line().record.empty()) return void(paused_ = true);  // Starting again would replace the recording.
      seek(0);
    }
    step(dt);
    blends_ = true;
    listen(simulation().audio());
    const MatchRequest* const request = simulation().matchRequest();
    if (request && !run_->plan().recording() && run_->plan().factory().online) beginMatch(request);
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
    while (recording && !done() && unspentTime_ >= recording->dts[simulation().steps()]) {
      stepOrLoop(0);
      unspentTime_ -= simulation().dt();
    }
    return;
  }
  for (int due = fixedStep_.advance(frameTime); due > 0 && !done() && !stopped() && !match_; --due) stepOrLoop(0);
}

void InteractiveLoop::advanceLoop(double frameTime) {
  constexpr int mostSteps = 1000;  // Variable ones may take no time.
  const bool variable = options().variableStep;
  if (variable) unspentTime_ += frameTime;
  for (int due = variable ? mostSteps : fixedStep_.advance(frameTime); due > 0 && status_; --due) {
    if (variable && unspentTime_ <= 0) return;
    const std::int64_t end = std::min(marked_->last, machine_.last());
    if (simulation().steps() >= end || simulation().steps() < marked_->first) seek(marked_->first);
    looping_ = simulation().steps() < end;
    paused_ = !looping_;
    if (!looping_ || !status_) return;
    status_ = machine_.forward();
    if (variable) unspentTime_ -= simulation().dt();
    blends_ = true;
    listen(simulation().audio());
  }
}

void InteractiveLoop::reloadAssets(double timestamp) {
  constexpr double interval = 0.2;
  if (!options().debugTools || !reloadsAssets_ || match_ || run_->plan().recording() ||
      std::abs(timestamp - reloadedAt_) < interval)
    return;
  reloadedAt_ = timestamp;
  const auto endRecording = [&] {
    RunRecorder& recorder = run_->recorder();
    if (recorder.isWriting()) {
      if (simulation().steps() < machine_.history().last()) seek(machine_.history().last());
      warnOnce("the recording ends at step " + std::to_string(simulation().steps()) +
               ", because an asset was reloaded");
    }
    if (status_) status_ = recorder.close(simulation());
  };
  if (reloadChangedAssets(endRecording)) machine_.forgetPast();
}

std::optional<Screen> InteractiveLoop::frame(double timestamp) {
  if (cap_ && !cap_->accept(timestamp)) return std::nullopt;
  const double started = os::monotonicSeconds();
  reloadAssets(timestamp);
  if (const std::optional<std::int64_t> target = std::exchange(draggedTo_, std::nullopt)) seek(*target);
  if (match_) {
    advanceMatch(timestamp);
  } else if (stopped()) {
    clock_.stop();
    if (mixer_) mixer_->silence();
  } else {
    clock_.start();
    const double frameTime = clock_.tick(timestamp) * speed_;
    looping_ ? advanceLoop(frameTime) : advance(frameTime);
  }
  actual_.endStep();
  given_.endStep();
  if (hidden_ || closed_) return std::nullopt;

  meter_.countFrame(timestamp);
  const double alpha = match_ ? match_->alpha() : blends_ && !options().variableStep ? fixedStep_.alpha() : 1;
  const double time = simulation().time() - (1 - alpha) * simulation().dt();
  Frame frame{alpha, std::max(0.0, time - shownTime_), time, meter_.fps()};
  if (match_ && match_->shown()) {
    frame.localPlayers = match_->player() < 0 ? 0 : 1U << match_->player();
    frame.roomCode = match_->roomCode();
  }
  shownTime_ = time;

  const double updated = os::monotonicSeconds();
  // Drawing a still moment over itself again and again would burn it in.
  const bool still = options().persistent && frame.dt == 0 && run_->hasDrawn(viewport().scale());
  if (match_) {
    run_->frameRenderer().draw(simulation(), frame, viewport().scale());
  } else if (!still) {
    run_->draw(frame, viewport().scale());
  }
  if (!stopped() && previousTimestamp_) {
    overlay_.countFrame({timestamp - *previousTimestamp_, updated - started, os::monotonicSeconds() - updated});
  }
  previousTimestamp_ = stopped() ? std::nullopt : std::optional(timestamp);
  return compose(frame);
}

Scrubber InteractiveLoop::scrubber() const {
  const Vec2 size = viewport().area().size() / window_.size().density();
  return {machine_.first(),
          machine_.last(),
          {std::max(1.0, std::round(size.x)), std::max(1.0, std::round(size.y))},
          marked_};
}

bool InteractiveLoop::scrubberShows() const {
  return !match_ && (machine_.clipEnd() || (options().debugTools && (paused_ || dragging_ || looping_ || speed_ != 1)));
}

Screen InteractiveLoop::compose(const Frame& frame) {
  const WindowViewport view = viewport();
  const Canvas& picture = run_->frameRenderer().canvas();
  const bool composing = !composition_.empty() && simulation().capturesText();
  const bool notice = match_ && match_->hasNotice();
  if (!paused_ && !composing && !notice && !overlay_.visible() && !scrubberShows()) return {&picture, view.area()};

  const Scrubber bar = scrubber();
  const int width = static_cast<int>(bar.screen.x);
  const int height = static_cast<int>(bar.screen.y);
  if (!layer_ || layer_->width() != width || layer_->height() != height || layerDensity_ != window_.size().density()) {
    layerDensity_ = window_.size().density();
    layer_.emplace(width, height, CanvasOptions{layerDensity_, run_->line().threads});
  }
  layer_->reset();
  layer_->setImageSmoothingEnabled(false);
  const Device* device = run_->frameRenderer().device();
  if (!device) layer_->drawImage(picture, 0, 0, width, height);
  if (composing) drawComposition(*layer_, composition_, compositionBox(simulation(), view.scale() / layerDensity_));
  if (paused_ && !travelled_ && !overlay_.detailed() && !machine_.clipEnd()) drawPauseScreen(*layer_);
  overlay_.draw(*layer_, simulation(), match_ ? nullptr : &machine_.history(), frame, view.scale() / layerDensity_,
                run_->frameRenderer().describeRenderer());
  if (match_) match_->drawOver(*layer_, overlay_.visible());
  if (scrubberShows()) {
    std::string status = machine_.clipEnd() ? "Space: pause   , . step   [ ] second" : ", . step   [ ] second";
    status += hint_;
    if (!machine_.history().canRewind() && bar.first == bar.last) status = ". step (this game cannot be rewound)";
    if (speed_ != 1) status = "speed 1/" + std::to_string(std::lround(1 / speed_)) + "   " + status;
    bar.draw(*layer_, simulation(), status);
  }
  layer_->flush();
  return device ? Screen{&picture, view.area(), &*layer_} : Screen{&*layer_, view.area()};
}

Result<void> InteractiveLoop::finish() {
  if (match_) endMatch();
  if (run_->line().ofMatch) return status_;
  // A recording holds all that was played, so the final state must be that of its end, not a moment looked back at.
  if (!run_->line().record.empty() && simulation().steps() < machine_.history().last()) seek(machine_.history().last());
  if (status_) return run_->finish();
  run_->abandon();
  return status_;
}

}  // namespace gesso
