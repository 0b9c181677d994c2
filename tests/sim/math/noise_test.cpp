#include <gesso/sim/math/noise.hpp>

#include <gesso/sim/math/random.hpp>
#include <gesso/sim/state/state.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "support/warning_log.hpp"

namespace gesso {
namespace {

using NoisePlace = std::array<double, 4>;

double heightIn(int axes, const Noise& noise, const NoisePlace& at) {
  if (axes == 1) return noise(at[0]);
  if (axes == 2) return noise(at[0], at[1]);
  return axes == 3 ? noise(at[0], at[1], at[2]) : noise(at[0], at[1], at[2], at[3]);
}

NoisePlace anyNoisePlace(Random& random) {
  NoisePlace place;
  for (double& each : place) each = random.between(-1000, 1000);
  return place;
}

TEST(Noise, SpreadsRoundZeroWithoutBeingClipped) {
  for (int axes = 1; axes <= 4; ++axes) {
    Random random;
    double sum = 0;
    double largest = 0;
    for (int i = 0; i < 20000; ++i) {
      const double height = heightIn(axes, Noise(), anyNoisePlace(random));
      sum += height;
      largest = std::max(largest, std::abs(height));
    }
    EXPECT_NEAR(sum / 20000, 0, 0.02) << axes;
    EXPECT_GT(largest, 0.5) << axes;
    EXPECT_LT(largest, 1) << axes;
  }
}

TEST(Noise, HasNoStepOrCreaseAlongAnyAxis) {
  constexpr double h = 1e-3;
  for (int axes = 1; axes <= 4; ++axes) {
    for (int axis = 0; axis < axes; ++axis) {
      const auto height = [&](double along) {
        NoisePlace at{0.3, -7.1, 12.6, 4.2};
        at[axis] = along;
        return heightIn(axes, Noise({.seed = 5}), at);
      };
      double steepest = 0;
      for (int i = -3000; i < 3000; ++i) {
        // A crease would show as a second derivative of about 1 / h.
        ASSERT_LT(std::abs(height((i + 1) * h) - 2 * height(i * h) + height((i - 1) * h)) / (h * h), 40) << axes;
        steepest = std::max(steepest, std::abs(height((i + 1) * h) - height(i * h)) / h);
      }
      EXPECT_GT(steepest, 0.3) << axes << ", " << axis;
    }
  }
}

TEST(Noise, SeedsAreUnrelatedAndWholeNumbersAreNotFlat) {
  double together = 0;
  double alone = 0;
  for (int i = 0; i < 10000; ++i) {
    const double first = Noise({.seed = 1})(i, -i);
    together += first * Noise({.seed = 2})(i, -i);
    alone += first * first;
  }
  EXPECT_GT(alone / 10000, 0.02);
  EXPECT_LT(std::abs(together / alone), 0.05);
}

TEST(Noise, FrequencyScalesThePlaceAndOctavesAddFinerDetail) {
  EXPECT_EQ(Noise({.frequency = 0.25})(Vec2{10, 6}, 2), Noise()(2.5, 1.5, 0.5));
  EXPECT_EQ(Noise({.octaves = 5, .gain = 0})(3.3), Noise()(3.3));
  const auto secondOctave = [](double x, double lacunarity) {
    return (1.5 * Noise({.octaves = 2, .lacunarity = lacunarity})(x) - Noise()(x)) / 0.5;
  };
  EXPECT_GT(std::abs(secondOctave(1.7, 4)), 1e-3);
  EXPECT_NEAR(secondOctave(1.7, 4), secondOctave(3.4, 2), 1e-12);
}

TEST(Noise, ComesBackFromASave) {
  const Noise noise({.seed = ~std::uint64_t{0}, .frequency = 0.3, .octaves = 4, .lacunarity = 3, .gain = 0.7});
  EXPECT_EQ((*restoreState<Noise>(*snapshotState(noise), "noise"))(1, 2, 3), noise(1, 2, 3));
}

TEST(Noise, ReportsBadSettingsAndPlaces) {
  const test::WarningLog log;
  EXPECT_EQ(Noise({.frequency = NAN, .octaves = 17, .lacunarity = 0, .gain = 2})(0.4), Noise()(0.4));
  EXPECT_EQ(log.messages().size(), 4);
  EXPECT_EQ(Noise()(NAN), 0);
  EXPECT_EQ(Noise()(1, 1e300), 0);
  EXPECT_EQ(log.messages().size(), 5);
}

}  // namespace
}  // namespace gesso
