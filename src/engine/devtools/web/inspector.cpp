#include "engine/devtools/inspector.hpp"

#include "engine/devtools/overlay_style.hpp"
#include "sim/state/text_writer.hpp"

#include <gesso/sim/math/scalar.hpp>

#include <algorithm>
#include <cmath>

namespace gesso::overlay {
namespace {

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

}  // namespace

class Inspector::Impl {};

Inspector::Inspector(OverlayView& view) : view_(view) {}
Inspector::~Inspector() = default;

void Inspector::noteStep(const Simulation& /*simulation*/) {}
std::optional<Rect> Inspector::typing() const { return std::nullopt; }

bool Inspector::handle(const InputEvent& event, Vec2 /*pointer*/) {
  const bool pages =
      event.type == InputEvent::Type::KeyDown && (event.key == Key::PageUp || event.key == Key::PageDown);
  if (!view_.shows(OverlayView::Page::State) || (!pages && event.type != InputEvent::Type::Wheel)) return false;
  const double lines = !pages ? 3 * event.value.y : event.key == Key::PageUp ? -20 : 20;
  view_.firstRow = clamp(view_.firstRow + lines, 0, 1e9);
  return true;
}

void Inspector::draw(Canvas& canvas, const Subject& subject) {
  if (!view_.shows(OverlayView::Page::State)) return;
  const double room = std::max(1.0, std::floor((canvas.height() - pageTop - scrubberHeight - 10) / lineHeight) - 1);
  const auto first = static_cast<std::size_t>(view_.firstRow);
  const LineWindow window(subject.simulation, first, static_cast<std::size_t>(room));
  view_.firstRow = clamp(view_.firstRow, 0, static_cast<double>(window.total) - room);

  const std::string heading = "State at step " + std::to_string(subject.simulation.steps()) + ": " +
                              std::to_string(window.total) + " values (wheel, Page Up, Page Down)";
  double width = canvas.measureText(heading).width;
  for (const std::string& line : window.lines) width = std::max(width, canvas.measureText(line).width);
  Vec2 at{10, pageTop + lineHeight};
  fillBox(canvas, {5, pageTop, width + 10, lineHeight * static_cast<double>(window.lines.size() + 1) + 6}, panelColor);
  write(canvas, heading, at, grey);
  for (const std::string& line : window.lines) write(canvas, line, at += {0, lineHeight});
}

}  // namespace gesso::overlay
