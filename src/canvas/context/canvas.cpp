// A canvas's life, its state stack and its transform.

#include "canvas/context/canvas_impl.hpp"
#include "canvas/image/png_file.hpp"

namespace gesso {
namespace {

std::shared_ptr<Surface> makeSurface(int width, int height, double scale) {
  const Result<void> size = checkImageSize(width, height);
  GESSO_ASSERT(size, ("a canvas of " + size.error().message).c_str());
  GESSO_ASSERT(scale > 0 && scale <= maxImageSide,
               "a canvas's scale must be above 0, and keep its size within the limits");
  return std::make_shared<Surface>(std::max(1, floorToInt(width * scale + 0.5)),
                                   std::max(1, floorToInt(height * scale + 0.5)));
}

}  // namespace

Canvas::Impl::Impl(int canvasWidth, int canvasHeight, const CanvasOptions& options)
    : width(canvasWidth),
      height(canvasHeight),
      surface(makeSurface(width, height, options.scale)),
      deviceScale(Transform::scaling({1.0 * surface->width() / width, 1.0 * surface->height() / height})),
      renderer(options.threads) {
  // Rounding the size to whole pixels must not turn circles into ellipses, so both axes take the larger scale.
  deviceScale.a = deviceScale.d = std::max(deviceScale.a, deviceScale.d);
  resetState();
}

bool Canvas::Impl::refuse(const char* method, const char* reason) {
  warnOnce(std::string(method) + ": ignored, as " + reason);
  return false;
}

void Canvas::Impl::resetState() {
  if (!layers.empty()) list.dropCommands(layers.front().firstCommand);
  layers.clear();
  ignoredLayers = 0;
  sizeList();
  saved.clear();
  unsavedDepth = 0;
  clearPath();
  state = {};
  state.toDevice = deviceScale;
  state.clip = ClipRegion::of(allPixels());
}

Compositor Canvas::Impl::compositor() {
  const bool shades = state.shader && readyFor(*state.shader);
  return {list, state, {allPixels(), deviceScale.a, target != nullptr, shades ? &state.shader : nullptr, makeShadow}};
}

void Canvas::Impl::setTransform(const Transform& transform) {
  const double k = deviceScale.a;
  state.transform = transform;
  state.toDevice = {transform.a * k, transform.b * k, transform.c * k,
                    transform.d * k, transform.e * k, transform.f * k};
  const double determinant = state.toDevice.determinant();
  state.invertible = determinant != 0 && allFinite(determinant, state.toDevice.e, state.toDevice.f);
}

Canvas::Canvas(int width, int height, const CanvasOptions& options)
    : impl_(std::make_unique<Impl>(width, height, options)) {}
Canvas::Canvas(Canvas&& other) noexcept = default;
Canvas& Canvas::operator=(Canvas&& other) noexcept = default;
Canvas::~Canvas() = default;

int Canvas::width() const { return impl_->width; }

int Canvas::height() const { return impl_->height; }

double Canvas::pixelScale() const { return impl_->deviceScale.a; }

Image Canvas::toImage() const {
  impl_->fetchPixels();
  return ImageAccess::wrap(impl_->surface);
}

Result<void> Canvas::savePng(std::string_view path) const {
  return codec::saveTaggedPng(toImage().toImageData(), pixelScale(), path);
}

void Canvas::save() {
  impl_->note("save");
  if (impl_->saved.size() < maxSavedStates) return impl_->saved.push_back(impl_->state);
  if (impl_->unsavedDepth++ == 0) Impl::refuse("save", "262,144 states are saved already; is a restore missing?");
}

void Canvas::restore() {
  if (!impl_->layers.empty() && impl_->unsavedDepth == 0 && impl_->saved.size() == impl_->layers.back().savedDepth)
    return warnOnce("restore: ignored, as its save is outside the layer; is an endLayer missing?");
  impl_->note("restore");
  if (impl_->unsavedDepth > 0) {
    --impl_->unsavedDepth;
  } else if (!impl_->saved.empty()) {
    impl_->state = std::move(impl_->saved.back());
    impl_->saved.pop_back();
  }
}

void Canvas::reset() {
  impl_->note("reset");
  impl_->resetState();
  if (impl_->dryRun) return;
  impl_->list.clear();
  impl_->pixelsLost = false;
  Painter(impl_->list, impl_->state, impl_->state.clip, CompositeOperation::Copy).fillBlock(impl_->allPixels(), {});
}

void Canvas::scale(double x, double y) {
  impl_->note("scale", x, y);
  if (Impl::accepts("scale", x, y)) impl_->setTransform(impl_->state.transform * Transform::scaling({x, y}));
}

void Canvas::rotate(double angle) {
  impl_->note("rotate", angle);
  if (!Impl::accepts("rotate", angle)) return;
  // Quarter turns come out exact, as in browsers, so that what is turned by them stays on the pixel grid.
  Vec2 axis = fromPolar(angle);
  if (std::abs(axis.x) < 1e-12) axis.x = 0;
  if (std::abs(axis.y) < 1e-12) axis.y = 0;
  impl_->setTransform(impl_->state.transform * Transform{axis.x, axis.y, -axis.y, axis.x, 0, 0});
}

void Canvas::translate(double x, double y) {
  impl_->note("translate", x, y);
  if (Impl::accepts("translate", x, y)) impl_->setTransform(impl_->state.transform * Transform::translation({x, y}));
}

void Canvas::transform(double a, double b, double c, double d, double e, double f) {
  impl_->note("transform", a, b, c, d, e, f);
  if (Impl::accepts("transform", a, b, c, d, e, f))
    impl_->setTransform(impl_->state.transform * Transform{a, b, c, d, e, f});
}

void Canvas::transform(const Transform& by) { transform(by.a, by.b, by.c, by.d, by.e, by.f); }

void Canvas::setTransform(double a, double b, double c, double d, double e, double f) {
  impl_->note("setTransform", a, b, c, d, e, f);
  if (Impl::accepts("setTransform", a, b, c, d, e, f)) impl_->setTransform({a, b, c, d, e, f});
}

void Canvas::setTransform(const Transform& to) { setTransform(to.a, to.b, to.c, to.d, to.e, to.f); }

void Canvas::resetTransform() {
  impl_->note("resetTransform");
  impl_->setTransform({});
}

Transform Canvas::getTransform() const { return impl_->state.transform; }

PixelView CanvasAccess::pixels(const Canvas& canvas) {
  canvas.impl_->fetchPixels();
  const Plane<const Pixel> pixels = canvas.impl_->surface->pixels();
  return {pixels.data, pixels.width, pixels.height, pixels.stride};
}

Transform CanvasAccess::toDevice(const Canvas& canvas) { return canvas.impl_->state.toDevice; }

void CanvasAccess::resetState(Canvas& canvas) {
  canvas.impl_->resetState();
  if (canvas.impl_->observer) canvas.impl_->observer->onStateReset();
}

void CanvasAccess::observe(Canvas& canvas, CallObserver* observer) {
  canvas.impl_->observer = observer;
  canvas.impl_->cutSprites.clear();
}

Color CanvasAccess::background(const Canvas& canvas) { return canvas.impl_->background; }
void CanvasAccess::noteBackground(Canvas& canvas, Color color) { canvas.impl_->background = color; }

void CanvasAccess::setDryRun(Canvas& canvas, bool dryRun) { canvas.impl_->dryRun = dryRun; }

}  // namespace gesso
