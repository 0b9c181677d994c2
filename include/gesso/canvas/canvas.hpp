#pragma once

#include <gesso/canvas/composite_operation.hpp>
#include <gesso/canvas/paint.hpp>
#include <gesso/image/image.hpp>
#include <gesso/math/rect.hpp>
#include <gesso/path/path2d.hpp>
#include <gesso/text/text_style.hpp>

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gesso {

enum class ImageSmoothingQuality { Low, Medium, High };

struct CanvasOptions {
  double scale = 1;  ///< Device pixels per canvas pixel, as on a HiDPI screen. Drawing code never sees it.
  int threads = 0;   ///< How many threads may draw, up to 64; 0 means one per core. The pixels are the same.
};

/// One circle of `Canvas::fillCircles`.
struct CircleInstance {
  float x = 0;
  float y = 0;
  float radius = 0;
  Color color{};
};

/// One sprite of `Canvas::drawSprites`.
struct SpriteInstance {
  Rect source{};              ///< The part of the image to draw. Pixels outside it never bleed in.
  Transform transform{};      ///< Places the rectangle (0, 0, source.width, source.height).
  Color tint{255, 255, 255};  ///< Multiplies the image, alpha included.
};

/// The web's CanvasRenderingContext2D and its pixels, under the web's names: the attribute `lineWidth` is
/// `setLineWidth` and `lineWidth()`. Keyword attributes take an enum or the web's string.
///
/// A call that a browser ignores or throws on has no effect here, and is reported once through `warnOnce`.
/// Drawing is queued and carried out when pixels are read. Use a canvas from one thread at a time.
class Canvas {
 public:
  /// Transparent black. The size must pass `checkImageSize`, both as given and once scaled.
  Canvas(int width, int height, const CanvasOptions& options = {});
  Canvas(Canvas&& other) noexcept;
  Canvas& operator=(Canvas&& other) noexcept;
  ~Canvas();

  int width() const;
  int height() const;

  // State

  /// Saves nest up to 262,144 deep; deeper ones are only counted, so that each `restore` still finds its own.
  void save();
  void restore();
  /// Clears the pixels, the path, the saved states and every attribute.
  void reset();

  // Transforms

  void scale(double x, double y);
  void rotate(double angle);
  void translate(double x, double y);
  void transform(double a, double b, double c, double d, double e, double f);
  void transform(const Transform& by);
  void setTransform(double a, double b, double c, double d, double e, double f);
  void setTransform(const Transform& to);
  void resetTransform();
  Transform getTransform() const;

  // Compositing

  void setGlobalAlpha(double alpha);
  double globalAlpha() const;
  void setGlobalCompositeOperation(CompositeOperation operation);
  void setGlobalCompositeOperation(std::string_view keyword);
  CompositeOperation globalCompositeOperation() const;

  // Fill and stroke styles

  void setFillStyle(std::string_view css);
  void setFillStyle(const char* css) { setFillStyle(std::string_view(css)); }
  void setFillStyle(Color color);
  void setFillStyle(const Paint& paint);
  Paint fillStyle() const;
  void setStrokeStyle(std::string_view css);
  void setStrokeStyle(const char* css) { setStrokeStyle(std::string_view(css)); }
  void setStrokeStyle(Color color);
  void setStrokeStyle(const Paint& paint);
  Paint strokeStyle() const;

  static CanvasGradient createLinearGradient(double x0, double y0, double x1, double y1);
  static CanvasGradient createRadialGradient(double x0, double y0, double r0, double x1, double y1, double r1);
  static CanvasGradient createConicGradient(double startAngle, double x, double y);
  static CanvasPattern createPattern(const Image& image, Repetition repetition = Repetition::Repeat);
  static CanvasPattern createPattern(const Image& image, std::string_view repetition);
  /// The pattern keeps `canvas` as it is now.
  static CanvasPattern createPattern(const Canvas& canvas, Repetition repetition = Repetition::Repeat);
  static CanvasPattern createPattern(const Canvas& canvas, std::string_view repetition);

  // Lines

  void setLineWidth(double width);
  double lineWidth() const;
  void setLineCap(LineCap cap);
  void setLineCap(std::string_view keyword);
  LineCap lineCap() const;
  void setLineJoin(LineJoin join);
  void setLineJoin(std::string_view keyword);
  LineJoin lineJoin() const;
  void setMiterLimit(double limit);
  double miterLimit() const;
  /// Takes up to 4,096 lengths.
  void setLineDash(std::span<const double> segments);
  void setLineDash(std::initializer_list<double> segments) {
    setLineDash(std::span(segments.begin(), segments.size()));
  }
  std::vector<double> getLineDash() const;
  void setLineDashOffset(double offset);
  double lineDashOffset() const;

  // Shadows and filters

  void setShadowColor(std::string_view css);
  void setShadowColor(const char* css) { setShadowColor(std::string_view(css)); }
  void setShadowColor(Color color);
  Color shadowColor() const;
  void setShadowBlur(double blur);
  double shadowBlur() const;
  void setShadowOffsetX(double offset);
  double shadowOffsetX() const;
  void setShadowOffsetY(double offset);
  double shadowOffsetY() const;
  /// CSS filter functions, such as "blur(4px) sepia(60%)", or "none".
  void setFilter(std::string_view css);
  std::string filter() const;

  // Rectangles

  void clearRect(double x, double y, double width, double height);
  void fillRect(double x, double y, double width, double height);
  void strokeRect(double x, double y, double width, double height);

  // Building the current path

  void beginPath();
  void closePath();
  void moveTo(double x, double y);
  void lineTo(double x, double y);
  void quadraticCurveTo(double cpx, double cpy, double x, double y);
  void bezierCurveTo(double cp1x, double cp1y, double cp2x, double cp2y, double x, double y);
  void arcTo(double x1, double y1, double x2, double y2, double radius);
  void arc(double x, double y, double radius, double startAngle, double endAngle, bool counterclockwise = false);
  void ellipse(double x, double y, double radiusX, double radiusY, double rotation, double startAngle, double endAngle,
               bool counterclockwise = false);
  void rect(double x, double y, double width, double height);
  void roundRect(double x, double y, double width, double height, double radius = 0);
  /// One to four radii, in the order of CSS's `border-radius`.
  void roundRect(double x, double y, double width, double height, std::span<const CornerRadius> radii);
  void roundRect(double x, double y, double width, double height, std::initializer_list<CornerRadius> radii) {
    roundRect(x, y, width, height, std::span(radii.begin(), radii.size()));
  }

  // Using paths

  void fill(FillRule rule = FillRule::NonZero);
  void fill(std::string_view rule);
  void fill(const Path2D& path, FillRule rule = FillRule::NonZero);
  void fill(const Path2D& path, std::string_view rule);
  void stroke();
  void stroke(const Path2D& path);
  void clip(FillRule rule = FillRule::NonZero);
  void clip(std::string_view rule);
  void clip(const Path2D& path, FillRule rule = FillRule::NonZero);
  void clip(const Path2D& path, std::string_view rule);
  /// The point is in canvas pixels: the current transform does not apply to it.
  bool isPointInPath(double x, double y, FillRule rule = FillRule::NonZero) const;
  bool isPointInPath(const Path2D& path, double x, double y, FillRule rule = FillRule::NonZero) const;
  bool isPointInStroke(double x, double y) const;
  bool isPointInStroke(const Path2D& path, double x, double y) const;

  // Text, always UTF-8

  /// A CSS font, such as "bold 16px 'Liberation Sans', sans-serif".
  void setFont(std::string_view css);
  std::string font() const;
  void setTextAlign(TextAlign align);
  void setTextAlign(std::string_view keyword);
  TextAlign textAlign() const;
  void setTextBaseline(TextBaseline baseline);
  void setTextBaseline(std::string_view keyword);
  TextBaseline textBaseline() const;
  void setDirection(Direction direction);
  void setDirection(std::string_view keyword);
  Direction direction() const;
  /// A CSS length, such as "2px" or "0.1em".
  void setLetterSpacing(std::string_view css);
  std::string letterSpacing() const;
  void setWordSpacing(std::string_view css);
  std::string wordSpacing() const;
  void setFontKerning(FontKerning kerning);
  void setFontKerning(std::string_view keyword);
  FontKerning fontKerning() const;
  void setFontStretch(FontStretch stretch);
  void setFontStretch(std::string_view keyword);
  FontStretch fontStretch() const;
  void setFontVariantCaps(FontVariantCaps caps);
  void setFontVariantCaps(std::string_view keyword);
  FontVariantCaps fontVariantCaps() const;
  void setTextRendering(TextRendering rendering);
  void setTextRendering(std::string_view keyword);
  TextRendering textRendering() const;

  void fillText(std::string_view text, double x, double y);
  void fillText(std::string_view text, double x, double y, double maxWidth);
  void strokeText(std::string_view text, double x, double y);
  void strokeText(std::string_view text, double x, double y, double maxWidth);
  TextMetrics measureText(std::string_view text) const;

  // Images. The canvas keeps the pixels alive, so the caller may drop `image` at once.

  void setImageSmoothingEnabled(bool enabled);
  bool imageSmoothingEnabled() const;
  void setImageSmoothingQuality(ImageSmoothingQuality quality);
  void setImageSmoothingQuality(std::string_view keyword);
  ImageSmoothingQuality imageSmoothingQuality() const;

  void drawImage(const Image& image, double dx, double dy);
  void drawImage(const Image& image, double dx, double dy, double dw, double dh);
  void drawImage(const Image& image, double sx, double sy, double sw, double sh, double dx, double dy, double dw,
                 double dh);
  /// `canvas` may be this one.
  void drawImage(const Canvas& canvas, double dx, double dy);
  void drawImage(const Canvas& canvas, double dx, double dy, double dw, double dh);
  void drawImage(const Canvas& canvas, double sx, double sy, double sw, double sh, double dx, double dy, double dw,
                 double dh);

  // Pixels, in canvas pixels whatever the scale

  /// Transparent black outside the canvas. Empty if the size is 0 or over the limits.
  ImageData getImageData(int x, int y, int width, int height) const;
  void putImageData(const ImageData& pixels, int dx, int dy);
  void putImageData(const ImageData& pixels, int dx, int dy, int dirtyX, int dirtyY, int dirtyWidth, int dirtyHeight);

  // Beyond the web's API

  /// Fills each circle in its own colour, under the current transform, clip, alpha and composite operation.
  void fillCircles(std::span<const CircleInstance> circles);
  /// Draws parts of one image, under the current transform, clip, alpha, composite operation and smoothing.
  void drawSprites(const Image& image, std::span<const SpriteInstance> sprites);
  /// Fills `text` wrapped to the width of `box`, from its top, placed by `textAlign`. Lines are `lineHeight` font sizes
  /// apart, and those that do not fit in the box are left out. Returns the height that the whole text needs.
  double fillParagraph(std::string_view text, const Rect& box, double lineHeight = 1.3);

  /// The picture as it is now, in device pixels. Nothing is copied unless the canvas draws again while it is held.
  Image toImage() const;
  /// Writes the picture, in device pixels, as a PNG file. On failure an existing file is left as it was.
  Result<void> savePng(std::string_view path) const;
  /// Carries out the queued drawing now. Reading pixels does that too, so only timing code needs it.
  void flush();

 private:
  friend struct CanvasAccess;
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace gesso
