// How many things fit in a frame? The count rises until the frame rate drops.

#include <gesso/gesso.hpp>

#include <chrono>
#include <cmath>
#include <string>

using namespace gesso;

/// Raises a count once a second while the display keeps up. It reads a clock, so it belongs to `draw`.
class Throttle {
 public:
  int count() const { return static_cast<int>(count_); }

  void countFrame(double displayRate) {
    ++frames_;
    const double seconds = std::chrono::duration<double>(Clock::now() - since_).count();
    if (seconds < 1) return;
    const double rate = frames_ / seconds;
    if (rate < 55) {
      count_ = std::max(least, count_ * std::max(0.6, rate / 58));
      growth_ = 1.04;
    } else if (std::abs(rate - displayRate) < 0.1 * rate) {  // A headless run has no display to keep up with.
      count_ = std::min(most, count_ * growth_);
    }
    frames_ = 0;
    since_ = Clock::now();
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr double least = 1000;
  static constexpr double most = 4'000'000;

  double count_ = least;
  double growth_ = 1.8;
  int frames_ = 0;
  Clock::time_point since_ = Clock::now();
};

struct Stress {
  enum class Kind { Sprites, Circles, Paths };
  Kind kind = Kind::Sprites;
  GESSO_FIELDS(kind)

  void update(Step& step) {
    if (step.input().pressed(Key::Digit1)) kind = Kind::Sprites;
    if (step.input().pressed(Key::Digit2)) kind = Kind::Circles;
    if (step.input().pressed(Key::Digit3)) kind = Kind::Paths;
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    if (std::exchange(shown_, kind) != kind) throttle_ = {};
    throttle_.countFrame(frame.fps);

    // The things lie on a turning sunflower spiral, a batch at a time.
    const int count = throttle_.count();
    const Vec2 turn = fromPolar(2.39996323 + 1e-1 * std::sin(frame.time / 5) / std::sqrt(count));
    Vec2 direction = fromPolar(frame.time / 8);
    SpriteInstance sprites[256];
    CircleInstance circles[256];
    for (int first = 0; first < count; first += 256) {
      const auto size = static_cast<std::size_t>(std::min(256, count - first));
      const int shade = first * shades / count;
      for (std::size_t i = 0; i < size; ++i) {
        direction = direction * turn.x + perpendicular(direction) * turn.y;
        const double out = std::sqrt(static_cast<double>(first + i + 1) / count);
        const Vec2 at{480 + 470 * out * direction.x, 270 + 260 * out * direction.y};
        const int hue = (shade * 3 + static_cast<int>(i % 3) * 2) % shades;
        if (kind == Kind::Sprites) sprites[i] = {{16.0 * hue, 0, 16, 16}, Transform::translation(at - Vec2{8, 8})};
        if (kind == Kind::Circles) circles[i] = {static_cast<float>(at.x), static_cast<float>(at.y), 4, colors_[hue]};
        if (kind == Kind::Paths) drawLeaf(canvas, at, direction * 12, colors_[hue]);
      }
      if (kind == Kind::Sprites) canvas.drawSprites(gems_, {sprites, size});
      if (kind == Kind::Circles) canvas.fillCircles({circles, size});
    }
    drawCount(canvas, frame);
  }

 private:
  static constexpr int shades = 16;

  static void drawLeaf(Canvas& canvas, Vec2 at, Vec2 along, Color color) {
    const Vec2 side = perpendicular(along) * 0.7;
    canvas.setFillStyle(color);
    canvas.beginPath();
    canvas.moveTo(at.x - along.x, at.y - along.y);
    canvas.quadraticCurveTo(at.x + side.x, at.y + side.y, at.x + along.x, at.y + along.y);
    canvas.quadraticCurveTo(at.x - side.x, at.y - side.y, at.x - along.x, at.y - along.y);
    canvas.fill();
  }

  static std::vector<Color> makeColors() {
    std::vector<Color> colors(shades);
    for (int i = 0; i < shades; ++i) colors[i] = Color::hsl(170 + 200.0 * i / shades, 0.8, 0.62);
    return colors;
  }

  Image makeGems() const {
    Canvas sheet(16 * shades, 16);
    for (const Color color : colors_) {
      sheet.setFillStyle(color);
      sheet.fill(Path2D("M4 2h8l3 4l-7 9l-7-9z"));
      sheet.setFillStyle("#fff7");
      sheet.fill(Path2D("M4 2h4l-3 4H1zM8 2l3 4l-3 9l-3-9z"));
      sheet.translate(16, 0);
    }
    return sheet.toImage();
  }

  void drawCount(Canvas& canvas, const Frame& frame) const {
    constexpr const char* names[] = {" sprites", " circles", " paths"};
    canvas.setFillStyle("#0b1020e8");
    canvas.beginPath();
    canvas.roundRect(320, 222, 320, 96, 16);
    canvas.fill();
    drawLabel(canvas, std::to_string(throttle_.count()) + names[static_cast<int>(kind)], {480, 270},
              {.size = 32, .align = TextAlign::Center, .bold = true});
    drawLabel(canvas, std::to_string(std::lround(frame.fps)) + " frames a second", {480, 298},
              {.color = "#9fb0d0", .align = TextAlign::Center});
    drawHints(canvas, {{"1", "sprites"}, {"2", "circles"}, {"3", "paths"}});
  }

  std::vector<Color> colors_ = makeColors();
  Image gems_ = makeGems();
  mutable Throttle throttle_;
  mutable Kind shown_ = kind;
  GESSO_SKIP(colors_, gems_, throttle_, shown_)
};

int main(int argc, char** argv) {
  return run<Stress>(argc, argv, {.title = "Stress", .size = {960, 540}, .background = "#0b1020"});
}
