#include "sim/css/units.hpp"

#include <gesso/sim/math/functions.hpp>

namespace gesso::css {
namespace {

struct LengthUnit {
  std::string_view name;
  double pixels = 0;
  double ems = 0;
};

constexpr LengthUnit lengthUnits[] = {
    {"px", 1},         {"pt", 96.0 / 72}, {"pc", 16},   {"in", 96},     {"cm", 96 / 2.54}, {"mm", 96 / 25.4},
    {"q", 96 / 101.6}, {"rem", 16},       {"em", 0, 1}, {"ex", 0, 0.5}, {"ch", 0, 0.5},    {"ic", 0, 1},
};

const LengthUnit* findLengthUnit(std::string_view name) {
  for (const LengthUnit& unit : lengthUnits) {
    if (matches(name, unit.name)) return &unit;
  }
  return nullptr;
}

}  // namespace

std::string_view lengthUnit(std::string_view unit) {
  const LengthUnit* found = findLengthUnit(unit);
  return found ? found->name : std::string_view();
}

std::optional<double> toPixels(const Numeric& length, double fontSize) {
  if (length.isNumber() && length.value == 0) return 0;
  const LengthUnit* unit = findLengthUnit(length.unit);
  if (!unit) return std::nullopt;
  return length.value * (unit->pixels + unit->ems * fontSize);
}

std::optional<double> toDegrees(const Numeric& angle) {
  if (matches(angle.unit, "deg")) return angle.value;
  if (matches(angle.unit, "rad")) return angle.value * (180 / pi);
  if (matches(angle.unit, "grad")) return angle.value * 0.9;
  if (matches(angle.unit, "turn")) return angle.value * 360;
  return std::nullopt;
}

}  // namespace gesso::css
