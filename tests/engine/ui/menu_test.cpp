#include <gesso/engine/testing/harness.hpp>
#include <gesso/engine/ui/draw_menu.hpp>

#include "support/warning_log.hpp"

#include <gtest/gtest.h>

namespace gesso {
namespace {

struct Page {
  enum Row { Heading, Play, Locked, Volume, Shake, Size, Name, Jump, Fire, Count };

  Menu menu{};
  int plays = 0;
  int backs = 0;
  int changes = 0;
  double volume = 0.5;
  bool shake = false;
  int size = 0;
  std::string name{};
  Action jump{"jump", {Key::Space, Key::KeyZ, Key::PadA}};
  Action fire{"fire", {Key::KeyX, Key::PadX}};
  int jumps = 0;
  GESSO_FIELDS(menu, plays, backs, changes, volume, shake, size, name, jump, fire, jumps)

  void start(Step& step) { step.bind(jump.name, jump.keys); }

  void update(Step& step) {
    jumps += step.input().pressed("jump");
    menu.update(step, [&](MenuRows& rows) {
      rows.label("Options");
      plays += rows.button("Play");
      plays += 100 * rows.button("Locked", false);
      changes += rows.slider("Volume", volume, {.step = 0.1});
      changes += rows.toggle("Shake", shake);
      changes += rows.choice("Size", size, {"Small", "Middling", "Large"});
      changes += rows.textField("Name", name, 8);
      changes += rows.binding("Jump", jump);
      changes += rows.binding("Fire", fire);
    });
    backs += menu.backPressed();
  }

  void draw(Canvas& canvas) const { drawMenu(canvas, menu); }
};

class MenuTest : public ::testing::Test, public Harness<Page> {
 protected:
  MenuTest() { step(); }

  const Menu& menu() const { return game().menu; }
  void open(Page::Row row, Key key = Key::Enter) {
    game().menu.setFocus(row);
    tap(key);
  }
  void taps(std::initializer_list<Key> keys) {
    for (const Key key : keys) tap(key);
  }
  void type(std::string text) {
    send({.type = InputEvent::Type::Text, .text = std::move(text)});
    step();
  }
  void point(Vec2 at) {
    send(InputEvent::move(at));
    step();
  }
  /// Down and up between two steps, as a quick finger does.
  void click(Vec2 at) {
    send(InputEvent::move(at));
    hold(Key::MouseLeft);
    release(Key::MouseLeft);
    step();
  }
  Vec2 along(Page::Row row, double part) const {
    const Rect control = menu().controlBounds(row);
    return {control.x + part * control.width, control.center().y};
  }
  void shrinkToFourRows() {
    game().menu = Menu({.area = Rect{0, 100, 800, 200}});
    step();
  }
};

TEST_F(MenuTest, RowsAreCentredOnTheCanvas) {
  EXPECT_EQ(menu().rowBounds(Page::Shake), (Rect{220, 278, 360, 44}));
  EXPECT_EQ(menu().rowBounds(Page::Size).y, 330);
}

TEST_F(MenuTest, KeysAndPadPassOverWhatCannotTakeTheFocusAndGoRound) {
  EXPECT_EQ(menu().focus(), Page::Play);
  for (const auto& [key, row] : {std::pair{Key::ArrowDown, Page::Volume},
                                 {Key::PadDown, Page::Shake},
                                 {Key::KeyW, Page::Volume},
                                 {Key::PadUp, Page::Play},
                                 {Key::ArrowUp, Page::Fire},
                                 {Key::Tab, Page::Play}}) {
    tap(key);
    EXPECT_EQ(menu().focus(), row);
    EXPECT_EQ(menu().event(), MenuEvent::Moved);
  }
  hold(Key::ShiftLeft);
  tap(Key::Tab);
  EXPECT_EQ(menu().focus(), Page::Fire);
}

TEST_F(MenuTest, AHeldKeyOrStickRepeatsAfterAPauseAndStopsAtTheEnd) {
  hold(Key::ArrowDown);
  step(20);
  EXPECT_EQ(menu().focus(), Page::Volume);
  step(200);
  EXPECT_EQ(menu().focus(), Page::Fire);
  release(Key::ArrowDown);
  step();
  for (int i = 0; i < 20; ++i) {
    send(InputEvent::tilt(PadAxis::LeftY, i % 2 == 0 ? -0.65 : -0.55, 1));
    step();
  }
  EXPECT_EQ(menu().focus(), Page::Jump);
  step(200);
  EXPECT_EQ(menu().focus(), Page::Play);
}

TEST_F(MenuTest, AButtonFiresOncePerPress) {
  hold(Key::Enter);
  step(60);
  taps({Key::Space, Key::PadA});
  click(menu().rowBounds(Page::Play).center());
  click(menu().rowBounds(Page::Locked).center());
  click({5, 5});
  EXPECT_EQ(game().plays, 4);
}

TEST_F(MenuTest, ThePressThatOpensItChoosesNothing) {
  game().menu = Menu();
  taps({Key::Enter});
  EXPECT_EQ(game().plays, 0);
  game().menu = Menu();
  taps({Key::Escape});
  EXPECT_EQ(game().backs, 0);
  taps({Key::Escape, Key::PadB});
  EXPECT_EQ(game().backs, 2);
}

TEST_F(MenuTest, AClickThatLeavesItsButtonIsCancelled) {
  point(menu().rowBounds(Page::Play).center());
  hold(Key::MouseLeft);
  step();
  EXPECT_TRUE(menu().held());
  point(menu().rowBounds(Page::Shake).center());
  release(Key::MouseLeft);
  step();
  EXPECT_EQ(game().plays + game().changes, 0);
}

TEST_F(MenuTest, APointerAtRestLeavesTheFocusToTheKeys) {
  point(menu().rowBounds(Page::Shake).center());
  EXPECT_EQ(menu().focus(), Page::Shake);
  tap(Key::ArrowDown);
  step(5);
  EXPECT_EQ(menu().focus(), Page::Size);
}

TEST_F(MenuTest, ASliderStepsAndDragsWithinItsRange) {
  open(Page::Volume, Key::ArrowLeft);
  tap(Key::PadLeft);
  EXPECT_EQ(game().volume, 0.3);
  EXPECT_EQ(menu().rows()[Page::Volume].text, "30%");
  point(along(Page::Volume, 0.68));
  hold(Key::MouseLeft);
  step();
  EXPECT_EQ(game().volume, 0.7);
  point({799, 0});
  EXPECT_EQ(game().volume, 1);
  release(Key::MouseLeft);
  step();
  point({0, 0});
  tap(Key::ArrowRight);
  EXPECT_EQ(game().volume, 1);
  EXPECT_EQ(game().changes, 4);
}

TEST_F(MenuTest, TogglesAndChoicesChangeByEveryDevice) {
  open(Page::Shake, Key::PadA);
  EXPECT_TRUE(game().shake);
  tap(Key::ArrowRight);
  EXPECT_TRUE(game().shake);
  click(along(Page::Shake, -0.5));
  EXPECT_FALSE(game().shake);
  open(Page::Size, Key::ArrowLeft);
  EXPECT_EQ(menu().rows()[Page::Size].text, "Large");
  click(along(Page::Size, 0.05));
  EXPECT_EQ(game().size, 1);
  click(along(Page::Size, 0.95));
  tap(Key::Enter);
  EXPECT_EQ(game().size, 0);
}

TEST_F(MenuTest, AFieldEditsWholeCharacters) {
  type("ignored");
  open(Page::Name);
  type("a狐e\u0301\n\xff👍🏽");
  EXPECT_EQ(game().name, "a狐e\u0301👍🏽");
  taps({Key::Backspace, Key::ArrowLeft, Key::Backspace});
  EXPECT_EQ(game().name, "ae\u0301");
  taps({Key::Delete, Key::Home, Key::KeyS, Key::Space, Key::ArrowUp});
  type("s 123456789");
  EXPECT_EQ(game().name, "s 12345a");
  tap(Key::Enter);
  EXPECT_FALSE(menu().editing());
  EXPECT_EQ(menu().focus(), Page::Name);
}

TEST_F(MenuTest, EscapeUndoesAnEditAndAClickElsewhereKeepsIt) {
  game().name = "Ada";
  click(along(Page::Name, 0.5));
  type("m");
  tap(Key::Escape);
  EXPECT_EQ(game().name, "Ada");
  EXPECT_EQ(game().backs, 0);
  tap(Key::Enter);
  type("!");
  click(menu().rowBounds(Page::Play).center());
  EXPECT_EQ(game().name, "Ada!");
  EXPECT_FALSE(menu().editing());
  EXPECT_EQ(game().plays, 0);
}

TEST_F(MenuTest, APadSpellsAName) {
  open(Page::Name, Key::PadA);
  taps({Key::PadUp, Key::PadUp, Key::PadRight, Key::PadRight, Key::PadUp, Key::PadUp, Key::PadUp, Key::PadDown,
        Key::PadRight, Key::PadX, Key::PadA});
  EXPECT_EQ(game().name, "BAC");
  EXPECT_FALSE(menu().editing());
}

TEST_F(MenuTest, RebindingReplacesTheKeysOfOneDeviceAndTakesEffect) {
  open(Page::Jump);
  tap(Key::ArrowDown);
  EXPECT_EQ(game().jump.keys, (std::vector{Key::ArrowDown, Key::PadA}));
  EXPECT_EQ(menu().focus(), Page::Jump);
  taps({Key::Enter, Key::PadB});
  EXPECT_EQ(game().jump.keys, (std::vector{Key::ArrowDown, Key::PadB}));
  EXPECT_EQ(game().backs + game().jumps, 0);
  taps({Key::KeyZ, Key::ArrowDown});
  EXPECT_EQ(game().jumps, 1);
}

TEST_F(MenuTest, TakingAnotherActionsKeySwapsThem) {
  open(Page::Jump);
  tap(Key::KeyX);
  EXPECT_EQ(game().jump.keys, (std::vector{Key::KeyX, Key::PadA}));
  EXPECT_EQ(game().fire.keys, (std::vector{Key::Space, Key::KeyZ, Key::PadX}));
  taps({Key::Enter, Key::KeyZ});
  EXPECT_EQ(game().fire.keys, (std::vector{Key::Space, Key::PadX}));
}

TEST_F(MenuTest, EscapeAFingerOrWaitingCancelsARebinding) {
  open(Page::Jump);
  tap(Key::Escape);
  EXPECT_FALSE(menu().editing());
  tap(Key::Enter);
  send({.type = InputEvent::Type::TouchStart});
  click({5, 5});
  EXPECT_FALSE(menu().editing());
  tap(Key::Enter);
  step(290);
  EXPECT_TRUE(menu().editing());
  step(20);
  EXPECT_FALSE(menu().editing());
  EXPECT_EQ(game().changes + game().backs, 0);
}

TEST_F(MenuTest, ADoubleClickOpensABindingWithoutBindingTheMouse) {
  const Vec2 row = menu().rowBounds(Page::Jump).center();
  click(row);
  step(12);
  click(row);
  EXPECT_TRUE(menu().editing());
  EXPECT_EQ(game().changes, 0);
  step(30);
  click(row);
  EXPECT_EQ(game().jump.keys, (std::vector{Key::MouseLeft, Key::PadA}));
}

TEST(Menu, ABindingWaitsOnPastAKeyThatPauses) {
  Harness<Page> run({.actions = {{"pause", {Key::Escape, Key::KeyP, Key::PadStart}}}});
  run.step();
  run.game().menu.setFocus(Page::Jump);
  for (const Key key : {Key::Enter, Key::KeyP, Key::PadStart, Key::KeyQ}) run.tap(key);
  EXPECT_EQ(run.game().jump.keys, (std::vector{Key::KeyQ, Key::PadA}));
  for (const Key key : {Key::Enter, Key::Escape}) run.tap(key);
  EXPECT_FALSE(run.game().menu.editing());
}

TEST_F(MenuTest, ALongMenuScrollsToKeepTheFocusInView) {
  shrinkToFourRows();
  for (int i = 0; i < 16; ++i) {
    tap(i < 8 ? Key::ArrowDown : Key::ArrowUp);
    const Rect row = menu().rowBounds(menu().focus());
    EXPECT_TRUE(row.y >= 100 && row.bottom() <= 300) << i;
  }
}

TEST_F(MenuTest, TheWheelAndADragScrollWithoutChoosing) {
  shrinkToFourRows();
  click({400, 100 + 52 * Page::Shake + 20});  // Out of view.
  point(menu().rowBounds(Page::Play).center());
  hold(Key::MouseLeft);
  step();
  point(menu().rowBounds(Page::Play).center() - Vec2{0, 30});
  release(Key::MouseLeft);
  step();
  EXPECT_EQ(menu().rowBounds(0).y, 70);
  EXPECT_EQ(game().plays + game().changes, 0);
  send({.type = InputEvent::Type::Wheel, .value = {0, 50}});
  step();
  EXPECT_EQ(menu().rowBounds(Page::Fire).bottom(), 300);
}

TEST_F(MenuTest, ItsPictureShowsTheFocusAndNoRowOutsideTheView) {
  shrinkToFourRows();
  step(60);
  const ImageData pixels = picture();
  EXPECT_EQ(pixels.pixel(240, 174), MenuLook{}.accent);
  EXPECT_NE(pixels.pixel(240, 262), MenuLook{}.accent);
  EXPECT_NE(pixels.pixel(240, 262), Color("white"));
  EXPECT_EQ(pixels.pixel(240, 330), Color("white"));
}

TEST_F(MenuTest, AnyInputKeepsValuesInRangeAndACopyInStep) {
  constexpr Key keys[] = {Key::ArrowUp,   Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight, Key::Enter,    Key::Escape,
                          Key::MouseLeft, Key::Backspace, Key::Delete,    Key::PadUp,      Key::PadRight, Key::Home};
  const auto mash = [&](Harness<Page>& page) {
    Random random(5);
    for (int i = 0; i < 20000; ++i) {
      const Key key = random.pick(keys);
      random.chance(0.4) ? page.hold(key) : page.release(key);
      if (random.chance(0.1)) page.send(InputEvent::move(random.inside({150, 0, 500, 600})));
      if (random.chance(0.1)) page.send({.type = InputEvent::Type::Text, .text = "é\xe7"});
      page.step();
      const Page& now = page.game();
      ASSERT_TRUE(now.volume >= 0 && now.volume <= 1 && now.size >= 0 && now.size < 3 && now.name.size() <= 16);
      ASSERT_TRUE(now.menu.rows()[now.menu.focus()].enabled && now.jump.keys.size() > 1 && now.fire.keys.size() > 1);
    }
  };
  Harness<Page> copy = *this;
  mash(*this);
  mash(copy);
  EXPECT_GT(game().changes, 100);
  EXPECT_EQ(copy.hash(), hash());
}

TEST(Menu, WorksInALoopOfYourOwnWhileItsRowsComeAndGo) {
  const test::WarningLog log;
  Input input;
  Menu menu;
  double value = 0;
  const auto update = [&](int buttons) {
    menu.update(input, 0.1, {0, 0, 800, 600}, [&](MenuRows& rows) {
      for (int i = 0; i < buttons; ++i) rows.button("Button");
      rows.slider("Backwards", value, {.low = 1, .high = 0});
    });
  };
  menu.setFocus(3);
  update(4);
  EXPECT_EQ(menu.focus(), 3);
  update(2);
  EXPECT_EQ(menu.focus(), 1);
  update(0);
  EXPECT_EQ(menu.focus(), -1);
  update(1);
  EXPECT_EQ(menu.focus(), 0);
  EXPECT_EQ(log.messages().size(), 1u);
}

TEST(Menu, KeysHaveTheNamesThatPlayersKnow) {
  for (const auto& [key, label] : {std::pair{Key::KeyW, "W"},
                                   {Key::Digit0, "0"},
                                   {Key::F11, "F11"},
                                   {Key::PageUp, "Page Up"},
                                   {Key::Numpad7, "Numpad 7"},
                                   {Key::PadA, "Pad A"},
                                   {Key::Slash, "/"},
                                   {Key::None, ""}}) {
    EXPECT_EQ(keyLabel(key), label);
  }
}

}  // namespace
}  // namespace gesso
