// What shapes are painted with: colours, gradients and patterns.

#include "canvas/svg/builder.hpp"
#include "canvas/svg/gradients.hpp"

namespace gesso::svg {
namespace {

constexpr std::size_t maxStops = 4096;

bool isGradient(const Element& element) { return element.name == "linearGradient" || element.name == "radialGradient"; }

GradientData axesOf(const Element& element, const Measure& measure, Document& document) {
  const auto length = [&](std::string_view name, double otherwise) {
    return lengthIn(document, element, name, measure).value_or(otherwise);
  };
  if (element.name == "linearGradient")
    return {.from = {length("x1", 0), length("y1", 0)}, .to = {length("x2", measure.viewport.x), length("y2", 0)}};
  const Vec2 center{length("cx", measure.viewport.x / 2), length("cy", measure.viewport.y / 2)};
  return {GradientData::Kind::Radial,
          {length("fx", center.x), length("fy", center.y)},
          center,
          std::max(0.0, length("fr", 0)),
          length("r", measure.resolve(Length::percent(50), Measure::Axis::Neither))};
}

Transform transformIn(const Element& element, std::string_view name, Document& document) {
  const auto parse = [](std::string_view text) { return parseTransform(text, {}, 0); };
  return attribute(document, element, name, parse).value_or(Transform{});
}

}  // namespace

std::optional<Brush> Builder::brushOf(const PaintValue& paint, const Style& style, const Painted& painted) {
  const Element* const element = document_.follow(paint.server);
  if (element && (isGradient(*element) || element->name == "pattern")) {
    const Server server = serverOf(*element);
    if (document_.failed()) return std::nullopt;
    // A level line has no box for the units to refer to.
    if (!painted.box.empty() ||
        server.merged[isGradient(*element) ? "gradientUnits" : "patternUnits"] == "userSpaceOnUse")
      return isGradient(*element) ? gradientBrush(server, painted) : patternBrush(server, painted);
  } else if (element) {
    document_.leaveOut('<' + std::string(element->name.substr(0, 40)) + "> as a paint");
  }
  if (paint.none) return std::nullopt;
  return Brush{style.faded(paint.color, painted.opacity), !paint.color && !style.color};
}

Builder::Server Builder::serverOf(const Element& element) {
  Server server{{.name = element.name, .offset = element.offset}, &element};
  std::vector<const Element*> chain;
  for (const Element* next = &element; next && (isGradient(element) ? isGradient(*next) : next->name == "pattern");
       next = document_.follow((*next)["href"])) {
    if (std::ranges::count(chain, next) > 0) document_.fail(*next, "is part of a cycle of references");
    if (chain.size() == maxDepth) document_.fail(*next, "is over the limit of 128 references in a row");
    if (!document_.spendOn(*next)) break;
    chain.push_back(next);
    // The first of a name is the one that is found.
    server.merged.attributes.insert(server.merged.attributes.end(), next->attributes.begin(), next->attributes.end());
    const auto counts = [&](const Element* child) { return !isGradient(element) || child->name == "stop"; };
    if (std::ranges::none_of(server.holder->children, counts)) server.holder = next;
  }
  return server;
}

std::optional<Brush> Builder::gradientBrush(const Server& server, const Painted& painted) {
  const Element& element = server.merged;
  const bool inUserSpace = element["gradientUnits"] == "userSpaceOnUse";
  GradientData gradient = axesOf(element, inUserSpace ? painted.measure : Measure{{1, 1}}, document_);
  for (const Element* stop : server.holder->children) {
    if (stop->name != "stop") continue;
    if (!document_.spend(*stop, sizeof(ColorStop) + stop->attributes.size() + (*stop)["offset"].size())) break;
    if (gradient.stops.size() == maxStops) document_.fail(*server.holder, "is over the limit of 4,096 stops");
    const Style& style = ownStyleOf(*stop);
    const double offset = attribute(document_, *stop, "offset", parseShare).value_or(0);
    gradient.stops.push_back({std::max(offset, gradient.stops.empty() ? 0 : gradient.stops.back().offset),
                              style.faded(style.stopColor, style.stopOpacity * painted.opacity)});
  }
  const Transform placement =
      (inUserSpace ? Transform{} : fromUnitsOf(painted.box)) * transformIn(element, "gradientTransform", document_);
  const std::optional<Transform> toGradient = isFinite(placement) ? placement.inverse() : std::nullopt;
  if (gradient.stops.empty() || !toGradient || document_.failed()) return std::nullopt;
  const bool flat = gradient.kind == GradientData::Kind::Linear ? gradient.from == gradient.to : gradient.toRadius <= 0;
  if (flat || gradient.stops.size() == 1) return Brush{gradient.stops.back().color};

  if (const std::string_view spread = element["spreadMethod"]; spread == "reflect" || spread == "repeat") {
    if (!repeatOver(gradient, painted.box.inflated(painted.reach).mapped(*toGradient), spread == "reflect"))
      document_.warn("a gradient stops repeating at the limit of 1,024 times each way, or of 65,536 stops");
    document_.spend(element, gradient.stops.size() * sizeof(ColorStop));
  }
  const bool moves = canMove(gradient, placement);
  if (moves) gradient = moved(std::move(gradient), placement);
  if (!allFinite(gradient.from.x, gradient.from.y, gradient.to.x, gradient.to.y, gradient.toRadius,
                 gradient.fromRadius))
    return std::nullopt;
  return Brush{.gradient = PaintAccess::make(gradient), .placement = moves ? Transform{} : placement};
}

std::optional<Brush> Builder::patternBrush(const Server& server, const Painted& painted) {
  const Element& element = server.merged;
  const bool inUserSpace = element["patternUnits"] == "userSpaceOnUse";
  const auto length = [&](std::string_view name) {
    return lengthIn(document_, element, name, inUserSpace ? painted.measure : Measure{{1, 1}}).value_or(0);
  };
  Rect cell{length("x"), length("y"), length("width"), length("height")};
  if (!(cell.width > 0 && cell.height > 0)) return std::nullopt;
  if (!inUserSpace) cell = rectOf(Bounds::of(cell).mapped(fromUnitsOf(painted.box)));
  const Transform placement =
      transformIn(element, "patternTransform", document_) * Transform::translation(cell.position());
  if (!(cell.width > 0 && cell.height > 0) || !isFinite(placement) || !placement.inverse()) return std::nullopt;

  Transform toCell;
  if (const std::optional<Rect> viewBox = attribute(document_, element, "viewBox", parseViewBox)) {
    const Fit fit = attribute(document_, element, "preserveAspectRatio", Fit::parse).value_or(Fit{});
    toCell = fit.place(*viewBox, {0, 0, cell.width, cell.height});
  } else if (element["patternContentUnits"] == "objectBoundingBox") {
    toCell = Transform::scaling({painted.box.width(), painted.box.height()});
  }
  const Visit visit(*this, *server.holder);
  if (!visit) return std::nullopt;
  ++layers_;
  return Brush{
      .color = Color().withAlpha(painted.opacity),
      .tile = std::make_shared<Tile>(Tile{cell.size(), contentOf(*server.holder, toCell, painted.measure.viewport)}),
      .placement = placement};
}

}  // namespace gesso::svg
