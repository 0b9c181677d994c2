// A ball crosses a step in short straight legs. A leg ends at the first wall in its way, found by an exact sweep.
// Walls that the ball is touching already, and flippers, cannot be swept; they limit the leg's length instead, so that
// the ball sinks in by a small part of its radius at most and is then set back on the surface.

#include "sim/physics/course.hpp"

#include "sim/math/flight.hpp"
#include "sim/physics/world_access.hpp"

#include <algorithm>

namespace gesso {
namespace {

/// Seconds. Gravity bends a leg this long by a few thousandths of a pixel.
constexpr double longestLeg = 1.0 / 240;
/// A ball that needs more in one step loses the rest of that step.
constexpr int maxLegs = 4096;
constexpr int settlingPasses = 4;

// As parts of the ball's radius. Together they stay below 1, so its centre never reaches a wall.
constexpr double touchingGap = 1e-6;
constexpr double slideLength = 1.0 / 4;
constexpr double flipperSink = 1.0 / 16;
constexpr double longestPush = 1.0 / 2;
constexpr double jammedDepth = 1.0 / 20;

void slowDown(Body& body, double time) {
  if (body.friction == 0) return;
  const double speed = quickLength(body.velocity);
  body.velocity *= speed > body.friction * time ? 1 - body.friction * time / speed : 0;
}

}  // namespace

void Course::begin(World& world, double dt) {
  dt_ = dt;
  hits_ = &WorldAccess::wallHits(world);
  brushes_ = &WorldAccess::memory(world).brushes;
  hasSensors_ = false;
  restitution_ = world.restitution;
  walls_.clear();
  flippers_.clear();
  hash_.clear();
  world.walls.forEach([&](const Wall& wall, Handle<Wall> handle) {
    if (!wall.enabled || !checkWall(wall)) return;
    const WallGeometry geometry(wall);
    hasSensors_ |= wall.sensor;
    if (world.bodies.size() > 24) hash_.insert(static_cast<int>(walls_.size()), geometry.bounds());
    walls_.push_back({geometry, geometry.bounds(), &wall, handle});
  });
  world.flippers.forEach([&](Flipper& flipper, Handle<Flipper> handle) {
    if (checkFlipper(flipper)) flippers_.push_back({FlipperSwing(flipper, dt), handle});
  });
}

double Course::fly(Body& body, Handle<Body> handle, Vec2 pull) {
  take(body, handle, pull, 0);
  const Vec2 velocityBefore = body.velocity;
  gather((length(body.velocity) + length(pull) * dt_) * dt_);
  if (neighbours_.empty() && sensors_.empty()) {
    BodyAccess::fly(body, pull, dt_);
    return 0;
  }
  moveBy({});
  for (int legs = 0; legs < maxLegs && time_ < dt_; ++legs) {
    double duration = std::min(dt_ - time_, longestLeg);
    const double speed = quickLength(body.velocity) + quickLength(pull) * duration;
    if (!isFinite(speed)) break;
    if (quickLength(body.position - gathered_.center) + speed * duration > gathered_.radius) gather(speed * duration);
    duration *= safePart(speed * duration, duration);

    const Vec2 move = Flight(body.drag, duration).travel(body.velocity, pull);
    const double part = partBeforeImpact(move);
    duration *= part;
    time_ = dt_ - time_ - duration < 1e-12 * dt_ ? dt_ : time_ + duration;
    body.velocity = Flight(body.drag, duration).velocityAfter(body.velocity, pull);
    slowDown(body, duration);
    moveBy(move * part);
  }
  if (body.drag > 0 && pull == Vec2{} && quickLength(body.velocity) < body.stopSpeed) body.velocity = {};
  BodyAccess::keepFinite(body, velocityBefore);
  return lastTurn_ / dt_;
}

void Course::shove(Body& body, Handle<Body> handle, Vec2 pull, Vec2 from) {
  const Vec2 to = body.position;
  Vec2 left = to - from;
  if (left == Vec2{}) return;
  take(body, handle, pull, dt_);
  body.position = from;
  gather(length(left));
  if (neighbours_.empty() && sensors_.empty()) return void(body.position = to);
  for (int legs = 0; legs < 32; ++legs) {
    for (const Neighbour& neighbour : neighbours_) {
      if (neighbour.solid && touches(neighbour)) left -= neighbour.normal * std::min(0.0, dot(left, neighbour.normal));
    }
    const double distance = quickLength(left);
    if (!(distance > 0)) break;
    if (quickLength(body.position - gathered_.center) + distance > gathered_.radius) gather(distance);
    Vec2 move = left * safePart(distance, 0);
    move *= partBeforeImpact(move);
    left -= move;
    moveBy(move);
  }
}

void Course::take(Body& body, Handle<Body> handle, Vec2 pull, double time) {
  ball_ = &body;
  handle_ = handle;
  pull_ = pull;
  time_ = time;
  lastTurn_ = 0;
  shoving_ = time > 0;
}

void Course::gather(double reach) {
  gathered_ = {ball_->position, std::min(reach, 1e15) + ball_->radius};
  const Rect area = gathered_.bounds().grown(ball_->radius * (1 + longestPush));
  neighbours_.clear();
  sensors_.clear();
  for (const PlacedFlipper& flipper : flippers_) {
    if ((ball_->mask & 1) != 0 && overlaps(area, flipper.swing.bounds()))
      neighbours_.push_back({{}, nullptr, &flipper});
  }
  const auto consider = [&](const PlacedWall& wall) {
    if ((wall.wall->layers & ball_->mask) == 0) return;
    if (!overlaps(area, wall.bounds) || wall.geometry.clearance(ball_->position).gap > area.width / 2) return;
    wall.wall->sensor ? sensors_.push_back(&wall) : neighbours_.push_back({{}, &wall});
  };
  if (hash_.size() == 0) {
    std::ranges::for_each(walls_, consider);
  } else {
    for (const int index : hash_.query(area)) consider(walls_[index]);
  }
  for (Neighbour& neighbour : neighbours_) measure(neighbour);
}

void Course::measure(Neighbour& neighbour) const {
  const Vec2 center = ball_->position;
  const PlacedWall* wall = neighbour.wall;
  const Clearance found = wall ? wall->geometry.clearance(center) : neighbour.flipper->swing.clearance(center, time_);
  neighbour.gap = found.gap - ball_->radius;
  neighbour.normal = found.normal;
  // No leg takes a ball this deep into a gate's front, so one that is deeper came from behind.
  neighbour.solid =
      !wall || !wall->wall->oneWay ||
      (wall->geometry.isFront(center, found.normal) && neighbour.gap > -(slideLength + jammedDepth) * ball_->radius);
}

bool Course::touches(const Neighbour& neighbour) const { return neighbour.gap <= touchingGap * ball_->radius; }

double Course::deepestInWall() const {
  double deepest = 0;
  for (const Neighbour& neighbour : neighbours_) {
    if (neighbour.wall && !neighbour.wall->wall->oneWay) deepest = std::max(deepest, -neighbour.gap);
  }
  return deepest;
}

/// How much of a leg can be taken without sinking far into something that is not swept.
double Course::safePart(double distance, double duration) const {
  double part = 1;
  const auto limit = [&](double approach, double room) { part = approach * part > room ? room / approach : part; };
  for (const Neighbour& neighbour : neighbours_) {
    if (neighbour.flipper) {
      limit(distance + neighbour.flipper->swing.fastestFrom(time_) * duration,
            std::max(neighbour.gap, flipperSink * ball_->radius));
    } else if (touches(neighbour)) {
      limit(distance, slideLength * ball_->radius);
    }
  }
  return part;
}

double Course::partBeforeImpact(Vec2 move) const {
  const double distance = quickLength(move);
  double part = 1;
  for (const Neighbour& neighbour : neighbours_) {
    if (!neighbour.wall || touches(neighbour) || neighbour.gap > distance) continue;
    part = std::min(part, neighbour.wall->geometry.timeOfImpact({ball_->position, ball_->radius}, move).value_or(1));
  }
  return part;
}

void Course::moveBy(Vec2 move) {
  const Vec2 from = ball_->position;
  const double depthBefore = deepestInWall();
  ball_->position += move;
  if (move != Vec2{}) followArcs();
  settle();
  // Between walls that close in on it, each pushes it into the other. It must stop rather than squeeze through.
  if (deepestInWall() > std::max(depthBefore, jammedDepth * ball_->radius)) {
    ball_->position = from;
    ball_->velocity = {};
    for (Neighbour& neighbour : neighbours_) measure(neighbour);
  }
  sense(from);
}

/// Turns a ball with the curve that it is sliding along. Bouncing it off one chord after another would slow it.
void Course::followArcs() {
  for (const Neighbour& before : neighbours_) {
    if (!before.wall || !before.wall->geometry.isArc() || !before.solid || !touches(before)) continue;
    Neighbour after = before;
    measure(after);
    if (after.gap >= 0 || after.gap >= before.gap) continue;
    const Vec2 velocity = ball_->velocity;
    ball_->velocity = after.normal * dot(velocity, before.normal) +
                      perpendicular(after.normal) * dot(velocity, perpendicular(before.normal));
    return;
  }
}

/// Bounces the ball off whatever it touches, and sets it back on the surface.
void Course::settle() {
  const Vec2 start = ball_->position;
  for (int pass = 0; pass <= settlingPasses; ++pass) {
    const Vec2 position = ball_->position;
    const Vec2 velocity = ball_->velocity;
    for (Neighbour& neighbour : neighbours_) {
      measure(neighbour);
      if (pass == settlingPasses || !neighbour.solid || !touches(neighbour)) continue;
      if (neighbour.wall && neighbour.wall->wall->oneWay && dot(ball_->velocity, neighbour.normal) > 0) continue;
      rebound(neighbour);
      if (neighbour.gap >= -touchingGap * ball_->radius / 1024) continue;
      const Vec2 push = ball_->position - neighbour.normal * neighbour.gap - start;
      ball_->position = start + push * std::min(1.0, longestPush * ball_->radius / quickLength(push));
    }
    if (ball_->position == position && ball_->velocity == velocity) break;
  }
}

void Course::rebound(Neighbour& neighbour) {
  const PlacedFlipper* flipper = neighbour.flipper;
  const Vec2 surface =
      flipper ? flipper->swing.velocityAt(ball_->position - neighbour.normal * ball_->radius, time_) : Vec2{};
  const double closing = dot(surface - ball_->velocity, neighbour.normal);
  if (!(closing > 1e-9)) return;

  const double own = flipper ? flipper->swing.options().restitution : neighbour.wall->wall->restitution;
  const double kick = flipper ? 0 : neighbour.wall->wall->kick;
  const bool resting = isWeight(closing, *ball_, pull_, longestLeg);
  const double change = closing + std::max(kick, resting ? 0 : closing * restitution_ * ball_->restitution * own);
  if (change > quickLength(ball_->velocity) / 4 && !resting) lastTurn_ = time_;
  ball_->velocity += neighbour.normal * change;
  report(neighbour, closing, change);
  const WallHit hit = hits_->back();
  if (kick == 0 && (resting || closing < ball_->restSpeed)) hits_->pop_back();
  // After a shove, the solver that moved the ball has told of the touch.
  if (std::exchange(neighbour.brushed, true) || shoving_) return;
  brushes_->push_back({hit.body, {}, hit.point, hit.normal, hit.speed, hit.impulse, hit.wall, hit.flipper});
}

void Course::sense(Vec2 from) {
  const Vec2 move = ball_->position - from;
  for (const PlacedWall* sensor : sensors_) {
    const WallGeometry& geometry = sensor->geometry;
    if (geometry.clearance(from).gap < ball_->radius) continue;
    // Merely touching it at the end of this leg is left to the next, so that no entry counts twice.
    const double time = geometry.timeOfImpact({from, ball_->radius}, move).value_or(1);
    if (time > 1 - 1e-9 && geometry.clearance(ball_->position).gap >= ball_->radius) continue;
    const Vec2 center = from + move * time;
    const Vec2 normal = geometry.clearance(center).normal;
    if (sensor->wall->oneWay && !geometry.isFront(center, normal)) continue;
    hits_->push_back({handle_,
                      sensor->handle,
                      {},
                      sensor->wall->tag,
                      center - normal * ball_->radius,
                      normal,
                      std::abs(dot(ball_->velocity, normal))});
  }
}

void Course::report(const Neighbour& neighbour, double speed, double change) {
  const PlacedWall* wall = neighbour.wall;
  hits_->push_back({.body = handle_,
                    .wall = wall ? wall->handle : Handle<Wall>{},
                    .flipper = wall ? Handle<Flipper>{} : neighbour.flipper->handle,
                    .tag = wall ? wall->wall->tag : neighbour.flipper->swing.options().tag,
                    .point = ball_->position - neighbour.normal * (ball_->radius + neighbour.gap),
                    .normal = neighbour.normal,
                    .speed = speed,
                    .impulse = change * ball_->mass});
}

}  // namespace gesso
