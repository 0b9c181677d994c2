#pragma once

#include <gesso/canvas/context/paint.hpp>
#include <gesso/canvas/path/path2d.hpp>
#include <gesso/sim/core/result.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gesso {

class Canvas;

namespace detail {
struct SvgData;
}

/// One shape of an `Svg`, with every transform applied, so that it lies where `draw(canvas)` shows it.
/// Clips, masks, filters and patterns are not part of it.
struct SvgShape {
  std::string id{};  ///< Its own, or else that of the nearest group that has one.
  Path2D path{};
  std::optional<Paint> fill{};  ///< Nothing for "none".
  FillRule fillRule = FillRule::NonZero;
  std::optional<Paint> stroke{};  ///< Nothing for "none".
  double lineWidth = 1;
  LineCap lineCap = LineCap::Butt;
  LineJoin lineJoin = LineJoin::Miter;
  double miterLimit = 4;
  std::vector<double> lineDash{};
  double lineDashOffset = 0;
  double opacity = 1;  ///< Its own, times that of its groups.
};

/// How an `Svg` is drawn.
struct SvgDrawOptions {
  Color color{};            ///< Of fills and strokes in `currentColor`, where the file sets no `color`.
  std::string_view part{};  ///< The id of the one element to draw, in its place. Empty for all.
};

/// A vector picture from an SVG file. It never changes, and is cheap to copy.
///
///     const Svg logo = *loadSvg("logo.svg");
///     logo.draw(canvas, {20, 20, 200, 200});                 // sharp at any size
///     canvas.stroke(PathMeasure(logo.path("mark")).part(0, 80));
class Svg {
 public:
  /// An empty picture, which draws nothing.
  Svg() = default;

  /// Whether it came from no file.
  bool empty() const { return !data_; }
  /// In pixels, from the file's `width` and `height`, or else its `viewBox`.
  Vec2 size() const;

  /// Draws it at its own size at the origin, or fitted to `box` as its `preserveAspectRatio` says. As with an image,
  /// the canvas's alpha, composite operation, shadow, filter and shader apply to the whole, and no state changes.
  void draw(Canvas& canvas) const;
  void draw(Canvas& canvas, const Rect& box, const SvgDrawOptions& options = {}) const;

  /// The ids of the elements that it draws, in the order of drawing.
  std::vector<std::string> ids() const;
  /// The shapes of the element `id`, or of the whole picture, in the order of drawing. An unknown id is reported.
  std::vector<SvgShape> shapes(std::string_view id = {}) const;
  /// The paths of those shapes as one.
  Path2D path(std::string_view id = {}) const;

  /// Whether both are copies of one picture.
  friend bool operator==(const Svg&, const Svg&) = default;

 private:
  friend struct SvgAccess;
  friend const detail::StateType& describeResource(detail::TypeTag<Svg>);
  std::shared_ptr<const detail::SvgData> data_;
};

/// Reads an SVG file, gzipped or not, and no other file. Each feature that is left out gives one warning.
/// `path` is UTF-8. Safe on any thread.
Result<Svg> loadSvg(std::string_view path);
/// The same for a file in memory. `name` starts any message.
Result<Svg> decodeSvg(std::span<const std::uint8_t> bytes, std::string_view name);
/// The same for text.
Result<Svg> decodeSvg(std::string_view text, std::string_view name);

}  // namespace gesso
