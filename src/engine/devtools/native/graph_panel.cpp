#include "engine/devtools/native/graph_panel.hpp"

#include "engine/devtools/native/panel_style.hpp"
#include "sim/core/format_number.hpp"

#include <gesso/sim/math/scalar.hpp>

#include <cmath>
#include <ranges>

namespace gesso::overlay {
namespace {

constexpr double graphTitleHeight = 20;
/// Left of the curve, for the highest and the lowest value.
constexpr double gutterWidth = 70;

/// Where steps and values lie in a graph.
struct Plot {
  Rect area;
  std::int64_t first;
  std::int64_t last;
  double low = INFINITY;
  double high = -INFINITY;

  double x(std::int64_t step) const {
    return area.x + area.width * static_cast<double>(step - first) / static_cast<double>(last - first);
  }
  /// Of halves, so that the widest range is finite.
  double y(double value) const {
    return area.bottom() - area.height * (high > low ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5);
  }
  std::int64_t stepAt(double place) const {
    return first + std::llround(clamp((place - area.x) / area.width, 0, 1) * static_cast<double>(last - first));
  }
  auto stretchOf(const Series& series) const {
    return std::ranges::subrange(series.values.lower_bound(first), series.values.upper_bound(last));
  }
};

std::string labelOf(const Series& series, double value) {
  if (std::isnan(value)) return "none";
  if (const auto named = series.names.find(value); named != series.names.end()) return named->second;
  const bool whole = value == std::floor(value) && std::abs(value) < 1e15;
  return whole ? std::to_string(std::llround(value)) : roundedText(value);
}

void drawCurve(Canvas& canvas, const Series& series, const Plot& plot, Color color) {
  std::optional<Vec2> previous;
  canvas.beginPath();
  for (const auto& [step, value] : plot.stretchOf(series)) {
    if (!value) continue;
    if (!std::isfinite(*value)) {
      previous.reset();
      continue;
    }
    const Vec2 point{plot.x(step), plot.y(*value)};
    if (!previous) canvas.moveTo(point.x - 0.5, point.y);  // So that a lone value shows.
    if (previous && !series.names.empty()) canvas.lineTo(point.x, previous->y);
    canvas.lineTo(point.x, point.y);
    previous = point;
  }
  canvas.setStrokeStyle(color);
  canvas.setLineWidth(1.5);
  canvas.setLineJoin(LineJoin::Bevel);
  canvas.stroke();
}

void drawRange(Canvas& canvas, const Series& series, const Plot& plot) {
  const CellWriter typewriter(canvas);
  const auto label = [&](double value, double baseline) {
    const std::string text = labelOf(series, value);
    const double width = std::min(typewriter.width(text), gutterWidth - 10);
    typewriter.writeStart(text, {plot.area.x - 6 - width, baseline}, width, grey);
  };
  if (plot.high == plot.low) label(plot.high, plot.area.center().y + 4);
  if (plot.high > plot.low) label(plot.high, plot.area.y + 8);
  if (plot.high > plot.low && plot.area.height >= 20) label(plot.low, plot.area.bottom() + 1);
}

}  // namespace

Rect closeButtonOf(const Rect& graph) {
  return {graph.right() - graphTitleHeight, graph.y, graphTitleHeight, graphTitleHeight};
}

void drawGraph(Canvas& canvas, const Graphs& graphs, std::size_t index, const Rect& box, std::int64_t now,
               Vec2 pointer) {
  const Series& series = graphs.series()[index];
  const Color color = graphColors[index];
  Plot plot{{box.x + gutterWidth, box.y + graphTitleHeight + 5, box.width - gutterWidth - 8,
             box.height - graphTitleHeight - 12},
            graphs.first(),
            graphs.last()};
  for (const auto& [step, value] : plot.stretchOf(series)) {
    if (!value || !std::isfinite(*value)) continue;
    plot.low = std::min(plot.low, *value);
    plot.high = std::max(plot.high, *value);
  }

  const bool pointed = box.contains(pointer) && pointer.y >= box.y + graphTitleHeight;
  const std::int64_t step = pointed ? plot.stepAt(pointer.x) : now;
  const auto found = series.values.find(step);
  const double value = found == series.values.end() ? NAN : found->second.value_or(NAN);

  fillBox(canvas, box, sheetColor);
  fillBox(canvas, {box.x, box.y + graphTitleHeight, box.width, 1}, ruleColor);
  if (plot.low < 0 && plot.high > 0) {
    fillBox(canvas, {plot.area.x, std::floor(plot.y(0)), plot.area.width, 1}, ruleColor);
  }
  const Rect marker{std::floor(plot.x(step)), box.y + graphTitleHeight, 1, box.height - graphTitleHeight};
  fillBox(canvas, marker, white.withAlpha(0.35));
  drawCurve(canvas, series, plot, color);
  drawRange(canvas, series, plot);
  if (std::isfinite(value)) {
    canvas.beginPath();
    canvas.arc(plot.x(step), plot.y(value), 2.5, 0, tau);
    canvas.setFillStyle(white);
    canvas.fill();
  }

  const CellWriter typewriter(canvas);
  const Rect button = closeButtonOf(box);
  const std::string reading = labelOf(series, value) + (pointed ? " at " + std::to_string(step) : "");
  const double readingWidth = std::min(typewriter.width(reading), box.width / 2);
  const double baseline = box.y + 14;
  typewriter.writeStart(reading, {button.x - readingWidth, baseline}, readingWidth, white);
  typewriter.writeEnd(series.path, {box.x + 8, baseline}, button.x - readingWidth - box.x - 16, color);
  drawCross(canvas, button.center(), button.contains(pointer) ? white : faintText);
}

}  // namespace gesso::overlay
