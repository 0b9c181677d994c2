// The structure of a picture: groups, uses, viewports and images.

#include "canvas/svg/builder.hpp"

#include <gesso/canvas/image/image_file.hpp>

#include "canvas/encoding/data_url.hpp"

namespace gesso::svg {
namespace {

/// These draw nothing where they stand, so nothing is lost there.
bool isUnseen(std::string_view name) {
  constexpr std::string_view names[] = {
      "defs",   "title",  "desc", "metadata", "style",  "script", "linearGradient", "radialGradient", "pattern",
      "marker", "symbol", "mask", "clipPath", "filter", "view",   "stop",           "color-profile",  "set"};
  return std::ranges::count(names, name) > 0 || name.starts_with("animate");
}

/// No extension is known, and the language is taken as English, so that the picture is the same everywhere.
bool meetsConditions(const Element& element) {
  if (element.has("requiredExtensions")) return false;
  if (!element.has("systemLanguage")) return true;
  for (std::string_view rest = element["systemLanguage"]; !rest.empty();) {
    const std::string_view language = trimmed(rest.substr(0, rest.find(',')));
    if (language == "en" || language.starts_with("en-")) return true;
    rest.remove_prefix(std::min(rest.find(','), rest.size() - 1) + 1);
  }
  return false;
}

bool paints(const Style& style) {
  return (!style.fill.none && style.fillOpacity > 0) || !style.stroke.none || !style.fill.server.empty();
}

/// A browser's, for an image that has no size of its own.
constexpr Vec2 defaultSize{300, 150};

}  // namespace

Builder::Visit::Visit(Builder& builder, const Element& element) : builder_(builder) {
  Document& document = builder.document_;
  if (std::ranges::count(builder.open_, &element) > 0)
    document.fail(element,
                  "is part of a cycle of references" + (element.has("id") ? ", as " + excerpt(element["id"]) : ""));
  builder.open_.push_back(&element);
  if (builder.open_.size() > maxDepth)
    document.fail(element, "is nested over the limit of 128 elements deep, counting references");
  document.spendOn(element);
}

void Builder::buildRoot(detail::SvgData& data) {
  const Element& root = document_.elements().front();
  const Style& style = ownStyleOf(root);
  const auto side = [&](std::string_view name) -> std::optional<double> {
    const std::optional<Length> length = attribute(document_, root, name, parseLength);
    const double pixels = length ? length->resolve(0, style.fontSize) : 0;
    return pixels > 0 ? std::optional(pixels) : std::nullopt;
  };
  const std::optional<double> width = side("width");
  const std::optional<double> height = side("height");
  const std::optional<Rect> viewBox = attribute(document_, root, "viewBox", parseViewBox);
  if (viewBox && !(viewBox->width > 0 && viewBox->height > 0)) return document_.fail(root, "has a viewBox of no area");
  const Vec2 viewport = viewBox ? viewBox->size() : Vec2{width.value_or(defaultSize.x), height.value_or(defaultSize.y)};

  const Style initial;
  if (std::optional<Node> node = build(root, {initial, viewport})) data.root = *std::move(node);
  data.blends = blends_;
  if (viewBox) {
    const double aspect = viewport.x / viewport.y;
    data.size.x = width.value_or(height ? *height * aspect : viewport.x);
    data.size.y = height.value_or(width ? *width / aspect : viewport.y);
    data.viewBox = *viewBox;
    data.fit = attribute(document_, root, "preserveAspectRatio", Fit::parse).value_or(Fit{});
  } else {
    // With no size at all, a browser's window would show everything.
    const Bounds box = holdsPoints(data.root.box) ? data.root.box.mapped(data.root.transform) : Bounds{};
    data.size = {width.value_or(std::max(viewport.x, box.right)), height.value_or(std::max(viewport.y, box.bottom))};
    data.viewBox = {0, 0, data.size.x, data.size.y};
    data.fit.stretches = true;
  }
  if (!(data.size.x <= 1e9 && data.size.y <= 1e9)) document_.fail(root, "is over the limit of 1,000,000,000 px a side");
}

std::optional<Node> Builder::build(const Element& element, const Place& place) {
  const bool isUsedSymbol = place.use && element.name == "symbol";
  if (isUnseen(element.name) && !isUsedSymbol) return std::nullopt;
  if (place.inClip && !isShape(element) && element.name != "use" && element.name != "text") return std::nullopt;
  const Visit visit(*this, element);
  if (!visit || !meetsConditions(element)) return std::nullopt;
  const Style style = styleOf(element, place.parent, document_);
  if (!style.displayed && !isUsedSymbol) return std::nullopt;

  Node node{.id = std::string(element["id"]), .isCopy = place.use != nullptr};
  if (!fill(node, element, style, place)) return std::nullopt;
  node.transform = transformOf(style, node, {place.viewport, style.fontSize}) * node.transform;
  if (!isFinite(node.transform) || !node.transform.inverse()) return std::nullopt;
  if (!addEffects(node, element, style, place)) return std::nullopt;
  return node;
}

bool Builder::fill(Node& node, const Element& element, const Style& style, const Place& place) {
  const std::string_view name = element.name;
  if (isShape(element)) return style.visible && addShape(node, element, style, place);
  if (name == "image") return style.visible && addImage(node, element, style, {place.viewport, style.fontSize});
  if (name == "use") return addUse(node, element, style, place);
  if (element.parent && (name == "svg" || name == "symbol")) return addViewport(node, element, style, place);
  if (name == "g" || name == "a" || name == "switch" || name == "svg") {
    addChildren(node, element, {style, place.viewport});
    return true;
  }
  // Text that paints nothing is there to be searched, as in gesso's own exports.
  if (name != "text" || place.inClip || paints(style) || !element.children.empty())
    document_.leaveOut('<' + std::string(name.substr(0, 40)) + '>');
  return false;
}

void Builder::adopt(Node& parent, Node child) {
  if (holdsPoints(child.box)) {
    const Bounds box = child.box.mapped(child.transform);
    parent.box.add({box.left, box.top});
    parent.box.add({box.right, box.bottom});
  }
  parent.layerDepth = std::max(parent.layerDepth, child.layerDepth);
  parent.children.push_back(std::move(child));
}

void Builder::addChildren(Node& node, const Element& element, const Place& place) {
  const bool takesOne = element.name == "switch";
  for (const Element* child : element.children) {
    if (document_.failed()) return;
    if (takesOne && child->name == "foreignObject") continue;
    if (std::optional<Node> built = build(*child, place)) adopt(node, *std::move(built));
    if (takesOne && !isUnseen(child->name) && meetsConditions(*child)) return;
  }
}

bool Builder::addUse(Node& node, const Element& use, const Style& style, const Place& place) {
  const Element* const target = document_.follow(use["href"]);
  std::optional<Node> copy = target ? build(*target, {style, place.viewport, place.inClip, &use}) : std::nullopt;
  if (!copy) return false;
  adopt(node, *std::move(copy));
  const Measure measure{place.viewport, style.fontSize};
  node.transform = Transform::translation(
      {lengthIn(document_, use, "x", measure).value_or(0), lengthIn(document_, use, "y", measure).value_or(0)});
  return true;
}

bool Builder::addViewport(Node& node, const Element& element, const Style& style, const Place& place) {
  const Measure measure{place.viewport, style.fontSize};
  const auto side = [&](std::string_view name, double whole) {
    const std::optional<double> given = place.use ? lengthIn(document_, *place.use, name, measure) : std::nullopt;
    return given ? *given : lengthIn(document_, element, name, measure).value_or(whole);
  };
  const Rect port{lengthIn(document_, element, "x", measure).value_or(0),
                  lengthIn(document_, element, "y", measure).value_or(0), side("width", place.viewport.x),
                  side("height", place.viewport.y)};
  const Rect viewBox =
      attribute(document_, element, "viewBox", parseViewBox).value_or(Rect{0, 0, port.width, port.height});
  if (!(port.width > 0 && port.height > 0 && viewBox.width > 0 && viewBox.height > 0)) return false;

  const Fit fit = attribute(document_, element, "preserveAspectRatio", Fit::parse).value_or(Fit{});
  Node inside{.transform = fit.place(viewBox, port)};
  if (!isFinite(inside.transform)) return false;
  addChildren(inside, element, {style, viewBox.size()});
  adopt(node, std::move(inside));
  if (!style.overflows) node.clips.push_back(clipTo(port));
  return true;
}

bool Builder::addImage(Node& node, const Element& element, const Style& style, const Measure& measure) {
  const auto [entry, isNew] = images_.try_emplace(&element);
  Image& image = entry->second;
  if (const std::string_view address = element["href"]; isNew && isDataUrl(address)) {
    const Result<Image> decoded = decodeImage(decodeDataUrl(address).value_or(std::vector<std::uint8_t>()), "<image>");
    if (decoded) image = *decoded;
    if (!decoded) document_.warn(decoded.error().message + ", so it is left out");
    pixels_ += std::int64_t{image.width()} * image.height();
    if (pixels_ > maxImagePixels) document_.fail(element, "is over the limit of 268,435,456 pixels in all images");
  } else if (isNew && !address.empty()) {
    document_.leaveOut("the image " + excerpt(address) + ", which is outside the file,");
  }
  if (image.empty()) return false;

  const Rect pixels{0, 0, 1.0 * image.width(), 1.0 * image.height()};
  const auto length = [&](std::string_view name) { return lengthIn(document_, element, name, measure); };
  const std::optional<double> height = length("height");
  const double width = length("width").value_or(height.value_or(pixels.height) * pixels.width / pixels.height);
  const Rect port{length("x").value_or(0), length("y").value_or(0), width,
                  height.value_or(width * pixels.height / pixels.width)};
  if (!(port.width > 0 && port.height > 0)) return false;
  const Fit fit = attribute(document_, element, "preserveAspectRatio", Fit::parse).value_or(Fit{});
  node.picture = std::make_unique<Picture>(
      Picture{image, rectOf(Bounds::of(pixels).mapped(fit.place(pixels, port))), !style.pixelated});
  node.box = Bounds::of(port);
  if (fit.slices) node.clips.push_back(clipTo(port));
  return true;
}

Transform Builder::transformOf(const Style& style, const Node& node, const Measure& measure) {
  if (style.transform.empty()) return {};
  const Rect box = style.transformsOwnBox && holdsPoints(node.box) ? rectOf(node.box.mapped(node.transform))
                                                                   : Rect{0, 0, measure.viewport.x, measure.viewport.y};
  const std::optional<Transform> transform = parseTransform(style.transform, box.size(), measure.fontSize);
  if (!transform) document_.ignoreInvalid({"transform", style.transform});
  const std::optional<Vec2> origin =
      style.transformOrigin.empty() ? box.position() : parseOrigin(style.transformOrigin, box, measure.fontSize);
  if (!origin) document_.ignoreInvalid({"transform-origin", style.transformOrigin});
  const Vec2 pivot = origin.value_or(box.position());
  return Transform::translation(pivot) * transform.value_or(Transform{}) * Transform::translation(-pivot);
}

Node Builder::contentOf(const Element& element, const Transform& transform, Vec2 viewport, bool inClip) {
  Node content{.transform = transform, .isCopy = true};
  if (isFinite(transform)) addChildren(content, element, {ownStyleOf(element), viewport, inClip});
  return content;
}

const Style& Builder::ownStyleOf(const Element& element) {
  if (const auto found = ownStyles_.find(&element); found != ownStyles_.end()) return found->second;
  const Style style = styleOf(element, element.parent ? ownStyleOf(*element.parent) : Style(), document_);
  return ownStyles_.emplace(&element, style).first->second;
}

}  // namespace gesso::svg
