#pragma once

#include <functional>
#include <memory>

namespace gesso {

namespace detail {
class AssetJob;
}

/// Makes `reloadChangedAssets` look at the job's files for as long as it lives. Safe on any thread.
void watchAssets(const std::shared_ptr<detail::AssetJob>& job);

/// Loads again each asset whose files have changed, and then stayed the same since the call before. One that fails is
/// reported and keeps its old value. Call it between steps, on the game's thread.
/// `beforeChange` runs once before anything is replaced. Returns whether anything was.
bool reloadChangedAssets(const std::function<void()>& beforeChange);

}  // namespace gesso
