// Text from the browser's fonts. A page cannot get at glyph outlines, so page/fonts.js draws each piece of text once,
// large, and its outline is traced here. From then on it is a glyph like any other.

#include "canvas/text/provider.hpp"

#include <emscripten/emscripten.h>

#include <algorithm>
#include <map>

#include "canvas/text/cache.hpp"
#include "canvas/text/shaping_key.hpp"
#include "canvas/text/unicode.hpp"
#include "canvas/text/web/contours.hpp"
#include "canvas/text/web/pieces.hpp"
#include "system/web/bridge.hpp"

namespace gesso::text {

class Face {
 public:
  int number = 0;  ///< As the page knows it.
  FaceMetrics metrics;
};

namespace {

std::uint32_t fontsVersion = 0;

/// Pixels to the em at which glyphs are traced: ample for the size, even when the game is enlarged to fill a screen.
int resolutionFor(double size) { return size <= 24 ? 128 : size <= 72 ? 256 : 512; }

const Face& faceFor(const Style& style) {
  const FontStyle& font = fontOf(style);
  const int settings[] = {static_cast<int>(fontsVersion),
                          resolutionFor(font.size),
                          font.weight,
                          font.italic,
                          static_cast<int>(style.stretch),
                          static_cast<int>(style.caps),
                          style.kerning != FontKerning::None,
                          style.direction == TextDirection::Rtl};
  std::string families;
  for (const FamilyName& family : font.families)
    families += (families.empty() ? "" : ",") + (family.generic ? family.name : quoteFamily(family.name));

  static std::map<std::string, Face> faces;
  const auto [entry, isNew] =
      faces.try_emplace(std::string(bytesOf(settings)).append(style.languageTag()) + ' ' + families);
  if (isNew) {
    for (const int setting : std::span(settings).subspan(1)) web::push(setting);
    web::Values reply = web::call("addFace", families, style.languageTag());
    entry->second = {reply.integer(), {reply.number(), reply.number(), reply.number()}};
  }
  return entry->second;
}

/// What the browser draws in one go: a character with its marks, or a whole line whose letters join or change places.
class Piece {
 public:
  struct Spacings {
    double letter = 0;  ///< In ems.
    double word = 0;
  };

  Piece(const Face& face, std::string text, Spacings spacings)
      : face_(face), text_(std::move(text)), spacings_(spacings) {
    static std::uint32_t lastId = 0;
    living().emplace(id_ = ++lastId, this);
  }
  Piece(const Piece&) = delete;
  Piece& operator=(const Piece&) = delete;
  ~Piece() { living().erase(id_); }

  /// A line keeps its pieces alive.
  static const Piece& withId(std::uint32_t id) { return *living().at(id); }
  std::uint32_t id() const { return id_; }
  std::string_view text() const { return text_; }

  const Rect& bounds() const {
    if (!bounds_) {
      web::Values reply = ask("inkBounds");
      bounds_ = {reply.number(), reply.number(), reply.number(), reply.number()};
    }
    return *bounds_;
  }

  const std::shared_ptr<const Path>& outline() const {
    if (!outline_) {
      const Drawing drawing(ask("drawCoverage"));
      auto path = std::make_shared<Path>();
      path->append(traceContours(drawing.bytes, drawing.width, drawing.height).view(), drawing.toEms);
      outline_ = std::move(path);
    }
    return outline_;
  }

  const GlyphPicture& picture() const {
    if (!picture_) {
      const Drawing drawing(ask("drawColors"));
      ImageData pixels = drawing.bytes.empty() ? ImageData() : ImageData(drawing.width, drawing.height);
      std::ranges::copy(drawing.bytes, pixels.data().begin());
      picture_ = {Image(pixels), drawing.toEms};
    }
    return *picture_;
  }

 private:
  struct Drawing {
    explicit Drawing(web::Values reply) : width(reply.integer()), height(reply.integer()) {
      const double scale = reply.number();
      toEms = {scale, 0, 0, scale, reply.number() * scale, reply.number() * scale};
      bytes = reply.bytes();
    }

    int width;
    int height;
    Transform toEms;
    std::vector<std::uint8_t> bytes;
  };

  static std::map<std::uint32_t, const Piece*>& living() {
    static std::map<std::uint32_t, const Piece*> pieces;
    return pieces;
  }

  web::Values ask(std::string_view function) const {
    return web::call(function, face_.number, text_, spacings_.letter, spacings_.word);
  }

  const Face& face_;
  std::string text_;
  Spacings spacings_;
  std::uint32_t id_ = 0;
  mutable std::optional<Rect> bounds_;
  mutable std::shared_ptr<const Path> outline_;
  mutable std::optional<GlyphPicture> picture_;
};

struct LineOfPieces : Line {
  std::vector<std::shared_ptr<const Piece>> pieces;
};

// What a piece is taken to cost in the caches, since it is drawn only later.
constexpr std::size_t outlineBytesPerByte = 1 << 10;
constexpr std::size_t pictureBytes = 96 << 10;

std::shared_ptr<const Line> layOut(std::string_view utf8, const Style& style, std::size_t& bytes) {
  static Cache<Piece> characters(24 << 20);
  const Face& face = faceFor(style);
  const FontStyle& font = fontOf(style);
  auto line = std::make_shared<LineOfPieces>();
  if (font.size == 0) return line;
  const Piece::Spacings spacings{spacingInPixels(style.letterSpacing, font) / font.size,
                                 spacingInPixels(style.wordSpacing, font) / font.size};
  web::Values reply = web::call("layOut", face.number, utf8, spacings.letter, spacings.word);
  line->width = reply.number() * font.size;
  const bool whole = reply.flag();
  while (reply.more()) {
    const std::string text = reply.text();
    const auto x = static_cast<float>(reply.number() * font.size);
    const bool hasEmoji = reply.flag();
    const auto makePiece = [&](std::size_t& cost) {
      cost += text.size() * outlineBytesPerByte + hasEmoji * pictureBytes;
      return std::make_shared<const Piece>(face, text, whole ? spacings : Piece::Spacings{});
    };
    line->pieces.push_back(whole ? makePiece(bytes) : characters.get(bytesOf(face.number), text, makePiece));
    Glyph glyph{
        .face = &face, .id = line->pieces.back()->id(), .size = static_cast<float>(font.size), .x = x, .wide = whole};
    // Whether an emoji comes out in colour is not known until it is drawn, so it has both forms, and one is empty.
    line->glyphs.push_back(glyph);
    glyph.colored = true;
    if (hasEmoji) line->glyphs.push_back(glyph);
  }
  bytes += line->glyphs.capacity() * (sizeof(Glyph) + sizeof line->pieces.front());
  return line;
}

}  // namespace

/// Also for the page to call, when a browser was slow to take in a font file.
extern "C" EMSCRIPTEN_KEEPALIVE void gessoFontsChanged() { ++fontsVersion; }

std::shared_ptr<const Line> shape(std::string_view utf8, const Style& style) {
  static Cache<Line> lines(8 << 20);
  utf8 = withinLineLimit(utf8);
  return lines.get(bytesOf(shapingKey(style, fontsVersion)), utf8,
                   [&](std::size_t& bytes) { return layOut(utf8, style, bytes); });
}

std::string_view textOf(const Glyph& glyph) { return Piece::withId(glyph.id).text(); }

FaceMetrics metricsOf(const Style& style) { return faceFor(style).metrics; }

Rect glyphBounds(const Face& /*face*/, std::uint32_t id) { return Piece::withId(id).bounds(); }

std::shared_ptr<const Path> glyphOutline(const Face& /*face*/, std::uint32_t id) { return Piece::withId(id).outline(); }

GlyphPicture glyphPicture(const Face& /*face*/, std::uint32_t id) { return Piece::withId(id).picture(); }

std::vector<Boundary> findBoundaries(std::string_view utf8) {
  std::vector<Boundary> boundaries;
  std::size_t offset = 0;
  for (web::Values reply = web::call("findBoundaries", utf8); reply.more();) {
    // The page counts characters, since it never sees the bytes of a broken sequence.
    for (int count = reply.integer(); count > 0 && offset < utf8.size(); --count) decodeUtf8(utf8, offset);
    boundaries.push_back({offset, reply.flag(), reply.flag()});
  }
  return boundaries;
}

Result<OpenedFont> openFont(std::span<const std::uint8_t> bytes, int index) {
  web::Values reply = web::call("openFont", bytes, index);
  if (std::string cause = reply.text(); !cause.empty()) return Error{std::move(cause)};
  return OpenedFont{reply.integer(), reply.text(), reply.flag()};
}

void nameFont(int number, std::string_view family) {
  web::call("nameFont", number, family);
  gessoFontsChanged();
}

}  // namespace gesso::text
