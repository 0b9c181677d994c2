#pragma once

#include <gesso/anim/camera.hpp>
#include <gesso/anim/scenes.hpp>
#include <gesso/canvas/canvas.hpp>

namespace gesso {

/// Calls `drawWorld()` with the camera's transform, and then restores the drawing state for the interface.
template <typename DrawWorld>
void drawThrough(Canvas& canvas, const Camera& camera, const Frame& frame, DrawWorld&& drawWorld) {
  canvas.save();
  canvas.transform(camera.viewTransform(frame));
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
    const auto drawOne = [&]<typename T>(const T& scene) {
      if constexpr (requires { scene.draw(canvas, shown, context...); }) {
        scene.draw(canvas, shown, context...);
      } else if constexpr (requires { scene.draw(canvas, shown); }) {
        scene.draw(canvas, shown);
      } else if constexpr (requires { scene.draw(canvas); } || requires { &T::draw; }) {
        scene.draw(canvas);  // A draw that is not const, or has other parameters, fails here rather than being skipped.
      }
    };
    canvas.save();
    std::visit(drawOne, held);
    canvas.restore();
  }
  drawTransition(canvas, scenes.transition(), scenes.cover(frame));
}

}  // namespace gesso
