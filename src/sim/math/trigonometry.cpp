#include <gesso/sim/math/functions.hpp>

#include "sim/math/extended.hpp"

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace gesso::math {
namespace {

constexpr Extended halfPi = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};

/// An angle as `quadrant` quarter turns plus `rest`, which is within an eighth of a turn of 0.
struct Reduced {
  unsigned quadrant = 0;
  Extended rest;
};

/// 32 bits of 2 / pi, starting `position` places after the binary point.
std::uint64_t bitsOfTwoOverPi(int position) {
  static constexpr std::uint32_t words[] = {
      0,          0,          0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041,
      0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e,
      0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b,
      0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d,
      0x7527bac7, 0xebe5f17b, 0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b6bab};
  const int index = (position + 64) / 32;
  const std::uint64_t pair = std::uint64_t{words[index]} << 32 | words[index + 1];
  return static_cast<std::uint32_t>(pair >> (32 - (position + 64) % 32));
}

/// Payne and Hanek's reduction: of x * 2 / pi, only the 192 bits from the twos place down matter.
Reduced reduceHuge(double x) {
  const auto bits = std::bit_cast<std::uint64_t>(x);
  const std::uint64_t mantissa = (bits & ((std::uint64_t{1} << 52) - 1)) | std::uint64_t{1} << 52;
  const int exponent = static_cast<int>(bits >> 52 & 0x7ff) - 1075;

  constexpr int limbs = 6;
  std::uint32_t product[limbs] = {};  // Least significant first.
  for (int half = 0; half < 2; ++half) {
    const std::uint64_t factor = static_cast<std::uint32_t>(mantissa >> (32 * half));
    std::uint64_t carry = 0;
    for (int i = 0; i + half < limbs; ++i) {
      carry += factor * bitsOfTwoOverPi(exponent - 2 + 32 * (limbs - 1 - i)) + product[i + half];
      product[i + half] = static_cast<std::uint32_t>(carry);
      carry >>= 32;
    }
  }

  const unsigned quadrant = (product[limbs - 1] + (1U << 29)) >> 30;
  Extended fraction{static_cast<std::int32_t>(product[limbs - 1] - (quadrant << 30)) * 0x1p-30, 0};
  double weight = 0x1p-30;
  for (int i = limbs - 2; i >= 0; --i) {
    weight *= 0x1p-32;
    fraction = fraction + Extended{product[i] * weight, 0};
  }
  const Extended rest = fraction * halfPi;
  return x > 0 ? Reduced{quadrant, rest} : Reduced{0 - quadrant, -rest};
}

inline Reduced reduce(double x) {
  if (std::fabs(x) <= pi / 4) return {0, {x, 0}};
  if (std::fabs(x) > 0x1p20) return reduceHuge(x);
  // Cody and Waite's reduction. The first three parts of pi / 2 have 33 bits, so their multiples are exact.
  constexpr double parts[] = {0x1.921fb54400000p+0, 0x1.0b4611a600000p-34, 0x1.3198a2e000000p-69,
                              0x1.b839a252049c1p-104};
  const double turns = nearestWhole(x * (2 / pi));
  const Extended coarse = exactSum(x - turns * parts[0], -turns * parts[1]);
  const Extended fine = exactSum(coarse.high, -turns * parts[2]);
  return {static_cast<unsigned>(static_cast<int>(turns)), {fine.high, coarse.low + fine.low - turns * parts[3]}};
}

inline Extended sineNearZero(Extended x) {
  static constexpr auto terms = series<8>([](int n) { return -alternating(n) / factorial(2 * n + 3); });
  const double square = x.high * x.high;
  return {x.high, x.high * square * polynomial(terms, square) + x.low * (1 - square / 2)};
}

inline Extended cosineNearZero(Extended x) {
  static constexpr auto terms = series<8>([](int n) { return alternating(n) / factorial(2 * n + 4); });
  const double square = x.high * x.high;
  const Extended start = exactOrderedSum(1, -square / 2);
  return {start.high, start.low + (square * square * polynomial(terms, square) - x.high * x.low)};
}

inline double sineOf(unsigned quadrant, Extended rest) {
  const double value = (quadrant & 1 ? cosineNearZero(rest) : sineNearZero(rest)).rounded();
  return quadrant & 2 ? -value : value;
}

/// For t from 0 to 1, by atan t = atan c + atan((t - c) / (1 + t c)) with c a multiple of 1/16.
Extended arctangent(double t) {
  static constexpr Extended fromTwoSixteenths[] = {
      {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59}, {0x1.7b97b4bce5b02p-3, 0x1.347b0b4f881cap-58},
      {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},  {0x1.362773707ebccp-2, -0x1.963a544b672d8p-57},
      {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56}, {0x1.a64eec3cc23fdp-2, -0x1.24dec1b50b7ffp-56},
      {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},  {0x1.0657e94db30d0p-1, -0x1.d5b495f6349e6p-56},
      {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58}, {0x1.345f01cce37bbp-1, 0x1.1021137c71102p-55},
      {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},  {0x1.5d58987169b18p-1, 0x1.0028e4bc5e7cap-57},
      {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56}, {0x1.819d0b7158a4dp-1, -0x1.bf76229d3b917p-56},
      {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}};
  static constexpr auto terms = series<8>([](int n) { return -alternating(n) / (2 * n + 3); });
  const auto beyondLinear = [](double u) { return u * (u * u) * polynomial(terms, u * u); };
  const int sixteenths = static_cast<int>(t * 16);
  if (sixteenths < 2) return {t, beyondLinear(t)};
  const double c = sixteenths / 16.0;
  const double u = (t - c) / (1 + t * c);
  const Extended base = fromTwoSixteenths[sixteenths - 2];
  return {base.high, u + (beyondLinear(u) + base.low)};
}

/// Of (x, |y|).
Extended unsignedAngle(double y, double x) {
  const double across = std::fabs(x);
  const double along = std::fabs(y);
  Extended angle;
  if (along > across) {
    angle = halfPi + -arctangent(across / along);
  } else if (along != 0) {
    angle = arctangent(along == across ? 1 : along / across);
  }
  if (std::signbit(x)) angle = Extended{2 * halfPi.high, 2 * halfPi.low} + -angle;
  return angle;
}

/// The square root of 1 - x^2, with one step of Newton's method for its low part.
Extended otherCoordinate(double x) {
  const Extended square = Extended{1, 0} + -exactProduct(x, x);
  const double root = sqrt(square.high);
  if (root == 0) return {};
  return {root, (square + -exactProduct(root, root)).high / (2 * root)};
}

}  // namespace

double sin(double radians) {
  if (radians == 0) return radians;
  if (!std::isfinite(radians)) return notANumber;
  const Reduced angle = reduce(radians);
  return sineOf(angle.quadrant, angle.rest);
}

double cos(double radians) {
  if (!std::isfinite(radians)) return notANumber;
  const Reduced angle = reduce(radians);
  return sineOf(angle.quadrant + 1, angle.rest);
}

double tan(double radians) {
  if (std::fabs(radians) < 0x1p-27) return radians;
  if (!std::isfinite(radians)) return notANumber;
  const Reduced angle = reduce(radians);
  const Extended sine = sineNearZero(angle.rest) + Extended{};  // Adding 0 moves all it can into the high part.
  const Extended cosine = cosineNearZero(angle.rest) + Extended{};
  return (angle.quadrant & 1 ? -cosine / sine : sine / cosine).rounded();
}

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return notANumber;
  return std::copysign(unsignedAngle(y, x).rounded(), y);
}

// Both are the angle of a point on the unit circle. The low part of its other coordinate turns it a little further.

double asin(double sine) {
  if (!(std::fabs(sine) <= 1)) return notANumber;
  const Extended cosine = otherCoordinate(sine);
  return std::copysign((unsignedAngle(sine, cosine.high) + Extended{-std::fabs(sine) * cosine.low, 0}).rounded(), sine);
}

double acos(double cosine) {
  if (!(std::fabs(cosine) <= 1)) return notANumber;
  const Extended sine = otherCoordinate(cosine);
  return (unsignedAngle(sine.high, cosine) + Extended{cosine * sine.low, 0}).rounded();
}

}  // namespace gesso::math
