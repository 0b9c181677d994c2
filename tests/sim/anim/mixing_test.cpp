#include <gesso/sim/anim/oklab.hpp>
#include <gesso/sim/anim/tween.hpp>
#include <gesso/sim/math/random.hpp>
#include <gesso/sim/state/state.hpp>

#include <gtest/gtest.h>

#include <cmath>

#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

TEST(Oklab, HasTheCoordinatesOfCssColor4) {
  const Oklab red("red");
  EXPECT_NEAR(red.lightness, 0.62796, 1e-4);
  EXPECT_NEAR(red.a, 0.22486, 1e-4);
  EXPECT_NEAR(red.b, 0.12585, 1e-4);
}

TEST(Oklab, GivesEveryColourBack) {
  Random random;
  for (int i = 0; i < 20000; ++i) {
    const auto color = std::bit_cast<Color>(static_cast<std::uint32_t>(random.next()));
    ASSERT_EQ(Oklab(color).color(), color) << color.toString();
  }
}

TEST(Oklab, MixesAsColorMixDoes) {
  // Half the lightness is an eighth of the light, which sRGB encodes as 0.389.
  EXPECT_EQ(lerp(Oklab("black"), Oklab("white"), 0.5).color(), Color(99, 99, 99));
  EXPECT_EQ(lerp(Oklab("transparent"), Color("gold"), 0.5).color(), Color("gold").withAlpha(0.5));
  Tween<Oklab> tween({.from = "#0000ff66", .to = "gold", .duration = 4});
  tween.update(1);
  EXPECT_EQ(tween.value().color(), Color("color-mix(in oklab, #0000ff66, gold 25%)"));
}

TEST(TunedEasing, TheUsualParametersGiveTheUsualCurves) {
  for (int variant = 0; variant < 3; ++variant) {
    const auto back = static_cast<Ease>(static_cast<int>(Ease::InBack) + variant);
    const auto elastic = static_cast<Ease>(static_cast<int>(Ease::InElastic) + variant);
    for (int i = 0; i <= 50; ++i) {
      EXPECT_NEAR(Easing::back(back, 1.70158)(i / 50.0), Easing(back)(i / 50.0), 1e-12);
      EXPECT_NEAR(Easing::elastic(elastic, 1)(i / 50.0), Easing(elastic)(i / 50.0), 1e-12);
    }
  }
}

TEST(TunedEasing, FollowsPennersFormulas) {
  for (int i = 1; i < 50; ++i) {
    const double t = i / 50.0;
    EXPECT_NEAR(Easing::back(Ease::OutBack, 4)(t), 1 + 5 * std::pow(t - 1, 3) + 4 * std::pow(t - 1, 2), 1e-12);
    const double shift = 0.5 / tau * std::asin(1 / 2.5);
    EXPECT_NEAR(Easing::elastic(Ease::OutElastic, 2.5, 0.5)(t),
                2.5 * std::pow(2, -10 * t) * std::sin((t - shift) * tau / 0.5) + 1, 1e-12);
  }
}

TEST(TunedEasing, KeepsItsParametersInASave) {
  const Easing easing = Easing::elastic(Ease::InOutElastic, 3, 0.7);
  EXPECT_EQ((*restoreState<Easing>(*snapshotState(easing), "easing"))(0.4), easing(0.4));
}

TEST(TunedEasing, ReportsWhatIsOutOfRange) {
  const WarningLog log;
  EXPECT_EQ(Easing::back(Ease::InQuad, 2)(0.5), 0.25);
  EXPECT_EQ(Easing::elastic(Ease::InElastic, NAN)(0.9), Easing(Ease::InElastic)(0.9));
  EXPECT_EQ(log.messages().size(), 2);
}

}  // namespace
}  // namespace gesso::test
