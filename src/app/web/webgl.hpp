#pragma once

#include "app/gpu/gpu.hpp"

namespace gesso::web {

/// Opens the page's WebGL 2 context, or opens it anew after it was lost and restored.
Result<std::shared_ptr<gpu::Gpu>> openWebGl(bool hardwareOnly);

}  // namespace gesso::web
