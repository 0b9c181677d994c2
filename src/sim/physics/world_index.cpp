// The index of a world's queries is made by the first of them after a step. A pool then tells which slots it lends out,
// and those are looked at again before the next query.

#include "sim/physics/world_index.hpp"

#include "sim/physics/broad_phase.hpp"
#include "sim/pool/pool_access.hpp"

namespace gesso {
namespace {

Rect boundsOf(const Body& body) { return body.bounds(); }
Rect boundsOf(const CharacterMover& character) { return character.bounds(); }
Rect boundsOf(const Wall& wall) { return checkWall(wall) ? WallGeometry(wall).bounds() : Rect{0, 0, -1, -1}; }

}  // namespace

template <typename T>
class PoolIndex {
 public:
  /// Calls `visit(item, handle)` for those whose bounds meet `area`, in the order of their slots.
  template <typename Visit>
  void forEachNear(const Pool<T>& pool, const Rect& area, Visit&& visit) {
    const auto check = [&](const T& item, Handle<T> handle) {
      if (const Rect box = boundsOf(item); isArea(box) && meet(area, box)) visit(item, handle);
    };
    if (pool.size() <= fewItems) return pool.forEach(check);
    refresh(pool);
    const std::span<const int> near = hash_.query(area);
    slots_.assign(near.begin(), near.end());
    std::ranges::sort(slots_);
    slots_.erase(std::ranges::unique(slots_).begin(), slots_.end());
    for (const std::uint32_t slot : slots_) {
      const Handle<T> handle{slot, PoolAccess::generations(pool)[slot]};
      if (const T* item = pool.find(handle)) check(*item, handle);
    }
  }

 private:
  static constexpr int fewItems = 32;
  /// So many of the latest loans may still be in use.
  static constexpr std::ptrdiff_t openLoans = 4;

  void refresh(const Pool<T>& pool) {
    detail::Loans& loans = PoolAccess::loans(pool);
    const std::vector<std::uint64_t>& generations = PoolAccess::generations(pool);
    const auto add = [&](std::uint32_t slot) {
      const T* const item = pool.find({slot, generations[slot]});
      const Rect box = item ? boundsOf(*item) : Rect{0, 0, -1, -1};
      if (std::exchange(bounds_[slot], box) != box && isArea(box)) hash_.insert(static_cast<int>(slot), box);
    };
    if (!loans.watched || !built_ || hash_.size() > 4 * pool.size()) {
      hash_.clear();
      bounds_.assign(generations.size(), {0, 0, -1, -1});
      for (std::uint32_t slot = 0; slot < generations.size(); ++slot) add(slot);
      hash_.fitCells();
      std::erase_if(loans.slots, [&](std::uint32_t slot) { return slot >= generations.size(); });
      loans.watched = built_ = true;
    }
    bounds_.resize(generations.size(), {0, 0, -1, -1});
    std::ranges::for_each(loans.slots, add);
    loans.slots.erase(loans.slots.begin(), loans.slots.end() - std::min(openLoans, std::ssize(loans.slots)));
  }

  BroadPhase hash_;  // It keeps the old bounds of what has moved.
  std::vector<Rect> bounds_;
  std::vector<std::uint32_t> slots_;
  bool built_ = false;
};

struct World::Index {
  PoolIndex<Body> bodies;
  PoolIndex<Wall> walls;
  PoolIndex<CharacterMover> characters;
};

namespace {

void visitArea(const World& world, WorldAccess::Index& index, const Rect& area, const QueryFilter& filter,
               detail::Callback<const FoundPiece&> visit) {
  const auto wanted = [&](std::uint32_t layers, bool sensor) {
    return (layers & filter.mask) != 0 && (filter.sensors || !sensor);
  };
  index.bodies.forEachNear(world.bodies, area, [&](const Body& body, Handle<Body> handle) {
    if (!body.alive || handle == filter.ignored || !wanted(body.layers, body.sensor)) return;
    const Pose pose = Pose::of(body.position, body.rotation);
    forEachPiece(body, pose, area, [&](const Convex& convex, int /*part*/) {
      visit({convex, {.body = handle, .tag = body.tag}, frontOf(body.oneWay, pose), body.sensor, body.mask});
    });
  });
  if (filter.onlyBodies) return;
  index.walls.forEachNear(world.walls, area, [&](const Wall& wall, Handle<Wall> handle) {
    if (!wall.enabled || !wanted(wall.layers, wall.sensor)) return;
    forEachPiece(wall, area, [&](const Convex& convex, int /*part*/) {
      visit({convex, {.wall = handle, .tag = wall.tag}, wall.oneWay ? frontOf(convex) : Vec2{}, wall.sensor, ~0U});
    });
  });
  world.flippers.forEach([&](const Flipper& flipper, Handle<Flipper> handle) {
    const Circle reach{flipper.pivot, flipper.length + flipper.pivotRadius + flipper.tipRadius};
    if (!wanted(1, false) || !meet(area, reach.bounds()) || !checkFlipper(flipper)) return;
    forEachPiece(flipper, flipper.angle(), [&](const Convex& convex, int /*part*/) {
      visit({convex, {.flipper = handle, .tag = flipper.tag}, {}, false, ~0U});
    });
  });
  index.characters.forEachNear(
      world.characters, area, [&](const CharacterMover& character, Handle<CharacterMover> handle) {
        if (handle != filter.ignoredCharacter && wanted(character.layers, false))
          visit({convexOf(character.bounds()), {.character = handle, .tag = character.tag}, {}, false, character.mask});
      });
}

}  // namespace

void forEachPieceNear(const World& world, const Rect& box, Vec2 move, const QueryFilter& filter, bool withTiles,
                      const double& horizon, detail::Callback<const FoundPiece&> visit) {
  std::shared_ptr<WorldAccess::Index>& index = WorldAccess::index(world);
  if (!index) index = std::make_shared<WorldAccess::Index>();
  // A long move is searched in stretches that grow, so that it costs about as much as the way to its first hit.
  const double length = quickLength(move);
  const bool isShort = world.bodies.size() + world.walls.size() + world.characters.size() < 64;
  double stretch = isShort ? length : std::max({box.width, box.height, 32.0});
  for (double done = 0; done == 0 || done < horizon; stretch *= 1.2) {
    const double part = stretch < length ? std::min(stretch / length, 1 - done) : 1 - done;
    const Vec2 start = box.position() + move * done;
    visitArea(world, *index, sweptBy({start.x, start.y, box.width, box.height}, move * part), filter, visit);
    done = part == 1 - done ? 1 : done + part;
  }
  if (!withTiles || filter.onlyBodies || (filter.mask & 1) == 0) return;
  const auto visitTile = [&](const Convex& convex, const TilePiece& tile) {
    visit({convex, {.cell = tile.cell}, frontOf(tile.oneWay), false, ~0U});
  };
  forEachTile(world.grid, box, move, visitTile, [&](double time) { return time <= horizon; });
}

}  // namespace gesso
