// A generative sketch. Strokes follow a field of noise until they meet another, the broad ones first, and ever finer
// ones fill what is left. Each seed paints its own picture.

#include <gesso/gesso.hpp>

#include <algorithm>

using namespace gesso;

constexpr Rect sheet{30, 30, 740, 524};
constexpr double stride = 3;     // From one point of a stroke to the next.
constexpr double paintTime = 5;  // Seconds until the last stroke begins.

/// Which parts of the sheet have paint on them, in cells of two pixels.
struct Coverage {
  static constexpr int columns = 400;
  std::vector<std::uint8_t> cells = std::vector<std::uint8_t>(std::size_t{columns} * 300);

  static int indexOf(Vec2 at) { return static_cast<int>(at.y / 2) * columns + static_cast<int>(at.x / 2); }

  /// Whether the line across a stroke, from `at - side` to `at + side`, is bare.
  bool isFree(Vec2 at, Vec2 side) const {
    const int count = static_cast<int>(length(side)) + 1;
    for (int i = -count; i <= count; ++i) {
      const Vec2 point = at + side * i / count;
      if (!sheet.contains(point) || cells[indexOf(point)]) return false;
    }
    return true;
  }

  void cover(Vec2 at, Vec2 side) {
    const int count = static_cast<int>(length(side)) + 1;
    for (int i = -count; i <= count; ++i) cells[indexOf(at + side * i / count)] = 1;
  }
};

struct Stroke {
  std::vector<Vec2> points;
  double width = 0;
  Color color;
  double start = 0;  // In seconds.

  /// The first `share` of it, as a leaf that is pointed at both ends.
  void draw(Canvas& canvas, double share) const {
    const int last = static_cast<int>(share * static_cast<double>(points.size() - 1));
    if (last < 2) return;
    const auto side = [&](int i) {
      const double t = 1.0 * i / last;
      return perpendicular(points[i + 1] - points[i - 1]) * (width / (4 * stride) * math::pow(4 * t * (1 - t), 0.6));
    };
    canvas.beginPath();
    canvas.moveTo(points[0]);
    for (int i = 1; i < last; ++i) canvas.lineTo(points[i] + side(i));
    canvas.lineTo(points[last]);
    for (int i = last - 1; i > 0; --i) canvas.lineTo(points[i] - side(i));
    canvas.setFillStyle(color);
    canvas.fill();
  }
};

struct Currents {
  Noise wind;
  Noise warmth;
  Coverage coverage;
  std::vector<Stroke> strokes;
  double time = 0;

  void start(Step& step) {
    *this = {};
    wind = Noise({.seed = step.random().next(), .frequency = 1.0 / 420, .octaves = 2, .gain = 0.3});
    warmth = Noise({.seed = step.random().next(), .frequency = 1.0 / 330});
  }

  void update(Step& step) {
    if (step.input().pressed(Key::Space) || step.input().pressed(Key::MouseLeft)) start(step);
    time += step.dt();
    if (time > paintTime) return;
    const double width = 22 * math::pow(0.05, time / paintTime);
    for (int attempt = 0; attempt < 150 / width - 5; ++attempt) tryStroke(step.random(), width);
  }

  Vec2 flowAt(Vec2 at) const { return fromPolar(1.5 * pi * wind(at) - 0.4); }

  /// Follows the flow from `at`, forward for a `way` of 1 and backward for -1.
  void follow(std::vector<Vec2>& points, Vec2 at, double way, double width) const {
    for (int left = 24 + static_cast<int>(2 * width); left > 0; --left) {
      at += flowAt(at) * (way * stride);
      if (!coverage.isFree(at, perpendicular(flowAt(at)) * (width / 2 + 0.8))) return;
      points.push_back(at);
    }
  }

  void tryStroke(Random& random, double width) {
    static const Keyframes<Oklab> palette{{-0.6, "#1d2f8f"}, {-0.3, "#1287b8"}, {-0.1, "#6fdcc8"}, {0.05, "#fff3d0"},
                                          {0.2, "#ffb74a"},  {0.4, "#f2543d"},  {0.65, "#a3185f"}};
    const Vec2 seed = random.inside(sheet);
    if (!coverage.isFree(seed, perpendicular(flowAt(seed)) * (width / 2))) return;
    Stroke stroke{.points = {seed}, .width = width, .color = {}, .start = time};
    follow(stroke.points, seed, -1, width);
    std::ranges::reverse(stroke.points);
    follow(stroke.points, seed, 1, width);
    if (static_cast<double>(stroke.points.size()) * stride < 12 + 8 * width) return;

    // Only as wide as it is drawn, so that later strokes slip in beside its points.
    for (std::size_t i = 0; i < stroke.points.size(); ++i) {
      const double t = static_cast<double>(i) / static_cast<double>(stroke.points.size() - 1);
      const Vec2 at = stroke.points[i];
      const Vec2 side = perpendicular(flowAt(at)) * (width / 2 * math::pow(4 * t * (1 - t), 0.6));
      coverage.cover(at, side);
      coverage.cover(at + flowAt(at) * (stride / 2), side);
    }
    stroke.color = palette(1.3 * warmth(seed) + random.normal(0, 0.11)).color();
    strokes.push_back(std::move(stroke));
  }

  void draw(Canvas& canvas) const {
    const Easing easing = Ease::OutCubic;
    for (const Stroke& stroke : strokes) stroke.draw(canvas, easing((time - stroke.start) / 1.5));
    drawHints(canvas, {{"Space", "paint another"}});
  }
};

int main(int argc, char** argv) { return run<Currents>(argc, argv, {.title = "Flow field", .background = "#0d1024"}); }
