#include "engine/workbench/native/tweak_controls.hpp"

#include "engine/devtools/native/panel_style.hpp"
#include "sim/core/format_number.hpp"
#include "sim/core/parse_number.hpp"

#include <gesso/engine/draw/easing_plot.hpp>
#include <gesso/sim/math/scalar.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace gesso::overlay {
namespace {

constexpr double sliderHeight = 16;
constexpr double knobRadius = 6;
constexpr double plotHeight = 72;
constexpr Color trackColor{52, 58, 74};

double shareOf(const Rect& box, Vec2 point) {
  return clamp(inverseLerp(box.x + knobRadius, box.right() - knobRadius, point.x), 0, 1);
}

void drawKnob(Canvas& canvas, Vec2 center) {
  canvas.beginPath();
  canvas.arc(center.x, center.y, knobRadius, 0, tau);
  canvas.setFillStyle(white);
  canvas.fill();
  canvas.setStrokeStyle(Color(0, 0, 0, 140));
  canvas.setLineWidth(1);
  canvas.stroke();
}

double knobX(const Rect& box, double share) {
  return lerp(box.x + knobRadius, box.right() - knobRadius, clamp(share, 0, 1));
}

void fillPill(Canvas& canvas, const Rect& box) {
  canvas.beginPath();
  canvas.roundRect(box.x, box.y, box.width, box.height, box.height / 2);
  canvas.fill();
}

void drawSlider(Canvas& canvas, const Rect& box, double share) {
  const Vec2 knob{knobX(box, share), box.center().y};
  canvas.setFillStyle(trackColor);
  fillPill(canvas, {box.x, knob.y - 2, box.width, 4});
  canvas.setFillStyle(blue);
  fillPill(canvas, {box.x, knob.y - 2, knob.x - box.x, 4});
  drawKnob(canvas, knob);
}

/// With no more digits than a drag can choose.
std::string numberAt(double share, double low, double high, bool whole) {
  const int exponent = std::max(whole ? 0 : -300, static_cast<int>(std::floor(std::log10((high - low) / 100))));
  const double count = std::round(lerp(low, high, share) / std::pow(10.0, exponent));
  const double rounded =
      parseNumber<double>(shortestText(count, Notation::Fixed) + 'e' + std::to_string(exponent)).value_or(low);
  const double value = (share <= 0 ? low : share >= 1 ? high : clamp(rounded, low, high)) + 0.0;
  const bool plain = value == 0 || (std::abs(value) >= 1e-6 && std::abs(value) < 1e21);
  return shortestText(value, plain ? Notation::Fixed : Notation::Shorter);
}

double heightOf(const NumberTweak& /*kind*/) { return sliderHeight; }
std::string labelOf(double value) { return roundedText(value); }
void drawControl(Canvas& canvas, const Rect& box, const NumberTweak& kind, double value) {
  drawSlider(canvas, box, inverseLerp(kind.low, kind.high, value));
}
std::string drag(const Rect& box, const NumberTweak& kind, double /*value*/, Vec2 /*from*/, Vec2 to) {
  return numberAt(shareOf(box, to), kind.low, kind.high, kind.whole);
}

double heightOf(const SwitchTweak& /*kind*/) { return sliderHeight; }
std::string labelOf(bool value) { return value ? "true" : "false"; }
void drawControl(Canvas& canvas, const Rect& box, const SwitchTweak& /*kind*/, bool value) {
  constexpr double width = 32;
  canvas.setFillStyle(value ? blue : trackColor);
  fillPill(canvas, {box.x, box.y, width, box.height});
  drawKnob(canvas, {box.x + (value ? width - box.height / 2 : box.height / 2), box.center().y});
}
std::string drag(const Rect& /*box*/, const SwitchTweak& /*kind*/, bool value, Vec2 /*from*/, Vec2 /*to*/) {
  return labelOf(!value);
}

/// Hue, saturation, lightness and alpha, each from 0 to 1.
using Channels = std::array<double, 4>;

Channels channelsOf(Color color) {
  const double most = std::max({color.r, color.g, color.b});
  const double least = std::min({color.r, color.g, color.b});
  const double chroma = most - least;
  const double lightness = (most + least) / 510;
  if (chroma == 0) return {0, 0, lightness, color.a / 255.0};
  const double sixths = most == color.r   ? (color.g - color.b) / chroma
                        : most == color.g ? (color.b - color.r) / chroma + 2
                                          : (color.r - color.g) / chroma + 4;
  return {wrap(sixths / 6, 0, 1), chroma / 255 / (1 - std::abs(2 * lightness - 1)), lightness, color.a / 255.0};
}

Color withChannel(Channels channels, std::size_t index, double value) {
  channels[index] = value;
  return Color::hsl(360 * channels[0], channels[1], channels[2], channels[3]);
}

double heightOf(const ColorTweak& /*kind*/) { return 4 * sliderHeight; }
std::string labelOf(Color value) {
  std::string text = "#";
  for (const std::uint8_t channel : {value.r, value.g, value.b, value.a}) {
    text += {"0123456789abcdef"[channel / 16], "0123456789abcdef"[channel % 16]};
  }
  return value.a == 255 ? text.substr(0, 7) : text;
}
void drawControl(Canvas& canvas, const Rect& box, const ColorTweak& /*kind*/, Color value) {
  constexpr int stops = 6;
  const Channels channels = channelsOf(value);
  for (std::size_t index = 0; index < channels.size(); ++index) {
    const Channels shown = index == 0 ? Channels{0, 0.9, 0.55, 1} : Channels{channels[0], channels[1], channels[2], 1};
    auto gradient = canvas.createLinearGradient(box.x, 0, box.right(), 0);
    for (int stop = 0; stop <= stops; ++stop) {
      gradient.addColorStop(1.0 * stop / stops, withChannel(shown, index, 1.0 * stop / stops));
    }
    const double middle = box.y + sliderHeight * (static_cast<double>(index) + 0.5);
    canvas.setFillStyle(gradient);
    fillPill(canvas, {box.x, middle - 4, box.width, 8});
    drawKnob(canvas, {knobX(box, channels[index]), middle});
  }
}
std::string drag(const Rect& box, const ColorTweak& /*kind*/, Color value, Vec2 from, Vec2 to) {
  const auto index = static_cast<std::size_t>(clamp((from.y - box.y) / sliderHeight, 0, 3));
  return labelOf(withChannel(channelsOf(value), index, shareOf(box, to)));
}

double heightOf(const PointTweak& /*kind*/) { return 96; }
std::string labelOf(Vec2 value) { return roundedText(value.x) + ", " + roundedText(value.y); }
void drawControl(Canvas& canvas, const Rect& box, const PointTweak& kind, Vec2 value) {
  const Rect inside = box.grown(-knobRadius);
  const Vec2 knob{knobX(box, inverseLerp(kind.range.x, kind.range.right(), value.x)),
                  inside.y + inside.height * clamp(inverseLerp(kind.range.y, kind.range.bottom(), value.y), 0, 1)};
  fillBox(canvas, box, trackColor.withAlpha(0.5));
  fillBox(canvas, {box.x, knob.y - 0.5, box.width, 1}, blue);
  fillBox(canvas, {knob.x - 0.5, box.y, 1, box.height}, blue);
  drawKnob(canvas, knob);
}
std::string drag(const Rect& box, const PointTweak& kind, Vec2 /*value*/, Vec2 /*from*/, Vec2 to) {
  const double down = clamp(inverseLerp(box.y + knobRadius, box.bottom() - knobRadius, to.y), 0, 1);
  return numberAt(shareOf(box, to), kind.range.x, kind.range.right(), false) + ", " +
         numberAt(down, kind.range.y, kind.range.bottom(), false);
}

/// Its place among `easeNames`, if it is one of those.
std::optional<std::size_t> indexOf(const Easing& easing) {
  for (std::size_t index = 0; index < easeNames().size(); ++index) {
    const Easing named(static_cast<Ease>(index));
    if (named(0.3) == easing(0.3) && named(0.8) == easing(0.8)) return index;
  }
  return std::nullopt;
}

double heightOf(const EasingTweak& /*kind*/) { return plotHeight + sliderHeight; }
std::string labelOf(const Easing& value) {
  const std::optional<std::size_t> index = indexOf(value);
  return std::string(index ? easeNames()[*index] : "custom");
}
void drawControl(Canvas& canvas, const Rect& box, const EasingTweak& /*kind*/, const Easing& value) {
  constexpr double overshoot = 13;
  drawEasingPlot(canvas, value, {box.x, box.y + overshoot, box.width, plotHeight - 2 * overshoot},
                 {.border = trackColor, .diagonal = ruleColor});
  const double share = static_cast<double>(indexOf(value).value_or(0)) / static_cast<double>(easeNames().size() - 1);
  drawSlider(canvas, {box.x, box.y + plotHeight, box.width, sliderHeight}, share);
}
std::string drag(const Rect& box, const EasingTweak& /*kind*/, const Easing& /*value*/, Vec2 /*from*/, Vec2 to) {
  return std::string(easeNames()[std::lround(shareOf(box, to) * static_cast<double>(easeNames().size() - 1))]);
}

}  // namespace

double TweakControl::height() const {
  return std::visit([](const auto& kind) { return heightOf(kind); }, tweak.kind);
}

std::string TweakControl::label() const {
  return std::visit([&](const auto& kind) { return labelOf(kind.read(text).value_or(kind.value)); }, tweak.kind);
}

void TweakControl::draw(Canvas& canvas, const Rect& box) const {
  std::visit([&](const auto& kind) { drawControl(canvas, box, kind, kind.read(text).value_or(kind.value)); },
             tweak.kind);
}

std::string TweakControl::dragged(const Rect& box, Vec2 from, Vec2 to) const {
  return std::visit([&](const auto& kind) { return drag(box, kind, kind.read(text).value_or(kind.value), from, to); },
                    tweak.kind);
}

}  // namespace gesso::overlay
