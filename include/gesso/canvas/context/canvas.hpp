#pragma once

#include <gesso/canvas/context/paint.hpp>
#include <gesso/canvas/context/sprite_batch.hpp>
#include <gesso/canvas/display_list/composite_operation.hpp>
#include <gesso/canvas/image/image.hpp>
#include <gesso/canvas/path/path2d.hpp>
#include <gesso/canvas/path/path_measure.hpp>
#include <gesso/canvas/shader/shader.hpp>
#include <gesso/canvas/text/text_shapes.hpp>
#include <gesso/canvas/text/text_span.hpp>
#include <gesso/canvas/text/text_style.hpp>
#include <gesso/sim/math/circle_instance.hpp>
#include <gesso/sim/math/rect.hpp>

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gesso {

/// How much work goes into smoothing a scaled image.
enum class ImageSmoothingQuality { Low, Medium, High };

/// How a `Canvas` makes its pixels.
struct CanvasOptions {
  double scale = 1;  ///< Device pixels per canvas pixel, as on a HiDPI screen. Drawing code never sees it.
  int threads = 0;   ///< How many threads may draw, up to 64; 0 means one per core. The pixels are the same.
};

/// How `Canvas::beginLayer` treats its layer.
struct LayerOptions {
  /// As `setFilter` takes, but its lengths follow the transform. It comes before the canvas's own filter.
  std::string_view filter{};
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

  /// In canvas pixels, whatever the scale.
  int width() const;
  /// In canvas pixels, whatever the scale.
  int height() const;
  /// Device pixels per canvas pixel. Another canvas of this scale is as sharp as this one.
  double pixelScale() const;

  // State

  /// Saves nest up to 262,144 deep; deeper ones are only counted, so that each `restore` still finds its own.
  void save();
  /// Brings back the state of the matching `save`, if there is one.
  void restore();
  /// Clears the pixels, the path, the saved states and every attribute.
  void reset();

  /// Saves the state, and gathers all drawing until `endLayer` into one picture. The global alpha, the composite
  /// operation, the shadow, the filter and the shader apply to that as a whole, and start afresh inside it.
  /// Layers nest up to 32 deep.
  void beginLayer();
  void beginLayer(const LayerOptions& options);
  /// Brings back the state of the matching `beginLayer`, and draws the layer with it.
  void endLayer();

  // Transforms

  /// Stretches later drawing from the origin.
  void scale(double x, double y);
  void scale(Vec2 by) { scale(by.x, by.y); }
  /// Turns later drawing clockwise about the origin, in radians.
  void rotate(double angle);
  /// Moves the origin.
  void translate(double x, double y);
  void translate(Vec2 by) { translate(by.x, by.y); }
  /// Applies a matrix to later drawing, before the current transform.
  void transform(double a, double b, double c, double d, double e, double f);
  void transform(const Transform& by);
  /// Replaces the current transform.
  void setTransform(double a, double b, double c, double d, double e, double f);
  void setTransform(const Transform& to);
  /// Goes back to no transform.
  void resetTransform();
  /// The current transform, without the canvas's own scale.
  Transform getTransform() const;

  // Compositing

  /// Multiplies the alpha of all drawing; from 0 to 1.
  void setGlobalAlpha(double alpha);
  double globalAlpha() const;
  /// How new drawing combines with what is there; "source-over" at first.
  void setGlobalCompositeOperation(CompositeOperation operation);
  void setGlobalCompositeOperation(std::string_view keyword);
  CompositeOperation globalCompositeOperation() const;

  // Fill and stroke styles

  /// The colour, gradient or pattern of fills and text; black at first.
  void setFillStyle(std::string_view css);
  void setFillStyle(const char* css) { setFillStyle(std::string_view(css)); }
  void setFillStyle(const std::string& css) { setFillStyle(std::string_view(css)); }
  void setFillStyle(Color color);
  void setFillStyle(const Paint& paint);
  Paint fillStyle() const;
  /// The colour, gradient or pattern of strokes; black at first.
  void setStrokeStyle(std::string_view css);
  void setStrokeStyle(const char* css) { setStrokeStyle(std::string_view(css)); }
  void setStrokeStyle(const std::string& css) { setStrokeStyle(std::string_view(css)); }
  void setStrokeStyle(Color color);
  void setStrokeStyle(const Paint& paint);
  Paint strokeStyle() const;

  /// Runs along the line from (x0, y0) to (x1, y1).
  static CanvasGradient createLinearGradient(double x0, double y0, double x1, double y1);
  /// Runs from one circle to another.
  static CanvasGradient createRadialGradient(double x0, double y0, double r0, double x1, double y1, double r1);
  /// Runs clockwise around (x, y).
  static CanvasGradient createConicGradient(double startAngle, double x, double y);
  /// Tiles an image from the origin.
  static CanvasPattern createPattern(const Image& image, Repetition repetition = Repetition::Repeat);
  static CanvasPattern createPattern(const Image& image, std::string_view repetition);
  /// The pattern keeps `canvas` as it is now.
  static CanvasPattern createPattern(const Canvas& canvas, Repetition repetition = Repetition::Repeat);
  static CanvasPattern createPattern(const Canvas& canvas, std::string_view repetition);

  // Lines

  /// The width of strokes; above 0, and 1 at first.
  void setLineWidth(double width);
  double lineWidth() const;
  /// How strokes end; "butt" at first.
  void setLineCap(LineCap cap);
  void setLineCap(std::string_view keyword);
  LineCap lineCap() const;
  /// How the corners of strokes look; "miter" at first.
  void setLineJoin(LineJoin join);
  void setLineJoin(std::string_view keyword);
  LineJoin lineJoin() const;
  /// A mitre longer than this many line widths becomes a bevel; 10 at first.
  void setMiterLimit(double limit);
  double miterLimit() const;
  /// Takes up to 4,096 lengths.
  void setLineDash(std::span<const double> segments);
  void setLineDash(std::initializer_list<double> segments) {
    setLineDash(std::span(segments.begin(), segments.size()));
  }
  std::vector<double> getLineDash() const;
  /// How far into the dash pattern a stroke starts.
  void setLineDashOffset(double offset);
  double lineDashOffset() const;

  // Shadows and filters

  /// A shadow is drawn if this is not transparent, and it has a blur or an offset.
  void setShadowColor(std::string_view css);
  void setShadowColor(const char* css) { setShadowColor(std::string_view(css)); }
  void setShadowColor(const std::string& css) { setShadowColor(std::string_view(css)); }
  void setShadowColor(Color color);
  Color shadowColor() const;
  /// Twice the standard deviation of the shadow's blur. The transform does not apply to it.
  void setShadowBlur(double blur);
  double shadowBlur() const;
  /// Moves the shadow right. The transform does not apply to it.
  void setShadowOffsetX(double offset);
  double shadowOffsetX() const;
  /// Moves the shadow down. The transform does not apply to it.
  void setShadowOffsetY(double offset);
  double shadowOffsetY() const;
  /// CSS filter functions, such as "blur(4px) sepia(60%)", or "none". gesso adds `fill`, `outline`, `palette`,
  /// `color-matrix` and `bloom`.
  void setFilter(std::string_view css);
  std::string filter() const;

  // Rectangles

  /// Makes a rectangle transparent black.
  void clearRect(double x, double y, double width, double height);
  void clearRect(const Rect& box) { clearRect(box.x, box.y, box.width, box.height); }
  /// Fills a rectangle, and leaves the current path alone.
  void fillRect(double x, double y, double width, double height);
  void fillRect(const Rect& box) { fillRect(box.x, box.y, box.width, box.height); }
  /// Outlines a rectangle, and leaves the current path alone.
  void strokeRect(double x, double y, double width, double height);
  void strokeRect(const Rect& box) { strokeRect(box.x, box.y, box.width, box.height); }

  // Building the current path

  /// Empties the current path.
  void beginPath();
  /// Joins the subpath to its start, and begins another there.
  void closePath();
  /// Begins a subpath.
  void moveTo(double x, double y);
  void moveTo(Vec2 to) { moveTo(to.x, to.y); }
  /// Adds a straight line.
  void lineTo(double x, double y);
  void lineTo(Vec2 to) { lineTo(to.x, to.y); }
  /// Adds a curve with one control point.
  void quadraticCurveTo(double cpx, double cpy, double x, double y);
  void quadraticCurveTo(Vec2 control, Vec2 to) { quadraticCurveTo(control.x, control.y, to.x, to.y); }
  /// Adds a curve with two control points.
  void bezierCurveTo(double cp1x, double cp1y, double cp2x, double cp2y, double x, double y);
  void bezierCurveTo(Vec2 first, Vec2 second, Vec2 to) {
    bezierCurveTo(first.x, first.y, second.x, second.y, to.x, to.y);
  }
  /// Rounds the corner at (x1, y1) on the way toward (x2, y2).
  void arcTo(double x1, double y1, double x2, double y2, double radius);
  void arcTo(Vec2 corner, Vec2 toward, double radius) { arcTo(corner.x, corner.y, toward.x, toward.y, radius); }
  /// Adds part of a circle, joined to the path by a line. Angles are clockwise from the right.
  void arc(double x, double y, double radius, double startAngle, double endAngle, bool counterclockwise = false);
  void arc(Vec2 center, double radius, double startAngle, double endAngle, bool counterclockwise = false) {
    arc(center.x, center.y, radius, startAngle, endAngle, counterclockwise);
  }
  /// As `arc`, with two radii, turned by `rotation`.
  void ellipse(double x, double y, double radiusX, double radiusY, double rotation, double startAngle, double endAngle,
               bool counterclockwise = false);
  /// Adds a rectangle as a closed subpath.
  void rect(double x, double y, double width, double height);
  void rect(const Rect& box) { rect(box.x, box.y, box.width, box.height); }
  /// Adds a rectangle with round corners as a closed subpath.
  void roundRect(double x, double y, double width, double height, double radius = 0);
  void roundRect(const Rect& box, double radius = 0) { roundRect(box.x, box.y, box.width, box.height, radius); }
  /// One to four radii, in the order of CSS's `border-radius`.
  void roundRect(double x, double y, double width, double height, std::span<const CornerRadius> radii);
  void roundRect(double x, double y, double width, double height, std::initializer_list<CornerRadius> radii) {
    roundRect(x, y, width, height, std::span(radii.begin(), radii.size()));
  }

  // Using paths

  /// Fills the current path, or `path`.
  void fill(FillRule rule = FillRule::NonZero);
  void fill(std::string_view rule);
  void fill(const Path2D& path, FillRule rule = FillRule::NonZero);
  void fill(const Path2D& path, std::string_view rule);
  /// Outlines the current path, or `path`.
  void stroke();
  void stroke(const Path2D& path);
  /// Keeps later drawing inside the current path, or `path`, until a `restore`.
  void clip(FillRule rule = FillRule::NonZero);
  void clip(std::string_view rule);
  void clip(const Path2D& path, FillRule rule = FillRule::NonZero);
  void clip(const Path2D& path, std::string_view rule);
  /// The point is in canvas pixels: the current transform does not apply to it.
  bool isPointInPath(double x, double y, FillRule rule = FillRule::NonZero) const;
  bool isPointInPath(Vec2 point, FillRule rule = FillRule::NonZero) const {
    return isPointInPath(point.x, point.y, rule);
  }
  bool isPointInPath(const Path2D& path, double x, double y, FillRule rule = FillRule::NonZero) const;
  /// As `isPointInPath`, for what `stroke` would cover.
  bool isPointInStroke(double x, double y) const;
  bool isPointInStroke(const Path2D& path, double x, double y) const;

  // Text, always UTF-8

  /// A CSS font, such as "bold 16px 'Liberation Sans', sans-serif".
  void setFont(std::string_view css);
  std::string font() const;
  /// Which part of a line of text lies at its x; "start" at first.
  void setTextAlign(TextAlign align);
  void setTextAlign(std::string_view keyword);
  TextAlign textAlign() const;
  /// Which part of a line of text lies at its y; "alphabetic" at first.
  void setTextBaseline(TextBaseline baseline);
  void setTextBaseline(std::string_view keyword);
  TextBaseline textBaseline() const;
  /// The base direction of text, which also decides what "start" and "end" mean.
  void setDirection(TextDirection direction);
  void setDirection(std::string_view keyword);
  TextDirection direction() const;
  /// The language of the text, such as "zh-Hans" or "ja", which chooses fallback fonts and the forms of letters.
  /// "inherit" is the system's.
  void setLang(std::string_view tag);
  std::string lang() const;
  /// A CSS length, such as "2px" or "0.1em".
  void setLetterSpacing(std::string_view css);
  std::string letterSpacing() const;
  /// A CSS length, added to each space.
  void setWordSpacing(std::string_view css);
  std::string wordSpacing() const;
  /// Whether the font's kerning is used.
  void setFontKerning(FontKerning kerning);
  void setFontKerning(std::string_view keyword);
  FontKerning fontKerning() const;
  /// Chooses among a family's narrow and wide faces.
  void setFontStretch(FontStretch stretch);
  void setFontStretch(std::string_view keyword);
  FontStretch fontStretch() const;
  /// Small capitals and their relatives.
  void setFontVariantCaps(FontVariantCaps caps);
  void setFontVariantCaps(std::string_view keyword);
  FontVariantCaps fontVariantCaps() const;
  /// "geometricPrecision" keeps filled text off the pixel grid, so that it glides as it moves. "pixelated" draws
  /// any font in whole pixels, with no smoothing. The rest change nothing.
  void setTextRendering(TextRendering rendering);
  void setTextRendering(std::string_view keyword);
  TextRendering textRendering() const;

  /// Fills one line, squeezed to `maxWidth` if it is wider.
  void fillText(std::string_view text, double x, double y);
  void fillText(std::string_view text, double x, double y, double maxWidth);
  void fillText(std::string_view text, Vec2 at) { fillText(text, at.x, at.y); }
  void fillText(std::string_view text, Vec2 at, double maxWidth) { fillText(text, at.x, at.y, maxWidth); }
  /// As `fillText`, but outlines the letters.
  void strokeText(std::string_view text, double x, double y);
  void strokeText(std::string_view text, double x, double y, double maxWidth);
  void strokeText(std::string_view text, Vec2 at) { strokeText(text, at.x, at.y); }
  void strokeText(std::string_view text, Vec2 at, double maxWidth) { strokeText(text, at.x, at.y, maxWidth); }
  /// The size of one line in the current font. It differs between machines.
  TextMetrics measureText(std::string_view text) const;

  // Images. The canvas keeps the pixels alive, so the caller may drop `image` at once.

  /// Whether scaled images are smoothed. Turn it off for pixel art.
  void setImageSmoothingEnabled(bool enabled);
  bool imageSmoothingEnabled() const;
  /// How well they are smoothed; "low" at first.
  void setImageSmoothingQuality(ImageSmoothingQuality quality);
  void setImageSmoothingQuality(std::string_view keyword);
  ImageSmoothingQuality imageSmoothingQuality() const;

  /// Draws an image at (dx, dy), or stretched over a rectangle, or only its part at (sx, sy).
  void drawImage(const Image& image, double dx, double dy);
  void drawImage(const Image& image, double dx, double dy, double dw, double dh);
  void drawImage(const Image& image, Vec2 corner) { drawImage(image, corner.x, corner.y); }
  template <typename = void>  // So that `{x, y}` is a point.
  void drawImage(const Image& image, const Rect& box) {
    drawImage(image, box.x, box.y, box.width, box.height);
  }
  void drawImage(const Image& image, double sx, double sy, double sw, double sh, double dx, double dy, double dw,
                 double dh);
  /// `canvas` may be this one.
  void drawImage(const Canvas& canvas, double dx, double dy);
  void drawImage(const Canvas& canvas, double dx, double dy, double dw, double dh);
  void drawImage(const Canvas& canvas, Vec2 corner) { drawImage(canvas, corner.x, corner.y); }
  template <typename = void>
  void drawImage(const Canvas& canvas, const Rect& box) {
    drawImage(canvas, box.x, box.y, box.width, box.height);
  }
  void drawImage(const Canvas& canvas, double sx, double sy, double sw, double sh, double dx, double dy, double dw,
                 double dh);

  // Pixels, in canvas pixels whatever the scale

  /// Transparent black outside the canvas. Empty if the size is 0 or over the limits.
  ImageData getImageData(int x, int y, int width, int height) const;
  /// Replaces pixels, whatever the transform, clip, alpha and composite operation are.
  void putImageData(const ImageData& pixels, int dx, int dy);
  void putImageData(const ImageData& pixels, int dx, int dy, int dirtyX, int dirtyY, int dirtyWidth, int dirtyHeight);

  // Beyond the web's API

  /// Fills each circle in its own colour, under the current transform, clip, alpha and composite operation.
  void fillCircles(std::span<const CircleInstance> circles);
  /// Draws parts of one image, under the current transform, clip, alpha, composite operation and smoothing.
  void drawSprites(const Image& image, std::span<const SpriteInstance> sprites);
  /// The same for sprites that each show one of `frames`.
  void drawSprites(const Image& image, std::span<const Rect> frames, std::span<const CompactSprite> sprites);
  /// The same for sprites that were gathered once. `tint` multiplies each one's own.
  void drawSprites(const SpriteBatch& batch, Color tint = {255, 255, 255});
  /// Passes each later drawing, or layer, through a shader, after the filter. An empty one turns that off. `reach` is
  /// the room, in canvas pixels and up to 1,024, that the shader needs around what is drawn.
  void setShader(const Shader& shader, std::vector<Uniform> uniforms = {}, double reach = 0);
  /// Shows this frame of a game's own canvas through a shader, in place of `RunOptions::postShader`.
  void setPostShader(const Shader& shader, std::vector<Uniform> uniforms = {});
  /// Fills `text` wrapped to the width of `box`, from its top, placed by `textAlign`. Lines are `lineHeight` font sizes
  /// apart, and those after the first that do not fit are left out. Returns the height that the whole text needs.
  double fillParagraph(std::string_view text, const Rect& box, double lineHeight = 1.3);
  /// The same with colours and icons, for up to 16,384 bytes. Only the first `letters` are drawn, each where it lies in
  /// the whole text; a `Typewriter` counts them up.
  double fillParagraph(std::span<const TextSpan> text, const Rect& box, double lineHeight = 1.3,
                       int letters = allLetters);
  double fillParagraph(std::initializer_list<TextSpan> text, const Rect& box, double lineHeight = 1.3,
                       int letters = allLetters) {
    return fillParagraph(std::span(text.begin(), text.size()), box, lineHeight, letters);
  }
  /// What `fillText` would draw at a point, as outlines: whole, and by cluster and word. For up to 16,384 bytes.
  TextShapes textShapes(std::string_view text, Vec2 at = {}) const;
  /// The same for `fillParagraph`.
  TextShapes paragraphShapes(std::string_view text, const Rect& box, double lineHeight = 1.3) const;
  /// The same along a path, aligned to the point that is `distance` from its start. Clusters beyond its ends are left
  /// out, unless it ends where it starts: they then go round.
  TextShapes textShapesAlong(std::string_view text, const PathMeasure& path, double distance = 0) const;
  /// Fills its outline, and draws its emoji.
  void fillText(const TextShape& shape);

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
