#pragma once

#include "canvas/text/text.hpp"

namespace gesso::text {

/// What the browser draws for a glyph. The view lasts as long as the glyph's line.
std::string_view textOf(const Glyph& glyph);

}  // namespace gesso::text
