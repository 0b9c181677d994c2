#pragma once

#include <memory>

namespace gesso {

template <auto release>
struct CallToRelease {
  template <typename T>
  void operator()(T* object) const {
    release(object);
  }
};

/// Owns an object of a C library, which the function `release` frees.
template <typename T, auto release>
using CPointer = std::unique_ptr<T, CallToRelease<release>>;

}  // namespace gesso
