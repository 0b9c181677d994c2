#pragma once

#include <cstddef>

namespace gesso::raster {

inline constexpr int maxThreads = 64;

/// How many threads the machine runs at once, from 1 to `maxThreads`.
int coreCount();

/// Calls `task(context, index, worker)` for each index below `count`, on up to `threads` threads, and waits.
/// `worker` is below `threads`, and no two calls with the same one overlap. The calling thread is worker 0.
void runInParallel(int threads, std::size_t count, void (*task)(const void*, std::size_t, int), const void* context);

template <typename Task>
void parallelFor(int threads, std::size_t count, const Task& task) {
  const auto call = [](const void* context, std::size_t index, int worker) {
    (*static_cast<const Task*>(context))(index, worker);
  };
  runInParallel(threads, count, call, &task);
}

}  // namespace gesso::raster
