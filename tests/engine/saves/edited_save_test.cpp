// Saves are text, so people edit them. Whatever a number is changed to, the value is refused or safe to use.

#include <gesso/engine.hpp>

#include <gtest/gtest.h>

#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

constexpr double editedStep = 1.0 / 60;

/// Loads `original` with each of its numbers changed in turn, and uses what loads. Returns how many were refused.
template <typename T, typename Use>
int refusedEdits(const T& original, Use use) {
  const WarningLog quiet;
  const std::string text = serializeState(original);
  EXPECT_TRUE(deserializeState<T>(text, "save"));
  int refused = 0;
  for (std::size_t at = text.find(" = "); at != std::string::npos; at = text.find(" = ", at + 1)) {
    const std::size_t end = text.find('\n', at);
    for (const char* value : {"-1", "0", "2", "200", "2147483647", "9223372036854775807", "1e300", "nan", "true"}) {
      Result<T> loaded = deserializeState<T>(text.substr(0, at + 3) + value + text.substr(end), "save");
      if (loaded) use(*loaded);
      refused += loaded.error().message.ends_with("contradict each other");
    }
  }
  return refused;
}

template <typename Container>
void useContainer(Container& container) {
  for (int i = 0; i < 40; ++i) container.add(i);
  container.removeIf([](int item) { return item % 2 == 0; });
  int count = 0;
  for (const int item : container) count += item % 2 != 0;
  EXPECT_EQ(count, container.size());
}

TEST(EditedSave, Containers) {
  Pool<int> pool(3);
  ObjectList<int> list;
  pool.add(1), pool.remove(pool.add(2)), list.add(1), list.add(2);
  EXPECT_GT(refusedEdits(pool, useContainer<Pool<int>>), 0);
  EXPECT_GT(refusedEdits(list, useContainer<ObjectList<int>>), 0);
}

TEST(EditedSave, Animations) {
  const auto play = [](auto& each) { each.update(editedStep), (void)each.at(Frame{.alpha = 0.5}); };
  Tween<double> tween({.to = 1, .easing = "steps(3)", .repeat = 2, .yoyo = true});
  tween.update(0.2);
  EXPECT_GT(refusedEdits(tween, play), 0);
  Timeline timeline({.loop = true});
  timeline.then({});
  EXPECT_GT(refusedEdits(timeline, play), 0);
  EXPECT_GT(refusedEdits(SheetAnimation(), [](SheetAnimation& each) { each.update(editedStep), (void)each.frame(); }),
            0);
  EXPECT_GT(refusedEdits(Timer::every(0.01), [](Timer& timer) { timer.update(editedStep); }), 0);
  EXPECT_EQ(refusedEdits(Camera(), [](Camera& camera) { camera.follow({}, editedStep), (void)camera.toWorld({}); }), 0);

  const AnimationMachine<Flipbook> machine{{"a", FlipbookClip::strip(2), {{"go", "b"}}}, {"b", {}, {}, 0.5}};
  const auto go = [](AnimationMachine<Flipbook>& each) {
    (void)each.animation().cell(), each.send("go"), each.update(editedStep), (void)each.animation().cell();
  };
  EXPECT_GT(refusedEdits(machine, go), 0);
}

TEST(EditedSave, Particles) {
  Particles particles;
  Random random;
  particles.burst(random, {}, 2);
  Canvas canvas(8, 8);
  const auto use = [&](Particles& each) {
    if (!each.empty()) (void)each[each.size() - 1];
    drawParticles(canvas, each, {.alpha = 0.5});
    each.update(editedStep), each.burst(random, {}, 2);
  };
  EXPECT_GT(refusedEdits(particles, use), 0);
}

TEST(EditedSave, Physics) {
  SpringNetwork rope;
  rope.add({}), rope.add({.position = {9, 0}}), rope.connect(0, 1, 5, 10, 1);
  EXPECT_GT(refusedEdits(rope, [](SpringNetwork& each) { each.update(editedStep), (void)each.links().size(); }), 0);
  SpatialHash hash;
  hash.insert(1, {0, 0, 9, 9}), hash.insert(2, {5, 5, 9, 9});
  EXPECT_GT(refusedEdits(hash, [](SpatialHash& each) { each.pairs(), each.query({0, 0, 9, 9}); }), 0);
  const auto move = [](auto& each) { each.update(editedStep, Rect{0, 0, 50, 50}); };
  EXPECT_EQ(refusedEdits(Body({.velocity = {9, 9}, .radius = 2}), move), 0);
  EXPECT_EQ(refusedEdits(Object({.velocity = {9, 9}}), move), 0);
  const CollisionGrid grid = CollisionGrid::fromText({"..", "##"});
  CharacterMover hero({.position = {8, 8}, .gravity = 900});
  hero.update(0.5, grid);
  EXPECT_EQ(refusedEdits(hero, [&](CharacterMover& each) { each.update(editedStep, grid); }), 0);
}

TEST(EditedSave, Menu) {
  Input input;
  std::string name = "abc";
  Canvas canvas(8, 8);
  const auto use = [&](Menu& menu) {
    drawMenu(canvas, menu);
    menu.update(input, editedStep, {0, 0, 400, 300}, [&](MenuRows& rows) { rows.textField("Name", name); });
  };
  Menu menu;
  use(menu);
  input.apply(InputEvent::down(Key::Enter));
  use(menu);
  ASSERT_TRUE(menu.editing());
  EXPECT_GT(refusedEdits(menu, use), 0);
}

}  // namespace
}  // namespace gesso::test
