#pragma once

#include <gesso/sim/core/frame.hpp>
#include <gesso/sim/math/rect.hpp>
#include <gesso/sim/math/transform.hpp>

#include <optional>
#include <span>
#include <vector>

namespace gesso {

/// How a `Camera` starts, and how it follows.
struct CameraOptions {
  Vec2 size{};                   ///< Of the view, in screen pixels: usually the game's size. If left out, 800 x 600.
  double followRate = 6.32163;   ///< Per second: `follow` leaves exp(-followRate t) of the gap, 90% after 1/60 s.
  Vec2 deadZone{};               ///< The size on screen of a central box in which the target moves freely.
  std::optional<Rect> limits{};  ///< The view stays inside this part of the world, or is centred on a smaller one.
  double zoom = 1;               ///< Screen pixels per world pixel, about the view's centre; from 1e-6 to 1e6.
  double rotation = 0;           ///< Of the camera, clockwise, about the view's centre.
  bool pixelSnap = false;        ///< Whether the world is drawn at whole screen pixels, for pixel art.
  /// The part of the screen that it draws into, and is clipped to. It replaces `size`.
  std::optional<Rect> viewport{};
};

/// How `Camera::followAll` fits its targets into the view.
struct FramingOptions {
  double margin = 100;    ///< World pixels to show beyond each target.
  double minZoom = 0.25;  ///< Targets that are too far apart for this leave the view.
  double maxZoom = 1;
};

/// Which part of the world is on screen. Call `update` or `follow` once each step, before any other change.
/// A number out of range is reported and changes nothing.
class Camera {
 public:
  /// With the world's (0, 0) at the top-left corner, if the limits allow.
  Camera(const CameraOptions& options = {});

  /// Begins a step in which it follows nothing.
  void update(double dt);
  /// Begins a step, and closes part of the gap to `target`. It never overshoots.
  void follow(Vec2 target, double dt);
  /// The same for several targets: it also closes part of the gap to the zoom that just shows them all. With none, it
  /// stays.
  void followAll(std::span<const Vec2> targets, double dt, const FramingOptions& framing = {});
  /// Goes there within this step.
  void centerOn(Vec2 point);
  /// Centres on `point` without drawing the way there.
  void teleport(Vec2 point);
  /// Screen pixels per world pixel, about the view's centre.
  void setZoom(double zoom);
  /// Turns the camera clockwise about the view's centre.
  void setRotation(double radians);
  /// Resizes the view, in screen pixels.
  void setSize(Vec2 size);
  /// Moves and resizes the view on the screen. With none it keeps its size, at (0, 0), and clips nothing.
  void setViewport(const std::optional<Rect>& viewport);
  /// Keeps the view inside a part of the world, or frees it.
  void setLimits(const std::optional<Rect>& limits);
  /// Shakes the picture by up to `strength` screen pixels, dying away over `duration`. A stronger shake goes on.
  void shake(double strength, double duration = 0.4);

  /// Of the view, in screen pixels.
  Vec2 size() const { return size_; }
  /// The part of the screen that it draws into, if it was given one.
  std::optional<Rect> viewport() const;
  /// False while it has the size that it takes when given none.
  bool hasOwnSize() const { return sized_ || corner_; }
  /// The world position at the middle of the view.
  Vec2 center() const { return now_.center; }
  /// The world position of the view's top-left corner, before rotation.
  Vec2 position() const { return now_.center - size_ / (2 * now_.zoom); }
  /// Screen pixels per world pixel.
  double zoom() const { return now_.zoom; }
  /// Radians, clockwise.
  double rotation() const { return now_.rotation; }

  /// From the world to the screen, between the last two steps, with shake and snapping.
  Transform viewTransform(const Frame& frame = {}) const;
  /// Where a point of the world is drawn.
  Vec2 toScreen(Vec2 world, const Frame& frame = {}) const { return viewTransform(frame).map(world); }
  /// What is under a point of the screen, such as the pointer.
  Vec2 toWorld(Vec2 screen, const Frame& frame = {}) const;
  /// Encloses all of the world that is on screen: what lies outside need not be drawn.
  Rect visibleArea(const Frame& frame = {}) const;

 private:
  struct Pose {
    Vec2 center;
    double zoom = 1;
    double rotation = 0;
    Vec2 shake;
    Vec2 target;  // That it last followed.
    GESSO_FIELDS(center, zoom, rotation, shake, target)
  };

  Vec2 withinLimits(Vec2 center, double zoom, double rotation) const;
  Vec2 withinLimits(Vec2 center) const { return withinLimits(center, now_.zoom, now_.rotation); }
  Vec2 middleOfView() const { return corner_.value_or(Vec2{}) + size_ / 2; }
  void approach(Vec2 target, double dt);
  void snap(Transform& view, double behind) const;
  double shakeStrength() const;

  Pose now_;
  Pose previous_;
  bool updated_ = false;  // Until it is, there are no steps to draw between.
  Vec2 size_{800, 600};
  Vec2 deadZone_;
  std::optional<Rect> limits_;
  double followRate_ = CameraOptions{}.followRate;
  double shakePeak_ = 0;
  double shakeDuration_ = 0;
  double shakeLeft_ = 0;
  bool pixelSnap_ = false;
  std::optional<Vec2> corner_;  // Of the viewport.
  bool sized_ = false;          // Only decides a warning, so it is not state.
  GESSO_FIELDS(now_, previous_, updated_, size_, deadZone_, limits_, followRate_, shakePeak_, shakeDuration_,
               shakeLeft_, pixelSnap_, corner_)
  GESSO_DETAIL_SCRATCH(sized_)
};

/// Viewports for 1 to 8 players, in reading order and `gap` apart. They are all of one size, in whole pixels, and as
/// near to square as `screen` allows. A row that is not full is centred. Other counts are reported, and give none.
std::vector<Rect> splitViewports(const Rect& screen, int count, double gap = 0);

}  // namespace gesso
