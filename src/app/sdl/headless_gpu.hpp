#pragma once

#include "app/gpu/gpu.hpp"

namespace gesso::desktop {

/// A context that shows nothing. On Linux it needs no display.
Result<std::unique_ptr<gpu::Context>> openHeadlessContext();

Result<std::shared_ptr<Device>> openHeadlessGpu(const gpu::GpuOptions& options = {});

}  // namespace gesso::desktop
