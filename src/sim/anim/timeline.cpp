#include <gesso/anim/timeline.hpp>

#include "anim/ticks.hpp"
#include "math/checks.hpp"

#include <cmath>

namespace gesso {
namespace {

std::int64_t modulo(std::int64_t value, std::int64_t period) { return (value % period + period) % period; }

void reportUnknown(std::string_view label) { warnOnce("Timeline: there is no label \"" + std::string(label) + "\""); }

}  // namespace

double Cue::operator()(double time, int item) const {
  if (count_ == 0) return 0;
  // A timeline's time is in whole ticks, so its end may fall a hair short of a cue's.
  constexpr double slack = 1.0 / ticks::perSecond;
  const double elapsed = time - (start_ + stagger_ * item);
  if (elapsed >= duration_ - slack) return 1;
  return elapsed > 0 ? easing_(elapsed / duration_) : 0;
}

Cue Timeline::then(const CueOptions& options) { return from(duration(), options); }
Cue Timeline::with(const CueOptions& options) { return from(lastStart_, options); }

Cue Timeline::from(double time, const CueOptions& options) {
  Cue cue;
  if (!expect(isFinite(time + options.delay) && isAmount(options.duration) && isAmount(options.stagger) &&
                  options.count >= 0,
              "Timeline: a cue's times must be finite, and its duration, count and stagger not negative")) {
    return cue;
  }
  cue.start_ = lastStart_ = time + options.delay;
  if (options.count == 0) return cue;
  cue.duration_ = options.duration;
  cue.stagger_ = options.stagger;
  cue.count_ = options.count;
  cue.easing_ = options.easing;
  length_ = std::max(length_, ticks::fromSeconds(cue.end()));
  return cue;
}

Cue Timeline::from(std::string_view label, const CueOptions& options) {
  if (const std::optional<double> time = timeOf(label)) return from(*time, options);
  reportUnknown(label);
  return {};
}

double Timeline::label(std::string_view name) {
  std::erase_if(labels_, [name](const auto& label) { return label.first == name; });
  return labels_.emplace_back(name, duration()).second;
}

std::optional<double> Timeline::timeOf(std::string_view label) const {
  for (const auto& [name, time] : labels_) {
    if (name == label) return time;
  }
  return std::nullopt;
}

double Timeline::duration() const { return ticks::toSeconds(length_); }
double Timeline::time() const { return ticks::toSeconds(position_); }

void Timeline::update(double dt) {
  if (!checkStep(dt, "Timeline")) return;
  const std::int64_t distance = ticks::fromSeconds(dt * std::abs(speed_));
  travelled_ = speed_ < 0 ? -distance : distance;
  if (loop_ && length_ > 0) {
    if (travelled_ != 0) position_ = modulo(position_ + travelled_, length_);
  } else {
    travelled_ = std::clamp(travelled_, -position_, length_ - position_);
    position_ += travelled_;
  }
  leftFresh_ = fresh_ && travelled_ != 0;
  if (leftFresh_) fresh_ = false;
}

void Timeline::seek(double time) {
  if (!expect(isFinite(time), "Timeline: cannot seek to a time that is not finite")) return;
  position_ = std::min(ticks::fromSeconds(time), length_);
  travelled_ = 0;
  fresh_ = true;
  leftFresh_ = false;
}

void Timeline::seek(std::string_view label) {
  const std::optional<double> time = timeOf(label);
  time ? seek(*time) : reportUnknown(label);
}

void Timeline::setSpeed(double speed) {
  if (expect(isFinite(speed), "Timeline: the speed must be finite")) speed_ = speed;
}

double Timeline::at(const Frame& frame) const {
  const std::int64_t behind = static_cast<std::int64_t>(travelled_ * clamp(1 - frame.alpha, 0, 1));
  return ticks::toSeconds(loop_ && length_ > 0 && behind != 0 ? modulo(position_ - behind, length_)
                                                              : position_ - behind);
}

bool Timeline::justReached(double time) const {
  const std::int64_t mark = ticks::fromSeconds(time);
  if (!(time >= 0) || mark > length_ || travelled_ == 0) return false;
  std::int64_t since = travelled_ > 0 ? position_ - mark : mark - position_;
  if (loop_ && length_ > 0) since = modulo(since, length_);
  return since >= 0 && since < std::abs(travelled_) + leftFresh_;
}

bool Timeline::finished() const { return !loop_ && position_ == (speed_ < 0 ? 0 : length_); }

bool Timeline::gessoSound() const {
  return ticks::areCounts(length_, position_) && travelled_ >= -ticks::longest && travelled_ <= ticks::longest;
}

}  // namespace gesso
