#include "engine/devtools/native/state_tree.hpp"

#include "engine/devtools/native/panel_style.hpp"

#include <gesso/sim/math/scalar.hpp>

#include <algorithm>

namespace gesso::overlay {
namespace {

/// Those within `node`, or else those that it is a member of.
std::vector<StateShape> shapesOf(const StateNode& node, const Subject& subject) {
  std::vector<StateShape> shapes;
  if (node.size() > 0) shapes = findShapes(node.view(), subject.frame).shapes;
  if (!shapes.empty()) return shapes;
  const auto address = reinterpret_cast<std::uintptr_t>(node.view().object);
  for (const StateShape& shape : subject.found.shapes) {
    const auto start = reinterpret_cast<std::uintptr_t>(shape.owner.object);
    if (address >= start && address < start + shape.owner.type->size) shapes.push_back(shape);
  }
  return shapes;
}

}  // namespace

bool StateTree::searching() const { return view_.search.find_first_not_of(' ') != std::string::npos; }

void StateTree::setArea(const Rect& area) {
  area_ = area;
  layout_.room = TreeLayout::within(area, 0).room;
}

void StateTree::begin(const Subject& subject) {
  root_ = StateNode(subject.simulation.game().members());

  // A search looks at every value. While the game runs, it is repeated only as often as this allows.
  constexpr std::size_t valuesPerFrame = 500;
  ++framesSinceSearch_;
  const bool due = subject.frame.dt == 0 || framesSinceSearch_ * valuesPerFrame >= matches_.visited;
  if (due && searchedStep_ != subject.simulation.steps()) {
    searchedStep_ = subject.simulation.steps();
    searchedFor_.reset();
  }
}

void StateTree::search() {
  if (searchedFor_ == view_.search) return;
  matches_ = searchState(root_, view_.search);
  searchedFor_ = view_.search;
  framesSinceSearch_ = 0;
}

RowList StateTree::list(std::size_t first, std::size_t count) {
  if (searching()) search();
  return listRows(root_, {view_.open, searching() ? &matches_.paths : nullptr, first, count, view_.selected});
}

RowList StateTree::rowsInSight() {
  const std::size_t total = list(0, 0).total;
  const auto lastTop = static_cast<double>(total - std::min(total, layout_.room));
  view_.firstRow = view_.firstRow > 0 ? std::min(view_.firstRow, lastTop) : 0;
  return list(static_cast<std::size_t>(view_.firstRow), layout_.room);
}

std::optional<StateRow> StateTree::selectedRow() {
  const std::optional<std::size_t> index = list(0, 0).wanted;
  return index ? std::optional(list(*index, 1).rows.front()) : std::nullopt;
}

void StateTree::scroll(double rows) { view_.firstRow += rows; }

void StateTree::scrollTo(Vec2 point) {
  const Rect bar = layout_.scrollBar();
  const auto total = static_cast<double>(list(0, 0).total);
  view_.firstRow = total * (point.y - bar.y) / bar.height - static_cast<double>(layout_.room) / 2;
}

void StateTree::scrollToSelection() {
  const std::optional<std::size_t> index = list(0, 0).wanted;
  if (!index) return;
  const auto row = static_cast<double>(*index);
  view_.firstRow = clamp(view_.firstRow, row + 1 - static_cast<double>(layout_.room), row);
}

void StateTree::moveSelection(std::ptrdiff_t rows) {
  const RowList shown = rowsInSight();
  if (shown.total == 0) return;
  const auto last = static_cast<std::ptrdiff_t>(shown.total) - 1;
  // With no selection, Down begins at the top of what is in sight.
  const std::ptrdiff_t from =
      shown.wanted ? static_cast<std::ptrdiff_t>(*shown.wanted) : static_cast<std::ptrdiff_t>(view_.firstRow) - 1;
  view_.selected = list(std::clamp<std::ptrdiff_t>(from + rows, 0, last), 1).rows.front().path;
  scrollToSelection();
}

void StateTree::selectParent(const StateRow& row) {
  if (row.depth == 0) return;
  const std::size_t dot = row.label.starts_with('[') ? 0 : 1;
  view_.selected = row.path.substr(0, row.path.size() - row.label.size() - dot);
  scrollToSelection();
}

void StateTree::setOpen(const std::string& path, bool open) {
  std::erase(view_.open, path);
  if (open) view_.open.push_back(path);
}

void StateTree::toggleGraph(const std::string& path) {
  if (std::erase(view_.graphed, path) > 0) return;
  while (view_.graphed.size() >= maxGraphs) view_.graphed.erase(view_.graphed.begin());
  view_.graphed.push_back(path);
}

void StateTree::setSearch(std::string text) {
  const bool wasSearching = searching();
  view_.search = std::move(text);
  if (searching()) {
    view_.firstRow = 0;
    view_.selected.clear();
  } else if (wasSearching && !view_.selected.empty()) {
    reveal(std::string(view_.selected));
  }
}

void StateTree::reveal(const std::string& path) {
  view_.search.clear();
  view_.selected = path;
  for (std::size_t end = 1; end <= path.size(); ++end) {
    const std::string outer = path.substr(0, end);
    if (end < path.size() && !isWithin(path, outer)) continue;
    const std::optional<StateNode> node = root_.find(outer);
    if (node && node->size() > 0) setOpen(outer, true);
  }
  // Near the top, so that what it holds is in sight.
  const std::size_t above = std::min<std::size_t>(2, layout_.room / 4);
  view_.firstRow = static_cast<double>(list(0, 0).wanted.value_or(0)) - static_cast<double>(above);
}

void StateTree::click(Vec2 point) {
  if (layout_.clearButton().contains(point)) return setSearch("");
  const std::optional<std::size_t> place = layout_.rowAt(point);
  const RowList shown = rowsInSight();
  if (!place || *place >= shown.rows.size()) return;
  const StateRow& row = shown.rows[*place];
  view_.selected = row.path;
  if (row.node.number() && (row.node.size() == 0 || layout_.graphButton(*place).contains(point))) {
    toggleGraph(row.path);
  } else if (row.node.size() > 0) {
    setOpen(row.path, !row.open);
  }
}

void StateTree::type(std::string_view text) {
  constexpr std::size_t longestSearch = 200;
  if (view_.search.size() + text.size() <= longestSearch) setSearch(view_.search + std::string(text));
}

void StateTree::press(Key key) {
  constexpr std::ptrdiff_t all = PTRDIFF_MAX / 2;
  switch (key) {
    case Key::PageUp: return scroll(-static_cast<double>(layout_.room));
    case Key::PageDown: return scroll(static_cast<double>(layout_.room));
    case Key::ArrowUp: return moveSelection(-1);
    case Key::ArrowDown: return moveSelection(1);
    case Key::Home: return moveSelection(-all);
    case Key::End: return moveSelection(all);
    case Key::Delete: return setSearch("");
    case Key::Backspace: {
      std::string text = view_.search;
      while (!text.empty() && (text.back() & 0xc0) == 0x80) text.pop_back();
      if (!text.empty()) text.pop_back();
      return setSearch(text);
    }
    default: break;
  }
  const bool enter = key == Key::Enter || key == Key::NumpadEnter;
  if (!enter && key != Key::ArrowLeft && key != Key::ArrowRight) return;
  if (!selectedRow()) moveSelection(1);
  const std::optional<StateRow> row = selectedRow();
  if (!row) return;
  if (enter && row->node.number()) {
    toggleGraph(row->path);
  } else if (key == Key::ArrowLeft && !row->open) {
    selectParent(*row);
  } else if (key == Key::ArrowRight && row->open) {
    moveSelection(1);
  } else if (row->node.size() > 0) {
    setOpen(row->path, !row->open);
  }
}

void StateTree::noteChanges(const RowList& shown, std::int64_t step) {
  const bool moved = std::exchange(drawnStep_, step) != step;
  if (moved) changed_.clear();
  std::map<std::string, std::string> texts;
  for (const StateRow& row : shown.rows) {
    const std::string& text = texts[row.path] = row.node.text(true);
    const auto before = texts_.find(row.path);
    if (moved && before != texts_.end() && before->second != text) changed_.insert(row.path);
  }
  texts_ = std::move(texts);
}

void StateTree::draw(Canvas& canvas, const Subject& subject, Vec2 pointer, bool typing) {
  const RowList shown = rowsInSight();
  layout_ = TreeLayout::within(area_, shown.total);
  noteChanges(shown, subject.simulation.steps());
  const TreePanel panel{layout_, view_, shown, searching() ? &matches_ : nullptr, changed_, pointer, typing};
  if (const StateRow* const row = panel.rowOfInterest()) markShapes(canvas, shapesOf(row->node, subject), subject);
  panel.draw(canvas);
}

void markShapes(Canvas& canvas, std::span<const StateShape> shapes, const Subject& subject) {
  if (shapes.empty()) return;
  canvas.setStrokeStyle(Color(0, 0, 0, 160));
  canvas.setLineWidth(4.5);
  strokeShapes(canvas, shapes, subject.found.views, subject.gameScale);
  canvas.setStrokeStyle(amber);
  canvas.setLineWidth(2);
  strokeShapes(canvas, shapes, subject.found.views, subject.gameScale);
}

}  // namespace gesso::overlay
