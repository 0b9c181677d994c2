#include "sim/physics/scene.hpp"

#include "sim/pool/pool_access.hpp"

#include <numeric>

namespace gesso {
namespace {

constexpr double usualGrip = 0.6;

float root(double grip) { return std::sqrt(static_cast<float>(std::min(grip, 1e6))); }
float bounded(double value) { return static_cast<float>(std::min(value, 1e9)); }

/// The solver works in single precision.
bool fitsSolver(const Body& body, const Bulk& bulk, Vec2 pull) {
  const auto modest = [](Vec2 v) { return std::abs(v.x) <= 1e9 && std::abs(v.y) <= 1e9; };
  return expect(modest(body.position) && modest(body.velocity) && modest(pull) && modest({bulk.reach, bulk.inner}) &&
                    modest({body.spin, body.rotation}) && body.mass >= 1e-9 &&
                    (body.mass <= 1e15 || body.mass == immovable),
                "Body: among rigid bodies, its mass must be from 1e-9 to 1e15 and its other numbers within 1e9 of 0; "
                "it meets none of them");
}

}  // namespace

Piece& Scene::addPiece(int thing, std::uint32_t place, int part) {
  if (pieceCount_ == std::ssize(pieces_)) pieces_.emplace_back();
  if (pieceCount_ + 8 < std::ssize(pieces_)) detail::prefetchWhole<true>(&pieces_[pieceCount_ + 8]);
  Piece& piece = pieces_[pieceCount_++];
  piece.thing = thing;
  piece.place = place;
  piece.part = static_cast<std::uint16_t>(part);
  return piece;
}

void Scene::index(Piece& piece, Vec2 front) {
  const Thing& thing = things[piece.thing];
  piece.front = front;
  piece.path = sweptBy(piece.convex.bounds(), thing.velocity * step_->dt).grown(thing.margin);
  badges_.push_back({piece.thing, thing.layers, thing.mask, thing.movable});
  if (thing.kind != ThingKind::Edge) hash_.insert(pieceCount_ - 1, piece.path);
}

void Scene::addPiece(const Convex& convex, int part, Vec2 front) {
  Piece& piece = addPiece(static_cast<int>(things.size()) - 1, things.back().slot, part);
  piece.convex.setPlaced(convex, {});
  index(piece, front);
}

void Scene::addBody(Body& body, Handle<Body> handle) {
  if (!body.alive || !BodyAccess::check(body)) return;
  const Bulk bulk = bulkOf(body);
  const Vec2 pull = step_->pullOn(body);
  if (!fitsSolver(body, bulk, pull)) return;
  const double dt = step_->dt;
  const bool movable = body.mass != immovable;
  if (movable && step_->area && confines(body.edges) && !step_->area->contains(body.centerOfMass())) {
    confine(body, body.halfSize(), *step_->area);
    body.teleport(body.position);
  }
  const Pose pose = Pose::of(body.position, body.rotation);
  const bool turns = movable && body.turns && bulk.gyration > 1e-12;
  const double inner = std::max(bulk.inner, 0.01);
  // Weight presses a pile together within the step, so what is not quite touching counts too.
  const double settling = std::min(inner / 16, 1.0) + (std::abs(pull.x) + std::abs(pull.y)) * dt * dt;
  thingOfSlot[handle.index] = static_cast<int>(things.size());
  Thing& thing = things.emplace_back();
  thing.movable = movable;
  thing.plain = isPlain(body);
  thing.slowed = body.drag + body.friction + body.spinDrag > 0 || BodyAccess::isPushed(body);
  thing.wasPiled = BodyAccess::piled(body);
  thing.bounces = body.edges == EdgePolicy::Bounce;
  thing.center = pose.map(bulk.center);
  thing.velocity = body.velocity;
  thing.spin = body.spin;
  thing.inverseMass = 1 / static_cast<float>(body.mass);
  thing.inverseInertia = turns ? thing.inverseMass / static_cast<float>(bulk.gyration) : 0;
  thing.rootOfGrip = root(body.grip.value_or(body.turns || body.shape || !movable ? usualGrip : 0));
  thing.restitution = bounded(body.restitution);
  thing.inner = bounded(inner);
  thing.reach = bounded(bulk.reach);
  thing.margin =
      bounded((movable || pull != Vec2{} ? settling : 0) + std::min(std::abs(body.spin) * dt, 2.0) * bulk.reach);
  thing.layers = body.sensor ? 0 : body.layers;
  thing.mask = body.sensor ? 0 : body.mask;
  thing.slot = handle.index;
  thing.firstPiece = pieceCount_;
  thing.generation = handle.generation;
  thing.body = &body;
  thing.localCenter = bulk.center;
  thing.axis = pose.axis;
  thing.rotation = body.rotation;
  thing.pull = pull;
  hasSensors_ |= body.sensor;

  const Vec2 front = frontOf(body.oneWay, pose);
  if (body.shape)
    return forEachPiece(body, pose, everywhere, [&](const Convex& convex, int part) { addPiece(convex, part, front); });
  Piece& piece = addPiece(thingOfSlot[handle.index], handle.index, 0);
  piece.convex.setBox(pose, body.radius > 0 ? Vec2{} : body.size / 2, body.radius);
  index(piece, front);
}

void Scene::addOthers() {
  const World& world = step_->world;
  world.walls.forEach([&](const Wall& wall, Handle<Wall> handle) {
    if (!wall.enabled || wall.sensor || !checkWall(wall)) return;
    things.push_back({.kind = ThingKind::Wall,
                      .rootOfGrip = root(wall.grip),
                      .restitution = bounded(wall.restitution),
                      .kick = bounded(wall.kick),
                      .layers = wall.layers,
                      .slot = handle.index,
                      .generation = handle.generation});
    forEachPiece(wall, everywhere, [&](const Convex& convex, int part) {
      addPiece(convex, part, wall.oneWay ? frontOf(convex) : Vec2{});
    });
  });
  world.flippers.forEach([&](const Flipper& flipper, Handle<Flipper> handle) {
    if (!checkFlipper(flipper)) return;
    const double before = flipper.angle({.alpha = 0});
    const double reach = flipper.length + flipper.tipRadius;
    things.push_back({.kind = ThingKind::Flipper,
                      .center = flipper.pivot,
                      .spin = (flipper.angle() - before) / step_->dt,
                      .rootOfGrip = root(usualGrip),
                      .restitution = bounded(flipper.restitution),
                      .reach = bounded(reach),
                      .margin = bounded(std::abs(flipper.angle() - before) * reach),
                      .slot = handle.index,
                      .generation = handle.generation});
    forEachPiece(flipper, before, [&](const Convex& convex, int part) { addPiece(convex, part); });
  });
  world.characters.forEach([&](const CharacterMover& character, Handle<CharacterMover> handle) {
    if (!isSolidCharacter(character)) return;
    things.push_back({.kind = ThingKind::Character,
                      .plain = false,
                      .center = character.position,
                      .rootOfGrip = 0,
                      .restitution = 0,
                      .layers = character.layers,
                      .mask = character.mask,
                      .slot = handle.index,
                      .generation = handle.generation});
    addPiece(convexOf(character.bounds()), 0);
  });
  firstEdge_ = pieceCount_;
  for (std::uint32_t edge = 0; step_->area && edge < 4; ++edge) {
    things.push_back({.kind = ThingKind::Edge, .rootOfGrip = root(usualGrip), .slot = edge});
    addPiece(convexOf(beyondEdge(*step_->area, static_cast<int>(edge))), 0);
  }
}

void Scene::layOut(const WorldStep& step) {
  step_ = &step;
  things.assign(1, {});
  thingOfSlot.assign(PoolAccess::generations(step.world.bodies).size(), 0);
  thingOfTileKind_.clear();
  pieceCount_ = 0;
  hasSensors_ = false;
  hash_.clear();
  badges_.clear();
  step.world.bodies.forEach([&](Body& body, Handle<Body> handle) { addBody(body, handle); });
  bodyPieceCount_ = pieceCount_;
  addOthers();
}

void Scene::addTilesAndEdges(int piece) {
  const Thing& own = things[pieces_[piece].thing];
  for (int edge = firstEdge_; step_->area && confines(own.body->edges) && edge < firstEdge_ + 4; ++edge) {
    if (meet(pieces_[piece].path, pieces_[edge].path)) neighbours_.push_back(edge);
  }
  const CollisionGrid& grid = step_->world.grid;
  if (grid.columns() == 0 || (own.mask & 1) == 0) return;

  const auto first = std::ssize(neighbours_);
  const auto add = [&](const Convex& convex, const TilePiece& tile) {
    const std::size_t kind = grid.kindAt(tile.cell);
    if (thingOfTileKind_.size() <= kind) thingOfTileKind_.resize(kind + 1);
    if (thingOfTileKind_[kind] == 0) {
      thingOfTileKind_[kind] = static_cast<int>(things.size());
      things.push_back({.kind = ThingKind::Tile, .plain = false, .rootOfGrip = root(grid.at(tile.cell).grip)});
    }
    neighbours_.push_back(pieceCount_);
    Piece& added = addPiece(thingOfTileKind_[kind], tile.cell.row * grid.columns() + tile.cell.column, tile.index);
    added.front = frontOf(tile.oneWay);
    added.path = convex.bounds();
    added.convex = convex;
  };
  forEachTile(grid, pieces_[piece].convex.bounds().grown(own.margin), own.velocity * step_->dt, add,
              [](double) { return true; });
  const auto keyOf = [&](int index) { return std::pair(pieces_[index].place, pieces_[index].part); };
  const std::ranges::subrange tiles(neighbours_.begin() + first, neighbours_.end());
  std::ranges::sort(tiles, {}, keyOf);
  neighbours_.erase(std::ranges::unique(tiles, {}, keyOf).begin(), neighbours_.end());
}

void Scene::findNeighbours(detail::Callback<const Thing&, const Thing&, bool&> allowed) {
  pairs_.clear();
  pairedStarts_.assign(bodyPieceCount_ + 2, 0);
  for (auto [one, other] : hash_.thinnedPairs(1.75F)) {
    if (!badges_[one].movable) std::swap(one, other);
    const Badge& a = badges_[one];
    const Badge& b = badges_[other];
    bool meets = a.movable && a.thing != b.thing && layersMeet(a, b);
    if (meets && !step_->world.joints.empty()) allowed(things[a.thing], things[b.thing], meets);
    if (!meets) continue;
    pairs_.push_back({one, other});
    ++pairedStarts_[one + 2];
  }
  // As in `SpatialHash`, filling through the next place leaves each start in its own.
  std::partial_sum(pairedStarts_.begin(), pairedStarts_.end(), pairedStarts_.begin());
  paired_.resize(pairs_.size());
  for (const IdPair pair : pairs_) paired_[pairedStarts_[pair.first + 1]++] = pair.second;

  const bool hasSurroundings = step_->area || step_->world.grid.columns() > 0;
  neighbours_.clear();
  starts_.assign(1, 0);
  for (int piece = 0; piece < bodyPieceCount_; ++piece) {
    const auto first = paired_.begin() + pairedStarts_[piece];
    const auto end = paired_.begin() + pairedStarts_[piece + 1];
    if (end - first > 1) std::sort(first, end);
    for (auto each = first; each != end; ++each) neighbours_.push_back(*each);
    if (hasSurroundings && badges_[piece].movable) addTilesAndEdges(piece);
    starts_.push_back(static_cast<int>(neighbours_.size()));
  }
}

}  // namespace gesso
