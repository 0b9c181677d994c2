#pragma once

#include <functional>

namespace gesso {

/// Loads again each asset whose files have changed, and then stayed the same since the call before. One that fails is
/// reported and keeps its old value. Call it between steps, on the game's thread.
/// `beforeChange` runs once before anything is replaced. Returns whether anything was.
bool reloadChangedAssets(const std::function<void()>& beforeChange);

}  // namespace gesso
