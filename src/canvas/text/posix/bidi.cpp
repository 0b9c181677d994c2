#include "canvas/text/native/bidi.hpp"

#include <fribidi.h>

namespace gesso::text {

std::vector<std::uint8_t> resolveBidiLevels(std::u32string_view text, bool rightToLeft) {
  const std::vector<FriBidiChar> characters(text.begin(), text.end());
  const auto size = static_cast<FriBidiStrIndex>(text.size());
  std::vector<FriBidiCharType> types(size);
  std::vector<FriBidiBracketType> brackets(size);
  std::vector<FriBidiLevel> levels(size);
  fribidi_get_bidi_types(characters.data(), size, types.data());
  fribidi_get_bracket_types(characters.data(), size, types.data(), brackets.data());
  FriBidiParType base = rightToLeft ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
  if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), size, &base, levels.data()) == 0) return {};
  return {levels.begin(), levels.end()};
}

}  // namespace gesso::text
