#include "engine/devtools/native/panel_style.hpp"

#include "sim/core/utf8.hpp"

#include <algorithm>

namespace gesso::overlay {
namespace {

std::size_t countCharacters(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size(); ++count) decodeUtf8(text, at);
  return count;
}

std::size_t bytesOfFirst(std::string_view text, std::size_t characters) {
  std::size_t at = 0;
  for (; characters > 0 && at < text.size(); --characters) decodeUtf8(text, at);
  return at;
}

}  // namespace

double CellWriter::width(std::string_view text) const { return advance_ * static_cast<double>(countCharacters(text)); }

std::size_t CellWriter::columnsIn(double room) const {
  return room > 0 && advance_ > 0 ? static_cast<std::size_t>(room / advance_ + 1e-6) : 0;
}

double CellWriter::writeStart(std::string_view text, Vec2 at, double room, Color color) const {
  const std::size_t columns = columnsIn(room);
  if (columns == 0) return 0;
  std::string shown(text);
  if (countCharacters(text) > columns) shown.replace(bytesOfFirst(text, columns - 1), text.size(), "…");
  write(canvas_, shown, at, color);
  return width(shown);
}

double CellWriter::writeEnd(std::string_view text, Vec2 at, double room, Color color) const {
  const std::size_t columns = columnsIn(room);
  if (columns == 0) return 0;
  std::string shown(text);
  const std::size_t count = countCharacters(text);
  if (count > columns) shown.replace(0, bytesOfFirst(text, count - columns + 1), "…");
  write(canvas_, shown, at, color);
  return width(shown);
}

void drawCross(Canvas& canvas, Vec2 center, Color color) {
  constexpr double reach = 3.5;
  canvas.beginPath();
  for (const double slope : {-reach, reach}) {
    canvas.moveTo(center.x - reach, center.y - slope);
    canvas.lineTo(center.x + reach, center.y + slope);
  }
  canvas.setStrokeStyle(color);
  canvas.setLineWidth(1.5);
  canvas.stroke();
}

}  // namespace gesso::overlay
