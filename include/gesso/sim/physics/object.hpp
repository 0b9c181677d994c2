#pragma once

#include <gesso/sim/core/frame.hpp>
#include <gesso/sim/core/hooks.hpp>
#include <gesso/sim/math/transform.hpp>
#include <gesso/sim/physics/edges.hpp>
#include <gesso/sim/physics/shapes.hpp>

namespace gesso {

/// An `Object`'s place, motion and look.
struct ObjectOptions {
  Vec2 position{};  ///< The centre.
  Vec2 velocity{};
  Vec2 size{32, 32};
  double rotation = 0;  ///< Clockwise, about the centre.
  double spin = 0;      ///< Radians per second.
  double scale = 1;
  double alpha = 1;
  bool active = true;                     ///< An inactive object is not updated and does not collide.
  bool visible = true;                    ///< An invisible one is not drawn, but still updates.
  bool immovable = false;                 ///< Whether `separate` leaves it where it is, like a wall.
  EdgePolicy edges = EdgePolicy::Bounce;  ///< Restart brings back all of these options.
  GESSO_FIELDS(position, velocity, size, rotation, spin, scale, alpha, active, visible, immovable, edges)
};

/// A thing with a place, a size and a turn. Its options are its fields. Derive from it or hold one, and give your type
/// its own `update` or `draw` where the usual ones will not do. For gravity and friction, use a `Body`.
class Object : public ObjectOptions {
 public:
  Object() = default;
  /// Starts at `options.position`.
  Object(const ObjectOptions& options)
      : ObjectOptions(options), start_(options), previous_(position), previousRotation_(rotation) {}

  bool alive = true;  ///< An `ObjectList` drops it once this is false.

  /// Moves and turns it. While one of its numbers is NaN, it is reported and stays where it is.
  void update(double dt);
  /// Also applies `edges`. Returns the sides that it bounced off, was stopped by or left through.
  Sides update(double dt, const Rect& area);
  /// For the length of the step, with the game's bounds as its area.
  Sides update(const detail::StepLike auto& step) { return update(step.dt(), step.bounds()); }

  /// Where to draw the centre: between its last two positions.
  Vec2 at(const Frame& frame) const { return position - (position - previous_) * (1 - frame.alpha); }
  /// From its own space, with its centre at (0, 0), to the world's.
  Transform transform(const Frame& frame = {}) const;
  /// Moves it without drawing the way there.
  void teleport(Vec2 to) { position = previous_ = to; }
  /// Encloses it as it is drawn: scaled and turned.
  Rect bounds() const;

 private:
  using GessoWhole = Object;
  bool begin(double dt);

  ObjectOptions start_;
  Vec2 previous_;
  double previousRotation_ = 0;
  GESSO_FIELDS(position, velocity, size, rotation, spin, scale, alpha, active, visible, immovable, edges, alive, start_,
               previous_, previousRotation_)
};

/// Whether both are alive and active, and their bounds overlap.
bool overlaps(const Object& a, const Object& b);

/// Parts overlapping objects along the axis of least overlap: half each, or all by the one that is not `immovable`.
/// Returns how they overlapped.
std::optional<Contact> separate(Object& a, Object& b);

}  // namespace gesso
