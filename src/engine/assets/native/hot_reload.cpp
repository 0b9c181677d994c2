#include "assets/hot_reload.hpp"

#include <gesso/base/warning.hpp>

#include <mutex>

#include "assets/asset_job.hpp"
#include "assets/asset_mirror.hpp"
#include "os/folder.hpp"

namespace gesso {
namespace {

struct Watched {
  std::mutex mutex;
  std::vector<std::weak_ptr<AssetJob>> jobs;
};

Watched& watched() {
  static Watched instance;
  return instance;
}

std::vector<std::shared_ptr<AssetJob>> livingJobs() {
  const std::lock_guard lock(watched().mutex);
  std::vector<std::shared_ptr<AssetJob>> living;
  for (const std::weak_ptr<AssetJob>& job : watched().jobs) {
    if (std::shared_ptr<AssetJob> held = job.lock()) living.push_back(std::move(held));
  }
  return living;
}

/// Waiting for a change to settle lets an editor finish saving, and save the files that belong together.
bool hasSettledChange(AssetJob::Item& item) {
  std::vector<os::FileStamp> now;
  now.reserve(item.files.size());
  for (const os::FileStamp& file : item.files) now.push_back(os::FileStamp::of(file.path));
  const bool settled = now != item.files && now == item.filesLastSeen;
  item.filesLastSeen = std::move(now);
  return settled;
}

}  // namespace

void watchAssets(const std::shared_ptr<AssetJob>& job) {
  const std::lock_guard lock(watched().mutex);
  std::erase_if(watched().jobs, [](const std::weak_ptr<AssetJob>& each) { return each.expired(); });
  watched().jobs.push_back(job);
}

bool reloadChangedAssets(const std::function<void()>& beforeChange) {
  static AssetMirror mirror(os::programFolder());
  bool changed = false;
  for (const std::shared_ptr<AssetJob>& job : livingJobs()) {
    for (int index = 0; index < job->done(); ++index) {
      AssetJob::Item& item = job->item(index);
      for (const os::FileStamp& file : item.files) mirror.refresh(file.path);
      if (!hasSettledChange(item)) continue;
      Result<std::any> loaded = item.load();
      if (!loaded) {
        warnOnce("Assets: \"" + item.request.name +
                 "\" was not reloaded, and stays as it was: " + loaded.error().message);
        continue;
      }
      if (!std::exchange(changed, true)) beforeChange();
      job->replace(index, *std::move(loaded));
    }
  }
  return changed;
}

}  // namespace gesso
