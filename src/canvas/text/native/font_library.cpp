#include "canvas/text/native/font_library.hpp"

#include <hb-ot.h>
#include <gesso/sim/core/warning.hpp>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <tuple>

#include "canvas/text/cache.hpp"
#include "canvas/text/native/system_fonts.hpp"

namespace gesso::text {
namespace {

/// Each row's families have the same widths, so one stands in for another.
constexpr std::string_view metricCompatible[][4] = {
    {"arial", "helvetica", "liberation sans", "arimo"},
    {"times new roman", "times", "liberation serif", "tinos"},
    {"courier new", "courier", "liberation mono", "cousine"},
    {"calibri", "carlito"},
    {"cambria", "caladea"},
    {"georgia", "gelasio"},
};

struct GenericFamily {
  std::string_view keyword;
  std::string_view browsersChoice;
  std::string_view systemName;  ///< What to ask the system for if that is missing.
};
constexpr GenericFamily genericFamilies[] = {
    {"sans-serif", "Arial", "sans-serif"}, {"serif", "Times New Roman", "serif"},
    {"monospace", "", "monospace"},        {"system-ui", "", "sans-serif"},
    {"cursive", "Comic Sans MS", ""},      {"fantasy", "Impact", ""},
    {"math", "Latin Modern Math", ""},     {"emoji", "", "emoji"},
};

/// Orders faces as CSS Fonts 4, section 5.2 does: by width, then slant, then weight, each with a side it tries first.
auto distance(const FaceTraits& have, const FaceTraits& want) {
  const bool wrongWidthSide = want.width <= 100 ? have.width > want.width : have.width < want.width;
  int weightSide = want.weight <= 500 ? have.weight > want.weight : have.weight < want.weight;
  if (want.weight >= 400 && have.weight > want.weight && have.weight <= 500) weightSide = -1;
  if (have.weight == want.weight) weightSide = -2;
  return std::tuple(wrongWidthSide, std::abs(have.width - want.width), have.italic != want.italic, weightSide,
                    std::abs(have.weight - want.weight));
}

struct LoadedFont {
  std::string family;
  FontDataPointer data;
  FaceTraits traits;
};

class Library {
 public:
  FaceList faces(const FontStyle& font, const FaceTraits& want) {
    const std::lock_guard lock(mutex_);
    FaceList found;
    for (const FamilyName& family : font.families) {
      const Face* face = family.generic ? generic(family.name, want) : named(family.name, want);
      if (face && std::ranges::find(found, face) == found.end()) found.push_back(face);
    }
    if (!found.empty()) return found;
    if (const Face* standard = generic("serif", want)) return {standard};
    if (!loaded_.empty()) return {loaded(loaded_.front().family, want)};
    return {};
  }

  const Face* fallback(std::u32string_view characters, const FaceTraits& want, std::string_view language) {
    const std::lock_guard lock(mutex_);
    const auto covers = [&](const Face* face) {
      return face && std::ranges::all_of(characters, [&](char32_t each) { return face->hasCharacter(each); });
    };
    // As in Chromium, bold and italic are synthetic here: a family's own may lack the characters.
    const auto usable = [&](const SystemFont& font) { return covers(open(font, want)); };
    if (const SystemFont* font = system().fallback(characters, language, usable)) return open(*font, want);
    for (const LoadedFont& font : loaded_) {
      if (const Face* face = loaded(font.family, want); covers(face)) return face;
    }
    return nullptr;
  }

  const Face* emoji(const FaceTraits& want) {
    const std::lock_guard lock(mutex_);
    return generic("emoji", want);
  }

  void add(LoadedFont font) {
    const std::lock_guard lock(mutex_);
    std::erase_if(loaded_,
                  [&](const LoadedFont& each) { return each.data == font.data && each.family == font.family; });
    loaded_.push_back(std::move(font));
  }

 private:
  SystemFonts& system() {
    if (!system_) system_.emplace();
    return *system_;
  }

  const Face* generic(std::string_view keyword, const FaceTraits& want) {
    const GenericFamily& family = *std::ranges::find(genericFamilies, keyword, &GenericFamily::keyword);
    const Face* face = named(family.browsersChoice, want);
    if (face || family.systemName.empty()) return face;
    return installed(system().defaultFamily(std::string(family.systemName)), want);
  }

  /// Unlike fontconfig's matching, this finds nothing for an unknown name, so the next family gets its turn.
  const Face* named(std::string_view name, const FaceTraits& want) {
    if (name.empty()) return nullptr;
    const std::string folded = foldFamilyName(name);
    if (const Face* face = loaded(folded, want)) return face;
    if (const Face* face = installed(folded, want)) return face;
    for (const auto& row : metricCompatible) {
      if (std::ranges::find(row, folded) == std::end(row)) continue;
      for (const std::string_view standIn : row) {
        if (const Face* face = installed(standIn, want)) return face;
      }
    }
    return nullptr;
  }

  const Face* loaded(std::string_view family, const FaceTraits& want) {
    const LoadedFont* best = nullptr;
    for (const LoadedFont& font : loaded_) {
      if (font.family == family && (!best || distance(font.traits, want) <= distance(best->traits, want))) best = &font;
    }
    return best ? face(best->data.get(), 0, best->traits, want) : nullptr;
  }

  const Face* installed(std::string_view family, const FaceTraits& want) {
    const std::span<const SystemFont* const> fonts = system().family(family);
    if (fonts.empty()) return nullptr;
    // Of two releases of one font, browsers take the newer.
    const auto rank = [&](const SystemFont* font) { return std::pair(distance(font->traits, want), ~font->version); };
    return open(**std::ranges::min_element(fonts, {}, rank), want);
  }

  const Face* open(const SystemFont& font, const FaceTraits& want) {
    const auto [entry, isNew] = opened_.try_emplace(&font);
    if (isNew) {
      FontDataPointer data(hb_face_create(BlobPointer(hb_blob_create_from_file(font.path.c_str())).get(), font.index));
      if (isUsable(data.get())) entry->second = std::move(data);
    }
    return entry->second ? face(entry->second.get(), font.namedInstance, font.traits, want) : nullptr;
  }

  const Face* face(hb_face_t* data, int namedInstance, const FaceTraits& have, const FaceTraits& want) {
    FaceVariant variant{.namedInstance = namedInstance};
    hb_ot_var_axis_info_t axis;
    const auto along = [&](hb_tag_t tag, double wanted) -> std::optional<float> {
      if (!hb_ot_var_find_axis_info(data, tag, &axis)) return std::nullopt;
      return variant.axes[tag] = std::clamp(static_cast<float>(wanted), axis.min_value, axis.max_value);
    };
    const int weightInTens = (want.weight + 9) / 10;
    const bool variable = along(HB_OT_TAG_VAR_AXIS_WEIGHT, weightInTens * 10).has_value();
    variant.syntheticBold =
        want.weight >= 600 && (variable ? axis.max_value : have.weight) < 600 && !hb_ot_color_has_png(data);
    along(HB_OT_TAG_VAR_AXIS_WIDTH, std::round(want.width / 12.5) * 12.5);
    if (want.size > 0) along(HB_OT_TAG_VAR_AXIS_OPTICAL_SIZE, want.size);
    // CSS slants by 14 degrees, which the axis counts against the clock.
    const bool leans = along(HB_OT_TAG_VAR_AXIS_ITALIC, want.italic).value_or(0) != 0 ||
                       along(HB_OT_TAG_VAR_AXIS_SLANT, want.italic ? -14 : 0).value_or(0) != 0;
    variant.syntheticItalic = want.italic && !have.italic && !leans;
    return &faces_.try_emplace({data, variant}, data, variant).first->second;
  }

  std::mutex mutex_;
  std::optional<SystemFonts> system_;  // Started only when a loaded font is not enough.
  std::vector<LoadedFont> loaded_;
  std::map<const SystemFont*, FontDataPointer> opened_;
  std::map<std::pair<const hb_face_t*, FaceVariant>, Face> faces_;
};

Library& library() {
  static Library instance;
  return instance;
}

std::atomic<std::uint32_t> version;

}  // namespace

std::shared_ptr<const FaceList> facesFor(const Style& style) {
  struct Key {
    std::uint64_t font;
    FontStretch stretch;
    std::uint32_t version;
  };
  static Cache<FaceList> cache(1 << 20);
  const FontStyle& font = fontOf(style);
  return cache.get(bytesOf(Key{font.id, style.stretch, libraryVersion()}), {}, [&](std::size_t& bytes) {
    auto faces = std::make_shared<const FaceList>(library().faces(font, traitsOf(style)));
    if (faces->empty()) {
      warnOnce(
          "no fonts are installed, so text is not drawn; install one (fonts-liberation2 on Debian) or call loadFont");
    }
    bytes += faces->capacity() * sizeof(void*);
    return faces;
  });
}

FaceMetrics metricsOf(const Style& style) {
  const std::shared_ptr<const FaceList> faces = facesFor(style);
  return faces->empty() ? FaceMetrics{} : faces->front()->metrics();
}

Rect glyphBounds(const Face& face, std::uint32_t id) { return face.bounds(id); }

const Face* fallbackFace(std::u32string_view characters, const FaceTraits& traits, std::string_view language) {
  return library().fallback(characters, traits, language);
}

const Face* emojiFace(const FaceTraits& traits) { return library().emoji(traits); }

void addFont(std::string_view family, FontDataPointer data, const FaceTraits& traits) {
  library().add({foldFamilyName(family), std::move(data), traits});
  ++version;
}

std::uint32_t libraryVersion() { return version; }

}  // namespace gesso::text
