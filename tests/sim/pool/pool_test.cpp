#include <gesso/sim/anim/tween.hpp>
#include <gesso/sim/physics/object.hpp>
#include <gesso/sim/pool/pool.hpp>
#include <gesso/sim/state/state.hpp>

#include <gmock/gmock.h>

#include "support/heap_counter.hpp"

namespace gesso::test {
namespace {

TEST(Pool, StartsWithTenReadyAndGrowsWithoutMovingAnything) {
  EXPECT_EQ(Pool<int>().freeCount(), 10);
  Pool<int> pool(0);
  EXPECT_EQ(pool.freeCount(), 0);
  const Handle<int> first = pool.add(7);
  const int* address = pool.find(first);
  for (int i = 0; i < 1000; ++i) pool.add(i);
  EXPECT_EQ(pool.find(first), address);
  EXPECT_EQ(*address, 7);
  pool.removeIf([](int value) { return value % 2 == 0; });
  EXPECT_TRUE(pool.size() == 501 && pool.freeCount() == 500);
  pool.clear();
  EXPECT_TRUE(pool.empty() && pool.freeCount() == 1001 && pool.begin() == pool.end());
}

TEST(Pool, AReusedObjectComesBackResetWithoutAllocating) {
  Pool<std::pair<int, int>> pool(2, {1, 3});
  const auto cycle = [&] {
    const auto handle = pool.add();
    EXPECT_EQ(pool.find(handle)->second, 3);
    pool.find(handle)->second = 9;
    pool.remove(handle);
  };
  EXPECT_EQ(allocationsIn([&] { cycle(), cycle(), cycle(); }), 0);
}

TEST(Pool, DestroysWhatItRemovesButNotUnderALoop) {
  const auto shared = std::make_shared<int>(7);
  Pool<std::shared_ptr<int>> pool;
  pool.remove(pool.add(shared));
  EXPECT_EQ(shared.use_count(), 1);
  for (int i = 0; i < 40; ++i) pool.add(shared);
  EXPECT_EQ((Pool(pool), shared.use_count()), 81);
  pool.forEach([&](const std::shared_ptr<int>& each, auto handle) {
    pool.remove(handle);
    EXPECT_EQ(each, shared);
  });
  EXPECT_EQ(shared.use_count(), 1);
}

TEST(Pool, ALoopMayOutliveIt) {
  auto pool = std::make_unique<Pool<std::string>>();
  pool->add("last");
  for (const std::string& each : *pool) {
    EXPECT_EQ(each, "last");
    pool.reset();
    break;
  }
}

TEST(Pool, DoubleStaleAndForgedRemovalsChangeNothing) {
  Pool<int> pool;
  const Handle<int> stale = pool.add(1);
  EXPECT_TRUE(pool.remove(stale));
  EXPECT_FALSE(pool.remove(stale));
  const Handle<int> fresh = pool.add(2);
  ASSERT_EQ(fresh.index, stale.index);
  for (const Handle<int> bad : {stale, {}, {5, 0}, {5, 1}, {4'000'000'000, 2}}) EXPECT_FALSE(pool.remove(bad));
  EXPECT_TRUE(pool.size() == 1 && pool.freeCount() == 9);
  const Pool<int> copy = pool;
  pool.clear();
  EXPECT_EQ(pool.find(fresh), nullptr);
  EXPECT_EQ(*copy.find(fresh), 2);
}

TEST(Pool, TweensThatRemoveThemselvesOrEverythingLeaveTheLoopSound) {
  Pool<Tween<double>> tweens;
  int completed = 0;
  const auto updateSix = [&](auto onComplete) {
    for (int i = 0; i < 6; ++i) tweens.add();
    tweens.forEach([&](Tween<double>& tween, Handle<Tween<double>> handle) {
      tween.update(1, [](double, double) {}, [&] { ++completed, onComplete(handle); });
    });
  };
  updateSix([&](auto handle) { tweens.remove(handle); });
  EXPECT_TRUE(completed == 6 && tweens.empty());
  updateSix([&](auto) { tweens.clear(), tweens.add(), tweens.add(); });
  EXPECT_TRUE(completed == 7 && tweens.size() == 2);
  for (const Tween<double>& tween : tweens) EXPECT_TRUE(tween.running() && tween.progress() == 0);
}

}  // namespace
}  // namespace gesso::test
