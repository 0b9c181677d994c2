#pragma once

// Replaces the global allocator with one that counts. Include it in one file of a program.

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

#include <cstdint>
#include <cstdlib>
#include <new>

#include "../../src/sim/core/hints.hpp"

namespace gesso::test {

inline thread_local std::int64_t allocationCount = 0;
inline thread_local std::int64_t bytesHeld = 0;

inline std::int64_t sizeOfBlock(void* block) {
#if defined(_WIN32)
  return block ? static_cast<std::int64_t>(_msize(block)) : 0;
#elif defined(__APPLE__)
  return static_cast<std::int64_t>(malloc_size(block));
#else
  return static_cast<std::int64_t>(malloc_usable_size(block));
#endif
}

/// How many times `work` allocates.
template <typename Work>
std::int64_t allocationsIn(Work&& work) {
  const std::int64_t before = allocationCount;
  work();
  return allocationCount - before;
}

}  // namespace gesso::test

// NOLINTBEGIN(misc-definitions-in-headers): replacements may not be inline.
GESSO_NEVER_INLINE void* operator new(std::size_t size) {
  void* block = std::malloc(size + (size == 0));
  if (!block) std::abort();
  ++gesso::test::allocationCount;
  gesso::test::bytesHeld += gesso::test::sizeOfBlock(block);
  return block;
}
GESSO_NEVER_INLINE void operator delete(void* block) noexcept {
  gesso::test::bytesHeld -= gesso::test::sizeOfBlock(block);
  std::free(block);
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return operator new(size); }
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
// NOLINTEND(misc-definitions-in-headers)
