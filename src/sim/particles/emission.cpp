// How particles are born: bursts and emitters.

#include <gesso/sim/particles/particles.hpp>
#include <gesso/sim/state/saved_state.hpp>

#include <gesso/sim/math/scalar.hpp>

#include "sim/math/checks.hpp"
#include "sim/particles/kernels.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {

/// A run of births. Each comes `interval` after the one before, and `stride` further on.
struct Particles::Emission {
  double count = 0;
  Vec2 origin{};
  Vec2 stride{};
  double firstAge = 0;
  double interval = 0;
  bool evenlySpaced = false;
};

namespace {

constexpr double limit = 1e9;

bool within(ParticleRange range, double low, double high) {
  return range.low >= low && range.low <= high && range.high >= low && range.high <= high;
}

bool check(const ParticleStyle& style) {
  const ParticleRange anySign[] = {style.speed,
                                   style.direction,
                                   style.velocityX,
                                   style.velocityY,
                                   style.offsetX,
                                   style.offsetY,
                                   {style.gravity.x, style.gravity.y},
                                   style.gravityScale};
  return expect(std::ranges::all_of(anySign, [](ParticleRange range) { return within(range, -limit, limit); }),
                "ParticleStyle: a number is NaN or beyond 1e9; no particles were made") &&
         expect(within(style.radius, 0, 1000), "ParticleStyle: radius must be 0 to 1000; no particles were made") &&
         expect(within(style.lifetime, 0, particles::longestLife),
                "ParticleStyle: lifetime must be 0 to 3600; no particles were made") &&
         expect(within(style.drag, 0, limit), "ParticleStyle: drag must be 0 to 1e9; no particles were made") &&
         expect(within(style.overLife.scale, 0, limit) && within(style.overLife.alpha, 0, 1),
                "ParticleStyle: overLife.scale must be 0 to 1e9 and overLife.alpha 0 to 1; no particles were made");
}

bool checkPoint(Vec2 point) {
  return expect(within({point.x, point.y}, -limit, limit),
                "Particles: the point of emission is NaN or beyond 1e9; no particles were made");
}

/// Whether its particles would never move, and not because its author said so.
bool namesNoMotion(const ParticleStyle& style) {
  const ParticleRange motions[] = {style.speed, style.velocityX, style.velocityY, style.offsetX, style.offsetY};
  return style.speed.leftOut && std::ranges::count(motions, ParticleRange()) == std::ssize(motions);
}

ParticleStyle withRestOfPreset(ParticleStyle style) {
  const ParticleStyle plain;
  style.speed = radialParticles.speed;
  if (style.radius.leftOut && style.radius == plain.radius) style.radius = radialParticles.radius;
  if (style.lifetime.leftOut && style.lifetime == plain.lifetime) style.lifetime = radialParticles.lifetime;
  return style;
}

void rollDice(Random& random, particles::Births& births) {
  Random local = random;  // It stays in registers.
  for (std::uint32_t* row : births.dice) {
    for (std::size_t i = 0; i < births.count; i += 2) {
      const std::uint64_t bits = local.next();
      row[i] = static_cast<std::uint32_t>(bits);
      row[i + 1] = static_cast<std::uint32_t>(bits >> 32);
    }
  }
  random = local;
}

}  // namespace

void ParticleStyle::migrate(SavedState& saved) {
  if (!saved.has("gravity.low")) return;
  const auto range = saved.get<ParticleRange>("gravity");
  const bool constant = range.low == range.high;
  saved.set("gravity", Vec2{0, constant ? range.low : 1});
  saved.set("gravityScale", constant ? ParticleRange(1) : range);
  for (const char* flag : {"speed.leftOut", "radius.leftOut", "lifetime.leftOut"}) saved.set(flag, false);
}

particles::Group& Particles::groupFor(const ParticleStyle& style) {
  // Only the newest groups are searched, so that a style which changes with every burst costs a bounded time.
  constexpr std::size_t searched = 256;
  particles::Group* vacant = nullptr;
  for (std::size_t i = groups_.size() - std::min(groups_.size(), searched); i < groups_.size(); ++i) {
    particles::Group& group = groups_[i];
    const bool fallsAlike = group.pull == style.gravity && group.gravity == style.gravityScale;
    if (fallsAlike && group.drag == style.drag && group.overLife == style.overLife) return group;
    if (!vacant && group.x.empty()) vacant = &group;
  }
  if (!vacant && groups_.size() >= searched && groups_.size() == groups_.capacity()) {
    std::erase_if(groups_, [](const particles::Group& group) { return group.x.empty(); });
  }
  if (!vacant) vacant = &groups_.emplace_back();
  vacant->pull = style.gravity;
  vacant->gravity = style.gravityScale;
  vacant->drag = style.drag;
  vacant->overLife = style.overLife;
  return *vacant;
}

void Particles::emit(Random& random, const Emission& emission, const ParticleStyle& style) {
  const double room = static_cast<double>(maxCount - size_);
  expect(emission.count <= room, "Particles: more than 10,000,000 were asked for; the rest were not made");
  const int count = static_cast<int>(std::min(emission.count, room));
  if (count == 0) return;

  particles::Group& group = groupFor(style);
  const std::size_t before = group.x.size();
  particles::forEachArray(group, [needed = before + count](auto& array) {
    if (needed > array.capacity()) array.reserve(needed + needed / 2);
  });

  // More than a full circle is no different from one.
  const double spread = clamp(style.direction.high - style.direction.low, -tau, tau);
  particles::Births births{.now = particles::stampOf(ticks_),
                           .stride = emission.stride,
                           .interval = emission.interval,
                           .turn = emission.evenlySpaced ? spread / count : 0,
                           .randomAngle = emission.evenlySpaced ? 0 : spread};
  // Round a full circle the two ends are one direction. A fan is centred instead.
  const double firstAngle = style.direction.low + (std::abs(spread) >= tau - 1e-9 ? 0 : births.turn / 2);
  for (int made = 0; made < count; made += particles::Births::most) {
    births.count = std::min<std::size_t>(count - made, particles::Births::most);
    births.origin = emission.origin + emission.stride * made;
    births.firstAge = emission.firstAge - emission.interval * made;
    births.firstAngle = wrapAngle(firstAngle + births.turn * made);
    rollDice(random, births);
    particles::launch(group, style, births);
  }
  size_ += group.x.size() - before;
}

void Particles::burst(Random& random, Vec2 at, int count, const ParticleStyle& style) {
  if (expect(count >= 0, "Particles: a burst's count must not be negative") && checkPoint(at) && check(style)) {
    emit(random, {.count = static_cast<double>(count), .origin = at, .evenlySpaced = style.evenlySpaced},
         count > 1 && namesNoMotion(style) ? withRestOfPreset(style) : style);
  }
}

int Emitter::update(double dt, Particles& particles, Random& random) {
  if (!checkStep(dt, "Emitter") || !checkPoint(position) || !check(style) ||
      !expect(within(rate, 0, limit), "Emitter: rate must be 0 to 1e9; no particles were made")) {
    return 0;
  }
  const Vec2 moved = isFinite(previous_) ? position - previous_ : Vec2{};
  previous_ = position;
  moved_ = moved_ || (begun_ && moved != Vec2{});
  begun_ = true;
  // A trail, a drip and a ripple need no speed.
  const bool pilesUp = !moved_ && namesNoMotion(style) && style.gravity == Vec2{} && style.overLife.scale == 1;
  const ParticleStyle& made = pilesUp ? withRestOfPreset(style) : style;
  const double earned = rate * static_cast<double>(ticks::fromSeconds(dt));
  if (!emitting || earned == 0) return 0;

  const double due = std::floor((owed_ + earned) / ticks::perSecond);
  owed_ = std::clamp(owed_ + earned - due * ticks::perSecond, 0.0, double{ticks::perSecond});
  // Those born more than a lifetime ago, in a long step, are dead already.
  const double count = std::min(due, std::ceil(rate * std::max(made.lifetime.low, made.lifetime.high)));
  const double firstAge = (count - 1 + owed_ / ticks::perSecond) / rate;
  particles.emit(random,
                 {.count = count,
                  .origin = position - moved * (firstAge / dt),
                  .stride = count > 1 ? moved / (rate * dt) : Vec2{},
                  .firstAge = firstAge,
                  .interval = count > 1 ? 1 / rate : 0},
                 made);
  return static_cast<int>(std::min(due, 2e9));
}

}  // namespace gesso
