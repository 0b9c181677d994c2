// A garden that is still there when you come back. Plant some flowers, close the window, and run it again.

#include <gesso/gesso.hpp>

using namespace gesso;

constexpr Rect bed{30, 400, 740, 140};

struct Flower {
  Vec2 root{};
  double hue = 0;
  double height = 0;
  double age = 0;
};

// All that is saved. A plain struct needs no more than this, and may gain fields later.
struct Garden {
  int visits = 0;
  std::vector<Flower> flowers{};
};

struct Gardener {
  Garden garden{};
  std::string trouble{};

  void start(Step& step) {
    const Result<Garden> saved = step.load<Garden>("garden");  // An empty slot gives a new garden.
    if (saved) garden = *saved;
    if (!saved) trouble = saved.error().message;  // The damaged file is kept as a backup.
    if (++garden.visits == 1) {
      for (int i = 0; i < 12; ++i) plant(step.random(), step.random().inside(bed));
    }
    step.save("garden", garden);
  }

  void plant(Random& random, Vec2 root) {
    const double hue = random.between(250, 420);
    garden.flowers.push_back({.root = root, .hue = hue, .height = random.between(70, 170)});
  }

  void update(Step& step) {
    const Input& input = step.input();
    const std::size_t before = garden.flowers.size();
    for (Flower& flower : garden.flowers) flower.age += step.dt();
    if (input.pressed(Key::MouseLeft))
      plant(step.random(), {input.pointer().x, clamp(input.pointer().y, bed.y, bed.bottom())});
    if (input.pressed("plant")) plant(step.random(), step.random().inside(bed));
    if (input.pressed("clear")) garden.flowers.clear();
    // Saving waits for the disk, so it is done at events and not on every step.
    if (garden.flowers.size() != before || step.window().closeRequested()) step.save("garden", garden);
    if (step.saveFailed()) trouble = "The garden could not be saved.";
  }

  static void drawFlower(Canvas& canvas, const Flower& flower, double time) {
    const double grown = Easing(Ease::OutBack)(flower.age / 0.7);
    const Vec2 head = flower.root + Vec2{9 * math::sin(1.4 * time + flower.root.x / 60), -flower.height} * grown;
    Path2D stem;
    stem.moveTo(flower.root.x, flower.root.y);
    stem.quadraticCurveTo(flower.root.x, head.y + 30 * grown, head.x, head.y);
    strokePath(canvas, stem, Color("#58b368"), 4);
    canvas.setFillStyle("#7ccb72");
    for (const double side : {-1, 1}) {
      const Vec2 leaf = flower.root + Vec2{12 * side, -30 + 8 * side} * grown;
      canvas.beginPath();
      canvas.ellipse(leaf.x, leaf.y, 15 * grown, 6 * grown, -0.7 * side, 0, tau);
      canvas.fill();
    }
    for (int petal = 0; petal < 7; ++petal) {
      const Color color = Color::hsl(flower.hue, 0.9, 0.7 + 0.015 * petal);
      fillCircle(canvas, head + fromPolar(flower.hue + petal * tau / 7, 15 * grown), 9 * grown, color);
    }
    fillCircle(canvas, head, 8 * grown, Color("#fff1b8"));
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    drawGlow(canvas, {600, 380}, 620, Color("#e0704a"));
    fillCircle(canvas, {600, 340}, 64, Color("#ffe2a8"));
    fillCircle(canvas, {130, 1020}, 720, Color("#2c4a5c"));
    fillCircle(canvas, {560, 2150}, 1800, Color("#1d3f42"));
    DrawOrder order(frame);
    for (const Flower& flower : garden.flowers)
      order.add({.y = flower.root.y}, [&] { drawFlower(canvas, flower, frame.time); });
    order.draw(canvas);

    drawLabel(canvas, "Visit " + std::to_string(garden.visits), {40, 76}, {.size = 44, .bold = true});
    const std::string count = "Flowers saved: " + std::to_string(garden.flowers.size());
    drawLabel(canvas, trouble.empty() ? count : trouble, {42, 108}, {.size = 18});
    drawHints(canvas, {{"Click", "plant here"}, {"plant", "plant anywhere"}, {"clear", "dig them all up"}});
  }
};

int main(int argc, char** argv) {
  const std::vector<Action> actions{{"plant", {Key::Space, Key::PadA}}, {"clear", {Key::Backspace, Key::PadY}}};
  return run<Gardener>(argc, argv, {.title = "Saves", .background = "#232552", .actions = actions});
}
