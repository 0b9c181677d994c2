#include <hb-ot.h>

#include "canvas/text/native/font_library.hpp"
#include "canvas/text/provider.hpp"
#include "system/file.hpp"

namespace gesso::text {
namespace {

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

FaceTraits traitsIn(hb_face_t* data) {
  const FontPointer font(hb_font_create(data));
  const auto value = [&](hb_style_tag_t tag) { return hb_style_get_value(font.get(), tag); };
  return {.weight = static_cast<int>(value(HB_STYLE_TAG_WEIGHT)),
          .width = static_cast<int>(value(HB_STYLE_TAG_WIDTH)),
          .italic = value(HB_STYLE_TAG_ITALIC) != 0 || value(HB_STYLE_TAG_SLANT_ANGLE) != 0};
}

std::vector<FontDataPointer>& openedFonts() {
  static auto& fonts = *new std::vector<FontDataPointer>;  // A loading thread may outlive `main`.
  return fonts;
}

}  // namespace

Result<OpenedFont> openFont(std::span<const std::uint8_t> bytes, int index) {
  const BlobPointer blob(
      hb_blob_create(os::asText(bytes).data(), bytes.size(), HB_MEMORY_MODE_DUPLICATE, nullptr, nullptr));
  const int count = static_cast<int>(hb_face_count(blob.get()));
  if (count == 0) return Error{"is not a TTF, OTF or TTC font"};
  if (index < 0 || index >= count) {
    return Error{"has no font " + std::to_string(index) + "; the last is " + std::to_string(count - 1)};
  }
  if (!isWhole(bytes, index)) return Error{"ends early, at byte " + std::to_string(bytes.size())};
  FontDataPointer data(hb_face_create(blob.get(), index));
  if (!isUsable(data.get())) return Error{"has no character map or no glyphs that can be drawn"};

  const FaceTraits traits = traitsIn(data.get());
  OpenedFont opened{static_cast<int>(openedFonts().size()), familyNameOf(data.get()),
                    traits.weight == 400 && traits.width == 100 && !traits.italic};
  openedFonts().push_back(std::move(data));
  return opened;
}

void nameFont(int number, std::string_view family) {
  hb_face_t* const data = openedFonts()[number].get();
  addFont(family, FontDataPointer(hb_face_reference(data)), traitsIn(data));
}

}  // namespace gesso::text
