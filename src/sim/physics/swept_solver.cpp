// A step first lets every body fly to its end. Each then counts as having come there in a straight line at its final
// velocity, and a collision at some moment on that line bends the rest of it. Last, any body that was near an
// immovable one or was pushed is swept against those once more, from where it really started.
// Walls and flippers are the `Course`'s job: circles fly through it, and it has the last word on every push.

#include "sim/physics/swept_solver.hpp"

#include <gesso/sim/core/compiler.hpp>

#include "sim/math/checks.hpp"
#include "sim/physics/broad_phase.hpp"
#include "sim/physics/upright.hpp"
#include "sim/pool/pool_access.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace gesso {
namespace {

/// Left between bodies that have met, so that rounding cannot snag one on the seam between two walls.
constexpr double skin = 1e-7;

Rect sweptBounds(Vec2 from, Vec2 to, Vec2 half) {
  return {std::min(from.x, to.x) - half.x, std::min(from.y, to.y) - half.y, std::abs(to.x - from.x) + 2 * half.x,
          std::abs(to.y - from.y) + 2 * half.y};
}

Upright shapeAt(const Body& body, Vec2 center) {
  return {center, body.radius > 0 ? Vec2{} : body.size / 2, body.radius};
}

Sides edgesTouched(const Body& body, const Rect& area) {
  return touchingEdges(Rect::fromCenter(body.position, plainHalfSize(body) * 2), area);
}

/// A quick way to rule out most pairs: whether both are circles, and stayed well apart on the way to where they are.
bool circlesMiss(const Body& a, const Body& b, double dt) {
  const Vec2 end = a.position - b.position;
  const Vec2 move = (a.velocity - b.velocity) * dt;
  const Vec2 nearest = end - move * clamp(dot(end, move) / dot(move, move), 0, 1);
  const double reach = 1.001 * (a.radius + b.radius);
  return std::min(a.radius, b.radius) > 0 && dot(nearest, nearest) > reach * reach;
}

/// How many items ahead of its use a body is asked for.
constexpr std::size_t fetchLead = 12;

GESSO_ALWAYS_INLINE inline void fetch(const Body& body) {
  detail::prefetch(&body.position);
  detail::prefetch(&body.size.y);
  detail::prefetch(&body.mass);
}

/// A few passes cannot hold up a stack of boxes, or a heavy ball on a light one.
bool needsFirmerPile(const Body& a, const Body& b) {
  return a.radius == 0 || b.radius == 0 || a.mass > 3 * b.mass || b.mass > 3 * a.mass;
}

}  // namespace

class SweptSolver::Work {
 public:
  void step(const WorldStep& step, Course& course, std::span<const Mover> movers) {
    step_ = &step;
    world_ = &step.world;
    dt_ = step.dt;
    area_ = step.area;
    course_ = &course;
    pairs_.clear();
    loose_.clear();
    fly(movers);
    if (dt_ == 0) return;
    findPairs();
    for (int pass = 1; pass <= world_->iterations && resolvePairs(pass);) ++pass;
    finish();
  }
  std::span<const Handle<Body>> loose() const { return loose_; }

 private:
  /// What the solver knows of a body, or of one edge of the area.
  struct Member {
    Body* body = nullptr;
    std::uint32_t slot = 0;
    bool fixed : 1 = false;
    bool resting : 1 = false;
    bool needsFinish : 1 = false;
    bool onCourse : 1 = false;
    bool deflected : 1 = false;
    double clock = 0;  // The part of the step that is behind it: its line says nothing about earlier moments.
    std::uint64_t generation = 0;

    Handle<Body> handle() const { return {slot, generation}; }
  };
  struct Pair {
    int a = 0;
    int b = 0;
    double time = 0;
    bool met = false;
  };
  static constexpr int edgeCount = 4;  // The first members: left, right, top and bottom.

  void fly(std::span<const Mover> movers) {
    hash_.clear();
    hasFixed_ = hasLayers_ = false;
    members_.resize(edgeCount + world_->bodies.size());
    const bool hasCourse = !course_->empty();
    if (hasCourse) allowed_.resize(members_.size());
    placeEdges();
    int count = edgeCount;
    const auto add = [&](Body& body, Handle<Body> handle) {
      if (!area_) checkNeedsNoArea(body.edges, dt_);
      if (!body.alive) return void(world_->bodies.remove(handle));
      if (!BodyAccess::begin(body) || dt_ == 0) return;
      const Vec2 half = plainHalfSize(body);
      const bool fixed = body.mass == immovable;
      if (BodyAccess::isPushed(body) || (area_ && !confines(body.edges))) loose_.push_back(handle);
      BodyAccess::asleep(body) = false;
      const bool confined = area_ && !fixed && confines(body.edges);
      if (confined && edgesTouched(body, *area_)) {
        confine(body, half, *area_);
        body.teleport(body.position);
      }
      const bool onCourse = hasCourse && !fixed && body.radius > 0;
      double clock = 0;
      if (onCourse) {
        clock = course_->fly(body, handle, pullOn(body));
        allowed_[count] = body.position;
      } else {
        BodyAccess::fly(body, pullOn(body), dt_);
        if (fixed && area_ && body.edges == EdgePolicy::Clamp) stopAtEdges(body, *area_);
      }

      Rect swept = sweptBounds(BodyAccess::previous(body), body.position, half);
      // Weight presses a pile together within the step, so neighbours that are not quite touching are paired too.
      const Vec2 fall = pullOn(body) * (dt_ * dt_);
      if (fall != Vec2{}) swept = swept.grown(std::min(2 * (std::abs(fall.x) + std::abs(fall.y)), half.x));
      if (clock > 0) swept = swept.grown(length(body.velocity) * dt_ * (1 - clock));
      hash_.insert(count, swept);
      hasLayers_ |= body.layers != 1 || (body.mask & 1) == 0;
      hasFixed_ |= fixed;
      members_[count] = {.body = &body,
                         .slot = handle.index,
                         .fixed = fixed,
                         .onCourse = onCourse,
                         .clock = clock,
                         .generation = handle.generation};
      if (confined) pairWithEdges(count, touchingEdges(swept, *area_));
      ++count;
    };
    if (movers.empty()) world_->bodies.forEach(add);
    for (std::uint32_t slot = 0; slot < movers.size(); ++slot) {
      const Handle<Body> handle{slot, PoolAccess::generations(world_->bodies)[slot]};
      Body* const body = movers[slot] == Mover::Rigid ? nullptr : world_->bodies.find(handle);
      if (body) movers[slot] == Mover::Both ? addMoved(*body, handle, count++) : add(*body, handle);
    }
    members_.resize(count);
  }

  void addMoved(Body& body, Handle<Body> handle, int index) {
    const bool onCourse = !course_->empty() && body.radius > 0;
    if (onCourse) allowed_[index] = BodyAccess::previous(body);
    members_[index] = {.body = &body,
                       .slot = handle.index,
                       .needsFinish = true,
                       .onCourse = onCourse,
                       .deflected = true,
                       .generation = handle.generation};
  }

  std::vector<Collision>& collisions() const { return WorldAccess::collisions(*world_); }
  Vec2 pullOn(const Body& body) const { return step_->pullOn(body); }

  void placeEdges() {
    for (int i = 0; i < edgeCount; ++i) {
      const Rect box = beyondEdge(area_ ? *area_ : Rect{}, i);
      edges_[i] = Body({.position = box.center(), .size = box.size(), .mass = immovable});
      members_[i] = {.body = &edges_[i], .fixed = true};
    }
  }

  void pairWithEdges(int member, Sides sides) {
    if (!sides) return;
    const bool touched[] = {sides.left, sides.right, sides.top, sides.bottom};
    for (int edge = 0; edge < edgeCount; ++edge) {
      if (touched[edge]) pairs_.push_back({member, edge});
    }
  }

  /// Leaves the pairs that meet first in the list, in order of time, and the others after them.
  void findPairs() {
    for (const auto [a, b] : hash_.thinnedPairs(3)) {
      if (!hasLayers_ || layersMeet(*members_[a].body, *members_[b].body)) pairs_.push_back({a, b});
    }
    for (Member& member : std::span(members_).first(hash_.thinned() ? members_.size() : 0)) member.needsFinish = true;
    meeting_ = 0;
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
      fetchAhead(i, [](std::size_t) { return true; });
      Pair& pair = pairs_[i];
      Member& a = members_[pair.a];
      Member& b = members_[pair.b];
      if (a.fixed && b.fixed) continue;
      if (a.fixed || b.fixed) (a.fixed ? b : a).needsFinish = true;
      if (circlesMiss(*a.body, *b.body, dt_)) continue;
      if (const std::optional<SweepHit> hit = sweepFrom(0, *a.body, *b.body)) {
        pair.time = hit->time;
        std::swap(pair, pairs_[meeting_++]);
      }
    }
    std::sort(pairs_.begin(), pairs_.begin() + meeting_, [](const Pair& one, const Pair& other) {
      return std::tie(one.time, one.a, one.b) < std::tie(other.time, other.a, other.b);
    });
    moved_.assign(members_.size(), false);
  }

  /// The bodies of a pair lie anywhere in memory, so in a large world they must be asked for well before they are used.
  template <typename Wanted>
  GESSO_ALWAYS_INLINE void fetchAhead(std::size_t pair, Wanted wanted) const {
    if (pair + 2 * fetchLead >= pairs_.size()) return;
    const Pair& far = pairs_[pair + 2 * fetchLead];
    detail::prefetch(&members_[far.a]);
    detail::prefetch(&members_[far.b]);
    if (!wanted(pair + fetchLead)) return;
    fetch(*members_[pairs_[pair + fetchLead].a].body);
    fetch(*members_[pairs_[pair + fetchLead].b].body);
  }

  std::optional<SweepHit> sweepFrom(double clock, const Body& a, const Body& b) const {
    const Vec2 moveA = a.velocity * (dt_ * (1 - clock));
    const Vec2 moveB = b.velocity * (dt_ * (1 - clock));
    return uprightSweep(shapeAt(a, a.position - moveA), moveA, shapeAt(b, b.position - moveB), moveB);
  }

  /// Returns whether anything moved.
  bool resolvePairs(int pass) {
    bool any = false;
    disturbed_ = moved_;
    moved_.assign(members_.size(), false);
    const auto due = [&](std::size_t i) {
      return (pass == 1 && i < meeting_) || disturbed_[pairs_[i].a] || disturbed_[pairs_[i].b];
    };
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
      // Later passes have too little to do for asking ahead to pay.
      if (pass <= 2 && (i < meeting_ || pass == 1)) fetchAhead(i, due);
      Pair& pair = pairs_[i];
      if (!due(i) || !resolve(pair)) continue;
      any = true;
      for (const int index : {pair.a, pair.b}) {
        if (members_[index].fixed) continue;
        members_[index].deflected = true;
        moved_[index] = disturbed_[index] = true;
      }
    }
    return any;
  }

  bool resolve(Pair& pair) {
    Member& a = members_[pair.a];
    Member& b = members_[pair.b];
    if (a.fixed && b.fixed) return false;
    const double clock = std::max(a.clock, b.clock);
    if (a.body->position == b.body->position && a.body->velocity == b.body->velocity && !b.fixed) [[unlikely]]
      b.body->position += wayOutOfCrowd(b.slot) * (1e3 * skin);
    const std::optional<SweepHit> hit = sweepFrom(clock, *a.body, *b.body);
    if (!hit) return false;

    double depth = 0;
    if (hit->time == 0) {
      const double left = dt_ * (1 - clock);
      depth = uprightContact(shapeAt(*a.body, a.body->position - a.body->velocity * left),
                             shapeAt(*b.body, b.body->position - b.body->velocity * left))
                  .value_or(Contact{})
                  .depth;
    }
    const double time = lerp(clock, 1, hit->time);
    const std::size_t reported = collisions().size();
    const Vec2 shift = hit->normal * (depth + skin + rebound(a, b, *hit, dt_ * (1 - time), !pair.met));
    pair.met |= collisions().size() > reported;
    a.body->position += shift * shareOf(*a.body, *b.body);
    b.body->position -= shift * shareOf(*b.body, *a.body);
    for (Member* member : {&a, &b}) {
      if (member->fixed) continue;
      member->clock = time;
      keepOnCourse(*member);
      member->needsFinish |= hasFixed_ || member->resting || (area_ && edgesTouched(*member->body, *area_));
    }
    return true;
  }

  void keepOnCourse(const Member& member) {
    if (!member.onCourse) return;
    Vec2& allowed = allowed_[&member - members_.data()];
    course_->shove(*member.body, member.handle(), pullOn(*member.body), allowed);
    allowed = member.body->position;
  }

  /// Applies the impulse of a collision that came `ago` seconds before the step's end.
  /// Returns how much further apart that leaves the two.
  double rebound(Member& a, Member& b, const SweepHit& hit, double ago, bool report) {
    const double closing = dot(b.body->velocity - a.body->velocity, hit.normal);
    if (!(closing > 0)) return 0;
    // They have since fallen on into each other. Bouncing that speed back too would add energy.
    const double overrun = closing * ago;
    const double pull = dot(pullOn(*b.body) - pullOn(*a.body), hit.normal);
    const double impact = pull == 0 ? closing : std::sqrt(std::max(0.0, closing * closing - 2 * pull * overrun));

    double restitution = world_->restitution * a.body->restitution * b.body->restitution;
    if (!b.handle() && a.body->edges == EdgePolicy::Clamp) restitution = 0;
    for (const Member* member : {&a, &b}) {
      if (isWeight(impact, *member->body, pullOn(*member->body), dt_)) {
        restitution = 0;
        a.resting = b.resting = true;
        if (!a.fixed && !b.fixed && needsFirmerPile(*a.body, *b.body)) BodyAccess::piled(*member->body) = true;
      }
    }
    const double change = std::max(closing, (1 + restitution) * impact);
    const double impulse = change / (1 / a.body->mass + 1 / b.body->mass);
    if (report) collisions().push_back({a.handle(), b.handle(), hit.point, hit.normal, closing, impulse});
    a.body->velocity += hit.normal * (change * shareOf(*a.body, *b.body));
    b.body->velocity -= hit.normal * (change * shareOf(*b.body, *a.body));
    return overrun * std::max(1.0, 2 * (1 + restitution) * impact / (closing + impact));
  }

  /// Slides a body along any immovable one that lies between where it started and where it now ends.
  void keepOutOfFixed(int index) {
    Member& member = members_[index];
    Body& body = *member.body;
    const Vec2 start = BodyAccess::previous(body);
    constexpr int maxSlides = 4;
    for (int slides = 0; slides <= maxSlides; ++slides) {
      Member* wall = nullptr;
      SweepHit first{.time = 2};
      double excess = 0;
      for (const int other : hash_.query(sweptBounds(start, body.position, plainHalfSize(body)))) {
        if (!members_[other].fixed || !layersMeet(body, *members_[other].body)) continue;
        Body& candidate = *members_[other].body;
        const Vec2 from = BodyAccess::previous(candidate);
        const Vec2 move = candidate.position - from;
        const auto hit = uprightSweep(shapeAt(body, start), body.position - start, shapeAt(candidate, from), move);
        const double inward = hit ? dot(move - (body.position - start), hit->normal) : 0;
        if (inward > 0 && hit->time < first.time) {
          wall = &members_[other];
          first = *hit;
          excess = inward * (1 - hit->time);
        }
      }
      if (!wall) return;
      rebound(member, *wall, first, 0, !member.deflected && slides == 0);
      body.position = slides < maxSlides ? body.position + first.normal * (excess + skin) : start;
    }
  }

  void finish() {
    // Which members need it is as good as random, so they are listed without a branch.
    unfinished_.resize(members_.size());
    std::size_t count = 0;
    for (int index = edgeCount; index < std::ssize(members_); ++index) {
      unfinished_[count] = index;
      count += members_[index].needsFinish;
    }
    for (std::size_t i = 0; i < count; ++i) {
      fetch(*members_[unfinished_[std::min(i + fetchLead, count - 1)]].body);
      const int index = unfinished_[i];
      const Member& member = members_[index];
      Body& body = *member.body;
      if (!member.fixed) {
        if (area_ && confines(body.edges)) confine(body, plainHalfSize(body), *area_);
        if (hasFixed_) keepOutOfFixed(index);
        keepOnCourse(member);
        // A few passes cannot carry the weight of a deep pile to the floor, so some of it would stay on as speed.
        const Vec2 actual = (body.position - BodyAccess::previous(body)) / dt_;
        if (member.resting && dot(actual, actual) < dot(body.velocity, body.velocity)) body.velocity = actual;
      }
    }
  }

  const WorldStep* step_ = nullptr;
  World* world_ = nullptr;
  const Rect* area_ = nullptr;
  double dt_ = 0;
  bool hasFixed_ = false;
  bool hasLayers_ = false;
  BroadPhase hash_;
  Course* course_ = nullptr;
  std::vector<Vec2> allowed_;  // Where the course last let each member be.
  std::array<Body, edgeCount> edges_;
  std::vector<Member> members_;
  // Which members were deflected in this pass, and in this or the one before. As bits, they stay in the nearest cache.
  std::vector<bool> moved_;
  std::vector<bool> disturbed_;
  std::vector<Pair> pairs_;
  std::vector<int> unfinished_;
  std::vector<Handle<Body>> loose_;
  std::size_t meeting_ = 0;
};

SweptSolver::SweptSolver() : work_(std::make_unique<Work>()) {}
SweptSolver::~SweptSolver() = default;

std::span<const Handle<Body>> SweptSolver::step(const WorldStep& step, Course& course, std::span<const Mover> movers) {
  work_->step(step, course, movers);
  return work_->loose();
}

}  // namespace gesso
