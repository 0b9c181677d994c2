#include "canvas/raster/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace gesso::raster {
namespace {

struct Job {
  void (*task)(const void*, std::size_t, int);
  const void* context;
  std::size_t count;
  int threads;
  std::atomic<std::size_t> next = 0;

  void work(int worker) {
    for (std::size_t index = next++; index < count; index = next++) task(context, index, worker);
  }
};

/// Threads that all canvases share. They start when first needed, and sleep between jobs. The caller works too and
/// waits only for helpers that have joined in, so a helper that is slow to wake costs nothing.
class ThreadPool {
 public:
  ThreadPool() = default;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  ~ThreadPool() {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    started_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
  }

  void run(Job& job) {
    // A second canvas that renders at the same moment does so alone.
    const std::unique_lock owner(ownership_, std::try_to_lock);
    if (!owner) return job.work(0);
    hire(job.threads - 1);
    {
      const std::lock_guard lock(mutex_);
      job_ = &job;
      ++generation_;
    }
    started_.notify_all();
    job.work(0);
    // The last pieces are short, and waking from a sleep can take longer than they do.
    for (int spins = 0; busy_ > 0 && spins < 400; ++spins) std::this_thread::yield();
    std::unique_lock lock(mutex_);
    job_ = nullptr;
    finished_.wait(lock, [&] { return busy_ == 0; });
  }

 private:
  void hire(int count) {
    try {
      while (std::ssize(helpers_) < count)
        helpers_.emplace_back([this, worker = std::ssize(helpers_) + 1] { help(static_cast<int>(worker)); });
    } catch (const std::system_error&) {
      return;  // The system has no more threads to give; those there are will do the work.
    }
  }

  void help(int worker) {
    std::uint64_t seen = 0;
    std::unique_lock lock(mutex_);
    while (true) {
      started_.wait(lock, [&] { return stopping_ || generation_ != seen; });
      if (stopping_) return;
      seen = generation_;
      Job* job = job_;
      if (!job || worker >= job->threads) continue;
      ++busy_;
      lock.unlock();
      job->work(worker);
      lock.lock();
      if (--busy_ == 0) finished_.notify_one();
    }
  }

  std::mutex ownership_;
  std::vector<std::thread> helpers_;

  std::mutex mutex_;
  std::condition_variable started_;
  std::condition_variable finished_;
  Job* job_ = nullptr;
  std::uint64_t generation_ = 0;
  std::atomic<int> busy_ = 0;
  bool stopping_ = false;
};

}  // namespace

int coreCount() {
  static const int count = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, maxThreads);
  return count;
}

void runInParallel(int threads, std::size_t count, void (*task)(const void*, std::size_t, int), const void* context) {
  Job job{task, context, count, static_cast<int>(std::min<std::size_t>(threads, count))};
  if (job.threads <= 1) return job.work(0);
  static ThreadPool pool;
  pool.run(job);
}

}  // namespace gesso::raster
