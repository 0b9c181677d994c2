#pragma once

#include <gesso/sim/anim/easing.hpp>
#include <gesso/sim/anim/interpolate.hpp>
#include <gesso/sim/time/tick_clock.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace gesso {

/// A setting out of range is reported, and the cue then never starts.
struct CueOptions {
  double duration = 1;  ///< Of each item, in seconds.
  Easing easing{};
  double delay = 0;    ///< Moves its start; a negative delay overlaps what came before, back to time 0.
  int count = 1;       ///< How many items it moves, such as the letters of a word.
  double stagger = 0;  ///< Seconds from one item's start to the next one's.
};

/// A stretch of a timeline: a pure function from the timeline's time to eased progress.
class Cue {
 public:
  /// Exactly 0 before the item starts, and exactly 1 from its end on.
  double operator()(double time, int item = 0) const;
  /// The value on the way from `from` to `to` at that time.
  double between(double from, double to, double time, int item = 0) const {
    return lerp(from, to, (*this)(time, item));
  }
  /// The same for a vector, a colour or anything else with a `lerp`.
  template <typename T>
    requires std::is_class_v<T>
  T between(const T& from, const T& to, double time, int item = 0) const {
    return detail::interpolate(from, to, (*this)(time, item));
  }

  /// When its first item starts.
  double start() const { return start_; }
  /// When its last item ends.
  double end() const { return start_ + stagger_ * (count_ - 1) + duration_; }
  /// How many items it moves.
  int count() const { return count_; }

 private:
  friend class Timeline;

  double start_ = 0;
  double duration_ = 0;
  double stagger_ = 0;
  int count_ = 0;
  Easing easing_;
  GESSO_FIELDS(start_, duration_, stagger_, count_, easing_)
};

/// How a `Timeline` plays.
struct TimelineOptions {
  bool loop = false;
};

/// Lays cues out in time, and keeps a position that can play either way or jump. It stores no animated value: a
/// picture is computed from the time alone, so seeking is exact and free.
class Timeline {
 public:
  /// Empty, at time 0.
  Timeline(const TimelineOptions& options = {}) : loop_(options.loop) {}

  // Building

  /// Starts when everything so far has ended.
  Cue then(const CueOptions& options);
  /// Starts together with the cue added last.
  Cue with(const CueOptions& options);
  /// Starts at `time` seconds.
  Cue from(double time, const CueOptions& options);
  /// An unknown label is reported, and the cue then never starts.
  Cue from(std::string_view label, const CueOptions& options);
  /// Names the moment at which everything so far has ended, and returns it.
  double label(std::string_view name);
  /// Nothing for an unknown label.
  std::optional<double> timeOf(std::string_view label) const;
  /// When the last cue ends.
  double duration() const;

  // Playing

  /// Plays on by `dt` seconds, times its speed.
  void update(double dt);
  /// Clamped to the timeline's length.
  void seek(double time);
  /// An unknown label is reported and changes nothing.
  void seek(std::string_view label);
  /// 1 is normal, 0 holds it and -1 plays it backward.
  void setSpeed(double speed);
  double speed() const { return speed_; }
  /// Plays the other way from here.
  void reverse() { speed_ = -speed_; }

  /// Its position, in seconds.
  double time() const;
  /// The time to draw: between the last two updates.
  double at(const Frame& frame) const;
  /// Whether the latest update reached `time`, going either way: the moment for a sound or a burst.
  bool justReached(double time) const;
  /// Whether it has come to the end that it plays toward. Never true of a loop.
  bool finished() const;

 private:
  static void migrate(SavedState& saved);
  bool gessoFinishLoad() const;

  std::map<std::string, double, std::less<>> labels_;
  double lastStart_ = 0;
  double speed_ = 1;
  std::int64_t length_ = 0;
  detail::TickClock clock_;  // When a loop comes round, `before` lies outside its length.
  bool loop_ = false;
  bool fresh_ = true;       // It has not moved since the start or a seek,
  bool leftFresh_ = false;  // or first did in the latest update, which therefore also reached its own starting point.
  GESSO_FIELDS(labels_, lastStart_, speed_, length_, clock_, loop_, fresh_, leftFresh_)
};

}  // namespace gesso
