// One sprite under eight effects. The top row is filters, which every renderer draws. The bottom row is GLSL from
// assets/shaders, which reloads as you edit it. A click sends a shockwave through the frame, with a post shader.

#include <gesso/gesso.hpp>

using namespace gesso;

constexpr Vec2 screen{800, 600};

Image makeKnight() {
  constexpr std::string_view rows[] = {"......rrr.......", ".....rrrrr......", "....sssrrrr.....", "...slllsss.r..l.",
                                       "..slllsssss...l.", "..sddddddds...l.", "..sdydddyds...l.", "..sssssssss...l.",
                                       "...sssssss...yyy", ".bbcbbbbbcbb..s.", "bbbcbbybbcbbbss.", "bbbcbyyybcbb..c.",
                                       ".ss.bbybb.......", "....ccccc.......", "....ss.ss.......", "...sss.sss......"};
  const std::map<char, Color> inks{{'r', "#ef476f"}, {'s', "#94a3b8"}, {'l', "#f1f5f9"}, {'d', "#1e293b"},
                                   {'y', "#ffd166"}, {'b', "#3b82f6"}, {'c', "#1d4ed8"}, {'.', "transparent"}};
  ImageData pixels(16, 16);
  for (int y = 0; y < 16; ++y) {
    for (int x = 0; x < 16; ++x) pixels.setPixel(x, y, inks.at(rows[y][x]));
  }
  return Image(pixels);
}

Image makeNoise() {
  Random random(7);
  ImageData pixels(9, 9);
  for (int i = 0; i < 81; ++i) pixels.setPixel(i % 9, i / 9, Color::hsl(0, 0, random.unit()));
  return Image(pixels);
}

void drawKnight(Canvas& canvas) {
  static const Image knight = makeKnight();
  canvas.setImageSmoothingEnabled(false);
  canvas.drawImage(knight, -56, -56, 112, 112);
}

struct Gallery {
  Assets assets{};
  Vec2 struck{};
  double sinceStruck = 1;

  void start(Step& /*step*/) {
    assets.load({{"ripple", "assets/shaders/ripple.glsl", loadShader},
                 {"dissolve", "assets/shaders/dissolve.glsl", loadShader},
                 {"plasma", "assets/shaders/plasma.glsl", loadShader},
                 {"shockwave", "assets/shaders/shockwave.glsl", loadShader}});
  }

  void update(Step& step) {
    assets.update(step);
    sinceStruck += step.dt();
    if (!step.input().pressed(Key::MouseLeft)) return;
    struck = step.input().pointer();
    sinceStruck = 0;
  }

  template <typename Draw>
  static void card(Canvas& canvas, int index, std::string_view title, const Draw& draw) {
    const int row = index / 4;
    canvas.save();
    canvas.translate(112 + 192 * (index % 4), 152 + 256 * row);
    fillBox(canvas, {-88, -90, 176, 200}, Color("#1c2240"), 14);
    drawLabel(canvas, title, {0, 94}, {.size = 15, .color = "#c7d2fe", .align = TextAlign::Center});
    draw();
    canvas.restore();
  }

  static void drawFilters(Canvas& canvas, double time) {
    const auto knightUnder = [&](int index, std::string_view title, const std::string& filter) {
      card(canvas, index, title, [&] {
        canvas.setFilter(filter);
        drawKnight(canvas);
      });
    };
    const double flash = std::max(0.0, 1 - 1.5 * wrap(time, 0, 1));
    const Color cloth = Color::hsl(50 * time, 0.75, 0.55);
    const Color trim = Color::hsl(50 * time, 0.75, 0.35);
    knightUnder(0, "fill: a hit", "fill(" + Color("white").withAlpha(flash).toString() + ")");
    knightUnder(1, "outline", "outline(4px #fde047)");
    knightUnder(2, "palette", "palette(#3b82f6 " + cloth.toString() + ", #1d4ed8 " + trim.toString() + ")");
    knightUnder(3, "bloom", "bloom(9px 70% 2)");
  }

  void drawShaders(Canvas& canvas, double time) const {
    static const Image noise = makeNoise();
    const double swing = 0.5 - 0.5 * math::cos(1.3 * time);
    card(canvas, 4, "ripple", [&] {
      canvas.setShader(assets.shader("ripple"), {{"depth", 5}}, 5);
      drawKnight(canvas);
    });
    card(canvas, 5, "dissolve", [&] {
      canvas.setShader(assets.shader("dissolve"), {{"noise", noise}, {"progress", swing}, {"ember", Color("#fb5607")}});
      drawKnight(canvas);
    });
    card(canvas, 6, "plasma, on text", [&] {
      canvas.setShader(assets.shader("plasma"));
      drawLabel(canvas, "Aa", {0, 40}, {.size = 116, .align = TextAlign::Center, .bold = true});
    });
    card(canvas, 7, "ripple, on a layer", [&] {
      canvas.translate(0, -16);
      canvas.scale(0.6, 0.6);
      canvas.save();
      canvas.setShader(assets.shader("ripple"), {{"depth", 3}}, 3);
      canvas.setGlobalAlpha(0.6);
      canvas.beginLayer();
      fillBox(canvas, {-110, 20, 220, 116}, Color("#0369a1"), 20);
      canvas.transform(1, 0, 0, -0.9, 0, 74);
      drawKnight(canvas);
      canvas.endLayer();
      canvas.restore();
      canvas.translate(0, -36);
      drawKnight(canvas);
    });
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    if (!assets.ready()) return;
    drawLabel(canvas, "Filters", {26, 48}, {.size = 22, .color = "white", .bold = true});
    drawLabel(canvas, "Shaders", {26, 304}, {.size = 22, .color = "white", .bold = true});
    drawFilters(canvas, frame.time);
    drawShaders(canvas, frame.time);
    drawHints(canvas, {{"Click", "shockwave"}});
    if (sinceStruck < 1) canvas.setPostShader(assets.shader("shockwave"), {{"center", struck}, {"age", sinceStruck}});
  }
};

int main(int argc, char** argv) {
  return run<Gallery>(argc, argv, {.title = "Shaders", .size = screen, .background = "#0f1226"});
}
