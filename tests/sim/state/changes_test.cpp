// Saves that outlive changes to their type, and to their text.

#include <gesso/sim/math/vec2.hpp>
#include <gesso/sim/state/state.hpp>

#include <gmock/gmock.h>

#include <array>
#include <map>
#include <set>

#include "support/warning_log.hpp"

namespace gesso::test::changes {

using testing::ElementsAre;
using testing::HasSubstr;

template <typename T>
struct Holding {
  T field{};
};

template <typename New, typename Old>
Result<New> converted(Old old) {
  const auto loaded = deserializeState<Holding<New>>(serializeState(Holding<Old>{std::move(old)}), "save");
  if (!loaded) return loaded.error();
  return loaded->field;
}

namespace before {
struct Item {
  int id = 0;
  int count = 0;
};
enum class Weapon { Sword, Bow, Sling };
}  // namespace before

namespace after {
struct Item {
  int count = 0;
  int wear = 5;
  int id = 0;
};
enum class Weapon { Axe, Bow, Sword };
}  // namespace after

TEST(ChangedType, MembersEnumeratorsAndAlternativesGoByName) {
  const after::Item item = converted<std::vector<after::Item>>(std::vector<before::Item>{{7, 99}})->at(0);
  EXPECT_THAT((std::array{item.id, item.count, item.wear}), ElementsAre(7, 99, 5));
  EXPECT_EQ(*converted<after::Weapon>(before::Weapon::Sword), after::Weapon::Sword);
  EXPECT_THAT(converted<after::Weapon>(before::Weapon::Sling).error().message, HasSubstr("save:2: field: "));
  using Later = std::variant<std::string, after::Item, int>;
  EXPECT_EQ(std::get<int>(*converted<Later>(std::variant<int, before::Item>(3))), 3);
  EXPECT_EQ(std::get<after::Item>(*converted<Later>(std::variant<int, before::Item>(before::Item{4, 1}))).id, 4);
}

TEST(ChangedType, AValueThatFitsIsConverted) {
  EXPECT_EQ(*converted<double>(4200), 4200);
  EXPECT_EQ(*converted<int>(3.0), 3);
  EXPECT_EQ(*converted<std::optional<int>>(4200), 4200);
  EXPECT_EQ(*converted<int>(std::optional(4200)), 4200);
  EXPECT_THAT(*converted<std::vector<double>>(std::array{4200, 2}), ElementsAre(4200, 2));
  EXPECT_THAT((*converted<std::array<int, 3>>(std::vector{4, 2})), ElementsAre(4, 2, 0));
  EXPECT_THAT(*converted<std::set<int>>(std::vector{4, 2}), ElementsAre(2, 4));
}

TEST(ChangedType, AValueThatDoesNotIsAnError) {
  EXPECT_FALSE(converted<int>(2.5));
  EXPECT_FALSE(converted<std::uint8_t>(256));
  EXPECT_FALSE(converted<double>((std::int64_t{1} << 53) + 1));
  EXPECT_FALSE(converted<int>(std::string("7")));
  EXPECT_FALSE(converted<int>(std::optional<int>()));
  EXPECT_FALSE(converted<std::vector<int>>(4200));
  EXPECT_FALSE(converted<int>(std::vector{4200}));
  EXPECT_FALSE(converted<before::Item>(4200));
  EXPECT_FALSE(converted<int>(before::Item{1, 2}));
  EXPECT_THAT(converted<Vec2>(before::Item{1, 2}).error().message, HasSubstr("none of the fields of Vec2"));
  EXPECT_FALSE(converted<std::vector<before::Item>>(std::vector{4200}));
  EXPECT_FALSE((converted<std::map<int, int>>(std::vector{4200, 2, 3})));
  EXPECT_FALSE((converted<std::array<int, 2>>(std::vector{1, 2, 3})));
  EXPECT_FALSE(converted<std::set<int>>(std::vector{1, 1}));
}

TEST(ChangedType, AFieldThatIsGoneIsReported) {
  const WarningLog log;
  EXPECT_EQ(converted<before::Item>(after::Item{1, 2, 3})->id, 3);
  EXPECT_THAT(log.messages(), ElementsAre(HasSubstr("save:3: field.wear: there is no such field")));
}

struct Purse {
  int coins = 0;
  double volume = 0.8;

  static constexpr int saveVersion = 2;
  static void migrate(SavedState& saved) {
    saved.rename("gold", "coins");
    if (saved.version() < 2) saved.set("volume", saved.get("volume", 80.0) / 100);
    if (saved.has("cheats")) saved.fail("it is from a debug build");
  }
};

TEST(Migration, RenamesAndConvertsAtAnyDepthButOnlyOnce) {
  const WarningLog log;
  const auto old =
      deserializeState<std::vector<Purse>>("gesso state 1\nsize() = 1\n[0].gold = 9\n[0].volume = 50\nend", "a");
  ASSERT_TRUE(old) << old.error().message;
  for (const Purse& purse : {old->at(0), *converted<Purse>(old->at(0))}) {
    EXPECT_EQ(purse.coins, 9);
    EXPECT_EQ(purse.volume, 0.5);
  }
  EXPECT_TRUE(log.messages().empty());
}

TEST(Migration, ASaveFromALaterVersionOrOneThatItRefusesIsAnError) {
  const auto errorOf = [](const std::string& line) {
    return deserializeState<Purse>("gesso state 2\n" + line + "\nend\n", "a").error().message;
  };
  EXPECT_THAT(errorOf("version() = 3"), HasSubstr("newer version of the game"));
  EXPECT_THAT(errorOf("cheats = true"), HasSubstr("debug build"));
  EXPECT_THAT(errorOf("volume = \"loud\""), HasSubstr("a:2: "));
  EXPECT_THAT(converted<before::Item>(Purse{}).error().message, HasSubstr("newer version of the game"));
}

TEST(FirstFormat, MembersSavedByNumberLoadOnlyWhileThatIsCertain) {
  const std::string text = "gesso state 1\nfield.0 = 7\nfield.1 = 99\nend\n";
  EXPECT_EQ(deserializeState<Holding<before::Item>>(text, "a")->field.count, 99);
  EXPECT_THAT(deserializeState<Holding<after::Item>>(text, "a").error().message, HasSubstr("`migrate`"));
}

struct Profile {
  int best = 0;
  std::string name{};
  std::vector<int> times{};
  bool operator==(const Profile&) const = default;
};

TEST(TypedByHand, SpacingCommentsAndOrderChangeNothing) {
  for (const char* text : {
           "gesso state 2\n  best   =\t4200 \n\nname=\"a # b\"\ntimes = [ 1, 2, ]\nend",
           "# mine\r\ngesso state 2\r\nbest = 4200 // record\r\n; note\r\nname = \"a # b\" # x\r\ntimes = [1, # "
           "one\r\n2]\r\nend\r\n\r\n",
           "gesso state 2\rtimes[1] = 2\rname = \"a # b\"\rtimes[0] = 1\rbest = +4200.0\rend\r",
       }) {
    const Result<Profile> loaded = deserializeState<Profile>(text, "a");
    ASSERT_TRUE(loaded) << loaded.error().message;
    EXPECT_EQ(*loaded, (Profile{4200, "a # b", {1, 2}})) << text;
  }
}

TEST(TypedByHand, WhatIsAmbiguousNamesItsLineAndCause) {
  for (const auto& [lines, message] : {std::pair{"best = 1\nbest = 2", "also given at line"},
                                       {"best = 4,200", "a:2: best: expected a"},
                                       {"name = Ada", "a:2: name: expected a quoted string"},
                                       {"name = \"Ada", "a:2: the string has no closing quote"},
                                       {"name = \"Zo\xeb\"", "a:2: name: the string is not UTF-8"},
                                       {"times = [1 2]", "a:2: times[0]: expected a"},
                                       {"times = [1, 2\nbest = 3", "a:2: the list has no closing bracket"},
                                       {"times[1] = 2", "a:2: times[1]: an earlier item is missing"},
                                       {"end\nbest = 2", "a:3: there is more after"}}) {
    EXPECT_THAT(deserializeState<Profile>(std::string("gesso state 2\n") + lines + "\nend\n", "a").error().message,
                HasSubstr(message));
  }
}

TEST(Snapshot, IsRefusedIfDamagedOrOfAnotherType) {
  std::vector<std::uint8_t> bytes = *snapshotState(Profile{7, "Ada", {1, 2}});
  EXPECT_THAT(restoreState<Purse>(bytes, "peer").error().message, HasSubstr("peer: is a snapshot of another type"));
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    EXPECT_FALSE(restoreState<Profile>(std::span(bytes).first(at), "peer")) << at;
    bytes[at] ^= 1;
    EXPECT_FALSE(restoreState<Profile>(bytes, "peer")) << at;
    bytes[at] ^= 1;
  }
  EXPECT_EQ(*restoreState<Profile>(bytes, "peer"), (Profile{7, "Ada", {1, 2}}));
}

TEST(Snapshot, HoldsWholeNumbersAtOneWidthOnEveryPlatform) {
  const std::vector<std::uint8_t> bytes = *snapshotState(std::vector<short>{-2});
  EXPECT_THAT(std::vector(bytes.begin() + 24, bytes.end()),
              ElementsAre(1, 0, 0, 0, 0, 0, 0, 0, 254, 255, 255, 255, 255, 255, 255, 255));
  EXPECT_THAT(*restoreState<std::vector<long>>(bytes, ""), ElementsAre(-2));
  EXPECT_FALSE(restoreState<std::vector<short>>(*snapshotState(std::vector{70000}), ""));
}

}  // namespace gesso::test::changes
