#pragma once

// Where everything on the table is, in canvas pixels. The physics and the picture are both made from this.

#include <gesso/sim/physics/world.hpp>

#include <array>
#include <vector>

namespace pinball {

using namespace gesso;

inline constexpr Vec2 canvasSize{540, 900};
inline constexpr double ballRadius = 11;
inline constexpr double middle = 255;  ///< The line between the flippers.
inline constexpr double drainY = 905;

/// Side 0 is the left; side 1 is its mirror image.
constexpr Vec2 onSide(int side, Vec2 left) { return {side == 0 ? left.x : 2 * middle - left.x, left.y}; }

inline constexpr Vec2 plungerTop{514, 822};
inline constexpr double plungerTravel = 30;
inline constexpr Vec2 blackHole{403, 339};
inline constexpr Vec2 outlane{33, 735};
inline constexpr LineSegment spinnerAxle{{16, 392}, {54, 392}};
inline constexpr LineSegment shieldTarget{{413, 410}, {440, 429}};
inline constexpr LineSegment slingFace{{102, 645}, {142, 713}};
inline constexpr double bumperRadius = 23;
inline constexpr std::array<Vec2, 3> bumpers{{{218, 264}, {306, 264}, {262, 334}}};
inline constexpr std::array<Vec2, 3> lanes{{{222, 182}, {262, 182}, {302, 182}}};
inline constexpr std::array<LineSegment, 2> gates{{{{499, 330}, {499, 238}}, {{202, 108}, {202, 155}}}};
inline constexpr int targetCount = 4;

constexpr LineSegment dropTarget(int index) {
  const LineSegment bank{{72, 431}, {160, 363}};
  return {lerp(bank.from, bank.to, index * 0.27), lerp(bank.from, bank.to, index * 0.27 + 0.17)};
}

struct Corner {
  Vec2 at{};
  double radius = 0;  ///< Rounds it, as `arcTo` does.
};

enum class RailKind { Frame, Guide, Island, Sling };

struct Rail {
  RailKind kind{};
  std::vector<Corner> corners{};
  double thickness = 6;
};

const std::vector<Rail>& rails();

/// What a ball can meet that the rules care about.
enum class Part {
  Rail,
  Flipper,
  Bumper,
  Sling,
  Lane,
  Target,
  Shield,
  Spinner,
  LeftOrbit,
  RightOrbit,
  Hole,
  Inlane,
  Outlane
};

constexpr int tagOf(Part part, int index = 0) { return static_cast<int>(part) * 8 + index; }
constexpr Part partOf(int tag) { return static_cast<Part>(tag / 8); }
constexpr int indexOf(int tag) { return tag % 8; }

/// The table's physics, without its rules.
class Table {
 public:
  Table();

  World world{{.gravity = {0, 1100}, .restitution = 1}};

  void addBall(Vec2 position, Vec2 velocity = {});
  /// Puts a ball on the plunger.
  void serve() { addBall(plungerTop - Vec2{0, 30}); }
  /// Draws the plunger back by `pull`, from 0 to 1.
  void pullPlunger(double pull);
  /// Lets it go. Returns whether there was a ball on it.
  bool releasePlunger(double pull);
  bool laneIsEmpty() const;

  const Flipper& flipper(int side) const { return *world.flippers.find(flippers_[side]); }
  Flipper& flipper(int side) { return *world.flippers.find(flippers_[side]); }
  bool targetIsUp(int index) const { return world.walls.find(targets_[index])->enabled; }
  void setTarget(int index, bool up) { world.walls.find(targets_[index])->enabled = up; }

 private:
  void addRail(const Rail& rail);

  std::array<Handle<Flipper>, 2> flippers_;
  std::array<Handle<Wall>, targetCount> targets_;
  Handle<Wall> plunger_;
  GESSO_FIELDS(world, flippers_, targets_, plunger_)
};

constexpr bool inPlungerLane(Vec2 point) { return point.x > 502 && point.y > 330; }

}  // namespace pinball
