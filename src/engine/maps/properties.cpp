#include <gesso/engine/maps/properties.hpp>
#include <gesso/sim/core/warning.hpp>

#include <algorithm>

#include "engine/maps/map_reader.hpp"
#include "sim/core/parse_number.hpp"

namespace gesso {
namespace {

template <typename T, typename Parse>
T read(const MapProperty* property, T fallback, const char* expected, const Parse& parse) {
  if (!property || property->value.empty()) return fallback;
  if (const std::optional<T> value = parse(property->value)) return *value;
  warnOnce("MapProperties: " + inQuotes(property->name) + " is " + inQuotes(property->value) + ", not " + expected);
  return fallback;
}

std::optional<bool> parseFlag(std::string_view text) {
  if (text == "true" || text == "1") return true;
  return text == "false" || text == "0" ? std::optional(false) : std::nullopt;
}

}  // namespace

MapProperties::MapProperties(std::vector<MapProperty> properties) : properties_(std::move(properties)) {
  std::ranges::reverse(properties_);
  std::ranges::stable_sort(properties_, {}, &MapProperty::name);
  properties_.erase(std::ranges::unique(properties_, {}, &MapProperty::name).begin(), properties_.end());
}

const MapProperty* MapProperties::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(properties_, name, std::less<>(), &MapProperty::name);
  return found != properties_.end() && found->name == name ? &*found : nullptr;
}

std::string_view MapProperties::text(std::string_view name, std::string_view fallback) const {
  const MapProperty* property = find(name);
  return property ? property->value : fallback;
}

double MapProperties::number(std::string_view name, double fallback) const {
  return read(find(name), fallback, "a number", parseNumber<double>);
}

bool MapProperties::flag(std::string_view name, bool fallback) const {
  return read(find(name), fallback, "true or false", parseFlag);
}

Color MapProperties::color(std::string_view name, Color fallback) const {
  return read(find(name), fallback, "a colour", maps::parseTiledColor);
}

std::optional<Color> maps::parseTiledColor(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
  const std::string css = digits.size() == 8 ? '#' + std::string(digits.substr(2)) + std::string(digits.substr(0, 2))
                                             : '#' + std::string(digits);
  const std::optional<Color> color = Color::parse(css);
  return color ? color : Color::parse(text);
}

}  // namespace gesso
