#pragma once

#ifdef __MINGW32__
#include <cxxabi.h>
#endif

namespace gesso {

/// For a `thread_local` that has a destructor:
///
///     thread_local PerThread<Cache> cache;
///     cache.get().find(key);
///
/// MinGW's GCC frees a thread's variables before it runs their destructors (its bug 80816), so there the value is kept
/// on the heap.
template <typename T>
class PerThread {
 public:
#ifdef __MINGW32__
  T& get() {
    if (!value_) {
      value_ = new T();
      abi::__cxa_thread_atexit([](void* value) { delete static_cast<T*>(value); }, value_, nullptr);
    }
    return *value_;
  }

 private:
  T* value_ = nullptr;
#else
  T& get() { return value_; }

 private:
  T value_{};
#endif
};

}  // namespace gesso
