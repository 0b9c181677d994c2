#include <algorithm>
#include <cmath>

#include "canvas/text/cache.hpp"
#include "canvas/text/native/runs.hpp"
#include "canvas/text/shaping_key.hpp"
#include "canvas/text/unicode.hpp"

namespace gesso::text {
namespace {

constexpr double shrunkCapsScale = 0.7;

/// A canvas draws one line, so tabs and line ends become spaces.
std::u32string decodeLine(std::string_view utf8, FontVariantCaps caps) {
  const bool inCapitals = caps >= FontVariantCaps::SmallCaps && caps <= FontVariantCaps::AllPetiteCaps;
  std::u32string text;
  text.reserve(utf8.size());
  // From each of these, the shaper looks past all that follow. No sequence that means anything is so long.
  constexpr int mostInvisibleInARow = 30;
  int invisibleInARow = 0;
  for (std::size_t position = 0; position < utf8.size();) {
    const char32_t character = decodeUtf8(utf8, position);
    invisibleInARow = character >= 0xa0 && isInvisible(character) ? invisibleInARow + 1 : 0;
    if (invisibleInARow > mostInvisibleInARow) continue;
    const bool isBreak = (character >= '\t' && character <= '\r') || character == 0x2028 || character == 0x2029;
    if (inCapitals && character == U'ß') {
      text += U"ss";
    } else {
      text += isBreak ? U' ' : character;
    }
  }
  return text;
}

/// Spacing would tear apart the letters of these scripts.
bool isCursive(hb_script_t script) {
  return script == HB_SCRIPT_ARABIC || script == HB_SCRIPT_SYRIAC || script == HB_SCRIPT_MONGOLIAN ||
         script == HB_SCRIPT_NKO || script == HB_SCRIPT_MANDAIC || script == HB_SCRIPT_PHAGS_PA;
}

class LineShaper {
 public:
  LineShaper(std::string_view utf8, const Style& style)
      : style_(style),
        text_(decodeLine(utf8, style.caps)),
        letterSpacing_(spacingInPixels(style.letterSpacing, fontOf(style))),
        wordSpacing_(spacingInPixels(style.wordSpacing, fontOf(style))) {}

  Line shape() && {
    line_.glyphs.reserve(text_.size());
    for (const Run& run : splitIntoRuns(text_, style_)) {
      shapeRun(run);
      placeGlyphs(run);
    }
    return std::move(line_);
  }

 private:
  std::vector<hb_feature_t> featuresFor(const Run& run) const {
    std::vector<hb_feature_t> features;
    const auto set = [&](const char* tag, std::uint32_t value) {
      features.push_back({hb_tag_from_string(tag, 4), value, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
    };
    if (style_.kerning == FontKerning::None) set("kern", 0);
    if (letterSpacing_ != 0 && !isCursive(run.script)) {
      set("liga", 0);
      set("clig", 0);
    }
    switch (run.shrunkCaps ? FontVariantCaps::Normal : style_.caps) {
      case FontVariantCaps::AllSmallCaps:
      case FontVariantCaps::AllPetiteCaps: set("c2sc", 1); [[fallthrough]];
      case FontVariantCaps::SmallCaps:
      case FontVariantCaps::PetiteCaps: set("smcp", 1); break;
      case FontVariantCaps::Unicase: set("unic", 1); break;
      case FontVariantCaps::TitlingCaps: set("titl", 1); break;
      case FontVariantCaps::Normal: break;
    }
    return features;
  }

  void shapeRun(const Run& run) {
    hb_buffer_t* buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    // The whole line goes in as context, so letters join across runs.
    hb_buffer_add_codepoints(buffer, reinterpret_cast<const hb_codepoint_t*>(text_.data()),
                             static_cast<int>(text_.size()), run.start, static_cast<int>(run.end - run.start));
    hb_buffer_set_script(buffer, run.script);
    if (style_.language) hb_buffer_set_language(buffer, hb_language_from_string(style_.language->c_str(), -1));
    hb_buffer_set_direction(buffer, run.bidiLevel % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL);
    const std::vector<hb_feature_t> features = featuresFor(run);
    hb_shape(run.face->font(), buffer, features.data(), features.size());
  }

  double spacingAfter(std::size_t index, const Run& run) const {
    const char32_t character = text_[index];
    if (character == U' ' && index == 0) return letterSpacing_;  // It parts no words.
    if (character == U' ' || character == U'\u00a0') return letterSpacing_ + wordSpacing_;
    const bool joins = isCursive(run.script) && !run.face->hasPictures();
    return letterSpacing_ == 0 || isInvisible(character) || joins ? 0 : letterSpacing_;
  }

  void placeGlyphs(const Run& run) {
    const double size = run.shrunkCaps ? std::round(fontOf(style_).size * shrunkCapsScale) : fontOf(style_).size;
    const double scale = size * run.face->emsPerUnit();
    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer_.get(), &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer_.get(), nullptr);
    for (unsigned i = 0; i < count; ++i) {
      line_.glyphs.push_back({.face = run.face,
                              .id = glyphs[i].codepoint,
                              .size = static_cast<float>(size),
                              .x = static_cast<float>(line_.width + positions[i].x_offset * scale),
                              .y = static_cast<float>(0 - positions[i].y_offset * scale),
                              .colored = run.face->hasPicture(glyphs[i].codepoint)});
      line_.width += positions[i].x_advance * scale;
      const bool endsCluster = i + 1 == count || glyphs[i + 1].cluster != glyphs[i].cluster;
      if (endsCluster) line_.width += spacingAfter(glyphs[i].cluster, run);
    }
  }

  const Style& style_;
  std::u32string text_;
  double letterSpacing_;
  double wordSpacing_;
  CPointer<hb_buffer_t, hb_buffer_destroy> buffer_{hb_buffer_create()};
  Line line_;
};

}  // namespace

std::shared_ptr<const Line> shape(std::string_view utf8, const Style& style) {
  static Cache<Line> cache(8 << 20);
  utf8 = withinLineLimit(utf8);
  return cache.get(bytesOf(shapingKey(style, libraryVersion())), utf8, [&](std::size_t& bytes) {
    auto line = std::make_shared<const Line>(LineShaper(utf8, style).shape());
    bytes += line->glyphs.capacity() * sizeof(Glyph);
    return line;
  });
}

}  // namespace gesso::text
