#pragma once

#include <gesso/canvas/context/canvas.hpp>

#include <functional>
#include <vector>

namespace gesso::bench {

inline constexpr int sceneWidth = 1280;
inline constexpr int sceneHeight = 720;

/// One frame, drawn as a game would: call by call, with colours as strings.
struct Scene {
  std::string name;
  std::function<void(Canvas&)> draw;
};

/// `scale` multiplies the number of objects.
std::vector<Scene> makeScenes(double scale = 1);

}  // namespace gesso::bench
