#include <gesso/sim/anim/tween.hpp>
#include <gesso/sim/physics/object_list.hpp>
#include <gesso/sim/physics/world.hpp>
#include <gesso/sim/pool/pool.hpp>
#include <gesso/sim/state/state.hpp>

#include "support/step_rates.hpp"

namespace gesso::test {
namespace {

TEST(Object, BoundsEncloseItScaledAndTurned) {
  Object object({.position = {100, 100}});
  EXPECT_EQ(object.bounds(), (Rect{84, 84, 32, 32}));
  object.scale = 2;
  EXPECT_EQ(object.bounds().width, 64);
  object.scale = 1;
  object.rotation = pi / 4;
  EXPECT_NEAR(object.bounds().width, 45.255, 1e-3);
}

TEST(Object, InactiveOnesNeitherMoveNorCollideButInvisibleOnesDo) {
  Object inactive({.velocity = {4, 0}, .spin = 2, .active = false});
  Object invisible({.velocity = {4, 0}, .spin = 2, .visible = false});
  inactive.update(0.5);
  invisible.update(0.5);
  EXPECT_TRUE(inactive.position.x == 0 && inactive.rotation == 0);
  EXPECT_TRUE(invisible.position.x == 2 && invisible.rotation == 1);
  EXPECT_FALSE(overlaps(inactive, invisible) || separate(inactive, invisible));
  EXPECT_TRUE(overlaps(Object(), invisible));
}

TEST(Object, RestartBringsBackAllOfItsStart) {
  Object object({.position = {50, 50}, .velocity = {500, 0}, .spin = 1, .edges = EdgePolicy::Restart});
  object.alpha = 0.5;
  EXPECT_TRUE(object.update(1, {0, 0, 100, 100}).right);
  EXPECT_TRUE(object.position.x == 50 && object.rotation == 0 && object.alpha == 1);
}

TEST(Object, SeparatesAlongTheAxisOfLeastOverlap) {
  const auto expect = [](const ObjectOptions& second, Vec2 firstEnd, Vec2 secondEnd) {
    Object a;
    Object b(second);
    separate(a, b);
    EXPECT_TRUE(isNear(a.position, firstEnd));
    EXPECT_TRUE(isNear(b.position, secondEnd));
  };
  expect({.position = {20, 4}}, {-6, 0}, {26, 4});
  expect({.position = {20, 4}, .immovable = true}, {-12, 0}, {20, 4});
  expect({.position = {20, 20}}, {0, -6}, {20, 26});
  expect({}, {0, -16}, {0, 16});
  expect({.position = {32, 4}}, {}, {32, 4});
}

struct Actor : Object {
  int updates = 0;
  Handle<Actor> self;
  bool quits = false;
  bool spawns = false;

  void update(ObjectList<Actor>& list) {
    if (quits) list.remove(self);
    for (int i = 0; spawns && i < 100; ++i) list.add({});
    spawns = false;
    ++updates;
  }
};

std::vector<int> updatesIn(const ObjectList<Actor>& list) {
  std::vector<int> counts;
  for (const Actor& actor : list) counts.push_back(actor.updates);
  return counts;
}

TEST(ObjectList, AnObjectThatRemovesItselfSkipsNoOther) {
  ObjectList<Actor> list;
  const Handle<Actor> first = list.add({});
  for (int i = 0; i < 3; ++i) list.add({});
  list.find(first)->self = first;
  list.find(first)->quits = true;
  list.update(list);
  EXPECT_EQ(updatesIn(list), (std::vector{1, 1, 1}));
  EXPECT_FALSE(list.remove(first) || list.remove({}));
  EXPECT_EQ(list.size(), 3);
  list.clear();
  EXPECT_TRUE(list.empty());
}

TEST(ObjectList, NestedLoopsKeepTheOuterObjectInPlace) {
  ObjectList<Actor> list;
  for (int i = 0; i < 4; ++i) list.find(list.add({}))->updates = i;
  std::vector<int> seen;
  for (const Actor& actor : list) {
    list.removeIf([&](const Actor& other) { return other.updates == actor.updates - 1 || other.updates == 2; });
    seen.push_back(actor.updates);
  }
  EXPECT_EQ(seen, (std::vector{0, 1, 3}));
  EXPECT_EQ(updatesIn(list), (std::vector{1, 3}));
  EXPECT_EQ(list.size(), 2);
}

struct Enemy : Object {
  int health = 3;
  GESSO_FIELDS(GESSO_BASE(gesso::Object), health)
};

TEST(Object, ADerivedTypeSavesItsBaseAndItsOwnFields) {
  Enemy enemy;
  enemy.position = {5, 6};
  enemy.health = 9;
  const std::string text = serializeState(enemy);
  EXPECT_NE(text.find("\nObject.position.x = 5\n"), std::string::npos);
  const Enemy loaded = *deserializeState<Enemy>(text, "save");
  EXPECT_EQ(loaded.position, (Vec2{5, 6}));
  EXPECT_EQ(loaded.health, 9);
}

TEST(ObjectList, AnObjectAddedInAnUpdateFirstUpdatesInTheNext) {
  ObjectList<Actor> list;
  list.find(list.add({}))->spawns = true;
  list.update(list);
  EXPECT_EQ(updatesIn(list).back(), 0);
  list.update(list);
  EXPECT_EQ(updatesIn(list).front(), 2);
  EXPECT_EQ(updatesIn(list).back(), 1);
}

TEST(ObjectList, HoldsMixedTypesSkipsTheInactiveAndDropsTheDead) {
  ObjectList<std::variant<Object, Body>> list;
  const auto idle = list.add(Object({.velocity = {1, 0}, .active = false}));
  const auto leaver = list.add(Body({.velocity = {900, 0}, .edges = EdgePolicy::Remove}));
  list.update(1, Rect{0, 0, 100, 100});
  EXPECT_EQ(std::get<Object>(*list.find(idle)).position.x, 0);
  EXPECT_EQ(list.find(leaver), nullptr);
  EXPECT_EQ(list.size(), 1);
}

TEST(ObjectList, AnObjectThatIsMadeInactiveIsDrawnStill) {
  ObjectList<> objects;
  const Handle<Object> handle = objects.add(Object({.velocity = {60, 0}}));
  objects.update(1.0);
  objects.find(handle)->active = false;
  objects.update(1.0);
  EXPECT_EQ(objects.find(handle)->at({.alpha = 0.5}), (Vec2{60, 0}));
}

}  // namespace
}  // namespace gesso::test
