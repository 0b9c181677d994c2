#include "assets/asset_job.hpp"

#include <system_error>

namespace gesso {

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
    if (Result<std::any> loaded = item.request.load(assetPath(item.request.path))) {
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

const std::any* AssetJob::find(std::string_view name, int count) const {
  const std::any* found = nullptr;
  for (auto [each, end] = indexByName_.equal_range(name); each != end && each->second < count; ++each) {
    if (const std::any& value = items_[each->second].value; value.has_value()) found = &value;
  }
  return found;
}

void AssetJob::retire() const {
  if (!retired_.test_and_set() && worker_.joinable()) worker_.join();
}

}  // namespace gesso
