#include "engine/assets/hot_reload.hpp"

#include <gesso/sim/core/warning.hpp>

#include "engine/assets/asset_job.hpp"
#include "engine/assets/native/asset_mirror.hpp"
#include "system/folder.hpp"

namespace gesso {
namespace {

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

bool reloadChangedAssets(const std::function<void()>& beforeChange) {
  static AssetMirror mirror(os::programFolder());
  bool changed = false;
  for (const std::shared_ptr<AssetJob>& job : AssetJob::living()) {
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
