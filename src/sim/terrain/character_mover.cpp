#include <gesso/sim/math/scalar.hpp>
#include <gesso/sim/state/saved_state.hpp>

#include "sim/math/checks.hpp"
#include "sim/terrain/obstacles.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {
namespace {

using terrain::Obstacles;
using terrain::Obstruction;
using terrain::skin;

constexpr int maxTurns = 32;  ///< Surfaces that one move may meet.
constexpr int maxStalls = 4;  ///< Surfaces met in a row without moving, after which it is wedged.

/// The least vertical part of the normal of a floor or a ceiling.
double levelness(const CharacterOptions& options) {
  return (options.topDown ? math::sqrt(0.5) : math::cos(options.maxSlope)) - 1e-9;
}

bool checkCharacter(const CharacterOptions& options, double dt, std::span<const SolidBox> boxes) {
  const auto within = [](double value, double low, double high) { return value >= low && value <= high; };
  const auto modest = [&](Vec2 v) { return within(v.x, -1e9, 1e9) && within(v.y, -1e9, 1e9); };
  const auto usable = [&](const SolidBox& each) { return isArea(each.box) && modest(each.moved); };
  return checkStep(dt, "CharacterMover") &&
         expect(modest(options.position) && modest(options.velocity) && modest(options.gravity) && dt <= 1e9 &&
                    modest(options.size) && options.size.x >= 0.01 && options.size.y >= 0.01 &&
                    options.maxFallSpeed >= 0 && within(options.maxSlope, 0, 1.5) &&
                    within(options.stepHeight, 0, 1e9) && within(options.cornerHelp, 0, 1e9),
                "CharacterMover: a number is out of range; the update was skipped") &&
         expect(std::ranges::all_of(boxes, usable),
                "CharacterMover: a SolidBox has a negative size or is not finite; the update was skipped");
}

}  // namespace

void CharacterOptions::migrate(SavedState& saved) {
  if (saved.has("gravity") && !saved.has("gravity.x") && !saved.has("gravity.y")) {
    saved.set("gravity", Vec2{0, saved.get<double>("gravity")});
  }
}

/// One update.
class CharacterMover::Move {
 public:
  Move(CharacterMover& mover, const Obstacles& obstacles)
      : mover_(mover), obstacles_(obstacles), levelness_(levelness(mover)), grounded_(mover.onGround()) {}

  void run(double dt, Vec2 gravity) {
    const bool pushed = followBoxes();
    if (obstacles_.play() > 0) leaveShallows();
    bool inside = obstacles_.overlap(box());
    // What a box has squeezed stays where it is, rather than popping out on the box's far side.
    if (inside && !pushed && !mover_.crushed_) {
      const std::optional<Vec2> free = obstacles_.nearestFreePlace(box());
      mover_.position = free.value_or(mover_.position);
      inside = !free;
    }
    if (mover_.dropping_) drop();

    Vec2& velocity = mover_.velocity;
    const double before = velocity.y;
    const double gained = gravity.x * dt;
    velocity = {velocity.x + gained, std::min(velocity.y + gravity.y * dt, mover_.maxFallSpeed)};
    const Vec2 move{(velocity.x - gained / 2) * dt, (before + velocity.y) / 2 * dt};
    if (mover_.cornerHelp > 0) roundCorners(move);
    if (mover_.topDown) {
      glide(move, obstacles_, &velocity);
      const auto below = std::ranges::find_if(mover_.hits_, [&](const MoverHit& hit) { return isFloor(hit.normal); });
      mover_.ground_ = below == mover_.hits_.end() ? std::nullopt : std::optional(*below);
    } else {
      grounded_ = grounded_ && before >= 0;
      walk(move);
    }
    mover_.crushed_ = inside && obstacles_.overlap(box());
  }

 private:
  terrain::Box box() const { return {mover_.position, mover_.size / 2}; }
  bool isFloor(Vec2 normal) const { return -normal.y >= levelness_; }

  void report(const MoverHit& hit) {
    const auto same = [&](const MoverHit& other) { return other.normal == hit.normal && other.box == hit.box; };
    if (std::ranges::none_of(mover_.hits_, same)) mover_.hits_.push_back(hit);
  }

  /// Moves, losing the part of the move, and of `velocity` if there is one, that goes into each surface.
  void glide(Vec2 move, const Obstacles& obstacles, Vec2* velocity = nullptr) {
    const Vec2 wanted = move;
    Vec2 goal = mover_.position + move;
    for (int turn = 0; turn < maxTurns && dot(move, wanted) > 0; ++turn) {
      const std::optional<Obstruction> met = obstacles.first(box(), move);
      mover_.position = met ? met->center : goal;
      if (!met) return;
      const Vec2 normal = met->hit.normal;
      goal -= normal * dot(goal - mover_.position, normal);
      move = goal - mover_.position;
      if (!velocity) continue;
      report(met->hit);
      *velocity -= normal * std::min(0.0, dot(*velocity, normal));
    }
  }

  /// Lets the boxes that moved carry and push. True if one did.
  bool followBoxes() {
    const terrain::Box start = box();
    bool moved = false;
    const auto shift = [&](int index, Vec2 by) {
      Obstacles others = obstacles_;
      others.ignoredBox = index;
      glide(by, others);
      moved = true;
    };
    const auto meets = [&](int index, Vec2 from, Vec2 move) {
      return terrain::impact({start.center + from, start.half}, move, obstacles_.solidOf(index),
                             -obstacles_.boxes[index].moved);
    };

    // Boxes are found by where they were, since the game may have reordered them.
    for (int index = 0; grounded_ && !mover_.topDown && index < std::ssize(obstacles_.boxes); ++index) {
      const SolidBox& other = obstacles_.boxes[index];
      const double play = obstacles_.play();
      const auto underfoot = other.moved == Vec2{} ? std::nullopt : meets(index, {0, -play}, {0, 4 * skin + 2 * play});
      if (!underfoot || !isFloor(underfoot->normal)) continue;
      shift(index, other.moved);
      break;
    }
    for (int index = 0; index < std::ssize(obstacles_.boxes); ++index) {
      const SolidBox& other = obstacles_.boxes[index];
      if (other.moved == Vec2{}) continue;
      const auto met = meets(index, {}, mover_.position - start.center - other.moved);
      if (!met) continue;
      shift(index, met->normal * dot(met->center + other.moved - mover_.position, met->normal));
      report({.normal = met->normal, .box = index, .tag = other.tag});
    }
    return moved;
  }

  /// Steps out of each box that has come a little way into it.
  void leaveShallows() {
    for (int index = 0; index < std::ssize(obstacles_.boxes); ++index) {
      const std::optional<terrain::Plane> face = terrain::penetration(box(), obstacles_.shapes[index], {});
      if (!face || face->offset > 4 * obstacles_.play() ||
          (obstacles_.boxes[index].oneWay && !(grounded_ && isFloor(face->normal))))
        continue;
      Obstacles others = obstacles_;
      others.ignoredBox = index;
      const double depth = face->offset + skin * (std::abs(face->normal.x) + std::abs(face->normal.y));
      glide(isFloor(face->normal) ? Vec2{0, depth / face->normal.y} : face->normal * depth, others);
    }
  }

  /// Shifts it sideways if a square corner is in its way by only a little. Under gravity, that is never a floor.
  void roundCorners(Vec2 move) {
    for (const Vec2 ahead : {Vec2{move.x, 0}, Vec2{0, move.y}}) {
      if (ahead == Vec2{} || (!mover_.topDown && (ahead.y > 0 || (ahead.x != 0 && grounded_)))) continue;
      const std::optional<Obstruction> met = obstacles_.first(box(), ahead);
      const Vec2 forward{sign(ahead.x), sign(ahead.y)};
      if (!met || met->hit.normal != -forward) continue;
      const terrain::Box inside{met->center + forward * (32 * skin), mover_.size / 2};
      Vec2 shift;
      double shortest = mover_.cornerHelp + skin;
      for (const Vec2 side : {perpendicular(forward), -perpendicular(forward)}) {
        // It is not helped against the way that it is steered.
        const bool wanted = dot(move, side) >= 0 || !mover_.topDown;
        const std::optional<double> distance = wanted ? obstacles_.wayToFreedom(inside, side, shortest) : std::nullopt;
        if (distance) shift = side * (shortest = *distance);
      }
      // Seen from above it slides there at its own pace. A jump has no time for that.
      const double pace = mover_.topDown ? std::abs(ahead.x + ahead.y) : shortest;
      if (shift != Vec2{}) return glide(shift * std::min(1.0, pace / shortest), obstacles_);
    }
  }

  void drop() {
    Obstacles solidOnly = obstacles_;
    solidOnly.withOneWay = false;
    if (!grounded_ || solidOnly.first(box(), {0, 16 * skin})) return;
    mover_.position.y += 16 * skin;
    grounded_ = false;
  }

  /// Climbs the ledge ahead, if it is low enough and there is room on it.
  bool stepUp(double direction) {
    if (!grounded_ || mover_.stepHeight == 0) return false;
    terrain::Box raised = box();
    const std::optional<Obstruction> above = obstacles_.first(raised, {0, -mover_.stepHeight});
    raised.center = above ? above->center : raised.center - Vec2{0, mover_.stepHeight};
    const Vec2 onward{direction * 16 * skin, 0};
    if (obstacles_.first(raised, onward)) return false;
    raised.center += onward;
    const std::optional<Obstruction> ledge = obstacles_.first(raised, {0, mover_.stepHeight});
    if (!ledge || !isFloor(ledge->hit.normal)) return false;
    mover_.position = ledge->center;
    return true;
  }

  /// Floors and ceilings end the vertical part of the move and steer the horizontal one; walls do the opposite.
  void walk(Vec2 move) {
    Vec2& position = mover_.position;
    Vec2& velocity = mover_.velocity;
    const Vec2 start = position;
    const Vec2 goal = position + move;
    Vec2 end = goal;
    bool across = true;
    bool upOrDown = true;
    std::optional<MoverHit> wedge;
    for (int turn = 0, stalls = 0; turn < maxTurns && end != position; ++turn) {
      const std::optional<Obstruction> met = obstacles_.first(box(), end - position);
      if (!met) {
        position = end;
        break;
      }
      const Vec2 normal = met->hit.normal;
      const Vec2 travelled = met->center - position;
      stalls = dot(travelled, travelled) > skin * skin ? 0 : stalls + 1;
      position = met->center;
      if (std::abs(normal.y) >= levelness_) {
        upOrDown = false;
        if (velocity.y * normal.y < 0) velocity.y = 0;
        grounded_ = grounded_ || (normal.y < 0 && velocity.y == 0);
        end = across ? Vec2{goal.x, position.y - (goal.x - position.x) * normal.x / normal.y} : position;
      } else if (across && move.x * normal.x < 0 && stepUp(sign(move.x))) {
        end = {goal.x, position.y};
        continue;
      } else {
        across = false;
        if (velocity.x * normal.x < 0) velocity.x = 0;
        end = upOrDown ? Vec2{position.x - (goal.y - position.y) * normal.y / normal.x, goal.y} : position;
      }
      report(met->hit);
      if (stalls < maxStalls) continue;
      (across ? velocity.x : velocity.y) = 0;
      if (!across && move.y > 0) wedge = MoverHit{{0, -1}, met->hit.cell, met->hit.box, met->hit.tag};
      break;
    }
    findGround(position - start);
    // Stuck between two steep slopes, it must be able to jump out.
    if (!mover_.ground_) mover_.ground_ = wedge;
  }

  /// Keeps it on ground that falls away no faster than it could climb.
  void findGround(Vec2 travelled) {
    mover_.ground_.reset();
    if (mover_.velocity.y < 0) return;
    double reach = 4 * skin;
    if (grounded_) {
      const double steepest = math::sqrt(1 - levelness_ * levelness_) / levelness_;
      reach += std::abs(travelled.x) * steepest + std::max(0.0, -travelled.y) + mover_.stepHeight + obstacles_.play();
    }
    const std::optional<Obstruction> below = obstacles_.first(box(), {0, reach});
    if (!below || !isFloor(below->hit.normal)) return;
    mover_.position = below->center;
    mover_.velocity.y = 0;
    mover_.ground_ = below->hit;
    report(below->hit);
  }

  CharacterMover& mover_;
  const Obstacles& obstacles_;
  double levelness_;
  bool grounded_;  // Whether it has had its feet down in this step, and not jumped.
};

void MoverAccess::update(CharacterMover& mover, double dt, const Obstacles& obstacles, Vec2 pull) {
  if (!checkCharacter(mover, dt, obstacles.boxes)) return;
  mover.previous_ = mover.position;
  mover.justLanded_ = false;
  if (dt == 0) return;
  const bool wasOnGround = mover.onGround();
  mover.hits_.clear();
  CharacterMover::Move(mover, obstacles).run(dt, mover.gravity + pull);
  mover.dropping_ = false;
  mover.justLanded_ = mover.onGround() && !wasOnGround;
  mover.airTime_ = mover.onGround() ? 0 : mover.airTime_ + dt;
}

void CharacterMover::update(double dt, const CollisionGrid& grid, std::span<const SolidBox> boxes) {
  MoverAccess::update(*this, dt, {grid, boxes}, {});
}

void CharacterMover::teleport(Vec2 to) {
  if (!expect(isFinite(to), "CharacterMover::teleport: the place is not finite")) return;
  position = to;
  *this = CharacterMover(static_cast<const CharacterOptions&>(*this));
}

bool CharacterMover::onCeiling() const {
  return std::ranges::any_of(hits_, [&](const MoverHit& hit) {
    return hit.normal.y == 1 || (hit.normal.y > 0 && hit.normal.y >= levelness(*this));
  });
}

int CharacterMover::wall() const {
  for (const MoverHit& hit : hits_) {
    if (hit.normal.x != 0 && std::abs(hit.normal.y) < levelness(*this)) return hit.normal.x > 0 ? -1 : 1;
  }
  return 0;
}

}  // namespace gesso
