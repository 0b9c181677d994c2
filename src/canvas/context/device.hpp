#pragma once

#include <gesso/sim/core/result.hpp>

#include <memory>
#include <string_view>

#include "canvas/raster/renderer.hpp"
#include "canvas/shader/shader_data.hpp"

namespace gesso {

/// Differs between any two threads that are running.
const void* thisThread();

/// Something other than the CPU that carries out display lists and holds the pixels: a GPU. It serves the thread that
/// opened it. Once it has failed, and warned of it, it stays failed, and its canvases go on without it.
class Device {
 public:
  /// Since the device was opened.
  struct Counts {
    std::int64_t drawCalls = 0;
    std::int64_t imageUploads = 0;
    std::int64_t pixelReads = 0;
    std::int64_t streamedBytes = 0;  ///< Of instances and masks.
    std::int64_t imageBytes = 0;     ///< That textures of images take now.
    double driverSeconds = 0;        ///< CPU time inside the driver, if the device was asked to measure it.
  };

  virtual ~Device() = default;

  virtual std::string_view name() const = 0;
  virtual Counts counts() const = 0;
  virtual bool failed() const = 0;

  // These give null if the device fails. The caller holds the only pointer, so its count tells whether it is shared.

  /// With `pixels`, or transparent black if that is null.
  virtual std::shared_ptr<DeviceTarget> makeTarget(int width, int height, const Surface* pixels) = 0;
  virtual std::shared_ptr<DeviceTarget> copyOf(const DeviceTarget& target) = 0;

  /// `frontEnd` has prepared the list. `box` is where the target lies among the commands.
  virtual void render(const DisplayList& list, std::span<const Command> commands, raster::Renderer& frontEnd,
                      DeviceTarget& target, const Box& box) = 0;

  /// Must succeed before a shader is drawn with. The error names the line. If a file's earlier version did compile,
  /// this warns instead, and that version is used.
  virtual Result<void> compile(const std::shared_ptr<const ShaderData>& shader) = 0;
  /// Clears `to`, and stretches `from` over `area` of it through a shader.
  virtual void postProcess(const DeviceTarget& from, DeviceTarget& to, const Box& area, const ShaderCall& call,
                           double scale) = 0;

  /// Counts the frames of the canvases that were put on it.
  std::int64_t frame = 0;
};

}  // namespace gesso
