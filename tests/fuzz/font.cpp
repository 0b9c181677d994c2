// A font string, and after a line end some text to wrap and measure in it.

#include <algorithm>
#include <cmath>

#include "canvas/text/text.hpp"
#include "fuzz.hpp"

void fuzz(std::string_view input) {
  using namespace gesso;
  const std::string_view css = input.substr(0, input.find('\n'));
  const std::string_view sample = input.substr(css.size());
  text::Style style;
  style.font = text::parseFont(css);
  style.letterSpacing = text::Spacing::parse(css).value_or(text::Spacing{});
  if (style.font) {
    style.caps = text::capsOf(*style.font);
    GESSO_ASSERT(text::parseFont(text::serialize(*style.font)), "a font was written in a form that is invalid");
  }
  for (const std::string_view line : text::wrap(sample, 80, style))
    GESSO_ASSERT(std::isfinite(text::measure(line, style).width), "a width is not finite");
}
