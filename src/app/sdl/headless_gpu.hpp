#pragma once

#include "gpu/gpu.hpp"

namespace gesso::desktop {

/// A context with no window and no display. EGL is loaded only now, so a machine without it can still run the program.
Result<std::unique_ptr<gpu::Context>> openHeadlessContext();

Result<std::shared_ptr<Device>> openHeadlessGpu(const gpu::GpuOptions& options = {});

}  // namespace gesso::desktop
