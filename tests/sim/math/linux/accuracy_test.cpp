// Against glibc, which is exact for any argument. Other systems are held to the same bits by `ResultsArePinned`.

#include <gesso/sim/math/functions.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <limits>

#include "sim/math/any_numbers.hpp"

namespace gesso {
namespace {

static_assert(std::numeric_limits<long double>::digits >= 64, "the reference needs more bits than a double");

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr int samples = 40000;

double ulpsOff(double actual, long double exact) {
  const auto nearest = static_cast<double>(exact);
  if (std::isinf(nearest) || std::isinf(actual)) return actual == nearest ? 0 : infinity;
  const int exponent = std::max(exact == 0 ? -1022 : std::ilogb(exact), -1022);
  return static_cast<double>(std::fabs(actual - exact) / std::ldexp(1.0L, exponent - 52));
}

void expectWithinTwoUlp(const char* name, const std::function<double(Random&)>& errorOfOneSample) {
  Random random;
  double worst = 0;
  for (int i = 0; i < samples; ++i) {
    const double error = errorOfOneSample(random);
    ASSERT_LE(error, 2) << name << ", sample " << i;
    worst = std::max(worst, error);
  }
  std::printf("%s: at most %.2f ulp\n", name, worst);
}

TEST(Accuracy, SineCosineAndTangentOfAnyAngle) {
  const auto check = [](const char* name, double (*ours)(double), long double (*exact)(long double)) {
    expectWithinTwoUlp(name, [&](Random& random) {
      const double x = anyAngle(random);
      return ulpsOff(ours(x), exact(x));
    });
    const double closestToAQuarterTurn = std::ldexp(6381956970095103.0, 797);
    EXPECT_LE(ulpsOff(ours(closestToAQuarterTurn), exact(closestToAQuarterTurn)), 2);
  };
  check("sin", math::sin, sinl);
  check("cos", math::cos, cosl);
  check("tan", math::tan, tanl);
}

TEST(Accuracy, Atan2AndHypotOfAnyPoint) {
  const auto check = [](const char* name, double (*ours)(double, double),
                        long double (*exact)(long double, long double)) {
    expectWithinTwoUlp(name, [&](Random& random) {
      const int spread = random.chance(0.8) ? 3 : 1023;
      const double y = anySign(random, anyMagnitude(random, -spread, spread));
      const double x = anySign(random, anyMagnitude(random, -spread, spread));
      return ulpsOff(ours(y, x), exact(y, x));
    });
  };
  check("atan2", math::atan2, atan2l);
  check("hypot", math::hypot, hypotl);
}

TEST(Accuracy, AsinAndAcosNearZeroAndNearTheEnds) {
  const auto check = [](const char* name, double (*ours)(double), long double (*exact)(long double)) {
    expectWithinTwoUlp(name, [&](Random& random) {
      const double small = random.chance(0.5) ? random.unit() : anyMagnitude(random, -60, -1);
      const double x = anySign(random, random.chance(0.5) ? small : 1 - small);
      return ulpsOff(ours(x), exact(x));
    });
  };
  check("asin", math::asin, asinl);
  check("acos", math::acos, acosl);
}

TEST(Accuracy, ExpFromUnderflowToOverflow) {
  expectWithinTwoUlp("exp", [](Random& random) {
    const double x = random.chance(0.5) ? random.between(-760, 720) : anySign(random, anyMagnitude(random, -60, 3));
    return ulpsOff(math::exp(x), expl(x));
  });
}

TEST(Accuracy, LogOfAnyPositiveNumber) {
  expectWithinTwoUlp("log", [](Random& random) {
    const double x = anyPositive(random);
    return ulpsOff(math::log(x), logl(x));
  });
}

TEST(Accuracy, PowFromUnderflowToOverflow) {
  expectWithinTwoUlp("pow", [](Random& random) {
    const double base = anyPositive(random);
    const double exponent = random.between(-760, 720) / std::log(base);
    return ulpsOff(math::pow(base, exponent), powl(base, exponent));
  });
}

TEST(Functions, SpecialArgumentsGiveWhatCGives) {
  const auto agree = [](double ours, double standard) {
    if (std::isnan(standard)) return std::isnan(ours);
    return std::signbit(ours) == std::signbit(standard) && ulpsOff(ours, standard) <= (standard == 0 ? 0 : 2);
  };
  const double specials[] = {0.0, -0.0, 1,     -1,     0.5,    -0.5,     2,         -2,
                             3,   -3,   1e308, -1e308, 5e-324, infinity, -infinity, NAN};
  for (const double x : specials) {
    EXPECT_TRUE(agree(math::sin(x), std::sin(x))) << x;
    EXPECT_TRUE(agree(math::cos(x), std::cos(x))) << x;
    EXPECT_TRUE(agree(math::tan(x), std::tan(x))) << x;
    EXPECT_TRUE(agree(math::asin(x), std::asin(x))) << x;
    EXPECT_TRUE(agree(math::acos(x), std::acos(x))) << x;
    EXPECT_TRUE(agree(math::exp(x), std::exp(x))) << x;
    EXPECT_TRUE(agree(math::log(x), std::log(x))) << x;
    EXPECT_TRUE(agree(math::sqrt(x), std::sqrt(x))) << x;
    for (const double y : specials) {
      EXPECT_TRUE(agree(math::atan2(x, y), std::atan2(x, y))) << x << ", " << y;
      EXPECT_TRUE(agree(math::pow(x, y), std::pow(x, y))) << x << ", " << y;
      EXPECT_TRUE(agree(math::hypot(x, y), std::hypot(x, y))) << x << ", " << y;
    }
  }
}

}  // namespace
}  // namespace gesso
