#include <gtest/gtest.h>

#include "engine/devtools/native/state_rows.hpp"

#include <gesso/sim/math/random.hpp>
#include <gesso/sim/math/vec2.hpp>
#include <gesso/sim/pool/pool.hpp>
#include <gesso/sim/state/state.hpp>

#include <deque>
#include <map>
#include <sstream>
#include <variant>

namespace gesso::overlay {
namespace {

enum class Temper { Calm, Furious };

struct Beast {
  Vec2 place;
  Temper temper = Temper::Calm;
  bool alive = true;
  bool gessoIsLive() const { return alive; }
};
struct Dozing {};
struct Roaming {
  int goal = 7;
};
struct Link {
  int worth = 0;
  std::shared_ptr<Link> next;
  GESSO_FIELDS(worth, next)
};

struct Zoo {
  double third = 1.0 / 3;
  std::string name = "Jörg's";
  std::vector<Beast> herd{{{1, 2}}, {{3, 4}, Temper::Furious}, {{5, 6}}};
  Pool<Beast> pen;
  std::deque<int> queue{10, 11, 12};
  std::vector<bool> gates{true, false, true};
  std::optional<Vec2> keeper = Vec2{8, 9};
  std::variant<Dozing, Roaming> plan = Roaming();
  std::map<std::pair<int, int>, int> cells{{{1, 2}, 3}};

  Zoo() {
    const Handle<Beast> gone = pen.add();
    pen.add({{20, 21}});
    pen.add({.place = {22, 23}, .alive = false});
    pen.add({{24, 25}});
    pen.remove(gone);
  }
  GESSO_FIELDS(third, name, herd, pen, queue, gates, keeper, plan, cells)
};

template <typename T>
StateNode nodeOf(const T& state) {
  return StateNode(detail::viewOf(state));
}

using Paths = std::vector<std::string>;

/// Every row, by plain recursion.
void flatten(const StateNode& node, const std::string& path, const Paths* open, Paths& rows) {
  node.forEach(0, node.size(), [&](const std::string& name, const StateNode& child) {
    const std::string inner = joinPath(path, name);
    rows.push_back(inner);
    if (!open || std::ranges::count(*open, inner) > 0) flatten(child, inner, open, rows);
  });
}

TEST(StateNode, HasEachValueOfADumpAtItsPath) {
  const Zoo zoo;
  std::istringstream dump(dumpState(zoo));
  int values = 0;
  for (std::string line; std::getline(dump, line);) {
    const std::string path = line.substr(0, line.find(" = "));
    const std::string value = line.substr(path.size() + 3);
    if (path.ends_with(".size()")) {
      EXPECT_EQ(nodeOf(zoo).find(path.substr(0, path.size() - 7)).value().number(), std::stod(value)) << path;
    } else if (!path.ends_with("()")) {
      EXPECT_EQ(nodeOf(zoo).find(path).value().text(true), value) << path;
      ++values;
    }
  }
  Paths all;
  flatten(nodeOf(zoo), "", nullptr, all);
  EXPECT_EQ(std::ranges::count_if(all, [&](auto& path) { return nodeOf(zoo).find(path)->size() == 0; }), values);
}

TEST(StateNode, SumsUpAValueInOneLine) {
  Zoo zoo;
  const auto text = [&](const char* path) { return nodeOf(zoo).find(path).value().text(); };
  EXPECT_EQ(text("third"), "0.333333");
  EXPECT_EQ(text("herd"), "3 items");
  EXPECT_EQ(text("herd[1]"), "Beast");
  EXPECT_EQ(text("herd[1].place"), "(3, 4)");
  EXPECT_EQ(text("herd[1].temper"), "Furious");
  EXPECT_EQ(text("plan"), "Roaming (7)");
  zoo.plan = Dozing();
  zoo.keeper.reset();
  EXPECT_EQ(text("plan"), "Dozing");
  EXPECT_EQ(text("keeper"), "none");
}

TEST(StateNode, NamesAnEntryByItsKey) {
  const std::map<std::string, Vec2> towns{{"a", {1, 2}}, {"a].x", {3, 4}}};
  EXPECT_EQ(nodeOf(towns).find(R"(["a"].x)").value().number(), 1);
  EXPECT_EQ(nodeOf(towns).find(R"(["a].x"].y)").value().number(), 4);
  const std::map<Temper, int> counts{{Temper::Furious, 5}};
  EXPECT_EQ(nodeOf(counts).find("[Furious]").value().number(), 5);
}

TEST(StateNode, FindsNothingAtAPathThatIsNotThere) {
  const Zoo zoo;
  for (const char* path : {"thir", "thirds", "third.x", "herd[3]", "herd[-1]", "herd[", "herd[1", "herd[01]", "[0]",
                           "herd[18446744073709551615]", "herd..place", ".", "pen.prototype"}) {
    EXPECT_FALSE(nodeOf(zoo).find(path)) << path;
  }
}

TEST(StateRows, AnyStretchIsThatOfTheWholeList) {
  const Zoo zoo;
  Paths all;
  flatten(nodeOf(zoo), "", nullptr, all);
  Random random(1);
  const auto below = [&](std::size_t end) { return static_cast<std::size_t>(random.between(0, 1.0 * end)); };
  for (int round = 0; round < 200; ++round) {
    Paths open{"lost[2]"};
    std::ranges::copy_if(all, std::back_inserter(open), [&](auto&) { return random.unit() < 0.7; });
    Paths expected;
    flatten(nodeOf(zoo), "", &open, expected);
    const std::size_t first = below(expected.size());
    const std::size_t count = below(12);
    const std::size_t wanted = below(expected.size());

    const RowList list = listRows(nodeOf(zoo), {open, nullptr, first, count, expected[wanted]});
    ASSERT_EQ(list.total, expected.size());
    ASSERT_EQ(list.wanted, wanted);
    ASSERT_EQ(list.rows.size(), std::min(count, expected.size() - first));
    for (std::size_t row = 0; row < list.rows.size(); ++row) ASSERT_EQ(list.rows[row].path, expected[first + row]);
  }
}

/// Counts how often its members are looked at.
struct Watchful {
  static inline int looks = 0;
  int value = 0;
  int& look() {
    ++looks;
    return value;
  }
  GESSO_FIELDS(look())
};

TEST(StateRows, OnlyTheRowsAskedForAreLookedAt) {
  const std::vector<Watchful> crowd(20000);
  const Paths open{"[3]", "[15000]"};
  const RowList list = listRows(nodeOf(crowd), {open, nullptr, 15000, 10});
  EXPECT_EQ(list.total, 20002U);
  EXPECT_EQ(list.rows.front().path, "[14999]");
  EXPECT_EQ(Watchful::looks, 1);
}

TEST(StateSearch, FindsTheOutermostValuesThatHaveEveryWord) {
  const Zoo zoo;
  const auto found = [&](const char* query) { return searchState(nodeOf(zoo), query).paths; };
  EXPECT_EQ(found("HERD"), Paths{"herd"});
  EXPECT_EQ(found(" place  pen "), (Paths{"pen[0].place", "pen[1].place"}));
  EXPECT_EQ(found("[2].place.y"), Paths{"herd[2].place.y"});
  EXPECT_EQ(found("furious"), Paths{"herd[1].temper"});
  EXPECT_EQ(found("roaming"), Paths{"plan"});
  EXPECT_EQ(found("jörg"), Paths{"name"});
  EXPECT_EQ(found("unicorn"), Paths{});
}

TEST(StateSearch, CountsMoreThanItLists) {
  const std::vector<Beast> crowd(1500);
  const Matches matches = searchState(nodeOf(crowd), "temper");
  EXPECT_EQ(matches.total, 1500U);
  EXPECT_EQ(matches.paths.size(), maxMatches);
}

TEST(StateSearch, GoesOnceRoundARing) {
  const auto ring = std::make_shared<Link>();
  ring->next = std::make_shared<Link>(Link{1, ring});
  EXPECT_EQ(searchState(nodeOf(ring), "worth").paths, (Paths{"worth", "next.worth"}));
  ring->next.reset();
}

}  // namespace
}  // namespace gesso::overlay
