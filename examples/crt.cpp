// A post shader turns each finished frame into the picture on an old tube. Shaders need a GPU: if the machine has only
// a software driver, ask for it with --renderer gpu.

#include <gesso/gesso.hpp>

using namespace gesso;

constexpr const char* tube = R"(
vec3 beam(vec2 uv) {
  vec2 fringe = vec2(1.2 / 800.0, 0);
  return vec3(texture(picture, uv + fringe).r, texture(picture, uv).g, texture(picture, uv - fringe).b);
}

vec4 effect(vec2 uv) {
  vec2 centred = uv * 2.0 - 1.0;
  centred *= 1.0 + 0.07 * centred.yx * centred.yx;  // The glass bulges.
  uv = centred * 0.51 + 0.5;

  vec3 halo = vec3(0);
  for (float angle = 0.0; angle < 6.28; angle += 0.785) halo += texture(picture, uv + 0.008 * vec2(cos(angle), sin(angle))).rgb;
  vec3 light = beam(uv) + halo * 0.04;

  float lines = min(200.0, outputSize.y / 3.0);
  light *= 0.86 + 0.26 * cos(uv.y * lines * 6.2832);
  light *= 1.0 + 0.04 * sin(uv.y * 5.0 - time * 2.0);  // Mains hum rolls down the screen.
  vec2 inside = clamp(uv * (1.0 - uv), 0.0, 1.0);
  light = (light + 0.02) * pow(inside.x * inside.y * 16.0, 0.14);
  return vec4(light, 1);
}
)";

struct NightDrive {
  static constexpr double horizon = 340;

  double lane = 0;  // From -1 to 1.
  double lean = 0;

  void update(Step& step) {
    lean += (step.input().movement().x - lean) * 8 * step.dt();
    lane = clamp(lane + lean * 1.6 * step.dt(), -1, 1);
  }

  static void drawSky(Canvas& canvas, double time) {
    CanvasGradient sky = Canvas::createLinearGradient(0, 0, 0, horizon);
    sky.addColorStop(0, "#0b0630");
    sky.addColorStop(1, "#8f1d7d");
    fillBox(canvas, {0, 0, 800, horizon}, sky);
    Random stars(7);
    for (int i = 0; i < 70; ++i)
      fillCircle(canvas, stars.inside({0, 0, 800, 230}), 1.3 + 0.5 * math::sin(time * 3 + i), Color("#fff9"));

    CanvasGradient sun = Canvas::createLinearGradient(0, 150, 0, horizon);
    sun.addColorStop(0, "#ffe259");
    sun.addColorStop(1, "#ff3d81");
    fillCircle(canvas, {400, 265}, 115, sun);
    for (double y = 235 + wrap(time * 8, 0, 18); y < horizon; y += 18)
      fillBox(canvas, {280, y, 240, (y - 235) / 11}, sky);

    canvas.setFillStyle("#1a0b3f");
    canvas.setStrokeStyle("#b14cff");
    canvas.setLineWidth(2);
    const Path2D hills("M-5 340V270l60-38 50 46 55-24 60 52 50-10 50 44zM805 340V250l-55 30-60-52-70 66-45-14-85 60z");
    canvas.fill(hills);
    canvas.stroke(hills);
  }

  void drawRoad(Canvas& canvas, double time) const {
    fillBox(canvas, {0, horizon, 800, 600 - horizon}, Color("#10052b"));
    canvas.beginPath();
    for (int row = 0; row < 16; ++row) {
      const double y = horizon + 420 / (row + 2 - wrap(time * 3, 0, 1)) - 24;
      canvas.moveTo(0, y);
      canvas.lineTo(800, y);
    }
    for (int column = -24; column <= 24; ++column) {
      canvas.moveTo(400 + (column - lane * 2) * 18, horizon);
      canvas.lineTo(400 + (column - lane * 2) * 150, 600);
    }
    CanvasGradient glow = Canvas::createLinearGradient(0, horizon, 0, 480);
    glow.addColorStop(0, "#ff3d8160");
    glow.addColorStop(1, "#19e3ff");
    canvas.setStrokeStyle(glow);
    canvas.stroke();
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    drawSky(canvas, frame.time);
    drawRoad(canvas, frame.time);
    drawLabel(canvas, "NIGHT DRIVE", {400, 105}, {.size = 64, .align = TextAlign::Center, .bold = true});
    drawHints(canvas, {{"← →", "steer"}});

    canvas.translate(400 + lane * 170, 485 + 4 * math::sin(frame.time * 5));
    canvas.rotate(lean * 0.35);
    canvas.setFillStyle("#f2f4ff");
    canvas.fill(Path2D("M0-38L70 18 20 10 0 20-20 10-70 18z"));
    canvas.setFillStyle("#4d3fb5");
    canvas.fill(Path2D("M0-26L13 4 0 10-13 4z"));
    for (const double x : {-24, 24}) drawGlow(canvas, {x, 15}, 20 + 3 * math::sin(frame.time * 40), "#ff8a3d");
  }
};

int main(int argc, char** argv) { return run<NightDrive>(argc, argv, {.title = "CRT", .postShader = tube}); }
