#include <gesso/canvas/text/font.hpp>

#include "canvas/text/provider.hpp"
#include "sim/core/mutex.hpp"
#include "sim/css/scanner.hpp"
#include "sim/state/resource.hpp"
#include "system/file.hpp"
#include "system/loaded_files.hpp"

#include <algorithm>
#include <deque>
#include <map>

namespace gesso {

/// What a save holds of a font.
struct detail::FontOrigin {
  std::string family{};
  std::string file{};  ///< Empty for a font from memory.
  int index = 0;
  std::uint64_t digest = 0;  ///< Of a font from memory.

  friend bool operator==(const FontOrigin&, const FontOrigin&) = default;
};

namespace {

struct KnownFont : detail::FontOrigin {
  int number = 0;
  std::string ownName{};  ///< A family of it alone, if the plain name of its own would choose another font.
};

struct KnownFonts {
  detail::Mutex mutex;
  std::deque<KnownFont> all;
  std::map<std::string, KnownFont*> regulars;  ///< By family, in lower case.
  /// By digest and index. Fonts are never freed, so a file that is loaded again must not take more memory.
  std::map<std::pair<std::uint64_t, int>, text::OpenedFont> opened;

  void giveOwnName(KnownFont& font) {
    if (font.ownName.empty()) font.ownName = font.family + " #" + std::to_string(++ownNames);
    text::nameFont(font.number, font.ownName);
  }

  /// A font under a name that the game chose replaces its namesake. One under its own name does not.
  void add(KnownFont& font, bool regular, bool replaces) {
    std::string key = font.family;
    std::ranges::transform(key, key.begin(), css::toLower);
    KnownFont*& holder = regulars[key];
    const bool taken = regular && holder && holder->number != font.number && holder != &font;
    if (taken && replaces) giveOwnName(*holder);
    if (!regular || (taken && !replaces) || !font.ownName.empty()) giveOwnName(font);
    if (taken && !replaces) return;
    if (regular && holder && holder != &font && !taken) giveOwnName(font);
    if (regular && (taken || !holder)) holder = &font;
    text::nameFont(font.number, font.family);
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
    const auto before = std::ranges::find_if(fonts.all, [&](const Origin& each) { return each == origin; });
    KnownFont& font = before == fonts.all.end() ? fonts.all.emplace_back(KnownFont{origin}) : *before;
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
