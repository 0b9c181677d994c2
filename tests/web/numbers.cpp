// Prints how texts read as numbers, and how those are written. The web build has its own code for both, and must
// print the same as the native one.

#include <bit>
#include <cinttypes>
#include <cstdio>
#include <random>

#include "sim/core/format_number.hpp"
#include "sim/core/read_real.hpp"

namespace {

void show(const std::string& text) {
  const std::optional<double> read = gesso::readReal<double>(text);
  const std::optional<float> readNarrow = gesso::readReal<float>(text);
  const double wide = read.value_or(7);
  const float narrow = readNarrow.value_or(7);
  std::printf("[%s] %d %d %016" PRIx64 " %08" PRIx32 " %s %s\n", text.c_str(), read.has_value(), readNarrow.has_value(),
              std::bit_cast<std::uint64_t>(wide), std::bit_cast<std::uint32_t>(narrow),
              gesso::shortestText(wide).c_str(), gesso::shortestText(narrow).c_str());
}

}  // namespace

int main() {
  constexpr std::string_view awkward =
      "|-|.|-.|+1| "
      "1|--1|1.|.5|-.5|-0|0.0|1.2.3|1-2|1e|1e+|1em|1e-2e3|1E+2|.e1|0x10|1,5|inf|-Infinity|info|in|nan|-NaN|nan(1)|none|"
      "1e999|-1e999|1e-999|4.9e-324|2.4e-324|2.5e-324|2.2250738585072011e-308|1.7976931348623158e308|3.4028236e38|"
      "7.038531e-26|9007199254740993|9007199254740993.00000000000000000001|999999999999999|0.000000000000001|";
  for (std::string_view rest = awkward; !rest.empty(); rest.remove_prefix(rest.find('|') + 1))
    show(std::string(rest.substr(0, rest.find('|'))));

  std::mt19937 random(1);
  for (int i = 0; i < 20000; ++i) {
    std::string text(1 + random() % 20, '0');
    for (char& digit : text) digit = static_cast<char>('0' + random() % 10);
    text.insert(random() % (text.size() + 1), ".");
    if (i % 2) text += 'e' + std::to_string(static_cast<int>(random() % 660) - 340);
    show(text);
  }

  // Half-way between two floats, and a hair to either side.
  for (int i = 0; i < 3000; ++i) {
    const std::uint32_t bits = i == 0 ? 0 : random() % 0x7f7fffff >> (i % 7 == 0 ? 8 : 0);
    const double middle = (1.0 * std::bit_cast<float>(bits) + std::bit_cast<float>(bits + 1)) / 2;
    for (const int decimals : {16, 19, 130}) {
      char text[160];
      std::snprintf(text, sizeof text, "%.*e", decimals, i % 2 ? middle : -middle);
      show(text);
    }
  }
}
