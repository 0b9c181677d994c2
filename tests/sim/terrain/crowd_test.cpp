// Flow fields, and help round corners.

#include <gesso/sim/terrain/character_mover.hpp>
#include <gesso/sim/terrain/find_path.hpp>
#include <gesso/sim/terrain/flow_field.hpp>

#include "support/step_rates.hpp"

#include <algorithm>
#include <cmath>

namespace gesso::test {
namespace {

TEST(FlowField, CostsWhatFindPathDoesAndLeadsToTheNearestGoal) {
  Random random(3);
  for (const bool diagonals : {true, false}) {
    std::vector<std::string> rows(20, std::string(24, ' '));
    for (std::string& row : rows) std::ranges::generate(row, [&] { return "    #3#7  "[random.integer(0, 9)]; });
    rows[2][3] = rows[17][20] = ' ';
    const CollisionGrid grid = CollisionGrid::fromText({rows.begin(), rows.end()});
    const std::vector<GridCell> goals{{3, 2}, {20, 17}};
    const FlowField field(grid, {goals[0], goals[1], {-1, 99}}, {.diagonals = diagonals});
    int reached = 0;
    for (int index = 0; index < 20 * 24; ++index) {
      GridCell cell{index % 24, index / 24};
      if (rows[cell.row][cell.column] == '#') continue;
      double least = INFINITY;
      for (const GridCell goal : goals) {
        if (const GridPath path = findPath(grid, cell, goal, {.diagonals = diagonals}); path.reached)
          least = std::min(least, path.cost);
      }
      ASSERT_FLOAT_EQ(std::round(field.cost(cell) * 100), std::round(least * 100)) << index;
      while (const std::optional<GridCell> next = field.next(cell)) cell = *next;
      ASSERT_EQ(std::ranges::count(goals, cell) == 1, least < INFINITY) << index;
      reached += least < INFINITY;
    }
    EXPECT_GT(reached, 200);
  }
}

TEST(FlowField, BringsAWideAgentRoundWallsAndStopsAtItsRange) {
  const CollisionGrid grid = CollisionGrid::fromText({"   #    ", " # # ## ", " #   #  "});
  const FlowField field(grid, {{6, 2}});
  CharacterMover agent({.position = {8, 40}, .size = {15, 15}, .topDown = true});
  Rate{}.run(9, [&](double dt) {
    agent.velocity = field.direction(agent.position) * 70;
    agent.update(dt, grid);
  });
  EXPECT_EQ(grid.cellAt(agent.position), (GridCell{6, 2}));
  EXPECT_EQ(FlowField(grid, {{6, 2}}, {.maxCost = 5}).direction({8, 40}), Vec2{});
  EXPECT_EQ(field.direction({NAN, -1e300}), Vec2{});
}

TEST(CornerHelp, GetsACharacterAsWideAsATileIntoADoorAtAnyRate) {
  const CollisionGrid grid = CollisionGrid::fromText({"     ", "## ##", "     ", "     "});
  atAnyRate([&](Rate rate) {
    for (const double off : {-6.5, -5.9, 0.3, 4.0}) {
      CharacterMover walker({.position = {40 + off, 55}, .size = {16, 16}, .topDown = true, .cornerHelp = 6});
      rate.run(1, [&](double dt) {
        walker.velocity = {0, -60};
        walker.update(dt, grid);
      });
      EXPECT_TRUE(off < -6 ? isNear(walker.position, {40 + off, 40})
                           : walker.position.y < 8 && std::abs(walker.position.x - 40) < 1e-4)
          << off;
    }
  });
}

TEST(CornerHelp, SlipsAJumpPastACeilingButNeverOffALedge) {
  const CollisionGrid grid = CollisionGrid::fromText({"#  ", "   ", "   ", "#  "});
  CharacterMover jumper({.position = {20, 30}, .velocity = {0, -400}, .gravity = 900, .cornerHelp = 4});
  CharacterMover lander({.position = {20, 30}, .gravity = 900, .cornerHelp = 4});
  Rate{}.run(0.3, [&](double dt) { jumper.update(dt, grid), lander.update(dt, grid); });
  EXPECT_TRUE(jumper.position.x == 23 && jumper.position.y < 0);
  EXPECT_TRUE(lander.onGround() && lander.position.x == 20);
}

}  // namespace
}  // namespace gesso::test
