#include "canvas/encoding/data_url.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "sim/css/scanner.hpp"

namespace gesso {
namespace {

constexpr std::string_view base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

constexpr auto base64Values = [] {
  std::array<std::int8_t, 256> values{};
  values.fill(-1);
  for (std::int8_t value = 0; const char digit : base64Digits) values[digit] = value++;
  return values;
}();

std::vector<std::uint8_t> decodePercents(std::string_view text) {
  std::vector<std::uint8_t> bytes;
  bytes.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    std::uint8_t escaped = 0;
    const char* digits = text.data() + i + 1;
    const bool isEscape =
        text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2;
    bytes.push_back(isEscape ? escaped : text[i]);
    if (isEscape) i += 2;
  }
  return bytes;
}

}  // namespace

bool decodeBase64InPlace(std::vector<std::uint8_t>& bytes) {
  std::erase_if(bytes, [](std::uint8_t c) { return c == ' ' || (c >= '\t' && c <= '\r'); });
  while (!bytes.empty() && bytes.back() == '=') bytes.pop_back();
  std::size_t size = 0;
  std::uint32_t bits = 0;
  int bitCount = 0;
  for (const std::uint8_t digit : bytes) {
    if (base64Values[digit] < 0) return false;
    bits = bits << 6 | base64Values[digit];
    bitCount += 6;
    if (bitCount < 8) continue;
    bitCount -= 8;
    bytes[size++] = bits >> bitCount;
  }
  bytes.resize(size);
  return true;
}

bool isDataUrl(std::string_view text) { return css::matches(text.substr(0, 5), "data:"); }

std::optional<std::vector<std::uint8_t>> decodeDataUrl(std::string_view url) {
  const std::size_t comma = url.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const std::string_view type = url.substr(0, comma);
  std::vector<std::uint8_t> bytes = decodePercents(url.substr(comma + 1));
  if (css::matches(type.substr(type.rfind(';') + 1), "base64") && !decodeBase64InPlace(bytes)) return std::nullopt;
  return bytes;
}

std::string pngDataUrl(std::span<const std::uint8_t> png) {
  std::string url = "data:image/png;base64,";
  for (std::size_t at = 0; at < png.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, png.size() - at);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i) bits = bits << 8 | (i < count ? png[at + i] : 0);
    for (std::size_t i = 0; i < 4; ++i) url += i <= count ? base64Digits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return url;
}

}  // namespace gesso
