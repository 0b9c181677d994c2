#include "canvas/text/native/shape.hpp"

#include <algorithm>
#include <cmath>

#include "canvas/text/cache.hpp"
#include "canvas/text/native/runs.hpp"
#include "canvas/text/shaping_key.hpp"
#include "canvas/text/unicode.hpp"
#include "sim/core/per_thread.hpp"

namespace gesso::text {
namespace {

constexpr double shrunkCapsScale = 0.7;

/// A canvas draws one line, so tabs and line ends become spaces. `offsets` may be null; it gets each character's.
void decodeLine(std::string_view utf8, FontVariantCaps caps, std::u32string& text, std::vector<std::size_t>* offsets) {
  const bool inCapitals = caps >= FontVariantCaps::SmallCaps && caps <= FontVariantCaps::AllPetiteCaps;
  text.clear();
  // From each of these, the shaper looks past all that follow. No sequence that means anything is so long.
  constexpr int mostInvisibleInARow = 30;
  int invisibleInARow = 0;
  for (std::size_t position = 0; position < utf8.size();) {
    const std::size_t start = position;
    const char32_t character =
        static_cast<unsigned char>(utf8[position]) < 0x80 ? utf8[position++] : decodeUtf8(utf8, position);
    invisibleInARow = character >= 0xa0 && isInvisible(character) ? invisibleInARow + 1 : 0;
    if (invisibleInARow > mostInvisibleInARow) continue;
    const bool isBreak = (character >= '\t' && character <= '\r') || character == 0x2028 || character == 0x2029;
    if (inCapitals && character == U'ß') {
      text += U"ss";
    } else {
      text += isBreak ? U' ' : character;
    }
    if (offsets) offsets->resize(text.size(), start);
  }
}

/// Spacing would tear apart the letters of these scripts.
bool isCursive(hb_script_t script) {
  return script == HB_SCRIPT_ARABIC || script == HB_SCRIPT_SYRIAC || script == HB_SCRIPT_MONGOLIAN ||
         script == HB_SCRIPT_NKO || script == HB_SCRIPT_MANDAIC || script == HB_SCRIPT_PHAGS_PA;
}

/// What one thread's shaping reuses, so that a new line allocates nothing.
struct ShapingScratch {
  std::u32string text;
  std::vector<Run> runs;
  CPointer<hb_buffer_t, hb_buffer_destroy> buffer{hb_buffer_create()};
};

class LineShaper {
 public:
  LineShaper(const Style& style, ShapingScratch& scratch, Line& line)
      : style_(style),
        text_(scratch.text),
        runs_(scratch.runs),
        letterSpacing_(spacingInPixels(style.letterSpacing, fontOf(style))),
        wordSpacing_(spacingInPixels(style.wordSpacing, fontOf(style))),
        buffer_(scratch.buffer.get()),
        line_(line) {}

  void shape(std::string_view utf8, std::vector<GlyphSource>* sources = nullptr) {
    sources_ = sources;
    decodeLine(utf8, style_.caps, text_, sources ? &offsets_ : nullptr);
    splitIntoRuns(text_, style_, runs_);
    line_.width = 0;
    line_.glyphs.clear();
    line_.glyphs.reserve(text_.size());
    for (const Run& run : runs_) {
      shapeRun(run);
      placeGlyphs(run);
    }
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
    hb_buffer_t* buffer = buffer_;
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
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer_, &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer_, nullptr);
    for (unsigned i = 0; i < count; ++i) {
      line_.glyphs.push_back({.face = run.face,
                              .id = glyphs[i].codepoint,
                              .size = static_cast<float>(size),
                              .x = static_cast<float>(line_.width + positions[i].x_offset * scale),
                              .y = static_cast<float>(0 - positions[i].y_offset * scale),
                              .colored = run.face->hasPicture(glyphs[i].codepoint)});
      const double left = line_.width;
      line_.width += positions[i].x_advance * scale;
      const bool endsCluster = i + 1 == count || glyphs[i + 1].cluster != glyphs[i].cluster;
      if (endsCluster) line_.width += spacingAfter(glyphs[i].cluster, run);
      if (sources_) sources_->push_back({offsets_[glyphs[i].cluster], left, line_.width});
    }
  }

  const Style& style_;
  std::u32string& text_;
  std::vector<Run>& runs_;
  double letterSpacing_;
  double wordSpacing_;
  hb_buffer_t* buffer_;
  Line& line_;
  std::vector<GlyphSource>* sources_ = nullptr;
  std::vector<std::size_t> offsets_;  // Empty unless sources are wanted.
};

/// Whether a hash has come lately, in two bits each: a Bloom filter, which now and then says yes wrongly.
class Sightings {
 public:
  bool note(std::size_t hash) {
    const std::size_t first = hash % bitCount;
    const std::size_t second = hash * 0x9e3779b1U / 4096 % bitCount;
    if (bits_[first] && bits_[second]) return true;
    if (++count_ % (bitCount / 16) == 0) bits_.assign(bitCount, false);
    bits_[first] = bits_[second] = true;
    return false;
  }

 private:
  static constexpr std::size_t bitCount = std::size_t{1} << 19;

  std::vector<bool> bits_ = std::vector<bool>(bitCount);
  std::size_t count_ = 0;
};

}  // namespace

Line shapeWithSources(std::string_view utf8, const Style& style, std::vector<GlyphSource>& sources) {
  ShapingScratch scratch;
  Line line;
  LineShaper(style, scratch, line).shape(withinLineLimit(utf8), &sources);
  return line;
}

/// Scores and timers are new in every frame, and keeping a line costs more than shaping it. So one is kept only once it
/// has come twice.
std::shared_ptr<const Line> shape(std::string_view utf8, const Style& style) {
  struct Local {
    ShapingScratch scratch;
    Sightings sightings;
    std::shared_ptr<Line> passing;
  };
  static Cache<Line> cache(8 << 20);
  thread_local PerThread<Local> keptLocal;
  auto& local = keptLocal.get();
  utf8 = withinLineLimit(utf8);
  const ShapingKey key = shapingKey(style, libraryVersion());
  if (std::shared_ptr<const Line> known = cache.find(bytesOf(key), utf8)) return known;
  if (!local.sightings.note(std::hash<std::string_view>()(utf8) + key.font * 0x9e3779b1U)) {
    if (local.passing.use_count() != 1) local.passing = std::make_shared<Line>();
    LineShaper(style, local.scratch, *local.passing).shape(utf8);
    return local.passing;
  }
  return cache.get(bytesOf(key), utf8, [&](std::size_t& bytes) {
    auto line = std::make_shared<Line>();
    LineShaper(style, local.scratch, *line).shape(utf8);
    bytes += line->glyphs.capacity() * sizeof(Glyph);
    return line;
  });
}

}  // namespace gesso::text
