#pragma once

#include "engine/devtools/native/state_rows.hpp"
#include "engine/devtools/overlay_view.hpp"

#include <gesso/canvas/context/canvas.hpp>

#include <set>

namespace gesso::overlay {

/// Where the parts of the tree's panel are: a search field, the rows, and two lines about one of them.
struct TreeLayout {
  Rect panel{};
  std::size_t room = 1;  ///< How many rows fit.
  bool hasFooter = false;

  /// At the top of `area`, and no taller than `rows` need.
  static TreeLayout within(const Rect& area, std::size_t rows);

  Rect field() const;
  Rect clearButton() const;
  Rect row(std::size_t place) const;
  /// At the right end of a row.
  Rect graphButton(std::size_t place) const;
  Rect scrollBar() const;
  std::optional<std::size_t> rowAt(Vec2 point) const;
};

/// What the tree's panel shows in one frame.
struct TreePanel {
  const TreeLayout& layout;
  const OverlayView& view;
  const RowList& list;
  const Matches* matches;                ///< Null unless there is a search.
  const std::set<std::string>& changed;  ///< The paths to mark.
  Vec2 pointer;
  bool typing;

  void draw(Canvas& canvas) const;
  /// The row under the pointer, or else the selected one. Null if neither is in sight.
  const StateRow* rowOfInterest() const;

 private:
  void drawField(Canvas& canvas) const;
  void drawRow(Canvas& canvas, std::size_t place, double valueColumn) const;
  void drawScrollBar(Canvas& canvas) const;
  void drawFooter(Canvas& canvas) const;
};

}  // namespace gesso::overlay
