// What applies to an element as a whole: clips, masks, filters, opacity and blending.

#include "canvas/svg/builder.hpp"
#include "sim/css/filter.hpp"
#include "sim/css/scanner.hpp"

namespace gesso::svg {
namespace {

constexpr std::size_t maxLayers = 20'000;
/// A canvas has 32, and the rest are the caller's.
constexpr int maxNestedLayers = 24;

/// The content of a `<clipPath>` as one path, if it is no more than that.
std::optional<Clip> asOnePath(const Node& node, Transform transform) {
  if (!node.clips.empty() || !node.stencils.empty() || node.children.size() > 1) return std::nullopt;
  transform = transform * node.transform;
  if (!node.children.empty()) return asOnePath(node.children.front(), transform);
  Clip clip;
  if (!node.figure || !isFinite(transform)) return clip;
  clip.path.addPath(node.figure->path, transform);
  clip.rule = node.figure->rule;
  return clip;
}

std::string pixelsText(double length) { return css::formatNumber(length) + "px "; }

/// One primitive as a function of a canvas's filter. Empty if it has none.
std::string functionOf(const Element& primitive, const Style& style, Document& document) {
  const bool isBlur = primitive.name == "feGaussianBlur";
  if (!isBlur && primitive.name != "feDropShadow") return {};
  std::vector<double> sigmas;
  readNumbers(primitive["stdDeviation"], sigmas);
  if (sigmas.empty()) sigmas.push_back(isBlur ? 0 : 2);
  if (sigmas.front() != sigmas.back() || (primitive.has("in") && primitive["in"] != "SourceGraphic")) return {};
  const std::string sigma = pixelsText(std::max(0.0, sigmas.front()));
  if (isBlur) return "blur(" + sigma + ')';
  const auto offset = [&](std::string_view name) {
    return pixelsText(lengthIn(document, primitive, name, {}).value_or(2));
  };
  std::string shadow = "drop-shadow(" + offset("dx");
  return shadow + offset("dy") + sigma + style.faded(style.floodColor, style.floodOpacity).toString() + ')';
}

}  // namespace

bool Builder::addEffects(Node& node, const Element& element, const Style& style, const Place& place) {
  if (!addClip(node, style.clipPath, place.viewport)) return false;
  if (!place.inClip) {
    if (!addMask(node, style.mask, place.viewport)) return false;
    addFilter(node, style.filter, place.viewport);
    node.opacity = style.opacity;
    node.blend = style.blend;
    node.isolated = style.isolated;
    blends_ |= style.blend != CompositeOperation::SourceOver;
  }
  countLayers(node, element);
  return true;
}

void Builder::countLayers(Node& node, const Element& element) {
  // A stroke may take a layer for its gradient.
  if (node.figure && node.figure->stroke) node.layerDepth = std::max(node.layerDepth, 1);
  node.layerDepth += !node.filter.empty();
  for (const Stencil& stencil : node.stencils)
    node.layerDepth = std::max(node.layerDepth, stencil.content->layerDepth + 1);
  node.layerDepth += node.needsLayer();
  layers_ += node.needsLayer() + !node.filter.empty() + node.stencils.size();
  if (node.layerDepth > maxNestedLayers)
    document_.fail(element, "is over the limit of 24 groups with opacity, masks or filters within one another");
  if (layers_ > maxLayers)
    document_.fail(element, "is over the limit of 20,000 masks, filters, patterns and groups with opacity");
}

bool Builder::addClip(Node& node, std::string_view address, Vec2 viewport) {
  const Element* const element = document_.follow(address);
  if (!element || element->name != "clipPath") return true;
  const Visit visit(*this, *element);
  if (!visit) return false;
  const Style& style = ownStyleOf(*element);
  if (!document_.spend(*element, style.transform.size())) return false;
  Transform transform = transformOf(style, {}, {viewport});
  if ((*element)["clipPathUnits"] == "objectBoundingBox") transform = transform * fromUnitsOf(node.box);
  Node content = contentOf(*element, transform, viewport, true);
  if (std::optional<Clip> clip = asOnePath(content, {})) {
    node.clips.push_back(*std::move(clip));
  } else {
    node.stencils.push_back({std::make_shared<Node>(std::move(content)), std::nullopt});
  }
  return addClip(node, style.clipPath, viewport);
}

Rect Builder::regionOf(const Element& element, std::string_view units, const Bounds& box, Vec2 viewport) {
  const bool inUserSpace = element[units] == "userSpaceOnUse";
  const Measure measure{inUserSpace ? viewport : Vec2{1, 1}};
  const auto length = [&](std::string_view name, double otherwise) {
    return lengthIn(document_, element, name, measure).value_or(otherwise);
  };
  const Vec2 whole = measure.viewport;
  const Rect region{length("x", -0.1 * whole.x), length("y", -0.1 * whole.y), length("width", 1.2 * whole.x),
                    length("height", 1.2 * whole.y)};
  if (!(region.width > 0 && region.height > 0) || (!inUserSpace && box.empty())) return {};
  return inUserSpace ? region : rectOf(Bounds::of(region).mapped(fromUnitsOf(box)));
}

bool Builder::addMask(Node& node, std::string_view address, Vec2 viewport) {
  const Element* const element = document_.follow(address);
  if (!element || element->name != "mask") return true;
  const Visit visit(*this, *element);
  const Rect region = regionOf(*element, "maskUnits", node.box, viewport);
  if (!visit || !(region.width > 0)) return false;
  const bool inUnitsOfBox = (*element)["maskContentUnits"] == "objectBoundingBox";
  Node content = contentOf(*element, inUnitsOfBox ? fromUnitsOf(node.box) : Transform{}, viewport);
  node.clips.push_back(clipTo(region));
  node.stencils.push_back({std::make_shared<Node>(std::move(content)),
                           ownStyleOf(*element).masksByAlpha ? std::nullopt : std::optional(region)});
  return true;
}

void Builder::addFilter(Node& node, std::string_view value, Vec2 viewport) {
  if (value.empty()) return;
  std::string_view rest = value;
  const std::optional<std::string_view> address = takeUrl(rest);
  if (!address || !rest.empty()) {
    if (!css::parseFilter(value)) return document_.ignoreInvalid({"filter", value});
    node.filter = value;
    return;
  }
  const Element* const element = document_.follow(*address);
  if (!element || element->name != "filter" || !document_.spendOn(*element)) return;
  if (element->children.size() == 1 && (*element)["primitiveUnits"] != "objectBoundingBox") {
    const Element& primitive = *element->children.front();
    if (document_.spendOn(primitive)) node.filter = functionOf(primitive, ownStyleOf(primitive), document_);
  }
  if (node.filter.empty()) return document_.leaveOut("a <filter> that is more than one even blur or drop shadow");
  node.clips.push_back(clipTo(regionOf(*element, "filterUnits", node.box, viewport)));
}

}  // namespace gesso::svg
