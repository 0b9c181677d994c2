#include <gesso/sim/camera/camera.hpp>

#include <gesso/sim/math/scalar.hpp>

#include "sim/math/checks.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {
namespace {

/// The size of the axis-aligned box around a box of this size, once mapped.
Vec2 enclosing(const Transform& map, Vec2 size) {
  return {std::abs(map.a) * size.x + std::abs(map.c) * size.y, std::abs(map.b) * size.x + std::abs(map.d) * size.y};
}

bool checkPoint(Vec2 point) { return expect(isFinite(point), "Camera: a point must be finite; it was not moved"); }

}  // namespace

Camera::Camera(const CameraOptions& options) : pixelSnap_(options.pixelSnap) {
  if (expect(isAmount(options.followRate) && isAmount(options.deadZone),
             "Camera: followRate and deadZone must be finite and not negative")) {
    followRate_ = options.followRate;
    deadZone_ = options.deadZone;
  }
  if (options.size != Vec2{}) setSize(options.size);
  setViewport(options.viewport);
  setZoom(options.zoom);
  setRotation(options.rotation);
  setLimits(options.limits);
  teleport(size_ / (2 * now_.zoom));
}

void Camera::update(double dt) {
  if (!checkStep(dt, "Camera")) return;
  previous_ = now_;
  updated_ = true;
  if (dt == 0) return;
  shakeLeft_ = std::max(0.0, shakeLeft_ - dt);
  // Sines of unrelated frequencies look random, yet draw nothing from the game's generator.
  const auto wobble = [this](double fast, double slow) {
    return 0.6 * math::sin(fast * shakeLeft_) + 0.4 * math::sin(slow * shakeLeft_ + 1);
  };
  now_.shake = shakeLeft_ > 0 ? Vec2{wobble(97, 59), wobble(113, 71)} * shakeStrength() : Vec2{};
}

void Camera::follow(Vec2 target, double dt) {
  if (!checkStep(dt, "Camera") || !checkPoint(target)) return;
  update(dt);
  approach(target, dt);
}

void Camera::followAll(std::span<const Vec2> targets, double dt, const FramingOptions& framing) {
  if (!checkStep(dt, "Camera") || !std::ranges::all_of(targets, checkPoint)) return;
  const bool zoomsFit = framing.minZoom >= 1e-6 && framing.minZoom <= framing.maxZoom && framing.maxZoom <= 1e6;
  if (!expect(zoomsFit && isAmount(framing.margin),
              "Camera: framing needs 1e-6 <= minZoom <= maxZoom <= 1e6, and a margin that is not negative")) {
    return;
  }
  update(dt);
  if (targets.empty() || dt == 0) return;

  const Transform upright = Transform::rotation(-now_.rotation);
  Vec2 low = upright.map(targets[0]);
  Vec2 high = low;
  for (const Vec2 target : targets) {
    const Vec2 point = upright.map(target);
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  const Vec2 needed = high - low + Vec2{2, 2} * framing.margin;
  double zoom = framing.maxZoom;
  if (needed.x * zoom > size_.x) zoom = size_.x / needed.x;
  if (needed.y * zoom > size_.y) zoom = size_.y / needed.y;
  zoom = std::max(zoom, framing.minZoom);
  // Easing the extent of the view, and not the zoom, moves its edges at the pace of its centre. So a target that is in
  // view at both ends is in view all the way.
  now_.zoom = 1 / lerp(1 / zoom, 1 / now_.zoom, math::exp(-followRate_ * dt));
  approach(Transform::rotation(now_.rotation).map(low / 2 + high / 2), dt);
}

void Camera::approach(Vec2 target, double dt) {
  now_.target = target;
  const Vec2 onScreen = Transform::rotation(-now_.rotation).map(target - now_.center);
  const Vec2 slack = deadZone_ / (2 * now_.zoom);
  const Vec2 beyond = onScreen - Vec2{clamp(onScreen.x, -slack.x, slack.x), clamp(onScreen.y, -slack.y, slack.y)};
  // Aiming at a point within the limits makes it ease into them instead of stopping dead.
  const Vec2 goal = withinLimits(now_.center + Transform::rotation(now_.rotation).map(beyond));
  if (dt > 0) centerOn(lerp(goal, now_.center, math::exp(-followRate_ * dt)));
}

void Camera::centerOn(Vec2 point) {
  if (checkPoint(point)) now_.center = withinLimits(point);
  if (!updated_) previous_ = now_;
}

void Camera::teleport(Vec2 point) {
  centerOn(point);
  previous_ = now_;
}

void Camera::setZoom(double zoom) {
  if (expect(zoom >= 1e-6 && zoom <= 1e6, "Camera: zoom must be from 1e-6 to 1e6")) now_.zoom = zoom;
  centerOn(now_.center);
}

void Camera::setRotation(double radians) {
  if (expect(isFinite(radians), "Camera: rotation must be finite")) now_.rotation = radians;
  centerOn(now_.center);
}

void Camera::setSize(Vec2 size) {
  sized_ = true;
  if (expect(isAmount(size), "Camera: size must be finite and not negative")) size_ = size;
  centerOn(now_.center);
}

void Camera::setViewport(const std::optional<Rect>& viewport) {
  if (!viewport) return corner_.reset();
  if (!expect(isArea(*viewport), "Camera: a viewport must be finite, with no negative size")) return;
  corner_ = Vec2{viewport->x, viewport->y};
  setSize(viewport->size());
}

std::optional<Rect> Camera::viewport() const {
  if (!corner_) return std::nullopt;
  return Rect{corner_->x, corner_->y, size_.x, size_.y};
}

void Camera::setLimits(const std::optional<Rect>& limits) {
  if (expect(!limits || isArea(*limits), "Camera: limits must be finite, with no negative size")) limits_ = limits;
  centerOn(now_.center);
}

void Camera::shake(double strength, double duration) {
  if (!expect(isAmount(strength) && isAmount(duration), "Camera: a shake must be finite and not negative")) return;
  if (strength < shakeStrength() || duration == 0) return;
  shakePeak_ = strength;
  shakeDuration_ = shakeLeft_ = std::min(duration, 1e9);
}

double Camera::shakeStrength() const {
  const double left = shakeLeft_ > 0 ? shakeLeft_ / shakeDuration_ : 0;
  return shakePeak_ * left * left;
}

Vec2 Camera::withinLimits(Vec2 center, double zoom, double rotation) const {
  if (!limits_) return center;
  const Vec2 seen = enclosing(Transform::rotation(rotation), size_ / zoom);
  const Vec2 room{std::max(0.0, limits_->width - seen.x), std::max(0.0, limits_->height - seen.y)};
  const Rect allowed = Rect::fromCenter(limits_->center(), room);
  return {clamp(center.x, allowed.x, allowed.right()), clamp(center.y, allowed.y, allowed.bottom())};
}

Transform Camera::viewTransform(const Frame& frame) const {
  const double behind = 1 - frame.alpha;
  const double zoom = lerp(now_.zoom, previous_.zoom, behind);
  const double rotation = now_.rotation + wrapAngle(previous_.rotation - now_.rotation) * behind;
  const Vec2 shake = Transform::rotation(rotation).map(lerp(now_.shake, previous_.shake, behind)) / zoom;
  const Vec2 center = withinLimits(lerp(now_.center, previous_.center, behind) - shake, zoom, rotation);
  Transform view = Transform::translation(middleOfView()) * Transform::rotation(-rotation) *
                   Transform::scaling({zoom, zoom}) * Transform::translation(-center);
  if (pixelSnap_) snap(view, behind);
  return view;
}

/// The target and the view would each round at moments of their own, and the target would tremble. So while the view
/// keeps pace with it, the view steps when the target does.
void Camera::snap(Transform& view, double behind) const {
  const Vec2 target = view.mapVector(lerp(now_.target, previous_.target, behind));
  const Vec2 pace = view.mapVector(now_.center - previous_.center);
  const Vec2 slip = view.mapVector(now_.target - previous_.target) - pace;
  const auto snapped = [](double offset, double at, bool keepsPace) {
    // As the canvas rounds an image's edge.
    const auto rounded = [](double x) { return std::floor(x + (0.5 + 1e-7)); };
    return keepsPace ? rounded(offset + at) - rounded(at) : rounded(offset);
  };
  view.e = snapped(view.e, target.x, std::abs(slip.x) < 0.1 * std::abs(pace.x));
  view.f = snapped(view.f, target.y, std::abs(slip.y) < 0.1 * std::abs(pace.y));
}

Vec2 Camera::toWorld(Vec2 screen, const Frame& frame) const {
  return viewTransform(frame).inverse().value_or(Transform{}).map(screen);
}

Rect Camera::visibleArea(const Frame& frame) const {
  const Transform toWorld = viewTransform(frame).inverse().value_or(Transform{});
  return Rect::fromCenter(toWorld.map(middleOfView()), enclosing(toWorld, size_));
}

std::vector<Rect> splitViewports(const Rect& screen, int count, double gap) {
  if (!expect(count >= 1 && count <= 8 && isArea(screen) && isAmount(gap),
              "splitViewports: it needs 1 to 8 players, a finite screen and a gap that is not negative")) {
    return {};
  }
  int columns = 1;
  Vec2 size;
  for (int across = 1; across <= count; ++across) {
    const int down = (count + across - 1) / across;
    const Vec2 cell{std::floor((screen.width + gap) / across - gap), std::floor((screen.height + gap) / down - gap)};
    // The shorter side is how far a player sees in every direction.
    const auto merit = [](Vec2 of) { return std::pair(std::min(of.x, of.y), of.x * of.y); };
    if (merit(cell) <= merit(size)) continue;
    columns = across;
    size = cell;
  }
  std::vector<Rect> viewports;
  for (int index = 0; index < count; ++index) {
    const int row = index / columns;
    const int missing = std::max(0, (row + 1) * columns - count);
    const double x = std::floor((index % columns + missing / 2.0) * (size.x + gap));
    viewports.push_back({screen.x + x, screen.y + row * (size.y + gap), size.x, size.y});
  }
  return viewports;
}

}  // namespace gesso
