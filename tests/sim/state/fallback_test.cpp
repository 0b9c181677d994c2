// What the items of a fallback's containers may, and may not, give to those that are loaded.

#include <gmock/gmock.h>
#include <gesso/sim/physics/object_list.hpp>
#include <gesso/sim/pool/pool.hpp>
#include <gesso/sim/state/state.hpp>

#include <functional>
#include <map>

namespace gesso::fallbacks {

using testing::HasSubstr;

struct OldItem {
  std::string name;
};
struct Edge {
  int sharpness = 1;
};
struct Item {
  std::string name;
  int damage = 0;
  Edge edge{2};
};

TEST(Fallback, AnAddedFieldOfAnItemTakesItsOwnDefault) {
  const std::vector<Item> fallback{{"sword", 10, {9}}};
  for (const std::size_t count : {1, 3}) {
    const auto bag = deserializeState(serializeState(std::vector<OldItem>(count, {"apple"})), "bag", fallback);
    ASSERT_EQ(bag->size(), count);
    for (const Item& item : *bag) EXPECT_TRUE(item.name == "apple" && item.damage == 0 && item.edge.sharpness == 2);
  }
}

struct Button {
  std::string label;
  int presses = 0;
  std::function<int()> action{};
};

std::vector<Button> buttons() {
  return {{"a", 0, [] { return 1; }}, {"b", 0, [] { return 2; }}, {"c", 0, [] { return 3; }}};
}

/// The result of each action after a round trip as text and as a snapshot, or the error.
template <typename Edit>
std::string actionsAfter(Edit edit) {
  std::vector<Button> saved = buttons();
  edit(saved);
  std::string outcomes[2];
  for (const int asText : {0, 1}) {
    const auto loaded = asText ? deserializeState(serializeState(saved), "s", buttons())
                               : restoreState(*snapshotState(saved), "s", buttons());
    if (!loaded) outcomes[asText] = "refused";
    for (std::size_t i = 0; loaded && i < loaded->size(); ++i)
      outcomes[asText] += std::to_string((*loaded)[i].action());
  }
  EXPECT_EQ(outcomes[0], outcomes[1]);
  return outcomes[0];
}

TEST(Fallback, AnItemNeverGetsAnothersFunction) {
  EXPECT_EQ(actionsAfter([](auto& all) { all[1].presses = 4; }), "123");
  EXPECT_EQ(actionsAfter([](auto& all) { all.pop_back(); }), "12");
  EXPECT_EQ(actionsAfter([](auto& all) { all.erase(all.begin()); }), "refused");
  EXPECT_EQ(actionsAfter([](auto& all) { std::swap(all[0], all[2]); }), "refused");
}

int one() { return 1; }

TEST(Fallback, ItemsThatShareOneFunctionKeepItWhicheverIsErased) {
  struct Enemy {
    int health = 0;
    int (*think)() = nullptr;
  };
  const std::vector<Enemy> fallback{{5, one}, {6, one}, {7, one}};
  EXPECT_EQ(deserializeState(serializeState(std::vector<Enemy>{{3, one}}), "s", fallback)->front().think, one);
}

TEST(Fallback, AMapsEntryIsLoadedOverThatOfItsKey) {
  using Actions = std::map<std::string, std::function<int()>>;
  const Actions fallback{{"a", [] { return 1; }}, {"b", [] { return 2; }}};
  const Actions saved{{"b", fallback.at("b")}};
  EXPECT_EQ(deserializeState(serializeState(saved), "s", fallback)->at("b")(), 2);
  EXPECT_EQ(restoreState(*snapshotState(saved), "s", fallback)->size(), 1);
}

template <typename Container>
void expectMatchedByHandle() {
  Container fallback;
  std::vector<Handle<Button>> handles;
  for (const Button& button : buttons()) handles.push_back(fallback.add(button));
  Container saved = fallback;
  saved.remove(handles[0]);
  const Container loaded = *deserializeState(serializeState(saved), "s", fallback);
  EXPECT_EQ(loaded.find(handles[0]), nullptr);
  EXPECT_EQ(loaded.find(handles[2])->action(), 3);
  saved.add(buttons()[1]);
  EXPECT_FALSE(deserializeState(serializeState(saved), "s", fallback));
}

TEST(Fallback, PoolsAndListsMatchTheirObjectsByHandle) {
  expectMatchedByHandle<Pool<Button>>();
  expectMatchedByHandle<ObjectList<Button>>();
}

namespace before {
enum class Access { Read = 1, Write = 2, Run = 4 };
}
enum class Access { Run = 1, Read = 2, Write = 4 };

TEST(Enums, FlagsGoByNameAndAStrayNumberIsRefused) {
  const std::string text = serializeState(static_cast<before::Access>(1 | 2));
  EXPECT_THAT(text, HasSubstr("Read|Write"));
  EXPECT_EQ(static_cast<int>(*deserializeState<Access>(text, "s")), 2 | 4);
  EXPECT_EQ(static_cast<int>(*deserializeState<Access>(serializeState(static_cast<Access>(77)), "s")), 77);
  EXPECT_EQ(deserializeState<Access>(serializeState(77), "s").error().message,
            "s:2: value: Access has no enumerator 77; it has Run, Read, Write");
}

struct Plain {
  int health = 1;
};
struct Armoured : Plain {
  int armour = 2;
  GESSO_FIELDS(GESSO_BASE(Plain), armour)
};

TEST(Pointers, OneToABaseWithNoVirtualFunctionIsRefused) {
  const std::shared_ptr<Plain> hidden = std::make_shared<Armoured>();
  EXPECT_THAT(snapshotState(hidden).error().message, HasSubstr("Plain is a base with no virtual function"));
  EXPECT_TRUE(snapshotState(std::make_shared<Armoured>()));
}

}  // namespace gesso::fallbacks
