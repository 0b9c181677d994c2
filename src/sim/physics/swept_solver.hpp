#pragma once

#include "sim/physics/course.hpp"
#include "sim/physics/world_access.hpp"

namespace gesso {

/// Moves the plain bodies of a world, with bounces that are exact.
class SweptSolver {
 public:
  SweptSolver();
  SweptSolver(const SweptSolver&) = delete;
  SweptSolver& operator=(const SweptSolver&) = delete;
  ~SweptSolver();

  /// `movers` is by slot; with none, every body is its own. Returns those that have forces to forget, or may leave.
  std::span<const Handle<Body>> step(const WorldStep& step, Course& course, std::span<const Mover> movers);

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

}  // namespace gesso
