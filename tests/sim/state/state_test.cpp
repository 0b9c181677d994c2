#include <gesso/sim/math/color.hpp>
#include <gesso/sim/math/random.hpp>
#include <gesso/sim/state/state.hpp>

#include <gmock/gmock.h>

#include <array>
#include <bitset>
#include <cmath>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <queue>
#include <set>
#include <unordered_map>

namespace gesso {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Enemy {
 public:
  Enemy() = default;
  Enemy(Vec2 position, int health) : position_(position), health_(health) {}

 private:
  Vec2 position_;
  int health_ = 3;
  GESSO_FIELDS(position_, health_)
};

struct Level {
  std::string name;
  std::vector<Enemy> enemies;
  std::optional<float> timeLeft;
};

TEST(State, DumpNamesEveryValue) {
  EXPECT_EQ(dumpState(Level{"a \"b\"\n", {{{0.1, -2}, 7}}, 0.1F}),
            "name = \"a \\x22b\\x22\\x0a\"\n"
            "enemies.size() = 1\n"
            "enemies[0].position.x = 0.1\n"
            "enemies[0].position.y = -2\n"
            "enemies[0].health = 7\n"
            "timeLeft.has_value() = true\n"
            "timeLeft = 0.1\n");
}

TEST(State, DiffListsChangedMissingAndExtraValues) {
  const Level left{"x", {{{1, 2}, 3}}, 5};
  const Level right{"x", {{{1, std::nextafter(2, 3)}, 3}}, {}};
  EXPECT_THAT(diffStates(left, right), ElementsAre(FieldDifference{"enemies[0].position.y", "2", "2.0000000000000004"},
                                                   FieldDifference{"timeLeft.has_value()", "true", "false"},
                                                   FieldDifference{"timeLeft", "5", "(absent)"}));
  EXPECT_EQ(diffStates(right, left).back(), (FieldDifference{"timeLeft", "(absent)", "5"}));
  EXPECT_TRUE(diffStates(left, left).empty());
}

struct Plain {
  int count = 0;
  std::optional<Vec2> target;
  std::string label;
  std::variant<int, std::string> either;
};

struct Tree {
  std::vector<Tree> children;
};

struct Everything : Level {
  enum class Mood : std::uint8_t { Calm, Angry };
  Mood mood = Mood::Calm;
  char letter = 0;
  double grid[2][2] = {};
  std::array<Color, 2> colors{};
  std::vector<bool> flags;
  std::bitset<3> bits;
  std::list<Plain> plain;
  std::queue<int> queue;
  std::map<std::string, Enemy> named;
  std::set<int> seen;
  std::unordered_map<int, double> costs;
  std::tuple<int, std::pair<bool, std::uint64_t>> tuple;
  std::variant<std::monostate, Enemy, Level> scene;
  std::unique_ptr<Enemy> boss;
  Tree tree;
  Random random;
  std::function<void()> callback;
  std::shared_ptr<const std::string> asset;
  const char* caption = nullptr;
  GESSO_FIELDS(GESSO_BASE(Level), mood, letter, grid, colors, flags, bits, plain, queue, named, seen, costs, tuple,
               scene, boss, tree, random, callback, asset, caption)
};

std::vector<std::function<void(Everything&)>> changes() {
  return {
      [](Everything& e) { e.name = std::string("セーブ\0\\ = \r", 15); },
      [](Everything& e) { e.enemies.resize(2); },
      [](Everything& e) { e.mood = Everything::Mood::Angry; },
      [](Everything& e) { e.letter = '\xe9'; },
      [](Everything& e) { e.grid[1][0] = 5e-324; },
      [](Everything& e) { e.grid[1][1] = -INFINITY; },
      [](Everything& e) { e.grid[0][1] = NAN; },
      [](Everything& e) { e.grid[0][0] = -0.0; },
      [](Everything& e) { e.colors[1].g = 200; },
      [](Everything& e) { e.flags = {false, true}; },
      [](Everything& e) { e.bits.set(2); },
      [](Everything& e) { e.plain.push_back({1, Vec2{2, 3}, "four", "five"}); },
      [](Everything& e) { e.queue.push(4); },
      [](Everything& e) { e.named["bat"] = {{1, 1}, 9}; },
      [](Everything& e) { e.seen = {3, -1}; },
      [](Everything& e) { e.costs = {{1, 0.5}, {20, 1.0 / 3}}; },
      [](Everything& e) { std::get<1>(e.tuple).second = ~std::uint64_t{0}; },
      [](Everything& e) { e.scene = Level{"inner", {}, 2}; },
      [](Everything& e) { e.boss = std::make_unique<Enemy>(Vec2{4, 4}, 100); },
      [](Everything& e) { e.tree.children = {Tree{}, Tree{{Tree{}}}}; },
      [](Everything& e) { e.random.next(); },
      [](Everything& e) { e.asset = std::make_shared<const std::string>("shared"); },
      [](Everything& e) { e.caption = "a view"; },
  };
}

TEST(State, EveryKindOfValueChangesTheHashAndSurvivesASaveAndASnapshot) {
  Everything state;
  std::set<std::uint64_t> hashes{hashState(state)};
  for (const auto& change : changes()) {
    change(state);
    EXPECT_TRUE(hashes.insert(hashState(state)).second) << dumpState(state);
    const auto loaded = deserializeState<Everything>(serializeState(state), "save");
    ASSERT_TRUE(loaded) << loaded.error().message;
    EXPECT_EQ(dumpState(*loaded), dumpState(state));
    EXPECT_EQ(hashState(*loaded), hashState(state));
    const auto restored = restoreState<Everything>(*snapshotState(state), "snapshot");
    ASSERT_TRUE(restored) << restored.error().message;
    EXPECT_EQ(serializeState(*restored), serializeState(state));
  }
  const auto emptied = deserializeState(serializeState(Everything()), "save", std::move(state));
  EXPECT_EQ(dumpState(*emptied), dumpState(Everything()));
}

TEST(State, HashIgnoresWhatDiffersBetweenMachines) {
  EXPECT_EQ(hashState(std::nan("1")), hashState(-std::nan("2")));
  for (std::size_t at = 0; at < 15; ++at) {
    struct Numbers {
      std::array<double, 15> wide{};
      std::array<float, 15> narrow{};
    };
    std::vector<Numbers> one(100);
    std::vector<Numbers> other(100);
    one[70].wide[at] = one[3].narrow[at] = std::nanf("1");
    other[70].wide[at] = other[3].narrow[at] = -std::nanf("2");
    EXPECT_EQ(hashState(one), hashState(other)) << at;
  }
  EXPECT_EQ(hashState(std::int32_t{-5}), hashState(std::int64_t{-5}));
  std::unordered_map<int, int> forward;
  std::unordered_map<int, int> backward(1000);
  for (int i = 0; i < 50; ++i) {
    forward[i] = i;
    backward[49 - i] = 49 - i;
  }
  EXPECT_EQ(hashState(forward), hashState(backward));
}

struct Trie {
  std::unordered_map<char, std::unique_ptr<Trie>> next{};
};

// If each level hashed those below it twice, this would never end.
TEST(State, UnorderedContainersMayLieDeepWithinEachOther) {
  Trie root;
  Trie* node = &root;
  for (int depth = 0; depth < 100; ++depth) node = (node->next['a'] = std::make_unique<Trie>()).get();
  const std::uint64_t before = hashState(root);
  node->next['b'];
  EXPECT_NE(hashState(root), before);
}

TEST(State, HashSeesWhereOneContainerEnds) {
  using Lists = std::vector<std::vector<int>>;
  EXPECT_NE(hashState(Lists{{1}, {}}), hashState(Lists{{}, {1}}));
}

TEST(State, OlderSaveLoadsAfterFieldsAreGainedAndLost) {
  struct Later {
    int lives = 3;
    std::set<int> badges{1};
    std::string name;
  };
  const auto loaded = deserializeState<Later>(serializeState(Level{"cave", {{}}, 1}), "save");
  EXPECT_EQ(loaded->name, "cave");
  EXPECT_EQ(loaded->lives, 3);
  EXPECT_THAT(loaded->badges, ElementsAre(1));
}

TEST(State, TextThatWasEditedOnWindowsLoads) {
  EXPECT_EQ(deserializeState<Level>("\xef\xbb\xbfgesso state 1\r\nname = \"cave\"\r\nend\r\n", "save")->name, "cave");
}

TEST(State, BadTextIsRefusedWithItsPlaceAndCause) {
  const auto errorOf = [](const std::string& text) { return deserializeState<Everything>(text, "s").error().message; };
  const auto withLine = [&](const std::string& line) { return errorOf("gesso state 1\n" + line + "\nend\n"); };
  EXPECT_EQ(errorOf(""), "s: is not a saved state");
  EXPECT_THAT(errorOf("gesso state 3\nend\n"), HasSubstr("newer version"));
  EXPECT_EQ(errorOf("gesso state 1\nmood = 1\n"), "s: is cut short at line 3");
  EXPECT_EQ(withLine("mood"), "s:2: expected PATH = VALUE");
  EXPECT_EQ(withLine("mood = 256"), "s:2: mood: the number is out of range");
  EXPECT_EQ(withLine("grid[0][0] = one"), "s:2: grid[0][0]: expected a number");
  EXPECT_THAT(withLine("scene.index() = 3"), HasSubstr("s:2: scene: the variant has no such alternative"));
  EXPECT_THAT(withLine("plain.size() = 99999999999"), HasSubstr("more items than the text holds"));
}

struct Owner {
  int score = 0;
  std::vector<std::unique_ptr<Enemy>> enemies;
};
struct NestedOwner {
  Vec2 position;
  std::map<int, Owner> owners;
};
static_assert(!detail::Copyable<>::type<Owner>() && !detail::Copyable<>::type<NestedOwner>());
static_assert(detail::Copyable<>::type<Level>() && detail::Copyable<>::type<Plain>() &&
              detail::Copyable<>::type<Tree>());

}  // namespace
}  // namespace gesso
