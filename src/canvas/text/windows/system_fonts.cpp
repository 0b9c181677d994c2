#include "canvas/text/native/system_fonts.hpp"

#include "canvas/text/windows/direct_write.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace gesso::text {
namespace {

/// Windows' own come first. Wine has those of the system that it runs on.
constexpr std::pair<std::string_view, std::string_view> defaultFamilies[] = {
    {"sans-serif", "Segoe UI"},        {"sans-serif", "DejaVu Sans"}, {"sans-serif", "Tahoma"},
    {"serif", "Times New Roman"},      {"serif", "DejaVu Serif"},     {"monospace", "Consolas"},
    {"monospace", "DejaVu Sans Mono"}, {"monospace", "Courier New"},  {"emoji", "Segoe UI Emoji"},
    {"emoji", "Noto Color Emoji"}};

/// Chinese, Japanese and Korean share characters but not their forms. As in browsers, Simplified Chinese is the
/// default.
std::wstring hanLocale() {
  wchar_t name[LOCALE_NAME_MAX_LENGTH] = L"";
  GetUserDefaultLocaleName(name, LOCALE_NAME_MAX_LENGTH);
  const std::wstring_view user = name;
  return user.starts_with(L"zh-") || user.starts_with(L"ja-") || user.starts_with(L"ko-") ? name : L"zh-CN";
}

/// Empty unless the font is in one file on a disk.
std::string pathOf(IDWriteFontFace& face) {
  UINT32 count = 1;
  ComPtr<IDWriteFontFile> file;
  ComPtr<IDWriteFontFileLoader> loader;
  ComPtr<IDWriteLocalFontFileLoader> local;
  const void* key = nullptr;
  UINT32 keySize = 0;
  UINT32 length = 0;
  if (FAILED(face.GetFiles(&count, &file)) || FAILED(file->GetLoader(&loader)) || FAILED(loader.As(&local)) ||
      FAILED(file->GetReferenceKey(&key, &keySize)) || FAILED(local->GetFilePathLengthFromKey(key, keySize, &length))) {
    return {};
  }
  std::wstring path(length, L'\0');
  return SUCCEEDED(local->GetFilePathFromKey(key, keySize, path.data(), length + 1)) ? os::narrow(path) : "";
}

int widthOf(DWRITE_FONT_STRETCH stretch) {
  constexpr int percentages[] = {100, 50, 63, 75, 87, 100, 113, 125, 150, 200};
  return percentages[std::min<std::size_t>(stretch, std::size(percentages) - 1)];
}

}  // namespace

struct SystemFonts::Impl {
  ComPtr<IDWriteFontCollection> collection;
  ComPtr<IDWriteFontFallback> systemFallback;
  std::wstring locale = hanLocale();
  std::map<std::tuple<std::string, int, int, bool>, SystemFont> fonts;
  std::map<UINT32, std::vector<const SystemFont*>> families;
  std::optional<std::vector<ComPtr<IDWriteFont>>> regularFonts;

  /// Null for a bold or slanted font that DirectWrite would make of another.
  const SystemFont* describe(IDWriteFont& font) {
    ComPtr<IDWriteFontFace> face;
    if (font.GetSimulations() != DWRITE_FONT_SIMULATIONS_NONE || FAILED(font.CreateFontFace(&face))) return nullptr;
    const SystemFont described{.path = pathOf(*face.Get()),
                               .index = static_cast<int>(face->GetIndex()),
                               .traits = {.weight = font.GetWeight(),
                                          .width = widthOf(font.GetStretch()),
                                          .italic = font.GetStyle() != DWRITE_FONT_STYLE_NORMAL}};
    if (described.path.empty()) return nullptr;
    return &fonts
                .try_emplace({described.path, described.index, described.traits.weight, described.traits.italic},
                             described)
                .first->second;
  }

  ComPtr<IDWriteFont> systemChoice(std::u32string_view characters, std::string_view language) const {
    const std::wstring wanted = language.empty() ? locale : os::widen(regionalLanguage(language));
    TextSource source(characters, false, wanted.c_str());
    ComPtr<IDWriteFont> font;
    UINT32 mapped = 0;
    float scale = 1;
    if (systemFallback) {
      systemFallback->MapCharacters(&source, 0, source.size(), collection.Get(), L"Segoe UI", DWRITE_FONT_WEIGHT_NORMAL,
                                    DWRITE_FONT_STYLE_NORMAL, DWRITE_FONT_STRETCH_NORMAL, &mapped, &font, &scale);
    }
    return font;
  }

  /// One of each family, the default ones first.
  std::vector<ComPtr<IDWriteFont>> listRegularFonts() const {
    std::vector<UINT32> order;
    for (const auto& [generic, name] : defaultFamilies) {
      if (const std::optional<UINT32> index = find(name); index && generic == "sans-serif") order.push_back(*index);
    }
    for (UINT32 index = 0; index < collection->GetFontFamilyCount(); ++index) order.push_back(index);
    std::vector<ComPtr<IDWriteFont>> all;
    for (const UINT32 index : order) {
      ComPtr<IDWriteFontFamily> family;
      ComPtr<IDWriteFont> font;
      if (FAILED(collection->GetFontFamily(index, &family))) continue;
      family->GetFirstMatchingFont(DWRITE_FONT_WEIGHT_NORMAL, DWRITE_FONT_STRETCH_NORMAL, DWRITE_FONT_STYLE_NORMAL,
                                   &font);
      if (font) all.push_back(font);
    }
    return all;
  }

  std::optional<UINT32> find(std::string_view family) const {
    UINT32 index = 0;
    BOOL found = FALSE;
    if (collection) collection->FindFamilyName(os::widen(family).c_str(), &index, &found);
    return found ? std::optional(index) : std::nullopt;
  }
};

SystemFonts::SystemFonts() : impl_(std::make_unique<Impl>()) {
  if (!directWrite()) return;
  directWrite()->GetSystemFontCollection(&impl_->collection, FALSE);
  directWrite()->GetSystemFontFallback(&impl_->systemFallback);
}

SystemFonts::~SystemFonts() = default;

std::span<const SystemFont* const> SystemFonts::family(std::string_view name) const {
  const std::optional<UINT32> index = impl_->find(name);
  if (!index) return {};
  const auto [entry, isNew] = impl_->families.try_emplace(*index);
  ComPtr<IDWriteFontFamily> family;
  if (isNew) impl_->collection->GetFontFamily(*index, &family);
  for (UINT32 i = 0; family && i < family->GetFontCount(); ++i) {
    ComPtr<IDWriteFont> font;
    if (FAILED(family->GetFont(i, &font))) continue;
    if (const SystemFont* described = impl_->describe(*font.Get())) entry->second.push_back(described);
  }
  return entry->second;
}

std::string_view SystemFonts::defaultFamily(const std::string& generic) {
  for (const auto& [each, name] : defaultFamilies) {
    if (each == generic && !family(name).empty()) return name;
  }
  return generic == "sans-serif" ? "" : defaultFamily("sans-serif");
}

const SystemFont* SystemFonts::fallback(std::u32string_view characters, std::string_view language,
                                        const Usable& usable) {
  if (!impl_->collection) return nullptr;
  const auto ifItServes = [&](const ComPtr<IDWriteFont>& font) -> const SystemFont* {
    const auto isCovered = [&](char32_t character) {
      BOOL has = FALSE;
      return SUCCEEDED(font->HasCharacter(character, &has)) && has;
    };
    const SystemFont* described =
        font && std::ranges::all_of(characters, isCovered) ? impl_->describe(*font.Get()) : nullptr;
    return described && usable(*described) ? described : nullptr;
  };
  if (const SystemFont* chosen = ifItServes(impl_->systemChoice(characters, language))) return chosen;
  if (!impl_->regularFonts) impl_->regularFonts = impl_->listRegularFonts();
  for (const ComPtr<IDWriteFont>& font : *impl_->regularFonts) {
    if (const SystemFont* found = ifItServes(font)) return found;
  }
  return nullptr;
}

}  // namespace gesso::text
