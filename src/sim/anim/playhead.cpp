#include <gesso/sim/anim/playhead.hpp>

#include <gesso/sim/state/saved_state.hpp>

#include "sim/math/checks.hpp"

namespace gesso {

Playhead::Playhead(const PlayheadOptions& options)
    : duration_(ticks::fromSeconds(options.duration)), delay_(ticks::fromSeconds(options.delay)), yoyo_(options.yoyo) {
  if (!expect(isAmount(options.duration) && isAmount(options.delay) && options.repeat >= forever,
              "Tween: duration, delay and repeat must be finite and not negative; it will not run")) {
    state_ = State::Invalid;
    return;
  }
  // Any number of passes that take no time are over at once.
  endless_ = options.repeat == forever && duration_ > 0;
  const std::int64_t passes = (std::int64_t{options.repeat} + 1) * (yoyo_ ? 2 : 1);
  if (duration_ > 0 && passes > ticks::longest / duration_) endless_ = true;
  end_ = endless_ ? ticks::longest : delay_ + duration_ * passes;
}

void Playhead::update(double dt) {
  if (!checkStep(dt, "Tween")) return;
  clock_.advance(running() ? dt : 0, end_);
  justFinished_ = false;
  if (!running()) return;
  begun_ = true;
  if (clock_.now >= end_ && !endless_) {
    state_ = State::Finished;
    justFinished_ = true;
  }
}

void Playhead::restart() {
  if (state_ == State::Invalid) return;
  state_ = State::Running;
  clock_ = {};
  begun_ = justFinished_ = false;
}

void Playhead::stop() {
  if (running()) state_ = State::Stopped;
}

void Playhead::resume() {
  if (state_ == State::Stopped) state_ = State::Running;
}

void Playhead::seek(double seconds) {
  if (!expect(isFinite(seconds), "Tween: cannot seek to a time that is not finite") || state_ == State::Invalid) return;
  clock_.jumpTo(std::min(ticks::fromSeconds(seconds), end_));
  begun_ = true;
  justFinished_ = false;
  if (finished() && clock_.now < end_) state_ = State::Running;
}

double Playhead::progressAt(std::int64_t elapsed) const {
  if (!begun_ || elapsed < delay_) return 0;
  if (elapsed >= end_ || duration_ <= 0) return yoyo_ ? 0 : 1;
  std::int64_t within = elapsed - delay_;
  if (within >= duration_) {
    const bool returning = yoyo_ && within / duration_ % 2 == 1;
    within = returning ? duration_ - within % duration_ : within % duration_;
  }
  return static_cast<double>(within) / static_cast<double>(duration_);
}

void Playhead::migrate(SavedState& saved) {
  saved.rename("elapsed", "clock.now");
  saved.rename("previous", "clock.before");
}

bool Playhead::gessoFinishLoad() const { return ticks::areCounts(duration_, delay_, end_); }

}  // namespace gesso
