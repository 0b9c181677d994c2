#pragma once

// Hints that compilers spell differently.

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define GESSO_ALWAYS_INLINE [[msvc::forceinline]]
#define GESSO_SIGNATURE __FUNCSIG__
#else
#define GESSO_ALWAYS_INLINE [[gnu::always_inline]]
#define GESSO_SIGNATURE __PRETTY_FUNCTION__
#endif

namespace gesso::detail {

/// Asks for memory that will soon be read, or written. Any address will do.
template <bool ForWriting = false>
GESSO_ALWAYS_INLINE inline void prefetch(const void* address) {
#if !defined(_MSC_VER) || defined(__clang__)
  __builtin_prefetch(address, ForWriting);
#elif defined(_M_ARM64)
  __prefetch(address);
#else
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

/// The same for the first 1,280 bytes of an object.
template <bool ForWriting = false, typename T>
GESSO_ALWAYS_INLINE inline void prefetchWhole(const T* object) {
  constexpr unsigned size = sizeof(T) < 1280 ? sizeof(T) : 1280;
  for (unsigned at = 0; at < size; at += 64) prefetch<ForWriting>(reinterpret_cast<const char*>(object) + at);
}

}  // namespace gesso::detail
