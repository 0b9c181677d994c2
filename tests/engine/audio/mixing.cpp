#include "engine/audio/mixing.hpp"

#include "support/heap_counter.hpp"

namespace gesso::test {

std::vector<float> Mixing::hear(double seconds) {
  pairs.resize(2 * std::lround(seconds * Mixer::rate));
  mixer.follow(audio);
  EXPECT_EQ(allocationsIn([&] { mixer.mix(pairs); }), 0);
  audio.advance(seconds);
  std::vector<float> left = side(pairs, 0);
  all.insert(all.end(), left.begin(), left.end());
  return left;
}

}  // namespace gesso::test
