#pragma once

#include "sim/physics/joint_access.hpp"
#include "sim/physics/pace.hpp"
#include "sim/physics/scene.hpp"

namespace gesso {

/// The joints of one step. Each is a pin, which holds two points together, or some rows, which each hold one
/// measure, or both.
class Joints {
 public:
  struct Tie {
    Joint* joint = nullptr;
    Handle<Joint> handle;
    int a = 0;  ///< Things.
    int b = 0;
    int next[2] = {};  ///< The next tie of each.
  };

  /// Removes those that have lost a body.
  void gather(Scene& scene, const WorldStep& step);
  std::span<const Tie> ties() const { return ties_; }
  /// Whether no joint between them keeps them from colliding.
  bool allow(const Scene& scene, const Thing& a, const Thing& b) const;

  void prepare(Scene& scene, const Pace& pace, std::size_t solids);
  void solve(soft::Pass pass, soft::Solids& solids, const Pace& pace);
  /// Removes those that the step has loaded beyond their strength. Returns whether there were any.
  bool breakOverloaded(const WorldStep& step);
  void finish(const Scene& scene, const WorldStep& step, const soft::Solids& solids, Pace& pace);

 private:
  enum class Measure : std::uint8_t { Angle, Length, Along, Across };
  enum class Role : std::uint8_t { Hold, Low, High, SoftHigh, Spring, Motor };
  struct Row {
    Measure measure;
    Role role;
    int load;  ///< Its place among the joint's.
    double goal = 0;
    double most = JointOptions::unlimited;
    soft::Softness softness{};
    double impulse = 0;
  };
  /// What a measure is now, and how each body's motion changes it.
  struct Gauge {
    double value = 0;
    Vec2 direction{};
    double armA = 0;
    double armB = 0;
  };
  struct Active {
    const Tie* tie = nullptr;
    Vec2 armA{};
    Vec2 armB{};
    Vec2 apart{};  ///< From the point of `b` to that of `a`.
    Vec2 axis{};
    double angle = 0;
    std::size_t firstRow = 0;
    std::size_t endRow = 0;
    bool pinned = false;
    soft::Batches<soft::PinBatch>::Lane place{};
    Vec2 impulse{};
    double twist = 0;
  };

  void fetchAhead(const Tie& tie) const;
  void addPin(Active& active, const Thing& a, const Thing& b, float h);
  void addRows(const Joint& joint, const Thing& a, double h);
  Vec2 impulseOf(const Active& active);
  Gauge gauge(const Active& active, Measure measure, const soft::Solids& solids) const;
  void solveRow(soft::Pass pass, Active& active, Row& row, soft::Solids& solids, const Pace& pace);

  const Scene* scene_ = nullptr;
  soft::Softness stiff_;
  std::vector<Tie> ties_;
  std::vector<Active> active_;
  std::vector<std::size_t> withRows_;
  std::vector<std::size_t> breakable_;
  std::vector<Row> rows_;
  soft::Batches<soft::PinBatch> pins_;
};

}  // namespace gesso
