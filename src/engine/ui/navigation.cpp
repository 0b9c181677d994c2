// Turns the input of a step into a move of the focus, or a request to the row that has it.

#include <gesso/engine/game/step.hpp>
#include <gesso/engine/ui/menu.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "sim/input/control_watch.hpp"
#include "sim/math/checks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gesso {
namespace {

constexpr double repeatDelay = 0.4;
constexpr double repeatInterval = 0.08;
constexpr double doubleClickTime = 0.5;
constexpr double dragDistance = 8;  ///< A press that travels this far up or down scrolls.

bool anyPressed(const Input& input, std::initializer_list<Key> keys) {
  return std::ranges::any_of(keys, [&](Key key) { return input.pressed(key); });
}

struct DirectionKeys {
  Vec2 way;
  Key arrow;
  Key letter;
  Key pad;
};

constexpr DirectionKeys directionKeys[] = {{{0, -1}, Key::ArrowUp, Key::KeyW, Key::PadUp},
                                           {{0, 1}, Key::ArrowDown, Key::KeyS, Key::PadDown},
                                           {{-1, 0}, Key::ArrowLeft, Key::KeyA, Key::PadLeft},
                                           {{1, 0}, Key::ArrowRight, Key::KeyD, Key::PadRight}};

/// A stick that is already `held` a way lets go of it later than it took it, so that trembling does not repeat it.
bool stickPoints(const Input& input, Vec2 way, bool held) {
  for (int index = 0; index < maxGamepads; ++index) {
    const Vec2 stick = input.pad(index).leftStick();
    if (held ? dot(stick, way) > 0.3 : dot(stick, way) > std::max(0.5, std::abs(cross(stick, way)))) return true;
  }
  return false;
}

bool isPadButton(Key key) { return key >= Key::PadA; }

}  // namespace

void MenuRows::readInput(const Rect& canvas, bool opensAgain) {
  const ControlWatch unwatched(nullptr);  // A menu is worked by touch, and needs no buttons for its keys.
  if (!checkStep(dt_, "Menu")) dt_ = 0;
  Menu& menu = menu_;
  menu.area_ = menu.options_.area.value_or(canvas.grown(-std::min(canvas.width, canvas.height) / 20));
  menu.event_ = MenuEvent::None;
  menu.age_ += dt_;
  menu.editTime_ += dt_;
  const bool back = anyPressed(input_, {Key::Escape, Key::PadB, Key::MouseBack});
  if (opensAgain || !menu.canFocus(menu.focus_)) {
    readDirections();
    request_ = {};
    if (back && !opensAgain && !menu.rows_.empty()) menu.event_ = MenuEvent::Back;
    return;
  }
  if (menu.editing_ && menu.rows_[menu.focus_].kind == MenuRowKind::Binding) return readBinding();

  readDirections();
  const bool enter = anyPressed(input_, {Key::Enter, Key::NumpadEnter, Key::PadA, Key::PadStart});
  const bool choose = enter || input_.pressed(Key::Space);
  if (menu.editing_ && menu.rows_[menu.focus_].kind == MenuRowKind::Slider) {
    return readGrabbedSlider(choose || back || anyPressed(input_, {Key::Tab, Key::MouseLeft}));
  }
  if (menu.editing_) {
    const bool clickedAway = input_.pressed(Key::MouseLeft) && !menu.rowBounds(menu.focus_).contains(input_.pointer());
    request_.activate = enter || clickedAway || input_.pressed(Key::Tab);
    return;
  }
  request_.activate = choose;
  // A held key stops at the end; only a fresh press goes round.
  const bool wrap = menu.untilRepeat_ > repeatInterval;
  const int down = std::exchange(request_.roll, 0);
  const int across = menu.rows_[menu.focus_].columns > 1 ? std::exchange(request_.adjust, 0) : 0;
  if (down != 0 || input_.pressed(Key::Tab)) menu.followFocus_ = true;
  if (input_.pressed(Key::Tab)) {
    moveInOrder(input_.down(Key::ShiftLeft) || input_.down(Key::ShiftRight) ? -1 : 1);
  } else if (down != 0) {
    moveDown(down, wrap);
  } else if (across != 0) {
    moveAcross(across, wrap);
  }
  readPointer();
  if (anyPressed(input_, {Key::PadLeftShoulder, Key::KeyQ, Key::PageUp})) turn_ -= 1;
  if (anyPressed(input_, {Key::PadRightShoulder, Key::KeyE, Key::PageDown})) turn_ += 1;
  const MenuRow& row = menu.rows_[menu.focus_];
  if (back) {
    request_ = {};
    menu.event_ = MenuEvent::Back;
  } else if (choose && row.kind == MenuRowKind::Slider && row.columns > 1) {
    beginEditing();
  }
}

void MenuRows::readDirections() {
  Menu& menu = menu_;
  const bool typing = menu.editing_ && menu.rows_[menu.focus_].kind != MenuRowKind::Slider;
  Vec2 fresh;
  bool stillHeld = false;
  for (const DirectionKeys& keys : directionKeys) {
    const Key letter = typing ? Key::None : keys.letter;
    const bool wasHeld = keys.way == menu.direction_;
    const bool stick = stickPoints(input_, keys.way, wasHeld);
    if (wasHeld) stillHeld = stick || input_.down(keys.arrow) || input_.down(letter) || input_.down(keys.pad);
    if (anyPressed(input_, {keys.arrow, letter, keys.pad}) || (stick && menu.direction_ == Vec2{})) fresh = keys.way;
  }

  menu.untilRepeat_ -= dt_;
  if (fresh != Vec2{}) {
    menu.direction_ = fresh;
    menu.untilRepeat_ = repeatDelay;
  } else if (stillHeld && menu.untilRepeat_ <= 0) {
    menu.untilRepeat_ = repeatInterval;
  } else {
    if (!stillHeld) menu.direction_ = {};
    return;
  }
  request_.adjust = static_cast<int>(menu.direction_.x);
  request_.roll = static_cast<int>(menu.direction_.y);
}

/// Left and right belong to the line, so a slider that shares one has them only between two presses.
void MenuRows::readGrabbedSlider(bool done) {
  if (!done && request_.roll == 0) return;
  request_ = {};
  menu_.editing_ = false;
  menu_.event_ = MenuEvent::Chosen;
}

void MenuRows::moveTo(int row) {
  menu_.setFocus(row);
  menu_.event_ = MenuEvent::Moved;
}

void MenuRows::moveInOrder(int by) {
  const int count = static_cast<int>(menu_.rows_.size());
  for (int distance = 1; distance < count; ++distance) {
    const int row = (menu_.focus_ + by * distance + count) % count;
    if (menu_.canFocus(row)) return moveTo(row);
  }
}

void MenuRows::moveAcross(int by, bool wrap) {
  const int first = menu_.lineStart(menu_.focus_);
  const int count = menu_.lineEnd(menu_.focus_) - first;
  for (int distance = 1; distance < count; ++distance) {
    const int place = menu_.focus_ - first + by * distance;
    if (!wrap && (place < 0 || place >= count)) return;
    const int row = first + (place + count) % count;
    if (menu_.canFocus(row)) return moveTo(row);
  }
}

void MenuRows::moveDown(int by, bool wrap) {
  Menu& menu = menu_;
  const auto middleOf = [&](int row) { return (menu.rows_[row].column + 0.5) / menu.rows_[row].columns; };
  const auto missBy = [&](int row) { return std::abs(middleOf(row) - menu.aim_); };
  // The aim outlasts a wider row, as a text editor's column outlasts a short line.
  if (missBy(menu.focus_) > 0.5 / menu.rows_[menu.focus_].columns) menu.aim_ = middleOf(menu.focus_);

  const int count = static_cast<int>(menu.rows_.size());
  const int home = menu.lineStart(menu.focus_);
  for (int line = home;;) {
    const int next = by > 0 ? menu.lineEnd(line) : line - 1;
    if (!wrap && (next < 0 || next >= count)) return;
    line = menu.lineStart((next + count) % count);
    if (line == home) return;
    int nearest = -1;
    for (int row = line, end = menu.lineEnd(line); row < end; ++row) {
      if (menu.canFocus(row) && (nearest < 0 || missBy(row) < missBy(nearest))) nearest = row;
    }
    if (nearest >= 0) return moveTo(nearest);
  }
}

void MenuRows::readPointer() {
  using Grip = Menu::Grip;
  Menu& menu = menu_;
  const Vec2 pointer = input_.pointer();
  const bool inView = menu.view().contains(pointer);
  const bool pressed = input_.pressed(Key::MouseLeft);
  menu.scroll_ += input_.wheel().y * (menu.options_.rowHeight + menu.options_.gap);

  const int under = menu.rowAt(pointer);
  // A pointer at rest leaves the focus to the keys.
  if (under >= 0 && under != menu.focus_ && (pressed || (menu.grip_ == Grip::None && !input_.pointerMoves().empty()))) {
    moveTo(under);
    menu.followFocus_ = false;
  }
  const Rect control = menu.controlBounds(menu.focus_);
  if (pressed && inView) {
    const bool onTrack =
        menu.rows_[menu.focus_].kind == MenuRowKind::Slider && control.grown(control.height / 4).contains(pointer);
    menu.grip_ = under < 0 ? Grip::Scroll : onTrack ? Grip::Slider : Grip::Row;
    menu.gripPoint_ = pointer;
  }
  const bool scrolls = menu.contentHeight_ > menu.area_.height;
  if (menu.grip_ == Grip::Row && scrolls && std::abs(pointer.y - menu.gripPoint_.y) > dragDistance) {
    menu.grip_ = Grip::Scroll;
  }
  if (menu.grip_ == Grip::Scroll) menu.scroll_ += std::exchange(menu.gripPoint_, pointer).y - pointer.y;

  const bool letGo = !input_.down(Key::MouseLeft);
  const bool clicked = menu.grip_ == Grip::Row && input_.released(Key::MouseLeft) && under == menu.focus_;
  const MenuRowKind kind = menu.rows_[menu.focus_].kind;
  if (menu.grip_ == Grip::Slider || (clicked && (kind == MenuRowKind::Choice || kind == MenuRowKind::Tabs))) {
    request_.along = (pointer.x - control.x) / control.width;
  }
  request_.activate = request_.activate || clicked;
  if (letGo) menu.grip_ = Grip::None;
}

void MenuRows::readBinding() {
  Menu& menu = menu_;
  Key key = Key::None;
  for (int number = static_cast<int>(detail::lastKey); number > 0; --number) {
    if (input_.pressed(static_cast<Key>(number))) key = static_cast<Key>(number);
  }
  const bool doubleClick = key == Key::MouseLeft && menu.editTime_ < doubleClickTime &&
                           menu.rowBounds(menu.focus_).contains(input_.pointer());
  // A pause key can only change hands if the row that has it can get another.
  const auto hasKey = [&](const MenuRow& row) { return std::ranges::count(row.keys, key) > 0; };
  const bool pauses = std::ranges::count(input_.keysOf("pause"), key) > 0 && std::ranges::none_of(menu.rows_, hasKey);
  if (doubleClick || (pauses && key != Key::Escape)) key = Key::None;
  if (key == Key::None && menu.editTime_ < Menu::bindingTimeout) return;
  menu.editing_ = false;
  menu.event_ = MenuEvent::Chosen;
  const bool tapped = key == Key::MouseLeft && !input_.touches().empty();
  if (key == Key::None || key == Key::Escape || tapped) return;

  const auto sameDevice = [&](Key other) { return isPadButton(other) == isPadButton(key); };
  const auto put = [&](std::vector<Key>& keys, Key added) {
    keys.insert(isPadButton(added) ? keys.end() : std::ranges::find_if(keys, isPadButton), added);
  };
  std::vector<Key>& own = menu.rows_[menu.focus_].keys;
  std::vector<Key> replaced;
  for (const Key old : own) {
    if (sameDevice(old) && old != key) replaced.push_back(old);
  }
  std::erase_if(own, sameDevice);
  put(own, key);
  rebound_.push_back(menu.focus_);
  for (int row = 0; row < std::ssize(menu.rows_); ++row) {
    std::vector<Key>& keys = menu.rows_[row].keys;
    if (row == menu.focus_ || std::erase(keys, key) == 0) continue;
    rebound_.push_back(row);
    if (std::ranges::any_of(keys, sameDevice)) continue;
    for (const Key old : replaced) put(keys, old);
  }
}

void MenuRows::finish() {
  Menu& menu = menu_;
  menu.rows_.resize(count_);
  menu.layOut();
  if (!menu.canFocus(menu.focus_)) {
    const int wanted = menu.focus_;
    menu.setFocus(-1);
    for (int row = 0; row < count_ && !(menu.focus_ >= 0 && menu.focus_ >= wanted); ++row) {
      if (menu.canFocus(row)) menu.focus_ = row;
    }
  }
  const double closing = 1 - math::exp(-22 * dt_);
  for (int row = 0; row < count_; ++row) {
    double& highlight = menu.rows_[row].highlight;
    highlight = moveToward(lerp(highlight, row == menu.focus_, closing), row == menu.focus_, dt_ / 8);
  }

  const Rect view = menu.scrollView();
  const int firstScrolled = menu.pinsTabs() ? 1 : 0;
  if (std::exchange(menu.followFocus_, false) && menu.focus_ >= firstScrolled) {
    // Part of the next row shows too, to tell that there is one.
    const Rect row = menu.rowBounds(menu.focus_);
    const double pitch = menu.options_.rowHeight + menu.options_.gap;
    const Rect wanted = row.grown(clamp((view.height - row.height) / 2, 0, pitch));
    menu.scroll_ += std::min(std::max(0.0, wanted.bottom() - view.bottom()), wanted.y - view.y);
  }
  menu.scroll_ = clamp(menu.scroll_, 0, menu.contentHeight_ - menu.view().height);
  if (!menu.editing_) return;
  const MenuRowKind edited = menu.rows_[menu.focus_].kind;
  if (player_ && edited != MenuRowKind::Slider) player_->typing_ = true;
  if (step_ && edited == MenuRowKind::TextField) step_->captureText(menu.controlBounds(menu.focus_));
}

}  // namespace gesso
