#include "os/process.hpp"

#include <emscripten/emscripten.h>
#include <malloc.h>

#include <cstdlib>
#include <new>

#include "platform/web/bridge.hpp"

namespace gesso::os {
namespace {

/// Counted as it changes, because this allocator's `mallinfo` walks the whole heap.
std::size_t heapBytes = 0;

void* countAllocation(void* block) {
  if (!block) std::abort();
  heapBytes += malloc_usable_size(block);
  return block;
}

void countAndFree(void* block) {
  heapBytes -= malloc_usable_size(block);
  std::free(block);
}

}  // namespace

void catchInterrupts() {}
bool interrupted() { return false; }
double monotonicSeconds() { return emscripten_get_now() / 1000; }
/// A page cannot sleep, and only a check for determinism asks to.
void sleepFor(double seconds) {
  for (const double end = monotonicSeconds() + seconds; monotonicSeconds() < end;) continue;
}
std::uint64_t entropy() { return static_cast<std::uint64_t>(web::call("entropy").number()); }
bool standardErrorIsTerminal() { return false; }
std::size_t heapBytesInUse() { return heapBytes; }

}  // namespace gesso::os

// The other forms lead to these. They are weak so that a game may still have its own.
[[gnu::weak]] void* operator new(std::size_t size) { return gesso::os::countAllocation(std::malloc(size)); }
[[gnu::weak]] void* operator new(std::size_t size, std::align_val_t alignment) {
  return gesso::os::countAllocation(memalign(static_cast<std::size_t>(alignment), size));
}
[[gnu::weak]] void operator delete(void* block) noexcept { gesso::os::countAndFree(block); }
[[gnu::weak]] void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
  gesso::os::countAndFree(block);
}
