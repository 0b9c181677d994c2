#pragma once

#include "canvas/image/surface.hpp"
#include "canvas/path/bounds.hpp"

namespace gesso {

class Device;

/// Pixels on a device. Any thread may drop them, and they may outlive the device.
class DeviceTarget {
 public:
  virtual ~DeviceTarget() = default;

  /// Null once the device has failed or closed, and on any thread but its own.
  virtual Device* device() const = 0;
  virtual Box box() const = 0;
  /// Returns false, and leaves `pixels` as they are, if the target's are lost or out of this thread's reach.
  virtual bool read(const Plane<Pixel>& pixels) const = 0;
};

}  // namespace gesso
