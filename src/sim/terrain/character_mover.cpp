#include <gesso/math/scalar.hpp>
#include <gesso/physics/shapes.hpp>

#include "math/checks.hpp"
#include "terrain/obstacles.hpp"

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
         expect(modest(options.position) && modest(options.velocity) && modest({options.gravity, dt}) &&
                    modest(options.size) && options.size.x >= 0.01 && options.size.y >= 0.01 &&
                    options.maxFallSpeed >= 0 && within(options.maxSlope, 0, 1.5) && within(options.stepHeight, 0, 1e9),
                "CharacterMover: a number is out of range; the update was skipped") &&
         expect(std::ranges::all_of(boxes, usable),
                "CharacterMover: a SolidBox has a negative size or is not finite; the update was skipped");
}

}  // namespace

/// One update.
class CharacterMover::Move {
 public:
  Move(CharacterMover& mover, const Obstacles& obstacles)
      : mover_(mover), obstacles_(obstacles), levelness_(levelness(mover)), grounded_(mover.onGround()) {}

  void run(double dt) {
    const bool pushed = followBoxes();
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
    velocity.y = std::min(velocity.y + mover_.gravity * dt, mover_.maxFallSpeed);
    const Vec2 move{velocity.x * dt, (before + velocity.y) / 2 * dt};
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
    const auto meets = [&](const SolidBox& other, Vec2 move) {
      return terrain::impact(start, move, terrain::Solid::box(other.box, other.oneWay), -other.moved);
    };

    // Boxes are found by where they were, since the game may have reordered them.
    for (int index = 0; grounded_ && !mover_.topDown && index < std::ssize(obstacles_.boxes); ++index) {
      const SolidBox& other = obstacles_.boxes[index];
      const auto underfoot = other.moved == Vec2{} ? std::nullopt : meets(other, {0, 4 * skin});
      if (!underfoot || !isFloor(underfoot->normal)) continue;
      shift(index, other.moved);
      break;
    }
    for (int index = 0; index < std::ssize(obstacles_.boxes); ++index) {
      const SolidBox& other = obstacles_.boxes[index];
      if (other.moved == Vec2{}) continue;
      const auto met = meets(other, mover_.position - start.center - other.moved);
      if (!met) continue;
      shift(index, met->normal * dot(met->center + other.moved - mover_.position, met->normal));
      report({.normal = met->normal, .box = index});
    }
    return moved;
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
      if (!across && move.y > 0) wedge = MoverHit{{0, -1}, met->hit.cell, met->hit.box};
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
      reach += std::abs(travelled.x) * steepest + std::max(0.0, -travelled.y) + mover_.stepHeight;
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

void CharacterMover::update(double dt, const CollisionGrid& grid, std::span<const SolidBox> boxes) {
  if (!checkCharacter(*this, dt, boxes)) return;
  previous_ = position;
  justLanded_ = false;
  if (dt == 0) return;
  const bool wasOnGround = onGround();
  hits_.clear();
  const Obstacles obstacles{grid, boxes};
  Move(*this, obstacles).run(dt);
  dropping_ = false;
  justLanded_ = onGround() && !wasOnGround;
  airTime_ = onGround() ? 0 : airTime_ + dt;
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
