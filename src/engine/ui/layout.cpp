// Where a menu's rows are. All of it follows from the options and the rows, and none from the size of text.

#include <gesso/engine/ui/menu.hpp>

#include <algorithm>

namespace gesso {
namespace {

/// One of `count` equal parts of `whole`, side by side with gaps between them.
Rect shareOf(const Rect& whole, int index, int count, double gap) {
  if (count <= 1) return whole;
  const double spacing = std::min(gap, whole.width / count / 2);
  const double width = (whole.width - spacing * (count - 1)) / count;
  return {whole.x + index * (width + spacing), whole.y, width, whole.height};
}

}  // namespace

int Menu::lineStart(int row) const {
  while (row > 0 && rows_[row].column != 0) --row;
  return row;
}

int Menu::lineEnd(int row) const {
  int end = row + 1;
  while (end < std::ssize(rows_) && rows_[end].column != 0) ++end;
  return end;
}

void Menu::layOut() {
  tops_.resize(rows_.size());
  hasTabs_ = std::ranges::count(rows_, MenuRowKind::Tabs, &MenuRow::kind) > 0;
  contentHeight_ = 0;
  for (int first = 0; first < std::ssize(rows_); first = lineEnd(first)) {
    const int end = lineEnd(first);
    const double top = first == 0 ? 0 : contentHeight_ + options_.gap;
    double tallest = 0;
    for (int row = first; row < end; ++row) tallest = std::max(tallest, heightOf(rows_[row]));
    for (int row = first; row < end; ++row) tops_[row] = top + (tallest - heightOf(rows_[row])) / 2;
    contentHeight_ = top + tallest;
  }
}

Rect Menu::view() const {
  // Were it centred, the tabs would jump away from the pointer whenever one with more rows was opened.
  const double height = hasTabs_ ? area_.height : std::min(contentHeight_, area_.height);
  return Rect::fromCenter(area_.center(), {std::min(options_.width, area_.width), height});
}

Rect Menu::scrollView() const {
  const Rect whole = view();
  const double pinned = pinsTabs() ? std::min(options_.rowHeight + options_.gap, whole.height) : 0;
  return {whole.x, whole.y + pinned, whole.width, whole.height - pinned};
}

Rect Menu::rowBounds(int row) const {
  const Rect shown = view();
  if (row < 0 || row >= std::min(std::ssize(rows_), std::ssize(tops_))) {
    return {shown.x, shown.y + row * (options_.rowHeight + options_.gap) - scroll_, shown.width, options_.rowHeight};
  }
  const double top = shown.y + tops_[row] - (row == 0 && pinsTabs() ? 0 : scroll_);
  return shareOf({shown.x, top, shown.width, heightOf(rows_[row])}, rows_[row].column, rows_[row].columns,
                 options_.gap);
}

Rect Menu::controlBounds(int row) const {
  const Rect box = rowBounds(row);
  const MenuRowKind kind = row >= 0 && row < std::ssize(rows_) ? rows_[row].kind : MenuRowKind::Button;
  if (kind == MenuRowKind::Tabs || kind == MenuRowKind::Card) return box;
  // A slider's value is written beside its track.
  const double margin = box.height * (kind == MenuRowKind::Slider ? 1.7 : 0.35);
  const double left = box.x + box.width * 0.42;
  return {left, box.y, std::max(1.0, box.right() - margin - left), box.height};
}

Rect Menu::tabBounds(int row, int tab) const {
  const int count = row >= 0 && row < std::ssize(rows_) ? static_cast<int>(rows_[row].tabs.size()) : 0;
  return shareOf(rowBounds(row), tab, count, options_.gap);
}

/// -1 unless a row that can take the focus shows there.
int Menu::rowAt(Vec2 point) const {
  if (!view().contains(point)) return -1;
  const int shown = scrollView().contains(point) ? static_cast<int>(rows_.size()) : 1;
  for (int row = 0; row < shown; ++row) {
    if (canFocus(row) && rowBounds(row).contains(point)) return row;
  }
  return -1;
}

}  // namespace gesso
