#include "sim/particles/kernels.hpp"

#include <gesso/sim/core/compiler.hpp>

#include <algorithm>
#include <bit>
#include <cstring>

// Without run-time dispatch, Highway needs no library, so this file cross-compiles from headers alone.
#if !defined(GESSO_RUNTIME_DISPATCH) && !defined(HWY_COMPILE_ONLY_STATIC)
#define HWY_COMPILE_ONLY_STATIC
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/particles/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gesso::particles::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t maxLanes = 16;
constexpr hn::CappedTag<float, maxLanes> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
constexpr hn::RebindToUnsigned<decltype(floats)> words;
using Floats = hn::Vec<decltype(floats)>;
using Words = hn::Vec<decltype(words)>;

HWY_INLINE Floats all(double value) { return hn::Set(floats, static_cast<float>(value)); }
HWY_INLINE Floats toFloats(Words value) { return hn::ConvertTo(floats, hn::BitCast(ints, value)); }
HWY_INLINE Words toWords(Floats value) { return hn::BitCast(words, hn::ConvertTo(ints, value)); }
/// Rounds twice, unlike `MulAdd`, which is fused on some processors only.
HWY_INLINE Floats line(Floats x, Floats slope, Floats base) { return hn::Add(hn::Mul(x, slope), base); }

template <typename... Rest>
HWY_INLINE Floats polynomial(Floats x, double first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return all(first);
  } else {
    return line(x, polynomial(x, rest...), all(first));
  }
}

/// The same sum as `polynomial`, in a shorter chain of operations.
HWY_INLINE Floats quintic(Floats x, double c0, double c1, double c2, double c3, double c4, double c5) {
  const Floats square = hn::Mul(x, x);
  return line(line(polynomial(x, c4, c5), square, polynomial(x, c2, c3)), square, polynomial(x, c0, c1));
}

/// Under drag, a particle has travelled velocity * drift + gravity * fall, where `u` is drag times age,
/// drift is age * (1 - exp(-u)) / u, and fall is age * (age - drift) / u.
HWY_INLINE void applyDrag(Floats u, Floats age, Floats& drift, Floats& fall) {
  // Both are minimax fits, good to 2.2e-6 of their size. Most particles die before they need the second.
  const Floats fallRate =
      hn::Mul(age, quintic(u, 0.5, -0.166654505, 0.0415831543, -0.00814160928, 0.00118921509, -9.63938173e-05));
  drift = hn::Sub(age, hn::Mul(u, fallRate));
  fall = hn::Mul(age, fallRate);
  const auto slowed = hn::Gt(u, all(2));
  if (HWY_LIKELY(hn::AllFalse(floats, slowed))) return;

  // A fit of drift / fall holds for every u, with nothing that could cancel.
  u = hn::Min(u, all(1e6));
  const Floats driftPart = quintic(u, 1, 0.235857816, 0.0612485865, 0.00982663402, 0.001070499, 0.000150473287);
  const Floats fallPart = quintic(u, 0.5, 0.20128186, 0.0501808604, 0.00878136542, 0.000919861406, 0.000150473287);
  const Floats scale = hn::Div(age, line(u, fallPart, driftPart));
  drift = hn::IfThenElse(slowed, hn::Mul(driftPart, scale), drift);
  fall = hn::IfThenElse(slowed, hn::Mul(hn::Mul(fallPart, scale), age), fall);
}

HWY_INLINE Words packed(Color color) { return hn::Set(words, std::bit_cast<std::uint32_t>(color)); }

/// Mixes packed colours, two channels at a time. `weight` runs from 0 to 256.
HWY_INLINE Words mix(Words from, Words to, Words weight) {
  const Words even = hn::Set(words, 0x00ff00ff);
  const Words rest = hn::Sub(hn::Set(words, 256), weight);
  const auto blend = [&](Words a, Words b) HWY_ATTR {
    return hn::Add(hn::Mul(hn::And(a, even), rest), hn::Mul(hn::And(b, even), weight));
  };
  const Words redBlue = hn::And(hn::ShiftRight<8>(blend(from, to)), even);
  return hn::Or(redBlue, hn::AndNot(even, blend(hn::ShiftRight<8>(from), hn::ShiftRight<8>(to))));
}

HWY_INLINE Words colorAt(const OverLife& overLife, Words first, Floats life) {
  Words color = first;
  if (overLife.middleColor) {
    const Words full = hn::Set(words, 256);
    const Words weight = toWords(hn::Mul(life, all(512)));
    const Words middle = packed(*overLife.middleColor);
    const Words last = overLife.endColor ? packed(*overLife.endColor) : middle;
    color = mix(mix(first, middle, hn::Min(weight, full)), last, hn::Sub(hn::Max(weight, full), full));
  } else if (overLife.endColor) {
    color = mix(first, packed(*overLife.endColor), toWords(hn::Mul(life, all(256))));
  }
  const Floats fade = line(life, all(overLife.alpha - 1), all(1));
  // Adding 2^23 leaves the nearest whole number in the low bits.
  const Words alpha = hn::BitCast(words, line(toFloats(hn::ShiftRight<24>(color)), fade, all(0x1p23)));
  return hn::Or(hn::And(color, hn::Set(words, 0x00ffffff)), hn::ShiftLeft<24>(alpha));
}

struct Arrays {
  const float *x, *y, *velocityX, *velocityY;
  const std::uint32_t *birth, *death, *color, *traits;

  Arrays from(std::size_t i) const {
    return {x + i, y + i, velocityX + i, velocityY + i, birth + i, death + i, color + i, traits + i};
  }
};

/// What the passes over a block of particles hand on. One loop that did it all would be a chain of dependent operations
/// too long for a processor to overlap with the next.
struct Block {
  static constexpr std::size_t size = 128;
  alignas(64) float age[size], life[size], slowing[size], radius[size], x[size], y[size];
};

HWY_INLINE void findAges(const Group& group, const Arrays in, std::uint32_t now, std::size_t count, Block& block) {
  const Floats dragLow = all(group.drag.low);
  const Floats dragStep = all((group.drag.high - group.drag.low) / 255);
  HWY_UNROLL(2)
  for (std::size_t i = 0; i < count; i += hn::Lanes(floats)) {
    const Words birth = hn::LoadU(words, in.birth + i);
    const Words traits = hn::LoadU(words, in.traits + i);
    const Floats signedStamps = toFloats(hn::Sub(hn::Set(words, now), birth));
    const Floats stamps = hn::Max(signedStamps, all(0));
    const Floats age = hn::Mul(stamps, all(secondsPerStamp));
    hn::Store(hn::Div(stamps, toFloats(hn::Sub(hn::LoadU(words, in.death + i), birth))), floats, block.life + i);
    hn::Store(age, floats, block.age + i);
    hn::Store(hn::Mul(line(toFloats(hn::ShiftRight<24>(traits)), dragStep, dragLow), age), floats, block.slowing + i);
    hn::Store(hn::IfThenZeroElse(hn::Lt(signedStamps, all(0)), toFloats(hn::And(traits, hn::Set(words, 0xffff)))),
              floats, block.radius + i);
  }
}

template <bool HasDrag>
HWY_INLINE void findPositions(const Group& group, const Arrays in, std::size_t count, Block& block) {
  const Vec2 least = group.pull * group.gravity.low;
  const Vec2 step = group.pull * ((group.gravity.high - group.gravity.low) / 0xff0000);
  const Floats gravityLow = all(least.y);
  const Floats gravityStep = all(step.y);
  const bool sideways = group.pull.x != 0;
  for (std::size_t i = 0; i < count; i += hn::Lanes(floats)) {
    const Floats age = hn::Load(floats, block.age + i);
    Floats drift = age;
    Floats fall = hn::Mul(hn::Mul(age, all(0.5)), age);
    if constexpr (HasDrag) applyDrag(hn::Load(floats, block.slowing + i), age, drift, fall);
    const Words place = hn::And(hn::LoadU(words, in.traits + i), hn::Set(words, 0xff0000));
    const Floats fallen = line(line(toFloats(place), gravityStep, gravityLow), fall, hn::LoadU(floats, in.y + i));
    Floats blown = hn::LoadU(floats, in.x + i);
    if (sideways) blown = line(line(toFloats(place), all(step.x), all(least.x)), fall, blown);
    hn::Store(line(hn::LoadU(floats, in.velocityX + i), drift, blown), floats, block.x + i);
    hn::Store(line(hn::LoadU(floats, in.velocityY + i), drift, fallen), floats, block.y + i);
  }
}

HWY_INLINE void storeShapes(Floats x, Floats y, Floats radius, Floats color, CircleInstance* out) {
#if HWY_TARGET == HWY_AVX2
  auto* const values = reinterpret_cast<float*>(out);
  // Storing each half by itself spares the shuffles between halves, which some processors do slowly.
  const hn::Half<decltype(floats)> half;
  const Floats pairs[] = {hn::InterleaveLower(floats, x, radius), hn::InterleaveLower(floats, y, color),
                          hn::InterleaveUpper(floats, x, radius), hn::InterleaveUpper(floats, y, color)};
  const auto store = [&](Floats shapes, int index) HWY_ATTR {
    hn::StoreU(hn::LowerHalf(half, shapes), half, values + 4 * index);
    hn::StoreU(hn::UpperHalf(half, shapes), half, values + 4 * index + 16);
  };
  store(hn::InterleaveLower(floats, pairs[0], pairs[1]), 0);
  store(hn::InterleaveUpper(floats, pairs[0], pairs[1]), 1);
  store(hn::InterleaveLower(floats, pairs[2], pairs[3]), 2);
  store(hn::InterleaveUpper(floats, pairs[2], pairs[3]), 3);
#else
  hn::StoreInterleaved4(hn::BitCast(words, x), hn::BitCast(words, y), hn::BitCast(words, radius),
                        hn::BitCast(words, color), words, reinterpret_cast<std::uint32_t*>(out));
#endif
}

HWY_INLINE void writeShapes(const Group& group, const Arrays in, std::size_t count, const Block& block,
                            CircleInstance* out) {
  const OverLife overLife = group.overLife;  // A copy, which the stores below cannot change.
  const Floats growth = all((overLife.scale - 1) * radiusUnit);
  HWY_UNROLL(2)
  for (std::size_t i = 0; i < count; i += hn::Lanes(floats)) {
    const Floats life = hn::Load(floats, block.life + i);
    const Floats radius = hn::Mul(hn::Load(floats, block.radius + i), line(life, growth, all(radiusUnit)));
    const Words color = colorAt(overLife, hn::LoadU(words, in.color + i), life);
    storeShapes(hn::Load(floats, block.x + i), hn::Load(floats, block.y + i), radius, hn::BitCast(floats, color),
                out + i);
  }
}

/// `count` is a multiple of the number of lanes.
HWY_NOINLINE void placeWhole(const Group& group, const Arrays& arrays, std::uint32_t now, std::size_t count,
                             CircleInstance* out) {
  Block block;
  for (std::size_t first = 0; first < count; first += Block::size) {
    const std::size_t size = std::min(Block::size, count - first);
    const Arrays in = arrays.from(first);
    findAges(group, in, now, size, block);
    group.drag == ParticleRange{} ? findPositions<false>(group, in, size, block)
                                  : findPositions<true>(group, in, size, block);
    writeShapes(group, in, size, block, out + first);
  }
}

void placeKernel(const Group& group, std::uint32_t now, std::size_t first, std::span<CircleInstance> out) {
  const std::size_t whole = out.size() - out.size() % hn::Lanes(floats);
  placeWhole(group,
             {&group.x[first], &group.y[first], &group.velocityX[first], &group.velocityY[first], &group.birth[first],
              &group.death[first], &group.color[first], &group.traits[first]},
             now, whole, out.data());
  if (whole == out.size()) return;

  // The few that are left go through the same code, padded with copies of the last.
  float real[4][maxLanes];
  std::uint32_t bits[4][maxLanes];
  for (std::size_t lane = 0; lane < hn::Lanes(floats); ++lane) {
    const std::size_t i = first + std::min(whole + lane, out.size() - 1);
    real[0][lane] = group.x[i];
    real[1][lane] = group.y[i];
    real[2][lane] = group.velocityX[i];
    real[3][lane] = group.velocityY[i];
    bits[0][lane] = group.birth[i];
    bits[1][lane] = group.death[i];
    bits[2][lane] = group.color[i];
    bits[3][lane] = group.traits[i];
  }
  CircleInstance rest[maxLanes];
  placeWhole(group, {real[0], real[1], real[2], real[3], bits[0], bits[1], bits[2], bits[3]}, now, hn::Lanes(floats),
             rest);
  std::memcpy(&out[whole], rest, (out.size() - whole) * sizeof(CircleInstance));
}

/// Picks from `range` with the low 16 bits of `dice`.
HWY_INLINE Floats pick(ParticleRange range, Words dice) {
  return line(toFloats(hn::And(dice, hn::Set(words, 0xffff))), all((range.high - range.low) * 0x1p-16), all(range.low));
}
HWY_INLINE Words high(Words dice) { return hn::ShiftRight<16>(dice); }

/// The cosine and sine of an angle of at most a few turns.
HWY_INLINE void heading(Floats angle, Floats& cosine, Floats& sine) {
  // Reduce to within a quarter turn of a whole number of half turns, each of which changes both signs.
  const Floats rounder = all(0x1.8p23);
  const Floats shifted = line(angle, all(1 / pi), rounder);
  const Floats x = line(hn::Sub(shifted, rounder), all(-pi), angle);
  const Floats square = hn::Mul(x, x);
  const Floats sign = hn::BitCast(floats, hn::ShiftLeft<31>(hn::BitCast(words, shifted)));
  cosine = hn::Xor(sign,
                   polynomial(square, 1, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600));
  sine =
      hn::Xor(sign, hn::Mul(x, polynomial(square, 1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800)));
}

void launchKernel(Group& group, const ParticleStyle& style, const Births& births) {
  float reals[4][Births::most];
  std::uint32_t wholes[4][Births::most];
  for (std::size_t i = 0; i < births.count; i += hn::Lanes(floats)) {
    const auto dice = [&](int which) HWY_ATTR { return hn::LoadU(words, births.dice[which] + i); };
    const Floats index = hn::Iota(floats, static_cast<float>(i));
    const auto along = [&](double first, double step) HWY_ATTR { return line(index, all(step), all(first)); };

    Floats cosine;
    Floats sine;
    heading(hn::Add(along(births.firstAngle, births.turn), pick({0, births.randomAngle}, dice(0))), cosine, sine);
    const Floats speed = pick(style.speed, high(dice(0)));
    hn::StoreU(hn::Add(along(births.origin.x, births.stride.x), pick(style.offsetX, dice(1))), floats, reals[0] + i);
    hn::StoreU(hn::Add(along(births.origin.y, births.stride.y), pick(style.offsetY, high(dice(1)))), floats,
               reals[1] + i);
    hn::StoreU(line(cosine, speed, pick(style.velocityX, dice(2))), floats, reals[2] + i);
    hn::StoreU(line(sine, speed, pick(style.velocityY, high(dice(2)))), floats, reals[3] + i);

    const auto stampsIn = [](Floats seconds) HWY_ATTR {
      return toWords(hn::Mul(hn::Min(hn::Max(seconds, all(0)), all(longestLife)), all(1 / secondsPerStamp)));
    };
    const Words birth = hn::Sub(hn::Set(words, births.now), stampsIn(along(births.firstAge, -births.interval)));
    hn::StoreU(birth, words, wholes[0] + i);
    hn::StoreU(hn::Add(birth, stampsIn(pick(style.lifetime, dice(3)))), words, wholes[1] + i);
    const Words weight = hn::And(dice(4), hn::Set(words, 255));
    hn::StoreU(mix(packed(style.color), packed(style.otherColor.value_or(style.color)), weight), words, wholes[2] + i);
    const Words radius = toWords(line(pick(style.radius, high(dice(3))), all(1 / radiusUnit), all(0.5)));
    hn::StoreU(hn::Or(radius, hn::ShiftLeft<16>(high(dice(4)))), words, wholes[3] + i);
  }

  std::size_t count = births.count;
  for (std::size_t i = count; i-- > 0;) {
    if (static_cast<std::int32_t>(wholes[1][i] - births.now) >= 2) continue;
    --count;
    for (int k = 0; k < 4; ++k) {
      reals[k][i] = reals[k][count];
      wholes[k][i] = wholes[k][count];
    }
  }
  const auto append = [count](auto& array, const auto* values) { array.insert(array.end(), values, values + count); };
  append(group.x, reals[0]);
  append(group.y, reals[1]);
  append(group.velocityX, reals[2]);
  append(group.velocityY, reals[3]);
  append(group.birth, wholes[0]);
  append(group.death, wholes[1]);
  append(group.color, wholes[2]);
  append(group.traits, wholes[3]);
}

template <typename... T>
HWY_INLINE void prefetch(std::size_t index, const T*... arrays) {
  (detail::prefetch(arrays + index), ...);
}

/// A bit for each of 64 particles, set if it is dead.
HWY_INLINE std::uint64_t deadAmong(const std::uint32_t* death, std::uint32_t now) {
  std::uint64_t dead = 0;
  HWY_UNROLL(8)
  for (std::size_t lane = 0; lane < 64; lane += hn::Lanes(ints)) {
    const auto left = hn::BitCast(ints, hn::Sub(hn::LoadU(words, death + lane), hn::Set(words, now + 1)));
    std::uint8_t bits[8] = {};
    hn::StoreMaskBits(ints, hn::Lt(left, hn::Zero(ints)), bits);
    dead |= std::bit_cast<std::uint64_t>(bits) << lane;
  }
  return dead;
}

std::size_t removeDeadKernel(Group& group, std::uint32_t now) {
  std::size_t count = group.death.size();
  float* const reals[] = {group.x.data(), group.y.data(), group.velocityX.data(), group.velocityY.data()};
  std::uint32_t* const wholes[] = {group.birth.data(), group.death.data(), group.color.data(), group.traits.data()};
  const auto remove = [&](std::size_t index) HWY_ATTR {
    --count;
    HWY_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
      reals[i][index] = reals[i][count];
      wholes[i][index] = wholes[i][count];
    }
  };

  // Going backwards, the last particle is always one that is known to be alive.
  constexpr std::size_t stride = 64;
  std::size_t end = count;
  for (; end % stride != 0; --end) {
    if (static_cast<std::int32_t>(group.death[end - 1] - now) <= 0) remove(end - 1);
  }
  // The dead lie anywhere, so each waits here while its memory is fetched.
  constexpr std::size_t queueSize = 8;
  std::size_t queue[queueSize];
  std::size_t queued = 0;
  const std::uint32_t* death = group.death.data();
  for (; end > 0; end -= stride) {
    for (std::size_t i = 0; end >= 5 * stride && i < stride; i += 16) prefetch(end - 5 * stride + i, death);
    std::uint64_t dead = deadAmong(death + end - stride, now);
    while (dead != 0) {
      const int lane = std::bit_width(dead) - 1;
      const std::size_t index = end - stride + lane;
      prefetch(index, reals[0], reals[1], reals[2], reals[3], wholes[0], wholes[2], wholes[3]);
      if (queued >= queueSize) remove(queue[queued % queueSize]);
      queue[queued++ % queueSize] = index;
      dead ^= std::uint64_t{1} << lane;
    }
  }
  for (std::size_t i = queued - std::min(queued, queueSize); i < queued; ++i) remove(queue[i % queueSize]);
  forEachArray(group, [&](auto& array) { array.resize(count); });
  return count;
}

}  // namespace gesso::particles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gesso::particles {

static_assert(sizeof(CircleInstance) == 16 && std::endian::native == std::endian::little);

HWY_EXPORT(launchKernel);
HWY_EXPORT(placeKernel);
HWY_EXPORT(removeDeadKernel);

void launch(Group& group, const ParticleStyle& style, const Births& births) {
  HWY_DYNAMIC_DISPATCH(launchKernel)(group, style, births);
}

void place(const Group& group, std::uint32_t now, std::size_t first, std::span<CircleInstance> out) {
  if (!out.empty()) HWY_DYNAMIC_DISPATCH(placeKernel)(group, now, first, out);
}

std::size_t removeDead(Group& group, std::uint32_t now) { return HWY_DYNAMIC_DISPATCH(removeDeadKernel)(group, now); }

}  // namespace gesso::particles
#endif
