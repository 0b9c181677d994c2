#include <gtest/gtest.h>
#include <gesso/sim/math/random.hpp>

#include "engine/export/native/exposure.hpp"
#include "engine/export/native/frame_bytes.hpp"

namespace gesso::test {
namespace {

TEST(Exposure, IsTheRoundedMeanHoweverOftenAPixelChanges) {
  constexpr int width = 131;
  constexpr int height = 3;
  Exposure exposure(width, height);
  Random random(1);
  std::vector<std::uint32_t> pixels(std::size_t{width} * height, 0xffffffff);
  for (const int count : {256, 1, 2, 3, 7, 8, 100, 255}) {
    std::vector<int> sums(4 * pixels.size());
    for (int sample = 0; sample < count; ++sample) {
      for (int change = 0; change < 3; ++change) {
        const auto at = static_cast<std::size_t>(random.unit() * width * height);
        pixels[at] = static_cast<std::uint32_t>(random.unit() * 0xffffffff);
      }
      exposure.add({pixels.data(), width, height, width});
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += static_cast<int>(pixels[i / 4] >> (i % 4 * 8) & 255);
    }
    std::vector<std::uint8_t> means(sums.size());
    packOverBlack(exposure.develop(), means);
    for (std::size_t i = 0; i < sums.size(); ++i) ASSERT_EQ(means[i], (2 * sums[i] + count) / (2 * count)) << count;
  }
}

TEST(FrameBytes, AClearPixelTakesItsColourFromItsOwnBlockOnly) {
  std::vector<std::uint8_t> bytes{0, 0, 0, 0, 9, 8, 7, 100, 0, 0, 0, 0};
  spreadColors(bytes, 3, 1);
  EXPECT_EQ(bytes, (std::vector<std::uint8_t>{9, 8, 7, 0, 9, 8, 7, 100, 0, 0, 0, 0}));
}

}  // namespace
}  // namespace gesso::test
