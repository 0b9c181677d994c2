#pragma once

#include <gesso/canvas/image/image.hpp>
#include <gesso/sim/math/color.hpp>
#include <gesso/sim/math/transform.hpp>

#include <memory>
#include <string_view>
#include <variant>

namespace gesso {

namespace detail {
struct GradientData;
struct PatternData;
}  // namespace detail

/// Made by `Canvas::createLinearGradient` and its siblings; it works on any canvas.
/// As on the web, copies are the same gradient: a stop added after `setFillStyle` shows in later drawing.
class CanvasGradient {
 public:
  /// Ignored if `offset` is outside 0 to 1, the colour is invalid, or the gradient has 65,536 stops.
  void addColorStop(double offset, Color color);
  void addColorStop(double offset, std::string_view css);
  void addColorStop(double offset, const char* css) { addColorStop(offset, std::string_view(css)); }
  void addColorStop(double offset, const std::string& css) { addColorStop(offset, std::string_view(css)); }

  /// False if it was made from arguments that a browser throws on. Setting it as a style is then ignored.
  bool valid() const { return data_ != nullptr; }
  friend bool operator==(const CanvasGradient&, const CanvasGradient&) = default;

 private:
  friend struct PaintAccess;
  friend const detail::StateType& describeResource(detail::TypeTag<CanvasGradient>);
  std::shared_ptr<detail::GradientData> data_;
};

/// Along which axes a pattern repeats.
enum class Repetition { Repeat, RepeatX, RepeatY, NoRepeat };

/// Made by `Canvas::createPattern`; it works on any canvas. Copies are the same pattern.
class CanvasPattern {
 public:
  /// Places the image within the pattern. Ignored if a number is not finite.
  void setTransform(const Transform& transform);

  /// False if it was made from an empty image. Setting it as a style is then ignored.
  bool valid() const { return data_ != nullptr; }
  friend bool operator==(const CanvasPattern&, const CanvasPattern&) = default;

 private:
  friend struct PaintAccess;
  friend const detail::StateType& describeResource(detail::TypeTag<CanvasPattern>);
  std::shared_ptr<detail::PatternData> data_;
};

/// What shapes are filled or stroked with.
using Paint = std::variant<Color, CanvasGradient, CanvasPattern>;

}  // namespace gesso
