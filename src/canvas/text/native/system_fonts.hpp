#pragma once

// What the operating system says about its fonts.

#include "canvas/text/font_style.hpp"
#include "sim/css/scanner.hpp"

#include <algorithm>
#include <functional>

namespace gesso::text {

struct SystemFont {
  std::string path;
  int index = 0;          ///< In a collection.
  int namedInstance = 0;  ///< Of a variable font, counted from 1.
  int version = 0;
  FaceTraits traits{};
};

/// The installed TrueType and OpenType fonts. Use it from one thread at a time; the fonts last as long as it does.
class SystemFonts {
 public:
  SystemFonts();
  ~SystemFonts();

  /// The fonts that have exactly this family name, in any language and any ASCII case.
  std::span<const SystemFont* const> family(std::string_view name) const;
  /// The name of the system's choice for "sans-serif", "serif", "monospace" or "emoji". Empty if there are no fonts.
  std::string_view defaultFamily(const std::string& generic);

  using Usable = std::function<bool(const SystemFont&)>;
  /// The best font that has all of `characters` and is `usable`, or null. `language` is empty for the user's.
  const SystemFont* fallback(std::u32string_view characters, std::string_view language, const Usable& usable);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// The form in which family names are compared.
inline std::string foldFamilyName(std::string_view name) {
  std::string folded(name);
  std::ranges::transform(folded, folded.begin(), css::toLower);
  return folded;
}

/// Systems know the forms of Chinese by region: "zh-Hant" is "zh-tw" to them.
inline std::string regionalLanguage(std::string_view language) {
  std::string tag = foldFamilyName(language);
  std::ranges::replace(tag, '_', '-');
  if (tag != "zh" && !tag.starts_with("zh-")) return tag;
  const auto has = [&](const char* part) { return tag.find(part) != std::string::npos; };
  if (has("-hans")) return "zh-cn";
  return has("-hk") || has("-mo") ? "zh-hk" : has("-hant") || has("-tw") ? "zh-tw" : "zh-cn";
}

}  // namespace gesso::text
