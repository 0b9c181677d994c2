// What each kind of row does with a request.

#include <gesso/engine/game/step.hpp>
#include <gesso/engine/ui/menu.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "engine/ui/line_editor.hpp"
#include "sim/css/scanner.hpp"
#include "sim/input/control_watch.hpp"
#include "sim/math/checks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gesso {

MenuRow& MenuRows::add(MenuRowKind kind, std::string_view label, bool enabled) {
  const int index = count_++;
  rowIsNew_ = index >= std::ssize(menu_.rows_) || menu_.rows_[index].kind != kind;
  if (index >= std::ssize(menu_.rows_)) menu_.rows_.resize(count_);
  MenuRow& row = menu_.rows_[index];
  if (rowIsNew_) {
    row = {.kind = kind};
    if (index == menu_.focus_) menu_.editing_ = false;
  }
  row.label = label;
  row.enabled = enabled;
  row.column = column_;
  row.columns = columns_;
  column_ = (column_ + 1) % columns_;
  return row;
}

/// Of the row added last. A request was meant for what the player saw, so a row that has just appeared gets none.
bool MenuRows::focused() const { return count_ - 1 == menu_.focus_ && menu_.canFocus(menu_.focus_) && !rowIsNew_; }

bool MenuRows::announce(bool changed) {
  if (changed) menu_.event_ = MenuEvent::Changed;
  return changed;
}

void MenuRows::label(std::string_view text) { add(MenuRowKind::Label, text, false); }

void MenuRows::columns(int count) {
  if (!expect(count >= 1 && count <= Menu::maxColumns, "MenuRows::columns: a line has from 1 to 64 columns")) return;
  columns_ = count;
  column_ = 0;
}

bool MenuRows::pressed() {
  if (!focused() || !request_.activate) return false;
  menu_.event_ = MenuEvent::Chosen;
  request_ = {};
  return true;
}

bool MenuRows::button(std::string_view label, bool enabled) {
  add(MenuRowKind::Button, label, enabled);
  return pressed();
}

bool MenuRows::addCard(std::string_view title, const CardOptions& options) {
  MenuRow& row = add(MenuRowKind::Card, title, options.enabled);
  row.text = options.description;
  row.icon = options.icon;
  row.height = 5 * menu_.options_.rowHeight;
  if (options.height && expect(isAmount(*options.height - 1), "MenuRows::card: its height must be at least 1")) {
    row.height = options.height;
  }
  return pressed();
}

bool MenuRows::tabs(int& index, const std::vector<std::string_view>& names) {
  const int around = columns_;
  columns(1);
  MenuRow& row = add(MenuRowKind::Tabs, {}, !names.empty());
  columns(around);
  row.tabs.assign(names.begin(), names.end());
  if (names.empty()) return false;

  const int count = static_cast<int>(names.size());
  const int before = index;
  int by = std::exchange(turn_, 0);
  if (focused() && request_.along) {
    index = static_cast<int>(clamp(*request_.along * count, 0, count - 1));
  } else {
    if (focused() && by == 0) by = request_.activate ? 1 : request_.adjust;
    if (by != 0 && !rowIsNew_) index = (std::clamp(index, 0, count - 1) + by + count) % count;
  }
  if (std::exchange(row.tab, index) != index && !rowIsNew_) {
    // The rows of another tab are other rows, even where they are of the same kind.
    menu_.rows_.resize(count_);
    if (menu_.focus_ >= count_) {
      menu_.setFocus(-1);  // Ends any editing or dragging, even of the first row.
      menu_.setFocus(count_);
    }
    menu_.scroll_ = 0;
    menu_.followFocus_ = true;
  }
  return announce(index != before);
}

bool MenuRows::toggle(std::string_view label, bool& value) {
  MenuRow& row = add(MenuRowKind::Toggle, label);
  const bool before = value;
  if (focused()) value = request_.adjust != 0 ? request_.adjust > 0 : value != request_.activate;
  row.amount = moveToward(row.amount, value, rowIsNew_ ? 1 : 9 * dt_);
  return announce(value != before);
}

bool MenuRows::slider(std::string_view label, double& value, const SliderOptions& options) {
  const double span = options.high - options.low;
  const bool usable = expect(span > 0 && options.step > 0 && isFinite(span / options.step) && isFinite(options.step),
                             "MenuRows::slider: `high` must be above `low`, and `step` above 0");
  MenuRow& row = add(MenuRowKind::Slider, label, usable);
  if (!usable) return false;
  const double before = value;
  const bool asked = focused() && (request_.along || request_.adjust != 0);
  if (asked) {
    const double now = (clamp(value, options.low, options.high) - options.low) / options.step;
    double steps = request_.adjust > 0 ? std::floor(now + 1e-6) + 1 : std::ceil(now - 1e-6) - 1;
    if (request_.along)
      steps = *request_.along >= 1 ? span / options.step + 1 : std::round(*request_.along * span / options.step);
    // Dividing makes three tenths 0.3, where multiplying gives 0.30000000000000004.
    const double offset = options.step < 1 ? steps / (1 / options.step) : steps * options.step;
    value = clamp(options.low + offset, options.low, options.high);
  }
  const double shown = clamp(value, options.low, options.high);
  row.amount = (shown - options.low) / span;
  const bool percent = options.low == 0 && options.high == 1;
  row.text =
      percent ? css::formatNumber(std::round(shown * 100)) + '%' : css::formatNumber(std::round(shown * 1e4) / 1e4);
  return announce(asked && value != before);
}

bool MenuRows::choice(std::string_view label, int& index, const std::vector<std::string_view>& names) {
  MenuRow& row = add(MenuRowKind::Choice, label, !names.empty());
  const int count = static_cast<int>(names.size());
  const int before = index;
  const bool onBackArrow = request_.along && *request_.along > -0.1 && *request_.along < 0.3;
  const int by = onBackArrow ? -1 : request_.activate ? 1 : request_.adjust;
  if (focused() && by != 0) index = (std::clamp(index, 0, count - 1) + by + count) % count;
  row.text = index >= 0 && index < count ? names[index] : "";
  return announce(index != before);
}

bool MenuRows::textField(std::string_view label, std::string& text, int maxLength) {
  MenuRow& row = add(MenuRowKind::TextField, label);
  bool changed = false;
  if (focused() && menu_.editing_) {
    const std::string before = text;
    LineEditor editor(text, menu_.caret_, maxLength);
    const ControlWatch unwatched(nullptr);
    editor.edit(input_, request_.adjust, request_.roll);
    const bool cancelled = input_.pressed(Key::Escape) || input_.pressed(Key::PadB);
    if (cancelled) text = menu_.textBefore_;
    changed = announce(text != before);
    if (changed || editor.caret() != menu_.caret_) menu_.editTime_ = 0;
    menu_.caret_ = editor.caret();
    if (cancelled || request_.activate) {
      menu_.editing_ = false;
      menu_.event_ = MenuEvent::Chosen;
    }
  } else if (focused() && request_.activate) {
    beginEditing();
    menu_.textBefore_ = text;
    menu_.caret_ = static_cast<int>(text.size());
  }
  row.text = text;
  return changed;
}

bool MenuRows::binding(std::string_view label, Action& action) {
  MenuRow& row = add(MenuRowKind::Binding, label);
  // Online, a player brings keys of their own, which the game's copy of the action knows nothing of.
  const auto keysNow = [&] {
    if (!player_ || !step_->online()) return action.keys;
    const std::span<const Key> keys = player_->input().keysOf(action.name);
    return std::vector<Key>(keys.begin(), keys.end());
  };
  const bool changed = !rowIsNew_ && std::ranges::count(rebound_, count_ - 1) > 0 && keysNow() != row.keys;
  if (changed) {
    action.keys = row.keys;
    if (player_) player_->bind(action.name, action.keys);
    if (step_ && !player_) step_->bind(action.name, action.keys);
  }
  row.keys = keysNow();
  if (focused() && request_.activate) beginEditing();
  return announce(changed);
}

void MenuRows::beginEditing() {
  menu_.editing_ = true;
  menu_.editTime_ = 0;
  menu_.direction_ = {};
  menu_.grip_ = Menu::Grip::None;
  menu_.event_ = MenuEvent::Chosen;
}

}  // namespace gesso
