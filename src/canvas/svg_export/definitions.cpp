#include "canvas/svg_export/definitions.hpp"

#include <gesso/canvas/image/image_file.hpp>
#include <gesso/sim/core/warning.hpp>

#include "canvas/context/color_filters.hpp"
#include "canvas/encoding/data_url.hpp"
#include "canvas/image/surface.hpp"

namespace gesso::svg_export {
namespace {

/// SVG has no conic gradient, and its viewers agree only on circles that grow within one another.
bool hasElement(const GradientData& gradient) {
  if (gradient.kind == GradientData::Kind::Linear) return true;
  return gradient.kind == GradientData::Kind::Radial &&
         length(gradient.to - gradient.from) + gradient.fromRadius < 0.999 * gradient.toRadius;
}

std::string matrixPrimitive(const ColorMatrix& matrix, std::string_view input) {
  std::string values;
  for (std::size_t i = 0; i < matrix.size(); ++i)
    values.append(i > 0 ? " " : "").append(real(matrix[i % 5 == 4 ? 16 + i / 5 : i / 5 * 4 + i % 5]));
  return "<feColorMatrix" + attribute("in", input) + attribute("values", values);
}

/// The primitives for one function, with the last left open for its `result`. They are those of SVG 1.1, as editors
/// drop what has a `feDropShadow`.
std::string primitivesOf(const css::FilterFunction& function, const Transform& lengths, std::string_view input) {
  const std::string sigma = attribute("stdDeviation", function.amount * std::sqrt(std::abs(lengths.determinant())));
  if (function.kind == css::FilterKind::Blur) return "<feGaussianBlur" + attribute("in", input) + sigma;
  if (function.kind != css::FilterKind::DropShadow) return matrixPrimitive(colorMatrixOf(function), input);
  const Vec2 offset = lengths.mapVector(function.offset);
  return "<feGaussianBlur" + attribute("in", input) + sigma + "/><feOffset" + attribute("dx", offset.x) +
         attribute("dy", offset.y) + R"( result="shape"/><feFlood)" + attribute("flood-color", hexOf(function.color)) +
         opacityAttribute("flood-opacity", function.color.a / 255.0) +
         R"(/><feComposite operator="in" in2="shape" result="shadow"/><feComposite in2="shadow")" +
         attribute("in", input);
}

}  // namespace

ImageData pixelsOf(const Image& image, const Box& part) {
  const Plane<const Pixel> all = ImageAccess::surface(image)->pixels();
  ImageData pixels(part.width(), part.height());
  for (int y = 0; y < part.height(); ++y) {
    for (int x = 0; x < part.width(); ++x) pixels.setPixel(x, y, unpremultiply(*all.at(part.left + x, part.top + y)));
  }
  return pixels;
}

std::string imageMarkup(const ImageData& pixels, const Bounds& box, bool smooth) {
  // The attribute is for the viewers of SVG 1.1.
  const char* const sharp = R"( image-rendering="optimizeSpeed" style="image-rendering:pixelated")";
  return boxAttributes(box) + R"( preserveAspectRatio="none")" + (smooth ? "" : sharp) +
         attribute("xlink:href", pngDataUrl(encodePng(pixels))) + "/>\n";
}

std::string Definitions::begin(std::string_view tag) {
  std::string id = tag.front() + std::to_string(++count_);
  text_.append("<").append(tag).append(attribute("id", id));
  return id;
}

std::string Definitions::add(std::string_view tag, std::string rest) {
  rest.append("</").append(tag).append(">\n");
  const auto [entry, isNew] = idByText_.try_emplace(std::move(rest));
  if (isNew) {
    entry->second = begin(tag);
    text_ += entry->first;
  }
  return entry->second;
}

std::string Definitions::addClip(std::string_view pathData, FillRule rule) {
  return add("clipPath",
             "><path" + attribute("d", pathData) + (rule == FillRule::EvenOdd ? R"( clip-rule="evenodd"/>)" : "/>"));
}

std::string Definitions::addImage(const Image& image, const Box& part, bool smooth) {
  std::string& id =
      idByImage_[{ImageAccess::surface(image)->version(), part.left, part.top, part.right, part.bottom, smooth}];
  if (id.empty()) {
    id = begin("image");
    text_ += imageMarkup(pixelsOf(image, part), Bounds::of(part.moved(-part.left, -part.top)), smooth);
  }
  return id;
}

std::string Definitions::addPaint(const Paint& paint, const Painting& painting) {
  if (const Color* const color = std::get_if<Color>(&paint)) return hexOf(*color);
  const Transform toShape = painting.toShape * painting.toDevice;
  if (const auto* const gradient = std::get_if<CanvasGradient>(&paint)) {
    const GradientData& data = PaintAccess::data(*gradient);
    if (data.stops.empty() || (data.kind == GradientData::Kind::Linear && data.from == data.to)) return "none";
    return urlOf(hasElement(data) ? addGradient(data, toShape) : addAsPixels(paint, painting));
  }
  const PatternData& pattern = PaintAccess::data(std::get<CanvasPattern>(paint));
  if (!pattern.transform.inverse()) return "none";
  if (pattern.repetition != Repetition::Repeat) return urlOf(addAsPixels(paint, painting));
  return urlOf(addTile(pattern.image, toShape * pattern.transform, painting.smooth));
}

std::string Definitions::addGradient(const GradientData& gradient, const Transform& toShape) {
  const bool linear = gradient.kind == GradientData::Kind::Linear;
  std::string rest = R"( gradientUnits="userSpaceOnUse")" + attribute("gradientTransform", toShape);
  rest += attribute(linear ? "x1" : "fx", gradient.from.x) + attribute(linear ? "y1" : "fy", gradient.from.y);
  rest += attribute(linear ? "x2" : "cx", gradient.to.x) + attribute(linear ? "y2" : "cy", gradient.to.y);
  if (!linear) rest += attribute("r", gradient.toRadius);
  if (gradient.fromRadius > 0) rest += attribute("fr", gradient.fromRadius);
  rest += '>';
  for (const ColorStop& stop : gradient.stops) {
    rest += "<stop" + attribute("offset", stop.offset) + attribute("stop-color", hexOf(stop.color)) +
            opacityAttribute("stop-opacity", stop.color.a / 255.0) + "/>";
  }
  return add(linear ? "linearGradient" : "radialGradient", std::move(rest));
}

std::string Definitions::addTile(const Image& image, const Transform& toShape, bool smooth) {
  const Box all{0, 0, image.width(), image.height()};
  return add("pattern", R"( patternUnits="userSpaceOnUse")" + boxAttributes(Bounds::of(all)) +
                            attribute("patternTransform", toShape) + "><use" +
                            attribute("xlink:href", '#' + addImage(image, all, smooth)) + "/>");
}

std::string Definitions::addAsPixels(const Paint& paint, const Painting& painting) {
  // With a rim, so that smoothing does not reach round to the other side of the tile.
  const Box rimmed = painting.area.inflated(1);
  const Box box = checkImageSize(rimmed.width(), rimmed.height()) ? rimmed : painting.area;
  if (!checkImageSize(box.width(), box.height())) {
    warnOnce("a paint that SVG does not have is left out, as its image would be over the limits");
    return {};
  }
  const Vec2 corner{1.0 * box.left, 1.0 * box.top};
  Canvas canvas(box.width(), box.height(), {.threads = 1});
  canvas.rect(0, 0, box.width(), box.height());
  canvas.setTransform(Transform::translation(-corner) * painting.toDevice);
  canvas.setImageSmoothingEnabled(painting.smooth);
  canvas.setFillStyle(paint);
  canvas.fill();
  return addTile(canvas.toImage(), painting.toShape * Transform::translation(corner), true);
}

bool Definitions::canFilter(FilterFunctions functions) {
  return std::ranges::none_of(functions, [](const css::FilterFunction& function) {
    using enum css::FilterKind;
    // A matrix in SVG would give alpha to all of the filter's region, and not only to what is drawn.
    const bool addsAlpha = function.kind == ColorMatrix && function.numbers.back() > 0;
    return function.kind == Bloom || function.kind == Outline || function.kind == Palette || addsAlpha;
  });
}

std::string Definitions::addFilter(FilterFunctions functions, const Transform& lengths, const Bounds& region) {
  std::string rest =
      R"( filterUnits="userSpaceOnUse" color-interpolation-filters="sRGB")" + boxAttributes(region) + '>';
  std::string_view input = "SourceGraphic";
  for (const css::FilterFunction& function : functions) {
    rest += primitivesOf(function, lengths, input) + R"( result="step"/>)";
    input = "step";
  }
  return add("filter", std::move(rest));
}

}  // namespace gesso::svg_export
