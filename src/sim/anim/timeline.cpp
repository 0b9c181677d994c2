#include <gesso/sim/anim/timeline.hpp>

#include <gesso/sim/state/saved_state.hpp>

#include "sim/math/checks.hpp"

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
  cue.start_ = lastStart_ = std::max(0.0, time + options.delay);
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

double Timeline::label(std::string_view name) { return labels_[std::string(name)] = duration(); }

std::optional<double> Timeline::timeOf(std::string_view label) const {
  const auto found = labels_.find(label);
  return found == labels_.end() ? std::nullopt : std::optional(found->second);
}

double Timeline::duration() const { return ticks::toSeconds(length_); }
double Timeline::time() const { return ticks::toSeconds(clock_.now); }

void Timeline::update(double dt) {
  if (!checkStep(dt, "Timeline")) return;
  const std::int64_t distance = ticks::fromSeconds(dt * std::abs(speed_));
  const std::int64_t travel = speed_ < 0 ? -distance : distance;
  if (loop_ && length_ > 0) {
    if (travel != 0) clock_.now = modulo(clock_.now + travel, length_);
    clock_.before = clock_.now - travel;
  } else {
    clock_ = {.now = std::clamp<std::int64_t>(clock_.now + travel, 0, length_), .before = clock_.now};
  }
  leftFresh_ = fresh_ && clock_.travelled() != 0;
  if (leftFresh_) fresh_ = false;
}

void Timeline::seek(double time) {
  if (!expect(isFinite(time), "Timeline: cannot seek to a time that is not finite")) return;
  clock_.jumpTo(std::min(ticks::fromSeconds(time), length_));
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
  const std::int64_t time = clock_.at(frame);
  return ticks::toSeconds(loop_ && length_ > 0 && time != clock_.now ? modulo(time, length_) : time);
}

bool Timeline::justReached(double time) const {
  const std::int64_t mark = ticks::fromSeconds(time);
  if (!(time >= 0) || mark > length_ || length_ == 0 || clock_.travelled() == 0) return false;
  const bool forward = clock_.travelled() > 0;
  const std::int64_t distance = std::abs(clock_.travelled());
  const std::int64_t since = forward ? clock_.now - mark : mark - clock_.now;
  if (!loop_) return since >= 0 && since < distance + leftFresh_;
  // A loop's ends are one moment, but setting out from there it has reached only the end that it plays from.
  const bool setsOutHere = leftFresh_ && modulo(since - distance, length_) == 0 && mark != (forward ? length_ : 0);
  return setsOutHere || modulo(since, length_) < distance;
}

bool Timeline::finished() const { return !loop_ && clock_.now == (speed_ < 0 ? 0 : length_); }

void Timeline::migrate(SavedState& saved) {
  if (!saved.has("position")) return;
  const auto position = saved.get<std::int64_t>("position");
  const auto travelled = saved.get<std::int64_t>("travelled");
  if (!ticks::areCounts(position) || travelled < -ticks::longest || travelled > ticks::longest) {
    return saved.fail("its time is out of range");
  }
  saved.remove("position");
  saved.remove("travelled");
  saved.set("clock", detail::TickClock{.now = position, .before = position - travelled});
}

bool Timeline::gessoFinishLoad() const { return ticks::areCounts(length_); }

}  // namespace gesso
