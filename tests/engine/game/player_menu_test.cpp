// Menus that belong to one player each.

#include <gmock/gmock.h>

#include <gesso/engine/game/step.hpp>
#include <gesso/engine/testing/harness.hpp>
#include <gesso/engine/ui/menu.hpp>

#include <array>

namespace gesso::test {
namespace {

using testing::ElementsAre;

struct TwoMenus {
  static constexpr MultiplayerOptions multiplayer{};

  struct Side {
    Menu menu{};
    Action dash{"dash", {Key::KeyE, Key::ShiftRight, Key::PadX}};
    std::string name{};
    int dashes = 0;
    Vec2 movement{};
  };
  std::array<Side, 2> sides{};

  void update(Step& step) {
    for (PlayerSeat& player : step.players()) {
      Side& side = sides[player.index()];
      side.dashes += player.input().presses("dash");
      side.movement = player.input().movement();
      side.menu.update(step, player, [&](MenuRows& rows) {
        rows.binding("Dash", side.dash);
        rows.textField("Name", side.name);
      });
    }
  }
  void draw(Canvas& /*canvas*/) const {}
};

class PlayerMenus : public testing::Test {
 protected:
  const TwoMenus::Side& side(int index) { return run.game().sides[index]; }

  void press(std::initializer_list<Key> keys, int pad = 0) {
    for (const Key key : keys) {
      run.send(InputEvent::down(key, pad));
      run.step();
      run.send(InputEvent::up(key, pad));
      run.step();
    }
  }
  /// Player 0 takes the left half, and player 1 the right.
  void shareTheKeyboard() { press({Key::KeyE, Key::ShiftRight}); }

  Harness<TwoMenus> run{{.actions = {TwoMenus::Side{}.dash}}};
};

TEST_F(PlayerMenus, OnlyItsPlayerWorksIt) {
  shareTheKeyboard();
  press({Key::ArrowDown, Key::Space});
  EXPECT_EQ(side(0).menu.focus(), 0);
  EXPECT_EQ(side(1).menu.focus(), 1);
  EXPECT_TRUE(side(0).menu.editing());
  EXPECT_FALSE(side(1).menu.editing());
}

TEST_F(PlayerMenus, RebindingAPadLeavesTheOtherPadAlone) {
  for (const int pad : {0, 1}) press({Key::PadA}, pad);
  press({Key::PadA}, 0);
  press({Key::PadB}, 1);
  press({Key::PadY}, 0);
  EXPECT_THAT(side(0).dash.keys, ElementsAre(Key::KeyE, Key::ShiftRight, Key::PadY));
  for (const int pad : {0, 1}) press({Key::PadX, Key::PadY, Key::PadY}, pad);
  EXPECT_EQ(side(0).dashes, 2);
  EXPECT_EQ(side(1).dashes, 1);
}

TEST_F(PlayerMenus, AStickCanBeChosen) {
  press({Key::PadA, Key::PadA});
  for (const double tilt : {-1, 0, -1}) {
    run.send(InputEvent::tilt(PadAxis::RightY, tilt));
    run.step();
  }
  EXPECT_EQ(side(0).dash.keys.back(), Key::PadRightStickUp);
  EXPECT_EQ(side(0).dashes, 1);
}

TEST_F(PlayerMenus, AFreeKeyOnTheOtherHalfCanBeChosen) {
  shareTheKeyboard();
  press({Key::Enter, Key::KeyF});
  EXPECT_THAT(side(1).dash.keys, ElementsAre(Key::KeyF, Key::PadX));
  press({Key::KeyF, Key::KeyF, Key::KeyE, Key::ShiftRight});
  EXPECT_EQ(side(0).dashes, 1);
  EXPECT_EQ(side(1).dashes, 2);
}

TEST_F(PlayerMenus, TheOtherPlayerPlaysOnWhileOneChoosesAKey) {
  shareTheKeyboard();
  press({Key::Enter, Key::KeyE});
  EXPECT_EQ(side(0).dashes, 1);
  EXPECT_TRUE(side(1).menu.editing());
  press({Key::Escape});
  EXPECT_FALSE(side(1).menu.editing());
  EXPECT_EQ(side(1).dash.keys, TwoMenus::Side{}.dash.keys);
}

TEST_F(PlayerMenus, WhenBothChooseAtOnceEachHasTheirOwnHalf) {
  shareTheKeyboard();
  press({Key::Space, Key::Enter, Key::KeyF, Key::KeyL});
  EXPECT_EQ(side(0).dash.keys.front(), Key::KeyF);
  EXPECT_EQ(side(1).dash.keys.front(), Key::KeyL);
}

TEST_F(PlayerMenus, ALoneTypistMayChooseAKeyThatWouldOtherwiseBringInAnotherPlayer) {
  press({Key::KeyE, Key::Space, Key::ArrowLeft, Key::ArrowLeft});
  EXPECT_EQ(side(0).dash.keys.front(), Key::ArrowLeft);
  EXPECT_EQ(side(0).dashes, 1);
}

TEST_F(PlayerMenus, TypedTextGoesToThePlayerWhoseFieldIsOpen) {
  shareTheKeyboard();
  press({Key::ArrowDown, Key::Enter});
  run.send({.type = InputEvent::Type::Text, .text = "Ada"});
  press({Key::Enter});
  EXPECT_EQ(side(0).name, "");
  EXPECT_EQ(side(1).name, "Ada");
}

}  // namespace
}  // namespace gesso::test
