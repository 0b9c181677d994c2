// Every name that a trace may use, and how its words become a call of the public API.

#include <algorithm>
#include <utility>

#include "canvas/trace/program.hpp"

namespace gesso::trace {
namespace {

Transform toTransform(const double* m) { return {m[0], m[1], m[2], m[3], m[4], m[5]}; }

Paint makePaint(const PaintRecipe& recipe, const Program& program) {
  const std::array<double, 6>& n = recipe.numbers;
  CanvasGradient gradient;
  switch (recipe.kind) {
    case PaintRecipe::Kind::Linear: gradient = Canvas::createLinearGradient(n[0], n[1], n[2], n[3]); break;
    case PaintRecipe::Kind::Radial: gradient = Canvas::createRadialGradient(n[0], n[1], n[2], n[3], n[4], n[5]); break;
    case PaintRecipe::Kind::Conic: gradient = Canvas::createConicGradient(n[0], n[1], n[2]); break;
    case PaintRecipe::Kind::Pattern: {
      CanvasPattern pattern =
          Canvas::createPattern(program.images[recipe.image].image, recipe.repetition.of(program.strings));
      if (pattern.valid()) pattern.setTransform(toTransform(n.data()));
      return pattern;
    }
  }
  if (!gradient.valid()) return gradient;
  for (const Stop& stop : recipe.stops.of(program.stops))
    gradient.addColorStop(stop.offset, stop.color.of(program.strings));
  return gradient;
}

Path2D makePath(std::span<const Word> calls, const Program& program) {
  Path2D path;
  for (const Word* at = calls.data(); at != calls.data() + calls.size();) at = at->pathStep(path, at + 1, program);
  return path;
}

/// For each type of parameter: what it is in the file, and how its word is read.
template <typename T>
struct Parameter;

template <>
struct Parameter<double> {
  static constexpr Kind kind = Kind::Number;
  static double read(Word word, const Program&) { return word.number; }
};
template <>
struct Parameter<int> {
  static constexpr Kind kind = Kind::Integer;
  static int read(Word word, const Program&) { return static_cast<int>(word.number); }
};
template <>
struct Parameter<bool> {
  static constexpr Kind kind = Kind::Flag;
  static bool read(Word word, const Program&) { return word.index != 0; }
};
template <>
struct Parameter<std::string_view> {
  static constexpr Kind kind = Kind::Text;
  static std::string_view read(Word word, const Program& program) { return word.range.of(program.strings); }
};
template <>
struct Parameter<FillRule> {
  static constexpr Kind kind = Kind::Absent;
  static FillRule read(Word, const Program&) { return FillRule::NonZero; }
};
template <>
struct Parameter<std::span<const double>> {
  static constexpr Kind kind = Kind::Numbers;
  static std::span<const double> read(Word word, const Program& program) { return word.range.of(program.numbers); }
};
template <>
struct Parameter<std::span<const CornerRadius>> {
  static constexpr Kind kind = Kind::Radii;
  static std::span<const CornerRadius> read(Word word, const Program& program) { return word.range.of(program.radii); }
};
template <>
struct Parameter<const Transform&> {
  static constexpr Kind kind = Kind::Matrix;
  static Transform read(Word word, const Program& program) { return toTransform(&program.numbers[word.range.start]); }
};
template <>
struct Parameter<const Paint&> {
  static constexpr Kind kind = Kind::Paint;
  static Paint read(Word word, const Program& program) { return makePaint(program.paints[word.index], program); }
};
template <>
struct Parameter<const Path2D&> {
  static constexpr Kind kind = Kind::Path;
  static Path2D read(Word word, const Program& program) { return makePath(word.range.of(program.pathCalls), program); }
};
template <>
struct Parameter<const Image&> {
  static constexpr Kind kind = Kind::Image;
  static const Image& read(Word word, const Program& program) { return program.images[word.index].image; }
};
template <>
struct Parameter<const ImageData&> {
  static constexpr Kind kind = Kind::Pixels;
  static const ImageData& read(Word word, const Program& program) { return program.images[word.index].pixels; }
};

template <>
struct Parameter<const LayerOptions&> {
  static constexpr Kind kind = Kind::LayerOptions;
  static LayerOptions read(Word word, const Program& program) { return {word.range.of(program.strings)}; }
};

constexpr Word toWord(Step<Canvas> step) { return {.canvasStep = step}; }
constexpr Word toWord(Step<Path2D> step) { return {.pathStep = step}; }

/// `Takes<Canvas, double>::call<&Canvas::rotate>("rotate")` describes the overload that has those parameters.
template <typename Target, typename... Parameters>
class Takes {
 public:
  template <void (Target::*member)(Parameters...)>
  static constexpr Method call(std::string_view name) {
    return {name, kinds, toWord(&step<member>)};
  }

 private:
  static constexpr std::array<Kind, sizeof...(Parameters)> kinds{Parameter<Parameters>::kind...};

  template <auto member>
  static const Word* step(Target& target, const Word* arguments, [[maybe_unused]] const Program& program) {
    [&]<std::size_t... index>(std::index_sequence<index...>) {
      (target.*member)(Parameter<Parameters>::read(arguments[index], program)...);
    }(std::index_sequence_for<Parameters...>());
    return arguments + sizeof...(Parameters);
  }
};

using N = double;
using Text = std::string_view;

template <typename T>
constexpr std::array pathBuildingMethods = {
    Takes<T>::template call<&T::closePath>("closePath"),
    Takes<T, N, N>::template call<&T::moveTo>("moveTo"),
    Takes<T, N, N>::template call<&T::lineTo>("lineTo"),
    Takes<T, N, N, N, N>::template call<&T::quadraticCurveTo>("quadraticCurveTo"),
    Takes<T, N, N, N, N, N, N>::template call<&T::bezierCurveTo>("bezierCurveTo"),
    Takes<T, N, N, N, N, N>::template call<&T::arcTo>("arcTo"),
    Takes<T, N, N, N, N, N, bool>::template call<&T::arc>("arc"),
    Takes<T, N, N, N, N, N, N, N, bool>::template call<&T::ellipse>("ellipse"),
    Takes<T, N, N, N, N>::template call<&T::rect>("rect"),
    Takes<T, N, N, N, N, std::span<const CornerRadius>>::template call<&T::roundRect>("roundRect"),
};

const Word* addSvg(Path2D& path, const Word* arguments, const Program& program) {
  path.addPath(Path2D(arguments->range.of(program.strings)));
  return arguments + 1;
}
constexpr Kind oneText[] = {Kind::Text};

constexpr std::array path2DMethods = {
    Takes<Path2D, const Path2D&, const Transform&>::call<&Path2D::addPath>("addPath"),
    Method{"svg", oneText, toWord(addSvg)},
};

template <typename... Parameters>
using With = Takes<Canvas, Parameters...>;

constexpr std::array canvasMethods = {
    With<>::call<&Canvas::save>("save"),
    With<>::call<&Canvas::restore>("restore"),
    With<>::call<&Canvas::reset>("reset"),
    With<>::call<&Canvas::beginLayer>("beginLayer"),
    With<const LayerOptions&>::call<&Canvas::beginLayer>("beginLayer"),
    With<>::call<&Canvas::endLayer>("endLayer"),
    With<N, N>::call<&Canvas::scale>("scale"),
    With<N>::call<&Canvas::rotate>("rotate"),
    With<N, N>::call<&Canvas::translate>("translate"),
    With<N, N, N, N, N, N>::call<&Canvas::transform>("transform"),
    With<>::call<&Canvas::resetTransform>("setTransform"),
    With<N, N, N, N, N, N>::call<&Canvas::setTransform>("setTransform"),
    With<>::call<&Canvas::resetTransform>("resetTransform"),

    With<N>::call<&Canvas::setGlobalAlpha>("globalAlpha="),
    With<Text>::call<&Canvas::setGlobalCompositeOperation>("globalCompositeOperation="),
    With<Text>::call<&Canvas::setFillStyle>("fillStyle="),
    With<const Paint&>::call<&Canvas::setFillStyle>("fillStyle="),
    With<Text>::call<&Canvas::setStrokeStyle>("strokeStyle="),
    With<const Paint&>::call<&Canvas::setStrokeStyle>("strokeStyle="),
    With<N>::call<&Canvas::setLineWidth>("lineWidth="),
    With<Text>::call<&Canvas::setLineCap>("lineCap="),
    With<Text>::call<&Canvas::setLineJoin>("lineJoin="),
    With<N>::call<&Canvas::setMiterLimit>("miterLimit="),
    With<std::span<const double>>::call<&Canvas::setLineDash>("setLineDash"),
    With<N>::call<&Canvas::setLineDashOffset>("lineDashOffset="),
    With<Text>::call<&Canvas::setShadowColor>("shadowColor="),
    With<N>::call<&Canvas::setShadowBlur>("shadowBlur="),
    With<N>::call<&Canvas::setShadowOffsetX>("shadowOffsetX="),
    With<N>::call<&Canvas::setShadowOffsetY>("shadowOffsetY="),
    With<Text>::call<&Canvas::setFilter>("filter="),

    With<N, N, N, N>::call<&Canvas::clearRect>("clearRect"),
    With<N, N, N, N>::call<&Canvas::fillRect>("fillRect"),
    With<N, N, N, N>::call<&Canvas::strokeRect>("strokeRect"),
    With<>::call<&Canvas::beginPath>("beginPath"),
    With<FillRule>::call<&Canvas::fill>("fill"),
    With<Text>::call<&Canvas::fill>("fill"),
    With<const Path2D&, FillRule>::call<&Canvas::fill>("fill"),
    With<const Path2D&, Text>::call<&Canvas::fill>("fill"),
    With<>::call<&Canvas::stroke>("stroke"),
    With<const Path2D&>::call<&Canvas::stroke>("stroke"),
    With<FillRule>::call<&Canvas::clip>("clip"),
    With<Text>::call<&Canvas::clip>("clip"),
    With<const Path2D&, FillRule>::call<&Canvas::clip>("clip"),
    With<const Path2D&, Text>::call<&Canvas::clip>("clip"),

    With<Text>::call<&Canvas::setFont>("font="),
    With<Text>::call<&Canvas::setTextAlign>("textAlign="),
    With<Text>::call<&Canvas::setTextBaseline>("textBaseline="),
    With<Text>::call<&Canvas::setLang>("lang="),
    With<Text>::call<&Canvas::setDirection>("direction="),
    With<Text>::call<&Canvas::setLetterSpacing>("letterSpacing="),
    With<Text>::call<&Canvas::setWordSpacing>("wordSpacing="),
    With<Text>::call<&Canvas::setFontKerning>("fontKerning="),
    With<Text>::call<&Canvas::setFontStretch>("fontStretch="),
    With<Text>::call<&Canvas::setFontVariantCaps>("fontVariantCaps="),
    With<Text>::call<&Canvas::setTextRendering>("textRendering="),
    With<Text, N, N>::call<&Canvas::fillText>("fillText"),
    With<Text, N, N, N>::call<&Canvas::fillText>("fillText"),
    With<Text, N, N>::call<&Canvas::strokeText>("strokeText"),
    With<Text, N, N, N>::call<&Canvas::strokeText>("strokeText"),

    With<bool>::call<&Canvas::setImageSmoothingEnabled>("imageSmoothingEnabled="),
    With<Text>::call<&Canvas::setImageSmoothingQuality>("imageSmoothingQuality="),
    With<const Image&, N, N>::call<&Canvas::drawImage>("drawImage"),
    With<const Image&, N, N, N, N>::call<&Canvas::drawImage>("drawImage"),
    With<const Image&, N, N, N, N, N, N, N, N>::call<&Canvas::drawImage>("drawImage"),
    With<const ImageData&, int, int>::call<&Canvas::putImageData>("putImageData"),
    With<const ImageData&, int, int, int, int, int, int>::call<&Canvas::putImageData>("putImageData"),
};

constexpr std::string_view queries[] = {
    "createConicGradient", "createImageData",      "createLinearGradient", "createPattern", "createRadialGradient",
    "drawFocusIfNeeded",   "getContextAttributes", "getImageData",         "getLineDash",   "getTransform",
    "isContextLost",       "isPointInPath",        "isPointInStroke",      "measureText"};

std::span<const Method> overloadsIn(std::span<const Method> methods, std::string_view name) {
  const auto first = std::ranges::find(methods, name, &Method::name);
  return {first, std::find_if(first, methods.end(), [&](const Method& method) { return method.name != name; })};
}

}  // namespace

std::span<const Method> findCanvasMethod(std::string_view name) {
  const std::span<const Method> found = overloadsIn(pathBuildingMethods<Canvas>, name);
  return found.empty() ? overloadsIn(canvasMethods, name) : found;
}

std::span<const Method> findPathMethod(std::string_view name) {
  const std::span<const Method> found = overloadsIn(pathBuildingMethods<Path2D>, name);
  return found.empty() ? overloadsIn(path2DMethods, name) : found;
}

bool isQuery(std::string_view name) { return std::ranges::find(queries, name) != std::end(queries); }

}  // namespace gesso::trace
