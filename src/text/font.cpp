#include <hb-ot.h>
#include <gesso/text/font.hpp>

#include "css/scanner.hpp"
#include "os/file.hpp"
#include "text/font_library.hpp"

namespace gesso {
namespace {

constexpr std::size_t maxFileBytes = 256 << 20;

/// Whether every table of font `index` lies within the file. HarfBuzz would draw blanks for what is missing.
bool isWhole(std::span<const std::uint8_t> bytes, int index) {
  bool inside = true;
  const auto number = [&](std::uint64_t offset, int size) {
    std::uint64_t value = 0;
    inside &= offset + size <= bytes.size();
    for (int i = 0; i < size && inside; ++i) value = value << 8 | bytes[offset + i];
    return value;
  };
  const std::uint64_t directory = os::asText(bytes).starts_with("ttcf") ? number(12 + std::uint64_t{4} * index, 4) : 0;
  const std::uint64_t tables = number(directory + 4, 2);
  for (std::uint64_t table = 0; table < tables; ++table) {
    const std::uint64_t record = directory + 12 + 16 * table;
    if (number(record + 8, 4) + number(record + 12, 4) > bytes.size()) return false;
  }
  return inside;
}

std::string familyNameOf(hb_face_t* data) {
  for (const hb_ot_name_id_t id : {HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY, HB_OT_NAME_ID_FONT_FAMILY}) {
    char name[256];
    unsigned size = sizeof name;
    if (hb_ot_name_get_utf8(data, id, HB_LANGUAGE_INVALID, &size, name) > 0) return {name, size};
  }
  return {};
}

text::FaceTraits traitsIn(hb_face_t* data) {
  const text::FontPointer font(hb_font_create(data));
  const auto value = [&](hb_style_tag_t tag) { return hb_style_get_value(font.get(), tag); };
  return {.weight = static_cast<int>(value(HB_STYLE_TAG_WEIGHT)),
          .width = static_cast<int>(value(HB_STYLE_TAG_WIDTH)),
          .italic = value(HB_STYLE_TAG_ITALIC) != 0 || value(HB_STYLE_TAG_SLANT_ANGLE) != 0};
}

}  // namespace

std::string Font::css(double size) const { return css::formatNumber(size) + "px " + text::quoteFamily(family_); }

Result<Font> decodeFont(std::span<const std::uint8_t> bytes, std::string_view name, const FontOptions& options) {
  const auto refuse = [&](const std::string& why) { return Error{std::string(name) + ": " + why}; };
  const std::string_view text = os::asText(bytes);
  if (bytes.size() > maxFileBytes) return refuse("is over the size limit of 256 MiB");
  if (text.starts_with("wOF")) return refuse("is a WOFF web font; convert it to TTF or OTF");

  const text::BlobPointer blob(hb_blob_create(text.data(), text.size(), HB_MEMORY_MODE_DUPLICATE, nullptr, nullptr));
  const int count = static_cast<int>(hb_face_count(blob.get()));
  if (count == 0) return refuse("is not a TTF, OTF or TTC font");
  if (options.index < 0 || options.index >= count) {
    return refuse("has no font " + std::to_string(options.index) + "; the last is " + std::to_string(count - 1));
  }
  if (!isWhole(bytes, options.index)) return refuse("ends early, at byte " + std::to_string(bytes.size()));
  text::FontDataPointer data(hb_face_create(blob.get(), options.index));
  if (!text::isUsable(data.get())) return refuse("has no character map or no glyphs that can be drawn");

  std::string family = options.family.empty() ? familyNameOf(data.get()) : options.family;
  if (family.empty()) return refuse("has no English family name; give it one with FontOptions::family");
  const text::FaceTraits traits = traitsIn(data.get());
  text::addFont(family, std::move(data), traits);
  return Font(std::move(family));
}

Result<Font> loadFont(std::string_view path, const FontOptions& options) {
  const Result<std::vector<std::uint8_t>> bytes = os::readFile(path, maxFileBytes);
  if (!bytes) return bytes.error();
  return decodeFont(*bytes, path, options);
}

}  // namespace gesso
