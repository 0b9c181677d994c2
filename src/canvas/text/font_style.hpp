#pragma once

#include "canvas/text/text.hpp"

namespace gesso::text {

/// What sets the faces of one family apart.
struct FaceTraits {
  int weight = 400;  ///< From 1 to 1000.
  int width = 100;   ///< In percent of normal.
  bool italic = false;
  int size = 0;  ///< That is asked for, in pixels, for a font whose letters change with it.
};

struct FamilyName {
  std::string name;
  bool generic = false;  ///< A keyword such as `serif`, in lower case.
};

struct FontStyle {
  std::uint64_t id = 0;  ///< Never reused, so it can key a cache that outlives the style.
  std::vector<FamilyName> families{};
  double size = 0;
  int weight = 400;
  bool italic = false;
  FontStretch stretch = FontStretch::Normal;
  FontVariantCaps caps = FontVariantCaps::Normal;
};

/// The style's font, or the default one.
const FontStyle& fontOf(const Style& style);

FaceTraits traitsOf(const Style& style);

double toPixels(const Spacing& spacing, double fontSize);

/// A family's name as CSS writes it: in quotes, unless it is one plain word.
std::string quoteFamily(std::string_view name);

}  // namespace gesso::text
