// The three are laid out as in the benchmarks of Box2D 3.

#include "scenes.hpp"

#include <gesso/sim/math/scalar.hpp>

namespace gesso::bench {

RigidScene pyramid() {
  constexpr int rows = 100;
  RigidScene scene;
  scene.solids.push_back({.position = {0, 1}, .size = {200, 2}, .fixed = true});
  for (int row = 0; row < rows; ++row) {
    for (int column = row; column < rows; ++column)
      scene.solids.push_back({{column - row / 2.0 - (rows - 1) / 2.0, -0.5 - row}, {1, 1}});
  }
  return scene;
}

RigidScene drum() {
  constexpr int across = 45;
  RigidScene scene;
  scene.drumSpin = radians(25);
  for (const double side : {-10, 10}) {
    scene.drum.push_back({{side, 0}, {1, 21}});
    scene.drum.push_back({{0, side}, {21, 1}});
  }
  for (int row = 0; row < across; ++row) {
    for (int column = 0; column < across; ++column)
      scene.solids.push_back({Vec2{column - 22.0, row - 22.0} * 0.4, {0.25, 0.25}});
  }
  return scene;
}

RigidScene net() {
  constexpr int across = 100;
  RigidScene scene;
  for (int column = 0; column < across; ++column) {
    for (int row = 0; row < across; ++row) {
      const int index = column * across + row;
      const Vec2 at{1.0 * column, 1.0 * row};
      scene.solids.push_back({.position = at, .radius = 0.4, .fixed = row == 0 && column >= 47 && column <= 53});
      if (row > 0) scene.hinges.push_back({index, index - 1, at - Vec2{0, 0.5}});
      if (column > 0) scene.hinges.push_back({index, index - across, at - Vec2{0.5, 0}});
    }
  }
  return scene;
}

}  // namespace gesso::bench
