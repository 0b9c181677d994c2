#include <gesso/sim/math/random.hpp>
#include <gesso/sim/math/scalar.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <map>

namespace gesso {
namespace {

// Recordings depend on these numbers.
TEST(Random, StreamIsPinned) {
  Random random(1);
  EXPECT_EQ(random.next(), 14971601782005023387U);
  EXPECT_EQ(random.next(), 13781649495232077965U);
  EXPECT_EQ(random.next(), 1847458086238483744U);
}

TEST(Random, IntegersCoverBothEndsEvenly) {
  Random random;
  std::map<int, int> counts;
  for (int i = 0; i < 50000; ++i) ++counts[random.integer(2, -2)];
  ASSERT_EQ(counts.size(), 5U);
  for (int value = -2; value <= 2; ++value) EXPECT_NEAR(counts[value], 10000, 400);
  const int any = random.integer(INT_MIN, INT_MAX);
  EXPECT_NE(random.integer(INT_MIN, INT_MAX), any);
}

TEST(Random, NormalHasTheAskedMeanAndDeviation) {
  Random random;
  constexpr int count = 40000;
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < count; ++i) {
    const double value = random.normal(5, 2);
    sum += value;
    squares += (value - 5) * (value - 5);
  }
  EXPECT_NEAR(sum / count, 5, 0.04);
  EXPECT_NEAR(std::sqrt(squares / count), 2, 0.04);
}

TEST(Random, ShuffleReachesEveryOrderEvenly) {
  Random random;
  std::map<int, int> counts;
  for (int i = 0; i < 12000; ++i) {
    int items[] = {1, 2, 3};
    random.shuffle(items);
    ++counts[items[0] * 100 + items[1] * 10 + items[2]];
  }
  ASSERT_EQ(counts.size(), 6U);
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 2000, 170) << order;
}

TEST(Scalar, WrapStaysInsideItsRange) {
  EXPECT_EQ(wrap(650, 0, 640), 10);
  EXPECT_EQ(wrap(-1290, 0, 640), 630);
  EXPECT_EQ(wrap(640, 0, 640), 0);
  EXPECT_EQ(wrap(-1e-20, 0, 640), 0);
  EXPECT_EQ(wrap(INFINITY, 1, 2), 1);
  EXPECT_EQ(wrap(5, 3, 3), 3);
}

TEST(Scalar, EndsAreExact) {
  EXPECT_EQ(lerp(1e16, 0.1, 1), 0.1);
  EXPECT_EQ(moveToward(0, 0.1, 5), 0.1);
  EXPECT_EQ(moveToward(0, -9, 5), -5);
  EXPECT_EQ(clamp(NAN, 1, 2), 1);
  EXPECT_EQ(smoothstep(2, 4, 3), 0.5);
  EXPECT_EQ(radians(180), pi);
}

}  // namespace
}  // namespace gesso
