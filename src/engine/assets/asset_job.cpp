#include "assets/asset_job.hpp"

#include <system_error>

namespace gesso {

Result<std::any> AssetJob::Item::load() {
  const std::string path = assetPath(request.path);
  const os::ReadLog log;
  os::ReadLog::note(path);  // A game's own loader may not read through gesso.
  Result<std::any> loaded = request.load(path);
  files = log.files();
  return loaded;
}

AssetJob::AssetJob(std::vector<AssetRequest> requests) {
  items_.reserve(requests.size());
  for (AssetRequest& request : requests) {
    items_.push_back({std::move(request)});
    indexByName_.emplace(items_.back().request.name, total() - 1);
  }
  if (items_.empty()) return;
  try {
    worker_ = std::thread([this] { work(); });
  } catch (const std::system_error&) {
    work();  // The system has no thread to spare.
  }
}

AssetJob::~AssetJob() {
  abandoned_ = true;
  retire();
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

void AssetJob::retire() const {
  if (!retired_.test_and_set() && worker_.joinable()) worker_.join();
}

}  // namespace gesso
