#include <gesso/canvas/text/font.hpp>

#include "canvas/text/bitmap_face.hpp"
#include "canvas/text/font_origin.hpp"
#include "canvas/text/provider.hpp"
#include "sim/core/mutex.hpp"
#include "sim/css/scanner.hpp"
#include "sim/state/resource.hpp"
#include "system/file.hpp"
#include "system/loaded_files.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <map>

namespace gesso {

namespace {

struct KnownFont : detail::FontOrigin {
  int number = 0;  ///< The provider's; negative for a bitmap font.
  const text::BitmapFace* face = nullptr;
  std::string ownName{};  ///< A family of it alone, if the plain name of its own would choose another font.
};

std::string familyKey(std::string_view family) {
  std::string key(family);
  std::ranges::transform(key, key.begin(), css::toLower);
  return key;
}

std::atomic<std::uint32_t> namings;

struct KnownFonts {
  detail::Mutex mutex;
  std::deque<KnownFont> all;
  std::map<std::string, KnownFont*> regulars;  ///< By family, in lower case.
  /// By digest and index. Fonts are never freed, so a file that is loaded again must not take more memory.
  std::map<std::pair<std::uint64_t, int>, text::OpenedFont> opened;
  std::map<std::uint64_t, std::pair<int, text::BitmapFace>> openedBitmaps;  ///< By digest, with their numbers.
  std::map<std::string, const text::BitmapFace*> bitmaps;  ///< By family, in lower case. Null for other fonts.

  void name(const KnownFont& font, std::string_view family) {
    if (!font.face) text::nameFont(font.number, family);
    bitmaps[familyKey(family)] = font.face;
    ++namings;
  }

  KnownFont& entryFor(const detail::FontOrigin& origin) {
    const auto before = std::ranges::find_if(all, [&](const detail::FontOrigin& each) { return each == origin; });
    return before == all.end() ? all.emplace_back(KnownFont{origin}) : *before;
  }

  void giveOwnName(KnownFont& font) {
    if (font.ownName.empty()) font.ownName = font.family + " #" + std::to_string(++ownNames);
    name(font, font.ownName);
  }

  /// A font under a name that the game chose replaces its namesake. One under its own name does not.
  void add(KnownFont& font, bool regular, bool replaces) {
    KnownFont*& holder = regulars[familyKey(font.family)];
    const bool taken = regular && holder && holder->number != font.number && holder != &font;
    if (taken && replaces) giveOwnName(*holder);
    if (!regular || (taken && !replaces) || !font.ownName.empty()) giveOwnName(font);
    if (taken && !replaces) return;
    if (regular && holder && holder != &font && !taken) giveOwnName(font);
    if (regular && (taken || !holder)) holder = &font;
    name(font, font.family);
  }

  int ownNames = 0;
};

KnownFonts& knownFonts() {
  static KnownFonts& instance = *new KnownFonts;  // A loading thread may outlive `main`.
  return instance;
}

}  // namespace

struct FontAccess {
  using Value = Font;
  using Origin = detail::FontOrigin;

  static constexpr std::size_t maxFileBytes = 256 << 20;

  static Font wrap(const KnownFont& known) {
    Font font;
    font.origin_ = &known;
    return font;
  }

  static std::optional<Font> find(const Origin& origin) {
    const std::lock_guard lock(knownFonts().mutex);
    for (const KnownFont& known : knownFonts().all) {
      if (origin == known) return wrap(known);
    }
    return std::nullopt;
  }

  static Result<Font> add(std::span<const std::uint8_t> bytes, std::string_view name, const FontOptions& options,
                          const std::string& file) {
    const auto refuse = [&](const std::string& why) { return Error{std::string(name) + ": " + why}; };
    if (bytes.size() > maxFileBytes) return refuse("is over the size limit of 256 MiB");
    if (os::asText(bytes).starts_with("wOF")) return refuse("is a WOFF web font; convert it to TTF or OTF");
    if (name.ends_with(".fnt")) return refuse("is not a TTF, OTF or TTC font; loadBitmapFont reads BMFont files");
    const std::pair key(detail::hashBytes(bytes.data(), bytes.size()), options.index);
    KnownFonts& fonts = knownFonts();
    const std::lock_guard lock(fonts.mutex);
    if (!fonts.opened.contains(key)) {
      const Result<text::OpenedFont> opened = text::openFont(bytes, options.index);
      if (!opened) return refuse(opened.error().message);
      fonts.opened[key] = *opened;
    }
    const text::OpenedFont& opened = fonts.opened[key];
    const Origin origin{options.family.empty() ? opened.family : options.family, file, options.index,
                        file.empty() ? key.first : 0};
    if (origin.family.empty()) return refuse("has no English family name; give it one with FontOptions::family");
    KnownFont& font = fonts.entryFor(origin);
    font.number = opened.number;
    fonts.add(font, opened.regular, origin.family != opened.family);
    if (!file.empty()) os::noteLoaded(file, "font", nullptr);
    return wrap(font);
  }

  static const void* identity(const Font& font) { return font.origin_; }
  static std::string label(const Font& font) { return font.family(); }
  static std::size_t bytes(const Font& /*font*/) { return 0; }
  static Origin originOf(const Font& font) { return *font.origin_; }

  static Result<Font> restore(const Origin& origin, detail::LoadBudget& budget) {
    if (const std::optional<Font> loaded = find(origin)) return *loaded;
    if (origin.file.empty()) return detail::madeByTheGame("font");
    const Result<std::string> path = os::findSavedFile(origin.file);
    if (path && origin.bitmap) {
      if (!text::linkedBitmapLoader) return Error{*path + ": is a bitmap font, and this program loads none"};
      return text::linkedBitmapLoader(*path, origin, budget);
    }
    const auto file = path ? os::readFile(*path, maxFileBytes) : path.error();
    if (!file) return file.error();
    // One file could be asked for under any number of names.
    if (!budget.spend(file->size(), 1)) return Error{detail::LoadBudget::exceeded};
    return add(*file, *path, {origin.family, origin.index}, os::savedNameOf(*path));
  }
};

const std::string& Font::family() const {
  static const std::string& generic = *new std::string("sans-serif");
  return origin_ ? origin_->family : generic;
}

std::string Font::css(double size) const {
  const std::string start = css::formatNumber(size) + "px ";
  if (!origin_) return start + family();
  const std::lock_guard lock(knownFonts().mutex);
  const std::string& ownName = static_cast<const KnownFont*>(origin_)->ownName;
  return start + text::quoteFamily(ownName.empty() ? family() : ownName);
}

int Font::pixelSize() const {
  if (!origin_) return 0;
  const std::lock_guard lock(knownFonts().mutex);
  const text::BitmapFace* const face = static_cast<const KnownFont*>(origin_)->face;
  return face ? face->size : 0;
}

Font text::addBitmapFont(const detail::FontOrigin& origin, BitmapFace&& face) {
  KnownFonts& fonts = knownFonts();
  const std::lock_guard lock(fonts.mutex);
  const bool renamed = origin.family != face.family;
  const int number = -1 - static_cast<int>(fonts.openedBitmaps.size());
  const std::uint64_t digest = face.digest;
  const auto& opened = fonts.openedBitmaps.try_emplace(digest, number, std::move(face)).first->second;
  KnownFont& font = fonts.entryFor(origin);
  font.number = opened.first;
  font.face = &opened.second;
  fonts.add(font, true, renamed);
  os::noteLoaded(origin.file, "font", nullptr);
  return FontAccess::wrap(font);
}

const text::BitmapFace* text::findBitmapFace(std::string_view family) {
  KnownFonts& fonts = knownFonts();
  const std::lock_guard lock(fonts.mutex);
  const auto found = fonts.bitmaps.find(familyKey(family));
  return found == fonts.bitmaps.end() ? nullptr : found->second;
}

std::uint32_t text::familiesVersion() { return namings; }

Result<Font> decodeFont(std::span<const std::uint8_t> bytes, std::string_view name, const FontOptions& options) {
  return FontAccess::add(bytes, name, options, "");
}

Result<Font> loadFont(std::string_view path, const FontOptions& options) {
  const std::string found = os::findGameFile(path);
  const Result<std::vector<std::uint8_t>> bytes = os::readFile(found, FontAccess::maxFileBytes);
  if (!bytes) return bytes.error();
  return FontAccess::add(*bytes, found, options, os::savedNameOf(found));
}

const detail::StateType& describeResource(detail::TypeTag<Font> /*type*/) { return detail::resourceType<FontAccess>(); }

}  // namespace gesso
