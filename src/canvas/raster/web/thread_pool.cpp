// Threads would need HTTP headers that static hosts do not send.

#include "canvas/raster/thread_pool.hpp"

namespace gesso::raster {

int coreCount() { return 1; }

void runInParallel(int /*threads*/, std::size_t count, void (*task)(const void*, std::size_t, int),
                   const void* context) {
  for (std::size_t index = 0; index < count; ++index) task(context, index, 0);
}

}  // namespace gesso::raster
