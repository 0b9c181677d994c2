#include "engine/assets/asset_job.hpp"

#include <system_error>

#include "sim/core/mutex.hpp"

namespace gesso {
namespace {

struct StartedJobs {
  detail::Mutex mutex;
  std::vector<std::weak_ptr<AssetJob>> jobs;
  std::string unseenFailure;  // Of the first job that ended with one.
};

StartedJobs& startedJobs() {
  static StartedJobs& instance = *new StartedJobs;  // Never destroyed, since a global `Assets` may end after it.
  return instance;
}

}  // namespace

std::shared_ptr<AssetJob> AssetJob::start(std::vector<Item> items) {
  auto job = std::make_shared<AssetJob>(std::move(items));
  const std::lock_guard lock(startedJobs().mutex);
  if (startedJobs().jobs.size() == startedJobs().jobs.capacity())
    std::erase_if(startedJobs().jobs, [](const std::weak_ptr<AssetJob>& each) { return each.expired(); });
  startedJobs().jobs.push_back(job);
  return job;
}

std::vector<std::shared_ptr<AssetJob>> AssetJob::living() {
  const std::lock_guard lock(startedJobs().mutex);
  std::vector<std::shared_ptr<AssetJob>> living;
  for (const std::weak_ptr<AssetJob>& job : startedJobs().jobs) {
    if (std::shared_ptr<AssetJob> held = job.lock()) living.push_back(std::move(held));
  }
  return living;
}

std::string AssetJob::anyUnseenFailure() {
  for (const std::shared_ptr<AssetJob>& job : living()) {
    if (std::string failure = job->unseenFailure(); !failure.empty()) return failure;
  }
  const std::lock_guard lock(startedJobs().mutex);
  return startedJobs().unseenFailure;
}

Result<std::any> AssetJob::Item::load() {
  const std::string path = assetPath(request.path);
  const os::ReadLog log;
  os::ReadLog::note(path);  // A game's own loader may not read through gesso.
  Result<std::any> loaded = request.load(path);
  files = log.files();
  return loaded;
}

AssetJob::AssetJob(std::vector<Item> items) : items_(std::move(items)) {
  for (int index = 0; index < total(); ++index) indexByName_.emplace(items_[index].request.name, index);
  if (items_.empty() || items_[0].value.has_value() || !items_[0].error.empty()) {
    done_ = total();
    return;
  }
  try {
    worker_ = std::thread([this] { work(); });
  } catch (const std::system_error&) {
    work();  // The system has no thread to spare.
  }
}

AssetJob::~AssetJob() {
  abandoned_ = true;
  retire();
  if (std::string failure = unseenFailure(); !failure.empty()) {
    const std::lock_guard lock(startedJobs().mutex);
    if (startedJobs().unseenFailure.empty()) startedJobs().unseenFailure = std::move(failure);
  }
}

void AssetJob::work() {
  for (Item& item : items_) {
    if (abandoned_) return;
    if (Result<std::any> loaded = item.load()) {
      item.value = std::move(*loaded);
    } else {
      item.error = loaded.error().message;
    }
    ++done_;
    done_.notify_all();
  }
}

void AssetJob::waitUntil(int count) const {
  for (int seen = done_; seen < count; seen = done_) done_.wait(seen);
}

void AssetJob::replace(int index, std::any value) {
  items_[index].value = std::move(value);
  items_[index].revision = ++revision_;
}

const AssetJob::Item* AssetJob::find(std::string_view name, int count) const {
  const Item* found = nullptr;
  for (auto [each, end] = indexByName_.equal_range(name); each != end && each->second < count; ++each) {
    if (const Item& item = items_[each->second]; item.value.has_value()) found = &item;
  }
  return found;
}

std::string AssetJob::unseenFailure() const {
  for (int index = 0; index < done() && followed_ && !failuresSeen_; ++index) {
    if (const Item& item = items_[index]; !item.value.has_value()) return '"' + item.request.name + "\": " + item.error;
  }
  return {};
}

void AssetJob::retire() const {
  if (!retired_.test_and_set() && worker_.joinable()) worker_.join();
}

}  // namespace gesso
