#pragma once

// The solver's own view of a step, after Erin Catto's "Solver2D" and Box2D 3. A step is divided into sub-steps. In
// each, every constraint is applied as it last was, is corrected as a stiff spring would, and, once the bodies have
// moved, is corrected again without the spring, so that pushing apart adds no speed.
//
// Constraints come in batches that share no movable body. A batch has the same members at any vector width.

#include <gesso/sim/core/compiler.hpp>

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace gesso::soft {

inline constexpr int lanes = 8;

/// Something about one body.
struct alignas(16) Row {
  float x = 0;
  float y = 0;
  float z = 0;  ///< What turning has of it.
  float w = 0;
};

struct Solids {
  std::vector<Row> velocities;
  std::vector<Row> gains;   ///< Of velocity, in a sub-step.
  std::vector<Row> before;  ///< The velocities as the sub-step began.
  std::vector<Row> moves;   ///< Since the step began.
  std::vector<Row> poses;   ///< The same, with the cosine and sine of the turn in z and w. Only joints need them.
};

/// How much of its error a constraint corrects, and how much of its impulse it lets go.
struct Softness {
  float rate = 0;
  float leak = 0;
  float uprightLeak = leak;  ///< For the contacts of a body that does not turn.

  static Softness ofSpring(double radiansPerSecond, double dampingRatio, double h) {
    const double damped = 2 * dampingRatio + h * radiansPerSecond;
    return {static_cast<float>(radiansPerSecond / damped), static_cast<float>(1 / (1 + h * radiansPerSecond * damped))};
  }
};

struct alignas(32) Pairs {
  std::int32_t a[lanes];
  std::int32_t b[lanes];
  float massA[lanes];  ///< These four are inverses.
  float massB[lanes];
  float inertiaA[lanes];
  float inertiaB[lanes];
};

struct ContactBatch : Pairs {
  struct Point {
    float armA[lanes];  ///< About the normal.
    float armB[lanes];
    float sideArmA[lanes];  ///< About the tangent.
    float sideArmB[lanes];
    float mass[lanes];
    float sideMass[lanes];
    float startGap[lanes];
    float gap[lanes];
    float pressing[lanes];
    float rubbing[lanes];
    float total[lanes];
    float rebound[lanes];  ///< The speed at which they are to part,
    float bounced[lanes];  ///< and the impulse that has taken.
  };
  float normalX[lanes];
  float normalY[lanes];
  float grip[lanes];
  float fastestPush[lanes];
  float coupling[lanes];       ///< The speed that an impulse of 1 at either point gives the other.
  float secondByFirst[lanes];  ///< The second row of the inverse of that matrix.
  float secondBySecond[lanes];
  Point points[2];
};

/// Holds a point of one body to a point of another.
struct PinBatch : Pairs {
  float armAX[lanes];
  float armAY[lanes];
  float armBX[lanes];
  float armBY[lanes];
  float startErrorX[lanes];
  float startErrorY[lanes];
  float impulseX[lanes];
  float impulseY[lanes];
  float totalX[lanes];
  float totalY[lanes];
};

/// `Start` is the first `Repeat` of contacts, which also completes their batches.
enum class Pass { Start, Repeat, Push, Relax, LastRelax, Rebound };

void solveContacts(Pass pass, std::span<ContactBatch> batches, Solids& solids, Softness softness, float h);
void solvePins(Pass pass, std::span<PinBatch> batches, Solids& solids, Softness softness);
void accelerate(Solids& solids);
/// Gives each body what it gained in the sub-step before, from whatever cause: its own pull and a `Repeat` in one.
void accelerateAsBefore(Solids& solids);
void advance(Solids& solids, float h);

/// Gives each constraint a lane in a batch that has neither of its movable bodies: a greedy colouring of their graph.
template <typename Batch>
class Batches {
 public:
  struct Lane {
    std::uint32_t batch = 0;
    int lane = 0;
  };

  void clear(std::size_t solids) {
    used_.assign(solids, 0);
    count_ = 0;
    for (Lane& each : open_) each.lane = lanes;
  }

  Lane add(int a, int b, bool movesB) {
    const std::uint32_t taken = used_[a] | (movesB ? used_[b] : 0);
    const int color = std::countr_one(taken);
    Lane& next = open_[color];
    // Past the last colour, each gets a batch of its own.
    if (next.lane == lanes || color == colors) {
      if (count_ == batches_.size()) batches_.emplace_back();
      fetchAhead({count_});
      batches_[count_] = {};
      next = {count_++, 0};
    }
    const auto bit = static_cast<std::uint32_t>(std::uint64_t{1} << color);
    used_[a] |= bit;
    used_[b] |= bit;
    batches_[next.batch].a[next.lane] = a;
    batches_[next.batch].b[next.lane] = b;
    return {next.batch, next.lane++};
  }

  GESSO_ALWAYS_INLINE void fetchAhead(Lane place) const {
    if (place.batch + 2 < batches_.size()) detail::prefetchWhole(&batches_[place.batch + 2]);
  }
  Batch& operator[](Lane place) { return batches_[place.batch]; }
  /// In the order in which they were made. Colour by colour would be slower, as it jumps about in memory.
  std::span<Batch> all() { return std::span(batches_).first(count_); }

 private:
  static constexpr int colors = 32;

  std::vector<Batch> batches_;
  std::uint32_t count_ = 0;
  std::vector<std::uint32_t> used_;  // The colours of each solid.
  Lane open_[colors + 1];
};

}  // namespace gesso::soft
