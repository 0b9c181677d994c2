// Reads its input as Canvas calls. To see them, set GESSO_FUZZ_TRACE to the name of a trace file to write.

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/canvas/trace/trace_recorder.hpp>

#include <array>
#include <cmath>
#include <cstdlib>
#include <tuple>

#include "fuzz.hpp"

namespace {

using namespace gesso;

class Player {
 public:
  Player(std::string_view input, Canvas& canvas) : input_(input), canvas_(canvas) {}

  void play() {
    while (!input_.empty()) {
      switch (byte() % 4) {
        case 0: changeState(); break;
        case 1: changeStyle(); break;
        case 2: byte() % 4 == 0 ? addTo(path_) : addTo(canvas_); break;
        default: draw();
      }
    }
  }

 private:
  std::uint8_t byte() {
    if (input_.empty()) return 0;
    const char first = input_.front();
    input_.remove_prefix(1);
    return first;
  }

  template <typename T, std::size_t size>
  T oneOf(const T (&choices)[size]) {
    return choices[byte() % size];
  }

  /// Mostly on or near the canvas.
  double number() {
    static constexpr double extremes[] = {0,   1,   0.5, pi,   tau,  1e-3,  1e-7,  1e-40,    5e-324, 4096,
                                          1e6, 2e9, 3e9, 1e15, 1e38, 1e150, 1e308, INFINITY, NAN};
    const int first = byte();
    if (first < 200) return first * 0.4 - 16;
    return first % 2 == 0 ? oneOf(extremes) : -oneOf(extremes);
  }

  template <typename T>
  T next() {
    if constexpr (std::is_same_v<T, double>) {
      return number();
    } else if constexpr (std::is_same_v<T, int>) {
      return oneOf({0, 1, -1, 7, 30, -20, 100, INT32_MAX, INT32_MIN});
    } else if constexpr (std::is_same_v<T, Color>) {
      return {byte(), 90, 200, byte()};
    } else {
      return static_cast<T>(byte() % 2);
    }
  }

  /// Calls `method` with arguments from the input. A braced list reads them in order.
  template <typename Target, typename... Parameters>
  void fillIn(Target& target, void (Target::*method)(Parameters...)) {
    std::apply([&](auto... each) { (target.*method)(each...); }, std::tuple<Parameters...>{next<Parameters>()...});
  }

  Vec2 point() { return {number(), number()}; }

  template <std::size_t count>
  std::array<double, count> numbers() {
    std::array<double, count> all;
    for (double& each : all) each = number();
    return all;
  }
  Transform matrix() { return {number(), number(), number(), number(), number(), number()}; }
  Rect rect() { return {number(), number(), number(), number()}; }

  void changeState() {
    switch (byte() % 10) {
      case 0: return canvas_.save();
      case 1: return canvas_.restore();
      case 2: return byte() == 0 ? canvas_.reset() : canvas_.resetTransform();
      case 3: return canvas_.scale(point());
      case 4: return fillIn(canvas_, &Canvas::rotate);
      case 5: return canvas_.translate(point());
      case 6: return canvas_.setTransform(matrix());
      case 7: return canvas_.clip(next<FillRule>());
      case 8: return canvas_.clip(path_);
      default: return canvas_.beginPath();
    }
  }

  Paint paint() {
    const int kind = byte() % 5;
    if (kind == 0) return next<Color>();
    if (kind == 1) {
      CanvasPattern pattern = Canvas::createPattern(image_, static_cast<Repetition>(byte() % 4));
      pattern.setTransform(matrix());
      return pattern;
    }
    CanvasGradient gradient = kind == 2   ? std::apply(Canvas::createLinearGradient, numbers<4>())
                              : kind == 3 ? std::apply(Canvas::createRadialGradient, numbers<6>())
                                          : std::apply(Canvas::createConicGradient, numbers<3>());
    for (int stops = byte() % 4; stops > 0; --stops) {
      const double offset = byte() / 255.0;
      gradient.addColorStop(offset, next<Color>());
    }
    return gradient;
  }

  void changeStyle() {
    switch (byte() % 18) {
      case 0: return canvas_.setFillStyle(paint());
      case 1: return canvas_.setStrokeStyle(paint());
      case 2: return canvas_.setGlobalAlpha(byte() / 255.0);
      case 3: return canvas_.setGlobalCompositeOperation(static_cast<CompositeOperation>(byte() % 26));
      case 4: return canvas_.setLineWidth(number());
      case 5: return canvas_.setLineCap(static_cast<LineCap>(byte() % 3));
      case 6: return canvas_.setLineJoin(static_cast<LineJoin>(byte() % 3));
      case 7: return canvas_.setMiterLimit(number());
      case 8: return canvas_.setLineDash(numbers<2>());
      case 9: return canvas_.setLineDashOffset(number());
      case 10: return canvas_.setShadowColor(next<Color>());
      case 11: return canvas_.setShadowBlur(number());
      case 12: return next<bool>() ? canvas_.setShadowOffsetX(number()) : canvas_.setShadowOffsetY(number());
      case 13:
        return canvas_.setFilter(oneOf({"none", "blur(2px)", "blur(1e9px)", "contrast(1e30) invert(1)",
                                        "drop-shadow(3px -1e9px 2px red)", "sepia(1) drop-shadow(2px 2px) blur(1px)"}));
      case 14:
        return canvas_.setFont(oneOf({"12px serif", "italic bold 50px monospace", "1e9px serif", "1e-9px serif"}));
      case 15: return canvas_.setLetterSpacing(oneOf({"0px", "-9px", "1e30em"}));
      case 16: return canvas_.setImageSmoothingEnabled(next<bool>());
      default: return canvas_.setImageSmoothingQuality(static_cast<ImageSmoothingQuality>(byte() % 3));
    }
  }

  template <typename Target>
  void addTo(Target& target) {
    switch (byte() % 10) {
      case 0: return target.closePath();
      case 1: return target.moveTo(point());
      case 2: return target.lineTo(point());
      case 3: return fillIn<Target, double, double, double, double>(target, &Target::quadraticCurveTo);
      case 4: return fillIn<Target, double, double, double, double, double, double>(target, &Target::bezierCurveTo);
      case 5: return fillIn<Target, double, double, double, double, double>(target, &Target::arcTo);
      case 6: return fillIn<Target, double, double, double, double, double, bool>(target, &Target::arc);
      case 7: return fillIn(target, &Target::ellipse);
      case 8: return target.rect(rect());
      default: {
        const auto [x, y, width, height] = rect();
        return target.roundRect(x, y, width, height, {number(), {number(), number()}});
      }
    }
  }

  void draw() {
    const char* const text = "Ag 日🙂";
    const auto [x, y, width, height] = rect();
    switch (byte() % 17) {
      case 0: return canvas_.fill(next<FillRule>());
      case 1: return canvas_.stroke();
      case 2: return canvas_.fill(path_);
      case 3: return canvas_.stroke(path_);
      case 4: return canvas_.fillRect(x, y, width, height);
      case 5: return canvas_.strokeRect(x, y, width, height);
      case 6: return canvas_.clearRect(x, y, width, height);
      case 7: return canvas_.fillText(text, x, y, width);
      case 8: return canvas_.strokeText(text, x, y);
      case 9: return void(canvas_.fillParagraph(text, {x, y, width, height}, number()));
      case 10: return canvas_.drawImage(canvas_, x, y, width, height);
      case 11: {
        const Rect part = rect();
        return canvas_.drawImage(image_, part.x, part.y, part.width, part.height, x, y, width, height);
      }
      case 12: return canvas_.drawSprites(image_, {{{{x, y, width, height}, matrix(), next<Color>()}}});
      case 13:
        return canvas_.fillCircles(
            {{{static_cast<float>(x), static_cast<float>(y), static_cast<float>(width), next<Color>()}}});
      case 14: return void(canvas_.isPointInPath(x, y) + canvas_.isPointInStroke(x, y));
      case 15: {
        const std::array<int, 6> n{next<int>(), next<int>(), next<int>(), next<int>(), next<int>(), next<int>()};
        return canvas_.putImageData(canvas_.getImageData(n[5], n[4], 9, -5), n[0], n[1], n[2], n[3], n[4], n[5]);
      }
      default: image_ = canvas_.toImage();
    }
  }

  std::string_view input_;
  Canvas& canvas_;
  Path2D path_;
  Image image_{ImageData(3, 2)};
};

}  // namespace

void fuzz(std::string_view input) {
  Canvas canvas(47, 38, {.threads = 1});
  std::optional<TraceRecorder> recorder;
  if (const char* path = std::getenv("GESSO_FUZZ_TRACE")) recorder = *TraceRecorder::start(canvas, path);
  Player(input, canvas).play();
  // Most drawing is still queued, so the trace is usually in place before anything goes wrong.
  if (recorder) GESSO_ASSERT(recorder->finish(), "the trace could not be written");
  canvas.flush();
}
