#include "app/gpu/gpu.hpp"

#include "canvas/context/canvas_access.hpp"

namespace gesso::gpu {
namespace {

const Target& asTarget(const DeviceTarget& target) { return static_cast<const Target&>(target); }

}  // namespace

Result<std::shared_ptr<Gpu>> Gpu::open(std::unique_ptr<Context> context, const GpuOptions& options) {
  Result<std::unique_ptr<Driver>> driver = Driver::open(std::move(context), options.timed);
  if (!driver) return driver.error();
  return std::make_shared<Gpu>(std::move(*driver), options);
}

Gpu::Gpu(std::unique_ptr<Driver> driver, const GpuOptions& options)
    : driver_(std::move(driver)),
      encoder_(*driver_, options.imageBudgetBytes, std::min(options.maxImageSide, driver_->maxTextureSide())),
      presenter_(*driver_) {}

bool isSoftwareRenderer(std::string_view name) {
  constexpr std::string_view signs[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
  return std::ranges::any_of(signs, [&](std::string_view sign) { return name.find(sign) != std::string_view::npos; });
}

std::unique_ptr<DeviceTarget> Gpu::makeTarget(int width, int height) {
  auto target = std::make_unique<Target>();
  target->texture = Texture(*driver_, Texture::Format::Pixels, width, height);
  if (target->texture) {
    const Driver::Calls gl(*driver_);
    target->framebuffer = Object(*driver_, Object::Kind::Framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer.id());
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture.id(), 0);
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) {
      gl->ClearColor(0, 0, 0, 0);
      gl->Clear(GL_COLOR_BUFFER_BIT);
      return target;
    }
  }
  driver_->fail("has no room for a canvas of " + std::to_string(width) + " x " + std::to_string(height) + " pixels");
  return nullptr;
}

void Gpu::render(const DisplayList& list, raster::Renderer& frontEnd, DeviceTarget& target) {
  if (!failed()) encoder_.render(list, frontEnd, asTarget(target));
}

void Gpu::read(const DeviceTarget& target, const Plane<Pixel>& pixels) {
  const Driver::Calls gl(*driver_);
  gl->BindFramebuffer(GL_FRAMEBUFFER, asTarget(target).framebuffer.id());
  gl->PixelStorei(GL_PACK_ROW_LENGTH, static_cast<GLint>(pixels.stride));
  gl->ReadPixels(0, 0, pixels.width, pixels.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data);
  ++driver_->counts.pixelReads;
  driver_->check();
}

void Gpu::postProcess(const DeviceTarget& from, DeviceTarget& to, const Box& area, double time) {
  const Target& destination = asTarget(to);
  presenter_.show(asTarget(from), {destination.framebuffer.id(), destination.texture.height(), area}, time);
}

void Gpu::present(const Canvas& picture, const Canvas* overlay, const Rect& area, int windowHeight, double time) {
  const DeviceTarget* target = CanvasAccess::target(picture);
  if (!target || failed()) return;
  const Presenter::Destination window{0, windowHeight, pixelsCovered(Bounds::of(area))};
  presenter_.show(asTarget(*target), window, time);
  if (!overlay) return;
  const PixelView view = CanvasAccess::pixels(*overlay);
  if (overlay_.width() != view.width || overlay_.height() != view.height)
    overlay_ = Texture(*driver_, Texture::Format::Pixels, view.width, view.height);
  if (!overlay_) return driver_->fail("is out of memory");
  overlay_.upload({0, 0, view.width, view.height}, view.pixels, view.stride);
  presenter_.overlay(overlay_, window);
}

}  // namespace gesso::gpu
