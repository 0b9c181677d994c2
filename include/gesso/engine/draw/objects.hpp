#pragma once

// Drawing of objects and physics. Each call leaves the drawing state as it found it, but for the current path.

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/sim/physics/body.hpp>
#include <gesso/sim/physics/flipper.hpp>
#include <gesso/sim/physics/object_list.hpp>
#include <gesso/sim/physics/spring_network.hpp>
#include <gesso/sim/physics/wall.hpp>

namespace gesso {

/// Calls `paint()` in the object's own space, with its centre at (0, 0), under its alpha, if it is visible.
template <typename Painter>
void drawObject(Canvas& canvas, const Object& object, const Frame& frame, Painter&& paint) {
  if (!object.visible || !object.alive || !(object.alpha > 0)) return;
  canvas.save();
  canvas.transform(object.transform(frame));
  if (object.alpha < 1) canvas.setGlobalAlpha(canvas.globalAlpha() * object.alpha);
  paint();
  canvas.restore();
}

/// As a plain blue rectangle.
void drawObject(Canvas& canvas, const Object& object, const Frame& frame = {});

/// Its shape, in one paint.
void drawBody(Canvas& canvas, const Body& body, const Frame& frame = {}, const Paint& paint = Color{77, 124, 255});

/// Its exact shape, but at least a pixel thick.
void drawWall(Canvas& canvas, const Wall& wall, const Paint& paint = Color{153, 153, 153});
/// Its exact shape, between the last two steps.
void drawFlipper(Canvas& canvas, const Flipper& flipper, const Frame& frame = {},
                 const Paint& paint = Color{255, 107, 107});

namespace detail {

template <typename Held>
void drawHeld(Canvas& canvas, const Held& object, const Frame& frame) {
  if constexpr (requires { object.visible; }) {
    if (!object.visible) return;
  }
  canvas.save();
  if constexpr (requires { object.draw(canvas, frame); }) {
    object.draw(canvas, frame);
  } else if constexpr (requires { object.draw(canvas); } || requires { &Held::draw; }) {
    object.draw(canvas);  // A draw that is not const, or has other parameters, fails here rather than being skipped.
  } else if constexpr (std::is_base_of_v<Body, Held>) {
    drawBody(canvas, object, frame);
  } else if constexpr (requires { drawObject(canvas, object, frame); }) {
    drawObject(canvas, object, frame);
  } else {
    static_assert(sizeof(Held) == 0,
                  "gesso: only an Object, a Body or a type with a `draw` draws itself. Put an image in a Sprite, or "
                  "give a DrawOrder a lambda: `order.add({.y = y}, [&] { ... })`");
  }
  canvas.restore();
}

}  // namespace detail

/// Draws each visible object in order: by its `draw(canvas, frame)` or `draw(canvas)`, or else in the plain way.
template <typename T>
void drawObjects(Canvas& canvas, const ObjectList<T>& objects, const Frame& frame = {}) {
  const auto drawOne = [&](const auto& object) { detail::drawHeld(canvas, object, frame); };
  for (const T& item : objects) detail::visitHeld(item, drawOne);
}

/// A shadow 5 pixels above the canvas's bottom, which grows and darkens as the body nears it. Draw it before the body.
void drawGroundShadow(Canvas& canvas, const Body& body, const Frame& frame = {});

/// The colours and sizes of `drawSprings`.
struct SpringLook {
  Color link{153, 153, 153};
  double linkWidth = 2;
  Color freePoint{77, 124, 255};
  Color pinnedPoint{255, 107, 107};
  double pointRadius = 8;
};

/// Draws the links as lines and the points as dots.
void drawSprings(Canvas& canvas, const SpringNetwork& network, const Frame& frame = {}, const SpringLook& look = {});

}  // namespace gesso
