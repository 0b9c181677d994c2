#include "engine/devtools/overlay.hpp"

#include "canvas/context/canvas_access.hpp"
#include "engine/devtools/overlay_style.hpp"

#include <gesso/sim/math/scalar.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace gesso {

using namespace overlay;

namespace {

constexpr double scrubberMargin = 14;

std::string decimal(double value, int places) {
  char text[40];
  std::snprintf(text, sizeof text, "%.*f", places, value);
  return text;
}

void drawShapes(Canvas& canvas, const Subject& subject) {
  const auto prepare = [&] {
    CanvasAccess::resetState(canvas);
    canvas.setStrokeStyle(Color(255, 64, 200));
  };
  prepare();
  canvas.setLineWidth(1.5);
  strokeShapes(canvas, subject.found.shapes, subject.found.views, subject.gameScale);
  prepare();
  canvas.scale(subject.gameScale, subject.gameScale);
  subject.simulation.game().drawDebug(canvas, subject.frame);
  CanvasAccess::resetState(canvas);

  canvas.setFont(font);
  fillBox(canvas, {5, pageTop, 150, 21}, panelColor);
  write(canvas, "Shapes: " + std::to_string(subject.found.shapes.size()), {10, pageTop + lineHeight});
}

}  // namespace

void DebugOverlay::nextPage() {
  view_.page = view_.page == Page::State ? Page::Summary : static_cast<Page>(static_cast<int>(view_.page) + 1);
}

void DebugOverlay::draw(Canvas& canvas, const Simulation& simulation, const History* history, const Frame& frame,
                        double gameScale, const std::string& renderer) {
  if (!view_.visible) return;
  const std::optional<int> counted = simulation.game().entityCount();
  const bool needsShapes = !counted || view_.page == Page::Shapes || view_.page == Page::State;
  const StateShapes found = needsShapes ? findShapes(simulation.game().members(), frame) : StateShapes();
  const Subject subject{simulation, history, frame, found, gameScale};
  if (view_.page == Page::Shapes) drawShapes(canvas, subject);
  canvas.save();
  canvas.setFont(font);
  inspector_.draw(canvas, subject);
  fillBox(canvas, {5, 5, 150, 60}, panelColor);
  write(canvas, "FPS: " + decimal(frame.fps, 0), {10, 20});
  const int entities = std::max(0, counted.value_or(static_cast<int>(found.shapes.size())));
  write(canvas, "Entities: " + std::to_string(entities), {10, 35});
  write(canvas, "F3 hide  F4 more", {10, 50});
  fillBox(canvas, {160, 5, canvas.measureText(renderer).width + 10, 22}, panelColor);
  write(canvas, renderer, {165, 20});
  if (view_.page == Page::FrameTimes) drawFrameTimes(canvas);
  canvas.restore();
}

void DebugOverlay::drawFrameTimes(Canvas& canvas) const {
  constexpr double barWidth = 2;
  constexpr double tallest = 1.0 / 30;
  const Rect graph{10, pageTop + 55, barWidth * static_cast<double>(times_.size()), 80};
  fillBox(canvas, {5, pageTop, graph.width + 10, graph.bottom() + 5 - pageTop}, panelColor);
  FrameTimes sum;
  double worst = 0;
  for (std::size_t i = 0; i < times_.size(); ++i) {
    const FrameTimes& times = times_[(frames_ + i) % times_.size()];
    const auto bar = [&](double seconds, Color color) {
      const double height = graph.height * std::min(1.0, seconds / tallest);
      fillBox(canvas, {graph.x + barWidth * static_cast<double>(i), graph.bottom() - height, barWidth, height}, color);
    };
    bar(times.total, grey.withAlpha(0.45));
    bar(times.update + times.draw, green);
    bar(times.update, blue);
    sum = {sum.total + times.total, sum.update + times.update, sum.draw + times.draw};
    worst = std::max(worst, times.total);
  }
  fillBox(canvas, {graph.x, graph.center().y, graph.width, 1}, white.withAlpha(0.6));  // 60 frames a second.
  const double count = clamp(static_cast<double>(frames_), 1, static_cast<double>(times_.size()));
  const auto mean = [&](double seconds) { return decimal(1000 * seconds / count, 2) + " ms"; };
  write(canvas, "frame  " + mean(sum.total) + ", worst " + decimal(1000 * worst, 1), {10, pageTop + lineHeight}, grey);
  write(canvas, "draw   " + mean(sum.draw), {10, pageTop + 2 * lineHeight}, green);
  write(canvas, "update " + mean(sum.update), {10, pageTop + 3 * lineHeight}, Color(130, 163, 255));
}

void drawPauseScreen(Canvas& canvas) {
  const Rect all{0, 0, 1.0 * canvas.width(), 1.0 * canvas.height()};
  canvas.save();
  fillBox(canvas, all, Color(0, 0, 0, 128));
  canvas.setFont("32px sans-serif");
  canvas.setTextAlign(TextAlign::Center);
  canvas.setTextBaseline(TextBaseline::Middle);
  write(canvas, "PAUSED", all.center());
  canvas.restore();
}

void drawComposition(Canvas& canvas, std::string_view text, const Rect& box) {
  constexpr double padding = 6;
  canvas.save();
  canvas.setFont("18px sans-serif");
  canvas.setTextBaseline(TextBaseline::Middle);
  const double width = canvas.measureText(text).width;
  const double left = std::min(box.x, canvas.width() - width - 2 * padding);
  fillBox(canvas, {left, box.y, width + 2 * padding, box.height}, Color(24, 26, 34));
  fillBox(canvas, {left + padding, box.bottom() - 5, width, 1}, blue);
  write(canvas, text, {left + padding, box.center().y - 1});
  canvas.restore();
}

bool Scrubber::contains(Vec2 point) const {
  return Rect{0, screen.y - scrubberHeight, screen.x, scrubberHeight}.contains(point);
}

std::int64_t Scrubber::stepAt(Vec2 point) const {
  const double along = clamp(inverseLerp(scrubberMargin, screen.x - scrubberMargin, point.x), 0, 1);
  return first + std::llround(along * static_cast<double>(last - first));
}

void Scrubber::draw(Canvas& canvas, const Simulation& simulation, std::string_view status) const {
  const Rect track{scrubberMargin, screen.y - 13, screen.x - 2 * scrubberMargin, 4};
  const double along = last > first ? clamp(1.0 * (simulation.steps() - first) / (last - first), 0, 1) : 1;
  canvas.save();
  fillBox(canvas, {0, screen.y - scrubberHeight, screen.x, scrubberHeight}, panelColor);
  fillBox(canvas, track, grey.withAlpha(0.5));
  fillBox(canvas, {track.x, track.y, track.width * along, track.height}, blue);
  canvas.beginPath();
  canvas.arc(track.x + track.width * along, track.center().y, 6, 0, tau);
  canvas.setFillStyle(white);
  canvas.fill();

  canvas.setFont(font);
  const std::string place = decimal(simulation.time(), 2) + " s  step " + std::to_string(simulation.steps());
  write(canvas, place, {track.x, track.y - 11});
  canvas.setTextAlign(TextAlign::Right);
  if (canvas.measureText(place).width + canvas.measureText(status).width < track.width) {
    write(canvas, status, {track.right(), track.y - 11}, grey);
  }
  canvas.restore();
}

}  // namespace gesso
