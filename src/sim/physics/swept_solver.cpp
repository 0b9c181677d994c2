// A step first lets every body fly to its end. Each then counts as having come there in a straight line at its final
// velocity, and a collision at some moment on that line bends the rest of it. Last, any body that was near an
// immovable one or was pushed is swept against those once more, from where it really started.
// Walls and flippers are the `Course`'s job: circles fly through it, and it has the last word on every push.

#include <gesso/physics/world.hpp>

#include <gesso/math/scalar.hpp>
#include <gesso/physics/spatial_hash.hpp>

#include "math/checks.hpp"
#include "physics/body_access.hpp"
#include "physics/course.hpp"

#include <algorithm>
#include <array>
#include <bit>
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

Shape shapeAt(const Body& body, Vec2 center) {
  Shape shape = body;
  shape.center = center;
  return shape;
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

[[gnu::always_inline]] inline void fetch(const Body& body) {
  __builtin_prefetch(&body.position);
  __builtin_prefetch(&body.size.y);
  __builtin_prefetch(&body.mass);
}

void confine(Body& body, const Rect& area) {
  const Vec2 room = area.size() / 2 - body.halfSize();
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const double middle = area.center().*axis;
    const double reach = std::max(room.*axis, 0.0);
    body.position.*axis = clamp(body.position.*axis, middle - reach, middle + reach);
    if (reach == 0) body.velocity.*axis = 0;
  }
}

}  // namespace

class World::Solver {
 public:
  void step(World& world, double dt, const Rect* area) {
    world_ = &world;
    dt_ = dt;
    area_ = area;
    pairs_.clear();
    course_.begin(world, dt, world.wallHits_);
    fly();
    if (dt == 0) return;
    findPairs();
    for (int pass = 1; pass <= world.iterations && resolvePairs(pass);) ++pass;
    finish();
  }

 private:
  /// What the solver knows of a body, or of one edge of the area.
  struct Member {
    Body* body = nullptr;
    std::uint32_t slot = 0;
    bool fixed : 1 = false;
    bool resting : 1 = false;
    bool leaves : 1 = false;  // Its edge policy acts once it is outside.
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

  void fly() {
    hash_.clear();
    hasFixed_ = false;
    members_.resize(edgeCount + world_->bodies.size());
    const bool hasCourse = !course_.empty();
    if (hasCourse) allowed_.resize(members_.size());
    placeEdges();
    int count = edgeCount;
    std::uint64_t sizeBits = 0;
    world_->bodies.forEach([&](Body& body, Handle<Body> handle) {
      if (!body.alive) return void(world_->bodies.remove(handle));
      if (!BodyAccess::begin(body) || dt_ == 0) return;
      const bool fixed = body.mass == immovable;
      const bool leaves = area_ && !confines(body.edges);
      const bool confined = area_ && !fixed && confines(body.edges);
      if (confined && touchingEdges(body.bounds(), *area_)) {
        confine(body, *area_);
        body.teleport(body.position);
      }
      const bool onCourse = hasCourse && !fixed && body.isCircle();
      double clock = 0;
      if (onCourse) {
        clock = course_.fly(body, handle, pullOn(body));
        allowed_[count] = body.position;
      } else {
        BodyAccess::fly(body, pullOn(body), dt_);
      }

      Rect swept = sweptBounds(BodyAccess::previous(body), body.position, body.halfSize());
      // Weight presses a pile together within the step, so neighbours that are not quite touching are paired too.
      const Vec2 fall = pullOn(body) * (dt_ * dt_);
      if (fall != Vec2{}) swept = swept.grown(std::min(2 * (std::abs(fall.x) + std::abs(fall.y)), body.halfSize().x));
      if (clock > 0) swept = swept.grown(length(body.velocity) * dt_ * (1 - clock));
      hash_.insert(count, swept);
      sizeBits += std::bit_cast<std::uint64_t>(std::max(swept.width, swept.height) + 0x1p-10) >> 32;
      hasFixed_ |= fixed;
      members_[count] = {.body = &body,
                         .slot = handle.index,
                         .fixed = fixed,
                         .leaves = leaves,
                         .needsFinish = leaves,
                         .onCourse = onCourse,
                         .clock = clock,
                         .generation = handle.generation};
      if (confined) pairWithEdges(count, touchingEdges(swept, *area_));
      ++count;
    });
    members_.resize(count);
    // The mean of the sizes' bit patterns is close to their geometric mean, which a few giants hardly move.
    if (count > edgeCount) hash_.setCellSize(3 * std::bit_cast<double>(sizeBits / (count - edgeCount) << 32));
  }

  Vec2 pullOn(const Body& body) const { return body.mass == immovable ? body.gravity : body.gravity + world_->gravity; }

  void placeEdges() {
    const Rect area = area_ ? *area_ : Rect{};
    const double side = 4 * (area.width + area.height) + 1e5;
    const Vec2 reach = (area.size() + Vec2{side, side}) / 2;
    const Vec2 offsets[] = {{-reach.x, 0}, {reach.x, 0}, {0, -reach.y}, {0, reach.y}};
    for (int i = 0; i < edgeCount; ++i) {
      edges_[i] = Body({.position = area.center() + offsets[i], .size = {side, side}, .mass = immovable});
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
    for (const IdPair pair : hash_.pairs()) pairs_.push_back({pair.first, pair.second});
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
  [[gnu::always_inline]] void fetchAhead(std::size_t pair, Wanted wanted) const {
    if (pair + 2 * fetchLead >= pairs_.size()) return;
    const Pair& far = pairs_[pair + 2 * fetchLead];
    __builtin_prefetch(&members_[far.a]);
    __builtin_prefetch(&members_[far.b]);
    if (!wanted(pair + fetchLead)) return;
    fetch(*members_[pairs_[pair + fetchLead].a].body);
    fetch(*members_[pairs_[pair + fetchLead].b].body);
  }

  std::optional<SweepHit> sweepFrom(double clock, const Body& a, const Body& b) const {
    const Vec2 moveA = a.velocity * (dt_ * (1 - clock));
    const Vec2 moveB = b.velocity * (dt_ * (1 - clock));
    return sweep(shapeAt(a, a.position - moveA), moveA, shapeAt(b, b.position - moveB), moveB);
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
    const std::optional<SweepHit> hit = sweepFrom(clock, *a.body, *b.body);
    if (!hit) return false;

    double depth = 0;
    if (hit->time == 0) {
      const double left = dt_ * (1 - clock);
      depth = findContact(shapeAt(*a.body, a.body->position - a.body->velocity * left),
                          shapeAt(*b.body, b.body->position - b.body->velocity * left))
                  .value_or(Contact{})
                  .depth;
    }
    const double time = lerp(clock, 1, hit->time);
    const std::size_t reported = world_->collisions_.size();
    const Vec2 shift = hit->normal * (depth + skin + rebound(a, b, *hit, dt_ * (1 - time), !pair.met));
    pair.met |= world_->collisions_.size() > reported;
    a.body->position += shift * shareOf(*a.body, *b.body);
    b.body->position -= shift * shareOf(*b.body, *a.body);
    for (Member* member : {&a, &b}) {
      if (member->fixed) continue;
      member->clock = time;
      keepOnCourse(*member);
      member->needsFinish |= hasFixed_ || member->resting || (area_ && touchingEdges(member->body->bounds(), *area_));
    }
    return true;
  }

  void keepOnCourse(const Member& member) {
    if (!member.onCourse) return;
    Vec2& allowed = allowed_[&member - members_.data()];
    course_.shove(*member.body, member.handle(), pullOn(*member.body), allowed);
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
    if (report) world_->collisions_.push_back({a.handle(), b.handle(), hit.point, hit.normal, closing});

    double restitution = world_->restitution * a.body->restitution * b.body->restitution;
    if (!b.handle() && a.body->edges == EdgePolicy::Clamp) restitution = 0;
    for (const Member* member : {&a, &b}) {
      if (isWeight(impact, *member->body, pullOn(*member->body), dt_)) {
        restitution = 0;
        a.resting = b.resting = true;
      }
    }
    const double change = std::max(closing, (1 + restitution) * impact);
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
      for (const int other : hash_.query(sweptBounds(start, body.position, body.halfSize()))) {
        if (!members_[other].fixed) continue;
        Body& candidate = *members_[other].body;
        const Vec2 from = BodyAccess::previous(candidate);
        const Vec2 move = candidate.position - from;
        const auto hit = sweep(shapeAt(body, start), body.position - start, shapeAt(candidate, from), move);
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
        if (area_ && confines(body.edges)) confine(body, *area_);
        if (hasFixed_) keepOutOfFixed(index);
        keepOnCourse(member);
        // A few passes cannot carry the weight of a deep pile to the floor, so some of it would stay on as speed.
        const Vec2 actual = (body.position - BodyAccess::previous(body)) / dt_;
        if (member.resting && dot(actual, actual) < dot(body.velocity, body.velocity)) body.velocity = actual;
      }
    }
    for (std::size_t i = 0; area_ && i < count; ++i) {
      const Member& member = members_[unfinished_[i]];
      if (!member.leaves) continue;
      BodyAccess::applyLeaving(*member.body, *area_);
      if (!member.body->alive) world_->bodies.remove(member.handle());
    }
  }

  World* world_ = nullptr;
  const Rect* area_ = nullptr;
  double dt_ = 0;
  bool hasFixed_ = false;
  SpatialHash hash_;
  Course course_;
  std::vector<Vec2> allowed_;  // Where the course last let each member be.
  std::array<Body, edgeCount> edges_;
  std::vector<Member> members_;
  // Which members were deflected in this pass, and in this or the one before. As bits, they stay in the nearest cache.
  std::vector<bool> moved_;
  std::vector<bool> disturbed_;
  std::vector<Pair> pairs_;
  std::vector<int> unfinished_;
  std::size_t meeting_ = 0;
};

World::Scratch::Scratch() = default;
World::Scratch::Scratch(const Scratch& /*other*/) noexcept {}
World::Scratch& World::Scratch::operator=(const Scratch& /*other*/) noexcept { return *this; }
World::Scratch::~Scratch() = default;

void World::step(double dt, const Rect* area) {
  if (!checkStep(dt, "World") ||
      !expect(isFinite(gravity) && isAmount(restitution) && iterations >= 1 && iterations <= 1000,
              "World: gravity must be finite, restitution not negative and iterations 1 to 1000; it was not moved") ||
      !expect(!area || isArea(*area), "World: the area must be finite, with no negative size; it was not moved")) {
    return;
  }
  collisions_.clear();
  wallHits_.clear();
  if (!scratch_.solver) scratch_.solver = std::make_unique<Solver>();
  scratch_.solver->step(*this, dt, area);
}

std::optional<BodyHit> World::raycast(Vec2 from, Vec2 to, Handle<Body> ignored) const {
  std::optional<BodyHit> first;
  bodies.forEach([&](const Body& body, Handle<Body> handle) {
    if (handle == ignored || !body.alive) return;
    const std::optional<SweepHit> hit = gesso::raycast(from, to, body);
    if (hit && (!first || hit->time < first->hit.time)) first = BodyHit{handle, *hit};
  });
  return first;
}

}  // namespace gesso
