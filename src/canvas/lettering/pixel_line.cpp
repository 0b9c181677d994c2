#include "canvas/lettering/pixel_line.hpp"

#include <cmath>
#include <numeric>

#include "canvas/lettering/pixel_art.hpp"
#include "canvas/text/cache.hpp"
#include "canvas/text/letters.hpp"
#include "canvas/text/shaping_key.hpp"
#include "sim/core/per_thread.hpp"
#include "sim/core/utf8.hpp"

namespace gesso::lettering {
namespace {

using text::BitmapFace;
using text::BitmapGlyph;

/// Larger text gets larger pixels, so that no glyph takes much memory.
constexpr double mostPixelsPerEm = 256;

/// A half goes up, whatever rounding errors it has met on its way here.
double nearestMultiple(double length, double of) { return std::floor(length / of + (0.5 + 1e-7)) * of; }

/// `face` is null for an outline font.
double snappedLength(double length, const text::Style& style, const BitmapFace* face) {
  if (style.rendering == TextRendering::GeometricPrecision) return length;
  // A font below its own size is meant to be scaled up again.
  return nearestMultiple(length, face ? std::clamp(text::fontOf(style).size / face->size, 1e-9, 1.0) : 1);
}

/// The bitmap fonts that the style's list starts with. The result lasts until the next call.
std::span<const BitmapFace* const> bitmapFacesOf(const text::Style& style) {
  struct Memo {
    std::uint64_t font = 0;
    std::uint32_t version = 0;
    std::vector<const BitmapFace*> faces;
  };
  // Every call that draws or measures any text asks, so it must not wait for a lock.
  thread_local PerThread<std::array<Memo, 16>> keptMemos;
  auto& memos = keptMemos.get();
  const text::FontStyle& font = text::fontOf(style);
  const std::uint32_t version = text::familiesVersion();
  Memo& memo = memos[font.id % memos.size()];
  if (memo.font == font.id && memo.version == version) return memo.faces;
  memo = {font.id, version, {}};
  for (const text::FamilyName& family : font.families) {
    const BitmapFace* const face = family.generic ? nullptr : text::findBitmapFace(family.name);
    if (!face) break;
    memo.faces.push_back(face);
  }
  return memo.faces;
}

void addGlyph(PixelLine& line, const BitmapGlyph& glyph, PixelGlyph placed) {
  placed.image = glyph.image;
  placed.corner = {placed.left + glyph.left * placed.pixel, glyph.top * placed.pixel};
  line.glyphs.push_back(std::move(placed));
}

PixelLine pixelateLine(const std::string& clean, double width, const text::Style& style, double pixel) {
  PixelLine line;
  const std::vector<Cluster> clusters = clustersOf(clean, style, 1 / pixel);
  std::vector<std::size_t> fromTheLeft(clusters.size());
  std::iota(fromTheLeft.begin(), fromTheLeft.end(), std::size_t{0});
  std::ranges::stable_sort(fromTheLeft, {}, [&](std::size_t index) { return clusters[index].left; });

  // Each step is rounded, and not each place, so a pair of letters is always the same distance apart.
  std::vector<double> lefts(clusters.size());
  Cluster previous{};
  const auto stepTo = [&](double left, std::size_t start) {
    // A browser gives no clusters for spaces, which are steps of their own.
    const std::string_view gap = std::string_view(clean).substr(previous.end, start - std::min(start, previous.end));
    const auto spaces = static_cast<double>(gap.find_first_not_of(' ') == std::string_view::npos ? gap.size() : 0);
    if (spaces == 0) return nearestMultiple(left - previous.left, pixel);
    return nearestMultiple(previous.right - previous.left, pixel) +
           spaces * nearestMultiple((left - previous.right) / spaces, pixel);
  };
  for (const std::size_t index : fromTheLeft) {
    const Cluster& cluster = clusters[index];
    line.width += stepTo(cluster.left, cluster.start);
    previous = {cluster.start, cluster.end, cluster.left, cluster.right};
    lefts[index] = line.width;
  }
  line.width += stepTo(width, clean.size());

  const PixelGrid grid(style, pixel);
  for (std::size_t index = 0; index < clusters.size(); ++index) {
    const Cluster& cluster = clusters[index];
    addGlyph(line, *pixelate(cluster, std::string_view(clean).substr(cluster.start, cluster.end - cluster.start), grid),
             {.start = cluster.start,
              .end = cluster.end,
              .left = lefts[index],
              .right = lefts[index] + nearestMultiple(cluster.right - cluster.left, pixel),
              .pixel = pixel,
              .colored = !cluster.pictures.empty()});
  }
  return line;
}

/// Adds text in outline fonts, which starts at the byte `offset` of the line.
void addPixelated(PixelLine& line, std::string_view utf8, std::size_t offset, const text::Style& style, double pixel) {
  static text::Cache<PixelLine> cache(8 << 20);
  pixel *= std::max(1.0, std::ceil(text::fontOf(style).size / pixel / mostPixelsPerEm));
  const std::string clean = asOneLine(utf8);
  const std::shared_ptr<const text::Line> shaped = text::shape(clean, style);
  std::string key(text::bytesOf(text::shapingKey(style, text::familiesVersion())));
  key += text::bytesOf(std::bit_cast<std::uint64_t>(pixel));
  // A browser may be slow to take in a font, and only the face tells when it has.
  key += text::bytesOf(shaped->glyphs.empty() ? nullptr : shaped->glyphs.front().face);
  const std::shared_ptr<const PixelLine> part = cache.get(key, clean, [&](std::size_t& bytes) {
    auto made = std::make_shared<const PixelLine>(pixelateLine(clean, shaped->width, style, pixel));
    for (const PixelGlyph& glyph : made->glyphs) bytes += sizeof glyph + memoryOf(glyph.image);
    return made;
  });
  for (PixelGlyph glyph : part->glyphs) {
    glyph.start += offset;
    glyph.end += offset;
    glyph.left += line.width;
    glyph.right += line.width;
    glyph.corner.x += line.width;
    line.glyphs.push_back(std::move(glyph));
  }
  line.width += part->width;
}

bool isSpaceCharacter(char32_t c) {
  return c == ' ' || (c >= '\t' && c <= '\r') || c == 0xa0 || c == 0x2028 || c == 0x2029;
}

/// A soft hyphen, joiner, mark of direction or variation selector, which mean nothing to a bitmap font.
bool isSteering(char32_t c) {
  return c == 0xad || (c >= 0x200b && c <= 0x200f) || (c >= 0x202a && c <= 0x202e) || (c >= 0x2060 && c <= 0x206f) ||
         (c >= 0xfe00 && c <= 0xfe0f) || c == 0xfeff;
}

class BitmapSetter {
 public:
  BitmapSetter(std::string_view utf8, const text::Style& style, std::span<const BitmapFace* const> faces)
      : utf8_(utf8),
        style_(style),
        faces_(faces),
        size_(text::fontOf(style).size),
        letterSpacing_(spacingOf(style.letterSpacing)),
        wordSpacing_(spacingOf(style.wordSpacing)) {}

  PixelLine set() && {
    line_.glyphs.reserve(utf8_.size());
    std::size_t lacking = 0;  // Where the letters start that no bitmap font has.
    for (std::size_t start = 0, end = 0; start < utf8_.size(); start = end) {
      end = text::letterEnd(utf8_, start);
      const BitmapFace* const face = faceFor(start, end);
      if (!face && !faces_.front()->find(BitmapFace::missing)) continue;
      addFallback(lacking, start);
      lacking = end;
      if (face) {
        addLetter(*face, start, end);
      } else {
        addCharacter(*faces_.front(), BitmapFace::missing, start, end);
      }
      line_.width += letterSpacing_;
      if (previous_ == ' ') line_.width += wordSpacing_;
      if (!line_.glyphs.empty() && line_.glyphs.back().start == start) line_.glyphs.back().right = line_.width;
    }
    addFallback(lacking, utf8_.size());
    return std::move(line_);
  }

 private:
  double spacingOf(const text::Spacing& spacing) const {
    return snappedLength(text::spacingInPixels(spacing, text::fontOf(style_)), style_, faces_.front());
  }

  char32_t readCharacter(std::size_t& position) const {
    const auto first = static_cast<unsigned char>(utf8_[position]);
    if (first < 0x80) ++position;
    const char32_t character = first < 0x80 ? first : decodeUtf8(utf8_, position);
    return isSpaceCharacter(character) ? U' ' : character;
  }

  const BitmapFace* faceFor(std::size_t start, std::size_t end) const {
    for (const BitmapFace* const face : faces_) {
      bool hasAll = true;
      for (std::size_t position = start; position < end && hasAll;) {
        const char32_t character = readCharacter(position);
        hasAll = isSteering(character) || face->find(character);
      }
      if (hasAll) return face;
    }
    return nullptr;
  }

  void addLetter(const BitmapFace& face, std::size_t start, std::size_t end) {
    for (std::size_t position = start; position < end;) {
      const char32_t character = readCharacter(position);
      if (!isSteering(character)) addCharacter(face, character, start, end);
    }
  }

  void addCharacter(const BitmapFace& face, char32_t character, std::size_t start, std::size_t end) {
    const double pixel = size_ / face.size;
    if (style_.kerning != FontKerning::None && !face.kerning.empty()) {
      const auto pair = face.kerning.find(BitmapFace::pairOf(previous_, character));
      if (pair != face.kerning.end()) line_.width += pair->second * pixel;
    }
    const BitmapGlyph& glyph = *face.find(character);
    const double left = line_.width;
    line_.width += glyph.advance * pixel;
    addGlyph(line_, glyph, {.start = start, .end = end, .left = left, .right = line_.width, .pixel = pixel});
    previous_ = character;
  }

  /// A player's name may be in any script. It gets pixels of the same size.
  void addFallback(std::size_t start, std::size_t end) {
    if (start == end) return;
    text::Style others = style_;
    if (auto font = text::parseFont(text::serialize(text::fontOf(style_)) + ", sans-serif"))
      others.font = std::move(font);
    addPixelated(line_, utf8_.substr(start, end - start), start, others, size_ / faces_.front()->size);
    previous_ = 0;
  }

  std::string_view utf8_;
  const text::Style& style_;
  std::span<const BitmapFace* const> faces_;
  double size_;
  double letterSpacing_;
  double wordSpacing_;
  PixelLine line_;
  char32_t previous_ = 0;
};

}  // namespace

const BitmapFace* bitmapFaceOf(const text::Style& style) {
  const std::span<const BitmapFace* const> faces = bitmapFacesOf(style);
  return faces.empty() ? nullptr : faces.front();
}

Vec2 snappedToPixels(Vec2 point, const text::Style& style) {
  const BitmapFace* const face = bitmapFaceOf(style);
  return {snappedLength(point.x, style, face), snappedLength(point.y, style, face)};
}

PixelLine setInPixels(std::string_view utf8, const text::Style& style) {
  utf8 = text::withinLineLimit(utf8);
  if (utf8.empty() || text::fontOf(style).size < 1e-6) return {};
  if (const auto faces = bitmapFacesOf(style); !faces.empty()) return BitmapSetter(utf8, style, faces).set();
  PixelLine line;
  addPixelated(line, utf8, 0, style, 1);
  return line;
}

std::vector<Cluster> outlinesOf(const PixelLine& line) {
  std::vector<Cluster> clusters;
  for (const PixelGlyph& glyph : line.glyphs) {
    if (clusters.empty() || clusters.back().start != glyph.start)
      clusters.push_back({glyph.start, glyph.end, glyph.left});
    Cluster& cluster = clusters.back();
    cluster.right = glyph.right;
    if (glyph.image.empty()) continue;
    if (glyph.colored) {
      cluster.pictures.push_back({glyph.image, glyph.placement()});
    } else {
      cluster.outline.addPath(traceShape(glyph.image), glyph.placement());
    }
  }
  return clusters;
}

}  // namespace gesso::lettering
