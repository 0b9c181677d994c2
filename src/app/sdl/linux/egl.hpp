#pragma once

#include "app/gpu/gl.hpp"

#include <gesso/sim/core/result.hpp>

#include <memory>

namespace gesso::desktop {

/// A context with no window and no display. EGL is loaded only now, so a machine without it can still run the program.
Result<std::unique_ptr<gpu::Context>> openEglContext(gpu::Api api);

/// SDL 2 never asks EGL to report a lost context. If the current one is EGL's, this makes another for the same window
/// that does, which SDL can use as its own. Otherwise null.
void* makeArmedEglContext(gpu::Api api);

}  // namespace gesso::desktop
