#include "app/gpu/targets.hpp"

#include <gesso/sim/core/warning.hpp>

namespace gesso::gpu {

Target::Target(Device& device, Driver& driver, int width, int height)
    : texture(driver, Texture::Format::Pixels, width, height),
      device_(&device),
      driver_(&driver),
      box_{0, 0, width, height} {
  if (!texture) return;
  const Driver::Calls gl(driver);
  framebuffer = Object(driver, Object::Kind::Framebuffer);
  gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
  gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.id(), 0);
  if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) texture = {};
}

Device* Target::device() const { return thread_ == thisThread() && driver_ && !driver_->failed() ? device_ : nullptr; }

bool Target::read(const Plane<Pixel>& pixels) const {
  if (!driver_) {
    for (int y = 0; kept_ && y < pixels.height; ++y) std::copy_n(kept_->pixels().row(y), pixels.width, pixels.row(y));
    return kept_ != nullptr;
  }
  if (thread_ != thisThread()) {
    warnOnce(
        "a canvas that has moved to the GPU is used on another thread, which cannot see its picture; pass that thread "
        "an Image");
    return false;
  }
  const Driver::Calls gl(*driver_);
  gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
  gl->PixelStorei(GL_PACK_ROW_LENGTH, static_cast<GLint>(pixels.stride));
  driver_->beforeCopy();
  gl->ReadPixels(0, 0, pixels.width, pixels.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data);
  ++driver_->counts.pixelReads;
  driver_->check();
  return !driver_->lost();
}

void Target::close(bool wanted) {
  if (wanted && checkImageSize(box_.width(), box_.height())) {
    kept_ = std::make_unique<Surface>(box_.width(), box_.height());
    if (!read(kept_->editPixels())) kept_.reset();
  }
  texture = {};
  framebuffer = {};
  driver_ = nullptr;
}

TargetPool::~TargetPool() {
  for (const std::shared_ptr<Target>& target : targets_) target->close(target.use_count() > 1);
}

std::shared_ptr<Target> TargetPool::take(int width, int height) {
  if (driver_.failed()) return nullptr;
  const auto found = std::ranges::find_if(targets_, [&](const std::shared_ptr<Target>& target) {
    return target.use_count() == 1 && target->box() == Box{0, 0, width, height};
  });
  std::shared_ptr<Target> target;
  if (found != targets_.end()) {
    target = std::move(*found);
    targets_.erase(found);
  }
  for (int tries = 0; tries < 2 && !(target && target->texture); ++tries) {
    if (tries > 0) trimTo(0, 0);
    target = std::make_shared<Target>(device_, driver_, width, height);
  }
  if (!target->texture) {
    driver_.fail("has no room for a canvas of " + std::to_string(width) + " x " + std::to_string(height) + " pixels");
    return nullptr;
  }
  target->opaque = false;
  targets_.push_back(target);
  // A count of its own, so that its holders can tell whether they share it.
  return {target.get(), [held = target](Target* /*dropped*/) mutable { held.reset(); }};
}

void TargetPool::trimTo(std::int64_t bytes, int count) {
  for (std::size_t index = targets_.size(); index-- > 0;) {
    if (targets_[index].use_count() > 1) continue;
    bytes -= 4 * targets_[index]->box().area();
    if (--count < 0 || bytes < 0) targets_.erase(targets_.begin() + static_cast<std::ptrdiff_t>(index));
  }
}

}  // namespace gesso::gpu
