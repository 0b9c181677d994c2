#pragma once

#include "engine/devtools/inspector.hpp"
#include "engine/devtools/native/tree_panel.hpp"

#include <map>

namespace gesso::overlay {

/// The tree of the state page, and what clicks and keys do to it.
class StateTree {
 public:
  explicit StateTree(OverlayView& view) : view_(view) {}

  /// Call it first in each frame.
  void begin(const Subject& subject);
  /// The tree takes as much of the top of `area` as it needs.
  void setArea(const Rect& area);
  void click(Vec2 point);
  /// Scrolls to where `point` is along the scroll bar.
  void scrollTo(Vec2 point);
  void scroll(double rows);
  void press(Key key);
  void type(std::string_view text);
  /// Ends any search, and opens and selects the value at `path`.
  void reveal(const std::string& path);
  /// Also marks the shapes that belong to the row under the pointer, or to the selected one.
  void draw(Canvas& canvas, const Subject& subject, Vec2 pointer, bool typing);

  /// As it was last drawn.
  const TreeLayout& layout() const { return layout_; }

 private:
  bool searching() const;
  void search();
  RowList list(std::size_t first, std::size_t count);
  RowList rowsInSight();
  std::optional<StateRow> selectedRow();
  void moveSelection(std::ptrdiff_t rows);
  void selectParent(const StateRow& row);
  void scrollToSelection();
  void setOpen(const std::string& path, bool open);
  void toggleGraph(const std::string& path);
  void setSearch(std::string text);
  void noteChanges(const RowList& shown, std::int64_t step);

  OverlayView& view_;
  StateNode root_;  ///< Of this frame.
  Rect area_;
  TreeLayout layout_;

  Matches matches_;
  std::optional<std::string> searchedFor_;
  std::int64_t searchedStep_ = 0;
  std::size_t framesSinceSearch_ = 0;

  std::map<std::string, std::string> texts_;  ///< Of the rows last drawn, by path.
  std::set<std::string> changed_;
  std::int64_t drawnStep_ = 0;
};

/// Outlines shapes so that they stand out from the others.
void markShapes(Canvas& canvas, std::span<const StateShape> shapes, const Subject& subject);

}  // namespace gesso::overlay
