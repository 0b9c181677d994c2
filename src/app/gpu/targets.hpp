#pragma once

#include <vector>

#include "app/gpu/driver.hpp"

namespace gesso::gpu {

/// A canvas's pixels, or some layers'. Row 0 is the top one, so pictures are upside down to GL until they are
/// presented.
class Target final : public DeviceTarget {
 public:
  Target(Device& device, Driver& driver, int width, int height);

  Device* device() const override;
  Box box() const override { return box_; }
  bool read(const Plane<Pixel>& pixels) const override;
  /// Lets go of the device. If its pixels are still wanted, it keeps them.
  void close(bool wanted);

  Texture texture;  ///< Empty if there was no memory for it.
  Object framebuffer;
  bool opaque = false;  ///< Promises that every pixel is.

 private:
  Device* device_;
  Driver* driver_;
  const void* thread_ = thisThread();
  Box box_;
  std::unique_ptr<Surface> kept_;
};

/// Hands out targets, and reuses those that have been dropped. Dropping one calls no GL, so any thread may.
class TargetPool {
 public:
  TargetPool(Device& device, Driver& driver) : device_(device), driver_(driver) {}
  TargetPool(const TargetPool&) = delete;
  ~TargetPool();

  /// Its pixels are undefined. Null, and the driver fails, if there is no room for it.
  std::shared_ptr<Target> take(int width, int height);
  /// Frees dropped targets, the oldest first, until few are left.
  void trim() { trimTo(std::int64_t{128} << 20, 32); }

 private:
  void trimTo(std::int64_t bytes, int count);

  Device& device_;
  Driver& driver_;
  std::vector<std::shared_ptr<Target>> targets_;  // By when they were last taken.
};

}  // namespace gesso::gpu
