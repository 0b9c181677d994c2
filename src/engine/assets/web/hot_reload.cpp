// Nothing that was downloaded ever changes.

#include "assets/hot_reload.hpp"

namespace gesso {

void watchAssets(const std::shared_ptr<detail::AssetJob>& /*job*/) {}

bool reloadChangedAssets(const std::function<void()>& /*beforeChange*/) { return false; }

}  // namespace gesso
