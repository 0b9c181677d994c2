#include "scenes.hpp"

#include <gesso/sim/math/random.hpp>

namespace gesso::bench {
namespace {

struct Thing {
  Vec2 at;
  double size;  ///< From 0 to 1.
  double angle;
  std::string color;
};

using DrawThing = std::function<void(Canvas&, const Thing&)>;

Scene scatter(const char* name, double count, double alpha, const DrawThing& draw) {
  Random random(1);
  std::vector<Thing> things(static_cast<std::size_t>(count));
  for (Thing& thing : things) {
    thing.at = random.inside({0, 0, sceneWidth, sceneHeight});
    thing.size = random.unit();
    thing.angle = random.between(0, tau);
    thing.color = Color::hsl(random.between(0, 360), 0.8, 0.6, alpha).toString();
  }
  return {name, [things, draw](Canvas& canvas) {
            canvas.setFillStyle("#1a1a2e");
            canvas.fillRect(0, 0, sceneWidth, sceneHeight);
            for (const Thing& thing : things) draw(canvas, thing);
          }};
}

void fillDisc(Canvas& canvas, Vec2 at, double radius) {
  canvas.beginPath();
  canvas.arc(at.x, at.y, radius, 0, tau);
  canvas.fill();
}

void traceStar(Canvas& canvas, const Thing& thing, int corners, double radius) {
  canvas.beginPath();
  for (int i = 0; i < corners; ++i) {
    const Vec2 corner = thing.at + fromPolar(thing.angle + tau * i / corners, i % 2 ? radius / 2 : radius);
    canvas.lineTo(corner.x, corner.y);
  }
}

void drawLight(Canvas& canvas, const Thing& thing) {
  const double radius = 30 + 90 * thing.size;
  CanvasGradient light = Canvas::createRadialGradient(thing.at.x, thing.at.y, 0, thing.at.x, thing.at.y, radius);
  light.addColorStop(0, thing.color);
  light.addColorStop(1, "transparent");
  canvas.setFillStyle(light);
  fillDisc(canvas, thing.at, radius);
}

}  // namespace

std::vector<Scene> makeScenes(double scale) {
  Canvas sheet(64, 64);
  drawLight(sheet, {{32, 32}, 0, 0, "gold"});
  const Image image = sheet.toImage();
  const auto filled = [](const DrawThing& draw) {
    return [draw](Canvas& canvas, const Thing& thing) {
      canvas.setFillStyle(thing.color);
      draw(canvas, thing);
    };
  };
  return {
      scatter("particles", 10'000 * scale, 0.7,
              filled([](Canvas& c, const Thing& t) { fillDisc(c, t.at, 1 + 4 * t.size); })),
      scatter("balls", 2000 * scale, 1, filled([](Canvas& c, const Thing& t) { fillDisc(c, t.at, 10 + 30 * t.size); })),
      scatter("rects", 10'000 * scale, 0.5,
              filled([](Canvas& c, const Thing& t) { c.fillRect(t.at.x, t.at.y, 4 + 36 * t.size, 4 + 6 * t.angle); })),
      scatter("sprites", 10'000 * scale, 1,
              [image](Canvas& c, const Thing& t) { c.drawImage(image, 16, 16, 32, 32, t.at.x, t.at.y, 32, 32); }),
      scatter("turned sprites", 3000 * scale, 1,
              [image](Canvas& c, const Thing& t) {
                c.save();
                c.translate(t.at.x, t.at.y);
                c.rotate(t.angle);
                c.drawImage(image, 16, 16, 32, 32, -20, -20, 40, 40);
                c.restore();
              }),
      scatter("strokes", 2000 * scale, 1,
              [](Canvas& c, const Thing& t) {
                c.setStrokeStyle(t.color);
                c.setLineWidth(1 + 5 * t.size);
                traceStar(c, t, 6, 30);
                c.stroke();
              }),
      scatter("polygons", 500 * scale, 0.6, filled([](Canvas& c, const Thing& t) {
                traceStar(c, t, 24, 30 + 90 * t.size);
                c.fill();
              })),
      scatter("gradients", 200 * scale, 1, drawLight),
      scatter("text", 500 * scale, 1, filled([](Canvas& c, const Thing& t) {
                c.setFont(t.size < 0.5 ? "16px sans-serif" : "bold 22px sans-serif");
                c.fillText(t.angle < pi ? "Score 12345" : "Critical hit", t.at.x, t.at.y);
              })),
  };
}

}  // namespace gesso::bench
