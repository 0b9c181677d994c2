// Paragraphs of spans. Each line is set whole, and then some of its clusters are drawn, so neither a change of colour
// nor the end of what is revealed can move a letter or change its form.

#include "canvas/context/canvas_impl.hpp"
#include "canvas/context/paragraph.hpp"
#include "canvas/lettering/pixel_text.hpp"
#include "canvas/text/letters.hpp"
#include "sim/core/utf8.hpp"

namespace gesso {
namespace lettering {
namespace {

constexpr std::size_t maxSpanBytes = 16384;
/// Stands for an icon. Every font has it, it has no direction of its own, and lines break round it as round a letter.
constexpr std::string_view iconStandIn = "@";

Rect partOf(const TextSpan& span) {
  const bool given = span.source.width > 0 && span.source.height > 0;
  return given ? span.source : Rect{0, 0, 1.0 * span.icon.width(), 1.0 * span.icon.height()};
}

/// The text of all the spans, as valid UTF-8.
class JoinedSpans {
 public:
  JoinedSpans(std::span<const TextSpan> spans, int letters) : spans_(spans) {
    for (const TextSpan& span : spans) {
      starts_.push_back(text_.size());
      append(span.icon.empty() ? span.text : iconStandIn);
      for (; letters > 0 && shownBytes_ < text_.size(); --letters) shownBytes_ = text::letterEnd(text_, shownBytes_);
    }
  }

  std::string_view text() const { return text_; }
  std::size_t shownBytes() const { return shownBytes_; }
  std::size_t startOf(std::size_t index) const { return index < starts_.size() ? starts_[index] : text_.size(); }
  const TextSpan& spanAt(std::size_t offset) const {
    return spans_[std::ranges::upper_bound(starts_, offset) - starts_.begin() - 1];
  }

 private:
  void append(std::string_view utf8) {
    for (std::size_t start = 0, end = 0; start < utf8.size(); start = end)
      text_ += decodeUtf8(utf8, end) == 0xfffd ? std::string_view("\ufffd") : utf8.substr(start, end - start);
  }

  std::span<const TextSpan> spans_;
  std::string text_;
  std::vector<std::size_t> starts_;
  std::size_t shownBytes_ = 0;
};

class SpanPainter {
 public:
  SpanPainter(Canvas& canvas, std::span<const TextSpan> spans, int letters)
      : canvas_(canvas), spans_(spans), joined_(spans, letters), style_(state().text), fill_(state().fill) {
    style_.baseline = Paragraph::baseline;
  }

  double draw(const Rect& box, double lineHeight) {
    for (std::size_t index = 0; index < spans_.size(); ++index) {
      if (spans_[index].icon.empty()) continue;
      const double room = partOf(spans_[index]).width * iconScale(spans_[index]) + iconGap();
      icons_.push_back({joined_.startOf(index), room - text::advanceOf(iconStandIn, style_)});
    }
    const Paragraph paragraph(joined_.text(), box, lineHeight, style_, false, icons_);
    const TextInPieces pieces(canvas_);
    for (const auto& [line, at] : paragraph.lines) {
      lineStart_ = line.data() - joined_.text().data();
      if (lineStart_ < joined_.shownBytes()) drawLine(asOneLine(line), at);
    }
    return paragraph.height;
  }

  /// For a dry run: calls that tell what is shown, whatever fonts the machine has.
  double drawNominally(const Rect& box, double lineHeight) {
    for (std::size_t index = 0; index < spans_.size() && joined_.startOf(index) < joined_.shownBytes(); ++index) {
      const TextSpan& span = spans_[index];
      const std::string_view soFar =
          joined_.text().substr(0, std::min(joined_.startOf(index + 1), joined_.shownBytes()));
      if (!span.icon.empty()) drawIcon(span, Transform::translation(box.position()));
      canvas_.save();
      canvas_.setFillStyle(paintOf(span));
      canvas_.fillParagraph(soFar.substr(joined_.startOf(index)), box, lineHeight);
      canvas_.restore();
    }
    return Paragraph(joined_.text(), box, lineHeight, style_, true).height;
  }

 private:
  const State& state() const { return CanvasAccess::impl(canvas_).state; }
  Paint paintOf(const TextSpan& span) const { return span.color ? Paint(*span.color) : fill_; }

  /// An icon is an em high, unless it is pixel art for a bitmap font: then it has the font's pixels.
  double iconScale(const TextSpan& span) const {
    const text::BitmapFace* const face = bitmapFaceOf(style_);
    const double height = partOf(span).height;
    return fontSize(style_) / (face && height <= 2 * face->size ? face->size : height);
  }
  /// A bitmap font's letters have a pixel of room after them.
  double iconGap() const {
    const text::BitmapFace* const face = bitmapFaceOf(style_);
    return face ? fontSize(style_) / face->size : 0;
  }

  void drawLine(std::string_view line, Vec2 at) {
    if (setsInPixels(style_)) {
      const PixelLine set = setInPixels(line, style_);
      return drawClusters(set.glyphs, set.width, snappedToPixels(at, style_));
    }
    drawClusters(clustersOf(line, style_, largestScale(state().toDevice)), text::advanceOf(line, style_), at);
    fillGathered();
  }

  template <typename AnyCluster>
  void drawClusters(const std::vector<AnyCluster>& clusters, double width, Vec2 at) {
    std::vector<std::pair<double, double>> pushes;  // Where each icon is, and how far it moves what is to its right.
    for (const AnyCluster& cluster : clusters) {
      const auto icon = std::ranges::lower_bound(icons_, lineStart_ + cluster.start, {}, &text::Widening::offset);
      if (icon == icons_.end() || icon->offset != lineStart_ + cluster.start) continue;
      pushes.emplace_back(cluster.left, icon->by);
      width += icon->by;
    }
    const Vec2 toBaseline = text::lineOrigin(width, style_);
    const Vec2 origin = onPixelRow(at + toBaseline);
    for (const AnyCluster& cluster : clusters) {
      if (lineStart_ + cluster.start >= joined_.shownBytes()) break;
      Vec2 moved = origin;
      for (const auto& [left, by] : pushes) moved.x += left < cluster.left ? by : 0;
      const TextSpan& span = joined_.spanAt(lineStart_ + cluster.start);
      if (span.icon.empty()) {
        drawCluster(cluster, Transform::translation(moved), span);
      } else {
        drawIcon(span, iconPlacement(span, moved + Vec2{cluster.left, 0}, toBaseline.y));
      }
    }
  }

  /// Where `fillText` would put the baseline of small text in an outline font.
  Vec2 onPixelRow(Vec2 origin) const {
    const Transform& t = state().toDevice;
    if (setsInPixels(style_) || style_.rendering == TextRendering::GeometricPrecision || t.b != 0 || t.d == 0)
      return origin;
    const double row = t.map(origin).y;
    return {origin.x, origin.y + (std::floor(row + 0.5) - row) / t.d};
  }

  /// Centres it on the middle of the line, which is `middle` above the baseline.
  Transform iconPlacement(const TextSpan& span, Vec2 pen, double middle) const {
    const double scale = iconScale(span);
    double rise = middle + partOf(span).height * scale / 2;
    const double pixel = std::max(iconGap(), setsInPixels(style_) ? 1.0 : 0.0);
    if (pixel > 0) rise = std::floor(rise / pixel + 0.5) * pixel;
    return {scale, 0, 0, scale, pen.x, pen.y - rise};
  }

  void drawIcon(const TextSpan& span, const Transform& placement) {
    const SpriteInstance sprite{partOf(span), placement, span.color.value_or(Color(255, 255, 255))};
    canvas_.drawSprites(span.icon, {&sprite, 1});
  }

  void drawCluster(const PixelGlyph& glyph, const Transform& toUser, const TextSpan& span) {
    drawPixelGlyph(canvas_, glyph, toUser, paintOf(span));
  }

  /// Letters that join must be filled together, or a seam would show.
  void drawCluster(const Cluster& cluster, const Transform& toUser, const TextSpan& span) {
    if (gatheredFrom_ && gatheredFrom_->color != span.color) fillGathered();
    gatheredFrom_ = &span;
    gathered_.outline.addPath(cluster.outline, toUser);
    for (const TextPicture& each : cluster.pictures)
      gathered_.pictures.push_back({each.image, toUser * each.placement});
  }

  void fillGathered() {
    if (!gatheredFrom_) return;
    canvas_.save();
    canvas_.setFillStyle(paintOf(*gatheredFrom_));
    canvas_.fillText(gathered_);
    canvas_.restore();
    gathered_ = {};
    gatheredFrom_ = nullptr;
  }

  Canvas& canvas_;
  std::span<const TextSpan> spans_;
  JoinedSpans joined_;
  text::Style style_;
  Paint fill_;
  std::vector<text::Widening> icons_;
  std::size_t lineStart_ = 0;
  TextShape gathered_;
  const TextSpan* gatheredFrom_ = nullptr;
};

}  // namespace
}  // namespace lettering

double Canvas::fillParagraph(std::span<const TextSpan> text, const Rect& box, double lineHeight, int letters) {
  if (!Impl::acceptsParagraph("fillParagraph", box, lineHeight)) return 0;
  std::size_t bytes = 0;
  for (const TextSpan& span : text) {
    if (!Impl::accepts("fillParagraph", span.source.x, span.source.y, span.source.width, span.source.height)) return 0;
    bytes += span.icon.empty() ? span.text.size() : 1;
  }
  if (bytes > lettering::maxSpanBytes) {
    warnOnce("a paragraph of spans is over the limit of 16,384 bytes, so it is left out");
    return 0;
  }
  lettering::SpanPainter painter(*this, text, letters);
  return impl_->dryRun ? painter.drawNominally(box, lineHeight) : painter.draw(box, lineHeight);
}

}  // namespace gesso
