// Menus beyond one column: lines, grids, cards, tabs and skins.

#include <gesso/engine/testing/harness.hpp>
#include <gesso/engine/testing/match_harness.hpp>
#include <gesso/engine/ui/draw_menu.hpp>

#include "support/pixel_font.hpp"
#include "support/warning_log.hpp"

#include <gmock/gmock.h>

#include <array>
#include <sstream>

namespace gesso {
namespace {

/// Three tabs in 620 x 300 pixels from (90, 100). A cell of the grid is 200 x 100, and a row 40 high.
struct Shop {
  enum { Tabs, FirstCard, Locked = FirstCard + 4, LastCard = FirstCard + 7, Leave };
  enum { Music = 1, Effects, Shake };

  Menu menu{{.area = Rect{0, 100, 800, 300}, .width = 620, .rowHeight = 40, .gap = 10}};
  int tab = 0;
  std::vector<int> bought{};
  int backs = 0;
  double music = 0.5;
  double effects = 0.5;
  std::array<bool, 2> switches{};
  std::string name{};

  void update(Step& step) {
    menu.update(step, [&](MenuRows& rows) {
      rows.tabs(tab, {"Goods", "Sound", "Other"});
      if (tab == 0) {
        rows.columns(3);
        for (int item = 0; item < 8; ++item) {
          if (rows.card("Item", {.description = "Good.", .height = 100, .enabled = item != 4})) bought.push_back(item);
        }
        rows.columns(1);
        rows.button("Leave");
      } else if (tab == 1) {
        rows.columns(2);
        rows.slider("Music", music, {.step = 0.1});
        rows.slider("Effects", effects, {.step = 0.1});
        rows.toggle("Shake", switches[0]);
      } else {
        rows.textField("Name", name);
        rows.label("");
        rows.toggle("Hints", switches[1]);
      }
    });
    backs += menu.backPressed();
  }
  void draw(Canvas& canvas) const { drawMenu(canvas, menu); }
};

class MenuLayout : public ::testing::Test, public Harness<Shop> {
 protected:
  MenuLayout() { step(); }

  Menu& menu() { return game().menu; }
  /// Where the focus is after each key.
  std::vector<int> walk(int from, std::initializer_list<Key> keys) {
    menu().setFocus(from);
    std::vector<int> visited;
    for (const Key key : keys) {
      tap(key);
      visited.push_back(menu().focus());
    }
    return visited;
  }
  void click(Vec2 at) {
    send(InputEvent::move(at));
    tap(Key::MouseLeft);
    step();
  }
};

using testing::ElementsAre;

TEST_F(MenuLayout, ColumnsShareTheWidthAndLinesFollowOneAnother) {
  EXPECT_EQ(menu().rowBounds(Shop::Tabs), (Rect{90, 100, 620, 40}));
  EXPECT_EQ(menu().tabBounds(Shop::Tabs, 2), (Rect{510, 100, 200, 40}));
  for (int item = 0; item < 8; ++item) {
    const auto [line, column] = std::div(item, 3);
    EXPECT_EQ(menu().rowBounds(Shop::FirstCard + item), (Rect{90.0 + 210 * column, 150.0 + 110 * line, 200, 100}));
  }
  EXPECT_EQ(menu().rowBounds(Shop::Leave), (Rect{90, 480, 620, 40}));
}

TEST_F(MenuLayout, LeftAndRightGoRoundALineAndPassOverWhatIsDisabled) {
  EXPECT_THAT(walk(1, {Key::ArrowRight, Key::PadRight, Key::KeyD, Key::ArrowLeft}), ElementsAre(2, 3, 1, 3));
  EXPECT_THAT(walk(4, {Key::ArrowRight, Key::ArrowLeft}), ElementsAre(6, 4));
  hold(Key::ArrowRight);
  step(200);
  EXPECT_EQ(menu().focus(), 6);
}

TEST_F(MenuLayout, UpAndDownKeepTheirColumnAcrossWiderRows) {
  EXPECT_THAT(walk(3, {Key::ArrowUp, Key::ArrowDown, Key::PadDown, Key::PadDown}), ElementsAre(0, 3, 6, 8));
  EXPECT_THAT(walk(8, {Key::ArrowDown, Key::ArrowUp, Key::ArrowDown, Key::ArrowDown, Key::ArrowDown}),
              ElementsAre(Shop::Leave, 8, Shop::Leave, Shop::Tabs, 2));
  EXPECT_THAT(walk(3, {Key::Tab, Key::Tab}), ElementsAre(4, 6));
}

TEST_F(MenuLayout, ACardIsChosenByEveryDevice) {
  walk(1, {Key::Enter, Key::PadRight, Key::PadA});
  click(menu().rowBounds(3).center());
  click(menu().rowBounds(Shop::Locked).center());
  click({295, 200});  // A gap.
  send({.type = InputEvent::Type::TouchStart});
  click(menu().rowBounds(4).center());
  EXPECT_THAT(game().bought, ElementsAre(0, 1, 2, 3));
}

TEST_F(MenuLayout, TabsTurnFromAnyRowAndStayWhereTheyAre) {
  menu().setFocus(Shop::Leave);
  for (const auto& [key, tab] : {std::pair{Key::PadRightShoulder, 1},
                                 {Key::KeyE, 2},
                                 {Key::PageDown, 0},
                                 {Key::PadLeftShoulder, 2},
                                 {Key::KeyQ, 1},
                                 {Key::PageUp, 0}}) {
    tap(key);
    EXPECT_EQ(game().tab, tab);
    EXPECT_EQ(menu().event(), MenuEvent::Changed);
    EXPECT_EQ(menu().focus(), 1);
    EXPECT_EQ(menu().rowBounds(Shop::Tabs).y, 100);
    EXPECT_EQ(menu().rowBounds(1).y, 150);
  }
  EXPECT_THAT(walk(Shop::Tabs, {Key::ArrowLeft}), ElementsAre(Shop::Tabs));
  EXPECT_EQ(game().tab, 2);
  for (const int tab : {1, 1, 0, 2}) {
    click(menu().tabBounds(Shop::Tabs, tab).position() + Vec2{1, 1});
    EXPECT_EQ(game().tab, tab);
  }
}

TEST_F(MenuLayout, APressAsTheTabTurnsChangesNothingOnTheNewTab) {
  tap(Key::KeyE);
  menu().setFocus(Shop::Shake);
  hold(Key::Enter);
  tap(Key::KeyE);
  EXPECT_EQ(game().tab, 2);
  EXPECT_THAT(game().switches, ElementsAre(false, false));
  EXPECT_FALSE(menu().editing());
}

TEST_F(MenuLayout, AFieldKeepsTheKeysThatTurnTabsUntilTheGameTurnsThem) {
  game().tab = 2;
  step();
  walk(1, {Key::Enter, Key::KeyE, Key::PadRightShoulder});
  EXPECT_EQ(game().tab, 2);
  EXPECT_TRUE(menu().editing());
  game().tab = 1;
  step();
  EXPECT_FALSE(menu().editing());
}

TEST_F(MenuLayout, RowsScrollUnderTheTabsAndCannotBeClickedThere) {
  walk(Shop::LastCard, {Key::ArrowDown});
  EXPECT_EQ(menu().rowBounds(Shop::Leave).bottom(), 400);
  EXPECT_EQ(menu().rowBounds(Shop::Tabs).y, 100);
  EXPECT_EQ(menu().scrollView(), (Rect{90, 150, 620, 250}));
  ASSERT_TRUE(menu().rowBounds(4).contains({100, 145}));
  click({100, 145});
  EXPECT_THAT(game().bought, ElementsAre());
  EXPECT_EQ(picture().pixel(150, 144), Color("white"));
}

TEST_F(MenuLayout, ASliderThatSharesALineIsChosenBeforeItIsAdjusted) {
  tap(Key::KeyE);
  EXPECT_THAT(walk(Shop::Music, {Key::PadRight, Key::PadA, Key::PadRight, Key::KeyD, Key::PadB, Key::PadLeft}),
              ElementsAre(2, 2, 2, 2, 2, 1));
  EXPECT_EQ(game().effects, 0.7);
  EXPECT_EQ(game().music, 0.5);
  EXPECT_EQ(game().backs, 0);
  click(menu().controlBounds(Shop::Music).position() + Vec2{0, 20});
  EXPECT_EQ(game().music, 0);
  EXPECT_FALSE(menu().editing());
}

TEST_F(MenuLayout, AnyInputLeavesAUsableFocusAndASaveThatPlaysOnAlike) {
  constexpr Key keys[] = {Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight, Key::Enter,
                          Key::Escape,  Key::MouseLeft, Key::Tab,       Key::KeyQ};
  Random random(7);
  for (int i = 0; i < 10000; ++i) {
    const Key key = random.pick(keys);
    random.chance(0.4) ? hold(key) : release(key);
    if (random.chance(0.1)) send(InputEvent::move(random.inside({50, 50, 700, 400})));
    if (i % 100 == 0) {
      Harness<Shop> loaded = *this;
      loaded.game().menu = *deserializeState<Menu>(serializeState(menu()), "menu");
      Harness<Shop> kept = *this;
      loaded.step();
      kept.step();
      ASSERT_EQ(loaded.hash(), kept.hash()) << i;
    }
    step();
    ASSERT_TRUE(menu().rows()[menu().focus()].enabled) << i;
    ASSERT_TRUE(game().tab >= 0 && game().tab < 3);
  }
  EXPECT_GT(game().bought.size(), 10u);
  EXPECT_THAT(game().bought, testing::Not(testing::Contains(4)));
}

TEST(MenuColumns, BadNumbersAreReportedAndIgnored) {
  const test::WarningLog log;
  Menu menu;
  int tab = 5;
  menu.update(Input(), 0.1, {0, 0, 800, 600}, [&](MenuRows& rows) {
    rows.columns(2);
    rows.columns(0);
    rows.card("Tall", {.height = NAN});
    rows.button("Short");
    EXPECT_FALSE(rows.tabs(tab, {}));
  });
  EXPECT_EQ(log.messages().size(), 2u);
  EXPECT_EQ(menu.rowBounds(0).size(), (Vec2{176, 220}));
  EXPECT_EQ(menu.rowBounds(1).center().y, menu.rowBounds(0).center().y);
  EXPECT_EQ(tab, 5);
}

TEST(MenuColumns, ASaveThatKnowsNoneLoadsAsOneColumn) {
  Menu menu;
  menu.update(Input(), 0.1, {0, 0, 800, 600}, [](MenuRows& rows) {
    for (const char* label : {"One", "Two", "Three"}) rows.button(label);
  });
  std::istringstream lines(serializeState(menu));
  std::string old;
  for (std::string line; std::getline(lines, line);) {
    const auto names = [&](const char* field) { return line.find(field) != std::string::npos; };
    if (std::ranges::none_of(std::array{"].icon", "].tab", "].column", "].height", "aim"}, names)) old += line + '\n';
  }
  ASSERT_LT(old.size(), serializeState(menu).size());
  const Result<Menu> loaded = deserializeState<Menu>(old, "menu");
  ASSERT_TRUE(loaded) << loaded.error().message;
  EXPECT_EQ(loaded->rowBounds(2), (Rect{220, 330, 360, 44}));
}

struct LevelUp {
  static constexpr MultiplayerOptions multiplayer{.maxPlayers = 4};
  std::array<Menu, 4> menus{};
  std::array<int, 4> taken{-1, -1, -1, -1};

  void update(Step& step) {
    for (PlayerSeat& player : step.players()) {
      if (taken[player.index()] >= 0) continue;
      menus[player.index()].update(step, player, [&](MenuRows& rows) {
        rows.columns(4);
        for (int card = 0; card < 4; ++card) {
          if (rows.card("Upgrade")) taken[player.index()] = card;
        }
      });
    }
  }
  void draw(Canvas& /*canvas*/) const {}
};

TEST(MenuCards, FourPlayersChooseTheirOwnOnABadNetwork) {
  MatchHarness<LevelUp> match({}, {.players = 4}, {.roundTrip = 0.15, .loss = 0.1});
  match.step(30);
  for (int round = 0; round < 4; ++round) {
    for (int peer = round; peer < 4; ++peer) match.hold(peer == round ? Key::Enter : Key::ArrowRight, peer);
    match.step(4);
    for (int peer = round; peer < 4; ++peer) match.release(peer == round ? Key::Enter : Key::ArrowRight, peer);
    match.step(4);
  }
  match.step(60);
  ASSERT_TRUE(match.finish());
  for (int peer = 0; peer < 4; ++peer) EXPECT_THAT(match.game(peer).taken, ElementsAre(0, 1, 2, 3));
}

TEST(MenuCards, APressAsTheyReturnTakesNoneWhileAnotherPlayerIsStillChoosing) {
  Harness<LevelUp> run({}, {.players = 2});
  run.step();
  run.tap(Key::Space, 0);
  ASSERT_EQ(run.game().taken[0], 0);
  run.step(5);
  run.game().taken[0] = -1;
  run.tap(Key::Space, 0);
  EXPECT_EQ(run.game().taken[0], -1);
}

/// Two cards of 100 x 100 from (20, 20), of which the first has the focus.
class MenuSkins : public ::testing::Test {
 protected:
  static constexpr Color border{255, 0, 0};
  static constexpr std::array<Color, 3> middles{{{0, 0, 255}, {0, 255, 0}, {255, 255, 0}}};

  /// Cells of 3 x 3 pixels, each with a border round its own colour.
  static SpriteSheet sheet() {
    ImageData pixels(9, 3);
    for (int y = 0; y < 3; ++y) {
      for (int x = 0; x < 9; ++x) pixels.setPixel(x, y, x % 3 == 1 && y == 1 ? middles[x / 3] : border);
    }
    const auto cell = [](int column) { return FlipbookClip{.cells = {{column, 0}}}; };
    return SpriteSheet({Image(pixels), {3, 3}}, {{"plain", cell(0)}, {"lit", cell(1)}, {"star", cell(2)}});
  }

  static ImageData pictureOf(const MenuSkin& skin, const CardOptions& second = {.height = 100}) {
    Menu menu({.area = Rect{20, 20, 210, 100}, .width = 210, .gap = 10});
    menu.update(Input(), 60, {}, [&](MenuRows& rows) {
      rows.columns(2);
      rows.card("", {.height = 100});
      rows.card("", second);
    });
    Canvas canvas(250, 140);
    canvas.setImageSmoothingEnabled(false);
    drawMenu(canvas, menu, {}, skin);
    return canvas.getImageData(0, 0, 250, 140);
  }
};

TEST_F(MenuSkins, SlicesKeepTheirBordersAtTheSkinsScale) {
  const ImageData picture =
      pictureOf({.sheet = sheet(), .scale = 4, .panel = "star", .padding = 10, .card = "plain", .focusedCard = "lit"});
  for (const auto& [x, color] : {std::pair{9, Color{0, 0, 0, 0}},
                                 {13, border},
                                 {14, middles[2]},
                                 {23, border},
                                 {24, middles[1]},
                                 {115, middles[1]},
                                 {116, border},
                                 {134, middles[0]}}) {
    EXPECT_EQ(picture.pixel(x, 70), color) << x;
  }
}

TEST_F(MenuSkins, AnIconIsScaledWholeIntoItsCard) {
  // The card's padding leaves 75 pixels about (180, 70), so each of the icon's is 25.
  const ImageData picture = pictureOf({.sheet = sheet(), .card = "plain"}, {.icon = "star", .height = 100});
  EXPECT_EQ(picture.pixel(140, 70), middles[0]);
  EXPECT_EQ(picture.pixel(165, 70), border);
  EXPECT_EQ(picture.pixel(170, 70), middles[2]);

  std::vector<std::pair<std::string, Rect>> asked;
  pictureOf({.drawIcon = [&](Canvas&, std::string_view icon, const Rect& box) { asked.emplace_back(icon, box); }},
            {.icon = "own", .height = 100});
  EXPECT_THAT(asked, ElementsAre(std::pair{"own", Rect::fromCenter({180, 70}, {75, 75})}));
}

TEST_F(MenuSkins, AnUnknownNameIsReportedAndThePartIsDrawnPlain) {
  const test::WarningLog log;
  const ImageData picture = pictureOf({.sheet = sheet(), .card = "typo"}, {.icon = "lost", .height = 100});
  EXPECT_EQ(picture.pixel(70, 70), MenuLook{}.accent);
  EXPECT_THAT(log.messages(), ElementsAre(testing::HasSubstr("\"typo\""), testing::HasSubstr("\"lost\"")));
}

TEST_F(MenuSkins, ALongDescriptionStaysOnItsCard) {
  std::string text;
  for (int i = 0; i < 60; ++i) text += "word ";
  const MenuSkin skin{.sheet = sheet(), .card = "plain", .focusedCard = "lit"};
  const ImageData bare = pictureOf(skin);
  const ImageData described = pictureOf(skin, {.description = text, .height = 100});
  int inked = 0;
  for (int y = 0; y < 140; ++y) {
    for (int x = 0; x < 250; ++x) {
      if (bare.pixel(x, y) == described.pixel(x, y)) continue;
      ASSERT_TRUE((Rect{140, 30, 80, 80}.contains(Vec2(x, y)))) << x << ", " << y;
      ++inked;
    }
  }
  EXPECT_GT(inked, 500);
}

TEST(MenuText, InAPixelFontIsAWholeNumberOfTimesItsSize) {
  const Font font = test::tinyFont();
  const auto pictureWith = [&](double rowHeight, double pixelSize) {
    Menu menu({.width = 100, .rowHeight = rowHeight});
    for (int update = 0; update < 2; ++update)
      menu.update(Input(), 1, {0, 0, 200, 200}, [](MenuRows& rows) { rows.label("L"); });
    Canvas canvas(200, 200);
    drawMenu(canvas, menu, {.family = font.family(), .pixelSize = pixelSize});
    return canvas.toImage().toImageData();
  };
  // A label is 0.38 of its row's height.
  const double twice = 2 * font.pixelSize() / 0.38;
  EXPECT_EQ(pictureWith(1.1 * twice, font.pixelSize()), pictureWith(twice, 0));
  EXPECT_NE(pictureWith(1.1 * twice, 0), pictureWith(twice, 0));
  // It has a button's size, 0.42, which is rounded up here where its own would be rounded down.
  EXPECT_EQ(pictureWith(0.73 * twice, font.pixelSize()), pictureWith(twice, 0));
}

}  // namespace
}  // namespace gesso
