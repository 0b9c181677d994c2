// Nothing that was downloaded ever changes.

#include "engine/assets/hot_reload.hpp"

namespace gesso {

bool reloadChangedAssets(const std::function<void()>& /*beforeChange*/) { return false; }

}  // namespace gesso
