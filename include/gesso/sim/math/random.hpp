#pragma once

#include <gesso/sim/core/assert.hpp>
#include <gesso/sim/math/rect.hpp>
#include <gesso/sim/state/fields.hpp>

#include <bit>
#include <cstdint>
#include <utility>

namespace gesso {

/// Random numbers that are the same on every machine (xoshiro256++, seeded by SplitMix64). Not for secrets.
/// Draw one number per statement: compilers evaluate function arguments in different orders.
class Random {
 public:
  Random() : Random(1) {}
  /// The same seed gives the same numbers.
  explicit Random(std::uint64_t seed);

  /// 64 random bits.
  std::uint64_t next() {
    const std::uint64_t result = std::rotl(state_[0] + state_[3], 23) + state_[0];
    const std::uint64_t shifted = state_[1] << 17;
    state_[2] ^= state_[0];
    state_[3] ^= state_[1];
    state_[1] ^= state_[2];
    state_[0] ^= state_[3];
    state_[2] ^= shifted;
    state_[3] = std::rotl(state_[3], 45);
    return result;
  }

  /// In [0, 1).
  double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  /// Evenly spread from `low` to `high`.
  double between(double low, double high) { return low + (high - low) * unit(); }
  /// From `low` to `high`, both included, each equally likely. The ends may come in either order.
  int integer(int low, int high);
  /// True with that probability, from 0 to 1.
  bool chance(double probability) { return unit() < probability; }
  /// From a bell curve.
  double normal(double mean = 0, double deviation = 1);
  /// A vector of length 1.
  Vec2 direction() { return fromPolar(between(0, tau)); }
  /// A point anywhere in `area`.
  Vec2 inside(const Rect& area);

  /// One element of an array, vector or span, which must not be empty.
  template <typename Items>
  decltype(auto) pick(Items& items) {
    const int count = sizeOf(items);
    GESSO_ASSERT(count > 0, "Random::pick needs at least one item");
    return items[integer(0, count - 1)];
  }

  /// Puts an array, vector or span in a random order.
  template <typename Items>
  void shuffle(Items& items) {
    using std::swap;
    for (int last = sizeOf(items) - 1; last > 0; --last) swap(items[last], items[integer(0, last)]);
  }

  /// A separate stream, so that drawing more from it does not shift this one.
  Random fork() { return Random(next()); }

  friend bool operator==(const Random&, const Random&) = default;

 private:
  template <typename Items>
  static int sizeOf(const Items& items) {
    if constexpr (requires { items.size(); }) {
      return static_cast<int>(items.size());
    } else {
      return std::extent_v<Items>;
    }
  }

  std::uint64_t state_[4];
  GESSO_FIELDS(state_)
};

}  // namespace gesso
