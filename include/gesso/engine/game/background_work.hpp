#pragma once

namespace gesso {

/// Work on another thread, such as loading, that a game follows through `Step::observe`.
class BackgroundWork {
 public:
  virtual ~BackgroundWork() = default;

  /// How many items there are.
  virtual int total() const = 0;
  /// How many items are finished, counted in order from the first. It never falls.
  virtual int done() const = 0;
  /// Blocks until `done()` is at least `count`, which is at most `total()`.
  virtual void waitUntil(int count) const = 0;
};

}  // namespace gesso
