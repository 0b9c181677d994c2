#pragma once

#include <gesso/sim/core/result.hpp>

#include <memory>
#include <string_view>

#include "canvas/raster/renderer.hpp"

namespace gesso {

/// One canvas's pixels on a device, which it must not outlive.
class DeviceTarget {
 public:
  virtual ~DeviceTarget() = default;
};

/// Something other than the CPU that carries out display lists and holds the pixels: a GPU.
/// Once it has failed, and warned of it, it stays failed, and its canvases go on without it.
class Device {
 public:
  /// Since the device was opened.
  struct Counts {
    std::int64_t drawCalls = 0;
    std::int64_t imageUploads = 0;
    std::int64_t pixelReads = 0;
    std::int64_t imageBytes = 0;  ///< That textures of images take now.
    double driverSeconds = 0;     ///< CPU time inside the driver, if the device was asked to measure it.
  };

  virtual ~Device() = default;

  virtual std::string_view name() const = 0;
  virtual Counts counts() const = 0;
  virtual bool failed() const = 0;

  /// Transparent black, or null if the device has failed.
  virtual std::unique_ptr<DeviceTarget> makeTarget(int width, int height) = 0;
  /// `frontEnd` works out the coverage of general paths.
  virtual void render(const DisplayList& list, raster::Renderer& frontEnd, DeviceTarget& target) = 0;
  /// Leaves `pixels` as they are if the target's were lost.
  virtual void read(const DeviceTarget& target, const Plane<Pixel>& pixels) = 0;

  /// Compiles the post shader of `RunOptions`. The error names the line.
  virtual Result<void> setPostShader(std::string_view source) = 0;
  /// Clears `to`, and stretches `from` over `area` of it through the post shader.
  virtual void postProcess(const DeviceTarget& from, DeviceTarget& to, const Box& area, double time) = 0;
};

}  // namespace gesso
