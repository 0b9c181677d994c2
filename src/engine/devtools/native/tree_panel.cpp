#include "engine/devtools/native/tree_panel.hpp"

#include "engine/devtools/native/panel_style.hpp"

#include <gesso/sim/math/scalar.hpp>
#include <gesso/sim/state/describe.hpp>

#include <algorithm>
#include <cmath>

namespace gesso::overlay {
namespace {

constexpr double fieldHeight = 24;
constexpr double rowHeight = 16;
constexpr double rowPadding = 3;
constexpr double footerHeight = 37;
constexpr double scrollBarWidth = 10;
constexpr double indentWidth = 12;

Color colorOf(StateNode::Kind kind) {
  switch (kind) {
    case StateNode::Kind::Number: return {138, 196, 255};
    case StateNode::Kind::Word: return {222, 168, 255};
    case StateNode::Kind::Text: return {160, 224, 160};
    case StateNode::Kind::Group: return grey;
    default: return faintText;
  }
}

/// From the left of the row to its label. Very deep rows stop moving right.
double indentOf(const StateRow& row) { return 18 + indentWidth * std::min(row.depth, 12); }

void drawFoldArrow(Canvas& canvas, Vec2 center, bool open) {
  const Vec2 along = open ? Vec2{0, 1} : Vec2{1, 0};
  const Vec2 across{along.y, along.x};
  canvas.beginPath();
  for (const Vec2 corner : {along * 3, across * 3.5 - along * 2.5, across * -3.5 - along * 2.5}) {
    canvas.lineTo(center.x + corner.x, center.y + corner.y);
  }
  canvas.setFillStyle(grey);
  canvas.fill();
}

void drawGraphIcon(Canvas& canvas, Vec2 center, Color color) {
  canvas.beginPath();
  for (const Vec2 corner : {Vec2{-6, 3}, Vec2{-2, -2}, Vec2{1, 2}, Vec2{6, -4}}) {
    canvas.lineTo(center.x + corner.x, center.y + corner.y);
  }
  canvas.setStrokeStyle(color);
  canvas.setLineWidth(1.5);
  canvas.stroke();
}

}  // namespace

TreeLayout TreeLayout::within(const Rect& area, std::size_t rows) {
  const bool hasFooter = area.height >= fieldHeight + 4 * rowHeight + footerHeight;
  const double frame = fieldHeight + 2 * rowPadding + (hasFooter ? footerHeight : 0);
  const double room = std::max(1.0, std::floor((area.height - frame) / rowHeight));
  const double height = frame + rowHeight * clamp(static_cast<double>(rows), 1, room);
  return {{area.x, area.y, area.width, height}, static_cast<std::size_t>(room), hasFooter};
}

Rect TreeLayout::field() const { return {panel.x, panel.y, panel.width, fieldHeight}; }

Rect TreeLayout::clearButton() const { return {panel.right() - fieldHeight, panel.y, fieldHeight, fieldHeight}; }

Rect TreeLayout::row(std::size_t place) const {
  const double top = field().bottom() + rowPadding + rowHeight * static_cast<double>(place);
  return {panel.x, top, panel.width - scrollBarWidth, rowHeight};
}

Rect TreeLayout::graphButton(std::size_t place) const { return {row(place).right() - 20, row(place).y, 20, rowHeight}; }

Rect TreeLayout::scrollBar() const {
  const double bottom = panel.bottom() - rowPadding - (hasFooter ? footerHeight : 0);
  return {row(0).right(), row(0).y, scrollBarWidth, bottom - row(0).y};
}

std::optional<std::size_t> TreeLayout::rowAt(Vec2 point) const {
  const Rect rows{panel.x, row(0).y, row(0).width, scrollBar().height};
  if (!rows.contains(point)) return std::nullopt;
  return static_cast<std::size_t>((point.y - rows.y) / rowHeight);
}

const StateRow* TreePanel::rowOfInterest() const {
  const std::optional<std::size_t> pointed = layout.rowAt(pointer);
  if (pointed && *pointed < list.rows.size()) return &list.rows[*pointed];
  const auto selected = std::ranges::find(list.rows, view.selected, &StateRow::path);
  return selected == list.rows.end() ? nullptr : &*selected;
}

void TreePanel::draw(Canvas& canvas) const {
  const CellWriter typewriter(canvas);
  fillBox(canvas, layout.panel, sheetColor);
  drawField(canvas);
  double labelsEnd = layout.panel.width * 0.4;
  for (const StateRow& row : list.rows) labelsEnd = std::max(labelsEnd, indentOf(row) + typewriter.width(row.label));
  const double valueColumn = std::round(std::min(labelsEnd, layout.panel.width * 0.65)) + 12;
  for (std::size_t place = 0; place < list.rows.size(); ++place) drawRow(canvas, place, valueColumn);
  if (list.total == 0) {
    const char* const why = matches ? "Nothing matches" : "No members in reach: list them in GESSO_FIELDS";
    typewriter.writeStart(why, layout.row(0).position() + Vec2{8, 12}, layout.row(0).width - 8, grey);
  }
  if (list.total > layout.room) drawScrollBar(canvas);
  if (layout.hasFooter) drawFooter(canvas);
}

void TreePanel::drawField(Canvas& canvas) const {
  const CellWriter typewriter(canvas);
  const Rect field = layout.field();
  const Rect button = layout.clearButton();
  fillBox(canvas, field, typing ? blue.withAlpha(0.2) : white.withAlpha(0.05));
  fillBox(canvas, {field.x, field.bottom() - 1, field.width, 1}, typing ? blue : ruleColor);
  const Vec2 start = field.position() + Vec2{8, 16};
  double end = button.x;
  if (matches) {
    std::string count = std::to_string(matches->total) + " found";
    if (matches->total > matches->paths.size()) count.insert(0, std::to_string(matches->paths.size()) + " of ");
    end -= typewriter.width(count);
    write(canvas, count, {end, start.y}, grey);
    drawCross(canvas, button.center(), button.contains(pointer) ? white : faintText);
  }
  const double room = end - start.x - 8;
  const double typed = typewriter.writeEnd(view.search, start, room, white);
  if (view.search.empty()) {
    typewriter.writeStart(typing ? " Names, enumerators or text" : "Press / to search", start, room, faintText);
  }
  if (typing) fillBox(canvas, {std::round(start.x + typed), field.y + 5, 1, 14}, white);
}

void TreePanel::drawRow(Canvas& canvas, std::size_t place, double valueColumn) const {
  const CellWriter typewriter(canvas);
  const StateRow& row = list.rows[place];
  const Rect box = layout.row(place);
  const Rect button = layout.graphButton(place);
  const bool pointed = box.contains(pointer);
  if (row.path == view.selected) fillBox(canvas, box, blue.withAlpha(0.35));
  if (pointed) fillBox(canvas, box, white.withAlpha(0.08));

  const double left = box.x + indentOf(row);
  for (double x = box.x + 10; x < left - indentWidth; x += indentWidth) {
    fillBox(canvas, {x, box.y, 1, box.height}, ruleColor);
  }
  if (row.node.size() > 0) drawFoldArrow(canvas, {left - 7.5, box.center().y}, row.open);
  Vec2 at{left, box.y + 12};
  typewriter.writeEnd(row.label, at, box.x + valueColumn - left - 10, paleText);

  at.x = box.x + valueColumn;
  if (row.node.view().type == &detail::typeOf<Color>()) {
    const Rect swatch{at.x, box.y + 3, 10, 10};
    fillBox(canvas, swatch.grown(1), grey);
    fillBox(canvas, swatch, *static_cast<const Color*>(row.node.view().object));
    at.x += 16;
  }
  const Color color = changed.contains(row.path) ? amber : colorOf(row.node.kind());
  typewriter.writeStart(row.node.text(), at, button.x - at.x, color);

  const auto graph = static_cast<std::size_t>(std::ranges::find(view.graphed, row.path) - view.graphed.begin());
  if (graph < std::min(view.graphed.size(), maxGraphs)) {
    drawGraphIcon(canvas, button.center(), graphColors[graph]);
  } else if (pointed && row.node.number()) {
    drawGraphIcon(canvas, button.center(), button.contains(pointer) ? white : grey);
  }
}

void TreePanel::drawScrollBar(Canvas& canvas) const {
  const Rect bar = layout.scrollBar();
  const auto total = static_cast<double>(list.total);
  const auto room = static_cast<double>(layout.room);
  const double height = std::max(rowHeight, bar.height * room / total);
  const double top = bar.y + (bar.height - height) * std::floor(view.firstRow) / (total - room);
  fillBox(canvas, {bar.x + 3, top, 4, height}, bar.contains(pointer) ? paleText : faintText);
}

void TreePanel::drawFooter(Canvas& canvas) const {
  const CellWriter typewriter(canvas);
  const double top = layout.panel.bottom() - footerHeight;
  const double room = layout.panel.width - 16;
  const Vec2 first{layout.panel.x + 8, top + 15};
  const Vec2 second = first + Vec2{0, lineHeight};
  fillBox(canvas, {layout.panel.x, top, layout.panel.width, 1}, ruleColor);
  const StateRow* const row = rowOfInterest();
  if (row) typewriter.writeEnd(row->path, first, room, paleText);
  if (typing) {
    if (!row) typewriter.writeStart("A result has all of the words", first, room, faintText);
    typewriter.writeStart("Arrows move and fold, Enter graphs, Esc leaves", second, room, faintText);
  } else if (row) {
    typewriter.writeStart(row->node.text(true), second, room, colorOf(row->node.kind()));
  } else {
    typewriter.writeStart("Click a group to open it,", first, room, faintText);
    typewriter.writeStart("and a number to graph it", second, room, faintText);
  }
}

}  // namespace gesso::overlay
