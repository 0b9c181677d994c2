#pragma once

#include <gesso/sim/math/color.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gesso {

/// One custom property.
struct MapProperty {
  std::string name{};   ///< A member of a class or a list is "stats.health" or "drops.0".
  std::string type{};   ///< As Tiled names it: "string", "int", "float", "bool", "color", "file" or "object".
  std::string value{};  ///< As written, except that a file's path can be opened as it is.
  GESSO_FIELDS(name, type, value)
};

/// The custom properties of a map or of one of its parts. A getter gives `fallback` for a property that is absent.
/// So it does for one that it cannot read, which it reports once.
class MapProperties {
 public:
  MapProperties() = default;
  /// Of two with one name, the later is kept.
  explicit MapProperties(std::vector<MapProperty> properties);

  /// Whether there is one of that name.
  bool has(std::string_view name) const { return find(name) != nullptr; }
  /// A property of any type, as text.
  std::string_view text(std::string_view name, std::string_view fallback = {}) const;
  /// Also reads a reference to an object, as its id.
  double number(std::string_view name, double fallback = 0) const;
  /// A "bool" property.
  bool flag(std::string_view name, bool fallback = false) const;
  /// A "color" property.
  Color color(std::string_view name, Color fallback = {}) const;

  /// In order of name.
  std::span<const MapProperty> all() const { return properties_; }

 private:
  const MapProperty* find(std::string_view name) const;

  std::vector<MapProperty> properties_;
  GESSO_FIELDS(properties_)
};

}  // namespace gesso
