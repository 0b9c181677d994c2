#include "engine/devtools/overlay.hpp"

#include "canvas/context/canvas_access.hpp"
#include "sim/state/text_writer.hpp"

#include <gesso/sim/math/scalar.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace gesso {
namespace {

constexpr Color white{255, 255, 255};
constexpr Color grey{150, 158, 172};
constexpr Color blue{77, 124, 255};
constexpr Color green{74, 222, 128};
constexpr Color panelColor{0, 0, 0, 179};
constexpr double lineHeight = 15;
constexpr double pageTop = 70;
constexpr double scrubberHeight = 40;
constexpr double scrubberMargin = 14;

void fillBox(Canvas& canvas, const Rect& box, Color color) {
  canvas.setFillStyle(color);
  canvas.fillRect(box.x, box.y, box.width, box.height);
}

void write(Canvas& canvas, std::string_view text, Vec2 at, Color color = white) {
  canvas.setFillStyle(color);
  canvas.fillText(text, at.x, at.y);
}

std::string decimal(double value, int places) {
  char text[40];
  std::snprintf(text, sizeof text, "%.*f", places, value);
  return text;
}

/// Collects the things in a state that take up space.
class ShapeFinder final : public detail::GeometrySink {
 public:
  ShapeFinder(const Simulation& simulation, const Frame& frame) {
    findGeometry(simulation.game().members(), frame, *this);
  }

  void shape(double x, double y, double width, double height, bool round) override {
    (round ? circles : boxes).push_back({x, y, width, height});
  }
  void view(double a, double b, double c, double d, double e, double f) override { camera = {a, b, c, d, e, f}; }

  std::vector<Rect> circles;
  std::vector<Rect> boxes;
  Transform camera;
};

/// Keeps a stretch of the lines of a dump, and counts them all.
class LineWindow final : public detail::LineSink {
 public:
  LineWindow(const Simulation& simulation, std::size_t first, std::size_t count) : first_(first), count_(count) {
    simulation.dump(*this);
  }

  std::vector<std::string> lines;
  std::size_t total = 0;

 private:
  bool skipLine() override { return total++ < first_ || lines.size() == count_; }
  void line(std::string_view path, std::string_view value) override {
    lines.push_back(std::string(path).append(" = ").append(value.substr(0, 200)));
  }

  std::size_t first_;
  std::size_t count_;
};

void drawShapes(Canvas& canvas, const Simulation& simulation, const Frame& frame, double gameScale) {
  const ShapeFinder found(simulation, frame);
  const auto prepare = [&] {
    CanvasAccess::resetState(canvas);
    canvas.scale(gameScale, gameScale);
    canvas.setStrokeStyle(Color(255, 64, 200));
  };
  prepare();
  canvas.transform(found.camera);
  for (const Rect& box : found.boxes) canvas.rect(box.x, box.y, box.width, box.height);
  for (const Rect& box : found.circles) {
    canvas.moveTo(box.right(), box.center().y);
    canvas.arc(box.center().x, box.center().y, std::abs(box.width) / 2, 0, tau);
  }
  canvas.resetTransform();
  canvas.setLineWidth(1.5);
  canvas.stroke();
  prepare();
  simulation.game().drawDebug(canvas, frame);
  CanvasAccess::resetState(canvas);

  canvas.setFont("12px monospace");
  fillBox(canvas, {5, pageTop, 150, 21}, panelColor);
  write(canvas, "Shapes: " + std::to_string(found.boxes.size() + found.circles.size()), {10, pageTop + lineHeight});
}

std::size_t countEntities(const Simulation& simulation, const Frame& frame) {
  if (const std::optional<int> count = simulation.game().entityCount()) return std::max(0, *count);
  const ShapeFinder found(simulation, frame);
  return found.boxes.size() + found.circles.size();
}

}  // namespace

void DebugOverlay::nextPage() {
  page_ = page_ == Page::State ? Page::Summary : static_cast<Page>(static_cast<int>(page_) + 1);
}

bool DebugOverlay::handle(const InputEvent& event, Vec2 /*pointer*/) {
  const bool pages =
      event.type == InputEvent::Type::KeyDown && (event.key == Key::PageUp || event.key == Key::PageDown);
  if (!visible_ || page_ != Page::State || (!pages && event.type != InputEvent::Type::Wheel)) return false;
  const double lines = !pages ? 3 * event.value.y : event.key == Key::PageUp ? -20 : 20;
  firstLine_ = clamp(firstLine_ + lines, 0, 1e9);
  return true;
}

void DebugOverlay::draw(Canvas& canvas, const Simulation& simulation, const Frame& frame, double gameScale,
                        const std::string& renderer) {
  if (!visible_) return;
  if (page_ == Page::Shapes) drawShapes(canvas, simulation, frame, gameScale);
  canvas.save();
  canvas.setFont("12px monospace");
  fillBox(canvas, {5, 5, 150, 60}, panelColor);
  write(canvas, "FPS: " + decimal(frame.fps, 0), {10, 20});
  write(canvas, "Entities: " + std::to_string(countEntities(simulation, frame)), {10, 35});
  write(canvas, "F3 hide  F4 more", {10, 50});
  fillBox(canvas, {160, 5, canvas.measureText(renderer).width + 10, 22}, panelColor);
  write(canvas, renderer, {165, 20});
  if (page_ == Page::FrameTimes) drawFrameTimes(canvas);
  if (page_ == Page::State) drawState(canvas, simulation);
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

void DebugOverlay::drawState(Canvas& canvas, const Simulation& simulation) {
  const double room = std::max(1.0, std::floor((canvas.height() - pageTop - scrubberHeight - 10) / lineHeight) - 1);
  const auto first = static_cast<std::size_t>(firstLine_);
  const LineWindow window(simulation, first, static_cast<std::size_t>(room));
  firstLine_ = clamp(firstLine_, 0, static_cast<double>(window.total) - room);

  const std::string heading = "State at step " + std::to_string(simulation.steps()) + ": " +
                              std::to_string(window.total) + " values (wheel, Page Up, Page Down)";
  double width = canvas.measureText(heading).width;
  for (const std::string& line : window.lines) width = std::max(width, canvas.measureText(line).width);
  Vec2 at{10, pageTop + lineHeight};
  fillBox(canvas, {5, pageTop, width + 10, lineHeight * static_cast<double>(window.lines.size() + 1) + 6}, panelColor);
  write(canvas, heading, at, grey);
  for (const std::string& line : window.lines) write(canvas, line, at += {0, lineHeight});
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

  canvas.setFont("12px monospace");
  const std::string place = decimal(simulation.time(), 2) + " s  step " + std::to_string(simulation.steps());
  write(canvas, place, {track.x, track.y - 11});
  canvas.setTextAlign(TextAlign::Right);
  if (canvas.measureText(place).width + canvas.measureText(status).width < track.width) {
    write(canvas, status, {track.right(), track.y - 11}, grey);
  }
  canvas.restore();
}

}  // namespace gesso
