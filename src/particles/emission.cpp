// How particles are born: bursts and emitters.

#include <gesso/particles/particles.hpp>

#include "math/checks.hpp"
#include "particles/kernels.hpp"

#include <algorithm>
#include <bit>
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

bool within(Range range, double low, double high) {
  return range.low >= low && range.low <= high && range.high >= low && range.high <= high;
}

bool check(const ParticleStyle& style) {
  const Range anySign[] = {style.speed,   style.direction, style.velocityX, style.velocityY,
                           style.offsetX, style.offsetY,   style.gravity};
  return expect(std::ranges::all_of(anySign, [](Range range) { return within(range, -limit, limit); }),
                "ParticleStyle: a number is NaN or beyond 1e9; no particles were made") &&
         expect(within(style.radius, 0, 1000), "ParticleStyle: radius must be 0 to 1000; no particles were made") &&
         expect(within(style.lifetime, 0, 3600), "ParticleStyle: lifetime must be 0 to 3600; no particles were made") &&
         expect(within(style.drag, 0, limit), "ParticleStyle: drag must be 0 to 1e9; no particles were made") &&
         expect(within(style.overLife.scale, 0, limit) && within(style.overLife.alpha, 0, 1),
                "ParticleStyle: overLife.scale must be 0 to 1e9 and overLife.alpha 0 to 1; no particles were made");
}

bool checkPoint(Vec2 point) {
  return expect(within({point.x, point.y}, -limit, limit),
                "Particles: the point of emission is NaN or beyond 1e9; no particles were made");
}

/// Picks from `range` with the 16 bits of `bits` that start at `shift`.
double pick(Range range, std::uint64_t bits, int shift) {
  return range.low + (range.high - range.low) * (static_cast<int>(bits >> shift & 0xffff) * 0x1p-16);
}

/// Like `fromPolar`, to the precision of the floats that will hold it, at a fraction of the cost.
Vec2 heading(double angle) {
  // Reduce to within a quarter turn of a whole number of half turns, each of which changes both signs.
  constexpr double rounder = 0x1.8p52;
  const double shifted = angle * (1 / pi) + rounder;
  const double x = angle - (shifted - rounder) * pi;
  const double s = x * x;
  const double q = s * s;
  const double sine =
      x * ((1 - s * (1.0 / 6)) + q * ((1.0 / 120 - s * (1.0 / 5040)) + q * (1.0 / 362880 - s * (1.0 / 39916800))));
  const double cosine = (1 - s * 0.5) + q * ((1.0 / 24 - s * (1.0 / 720)) +
                                             q * ((1.0 / 40320 - s * (1.0 / 3628800)) + q * (1.0 / 479001600)));
  return Vec2{cosine, sine} * (1 - 2 * static_cast<int>(std::bit_cast<std::uint64_t>(shifted) & 1));
}

Color mix(Color from, Color to, int weight) {
  const auto channel = [&](int a, int b) { return static_cast<std::uint8_t>(a + (b - a) * weight / 255); };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

}  // namespace

particles::Group& Particles::groupFor(const ParticleStyle& style) {
  // Only the newest groups are searched, so that a style which changes with every burst costs a bounded time.
  constexpr std::size_t searched = 256;
  particles::Group* vacant = nullptr;
  for (std::size_t i = groups_.size() - std::min(groups_.size(), searched); i < groups_.size(); ++i) {
    particles::Group& group = groups_[i];
    if (group.gravity == style.gravity && group.drag == style.drag && group.overLife == style.overLife) return group;
    if (!vacant && group.x.empty()) vacant = &group;
  }
  if (!vacant && groups_.size() >= searched && groups_.size() == groups_.capacity()) {
    std::erase_if(groups_, [](const particles::Group& group) { return group.x.empty(); });
  }
  if (!vacant) vacant = &groups_.emplace_back();
  vacant->gravity = style.gravity;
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
    array.resize(needed);
  });

  const std::uint32_t now = particles::stampOf(ticks_);
  const double turn = (style.direction.high - style.direction.low) / count;
  // Round a full circle the two ends are one direction. A fan is centred instead.
  const bool fullCircle = std::abs(style.direction.high - style.direction.low) >= tau - 1e-9;
  const double firstAngle = style.direction.low + (fullCircle ? 0 : turn / 2);
  std::size_t end = before;
  for (int i = 0; i < count; ++i) {
    const std::uint64_t launch = random.next();
    const std::uint64_t scatter = random.next();
    const std::uint64_t kind = random.next();
    const double age = std::max(0.0, emission.firstAge - i * emission.interval);
    const double lifetime = pick(style.lifetime, launch, 0);
    if (lifetime - age < 2 * particles::secondsPerStamp) continue;

    const double angle = emission.evenlySpaced ? firstAngle + i * turn : pick(style.direction, launch, 16);
    const Vec2 velocity = heading(angle) * pick(style.speed, launch, 32);
    const Vec2 origin = emission.origin + emission.stride * i;
    const auto radius =
        (static_cast<std::uint32_t>(pick(style.radius, launch, 48) * (2 / particles::radiusUnit)) + 1) / 2;
    const Color color = style.otherColor ? mix(style.color, *style.otherColor, kind & 255) : style.color;
    group.x[end] = static_cast<float>(origin.x + pick(style.offsetX, scatter, 0));
    group.y[end] = static_cast<float>(origin.y + pick(style.offsetY, scatter, 16));
    group.velocityX[end] = static_cast<float>(velocity.x + pick(style.velocityX, scatter, 32));
    group.velocityY[end] = static_cast<float>(velocity.y + pick(style.velocityY, scatter, 48));
    group.birth[end] = now - static_cast<std::uint32_t>(age * (1 / particles::secondsPerStamp));
    group.death[end] = group.birth[end] + static_cast<std::uint32_t>(lifetime * (1 / particles::secondsPerStamp));
    group.color[end] = std::bit_cast<std::uint32_t>(color);
    group.traits[end] = radius | (static_cast<std::uint32_t>(kind) & 0xffff0000);
    ++end;
  }
  particles::forEachArray(group, [end](auto& array) { array.resize(end); });
  size_ += end - before;
}

void Particles::burst(Random& random, Vec2 at, int count, const ParticleStyle& style) {
  if (expect(count >= 0, "Particles: a burst's count must not be negative") && checkPoint(at) && check(style)) {
    emit(random, {.count = static_cast<double>(count), .origin = at, .evenlySpaced = style.evenlySpaced}, style);
  }
}

int Emitter::update(double dt, Particles& particles, Random& random) {
  if (!checkStep(dt, "Emitter") || !checkPoint(position) || !check(style) ||
      !expect(within(rate, 0, limit), "Emitter: rate must be 0 to 1e9; no particles were made")) {
    return 0;
  }
  const Vec2 moved = isFinite(previous_) ? position - previous_ : Vec2{};
  previous_ = position;
  const double earned = rate * static_cast<double>(ticks::fromSeconds(dt));
  if (!emitting || earned == 0) return 0;

  const double due = std::floor((owed_ + earned) / ticks::perSecond);
  owed_ = std::clamp(owed_ + earned - due * ticks::perSecond, 0.0, double{ticks::perSecond});
  // Those born more than a lifetime ago, in a long step, are dead already.
  const double count = std::min(due, std::ceil(rate * std::max(style.lifetime.low, style.lifetime.high)));
  const double firstAge = (count - 1 + owed_ / ticks::perSecond) / rate;
  particles.emit(random,
                 {.count = count,
                  .origin = position - moved * (firstAge / dt),
                  .stride = moved / (rate * dt),
                  .firstAge = firstAge,
                  .interval = 1 / rate},
                 style);
  return static_cast<int>(std::min(due, 2e9));
}

}  // namespace gesso
