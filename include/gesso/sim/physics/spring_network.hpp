#pragma once

#include <gesso/sim/core/frame.hpp>
#include <gesso/sim/math/gravity.hpp>
#include <gesso/sim/math/vec2.hpp>

#include <array>
#include <optional>
#include <set>
#include <span>
#include <vector>

namespace gesso {

/// One mass of a `SpringNetwork`.
struct SpringPoint {
  Vec2 position{};
  Vec2 velocity{};
  double mass = 1;      ///< Above 0.
  double drag = 0;      ///< Of the air, per second: velocity is multiplied by exp(-drag t).
  bool pinned = false;  ///< Only you move a pinned point.
  GESSO_FIELDS(position, velocity, mass, drag, pinned)
};

/// Pulls two points together with stiffness x (length - restLength) + damping x the rate of stretch.
struct SpringLink {
  int a = 0;
  int b = 0;
  double restLength = 0;
  double stiffness = 0;
  double damping = 0;
  GESSO_FIELDS(a, b, restLength, stiffness, damping)
};

/// Points joined by springs: ropes, cloth and jelly. A step is divided as finely as the stiffest point needs, so it
/// stays stable. While a point has a number out of range, the network is reported and does not move.
class SpringNetwork {
 public:
  Gravity gravity{};

  /// Returns the point's index.
  int add(const SpringPoint& point);
  /// A spring with a negative or NaN number, or without two different points, is reported and not made.
  void connect(int a, int b, double restLength, double stiffness, double damping);
  /// Removes the springs between two points.
  void disconnect(int a, int b);

  /// Moves the points for `dt` seconds.
  void update(double dt);

  /// By index. The span is good until the next `add`.
  std::span<SpringPoint> points() { return points_; }
  std::span<const SpringPoint> points() const { return points_; }
  /// Every spring, in no particular order. The span is good until the next `connect` or `disconnect`.
  std::span<const SpringLink> links() const { return links_; }
  /// Where to draw a point: between its last two positions.
  Vec2 at(int point, const Frame& frame) const;
  /// Moves a point without drawing the way there.
  void teleport(int point, Vec2 to);
  /// The point closest to `place`, if any is within `reach`.
  std::optional<int> nearest(Vec2 place, double reach) const;

 private:
  bool gessoFinishLoad();
  double fastestRate();
  void substep(double dt);

  std::vector<SpringPoint> points_;
  std::vector<Vec2> previous_;
  std::vector<SpringLink> links_;
  GESSO_FIELDS(gravity, points_, previous_, links_)

  struct Work {
    Vec2 force;
    double stiffness = 0;
    double damping = 0;
    double kept = 1;
  };
  std::vector<Work> work_;
  /// Where the links between each two points are. It is made at the first `disconnect`, and is not worth copying.
  struct Places {
    std::set<std::array<int, 3>> sorted;

    Places() = default;
    Places(const Places& /*other*/) {}
    Places& operator=(const Places& /*other*/) {
      sorted.clear();
      return *this;
    }
  };
  Places places_;
  GESSO_DETAIL_SCRATCH(work_, places_)
};

}  // namespace gesso
