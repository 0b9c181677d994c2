#include <gesso/sim/math/color.hpp>

#include "fuzz.hpp"

void fuzz(std::string_view input) {
  const std::optional<gesso::Color> color = gesso::Color::parse(input);
  GESSO_ASSERT(!color || gesso::Color::parse(color->toString()) == color, "a colour changed when it was written");
}
