#pragma once

#include <gesso/canvas/context/canvas.hpp>

#include "app/gpu/layer_renderer.hpp"
#include "app/gpu/presenter.hpp"

namespace gesso::gpu {

struct GpuOptions {
  std::int64_t imageBudgetBytes = std::int64_t{256} << 20;
  int maxImageSide = gesso::maxImageSide;  ///< The driver's own limit applies too.
  bool timed = false;                      ///< For benchmarks: see `Driver::open`.
  bool checked = false;                    ///< Refuses a driver that draws a known picture wrongly.
  /// Is called when the first shader is compiled, and may give null.
  std::unique_ptr<Shaders> (*makeShaders)(Driver&) = gpu::makeShaders;
};

/// Whether a driver of this name only imitates a GPU, which is slower than gesso's own rasterizer.
bool isSoftwareRenderer(std::string_view name);

/// Draws display lists with OpenGL ES 3 or WebGL 2.
class Gpu final : public Device {
 public:
  static Result<std::shared_ptr<Gpu>> open(std::unique_ptr<Context> context, const GpuOptions& options = {});
  Gpu(std::unique_ptr<Driver> driver, const GpuOptions& options);

  std::string_view name() const override { return driver_->name(); }
  Counts counts() const override { return driver_->counts; }
  bool failed() const override { return driver_->failed(); }

  std::shared_ptr<DeviceTarget> makeTarget(int width, int height, const Surface* pixels) override;
  std::shared_ptr<DeviceTarget> copyOf(const DeviceTarget& target) override;
  void render(const DisplayList& list, std::span<const Command> commands, raster::Renderer& frontEnd,
              DeviceTarget& target, const Box& box) override;
  Result<void> compile(const std::shared_ptr<const ShaderData>& shader) override;
  void postProcess(const DeviceTarget& from, DeviceTarget& to, const Box& area, const ShaderCall& call,
                   double scale) override;

  /// Fills the context's own framebuffer, for the caller to swap. `picture` is on this device, and `overlay`, if there
  /// is one, on the CPU. Both are stretched over `area`.
  void present(const Canvas& picture, const Canvas* overlay, const Rect& area, int windowHeight);
  /// Adds another picture from the CPU to that.
  void presentOver(const Canvas& overlay, const Rect& area, int windowHeight);

 private:
  std::unique_ptr<Driver> driver_;
  TargetPool targets_;
  Encoder encoder_;
  decltype(GpuOptions::makeShaders) makeShaders_;
  std::unique_ptr<Shaders> shaders_;
  LayerRenderer layers_;
  Presenter presenter_;
  Texture overlay_;
};

}  // namespace gesso::gpu
