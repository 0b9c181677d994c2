#pragma once

#include "canvas/context/device.hpp"

namespace gesso::gpu {

/// Whether a device draws a small picture, with something of each kind in it, as the CPU does.
bool drawsCorrectly(Device& device);

}  // namespace gesso::gpu
