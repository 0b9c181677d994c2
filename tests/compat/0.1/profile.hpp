#pragma once

#include <gesso/sim.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

namespace compat {

/// The type of stored/profile.save.
struct Profile {
  std::string name{};
  int best = 0;
  std::uint64_t large = 0;
  bool muted = false;
  float volume = 0;
  std::array<double, 4> odd{};
  std::map<std::string, std::vector<gesso::Vec2>> routes{};
  std::vector<std::vector<int>> rows{};
  std::set<int> seen{};
  std::optional<gesso::Rect> window{};
  std::optional<int> absent = 1;
  std::variant<int, gesso::Color> badge{};
  std::tuple<int, std::string> last{};
  gesso::Action jump{};
  gesso::Timer bonus{};
  GESSO_FIELDS(name, best, large, muted, volume, odd, routes, rows, seen, window, absent, badge, last, jump, bonus)
};

}  // namespace compat
