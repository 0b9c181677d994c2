#pragma once

#include <gesso/sim/core/frame.hpp>
#include <gesso/sim/input/input.hpp>
#include <gesso/sim/math/rect.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gesso {

class PlayerSeat;
class Step;

namespace detail {
/// Has `drawMenu` know cards. It is reached only from `MenuRows::card`, so other games link no paragraphs.
bool linkMenuCards();
template <typename>
inline const bool menuCardsLinked = linkMenuCards();
}  // namespace detail

/// Where a `Menu` is. Its layout comes from these numbers alone, never from the size of its text.
struct MenuOptions {
  /// The rows are centred in this, and scroll if they do not fit. By default it is the canvas, less a margin.
  std::optional<Rect> area{};
  double width = 360;
  double rowHeight = 44;  ///< The text and the controls grow with it.
  double gap = 8;
  GESSO_FIELDS(area, width, rowHeight, gap)
};

/// The range of a slider.
struct SliderOptions {
  double low = 0;
  double high = 1;
  double step = 0.05;  ///< The value is `low` plus a whole number of these, or `high`. Above 0.
  GESSO_FIELDS(low, high, step)
};

/// What a card shows besides its title.
struct CardOptions {
  std::string_view description{};
  std::string_view icon{};         ///< A name, which a `MenuSkin` draws.
  std::optional<double> height{};  ///< At least 1. By default it is five times the menu's `rowHeight`.
  bool enabled = true;
};

/// Each is made by the function of that name in `MenuRows`.
enum class MenuRowKind { Button, Toggle, Slider, Choice, TextField, Binding, Label, Card, Tabs };

/// One row as the latest update left it: all that is needed to draw it.
struct MenuRow {
  MenuRowKind kind = MenuRowKind::Button;
  std::string label{};
  std::string text{};       ///< What a slider, a choice or a text field shows, or a card's description.
  std::vector<Key> keys{};  ///< Of a binding.
  double amount = 0;        ///< How far along a slider is, or how far a toggle has swung on; from 0 to 1.
  double highlight = 0;     ///< Rises toward 1 while it has the focus.
  bool enabled = true;
  std::string icon{};               ///< Of a card.
  std::vector<std::string> tabs{};  ///< Their names.
  int tab = 0;                      ///< The index of the open one.
  int column = 0;                   ///< Its place in its line; 0 begins a new line.
  int columns = 1;                  ///< How many places that line has.
  std::optional<double> height{};   ///< If it is not the menu's `rowHeight`.
  GESSO_FIELDS(kind, label, text, keys, amount, highlight, enabled, icon, tabs, tab, column, columns, height)
};

/// What happened in a menu's latest update, for playing a sound.
enum class MenuEvent {
  None,
  Moved,    ///< The focus went to another row.
  Changed,  ///< A value changed.
  Chosen,   ///< A button was pressed, or the editing of a field or a binding began or ended.
  Back,     ///< Escape, the pad's B or the mouse's back button, while nothing was being edited.
};

class Menu;

/// Adds the rows of one update, in reading order. A row with a value edits it in place, and returns whether it did.
class MenuRows {
 public:
  MenuRows(const MenuRows&) = delete;
  MenuRows& operator=(const MenuRows&) = delete;

  /// True when it is pressed. The focus passes over one that is not enabled.
  bool button(std::string_view label, bool enabled = true);
  /// An on-off switch.
  bool toggle(std::string_view label, bool& value);
  /// Shows its value as a percentage if it runs from 0 to 1. A range that makes no sense is reported and disables it.
  bool slider(std::string_view label, double& value, const SliderOptions& options = {});
  /// Goes round `names`, of which `index` is the chosen one.
  bool choice(std::string_view label, int& index, const std::vector<std::string_view>& names);
  /// One line of UTF-8, of up to `maxLength` code points.
  bool textField(std::string_view label, std::string& text, int maxLength = 16);
  /// Asks for a key, which replaces the action's keys of the same device: pad, or keyboard and mouse. Another row that
  /// has the key loses it, and gets the replaced keys if it has none left. A menu given a `Step` binds them there too.
  bool binding(std::string_view label, Action& action);
  /// Text that takes no focus.
  void label(std::string_view text);
  /// A large button with an icon and a description. True when it is pressed.
  template <typename Linked = void>
  bool card(std::string_view title, const CardOptions& options = {}) {
    void(&detail::menuCardsLinked<Linked>);
    return addCard(title, options);
  }
  /// A line of tabs, of which `index` is the open one. List that tab's rows after it. The shoulder buttons, Q and E,
  /// and Page Up and Page Down turn a menu's first tabs from any row.
  bool tabs(int& index, const std::vector<std::string_view>& names);

  /// Begins a new line, and puts the rows that follow side by side, `count` to a line: from 1, as at first, to 64.
  void columns(int count);

 private:
  friend class Menu;

  /// What the player asks of the row with the focus.
  struct Request {
    bool activate = false;
    int adjust = 0;                 // Left or right.
    int roll = 0;                   // Up or down, in a text field.
    std::optional<double> along{};  // Where the pointer is on the row's control, from 0 to 1.
  };

  MenuRows(Menu& menu, const Input& input, double dt, Step* step, PlayerSeat* player = nullptr)
      : menu_(menu), input_(input), dt_(dt), step_(step), player_(player) {}

  void readInput(const Rect& canvas, bool opensAgain);
  void readDirections();
  void readPointer();
  void readBinding();
  void readGrabbedSlider(bool done);
  void moveInOrder(int by);
  void moveAcross(int by, bool wrap);
  void moveDown(int by, bool wrap);
  void moveTo(int row);
  void finish();
  bool addCard(std::string_view title, const CardOptions& options);
  bool pressed();
  MenuRow& add(MenuRowKind kind, std::string_view label, bool enabled = true);
  bool focused() const;
  bool announce(bool changed);
  void beginEditing();

  Menu& menu_;
  const Input& input_;
  double dt_;
  Step* step_;
  PlayerSeat* player_;
  Request request_;
  std::vector<int> rebound_;
  int turn_ = 0;  // Of the first tabs, wherever the focus is.
  int count_ = 0;
  int column_ = 0;
  int columns_ = 1;
  bool rowIsNew_ = false;
};

/// Buttons, settings and cards in columns and tabs, for mouse, touch, keys and pad. The game lists the rows anew in
/// each update, so their labels and values stay the game's own. Its keys are fixed, so that no rebinding can lock a
/// player out.
///
///     menu.update(step, [&](MenuRows& rows) { playing = rows.button("Play"); });  // in update
///     drawMenu(canvas, menu);                                                     // in draw
class Menu {
 public:
  /// Options that make no sense are reported, and the defaults are used.
  Menu(const MenuOptions& options = {});
  GESSO_DETAIL_COPIED_IN_LIBRARY(Menu)

  /// Reads the input and calls `addRows(MenuRows&)`. The first update after the menu opens, or opens again, only lays
  /// the rows out, so that the press which opened it does not also choose from it. While it is open it gets Escape,
  /// which would otherwise pause the game.
  template <typename AddRows>
  void update(Step& step, AddRows&& addRows) {
    MenuRows rows(*this, inputOf(step), dtOf(step), &step);
    rows.readInput(boundsOf(step), opensAgain(step));
    addRows(rows);
    rows.finish();
  }
  /// The same for a menu that is one player's: only they work it, and it changes only their bindings.
  template <typename AddRows>
  void update(Step& step, PlayerSeat& player, AddRows&& addRows) {
    MenuRows rows(*this, inputOf(player), dtOf(step), &step, &player);
    rows.readInput(boundsOf(step), opensAgain(step, true));
    addRows(rows);
    rows.finish();
  }
  /// The same for a loop of your own, in which you bind changed actions yourself.
  template <typename AddRows>
  void update(const Input& input, double dt, const Rect& canvas, AddRows&& addRows) {
    MenuRows rows(*this, input, dt, nullptr);
    rows.readInput(canvas, false);
    addRows(rows);
    rows.finish();
  }

  /// What the latest update did.
  MenuEvent event() const { return event_; }
  /// Whether the player asked to leave the menu in the latest update.
  bool backPressed() const { return event_ == MenuEvent::Back; }
  /// An index into `rows`; -1 if no row can take the focus.
  int focus() const { return focus_; }
  void setFocus(int row);
  /// Whether the row with the focus is taking text, a key, or left and right. The game should then ignore the keys.
  bool editing() const { return editing_; }

  // For drawing a menu in a look of your own.

  /// As it was made with.
  const MenuOptions& options() const { return options_; }
  /// In the order they were listed.
  std::span<const MenuRow> rows() const { return rows_; }
  /// The part of the canvas in which rows show.
  Rect view() const;
  /// The part of that in which they scroll: all of it, or what lies below tabs that come first.
  Rect scrollView() const;
  /// Where a row is, scrolled.
  Rect rowBounds(int row) const;
  /// The part of that which holds a slider's track, a choice, a field's text or a binding's keys.
  Rect controlBounds(int row) const;
  /// Where one tab of a row of tabs is.
  Rect tabBounds(int row, int tab) const;
  /// Whether the pointer is holding the row with the focus down.
  bool held() const { return grip_ == Grip::Row || grip_ == Grip::Slider; }
  /// The byte in a field's text before which its caret stands.
  int caret() const { return caret_; }
  /// Seconds since its first update.
  double age() const { return age_; }
  /// Seconds since the editing began, or since the caret last moved.
  double editTime() const { return editTime_; }
  /// No line has more rows.
  static constexpr int maxColumns = 64;
  /// How many seconds a binding waits for a key before it gives up.
  static constexpr double bindingTimeout = 5;

 private:
  friend class MenuRows;
  enum class Grip { None, Row, Slider, Scroll };

  static const Input& inputOf(Step& step);
  static const Input& inputOf(const PlayerSeat& player);
  static double dtOf(Step& step);
  static Rect boundsOf(Step& step);
  bool opensAgain(Step& step, bool onePlayers = false);
  bool gessoFinishLoad();
  void layOut();
  bool pinsTabs() const { return !rows_.empty() && rows_.front().kind == MenuRowKind::Tabs; }
  double heightOf(const MenuRow& row) const { return row.height.value_or(options_.rowHeight); }
  bool canFocus(int row) const;
  int rowAt(Vec2 point) const;
  int lineStart(int row) const;
  int lineEnd(int row) const;

  MenuOptions options_;
  std::vector<MenuRow> rows_;
  Rect area_;
  int focus_ = 0;
  MenuEvent event_ = MenuEvent::None;
  double age_ = 0;
  double scroll_ = 0;
  bool followFocus_ = true;
  Vec2 direction_;  // Of the keys or the stick, in the update before.
  double untilRepeat_ = 0;
  Grip grip_ = Grip::None;
  Vec2 gripPoint_;
  bool editing_ = false;
  double editTime_ = 0;
  int caret_ = 0;
  std::string textBefore_;
  std::int64_t latestStep_ = -1;
  double aim_ = 0;  // The part of the way across at which up and down keep the focus.
  GESSO_FIELDS(options_, rows_, area_, focus_, event_, age_, scroll_, followFocus_, direction_, untilRepeat_, grip_,
               gripPoint_, editing_, editTime_, caret_, textBefore_, latestStep_, aim_)
  std::vector<double> tops_;  // Of each row, from the top of the first.
  double contentHeight_ = 0;
  bool hasTabs_ = false;
  GESSO_DETAIL_SCRATCH(tops_, contentHeight_, hasTabs_)
};

/// A key as a player knows it, such as "W", "←", "Left Shift" or "Pad A". Letters are those of a US layout.
std::string keyLabel(Key key);

}  // namespace gesso
