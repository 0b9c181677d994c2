// Calls that add, find, cancel or remove one item among many: ten times as many should cost about ten times as much.

#include <gesso/engine.hpp>

#include "support/map_files.hpp"
#include "systems/measure.hpp"

#include <cmath>

namespace gesso::bench {
namespace {

int sideOf(int cells) { return static_cast<int>(std::sqrt(cells)); }

void fillGridByColumns(int count) {
  const int side = sideOf(count);
  CollisionGrid grid({.columns = side, .rows = side, .kinds = {{"rock", {TileShape::box({0, 0, 16, 16})}}}});
  for (int i = 0; i < side * side; ++i) grid.set({i / side, i % side}, 1);
}

/// The searches are as many as the grid is wide, and each is as near to its goal.
void searchForWalledInGoals(int count) {
  const int side = 10 * sideOf(count);
  const GridCell goal{side / 2, side / 2};
  const auto costOf = [&](GridCell cell) {
    return std::max(std::abs(cell.column - goal.column), std::abs(cell.row - goal.row)) == 3 ? std::nan("") : 1;
  };
  for (int i = 0; i < count / 500; ++i)
    keep(findPath(side, side, costOf, {goal.column - 20, goal.row}, goal).cells.data());
}

void stampFromACanvas(int count) {
  Canvas screen(64, 64, {.threads = 1});
  Canvas scratch(10 * sideOf(count), 10 * sideOf(count), {.threads = 1});
  for (int i = 0; i < count / 20; ++i) {
    scratch.fillRect(0, 0, 32, 32);
    screen.drawImage(scratch, 0, 0, 32, 32, 0, 0, 32, 32);
  }
  screen.flush();
}

void measureRepeated(std::string_view character, int count) {
  static int turn = 0;  // No line comes from the cache.
  std::string line = std::to_string(++turn);
  for (int i = 0; i < count / 2; ++i) line += character;
  const TextMetrics metrics = Canvas(1, 1).measureText(line);
  keep(&metrics);
}

void cancelAnimations(int count) {
  Animator animator;
  std::vector<Animator::Id> ids;
  for (int i = 0; i < count; ++i) ids.push_back(animator.after(1, [] {}));
  for (auto id = ids.rbegin(); id != ids.rend() && animator.running(*id) && animator.size() > 0; ++id)
    animator.cancel(*id);
}

void labelATimeline(int count) {
  Timeline timeline;
  for (int i = 0; i < count; ++i) timeline.label(std::to_string(i));
  for (int i = 0; i < count; ++i) timeline.from(std::to_string(i), {});
}

void addKeyframesBackwards(int count) {
  Keyframes<double> keys;
  for (int i = count; i > 0; --i) keys.add({1.0 * i, 0});
}

void cutSprings(int count) {
  SpringNetwork rope;
  rope.add({});
  for (int i = 0; i < count; ++i) rope.connect(i, rope.add({}), 1, 1, 0);
  for (int i = 0; i < count; ++i) rope.disconnect(i, i + 1);
}

void removeObjects(int count) {
  Pool<int> pool;
  ObjectList<Vec2> list;
  std::vector<std::pair<Handle<int>, Handle<Vec2>>> handles;
  for (int i = 0; i < count; ++i) handles.emplace_back(pool.add(i), list.add(Vec2{}));
  for (const auto& [inPool, inList] : handles) {
    pool.remove(inPool);
    list.remove(inList);
  }
}

void findMapObjects(int count) {
  std::string objects;
  for (int i = 0; i < count; ++i)
    objects += "<object id='" + std::to_string(i) + "' name='" + std::to_string(i) + "'/>";
  const TileMap map = *test::MapFiles().load("<objectgroup>" + objects + "</objectgroup>");
  for (int i = 0; i < count; ++i) keep(map.findObject(map.findObject(i)->name));
}

void findTags(int count) {
  std::vector<NamedClip> clips;
  for (int i = 0; i < count; ++i) clips.push_back({std::to_string(i), FlipbookClip::strip(1)});
  const SpriteSheet sheet(SpriteGrid{Canvas(4, 4).toImage(), {4, 4}}, clips);
  for (int i = 0; i < count; ++i) keep(sheet.findTag(std::to_string(i)));
}

Result<int> loadNothing(std::string_view /*path*/) { return 0; }

void loadAssetsOneByOne(int count) {
  Assets assets;
  for (int i = 0; i < count / 10; ++i) assets.load({{std::to_string(i), "none", loadNothing}});
  for (assets.update(); !assets.ready();) assets.update();
  for (int i = 0; i < count; ++i) keep(assets.find<int>(std::to_string(i / 10)));
}

}  // namespace
}  // namespace gesso::bench

int main() {
  using namespace gesso::bench;
  const std::pair<const char*, void (*)(int)> jobs[] = {
      {"CollisionGrid::set, by columns", fillGridByColumns},
      {"findPath to a walled-in goal", searchForWalledInGoals},
      {"drawImage of part of a canvas", stampFromACanvas},
      {"zero-width spaces in a line", [](int count) { measureRepeated("\u200b", count); }},
      {"accents on one letter", [](int count) { measureRepeated("\u0301", count); }},
      {"Animator::cancel and running", cancelAnimations},
      {"Timeline labels", labelATimeline},
      {"Keyframes::add, backwards", addKeyframesBackwards},
      {"SpringNetwork::disconnect", cutSprings},
      {"Pool and ObjectList, remove", removeObjects},
      {"TileMap::findObject", findMapObjects},
      {"SpriteSheet::findTag", findTags},
      {"Assets::load and find", loadAssetsOneByOne}};
  bool met = true;
  for (const auto& job : jobs) {
    const std::vector<double> seconds = race({{[&] { job.second(3'000); }}, {[&] { job.second(30'000); }}}, 1, 7);
    met &= atMost(job.first, seconds[1] / seconds[0], 25);
  }
  return met ? 0 : 1;
}
