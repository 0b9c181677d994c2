#pragma once

// Replaces the global allocator with one that counts. Include it in one file of a program.

#include <malloc.h>

#include <cstdint>
#include <cstdlib>
#include <new>

namespace gesso::test {

inline thread_local std::int64_t allocationCount = 0;
inline thread_local std::int64_t bytesHeld = 0;

/// How many times `work` allocates.
template <typename Work>
std::int64_t allocationsIn(Work&& work) {
  const std::int64_t before = allocationCount;
  work();
  return allocationCount - before;
}

}  // namespace gesso::test

// NOLINTBEGIN(misc-definitions-in-headers): replacements may not be inline.
[[gnu::noinline]] void* operator new(std::size_t size) {
  void* block = std::malloc(size + (size == 0));
  if (!block) std::abort();
  ++gesso::test::allocationCount;
  gesso::test::bytesHeld += static_cast<std::int64_t>(malloc_usable_size(block));
  return block;
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
  gesso::test::bytesHeld -= static_cast<std::int64_t>(malloc_usable_size(block));
  std::free(block);
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return operator new(size); }
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
// NOLINTEND(misc-definitions-in-headers)
