#include <gesso/sim/math/random.hpp>

namespace gesso {

Random::Random(std::uint64_t seed) {
  for (std::uint64_t& word : state_) {
    word = seed += 0x9e3779b97f4a7c15;
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
    word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
    word ^= word >> 31;
  }
}

int Random::integer(int low, int high) {
  if (low > high) std::swap(low, high);
  // With 64 bits for at most 2^32 outcomes, the bias of the remainder is below 2^-32.
  const auto outcomes = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
  return static_cast<int>(low + static_cast<std::int64_t>(next() % outcomes));
}

double Random::normal(double mean, double deviation) {
  // Box and Muller's transform.
  const double radius = math::sqrt(-2 * math::log(1 - unit()));
  return mean + deviation * radius * math::cos(between(0, tau));
}

Vec2 Random::inside(const Rect& area) {
  const double x = between(area.x, area.right());
  return {x, between(area.y, area.bottom())};
}

}  // namespace gesso
