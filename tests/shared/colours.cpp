// Checks the CSS colour parser against what Chromium made of the strings in $GESSO_SHARED/golden/colours.json.

#include <gesso/sim/math/color.hpp>
#include <nlohmann/json.hpp>

#include <cstdio>
#include <cstdlib>
#include <fstream>

namespace {

using gesso::Color;

/// Exact halves may round either way, and only a fraction, a percentage or a hue can give one.
bool matches(const std::string& css, Color color, const std::array<int, 4>& expected) {
  const bool exact =
      css.find('(') == std::string::npos || (css.starts_with("rgb") && css.find_first_of(".%") == std::string::npos);
  const std::array<int, 4> actual{color.r, color.g, color.b, color.a};
  return std::ranges::equal(actual, expected, [&](int a, int b) { return std::abs(a - b) <= (exact ? 0 : 1); });
}

}  // namespace

int main() {
  const char* shared = std::getenv("GESSO_SHARED");
  std::ifstream file(std::string(shared ? shared : "") + "/golden/colours.json");
  if (!file) return std::fputs("set GESSO_SHARED to the folder that holds golden/colours.json\n", stderr), 1;
  const nlohmann::json golden = nlohmann::json::parse(file);

  int passed = 0;
  int failed = 0;
  const auto judge = [&](const std::string& css, bool right) {
    ++(right ? passed : failed);
    if (!right) std::printf("FAIL \"%s\"\n", css.c_str());
  };
  for (const char* group : {"named", "valid", "extended"}) {
    for (const auto& [css, expected] : golden.at(group).items()) {
      const std::optional<Color> color = Color::parse(css);
      judge(css, color ? matches(css, *color, expected) : group == std::string_view("extended"));
    }
  }
  for (const std::string css : golden.at("invalid")) judge(css, !Color::parse(css));
  std::printf("colours: %d passed, %d failed\n", passed, failed);
  return failed > 0 || passed == 0;
}
