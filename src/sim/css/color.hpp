#pragma once

#include <gesso/sim/math/color.hpp>

#include "sim/css/scanner.hpp"

namespace gesso::css {

/// The four bytes of the colour that is all of `css`, red lowest; negative if it is invalid.
std::int64_t parseColorBytes(std::string_view css);

/// Takes one colour in any supported form. After a failure, `scanner` may have moved.
std::optional<Color> readColor(Scanner& scanner);

/// Takes the arguments and the closing bracket of the colour function `name`.
std::optional<Color> readColorFunction(std::string_view name, Scanner& scanner);

/// The colour of a keyword, written in any case, or null.
const Color* findNamedColor(std::string_view name);

}  // namespace gesso::css
