#include <gesso/engine/ui/menu.hpp>

#include <gesso/engine/game/step.hpp>

#include "sim/math/checks.hpp"

#include <algorithm>
#include <utility>

namespace gesso {

GESSO_DETAIL_DEFINE_COPYING(Menu)

Menu::Menu(const MenuOptions& options) {
  const bool usable = isArea(options.area.value_or(Rect{})) && isAmount(options.gap) &&
                      isAmount(Vec2{options.width - 1, options.rowHeight - 1});
  if (expect(usable, "Menu: its width and row height must be at least 1, and no size may be negative")) {
    options_ = options;
  }
}

const Input& Menu::inputOf(Step& step) { return step.input(); }
const Input& Menu::inputOf(const PlayerSeat& player) { return player.input(); }
double Menu::dtOf(Step& step) { return step.dt(); }
Rect Menu::boundsOf(Step& step) { return step.bounds(); }

bool Menu::opensAgain(Step& step, bool onePlayers) {
  step.captureKey(Key::Escape);
  // Coming back from another menu takes a step, by which time the press that closed that one is over. Among
  // several players, though, the other menu may be somebody else's.
  const bool followsAnother = detail::noteMenu(step) == step.index() - 1 && !onePlayers;
  const std::int64_t latest = std::exchange(latestStep_, step.index());
  return latest >= 0 && latest < step.index() - 1 && !followsAnother;
}

bool Menu::canFocus(int row) const { return row >= 0 && row < std::ssize(rows_) && rows_[row].enabled; }

void Menu::setFocus(int row) {
  if (row == focus_) return;
  focus_ = row;
  followFocus_ = true;
  editing_ = false;
  grip_ = Grip::None;
}

bool Menu::gessoFinishLoad() {
  const auto hasPlace = [&](const MenuRow& row) {
    return row.column >= 0 && row.column < row.columns && row.columns <= maxColumns && isAmount(heightOf(row));
  };
  if (!std::ranges::all_of(rows_, hasPlace)) return false;
  layOut();
  const bool usesFocus = editing_ || grip_ == Grip::Row || grip_ == Grip::Slider;
  return caret_ >= 0 && (!usesFocus || (focus_ >= 0 && focus_ < std::ssize(rows_)));
}

}  // namespace gesso
