#include "canvas/context/filters.hpp"

#include <gesso/sim/math/functions.hpp>

#include "canvas/context/color_filters.hpp"
#include "canvas/context/filter_passes.hpp"

namespace gesso {
namespace {

using css::FilterFunction;
using css::FilterKind;

/// In device pixels.
constexpr double widestOutline = 64;
/// A wider blur is made at half the size, or less, where its standard deviation is below this again.
constexpr double largestDirectSigma = 4;

double lengthOf(double amount, const Transform& lengths) { return amount * std::sqrt(std::abs(lengths.determinant())); }

Vec2 wholeOffset(Vec2 offset, const Transform& lengths) {
  const auto whole = [](double x) {
    return std::abs(x) < maxFilterReach ? std::floor(x + 0.5) : std::copysign(maxFilterReach, x);
  };
  const Vec2 mapped = lengths.mapVector(offset);
  return {whole(mapped.x), whole(mapped.y)};
}

double outlineWidth(const FilterFunction& function, const Transform& lengths) {
  const double width = lengthOf(function.amount, lengths);
  return width > 0 ? std::min(width, widestOutline) : 0;
}

Box halfOf(const Box& box) { return {box.left >> 1, box.top >> 1, (box.right + 1) >> 1, (box.bottom + 1) >> 1}; }

template <typename Numbers>
const Layer* addPass(DisplayList& list, const Pass& pass, const Layer* input, const Box& box, const Numbers& numbers) {
  if (!input || box.empty()) return nullptr;
  const std::size_t count = (numbers.size() + 3) / 4 * 4;
  float* const stored = list.arena().allocate<float>(count);
  for (std::size_t i = 0; i < count; ++i) stored[i] = i < numbers.size() ? static_cast<float>(numbers[i]) : 0;
  return list.addLayer({.box = box, .input = input, .pass = &pass, .numbers = {stored, count}});
}

/// The view at its full size, at least within `area`.
const Layer* fullSize(DisplayList& list, LayerView view, const Box& area) {
  return view.scale == 1 || !view.layer ? view.layer : flattened(list, view, intersect(view.box(), area));
}

template <typename Numbers>
const Layer* addPixelPass(DisplayList& list, const Pass& pass, LayerView view, const Box& wanted,
                          const Numbers& numbers) {
  const Layer* input = fullSize(list, view, wanted);
  return input ? addPass(list, pass, input, intersect(input->box, wanted), numbers) : nullptr;
}

/// Runs one pass along the rows, and another down the columns. Each spreads by `radius`.
template <typename Numbers>
const Layer* addTwoPasses(DisplayList& list, const Layer* input, int radius, const Box& wanted, const Pass& across,
                          const Numbers& acrossNumbers, const Pass& down, const Numbers& downNumbers) {
  const Box box = intersect(input->box.inflated(radius), wanted);
  const Box rows{box.left, std::max(input->box.top, box.top - radius), box.right,
                 std::min(input->box.bottom, box.bottom + radius)};
  return addPass(list, down, addPass(list, across, input, rows, acrossNumbers), box, downNumbers);
}

using BlurNumbers = std::array<double, 4 + raster::maxConvolutionRadius + 1>;

/// The same shapes as `BlurKernel`'s: a Gaussian, or three boxes, which are here of any width.
BlurNumbers blurWeights(double sigma, int scale) {
  // Halving and enlarging blur by a variance of a quarter of a small pixel.
  const double box = 2 * std::sqrt(0.9 * sigma * sigma / (scale * scale) - (scale > 1 ? 0.25 : 0));
  const int radius = sigma < 2 ? ceilToInt(3 * sigma) : ceilToInt(1.5 * box) - 1;
  BlurNumbers numbers{1, 0, 1.0 * radius, 0};
  double total = 0;
  for (int i = 0; i <= radius; ++i) {
    const double t = i / box;
    const double spline = t < 0.5 ? 0.75 - t * t : (1.5 - t) * (1.5 - t) / 2;
    numbers[4 + i] = sigma < 2 ? math::exp(-i * i / (2 * sigma * sigma)) : spline;
    total += numbers[4 + i] * (i == 0 ? 1 : 2);
  }
  for (double& weight : std::span(numbers).subspan(4)) weight /= total;
  return numbers;
}

LayerView blurred(DisplayList& list, LayerView view, double sigma, Box wanted) {
  const int reach = reachOfBlur(sigma);
  if (reach == 0) return view;
  sigma = std::min(sigma, BlurKernel::maxSigma);
  const Layer* layer = fullSize(list, view, wanted.inflated(reach));
  if (!layer) return {};
  int scale = 1;
  for (; sigma >= largestDirectSigma * scale; scale *= 2) {
    layer = addPass(list, halvePass, layer, halfOf(layer->box), std::array<float, 0>{});
    wanted = halfOf(wanted);
  }
  const BlurNumbers across = blurWeights(sigma, scale);
  BlurNumbers down = across;
  std::swap(down[0], down[1]);
  const int radius = static_cast<int>(across[2]);
  return {
      addTwoPasses(list, layer, radius, wanted.inflated(scale > 1 ? 1 : 0), convolvePass, across, convolvePass, down),
      scale};
}

/// One view over another, which is moved.
LayerView over(DisplayList& list, LayerView upper, LayerView lower, Vec2 offset, const Box& wanted) {
  const std::size_t first = list.openLayer();
  paintLayer(list, lower, wanted, CompositeOperation::Copy, opaqueWhite, offset);
  paintLayer(list, upper, wanted);
  return {list.closeLayer(first)};
}

LayerView outlined(DisplayList& list, LayerView view, double width, Color color, bool smooth, const Box& wanted) {
  const int reach = ceilToInt(width);
  const Layer* layer = fullSize(list, view, wanted.inflated(reach));
  if (!layer || reach == 0) return {layer};
  const double alpha = color.a / 255.0;
  const std::array numbers{
      1.0 * reach,           width, smooth ? 0.0 : 1.0, 0.0, color.r * alpha / 255, color.g * alpha / 255,
      color.b * alpha / 255, alpha};
  return over(list, {layer},
              {addTwoPasses(list, layer, reach, wanted, findInkPass, numbers, paintNearInkPass, numbers)}, {}, wanted);
}

LayerView bloomed(DisplayList& list, LayerView view, double sigma, std::span<const double> numbers, const Box& wanted) {
  const Box area = wanted.inflated(reachOfBlur(sigma));
  const LayerView glow = blurred(list, {addPixelPass(list, keepBrightPass, view, area, numbers)}, sigma, wanted);
  const std::size_t first = list.openLayer();
  paintLayer(list, view, wanted, CompositeOperation::Copy);
  for (int strength = floorToInt(numbers[1] * 255 + 0.5); strength > 0; strength -= 255)
    paintLayer(list, glow, wanted, CompositeOperation::Lighter, premultiply({255, 255, 255}, std::min(strength, 255)));
  return {list.closeLayer(first)};
}

const Layer* recolored(DisplayList& list, LayerView view, std::span<const double> colors, const Box& wanted) {
  struct Numbers {
    std::span<const double> colors;
    std::size_t size() const { return 4 + colors.size(); }
    double operator[](std::size_t i) const { return i < 4 ? static_cast<double>(colors.size()) / 8 : colors[i - 4]; }
  };
  return addPixelPass(list, swapColorsPass, view, wanted, Numbers{colors});
}

LayerView applyOne(DisplayList& list, LayerView view, const FilterFunction& function, const FilterSetting& setting,
                   const Box& wanted) {
  const double length = lengthOf(function.amount, setting.lengths);
  switch (function.kind) {
    case FilterKind::Blur: return blurred(list, view, length, wanted);
    case FilterKind::Bloom: return bloomed(list, view, length, function.numbers, wanted);
    case FilterKind::Palette: return {recolored(list, view, function.numbers, wanted)};
    case FilterKind::Outline:
      return outlined(list, view, outlineWidth(function, setting.lengths), function.color, setting.smooth, wanted);
    case FilterKind::DropShadow: {
      const Vec2 offset = wholeOffset(function.offset, setting.lengths);
      const Box behind = wanted.moved(-static_cast<int>(offset.x), -static_cast<int>(offset.y));
      return over(list, view, makeShadow(list, view, length, function.color, behind), offset, wanted);
    }
    default: return {addPixelPass(list, colorMatrixPass, view, wanted, colorMatrixOf(function))};
  }
}

LayerView applyAll(DisplayList& list, LayerView view, FilterFunctions functions, const FilterSetting& setting,
                   const Box& wanted) {
  for (std::size_t i = 0; i < functions.size() && view.layer; ++i)
    view = applyOne(list, view, functions[i], setting,
                    wanted.inflated(reachOf(functions.subspan(i + 1), setting.lengths)));
  return view;
}

PlacedImage recolorImage(DisplayList& list, const Filter& filter, const PlacedImage& placed) {
  const Box all = placed.bitmap.box();
  const Box part = intersect(pixelsTouched(placed.part, all).inflated(placed.bleeds ? 2 : 0), all);
  const Box box = part.moved(-part.left, -part.top);
  const Vec2 corner{1.0 * part.left, 1.0 * part.top};
  const std::size_t first = list.openLayer();
  const PixelSource* texels =
      makeImageSource(list, {placed.bitmap, Bounds::of(part), Transform::translation(-corner), false}, box);
  list.addCommand() = {box, Command::Kind::Block, CompositeOperation::Copy, opaqueWhite, texels, nullptr, {}};
  PlacedImage result = placed;
  result.bitmap = {.layer = recolored(list, {list.closeLayer(first)}, filter.functions.front().numbers, box)};
  result.part = placed.part.moved(-corner);
  result.toTarget = placed.toTarget * Transform::translation(corner);
  return result;
}

}  // namespace

Filter::Filter(std::string_view text, std::vector<FilterFunction> parsed)
    : css(text), functions(std::move(parsed)), apply(applyAll) {
  if (functions.front().kind == FilterKind::Palette) recolor = recolorImage;
}

LayerView makeShadow(DisplayList& list, LayerView view, double sigma, Color color, const Box& wanted) {
  view = blurred(list, view, sigma, wanted);
  if (!view.layer) return {};
  ColorMatrix silhouette{};
  silhouette[15] = color.a / 255.0;
  silhouette[16] = color.r / 255.0;
  silhouette[17] = color.g / 255.0;
  silhouette[18] = color.b / 255.0;
  return {addPass(list, colorMatrixPass, view.layer, view.layer->box, silhouette), view.scale};
}

int reachOfBlur(double sigma) {
  if (BlurKernel::forSigma(sigma).radius == 0) return 0;
  // Halving and enlarging carry a pixel further than the weights do.
  return ceilToInt(std::min(sigma, BlurKernel::maxSigma) * (sigma < largestDirectSigma ? 3 : 4));
}

int reachOf(FilterFunctions functions, const Transform& lengths) {
  int reach = 0;
  for (const FilterFunction& function : functions) {
    if (!function.spreads()) continue;
    const Vec2 offset = wholeOffset(function.offset, lengths);
    reach += static_cast<int>(std::max(std::abs(offset.x), std::abs(offset.y)));
    reach += function.kind == FilterKind::Outline ? ceilToInt(outlineWidth(function, lengths))
                                                  : reachOfBlur(lengthOf(function.amount, lengths));
  }
  return std::min(reach, maxFilterReach);
}

}  // namespace gesso
