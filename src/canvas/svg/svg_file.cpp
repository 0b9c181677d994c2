// Pictures from files, and in saves.

#include <set>

#include "canvas/svg/builder.hpp"
#include "canvas/svg/linked_loader.hpp"
#include "canvas/svg/style_sheet.hpp"
#include "sim/state/resource.hpp"
#include "system/file.hpp"
#include "system/loaded_files.hpp"

namespace gesso {
namespace {

using detail::SvgData;

constexpr std::string_view asSvg = "SVG picture";

[[maybe_unused]] const bool loaderIsLinked = (svg::linkedLoader = loadSvg) != nullptr;

/// Finds each id where it stands in the file, or else at its first use.
class PartFinder {
 public:
  explicit PartFinder(SvgData& data) : data_(data) {}

  void visit(const svg::Node& node, bool inCopy) {
    inCopy |= node.isCopy;
    if (!node.id.empty()) {
      const auto [part, isNew] = data_.parts.try_emplace(node.id, route_);
      if (isNew) data_.ids.push_back(node.id);
      if (!inCopy && foundInPlace_.insert(node.id).second) part->second = route_;
    }
    for (route_.push_back(0); route_.back() < node.children.size(); ++route_.back())
      visit(node.children[route_.back()], inCopy);
    route_.pop_back();
  }

 private:
  SvgData& data_;
  svg::Route route_;
  std::set<std::string_view> foundInPlace_;
};

Result<std::shared_ptr<SvgData>> readSvg(std::span<const std::uint8_t> bytes, std::string_view name) {
  svg::Document document(bytes, name);
  const auto data = std::make_shared<SvgData>();
  if (!document.failed()) svg::cascade(document);
  if (!document.failed()) svg::Builder(document).buildRoot(*data);
  if (document.failed()) return document.error();
  document.giveWarnings();
  PartFinder(*data).visit(data->root, false);
  return data;
}

struct SvgOrigin {
  std::string file{};
  std::uint64_t digest = 0;
};

struct SvgResource {
  using Value = Svg;
  using Origin = SvgOrigin;

  static const void* identity(const Svg& picture) { return SvgAccess::data(picture).get(); }
  static std::string label(const Svg& picture) {
    const Origin origin = originOf(picture);
    return origin.file.empty() ? detail::hashText(origin.digest) : os::labelOf(origin.file);
  }
  /// They are loaded at events, not made on every step, so few are ever kept only by the past.
  static std::size_t bytes(const Svg& /*picture*/) { return 0; }
  static Origin originOf(const Svg& picture) {
    return {SvgAccess::data(picture)->file, SvgAccess::data(picture)->digest};
  }
  static Result<Svg> restore(const Origin& origin, detail::LoadBudget& /*budget*/) {
    if (origin.file.empty()) return detail::madeByTheGame(asSvg);
    return os::loadAgain<SvgData>(origin.file, asSvg, SvgAccess::wrap, loadSvg);
  }
};

}  // namespace

Result<Svg> loadSvg(std::string_view path) {
  const std::string found = os::findGameFile(path);
  const Result<std::vector<std::uint8_t>> bytes = os::readFile(found, svg::maxFileBytes);
  if (!bytes) return bytes.error();
  const Result<std::shared_ptr<SvgData>> data = readSvg(*bytes, found);
  if (!data) return data.error();
  (*data)->file = os::savedNameOf(found);
  os::noteLoaded((*data)->file, asSvg, *data);
  return SvgAccess::wrap(*data);
}

Result<Svg> decodeSvg(std::span<const std::uint8_t> bytes, std::string_view name) {
  const Result<std::shared_ptr<SvgData>> data = readSvg(bytes, name);
  if (!data) return data.error();
  (*data)->digest = detail::hashBytes(bytes.data(), bytes.size());
  return SvgAccess::wrap(*data);
}

Result<Svg> decodeSvg(std::string_view text, std::string_view name) { return decodeSvg(os::asBytes(text), name); }

const detail::StateType& describeResource(detail::TypeTag<Svg> /*type*/) { return detail::resourceType<SvgResource>(); }

}  // namespace gesso
