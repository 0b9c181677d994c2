#include "canvas/text/native/system_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <unordered_map>

#include "sim/core/c_pointer.hpp"

namespace gesso::text {
namespace {

using PatternPointer = CPointer<FcPattern, FcPatternDestroy>;

std::string_view textOf(const FcPattern* pattern, const char* property, int which = 0) {
  FcChar8* value = nullptr;
  return FcPatternGetString(pattern, property, which, &value) == FcResultMatch ? reinterpret_cast<char*>(value) : "";
}

int numberOf(const FcPattern* pattern, const char* property, int otherwise) {
  FcPatternGetInteger(pattern, property, 0, &otherwise);
  return otherwise;
}

std::span<FcPattern*> patternsIn(const FcFontSet* set) {
  return set ? std::span(set->fonts, set->nfont) : std::span<FcPattern*>();
}

bool isOpenType(const FcPattern* pattern) {
  const std::string_view format = textOf(pattern, FC_FONTFORMAT);
  const std::string_view path = textOf(pattern, FC_FILE);
  return (format == "TrueType" || format == "CFF") && !path.ends_with(".woff") && !path.ends_with(".woff2");
}

SystemFont describe(const FcPattern* pattern) {
  const int index = numberOf(pattern, FC_INDEX, 0);
  return {.path = std::string(textOf(pattern, FC_FILE)),
          .index = index & 0xffff,
          .namedInstance = index >> 16,
          .version = numberOf(pattern, FC_FONTVERSION, 0),
          .traits = {.weight = FcWeightToOpenType(numberOf(pattern, FC_WEIGHT, FC_WEIGHT_REGULAR)),
                     .width = numberOf(pattern, FC_WIDTH, FC_WIDTH_NORMAL),
                     .italic = numberOf(pattern, FC_SLANT, FC_SLANT_ROMAN) != FC_SLANT_ROMAN}};
}

}  // namespace

struct SystemFonts::Impl {
  struct Candidate {
    const FcCharSet* characters;
    const SystemFont* font;
    std::string_view family;
  };

  CPointer<FcConfig, FcConfigDestroy> config{FcInitLoadConfigAndFonts()};
  std::unordered_map<const FcPattern*, SystemFont> fonts;
  std::unordered_map<std::string, std::vector<const SystemFont*>> families;
  std::unordered_map<std::string, std::string_view> defaults;
  std::unordered_map<std::string, std::vector<Candidate>> fallbacks;  ///< By language.

  /// The usable fonts, nearest to `family` first, by the user's configuration and language.
  std::vector<Candidate> sortedFor(const std::string& family, const std::string& language = {}) const {
    if (fonts.empty()) return {};
    const PatternPointer request(FcPatternCreate());
    FcPatternAddString(request.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(family.c_str()));
    if (!language.empty())
      FcPatternAddString(request.get(), FC_LANG, reinterpret_cast<const FcChar8*>(language.c_str()));
    FcConfigSubstitute(config.get(), request.get(), FcMatchPattern);
    FcDefaultSubstitute(request.get());
    FcResult result = FcResultMatch;
    const CPointer<FcFontSet, FcFontSetDestroy> sorted(
        FcFontSort(config.get(), request.get(), FcFalse, nullptr, &result));
    std::vector<Candidate> candidates;
    for (const FcPattern* pattern : patternsIn(sorted.get())) {
      const auto font = fonts.find(pattern);
      FcCharSet* characters = nullptr;
      if (font == fonts.end() || FcPatternGetCharSet(pattern, FC_CHARSET, 0, &characters) != FcResultMatch) continue;
      candidates.push_back({characters, &font->second, textOf(pattern, FC_FAMILY)});
    }
    return candidates;
  }
};

SystemFonts::SystemFonts() : impl_(std::make_unique<Impl>()) {
  if (!impl_->config) return;
  for (const FcPattern* pattern : patternsIn(FcConfigGetFonts(impl_->config.get(), FcSetSystem))) {
    if (!isOpenType(pattern)) continue;
    const SystemFont& font = impl_->fonts[pattern] = describe(pattern);
    for (int i = 0; !textOf(pattern, FC_FAMILY, i).empty(); ++i) {
      impl_->families[foldFamilyName(textOf(pattern, FC_FAMILY, i))].push_back(&font);
    }
  }
}

SystemFonts::~SystemFonts() = default;

std::span<const SystemFont* const> SystemFonts::family(std::string_view name) const {
  const auto found = impl_->families.find(foldFamilyName(name));
  if (found == impl_->families.end()) return {};
  return found->second;
}

std::string_view SystemFonts::defaultFamily(const std::string& generic) {
  const auto [entry, isNew] = impl_->defaults.try_emplace(generic);
  if (isNew) {
    const std::vector<Impl::Candidate> sorted = impl_->sortedFor(generic);
    if (!sorted.empty()) entry->second = sorted.front().family;
  }
  return entry->second;
}

const SystemFont* SystemFonts::fallback(std::u32string_view characters, std::string_view language,
                                        const Usable& usable) {
  const auto [sorted, isNew] = impl_->fallbacks.try_emplace(regionalLanguage(language));
  if (isNew) sorted->second = impl_->sortedFor("sans-serif", sorted->first);
  for (const Impl::Candidate& candidate : sorted->second) {
    const auto isCovered = [&](char32_t character) { return FcCharSetHasChar(candidate.characters, character); };
    if (std::ranges::all_of(characters, isCovered) && usable(*candidate.font)) return candidate.font;
  }
  return nullptr;
}

}  // namespace gesso::text
