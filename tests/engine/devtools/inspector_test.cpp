#include "engine/devtools/native/graphs.hpp"
#include "engine/devtools/native/tree_panel.hpp"
#include "engine/host/watched.hpp"

#include <gesso/sim/camera/camera.hpp>
#include <gesso/sim/physics/shapes.hpp>
#include <gesso/sim/state/state.hpp>

#include <cmath>

namespace gesso::test {
namespace {

using Page = OverlayView::Page;
using Names = std::vector<std::string>;

enum class Weather { Dry, Stormy };

struct Farm {
  int ticks = 0;
  int walked = 0;
  int presses = 0;
  Weather weather = Weather::Dry;
  std::vector<Circle> ponds{{{600, 300}, 100}, {{620, 300}, 20}};
  std::vector<int> crops = std::vector<int>(5000);
  std::optional<int> guest;

  void update(Step& step) {
    ++ticks;
    walked += static_cast<int>(step.input().down(Key::KeyD));
    for (const Key key : {Key::KeyD, Key::Slash, Key::Escape, Key::ArrowDown, Key::MouseLeft}) {
      presses += step.input().presses(key);
    }
    weather = ticks < 50 ? Weather::Dry : Weather::Stormy;
    guest = ticks < 40 ? std::nullopt : std::optional(ticks);
  }
  void draw(Canvas& /*canvas*/) const {}
};

template <typename Game = Farm>
class Inspected : public Watched<Game> {
 public:
  explicit Inspected(Page page = Page::State) : Watched<Game>({.title = "Inspected", .size = {800, 600}}) {
    show({.visible = true, .page = page});
  }

  const OverlayView& view() { return this->loop.overlay().save(); }
  void show(const OverlayView& view) {
    this->loop.overlay().restore(view);
    this->frames(1);
  }
  void press(Key key) {
    this->tap(key);
    this->frames(1);
  }
  void type(const char* text) {
    this->loop.handle({.type = InputEvent::Type::Text, .text = text});
    this->frames(1);
  }
  void click(Vec2 at) {
    this->loop.handle(InputEvent::move(at));
    press(Key::MouseLeft);
  }
  void clickRow(std::size_t place) { click(layout.row(place).center()); }
  void wheel(Vec2 at, double notches) {
    this->loop.handle(InputEvent::move(at));
    this->loop.handle({.type = InputEvent::Type::Wheel, .value = {0, notches}});
    this->frames(1);
  }

  overlay::TreeLayout layout = overlay::TreeLayout::within({5, 70, 360, 485}, 1000);
};

TEST(Inspector, AClickOpensAGroupAndGraphsANumber) {
  Inspected run;
  run.clickRow(4);
  run.clickRow(6);
  EXPECT_EQ(run.view().open, (Names{"ponds", "ponds[1]"}));
  run.clickRow(8);
  run.click(run.layout.graphButton(4).center());
  EXPECT_EQ(run.view().graphed, (Names{"ponds[1].radius", "ponds"}));
  run.clickRow(8);
  run.clickRow(4);
  EXPECT_EQ(run.view().graphed, Names{"ponds"});
  EXPECT_EQ(run.view().open, Names{"ponds[1]"});
  EXPECT_EQ(run.game().presses, 0);
  run.click({700, 100});
  EXPECT_EQ(run.game().presses, 1);
}

TEST(Inspector, TheWheelAndTheBarScrollWithinTheRows) {
  Inspected run;
  run.clickRow(5);
  run.wheel({100, 200}, 10);
  run.clickRow(0);
  EXPECT_EQ(run.view().selected, "crops[24]");  // Three rows a notch, and six rows above the crops.
  run.loop.handle(InputEvent::move(run.layout.scrollBar().center()));
  run.down(Key::MouseLeft);
  run.loop.handle(InputEvent::move({700, 900}));
  run.frames(1);
  EXPECT_EQ(run.view().firstRow, 5007 - run.layout.room);
  run.up(Key::MouseLeft);
  run.wheel({100, 200}, -1e6);
  EXPECT_EQ(run.view().firstRow, 0);
}

TEST(Inspector, TypingReachesNeitherTheGameNorTheRunner) {
  Inspected run;
  run.down(Key::KeyD);
  EXPECT_FALSE(run.loop.takeWishes().typing);
  run.down(Key::Slash);
  run.down(Key::Slash);
  run.type("/");
  run.up(Key::Slash);
  EXPECT_TRUE(run.loop.takeWishes().typing);
  run.up(Key::KeyD);  // The game had the press, so it must have the release.
  const int walked = run.game().walked;
  run.press(Key::KeyD);
  run.type("dé");
  run.press(Key::Backspace);
  run.press(Key::ArrowDown);
  EXPECT_EQ(run.view().search, "d");

  run.press(Key::F6);
  const std::int64_t paused = run.simulation().steps();
  for (const Key key : {Key::Comma, Key::BracketLeft, Key::Home, Key::Period}) run.press(key);
  EXPECT_EQ(run.simulation().steps(), paused);
  run.press(Key::F6);
  run.down(Key::Escape);
  run.press(Key::Escape);
  EXPECT_FALSE(run.loop.idle());
  EXPECT_FALSE(run.loop.takeWishes().typing);
  EXPECT_EQ(run.game().presses, 1);
  EXPECT_EQ(run.game().walked, walked);
  run.press(Key::KeyD);
  EXPECT_EQ(run.game().presses, 2);
}

TEST(Inspector, AnotherPageGivesTheKeysBack) {
  Inspected run;
  run.press(Key::Slash);
  run.press(Key::F4);
  EXPECT_FALSE(run.loop.takeWishes().typing);
  run.press(Key::Slash);
  EXPECT_EQ(run.game().presses, 1);
}

TEST(Inspector, KeysFindFoldAndGraph) {
  Inspected run;
  run.press(Key::Slash);
  run.type("center");
  for (const Key key : {Key::End, Key::ArrowRight, Key::ArrowRight, Key::ArrowDown, Key::Enter}) run.press(key);
  EXPECT_EQ(run.view().graphed, Names{"ponds[1].center.y"});
  run.press(Key::Delete);  // What was found stays in sight.
  EXPECT_EQ(run.view().search, "");
  EXPECT_EQ(run.view().open, (Names{"ponds", "ponds[1]", "ponds[1].center"}));
  for (int count = 0; count < 3; ++count) run.press(Key::ArrowLeft);
  EXPECT_EQ(run.view().selected, "ponds[1]");
  EXPECT_EQ(run.view().open, (Names{"ponds", "ponds[1]"}));
}

TEST(Inspector, ASearchFollowsTheGame) {
  Inspected run;
  run.press(Key::Slash);
  run.type("stormy");
  run.press(Key::Enter);
  EXPECT_EQ(run.view().graphed, Names{});
  run.frames(70);
  run.press(Key::Enter);
  EXPECT_EQ(run.view().graphed, Names{"weather"});
}

TEST(Inspector, AClickOnAShapeFindsTheSmallestOwner) {
  Inspected run(Page::Shapes);
  run.click({510, 210});  // Within the large one's bounds, but not within it.
  EXPECT_EQ(run.view().page, Page::Shapes);
  EXPECT_EQ(run.game().presses, 1);
  run.click({625, 305});
  EXPECT_EQ(run.view().page, Page::State);
  EXPECT_EQ(run.view().selected, "ponds[1]");
  EXPECT_EQ(run.view().open, (Names{"ponds", "ponds[1]"}));
  EXPECT_EQ(run.game().presses, 1);
}

TEST(Inspector, MarksTheShapesOfTheSelectedRow) {
  Inspected run;
  const auto marked = [&](const char* selected) {
    run.show({.visible = true, .page = Page::State, .open = {"ponds", "ponds[1]"}, .selected = selected});
    return std::pair(run.pixel(700, 300) != Color("white"), run.pixel(640, 300) != Color("white"));
  };
  EXPECT_EQ(marked("ponds"), std::pair(true, true));
  EXPECT_EQ(marked("ponds[0]"), std::pair(true, false));
  EXPECT_EQ(marked("ponds[1].radius"), std::pair(false, true));
  EXPECT_EQ(marked("ticks"), std::pair(false, false));
}

/// The left view is centred on (0, 0), and the right one on (1000, 0) at twice the size.
struct Split {
  std::array<Camera, 2> cameras{Camera({.viewport = Rect{0, 0, 400, 600}}),
                                Camera({.zoom = 2, .viewport = Rect{400, 0, 400, 600}})};
  std::vector<Circle> rocks{{{0, 0}, 30}, {{1000, 0}, 30}, {{200, 150}, 50}};

  void start(Step& /*step*/) {
    cameras[0].teleport({0, 0});
    cameras[1].teleport({1000, 0});
  }
  void draw(Canvas& /*canvas*/) const {}
};

TEST(Inspector, ShapesFollowEachCameraWithinItsViewport) {
  Inspected<Split> run(Page::Shapes);
  const auto outlined = [&](int x, int y) { return run.pixel(x, y) != Color("white"); };
  EXPECT_TRUE(outlined(230, 300));
  EXPECT_TRUE(outlined(660, 300));
  EXPECT_TRUE(outlined(350, 450));
  EXPECT_FALSE(outlined(450, 450));
  EXPECT_FALSE(outlined(200, 200));  // Where no camera would have put the third.
  run.click({430, 450});
  EXPECT_EQ(run.view().page, Page::Shapes);
  run.click({650, 300});
  EXPECT_EQ(run.view().selected, "rocks[1]");
}

/// A camera for the whole screen, and a small map in its corner.
struct Mapped {
  Camera map{{.zoom = 0.25, .viewport = Rect{600, 0, 200, 150}}};
  Camera camera{{.size = {800, 600}}};
  Circle lake{{600, 160}, 80};

  void start(Step& /*step*/) { map.teleport(lake.center); }
  void draw(Canvas& /*canvas*/) const {}
};

TEST(Inspector, ACameraWithNoViewportHasTheRestOfTheScreen) {
  const Inspected<Mapped> run(Page::Shapes);
  EXPECT_NE(run.pixel(720, 75), Color("white"));
  EXPECT_NE(run.pixel(552, 96), Color("white"));
  EXPECT_EQ(run.pixel(648, 96), Color("white"));
}

TEST(Inspector, ItsViewCarriesOverToAnotherRunAsText) {
  Inspected first;
  first.clickRow(4);
  first.clickRow(0);
  first.press(Key::Slash);
  first.type("pond");
  first.wheel({700, 520}, 2);
  EXPECT_EQ(first.view().graphSteps, 1200);
  const Result<OverlayView> view = deserializeState<OverlayView>(serializeState(first.view()), "view");

  Inspected second(Page::Summary);
  second.show(*view);
  EXPECT_EQ(second.view(), first.view());
  second.clickRow(1);
  EXPECT_EQ(second.view().selected, "ponds[0]");

  Inspected<Split> changed;
  OverlayView odd = *view;
  odd.firstRow = NAN;
  odd.graphSteps = -1;
  odd.graphed = {"", "a", "a", "rocks[9]", "b", "c"};
  changed.show(odd);
  EXPECT_EQ(changed.view().open, Names{"ponds"});
  EXPECT_EQ(changed.view().firstRow, 0);
}

/// As many frames as even the slowest machine needs.
template <typename Game>
void catchUp(overlay::Graphs& graphs, const Watched<Game>& run, const Names& paths) {
  for (int frame = 0; frame < 25; ++frame) {
    graphs.update({.graphed = paths}, run.simulation(), &run.loop.timeMachine().history());
  }
}

TEST(Graphs, ThePastComesFromTheHistoryAndLeavesTheGameAlone) {
  Inspected run;
  run.frames(20);
  const std::int64_t setOut = run.simulation().steps();
  run.down(Key::KeyD);
  run.frames(100);
  const std::uint64_t hash = run.simulation().hash();
  overlay::Graphs graphs;
  catchUp(graphs, run, {"walked", "guest", "weather"});
  EXPECT_EQ(run.simulation().hash(), hash);
  for (std::int64_t step = 0; step <= run.simulation().steps(); ++step) {
    ASSERT_EQ(graphs.series()[0].values.at(step), std::max<std::int64_t>(0, step - setOut)) << step;
    ASSERT_EQ(std::isnan(graphs.series()[1].values.at(step).value()), step < 40) << step;
  }
  EXPECT_EQ(graphs.series()[2].names, (std::map<double, std::string>{{0, "Dry"}, {1, "Stormy"}}));
}

TEST(Graphs, TheFutureShowsUntilANewStepReplacesIt) {
  Inspected run;
  run.frames(100);
  const std::int64_t end = run.simulation().steps();
  run.press(Key::F6);
  run.press(Key::BracketLeft);
  overlay::Graphs graphs;
  catchUp(graphs, run, {"ticks"});
  EXPECT_EQ(graphs.series()[0].values.at(end), end);
  graphs.noteStep(run.simulation());
  EXPECT_EQ(graphs.series()[0].values.rbegin()->first, end - 60);
}

struct Entangled {
  std::shared_ptr<int> count = std::make_shared<int>();
  void update(Step& /*step*/) const { ++*count; }
  void draw(Canvas& /*canvas*/) const {}
};

TEST(Graphs, ACopyThatSharesWithTheGameIsNeitherPlayedNorBelieved) {
  Inspected<Entangled> run;
  run.frames(100);
  overlay::Graphs graphs;
  catchUp(graphs, run, {"count"});
  EXPECT_EQ(*run.game().count, run.simulation().steps());
  for (const auto& [step, value] : graphs.series()[0].values) EXPECT_EQ(value.value_or(step), step);
}

}  // namespace
}  // namespace gesso::test
