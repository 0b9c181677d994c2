// The canvas's text as shapes.

#include <gesso/canvas/path/path_measure.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "canvas/context/canvas_impl.hpp"
#include "canvas/context/paragraph.hpp"
#include "canvas/lettering/clusters.hpp"
#include "canvas/lettering/pixel_line.hpp"
#include "canvas/text/provider.hpp"
#include "sim/core/utf8.hpp"

namespace gesso {
namespace lettering {
namespace {

constexpr std::size_t maxShapeBytes = 16384;

bool acceptsText(std::string_view text) {
  if (text.size() > maxShapeBytes) warnOnce("text as shapes is over the limit of 16,384 bytes, so it is left out");
  return text.size() <= maxShapeBytes;
}

/// A line as the fonts set it.
struct SetLine {
  std::string text;
  std::vector<Cluster> clusters{};
  std::vector<std::size_t> wordEnds{};
  Vec2 origin{};  ///< From the point that it is aligned to.
  double ascent = 0;
  double descent = 0;
};

SetLine setLine(std::string_view utf8, const text::Style& style, double scale) {
  SetLine line{asOneLine(utf8)};
  line.clusters = setsInPixels(style) ? outlinesOf(setInPixels(line.text, style)) : clustersOf(line.text, style, scale);
  for (const text::Boundary& boundary : text::findBoundaries(line.text)) {
    if (boundary.canBreak) line.wordEnds.push_back(boundary.offset);
  }
  line.origin = text::lineOrigin(text::advanceOf(line.text, style), style);
  const TextMetrics metrics = text::measure("", style);
  line.ascent = metrics.fontBoundingBoxAscent - metrics.alphabeticBaseline;
  line.descent = metrics.fontBoundingBoxDescent + metrics.alphabeticBaseline;
  return line;
}

/// What a dry run sets, whatever fonts the machine has: a box for each character, half an em wide for each byte.
SetLine nominalLine(std::string_view utf8, const text::Style& style) {
  const double size = fontSize(style);
  SetLine line{.text = asOneLine(utf8), .ascent = 0.8 * size, .descent = 0.2 * size};
  for (std::size_t end = 0; end < line.text.size();) {
    const std::size_t start = end;
    if (decodeUtf8(line.text, end) == ' ') line.wordEnds.push_back(end);
    Cluster cluster{start, end, size / 2 * static_cast<double>(start), size / 2 * static_cast<double>(end)};
    cluster.outline.rect(cluster.left, -line.ascent, cluster.right - cluster.left, line.ascent);
    line.clusters.push_back(std::move(cluster));
  }
  line.wordEnds.push_back(line.text.size());
  return line;
}

void addTo(TextShape& whole, const TextShape& part) {
  whole.outline.addPath(part.outline);
  whole.pictures.insert(whole.pictures.end(), part.pictures.begin(), part.pictures.end());
  Bounds box = Bounds::of(whole.box);
  box.add(part.box.position());
  box.add({part.box.right(), part.box.bottom()});
  whole.box = {box.left, box.top, box.width(), box.height()};
}

/// Gathers clusters that follow each other in a line.
class Gathering {
 public:
  void add(const SetLine& line, const Cluster& cluster, const TextShape& placed) {
    if (shape_.text.empty()) {
      shape_ = placed;
      start_ = cluster.start;
      left_ = cluster.left;
      return;
    }
    addTo(shape_, placed);
    shape_.text.append(line.text, start_ + shape_.text.size(), cluster.end - start_ - shape_.text.size());
    if (cluster.left >= left_) return;
    left_ = cluster.left;
    shape_.origin = placed.origin;
    shape_.rotation = placed.rotation;
  }

  void finish(std::vector<TextShape>& into) {
    if (!shape_.text.empty()) into.push_back(std::exchange(shape_, {}));
  }

 private:
  TextShape shape_;
  std::size_t start_ = 0;
  double left_ = 0;
};

TextShape placedShape(const SetLine& line, const Cluster& cluster, const Transform& placement) {
  const Bounds box = Bounds::between({cluster.left, -line.ascent}, {cluster.right, line.descent}).mapped(placement);
  TextShape shape{.text = line.text.substr(cluster.start, cluster.end - cluster.start),
                  .outline = cluster.outline.transformed(placement),
                  .pictures = cluster.pictures,
                  .box = {box.left, box.top, box.width(), box.height()},
                  .origin = placement.map({cluster.left, 0}),
                  .rotation = angleOf({placement.a, placement.b})};
  for (TextPicture& picture : shape.pictures) picture.placement = placement * picture.placement;
  return shape;
}

/// `place(x)` says where the line is put for a cluster whose middle is `x` from the point of alignment, if anywhere.
template <typename Place>
void addLine(TextShapes& shapes, const SetLine& line, const Place& place) {
  Gathering word;
  Gathering whole;
  auto wordEnd = line.wordEnds.begin();
  for (const Cluster& cluster : line.clusters) {
    for (; wordEnd != line.wordEnds.end() && *wordEnd <= cluster.start; ++wordEnd) word.finish(shapes.words);
    if (isSpace(std::string_view(line.text).substr(cluster.start, cluster.end - cluster.start))) continue;
    const std::optional<Transform> placement = place(line.origin.x + (cluster.left + cluster.right) / 2);
    if (!placement) continue;
    TextShape shape = placedShape(line, cluster, *placement * Transform::translation(line.origin));
    shape.word = static_cast<int>(shapes.words.size());
    shape.line = static_cast<int>(shapes.lines.size());
    word.add(line, cluster, shape);
    whole.add(line, cluster, shape);
    shapes.clusters.push_back(std::move(shape));
  }
  word.finish(shapes.words);
  whole.finish(shapes.lines);
}

auto alignedTo(Vec2 point, const text::Style& style) {
  if (setsInPixels(style)) point = snappedToPixels(point, style);
  return [point](double /*x*/) { return std::optional(Transform::translation(point)); };
}

TextShapes completed(TextShapes shapes) {
  if (shapes.lines.empty()) return shapes;
  static_cast<TextShape&>(shapes) = shapes.lines.front();
  for (const TextShape& line : std::span(shapes.lines).subspan(1)) {
    addTo(shapes, line);
    shapes.text += '\n' + line.text;
  }
  return shapes;
}

SetLine setOn(const State& state, bool dryRun, std::string_view utf8, const text::Style& style) {
  return dryRun ? nominalLine(utf8, style) : setLine(utf8, style, largestScale(state.toDevice));
}

}  // namespace
}  // namespace lettering

TextShapes Canvas::textShapes(std::string_view text, Vec2 at) const {
  if (!Impl::accepts("textShapes", at.x, at.y) || !lettering::acceptsText(text)) return {};
  TextShapes shapes;
  addLine(shapes, lettering::setOn(impl_->state, impl_->dryRun, text, impl_->state.text),
          lettering::alignedTo(at, impl_->state.text));
  return lettering::completed(std::move(shapes));
}

TextShapes Canvas::textShapesAlong(std::string_view text, const PathMeasure& path, double distance) const {
  if (!Impl::accepts("textShapesAlong", distance) || !lettering::acceptsText(text) || path.length() == 0) return {};
  const bool loops = length(path.at(path.length()).position - path.at(0).position) <= 1e-7 * path.length();
  // As in SVG's textPath, each cluster stands upright on the path at its own middle.
  const auto place = [&](double x) -> std::optional<Transform> {
    const double along = loops ? wrap(distance + x, 0, path.length()) : distance + x;
    if (along < 0 || along > path.length()) return std::nullopt;
    return path.at(along).transform() * Transform::translation({-x, 0});
  };
  TextShapes shapes;
  addLine(shapes, lettering::setOn(impl_->state, impl_->dryRun, text, impl_->state.text), place);
  return lettering::completed(std::move(shapes));
}

TextShapes Canvas::paragraphShapes(std::string_view text, const Rect& box, double lineHeight) const {
  if (!Impl::acceptsParagraph("paragraphShapes", box, lineHeight) || !lettering::acceptsText(text)) return {};
  text::Style style = impl_->state.text;
  const Paragraph paragraph(text, box, lineHeight, style, impl_->dryRun);
  style.baseline = Paragraph::baseline;
  TextShapes shapes;
  for (const auto& [line, at] : paragraph.lines)
    addLine(shapes, lettering::setOn(impl_->state, impl_->dryRun, line, style), lettering::alignedTo(at, style));
  return lettering::completed(std::move(shapes));
}

void Canvas::fillText(const TextShape& shape) {
  if (!shape.outline.empty()) fill(shape.outline);
  for (const TextPicture& picture : shape.pictures) {
    save();
    transform(picture.placement);
    setImageSmoothingEnabled(true);
    drawImage(picture.image, 0, 0);
    restore();
  }
}

}  // namespace gesso
