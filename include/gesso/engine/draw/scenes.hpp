#pragma once

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/sim/camera/camera.hpp>
#include <gesso/sim/scenes/scenes.hpp>

namespace gesso {
namespace detail {

/// Saves the drawing state, and sets the camera's clip and transform.
void beginView(Canvas& canvas, const Camera& camera, const Frame& frame);

template <typename Scene, typename... Context>
void drawScene(const Scene& scene, Canvas& canvas, const Frame& frame, const Context&... context) {
  if constexpr (requires { scene.draw(canvas, frame, context...); }) {
    scene.draw(canvas, frame, context...);
  } else if constexpr (requires { scene.draw(canvas, frame); }) {
    scene.draw(canvas, frame);
  } else if constexpr (requires { scene.draw(canvas); }) {
    scene.draw(canvas);
  } else {
    static_assert(
        !requires { &Scene::draw; },
        "gesso: a scene's `draw` is const, and takes (canvas), (canvas, frame) or (canvas, frame, context...)");
  }
}

}  // namespace detail

/// Calls `drawWorld()` with the camera's transform, and then restores the drawing state for the interface.
/// What it draws is clipped to the camera's viewport, if it has one.
template <typename DrawWorld>
void drawThrough(Canvas& canvas, const Camera& camera, const Frame& frame, DrawWorld&& drawWorld) {
  detail::beginView(canvas, camera, frame);
  drawWorld();
  canvas.restore();
}

/// Hides the part `cover` of the canvas, from 0 to 1, in the transition's style.
void drawTransition(Canvas& canvas, const Transition& transition, double cover);

/// Draws the scenes from the bottom up, and then any transition. A scene's `draw` is const, and takes
/// `(canvas, frame, context...)`, `(canvas, frame)` or `(canvas)`. A frozen scene gets a frame that stands still.
template <typename... Scene, typename... Context>
void drawScenes(Canvas& canvas, const Scenes<Scene...>& scenes, const Frame& frame, const Context&... context) {
  for (const auto& held : scenes.stack()) {
    Frame shown = frame;
    if (&held != &scenes.stack().back() || scenes.leaving()) {
      shown.alpha = 1;
      shown.dt = 0;
    }
    canvas.save();
    std::visit([&](const auto& scene) { detail::drawScene(scene, canvas, shown, context...); }, held);
    canvas.restore();
  }
  drawTransition(canvas, scenes.transition(), scenes.cover(frame));
}

}  // namespace gesso
