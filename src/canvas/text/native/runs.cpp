#include "canvas/text/native/runs.hpp"

#include <algorithm>

#include "canvas/text/native/bidi.hpp"
#include "canvas/text/unicode.hpp"

namespace gesso::text {
namespace {

std::vector<std::uint8_t> bidiLevels(std::u32string_view text, TextDirection direction) {
  constexpr char32_t firstRightToLeft = 0x590;
  const bool rightToLeft = direction == TextDirection::Rtl;
  std::vector<std::uint8_t> levels;
  if (rightToLeft || std::ranges::max(text) >= firstRightToLeft) levels = resolveBidiLevels(text, rightToLeft);
  levels.resize(text.size(), rightToLeft ? 1 : 0);
  return levels;
}

/// Rule L2 of UAX #9: from the highest level down to 1, reverse every stretch at that level or above.
void putInVisualOrder(std::vector<Run>& runs) {
  for (int level = std::ranges::max(runs, {}, &Run::bidiLevel).bidiLevel; level > 0; --level) {
    const auto isInside = [&](const Run& run) { return run.bidiLevel >= level; };
    for (auto end = runs.begin(); end != runs.end();) {
      const auto start = std::find_if(end, runs.end(), isInside);
      end = std::find_if_not(start, runs.end(), isInside);
      std::reverse(start, end);
    }
  }
}

/// Nothing for spaces, digits, punctuation and marks, which take the script of the letters before them.
std::optional<hb_script_t> ownScript(char32_t character) {
  const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
  if (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN) return std::nullopt;
  return script;
}

hb_script_t firstScript(std::u32string_view text) {
  for (const char32_t character : text) {
    if (const std::optional<hb_script_t> script = ownScript(character)) return *script;
  }
  return HB_SCRIPT_COMMON;
}

/// Finds the face for each cluster.
class FaceChooser {
 public:
  FaceChooser(const FaceList& listed, const Style& style)
      : listed_(listed), traits_(traitsOf(style)), language_(style.languageTag()) {}

  const Face* choose(std::u32string_view cluster, const Face* previous) {
    needed_.clear();
    std::ranges::remove_copy_if(cluster, std::back_inserter(needed_), isInvisible);
    if (needed_.empty()) return previous ? previous : listed_.front();
    if (isEmoji(cluster)) {
      if (const Face* face = withPictures()) return face;
    }
    if (const Face* face = withAll()) return face;
    // No font has the whole cluster, so at least its first character should show.
    needed_.resize(1);
    const Face* face = withAll();
    return face ? face : listed_.front();
  }

 private:
  bool covers(const Face& face) const {
    if (std::ranges::all_of(needed_, [&](char32_t character) { return face.hasCharacter(character); })) return true;
    // The shaper composes a letter and its accents if the font has only the composed form.
    hb_codepoint_t composed = needed_[0];
    for (const char32_t mark : std::u32string_view(needed_).substr(1)) {
      if (!hb_unicode_compose(hb_unicode_funcs_get_default(), composed, mark, &composed)) return false;
    }
    return face.hasCharacter(composed);
  }

  const Face* withPictures() const {
    for (const Face* face : listed_) {
      if (face->hasPictures() && covers(*face)) return face;
    }
    const Face* face = emojiFace(traits_);
    return face && face->hasPictures() && covers(*face) ? face : nullptr;
  }

  const Face* withAll() const {
    for (const Face* face : listed_) {
      if (covers(*face)) return face;
    }
    return fallbackFace(needed_, traits_, language_);
  }

  const FaceList& listed_;
  FaceTraits traits_;
  std::string_view language_;
  std::u32string needed_;
};

bool needsShrunkCaps(char32_t character, FontVariantCaps caps, const Face& face) {
  const bool isSmall = toUpperCase(character) != character;
  switch (caps) {
    case FontVariantCaps::SmallCaps:
    case FontVariantCaps::PetiteCaps: return isSmall && !face.hasFeature(HB_TAG('s', 'm', 'c', 'p'));
    case FontVariantCaps::AllSmallCaps:
    case FontVariantCaps::AllPetiteCaps: return !face.hasFeature(HB_TAG('c', '2', 's', 'c'));
    case FontVariantCaps::Unicase: return !isSmall && !face.hasFeature(HB_TAG('u', 'n', 'i', 'c'));
    default: return false;
  }
}

bool continues(const Run& run, const Run& next) {
  return run.face == next.face && run.script == next.script && run.bidiLevel == next.bidiLevel &&
         run.shrunkCaps == next.shrunkCaps;
}

}  // namespace

void splitIntoRuns(std::u32string& text, const Style& style, std::vector<Run>& runs) {
  runs.clear();
  if (text.empty()) return;
  const std::shared_ptr<const FaceList> faces = facesFor(style);
  if (faces->empty()) return;
  if (style.caps == FontVariantCaps::Normal && style.direction != TextDirection::Rtl && faces->front()->hasAscii() &&
      std::ranges::all_of(text, [](char32_t character) { return character >= ' ' && character <= '~'; }))
    return runs.push_back({0, text.size(), faces->front(), firstScript(text)});
  const std::vector<std::uint8_t> levels = bidiLevels(text, style.direction);
  FaceChooser chooser(*faces, style);

  for (Run cluster{.script = firstScript(text)}; cluster.end < text.size();) {
    cluster.start = cluster.end;
    cluster.end = clusterEnd(text, cluster.start);
    char32_t& base = text[cluster.start];
    cluster.face = chooser.choose({&base, cluster.end - cluster.start}, cluster.face);
    cluster.script = ownScript(base).value_or(cluster.script);
    cluster.bidiLevel = levels[cluster.start];
    cluster.shrunkCaps = style.caps != FontVariantCaps::Normal && needsShrunkCaps(base, style.caps, *cluster.face);
    if (cluster.shrunkCaps) base = toUpperCase(base);
    if (!runs.empty() && continues(runs.back(), cluster)) {
      runs.back().end = cluster.end;
    } else {
      runs.push_back(cluster);
    }
  }
  putInVisualOrder(runs);
}

}  // namespace gesso::text
