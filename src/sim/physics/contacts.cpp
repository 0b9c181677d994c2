#include "sim/physics/contacts.hpp"

#include "sim/pool/pool_access.hpp"

#include <tuple>

namespace gesso {
namespace {

constexpr std::uint8_t noPoint = 0xff;

/// Bodies that were made inside each other are moved apart directly. Pushing would throw a crowd of them far.
bool easeApart(Manifold& found, Thing& a, Thing& b, const KeptContact* before) {
  const double inner = std::min(a.inner, b.inner);
  const double depth = -found.gap();
  const bool wasSunk = before && before->grasp == Grasp::Sunk;
  if (depth < inner / (wasSunk ? 32 : 16) || (before && !wasSunk && before->pressing[0] + before->pressing[1] > 0))
    return false;
  const double share = a.inverseMass / (a.inverseMass + b.inverseMass);
  a.shift += found.normal * (depth / 2 * share);
  b.shift -= found.normal * (depth / 2 * (1 - share));
  a.touched = b.touched = true;
  for (Manifold::Point& point : found.points) point.gap += depth;
  return true;
}

bool isSamePair(const KeptContact& one, const KeptContact& other) {
  return one.a == other.a && one.kind == other.kind && (one.b == other.b || one.kind == ThingKind::Tile);
}

/// Whether the same two things touch anywhere in `contacts`.
bool touchesIn(const std::vector<KeptContact>& contacts, const KeptContact& pair) {
  auto each = std::ranges::lower_bound(contacts, pair.a, {}, &KeptContact::a);
  for (; each != contacts.end() && each->a == pair.a; ++each) {
    if (each->touching() && isSamePair(*each, pair)) return true;
  }
  return false;
}

std::uint64_t generationAt(const std::vector<std::uint64_t> (&generations)[4], ThingKind kind, std::uint32_t slot) {
  const auto list = static_cast<std::size_t>(kind);
  return list < std::size(generations) && slot < generations[list].size() ? generations[list][slot] : 0;
}

/// A column that nothing holds from the side buckles unless its stiffness goes as the cube of its height (Greenhill).
double slenderness(const Thing& a, const Thing& b, double load) {
  if (a.contacts > 2 || b.contacts > 2 || a.inverseInertia == 0 || a.reach == 0 || a.pull == Vec2{}) return 1;
  const double storeys = load * std::min(a.inverseMass, b.inverseMass) / quickLength(a.pull);
  return std::max(1.0, storeys * storeys / 20);
}

/// A saved state may hold anything.
float carriedOver(float force, float h) { return std::abs(force) < 1e30F ? force * h : 0; }

}  // namespace

bool Contacts::isCurrent(const KeptContact& contact) const {
  const auto& before = WorldAccess::memory(step_->world).generations;
  return generationAt(before, ThingKind::Body, contact.a) == generationAt(generations_, ThingKind::Body, contact.a) &&
         generationAt(before, contact.kind, contact.b) == generationAt(generations_, contact.kind, contact.b);
}

void Contacts::prepare(Scene& scene, const WorldStep& step, const Pace& pace, std::size_t solids) {
  step_ = &step;
  h_ = static_cast<float>(pace.h);
  rebounds_ = false;
  lasting_ = 0;
  links_.clear();
  kept_.clear();
  for (Batches& each : batches_) each.clear(solids);
  const World& world = step.world;
  const detail::WorldMemory& memory = WorldAccess::memory(step.world);
  generations_[0] = PoolAccess::generations(world.bodies);
  generations_[1] = PoolAccess::generations(world.walls);
  generations_[2] = PoolAccess::generations(world.flippers);
  generations_[3] = PoolAccess::generations(world.characters);
  const bool sameThings = std::ranges::equal(generations_, memory.generations);

  old_.resize(memory.contacts.size());
  for (std::size_t index = 0; index < old_.size(); ++index) old_[index].takeFrom(memory.contacts[index]);
  auto old = old_.begin();
  for (int index = 0; index < std::ssize(scene.bodyPieces()); ++index) {
    if (scene.neighbours(index).empty()) continue;
    const Piece& one = scene.piece(index);
    const Thing& a = scene.things[one.thing];
    if (!a.awake && !a.asleep) continue;
    for (const int later :
         scene.neighbours(std::min<int>(index + 4, static_cast<int>(scene.bodyPieces().size()) - 1))) {
      detail::prefetchWhole(&scene.piece(later));
      detail::prefetchWhole(&scene.things[scene.thingOf(later)]);
    }
    for (const int neighbour : scene.neighbours(index)) {
      const Piece& other = scene.piece(neighbour);
      const KeptContact key{one.place, other.place, one.part, other.part, scene.things[other.thing].kind};
      const auto order = key.order();
      while (old != old_.end() && old->order() < order) ++old;
      const bool known = old != old_.end() && old->order() == order && (sameThings || isCurrent(key));
      if (!a.awake) {
        if (known) kept_.push_back(*old);
        lasting_ += known;
        continue;
      }
      Manifold found = findTouch(scene, index, neighbour, step, known && old->touching());
      if (found.count == 0) continue;
      KeptContact& kept = kept_.emplace_back();
      std::tie(kept.a, kept.b, kept.partOfA, kept.partOfB, kept.kind) =
          std::tie(one.place, other.place, one.part, other.part, key.kind);
      ++scene.things[one.thing].contacts;
      ++scene.things[other.thing].contacts;
      Thing& b = scene.things[other.thing];
      if (b.movable && easeApart(found, scene.things[one.thing], b, known ? &*old : nullptr)) kept.grasp = Grasp::Sunk;
      add(scene, one, other, found, known ? &*old : nullptr);
    }
  }
}

void Contacts::add(const Scene& scene, const Piece& one, const Piece& other, const Manifold& found,
                   const KeptContact* before) {
  const Thing& a = scene.things[one.thing];
  const Thing& b = scene.things[other.thing];
  Batches& batches = batches_[!b.movable];
  // Field by field: copying what has just been written in pieces would stall the processor.
  Link& link = links_.emplace_back();
  link.a = one.thing;
  link.b = other.thing;
  link.place = batches.add(a.solid, b.solid, b.movable);
  link.kept = static_cast<std::uint32_t>(kept_.size() - 1);
  link.grounded = !b.movable;
  link.wasTouching = before && before->touching();
  link.point = found.middle();
  soft::ContactBatch& batch = batches[link.place];
  const int lane = link.place.lane;
  const Vec2 normal = found.normal;
  batch.massA[lane] = a.inverseMass;
  batch.massB[lane] = b.inverseMass;
  batch.inertiaA[lane] = a.inverseInertia;
  batch.inertiaB[lane] = b.inverseInertia;
  batch.normalX[lane] = static_cast<float>(normal.x);
  batch.normalY[lane] = static_cast<float>(normal.y);
  batch.grip[lane] = a.rootOfGrip * b.rootOfGrip;
  batch.fastestPush[lane] = 16 * std::max(a.inner, b.movable ? b.inner : 0);

  const double approach = dot(b.velocity - a.velocity, normal);
  const double pull = b.movable ? 0 : dot(b.pull - a.pull, normal);
  for (int k = 0; k < found.count; ++k) {
    const auto& [place, gap, id] = found.points[k];
    soft::ContactBatch::Point& point = batch.points[k];
    const Vec2 fromA = place + normal * (gap + dot(found.ahead, normal)) - found.ahead - a.center;
    const Vec2 fromB = b.solid == 0 ? Vec2{} : place - b.center;
    const auto armA = point.armA[lane] = static_cast<float>(cross(fromA, normal));
    const auto armB = point.armB[lane] = static_cast<float>(cross(fromB, normal));
    point.sideArmA[lane] = static_cast<float>(dot(fromA, normal));
    point.sideArmB[lane] = static_cast<float>(dot(fromB, normal));
    point.mass[lane] = 1;
    point.startGap[lane] = static_cast<float>(gap);
    kept_.back().ids[k] = id;
    if (const int same = before && before->ids[0] != id; before && before->ids[same] == id) {
      point.pressing[lane] = carriedOver(before->pressing[same], h_);
      point.rubbing[lane] = carriedOver(before->rubbing[same], h_);
      link.loadBefore += before->pressing[same];
    }

    const double closing = approach + b.spin * armB - a.spin * armA;
    link.closing = std::max(link.closing, static_cast<float>(closing));
    if (b.kick > 0) {
      point.rebound[lane] = b.kick;
      rebounds_ = link.strikes = true;
    }
    // Slower than this, it is only weight. Bouncing that back would keep piles trembling.
    const double weight = (std::abs(a.pull.x) + std::abs(a.pull.y)) * (a.plain ? 2 : 4) * step_->dt;
    if (closing <= weight + 1e-3 || (closing < a.body->restSpeed && (weight > 0 || link.wasTouching))) continue;
    link.strikes = true;
    const double restitution =
        b.kind == ThingKind::Edge && !a.bounces ? 0 : step_->world.restitution * a.restitution * b.restitution;
    const double impact = std::sqrt(std::max(0.0, closing * closing + 2 * pull * std::max(gap, 0.0)));
    point.rebound[lane] = std::max(b.kick, static_cast<float>(restitution * impact));
    rebounds_ |= restitution > 0;
  }
  if (found.count == 1) kept_.back().ids[1] = noPoint;
}

void Contacts::solve(soft::Pass pass, soft::Solids& solids, const Pace& pace) {
  soft::solveContacts(pass, batches_[0].all(), solids, pace.ofContacts(), h_);
  soft::solveContacts(pass, batches_[1].all(), solids, pace.ofGround(), h_);
}

void Contacts::rebound(soft::Solids& solids) {
  constexpr int passes = 3;
  for (int pass = 0; rebounds_ && pass < passes; ++pass) {
    for (Batches& each : batches_) soft::solveContacts(soft::Pass::Rebound, each.all(), solids, {}, h_);
  }
}

Collision Contacts::describe(const KeptContact& contact, const std::vector<std::uint64_t> (&generations)[4]) const {
  Collision made{.a = {contact.a, generationAt(generations, ThingKind::Body, contact.a)}};
  const std::uint64_t generation = generationAt(generations, contact.kind, contact.b);
  const auto columns = static_cast<std::uint32_t>(std::max(1, step_->world.grid.columns()));
  constexpr Vec2 inward[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
  switch (contact.kind) {
    case ThingKind::Body: made.b = {contact.b, generation}; break;
    case ThingKind::Wall: made.wall = {contact.b, generation}; break;
    case ThingKind::Flipper: made.flipper = {contact.b, generation}; break;
    case ThingKind::Character: made.character = {contact.b, generation}; break;
    case ThingKind::Edge: made.normal = inward[contact.b % 4]; break;
    case ThingKind::Tile:
      made.cell = GridCell{static_cast<int>(contact.b % columns), static_cast<int>(contact.b / columns)};
      break;
  }
  return made;
}

void Contacts::report(const Scene& scene, const Link& link, double impulse) {
  World& world = step_->world;
  detail::WorldMemory& memory = WorldAccess::memory(world);
  const KeptContact& contact = kept_[link.kept];
  const soft::ContactBatch& batch = batches_[link.grounded][link.place];
  Collision event = describe(contact, generations_);
  event.point = link.point;
  event.normal = {batch.normalX[link.place.lane], batch.normalY[link.place.lane]};
  event.speed = link.closing;
  event.impulse = impulse;
  // A pair may meet at several parts. Its events are next to each other, but for those of a body's other neighbours.
  const auto addOnce = [&](std::vector<Collision>& events) {
    for (auto each = events.rbegin(); each != events.rend() && each->a == event.a; ++each) {
      if (each->b != event.b || each->wall != event.wall || each->flipper != event.flipper ||
          each->character != event.character || each->cell.has_value() != event.cell.has_value() ||
          (contact.kind == ThingKind::Edge && each->normal != event.normal))
        continue;
      each->impulse += impulse;
      return;
    }
    events.push_back(event);
  };
  if (!link.wasTouching && !(isCurrent(contact) && touchesIn(old_, contact))) addOnce(memory.began);
  if (impulse == 0) return;

  if (!event.wall && !event.flipper) {
    if (link.strikes || (scene.things[link.a].plain && scene.things[link.b].plain))
      addOnce(WorldAccess::collisions(world));
    return;
  }
  std::vector<WallHit>& hits = WorldAccess::wallHits(world);
  if (!link.strikes) return;
  if (hits.empty() || std::tie(hits.back().body, hits.back().wall, hits.back().flipper) !=
                          std::tie(event.a, event.wall, event.flipper)) {
    const int tag = event.wall ? world.walls.find(event.wall)->tag : world.flippers.find(event.flipper)->tag;
    hits.push_back({event.a, event.wall, event.flipper, tag, event.point, event.normal, event.speed});
  }
  hits.back().impulse += impulse;
}

void Contacts::reportEnded() {
  detail::WorldMemory& memory = WorldAccess::memory(step_->world);
  const bool sameThings = std::ranges::equal(generations_, memory.generations);
  auto now = kept_.begin();
  for (const KeptContact& old : old_) {
    const auto order = old.order();
    while (now != kept_.end() && now->order() < order) ++now;
    const bool goesOn = now != kept_.end() && now->order() == order && now->touching();
    if (!old.touching() || ((sameThings || isCurrent(old)) && (goesOn || touchesIn(kept_, old)))) continue;
    memory.ended.push_back(describe(old, memory.generations));
  }
}

void Contacts::finish(Scene& scene, const WorldStep& step, Pace& pace) {
  const float perSecond = 1 / h_;
  for (const Link& link : links_) {
    Thing& a = scene.things[link.a];
    Thing& b = scene.things[link.b];
    KeptContact& contact = kept_[link.kept];
    const soft::ContactBatch& batch = batches_[link.grounded][link.place];
    const int lane = link.place.lane;
    if (lane == 0) batches_[link.grounded].fetchAhead(link.place);
    float impulse = 0;
    for (const int k : {0, 1}) {
      contact.pressing[k] = batch.points[k].pressing[lane] * perSecond;
      contact.rubbing[k] = batch.points[k].rubbing[lane] * perSecond;
      impulse += batch.points[k].total[lane] + (rebounds_ ? batch.points[k].bounced[lane] : 0);
    }
    if (!isFinite(impulse + contact.rubbing[0] + contact.rubbing[1])) [[unlikely]] {
      contact = {contact.a, contact.b, contact.partOfA, contact.partOfB, contact.kind};
      continue;
    }
    const auto gap = [&] {
      return std::min(batch.points[0].gap[lane], batch.points[contact.ids[1] != noPoint].gap[lane]);
    };
    if (!contact.touching() && (impulse > 0 || gap() < touchingGapOf(a, b) * (link.wasTouching ? 4 : 1)))
      contact.grasp = Grasp::Touching;
    if (!contact.touching()) continue;
    lasting_ += link.wasTouching;
    a.touched |= impulse > 0;
    b.touched |= impulse > 0;
    if (!link.grounded && a.plain && a.pull != Vec2{}) a.piled = true;
    if (!link.grounded && pace.canBeFirmer) {
      const float load = std::min(link.loadBefore, contact.pressing[0] + contact.pressing[1]);
      pace.noteStrain(load * (a.inverseMass + b.inverseMass) / std::min(a.inner, b.inner) * slenderness(a, b, load));
    }
    if (!link.wasTouching || link.strikes || a.plain) report(scene, link, impulse);
  }
  std::erase_if(kept_, [](const KeptContact& contact) { return !contact.touching(); });
  if (lasting_ < old_.size()) reportEnded();
  detail::WorldMemory& memory = WorldAccess::memory(step.world);
  memory.contacts.resize(kept_.size());
  for (std::size_t index = 0; index < kept_.size(); ++index) kept_[index].storeIn(memory.contacts[index]);
  for (std::size_t kind = 0; kind < std::size(generations_); ++kind) {
    memory.generations[kind].assign(generations_[kind].begin(),
                                    kept_.empty() ? generations_[kind].begin() : generations_[kind].end());
  }
}

}  // namespace gesso
