#include "runner/stage.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {

double allowedScale(Vec2 size, double scale) {
  if (checkImageSize(std::llround(size.x * scale), std::llround(size.y * scale)) || scale <= 1) return scale;
  return std::max(1.0, std::min((maxImageSide - 1) / std::max(size.x, size.y),
                                0.99 * std::sqrt(static_cast<double>(maxImagePixels) / (size.x * size.y))));
}

int scaledSide(double logical, double scale) { return std::max(1, static_cast<int>(std::lround(logical * scale))); }

Stage::Stage(const RunOptions& options, int threads)
    : background_(options.background),
      persistent_(options.persistent),
      pixelArt_(options.scaling == Scaling::Integer),
      threads_(threads) {}

void Stage::fillBackground() {
  canvas_->setFillStyle(background_);
  canvas_->fillRect(0, 0, size_.x, size_.y);
  canvas_->setFillStyle(Color());
}

void Stage::replaceCanvas(Vec2 size, double scale, const Canvas* picture) {
  const Image old = picture ? picture->toImage() : Image();
  const Vec2 oldSize = picture ? Vec2{1.0 * picture->width(), 1.0 * picture->height()} : Vec2{};
  canvas_.emplace(static_cast<int>(size.x), static_cast<int>(size.y), CanvasOptions{scale, threads_});
  size_ = size;
  scale_ = scale;
  stale_ = !picture;
  if (stale_) return;
  fillBackground();
  canvas_->clearRect(0, 0, oldSize.x, oldSize.y);
  canvas_->drawImage(old, 0, 0, oldSize.x, oldSize.y);
}

void Stage::copyPicture(const Stage& other) {
  if (other.hasPicture()) replaceCanvas(other.size_, other.scale_, &other.canvas());
}

void Stage::draw(const Session& session, const Frame& frame, double scale) {
  const Vec2 size = session.size();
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
  session.game().draw(*canvas_, frame);
  canvas_->flush();
}

const Canvas& Stage::fitted(int width, int height) {
  const PixelView own = CanvasAccess::pixels(*canvas_);
  if (own.width == width && own.height == height) return *canvas_;
  if (!fitted_ || fitted_->width() != width || fitted_->height() != height) {
    fitted_.emplace(width, height, CanvasOptions{.threads = threads_});
  }
  const double scale = std::min(1.0 * width / own.width, 1.0 * height / own.height);
  const int shownWidth = scaledSide(own.width, scale);
  const int shownHeight = scaledSide(own.height, scale);
  const int left = (width - shownWidth) / 2;
  const int top = (height - shownHeight) / 2;
  fitted_->reset();
  fitted_->setImageSmoothingEnabled(!pixelArt_);
  fitted_->drawImage(canvas_->toImage(), left, top, shownWidth, shownHeight);
  return *fitted_;
}

}  // namespace gesso
