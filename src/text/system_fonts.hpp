#pragma once

// What the operating system says about its fonts. A port replaces system_fonts.cpp.

#include "text/font_style.hpp"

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

  /// The best font that has all of `characters`, or null.
  const SystemFont* fallback(std::u32string_view characters);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// The form in which family names are compared.
std::string foldFamilyName(std::string_view name);

}  // namespace gesso::text
