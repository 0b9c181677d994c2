#include <gesso/engine/audio/song.hpp>

#include "support/warning_log.hpp"

#include <gtest/gtest.h>

namespace gesso::test {
namespace {

TEST(Song, IsTheSumOfItsNotesAndWhatRunsPastItsEndComesRound) {
  const Tone low{.frequency = 200, .duration = 0.1};
  const Tone high{.wave = Waveform::Sine, .frequency = 900, .duration = 0.1};
  const SongNote notes[] = {{0, low, -1}, {0.15, high, 0.5}};
  const std::vector<float> song = synthesizeSong(notes, 0.2).samples();
  std::vector<float> first = synthesize(low).samples();
  std::vector<float> second = synthesize(high).samples();
  first.resize(9600);
  second.resize(9600);
  ASSERT_EQ(song.size(), 2 * 9600U);
  for (std::size_t at = 0; at < 9600; ++at) {
    const float late = second[(at + 2400) % 9600];
    ASSERT_NEAR(song[2 * at], first[at] + late / 2, 1e-6) << at;
    ASSERT_NEAR(song[2 * at + 1], late, 1e-6) << at;
  }
}

TEST(Song, WithANumberOutOfRangeIsReportedAndEmpty) {
  const WarningLog log;
  for (const SongNote& note : {SongNote{-1}, SongNote{0, {}, 2}, SongNote{0, {.frequency = 0}}})
    EXPECT_TRUE(synthesizeSong({&note, 1}, 1).empty());
  for (const double duration : {0.0, 601.0}) EXPECT_TRUE(synthesizeSong({}, duration).empty());
  EXPECT_FALSE(log.messages().empty());
}

}  // namespace
}  // namespace gesso::test
