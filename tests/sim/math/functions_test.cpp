#include <gesso/sim/math/functions.hpp>
#include <gesso/sim/math/random.hpp>

#include <gtest/gtest.h>

#include <bit>

#include "sim/math/any_numbers.hpp"

namespace gesso {
namespace {

TEST(Functions, WholePowersAreExact) {
  for (int base = 2; base <= 20; ++base) {
    double power = 1;
    for (int exponent = 0; power < 0x1p53; ++exponent, power *= base) EXPECT_EQ(math::pow(base, exponent), power);
  }
}

// Recordings depend on every bit. This value may change only to correct a wrong result.
TEST(Functions, ResultsArePinned) {
  Random random;
  std::uint64_t digest = 0;
  for (int i = 0; i < 2000; ++i) {
    const double angle = anyAngle(random);
    const double positive = anyPositive(random);
    const double x = random.between(-20, 20);
    for (const double result : {math::sin(angle), math::cos(angle), math::tan(angle), math::atan2(x, positive),
                                math::exp(x), math::log(positive), math::pow(positive, x), math::hypot(x, positive)}) {
      digest = std::rotl(digest, 7) * 31 + std::bit_cast<std::uint64_t>(result);
    }
  }
  EXPECT_EQ(digest, 18401912007405472462U);
}

}  // namespace
}  // namespace gesso
