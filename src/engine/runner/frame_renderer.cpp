#include "engine/runner/frame_renderer.hpp"

#include "canvas/context/shader_host.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {

double allowedScale(Vec2 size, double scale) {
  if (checkImageSize(std::llround(size.x * scale), std::llround(size.y * scale)) || scale <= 1) return scale;
  return std::max(1.0, std::min((maxImageSide - 1) / std::max(size.x, size.y),
                                0.99 * std::sqrt(static_cast<double>(maxImagePixels) / (size.x * size.y))));
}

int scaledSide(double logical, double scale) { return std::max(1, static_cast<int>(std::lround(logical * scale))); }

FrameRenderer::FrameRenderer(const RunOptions& options, int threads)
    : background_(options.background),
      persistent_(options.persistent),
      pixelArt_(options.scaling == Scaling::Integer),
      threads_(threads),
      postShader_(options.postShader.empty() ? Shader() : ShaderAccess::make(options.postShader, "the post shader")) {}

Result<void> FrameRenderer::useDevice(std::shared_ptr<Device> device) {
  if (device && !postShader_.empty()) {
    if (Result<void> compiled = device->compile(ShaderAccess::data(postShader_)); !compiled) return compiled;
  }
  moveTo(std::move(device));
  return {};
}

void FrameRenderer::moveTo(std::shared_ptr<Device> device) {
  if (device || device_) ShaderHost::local().device = device;
  const bool lost = device_ && device_->failed();
  const std::shared_ptr<Device> left = std::exchange(device_, std::move(device));
  fitted_.reset();
  if (!canvas_) return;
  CanvasAccess::useDevice(*canvas_, device_.get());
  if (!lost || background_.a < 255) return;
  // A persistent picture may have gone with the device.
  CanvasAccess::observe(*canvas_, nullptr);
  CanvasAccess::resetState(*canvas_);
  canvas_->setGlobalCompositeOperation(CompositeOperation::DestinationOver);
  fillBackground();
}

std::string FrameRenderer::describeRenderer() const {
  if (!device_) return "CPU";
  return "GPU, " + std::to_string(drawCalls_) + (drawCalls_ == 1 ? " draw call: " : " draw calls: ") +
         std::string(device_->name());
}

void FrameRenderer::fillBackground() {
  canvas_->setFillStyle(background_);
  canvas_->fillRect(0, 0, size_.x, size_.y);
  canvas_->setFillStyle(Color());
}

void FrameRenderer::replaceCanvas(Vec2 size, double scale, const Canvas* picture) {
  if (!picture || !canvas_ || picture != &*canvas_) kept_ = {};
  if (picture) kept_.takeIn(*picture, background_);
  canvas_.emplace(static_cast<int>(size.x), static_cast<int>(size.y), CanvasOptions{scale, threads_});
  CanvasAccess::useDevice(*canvas_, device_.get());
  CanvasAccess::noteBackground(*canvas_, background_);
  size_ = size;
  scale_ = scale;
  stale_ = !picture;
  if (stale_) return;
  fillBackground();
  kept_.paintOnto(*canvas_);
}

void FrameRenderer::copyPicture(const FrameRenderer& other) {
  if (other.hasPicture()) replaceCanvas(other.size_, other.scale_, &other.canvas());
}

void FrameRenderer::draw(const Simulation& simulation, const Frame& frame, double scale) {
  const Vec2 size = simulation.size();
  scale = pixelArt_ ? 1 : allowedScale(size, scale);
  if (!canvas_ || size != size_ || scale != scale_) {
    replaceCanvas(size, scale, persistent_ && hasPicture() ? &*canvas_ : nullptr);
  }

  CanvasAccess::observe(*canvas_, observer_);
  CanvasAccess::resetState(*canvas_);
  if (stale_ || !persistent_) {
    if (background_.a < 255) canvas_->clearRect(0, 0, size.x, size.y);
    fillBackground();
  }
  stale_ = false;
  if (pixelArt_) canvas_->setImageSmoothingEnabled(false);
  const auto callsSoFar = [&] { return device_ ? device_->counts().drawCalls : 0; };
  const std::int64_t callsBefore = callsSoFar();
  const ControlScope scope(simulation.inputOf(controls_.player), controls_);
  const TweakScope tweaks(tweaks_ ? *tweaks_ : simulation.tweaks(), TweakScope::Use::Look);
  ShaderHost& host = ShaderHost::local();
  host.time = frame.time;
  canvas_->setPostShader(postShader_);
  simulation.game().draw(*canvas_, frame);
  CanvasAccess::endFrame(*canvas_);
  if (const std::shared_ptr<Device> opened = device_ ? nullptr : host.device.lock()) moveTo(opened);
  canvas_->flush();
  drawCalls_ = callsSoFar() - callsBefore;
  if (device_ && device_->failed()) moveTo(nullptr);
}

bool FrameRenderer::postProcess(const ShaderCall& call, const Box& area) {
  CanvasAccess::useDevice(*fitted_, device_.get());
  const DeviceTarget* from = CanvasAccess::target(*canvas_);
  DeviceTarget* to = CanvasAccess::editTarget(*fitted_);
  if (from && to) device_->postProcess(*from, *to, area, call, canvas_->pixelScale());
  if (from && to && !device_->failed()) return true;
  ShaderHost::local().omit({call.shader->name + " is left out, as the GPU has failed"});
  return false;
}

const Canvas& FrameRenderer::fitted(int width, int height) {
  const auto [ownWidth, ownHeight] = CanvasAccess::deviceSize(*canvas_);
  const ShaderCall* const post = CanvasAccess::postShader(*canvas_);
  if (ownWidth == width && ownHeight == height && !post) return *canvas_;
  if (!fitted_ || fitted_->width() != width || fitted_->height() != height) {
    fitted_.emplace(width, height, CanvasOptions{.threads = threads_});
  }
  const double scale = std::min(1.0 * width / ownWidth, 1.0 * height / ownHeight);
  const int shownWidth = scaledSide(ownWidth, scale);
  const int shownHeight = scaledSide(ownHeight, scale);
  const int left = (width - shownWidth) / 2;
  const int top = (height - shownHeight) / 2;
  if (post && postProcess(*post, {left, top, left + shownWidth, top + shownHeight})) return *fitted_;
  fitted_->reset();
  fitted_->setImageSmoothingEnabled(!pixelArt_);
  fitted_->drawImage(canvas_->toImage(), left, top, shownWidth, shownHeight);
  return *fitted_;
}

}  // namespace gesso
