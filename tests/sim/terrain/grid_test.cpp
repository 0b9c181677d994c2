#include <gesso/sim/physics/shapes.hpp>
#include <gesso/sim/state/state.hpp>
#include <gesso/sim/terrain/collision_grid.hpp>

#include "support/step_rates.hpp"
#include "support/warning_log.hpp"

namespace gesso {
namespace {

TEST(CollisionGrid, ReadsAPicture) {
  const CollisionGrid grid = CollisionGrid::fromText({"#.", "  7x"}, {10, 20});
  EXPECT_EQ(grid.area(), (Rect{0, 0, 40, 40}));
  EXPECT_EQ(grid.at({0, 0}).name, "#");
  EXPECT_EQ(grid.at({2, 1}).cost, 7);
  EXPECT_TRUE(grid.at({3, 1}).shapes.empty());
  EXPECT_EQ(grid.kindAt({3, 0}), 0);
  EXPECT_EQ(grid.kindAt({-1, 0}), 0);
  EXPECT_EQ(grid.cellAt({-0.5, 20}), (GridCell{-1, 1}));
  EXPECT_EQ(grid.findKind("x"), grid.kindAt({3, 1}));
  EXPECT_FALSE(grid.findKind("y"));
}

TEST(CollisionGrid, TouchingIsNotOverlapping) {
  const CollisionGrid grid = CollisionGrid::fromText({"#/-"});
  EXPECT_FALSE(grid.overlaps({16, 0, 8, 8}));
  EXPECT_TRUE(grid.overlaps({15.9, 0, 4, 4}));
  EXPECT_TRUE(grid.overlaps({16, 0, 8, 8.1}));
  EXPECT_FALSE(grid.overlaps({33, 1, 8, 8}));
}

TEST(CollisionGrid, ChangesBelongToOneCopyAndAreItsState) {
  const CollisionGrid original = CollisionGrid::fromText({"#.."});
  CollisionGrid changed = original;
  changed.set({2, 0}, 1);
  changed.set({0, 0}, 0);
  EXPECT_TRUE(original.overlaps({4, 4, 1, 1}));
  EXPECT_FALSE(changed.overlaps({4, 4, 1, 1}));
  EXPECT_NE(hashState(changed), hashState(original));
  EXPECT_TRUE(deserializeState(serializeState(changed), "grid", original)->overlaps({36, 4, 1, 1}));
  changed.set({0, 0}, 1);
  changed.set({2, 0}, 0);
  EXPECT_EQ(hashState(changed), hashState(original));
}

TEST(CollisionGrid, SweepsAgreeWithTheSweepOfEachBox) {
  Random random(3);
  GridOptions options{30, 30, {16, 12}, {-100, 40}, {{.shapes = {TileShape::box({-20, 2, 30, 25})}}}};
  for (int cell = 0; cell < 900; ++cell) options.cells.push_back(random.chance(0.02));
  const CollisionGrid grid(options);
  int hits = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const Vec2 size = trial % 2 == 0 ? Vec2{} : random.inside({1, 1, 30, 30});
    const Rect box = Rect::fromCenter(random.inside(grid.area().grown(100)), size);
    const Vec2 move = random.direction() * 700;
    double first = 2;
    for (int cell = 0; cell < 900; ++cell) {
      if (options.cells[cell] == 0) continue;
      const Rect place = grid.cellBounds({cell % 30, cell / 30});
      if (const auto hit = sweep(box, move, Rect{place.x - 20, place.y + 2, 30, 25}))
        first = std::min(first, hit->time);
    }
    ASSERT_NEAR(grid.sweep(box, move).value_or(GridHit{2}).time, first, 1e-9);
    hits += first <= 1;
  }
  EXPECT_GT(hits, 200);
}

TEST(CollisionGrid, ARayCannotSlipBetweenTwoTiles) {
  const auto hit = CollisionGrid::fromText({"..#", "..#"}).raycast({0, 16}, {1e8, 16});
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->time * 1e8, 32, 1e-9);
  EXPECT_EQ(hit->normal, (Vec2{-1, 0}));
}

TEST(CollisionGrid, ReportsOptionsThatMakeNoSense) {
  for (const GridOptions& options : std::vector<GridOptions>{{.columns = -1, .rows = 1},
                                                             {.columns = 100000, .rows = 100000},
                                                             {.columns = 1, .rows = 1, .cellSize = {0, 16}},
                                                             {.columns = 1, .rows = 1, .kinds = {{.cost = 0}}},
                                                             {.columns = 1, .rows = 1, .cells = {1}},
                                                             {.columns = 1, .rows = 1, .cells = {0, 0}}}) {
    const test::WarningLog log;
    EXPECT_EQ(CollisionGrid(options).columns(), 0);
    EXPECT_EQ(log.messages().size(), 1u);
  }
  const test::WarningLog log;
  CollisionGrid grid = CollisionGrid::fromText({"#"});
  grid.set({0, 0}, 2);
  grid.set({1, 0}, 0);
  EXPECT_EQ(grid.kindAt({0, 0}), 1);
  EXPECT_EQ(log.messages().size(), 1u);
}

TEST(CollisionGrid, ItsChangesAreTheSameInAnyOrderAndLoadFromTheFirstRelease) {
  const CollisionGrid level = CollisionGrid::fromText({"#..", "..."}, {16, 16});
  CollisionGrid one = level, other = level;
  for (const GridCell cell : {GridCell{2, 1}, {1, 0}}) one.set(cell, 1);
  for (const GridCell cell : {GridCell{1, 0}, {1, 1}, {2, 1}}) other.set(cell, 1);
  other.set({1, 1}, 0);
  EXPECT_EQ(hashState(one), hashState(other));
  const std::string old =
      "gesso state 1\nchanges.size() = 2\nchanges[0].index = 1\nchanges[0].kind = 1\nchanges[1].index = "
      "5\nchanges[1].kind = 1\nend\n";
  EXPECT_EQ(hashState(*deserializeState(old, "old", level)), hashState(one));
}

}  // namespace
}  // namespace gesso
