#pragma once

#include <mutex>

namespace gesso::detail {

/// For `std::lock_guard`. A page has one thread, and `std::mutex` would have it download the text of every system
/// error. So would the `lock` and `unlock` of a `std::unique_lock`.
class Mutex {
 public:
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
  void lock() {}
  void unlock() {}
#else
  void lock() { mutex_.lock(); }
  void unlock() { mutex_.unlock(); }

 private:
  std::mutex mutex_;
#endif
};

}  // namespace gesso::detail
