#pragma once

#include <gesso/sim/input/input.hpp>

#include <utility>

namespace gesso {

/// Hears which keys and actions are read from one `Input`.
class ControlWatcher {
 public:
  virtual ~ControlWatcher() = default;
  virtual void onRead(const Input& input, Control control) = 0;
};

/// Makes a watcher, or none, the one of this thread while it lives.
class ControlWatch {
 public:
  explicit ControlWatch(ControlWatcher* watcher) : outer_(std::exchange(current(), watcher)) {}
  ControlWatch(const ControlWatch&) = delete;
  ControlWatch& operator=(const ControlWatch&) = delete;
  ~ControlWatch() { current() = outer_; }

  static ControlWatcher*& current();

 private:
  ControlWatcher* outer_;
};

}  // namespace gesso
