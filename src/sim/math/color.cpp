#include <gesso/sim/math/color.hpp>

#include "sim/math/color_math.hpp"

namespace gesso {
namespace {

/// Two decimals if they give the same byte back, and otherwise three (CSS Color 4, section 15.1).
std::string formatAlpha(int alpha) {
  int thousandths = (alpha * 200 + 255) / 510 * 10;
  if (toByte(thousandths / 1000.0) != alpha) thousandths = (alpha * 2000 + 255) / 510;
  if (thousandths == 0) return "0";
  std::string text = "0." + std::to_string(1000 + thousandths).substr(1);
  text.erase(text.find_last_not_of('0') + 1);
  return text;
}

}  // namespace

Color Color::hsl(double hue, double saturation, double lightness, double alpha) {
  return toColor(hslToRgb(hue, saturation, lightness), alpha);
}

Color Color::withAlpha(double alpha) const { return {r, g, b, toByte(alpha)}; }

std::string Color::toString() const {
  if (a != 255) {
    std::string text = "rgba(";
    for (const int channel : {r, g, b}) text += std::to_string(channel) + ", ";
    return text + formatAlpha(a) + ')';
  }
  constexpr char digits[] = "0123456789abcdef";
  return {'#', digits[r >> 4], digits[r & 15], digits[g >> 4], digits[g & 15], digits[b >> 4], digits[b & 15]};
}

}  // namespace gesso
