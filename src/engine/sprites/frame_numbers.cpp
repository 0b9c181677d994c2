#include "engine/sprites/frame_numbers.hpp"

#include "sim/core/parse_number.hpp"

#include <algorithm>
#include <optional>

namespace gesso {
namespace {

/// Aseprite's own form is "title (layer) #tag 12.aseprite". The number counts from the first frame that was chosen for
/// the export, empty ones too.
struct FrameName {
  std::string_view stem;
  std::optional<int> number;
  bool ownForm = false;
};

FrameName splitName(std::string_view name) {
  const bool ownFile = name.ends_with(".aseprite") || name.ends_with(".ase");
  if (ownFile || name.ends_with(".png")) name = name.substr(0, name.rfind('.'));
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  const std::string_view stem = name.substr(0, digits);
  if (digits == name.size() || name.size() - digits > 6 || (ownFile && !stem.ends_with(' ')))
    return {name, std::nullopt, ownFile};
  return {stem.substr(0, stem.find_last_not_of(" _-:/") + 1), parseNumber<int>(name.substr(digits)), ownFile};
}

using TagsByName = std::map<std::string_view, const TagRange*>;

/// The tag whose name ends `stem`, after one of `separators`.
const TagRange* tagIn(std::string_view stem, std::string_view separators, const TagsByName& tags) {
  constexpr std::size_t longest = 256;
  for (std::size_t at = stem.size() - std::min(stem.size(), longest); at < stem.size(); ++at) {
    if (at == 0 ? separators.size() == 1 : separators.find(stem[at - 1]) == std::string_view::npos) continue;
    if (const auto found = tags.find(stem.substr(at)); found != tags.end()) return found->second;
  }
  return nullptr;
}

/// Nothing unless every frame names a tag that has room for it.
std::optional<FrameNumbers> byTagNames(std::span<const FrameName> names, std::span<const TagRange> tags,
                                       std::string_view separators) {
  TagsByName byName;
  for (const TagRange& tag : tags) byName.emplace(tag.name, &tag);
  std::map<const TagRange*, std::vector<int>> framesOfTags;
  for (int index = 0; index < std::ssize(names); ++index)
    framesOfTags[tagIn(names[index].stem, separators, byName)].push_back(index);
  if (framesOfTags.contains(nullptr)) return std::nullopt;

  FrameNumbers numbers;
  for (const auto& [tag, indices] : framesOfTags) {
    const auto [least, most] = std::ranges::minmax(indices, {}, [&](int index) { return names[index].number; });
    const int first = names[least].number.value_or(0);
    const int last = names[most].number.value_or(0);
    const int length = tag->to - tag->from + 1;
    // Some versions count through the sprite, and a format may count from 1.
    const int shift = first >= tag->from && last <= tag->to ? 0 : tag->from - (first == 1 && last == length);
    if (last + shift > tag->to) return std::nullopt;
    for (const int index : indices) numbers.indices.emplace(names[index].number.value_or(0) + shift, index);
  }
  return numbers;
}

FrameNumbers inOrderFrom(int first, int count) {
  FrameNumbers numbers;
  for (int index = 0; index < count; ++index) numbers.indices.emplace(first + index, index);
  return numbers;
}

}  // namespace

FrameNumbers numberFrames(std::span<const std::string_view> fullNames, std::span<const TagRange> tags) {
  const int count = static_cast<int>(fullNames.size());
  if (tags.empty()) return inOrderFrom(0, count);
  std::vector<FrameName> names;
  for (const std::string_view name : fullNames) names.push_back(splitName(name));
  if (std::optional<FrameNumbers> numbers = byTagNames(names, tags, "#")) return *std::move(numbers);

  const int lastTagged = std::ranges::max(tags, {}, &TagRange::to).to;
  const bool fits = lastTagged < count;
  // With layers apart, the numbers start again for each, and the first layer has the tags.
  const auto again = std::ranges::adjacent_find(names, std::ranges::greater_equal(), &FrameName::number);
  const bool layered = again != names.end() && names[0].stem.ends_with(')');
  const int rising = layered ? static_cast<int>(again - names.begin()) + 1 : count;
  if (names[0].number && (again == names.end() || layered) && (names[0].ownForm || !fits) &&
      *names[rising - 1].number >= rising) {
    FrameNumbers numbers;
    for (int index = 0; index < rising; ++index) numbers.indices.emplace(*names[index].number, index);
    return numbers;
  }
  if (fits) return inOrderFrom(0, count);
  if (std::optional<FrameNumbers> numbers = byTagNames(names, tags, " _-:/")) return *std::move(numbers);

  const auto isAsLong = [&](const TagRange& tag) { return tag.to - tag.from + 1 == count; };
  const TagRange* const only =
      std::ranges::count_if(tags, isAsLong) == 1 ? &*std::ranges::find_if(tags, isAsLong) : nullptr;
  FrameNumbers numbers = inOrderFrom(only ? only->from : 0, count);
  numbers.doubt = "it has " + std::to_string(count) + " frames, but tags up to frame " + std::to_string(lastTagged) +
                  ". They are taken for " +
                  (only ? "those of \"" + std::string(only->name) + '"' : "the sprite's first") +
                  "; to be sure, export all frames";
  return numbers;
}

}  // namespace gesso
