#include <gesso/text/font.hpp>

#include "css/scanner.hpp"
#include "os/file.hpp"
#include "text/provider.hpp"

namespace gesso {
namespace {

constexpr std::size_t maxFileBytes = 256 << 20;

}  // namespace

std::string Font::css(double size) const { return css::formatNumber(size) + "px " + text::quoteFamily(family_); }

Result<Font> decodeFont(std::span<const std::uint8_t> bytes, std::string_view name, const FontOptions& options) {
  const auto refuse = [&](const std::string& why) { return Error{std::string(name) + ": " + why}; };
  const std::string_view text = os::asText(bytes);
  if (bytes.size() > maxFileBytes) return refuse("is over the size limit of 256 MiB");
  if (text.starts_with("wOF")) return refuse("is a WOFF web font; convert it to TTF or OTF");

  Result<std::string> family = text::addFontFile(bytes, options);
  if (!family) return refuse(family.error().message);
  return Font(*std::move(family));
}

Result<Font> loadFont(std::string_view path, const FontOptions& options) {
  const Result<std::vector<std::uint8_t>> bytes = os::readFile(path, maxFileBytes);
  if (!bytes) return bytes.error();
  return decodeFont(*bytes, path, options);
}

}  // namespace gesso
