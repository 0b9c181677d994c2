// What ordinary C++ does as state: it comes back from a save, or the author is told what to write.

#include <gesso/sim/math/vec2.hpp>
#include <gesso/sim/state/state.hpp>

#include <gmock/gmock.h>

#include <functional>
#include <memory>
#include <span>
#include <unordered_set>

#include "support/warning_log.hpp"

namespace gesso::test::members {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

template <typename T>
Result<T> reloaded(const T& value, T fallback = T{}) {
  return deserializeState(serializeState(value), "save", std::move(fallback));
}

enum class Rarity { Common, Rare = 700, Cursed = -3 };
enum Unscoped { First, Second };
struct Sword {
  int edge = 1;
};
struct Potion {
  double dose = 0.5;
};
struct Bag {
  struct Slot {
    std::variant<Sword, Potion> item{};
    Rarity rarity = Rarity::Common;
  };
  Slot slots[2]{};
  Unscoped größe = Second;
  std::vector<std::uint8_t> tiles{1, 2, 3};
};

TEST(Members, APlainStructIsSavedByTheNamesInItsSource) {
  EXPECT_EQ(serializeState(Bag{{{Sword{4}, Rarity::Rare}, {Potion{}, Rarity::Cursed}}}),
            "gesso state 2\n"
            "slots[0].item.type() = Sword\n"
            "slots[0].item.edge = 4\n"
            "slots[0].rarity = Rare\n"
            "slots[1].item.type() = Potion\n"
            "slots[1].item.dose = 0.5\n"
            "slots[1].rarity = Cursed\n"
            "größe = Second\n"
            "tiles = [1,2,3]\n"
            "end\n");
}

TEST(Members, AnEnumValueWithNoNameKeepsItsNumber) {
  EXPECT_EQ(*reloaded(static_cast<Rarity>(5)), static_cast<Rarity>(5));
}

TEST(Members, AListThatForgetsOneNamesIt) {
  struct Hero {
    int health = 10;
    int gold = 0;
    std::string cache{};
    GESSO_FIELDS(health)
    GESSO_SKIP(cache)
  };
  const WarningLog log;
  hashState(Hero{});
  EXPECT_THAT(log.messages(), ElementsAre(HasSubstr("Hero leaves out gold, which")));
}

TEST(Members, AClassThatForgetsOneIsToldWhereItLies) {
  class Purse {
    double gold_ = 0;
    [[maybe_unused]] double silver_ = 0;
    double copper_ = 0;
    GESSO_FIELDS(gold_, copper_)
  };
  const WarningLog log;
  serializeState(Purse{});
  EXPECT_THAT(log.messages(), ElementsAre(HasSubstr("member after gold_")));
}

struct Cached {
  int value = 0;
  int* scratch = nullptr;
  mutable double width = 0;
  GESSO_SKIP(scratch)
};

TEST(Members, OneThatIsSkippedIsLeftOutInSilenceAndAMutableOneIsNotHashed) {
  const WarningLog log;
  int somewhere = 0;
  EXPECT_EQ(hashState(Cached{3, &somewhere, 9}), hashState(Cached{3}));
  EXPECT_EQ(dumpState(Cached{3}), "value = 3\n");
  EXPECT_EQ(reloaded(Cached{3, nullptr, 9}, {0, &somewhere})->scratch, &somewhere);
  EXPECT_THAT(log.messages(), IsEmpty());
}

struct Foe {
  Foe() = default;
  virtual ~Foe() = default;
  int health = 0;
  GESSO_FIELDS(health)
};
struct Boss : Foe {
  int rage = 0;
  GESSO_FIELDS(GESSO_BASE(Foe), rage)
};
struct Unlisted : Foe {
  std::string secret;
};

TEST(Members, ADerivedObjectComesBackThroughAPointerToItsBase) {
  auto boss = std::make_unique<Boss>();
  Boss& same = *boss;
  const std::unique_ptr<Foe> foe = std::move(boss);
  const std::uint64_t calm = hashState(foe);
  same.rage = 5;
  EXPECT_NE(hashState(foe), calm);
  EXPECT_EQ(dynamic_cast<Boss&>(**reloaded(foe)).rage, 5);
  EXPECT_EQ(dynamic_cast<Boss&>(**restoreState<std::unique_ptr<Foe>>(*snapshotState(foe), "")).rage, 5);
}

TEST(Members, OneWithNoListOfItsOwnIsRefusedRatherThanSliced) {
  const WarningLog log;
  const std::unique_ptr<Foe> foe = std::make_unique<Unlisted>();
  EXPECT_THAT(reloaded(foe).error().message, testing::AllOf(HasSubstr("Unlisted"), HasSubstr("GESSO_FIELDS")));
  EXPECT_FALSE(snapshotState(foe));
}

struct Party {
  std::vector<std::shared_ptr<Sword>> swords{};
  std::shared_ptr<Sword> favourite{};
};

TEST(Members, WhatWasSharedIsSharedAgain) {
  Party party{{std::make_shared<Sword>(), std::make_shared<Sword>()}};
  party.favourite = party.swords[1];
  for (const Party& again : {*reloaded(party), *restoreState<Party>(*snapshotState(party), "")}) {
    EXPECT_EQ(again.favourite, again.swords[1]);
    EXPECT_NE(again.favourite, again.swords[0]);
  }
  const std::uint64_t second = hashState(party);
  party.favourite = party.swords[0];
  EXPECT_NE(hashState(party), second);
}

TEST(Members, LoadingNeverWritesThroughAPointerThatTheFallbackShares) {
  const Party live{{}, std::make_shared<Sword>(Sword{1})};
  EXPECT_EQ(reloaded(Party{{}, std::make_shared<Sword>(Sword{9})}, live)->favourite->edge, 9);
  EXPECT_EQ(live.favourite->edge, 1);
}

struct Ring {
  std::shared_ptr<Ring> next{};
};

TEST(Members, ARingOfSharedPointersComesBack) {
  const auto ring = std::make_shared<Ring>();
  ring->next = std::make_shared<Ring>(Ring{ring});
  const std::shared_ptr<Ring> again = *reloaded(ring);
  EXPECT_EQ(again->next->next, again);
  EXPECT_NE(again->next, again);
  ring->next.reset();
  again->next.reset();
}

TEST(Members, AViewOfTextOutlivesTheSave) {
  const std::string_view view = *deserializeState<std::string_view>(serializeState(std::string(40, 'c')), "save");
  EXPECT_EQ(view, std::string(40, 'c'));
}

TEST(Members, WhatLoadingCannotChangeMustAlreadyBeEqual) {
  static constexpr int easy[] = {1, 2};
  static constexpr int hard[] = {1, 9};
  using Waves = std::span<const int>;
  EXPECT_TRUE(reloaded<Waves>(easy, easy));
  EXPECT_FALSE(reloaded<Waves>(hard, easy));
  EXPECT_THAT(reloaded<Waves>(hard).error().message, HasSubstr("std::vector"));

  struct Rules {
    const int lives = 3;
  };
  EXPECT_TRUE(reloaded(Rules{}));
  EXPECT_THAT(reloaded(Rules{5}).error().message, HasSubstr("lives"));
}

TEST(Members, AFunctionIsAnErrorUnlessTheFallbackSuppliesIt) {
  struct Door {
    std::function<int()> onOpen{};
  };
  const Door door{[] { return 7; }};
  EXPECT_THAT(reloaded(door).error().message, HasSubstr("onOpen"));
  EXPECT_EQ(reloaded(door, door)->onOpen(), 7);
  EXPECT_FALSE(reloaded(Door{}, door)->onOpen);
}

TEST(Members, NamesThatDifferOnlyByAnUnderscoreStayApart) {
  struct Scores {
    int score = 0;
    int score_ = 0;  // NOLINT(readability-identifier-naming)
  };
  const Scores again = *reloaded(Scores{1, 2});
  EXPECT_EQ(again.score, 1);
  EXPECT_EQ(again.score_, 2);
}

TEST(Members, OptionalsWithinOptionalsAndEqualAlternativesStayApart) {
  using Maybe = std::optional<std::optional<int>>;
  for (const Maybe& each : {Maybe(), Maybe(std::in_place), Maybe(4)}) EXPECT_EQ(*reloaded(each, Maybe(1)), each);
  using Either = std::variant<int, int>;
  EXPECT_EQ(reloaded(Either(std::in_place_index<1>, 5))->index(), 1U);
}

struct Lair {
  struct Boss {
    int health = 3;
  };
  std::optional<Boss> boss;
  std::variant<int, Boss> either;
  std::vector<Boss> minions;
  std::shared_ptr<Boss> rival;
};

TEST(Members, AStructWithDefaultsThatIsNestedInItsHolderIsMadeAnew) {
  const Lair lair{Lair::Boss{4}, Lair::Boss{5}, {{6}}, std::make_shared<Lair::Boss>()};
  const Result<Lair> loaded = deserializeState<Lair>(serializeState(lair), "lair");
  ASSERT_TRUE(loaded) << loaded.error().message;
  EXPECT_EQ(dumpState(*loaded), dumpState(lair));
}

TEST(Members, AnUnorderedContainerIsSavedInOneOrder) {
  std::unordered_set<std::string> forward;
  std::unordered_set<std::string> backward(500);
  for (int i = 0; i < 30; ++i) {
    forward.insert(std::to_string(i));
    backward.insert(std::to_string(29 - i));
  }
  EXPECT_EQ(serializeState(forward), serializeState(backward));
  EXPECT_EQ(*snapshotState(forward), *snapshotState(backward));
  EXPECT_EQ(*reloaded(forward), forward);
}

struct Link {
  std::unique_ptr<Link> next{};
};

TEST(Members, AChainTooDeepForAStackIsRefused) {
  const WarningLog log;
  Link first;
  Link* last = &first;
  for (int i = 0; i < 3000; ++i) last = (last->next = std::make_unique<Link>()).get();
  EXPECT_THAT(reloaded(first).error().message, HasSubstr("keep a long chain in a vector"));
  EXPECT_THAT(snapshotState(first).error().message, HasSubstr("keep a long chain in a vector"));
}

}  // namespace gesso::test::members
