// Pixel text: a grid font, outlined numbers, any font without smoothing, and dialogue with colours and icons.

#include <gesso/gesso.hpp>

using namespace gesso;

struct PixelText {
  Font font =
      *loadGridFont("assets/text/font.png", {.cellWidth = 6, .cellHeight = 10, .descent = 2, .proportional = true});
  Image icons = *loadImage("assets/text/icons.png");
  std::string name = "<Zoë>";  // Never read as markup. The font has no ë, so another one lends it.
  int page = 0;
  Typewriter speech{dialogue()};
  double time = 0;

  std::vector<TextSpan> dialogue() const {
    const TextSpan coin(icons, {0, 0, 7, 7});
    const TextSpan heart(icons, {8, 0, 7, 7});
    const TextSpan sword(icons, {16, 0, 7, 7});
    if (page % 2 == 1) return {"Back so soon? Rest a while. ", heart, {" Health restored.", "#ff8fa0"}};
    return {"Well struck, ",
            {name, "#7fd6ff"},
            "! That ",
            sword,
            {" Moonblade", "#c9a7ff"},
            " suits you. It is yours for ",
            coin,
            {"250", "#ffd75e"},
            ", or for one ",
            heart,
            " if you are feeling brave."};
  }

  void update(Step& step) {
    time += step.dt();
    speech.update(step.dt());
    if (!step.input().pressed("next")) return;
    if (!speech.finished()) return speech.finish();
    ++page;
    speech = Typewriter(dialogue());
  }

  void write(Canvas& canvas, std::string_view text, Vec2 at, int zoom, const Paint& paint) const {
    canvas.setFont(font.css(zoom * font.pixelSize()));
    canvas.setStrokeStyle("#1a1428");
    canvas.setLineWidth(2 * zoom);
    canvas.strokeText(text, at);
    canvas.setFillStyle(paint);
    canvas.fillText(text, at);
  }

  void draw(Canvas& canvas) const {
    canvas.scale(2, 2);
    canvas.setImageSmoothingEnabled(false);
    for (int band = 0; band < 12; ++band)
      fillBox(canvas, {0, 12.0 * band, 320, 12}, lerp(Color("#2b2152"), Color("#c96a78"), band * band / 121.0));
    fillBox(canvas, {0, 140, 320, 80}, Color("#241c3d"));
    canvas.drawImage(icons, 16, 12, 16, 12, 136, 104 + 2 * (static_cast<int>(time * 7) % 2), 48, 36);

    canvas.setTextAlign("center");
    CanvasGradient gold = Canvas::createLinearGradient(0, 12, 0, 33);
    gold.addColorStop(0, "#fff6c9");
    gold.addColorStop(1, "#ff9d3c");
    write(canvas, "Pixel Text", {160, 33}, 3, gold);
    canvas.setTextRendering("pixelated");
    canvas.setFont("12px sans-serif");
    canvas.setFillStyle("#c9b8f0");
    canvas.fillText("Any font · Все шрифты · 任意の書体", 160, 52);

    const int newest = static_cast<int>(time * 14);
    for (int hit = std::max(0, newest - 17); hit <= newest; ++hit) {
      Random random(hit);
      const double age = time - hit / 14.0;
      const Vec2 thrown{(hit * 5 % 8 - 3.5) * 36, random.between(-125, -85)};
      const int damage = static_cast<int>(random.between(8, 99));
      const bool critical = hit % 11 == 0;
      write(canvas, critical ? std::to_string(damage * 9) + "!" : std::to_string(damage),
            Vec2{160, 112} + thrown * age + Vec2{0, 100 * age * age}, critical ? 2 : 1,
            Color(critical ? "#ffd75e" : "white"));
    }

    fillBox(canvas, {8, 150, 304, 62}, Color("#8f7fd0"));
    fillBox(canvas, {9, 151, 302, 60}, Color("#14102a"));
    canvas.drawImage(icons, 0, 8, 16, 16, 14, 163, 48, 48);
    canvas.setTextAlign("left");
    write(canvas, "Old Merrow", {70, 164}, 1, Color("#ffd75e"));
    canvas.setFillStyle("#ece8ff");
    canvas.fillParagraph(speech.text(), {70, 167, 232, 40}, 1.2, speech.shown());
    canvas.setTextAlign("right");
    if (speech.finished()) write(canvas, controlLabel("next") + " >", {306, 206}, 1, Color("#8f7fd0"));
  }
};

int main(int argc, char** argv) {
  return run<PixelText>(
      argc, argv,
      {.title = "Text", .size = {640, 440}, .actions = {{"next", {Key::Space, Key::PadA, Key::MouseLeft}}}});
}
