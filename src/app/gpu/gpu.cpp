#include "app/gpu/gpu.hpp"

#include <gesso/sim/core/warning.hpp>

#include "app/gpu/self_check.hpp"
#include "canvas/context/canvas_access.hpp"

namespace gesso::gpu {
namespace {

const Target& asTarget(const DeviceTarget& target) { return static_cast<const Target&>(target); }

}  // namespace

Result<std::shared_ptr<Gpu>> Gpu::open(std::unique_ptr<Context> context, const GpuOptions& options) {
  Result<std::unique_ptr<Driver>> driver = Driver::open(std::move(context), options.timed);
  if (!driver) return driver.error();
  const auto gpu = std::make_shared<Gpu>(std::move(*driver), options);
  if (!options.checked || drawsCorrectly(*gpu)) return gpu;
  const Error wrong{std::string(gpu->name()) + " draws a known picture wrongly"};
  warnOnce("the GPU is not used, as " + wrong.message);
  return wrong;
}

Gpu::Gpu(std::unique_ptr<Driver> driver, const GpuOptions& options)
    : driver_(std::move(driver)),
      targets_(*this, *driver_),
      encoder_(*driver_, options.imageBudgetBytes, std::min(options.maxImageSide, driver_->maxTextureSide())),
      makeShaders_(options.makeShaders),
      layers_(*driver_, targets_, encoder_, shaders_),
      presenter_(*driver_, shaders_) {}

bool isSoftwareRenderer(std::string_view name) {
  constexpr std::string_view signs[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
  return std::ranges::any_of(signs, [&](std::string_view sign) { return name.find(sign) != std::string_view::npos; });
}

std::shared_ptr<DeviceTarget> Gpu::makeTarget(int width, int height, const Surface* pixels) {
  std::shared_ptr<Target> target = targets_.take(width, height);
  if (target && pixels) {
    target->texture.upload(target->box(), pixels->pixels().data, pixels->pixels().stride);
    ++driver_->counts.imageUploads;
  } else if (target) {
    const Driver::Calls gl(*driver_);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer.id());
    gl->ClearColor(0, 0, 0, 0);
    gl->Clear(GL_COLOR_BUFFER_BIT);
  }
  return target;
}

std::shared_ptr<DeviceTarget> Gpu::copyOf(const DeviceTarget& target) {
  const Box box = target.box();
  std::shared_ptr<Target> copy = targets_.take(box.width(), box.height());
  if (!copy) return nullptr;
  presenter_.show(asTarget(target), {copy->framebuffer.id(), box.height(), box}, nullptr, 1);
  copy->opaque = asTarget(target).opaque;
  return copy;
}

void Gpu::render(const DisplayList& list, std::span<const Command> commands, raster::Renderer& frontEnd,
                 DeviceTarget& target, const Box& box) {
  if (failed()) return;
  encoder_.startList(list, frontEnd);
  layers_.render(list, commands);
  encoder_.startTarget(static_cast<Target&>(target), false);
  encoder_.moveBy(-box.left, -box.top);
  encoder_.draw(commands);
  encoder_.send();
  layers_.finish();
  targets_.trim();
}

Result<void> Gpu::compile(const std::shared_ptr<const ShaderData>& shader) {
  if (!shaders_) shaders_ = makeShaders_(*driver_);
  if (!shaders_) return Error{shader->name + " cannot run on this GPU"};
  return shaders_->compile(shader);
}

void Gpu::postProcess(const DeviceTarget& from, DeviceTarget& to, const Box& area, const ShaderCall& call,
                      double scale) {
  if (!compile(call.shader)) return;
  auto& destination = static_cast<Target&>(to);
  destination.opaque = false;
  presenter_.show(asTarget(from), {destination.framebuffer.id(), destination.texture.height(), area}, &call, scale);
}

void Gpu::present(const Canvas& picture, const Canvas* overlay, const Rect& area, int windowHeight) {
  const DeviceTarget* target = CanvasAccess::target(picture);
  if (!target || failed()) return;
  const Presenter::Destination window{0, windowHeight, pixelsCovered(Bounds::of(area))};
  presenter_.show(asTarget(*target), window, CanvasAccess::postShader(picture), picture.pixelScale());
  if (overlay) presentOver(*overlay, area, windowHeight);
}

void Gpu::presentOver(const Canvas& overlay, const Rect& area, int windowHeight) {
  if (failed()) return;
  const PixelView view = CanvasAccess::pixels(overlay);
  if (overlay_.width() != view.width || overlay_.height() != view.height)
    overlay_ = Texture(*driver_, Texture::Format::Pixels, view.width, view.height);
  if (!overlay_) return driver_->fail("is out of memory");
  overlay_.upload({0, 0, view.width, view.height}, view.pixels, view.stride);
  presenter_.overlay(overlay_, {0, windowHeight, pixelsCovered(Bounds::of(area))});
}

}  // namespace gesso::gpu
