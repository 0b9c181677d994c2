// Only operations that IEEE 754 defines to the bit are used here. `Min` and `Max` are not: processors differ on zeros.

#include "sim/physics/soft_step.hpp"

#include <utility>

#if !defined(GESSO_RUNTIME_DISPATCH) && !defined(HWY_COMPILE_ONLY_STATIC)
#define HWY_COMPILE_ONLY_STATIC
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/physics/soft_step.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gesso::soft::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, lanes> floats;
constexpr hn::Full128<float> quad;
constexpr int width = static_cast<int>(hn::MaxLanes(floats));
using Floats = hn::Vec<decltype(floats)>;

HWY_INLINE Floats all(float value) { return hn::Set(floats, value); }
HWY_INLINE Floats larger(Floats a, Floats b) { return hn::IfThenElse(a > b, a, b); }
HWY_INLINE Floats smaller(Floats a, Floats b) { return hn::IfThenElse(a < b, a, b); }

/// One of each field of `width` rows.
struct Rows {
  Floats x, y, z, w;
};

/// Swaps rows and columns within each group of four lanes.
HWY_INLINE Rows transposed(const Rows& in) {
  const Floats a = hn::InterleaveLower(floats, in.x, in.z);
  const Floats b = hn::InterleaveLower(floats, in.y, in.w);
  const Floats c = hn::InterleaveUpper(floats, in.x, in.z);
  const Floats d = hn::InterleaveUpper(floats, in.y, in.w);
  return {hn::InterleaveLower(floats, a, b), hn::InterleaveUpper(floats, a, b), hn::InterleaveLower(floats, c, d),
          hn::InterleaveUpper(floats, c, d)};
}

template <typename Tag>
HWY_INLINE hn::Vec<Tag> loadRows(Tag tag, const Row* rows, const std::int32_t* places) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::Load(tag, &rows[places[0]].x);
  } else {
    return hn::Combine(tag, hn::Load(quad, &rows[places[4]].x), hn::Load(quad, &rows[places[0]].x));
  }
}

template <typename Tag>
HWY_INLINE void storeRows(Tag tag, hn::Vec<Tag> value, Row* rows, const std::int32_t* places) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    hn::Store(value, tag, &rows[places[0]].x);
  } else {
    hn::Store(hn::LowerHalf(quad, value), quad, &rows[places[0]].x);
    hn::Store(hn::UpperHalf(hn::Half<Tag>(), value), quad, &rows[places[4]].x);
  }
}

HWY_INLINE Rows gather(const Row* rows, const std::int32_t* places) {
  return transposed({loadRows(floats, rows, places), loadRows(floats, rows, places + 1),
                     loadRows(floats, rows, places + 2), loadRows(floats, rows, places + 3)});
}

HWY_INLINE void scatter(const Rows& fields, Row* rows, const std::int32_t* places) {
  const Rows each = transposed(fields);
  storeRows(floats, each.x, rows, places);
  storeRows(floats, each.y, rows, places + 1);
  storeRows(floats, each.z, rows, places + 2);
  storeRows(floats, each.w, rows, places + 3);
}

/// Neighbouring batches share bodies, so the two halves take turns, and the processor need not wait between them.
template <typename Batch>
HWY_INLINE Batch& inTurn(std::span<Batch> batches, std::size_t turn) {
  return batches[turn / 2 + turn % 2 * ((batches.size() + 1) / 2)];
}

/// The two bodies of each of `width` constraints, from lane `at` on.
class Bodies {
 public:
  HWY_INLINE Bodies(const Pairs& pairs, int at, Row* velocities)
      : a(gather(velocities, pairs.a + at)),
        b(gather(velocities, pairs.b + at)),
        pairs_(pairs),
        at_(at),
        velocities_(velocities) {}

  HWY_INLINE Floats get(const float (&field)[lanes]) const { return hn::Load(floats, field + at_); }
  HWY_INLINE void set(float (&field)[lanes], Floats value) const { hn::Store(value, floats, field + at_); }

  HWY_INLINE Floats speed(Floats x, Floats y, Floats armA, Floats armB) const {
    return ((a.x - b.x) * x + (a.y - b.y) * y) + (a.z * armA - b.z * armB);
  }
  /// `b` gets the opposite.
  HWY_INLINE void push(Floats x, Floats y, Floats turnA, Floats turnB) {
    a = {a.x + x * get(pairs_.massA), a.y + y * get(pairs_.massA), a.z + turnA * get(pairs_.inertiaA), a.w};
    b = {b.x - x * get(pairs_.massB), b.y - y * get(pairs_.massB), b.z - turnB * get(pairs_.inertiaB), b.w};
  }
  HWY_INLINE void store() const {
    scatter(a, velocities_, pairs_.a + at_);
    scatter(b, velocities_, pairs_.b + at_);
  }

  Rows a;
  Rows b;

 private:
  const Pairs& pairs_;
  int at_;
  Row* velocities_;
};

/// The `mass` of a point that is in use comes as 1.
HWY_INLINE void weighContacts(ContactBatch& batch, const Bodies& bodies) {
  const Floats both = bodies.get(batch.massA) + bodies.get(batch.massB);
  const auto ease = [&](const auto& oneA, const auto& otherA, const auto& oneB, const auto& otherB) HWY_ATTR {
    return both + (bodies.get(batch.inertiaA) * bodies.get(oneA) * bodies.get(otherA) +
                   bodies.get(batch.inertiaB) * bodies.get(oneB) * bodies.get(otherB));
  };
  for (ContactBatch::Point& point : batch.points) {
    const auto used = bodies.get(point.mass) > all(0);
    bodies.set(point.mass, hn::IfThenElseZero(used, all(1) / ease(point.armA, point.armA, point.armB, point.armB)));
    bodies.set(point.sideMass,
               hn::IfThenElseZero(used, all(1) / ease(point.sideArmA, point.sideArmA, point.sideArmB, point.sideArmB)));
    bodies.set(point.gap, bodies.get(point.startGap));
  }
  // Two points of bodies that do not turn are one and the same to the solver, which needs them to differ a little.
  const auto& [first, second] = batch.points;
  const Floats coupling = all(0.999F) * ease(first.armA, second.armA, first.armB, second.armB);
  const Floats share = coupling * bodies.get(first.mass);
  const Floats own = bodies.get(second.mass) / (all(1) - share * coupling * bodies.get(second.mass));
  bodies.set(batch.coupling, coupling);
  bodies.set(batch.secondBySecond, own);
  bodies.set(batch.secondByFirst, own * share);
}

HWY_INLINE void repeatContacts(const ContactBatch& batch, Bodies& bodies) {
  const Floats x = bodies.get(batch.normalX);
  const Floats y = bodies.get(batch.normalY);
  for (const ContactBatch::Point& point : batch.points) {
    const Floats pressing = bodies.get(point.pressing);
    const Floats rubbing = bodies.get(point.rubbing);
    bodies.push(x * pressing - y * rubbing, y * pressing + x * rubbing,
                bodies.get(point.armA) * pressing + bodies.get(point.sideArmA) * rubbing,
                bodies.get(point.armB) * pressing + bodies.get(point.sideArmB) * rubbing);
  }
}

HWY_INLINE void measureGaps(ContactBatch& batch, const Bodies& bodies, const Row* moves, int at) {
  const Rows a = gather(moves, batch.a + at);
  const Rows b = gather(moves, batch.b + at);
  const Floats apart = (a.x - b.x) * bodies.get(batch.normalX) + (a.y - b.y) * bodies.get(batch.normalY);
  for (ContactBatch::Point& point : batch.points)
    bodies.set(point.gap,
               (bodies.get(point.startGap) + apart) + (a.z * bodies.get(point.armA) - b.z * bodies.get(point.armB)));
}

/// Two values, one for each point of a contact.
struct Both {
  Floats first, second;
};

/// A speed that nothing reaches, for a point that is to be left out.
constexpr float anySpeed = 1e12F;

/// Replaces the impulses `held` by those that leave each point closing no faster than is `allowed`. Solving the two
/// together keeps a stack from rocking. If one of them would have to pull, the last two lines leave it at 0.
HWY_INLINE Both press(const ContactBatch& batch, Bodies& bodies, const Both& held, const Both& allowed, Floats kept) {
  const Floats zero = all(0);
  const Floats x = bodies.get(batch.normalX);
  const Floats y = bodies.get(batch.normalY);
  const Both armA{bodies.get(batch.points[0].armA), bodies.get(batch.points[1].armA)};
  const Both armB{bodies.get(batch.points[0].armB), bodies.get(batch.points[1].armB)};
  const Both spare{bodies.speed(x, y, armA.first, armB.first) + allowed.first,
                   bodies.speed(x, y, armA.second, armB.second) + allowed.second};
  const Floats coupling = bodies.get(batch.coupling);
  const Floats guess =
      larger(bodies.get(batch.secondByFirst) * spare.first - bodies.get(batch.secondBySecond) * spare.second,
             zero - held.second);
  const Floats first = larger(held.first - bodies.get(batch.points[0].mass) * (spare.first + coupling * guess), zero);
  const Floats second =
      larger(held.second - bodies.get(batch.points[1].mass) * (spare.second + coupling * (first - held.first)), zero);

  const Both after{first * kept, second * kept};
  const Both change{after.first - held.first, after.second - held.second};
  const Floats sum = change.first + change.second;
  bodies.push(x * sum, y * sum, armA.first * change.first + armA.second * change.second,
              armB.first * change.first + armB.second * change.second);
  return after;
}

template <Pass Kind>
HWY_INLINE Floats allowedAt(const ContactBatch& batch, const ContactBatch::Point& point, const Bodies& bodies,
                            Softness softness, float perSecond) {
  const Floats zero = all(0);
  if constexpr (Kind == Pass::Rebound)
    return hn::IfThenElse(bodies.get(point.total) > zero, zero - bodies.get(point.rebound), all(anySpeed));
  // Across a gap, they may close just fast enough to meet.
  const Floats gap = bodies.get(point.gap);
  Floats closing = gap * all(perSecond);
  // What has yet to meet is left to the next step, which then knows its whole speed.
  if constexpr (Kind == Pass::LastRelax)
    closing = hn::IfThenElse(bodies.get(point.total) + bodies.get(point.pressing) == zero, all(anySpeed), closing);
  const Floats parting =
      Kind == Pass::Push ? larger(gap * all(softness.rate), zero - bodies.get(batch.fastestPush)) : zero;
  return hn::IfThenElse(gap > zero, closing, parting);
}

template <Pass Kind>
HWY_INLINE void pressContacts(ContactBatch& batch, Bodies& bodies, Softness softness, float perSecond) {
  auto& [one, other] = batch.points;
  const auto field = Kind == Pass::Rebound ? &ContactBatch::Point::bounced : &ContactBatch::Point::pressing;
  Floats kept = all(1);
  if constexpr (Kind == Pass::Push) {
    // Both points give alike, or a box would rock as one of them comes to touch.
    const Floats nearest =
        smaller(bodies.get(one.gap), hn::IfThenElse(bodies.get(other.mass) > all(0), bodies.get(other.gap), all(1)));
    const Floats leak =
        hn::IfThenElse(bodies.get(batch.inertiaA) > all(0), all(softness.leak), all(softness.uprightLeak));
    kept = all(1) - hn::IfThenZeroElse(nearest > all(0), leak);
  }
  const Both after = press(batch, bodies, {bodies.get(one.*field), bodies.get(other.*field)},
                           {allowedAt<Kind>(batch, one, bodies, softness, perSecond),
                            allowedAt<Kind>(batch, other, bodies, softness, perSecond)},
                           kept);
  bodies.set(one.*field, after.first);
  bodies.set(other.*field, after.second);
  if constexpr (Kind == Pass::Relax || Kind == Pass::LastRelax) {
    bodies.set(one.total, bodies.get(one.total) + after.first);
    bodies.set(other.total, bodies.get(other.total) + after.second);
  }
}

HWY_INLINE void rubContacts(ContactBatch& batch, Bodies& bodies) {
  const Floats x = all(0) - bodies.get(batch.normalY);
  const Floats y = bodies.get(batch.normalX);
  for (ContactBatch::Point& point : batch.points) {
    const Floats armA = bodies.get(point.sideArmA);
    const Floats armB = bodies.get(point.sideArmB);
    const Floats before = bodies.get(point.rubbing);
    const Floats most = bodies.get(batch.grip) * bodies.get(point.pressing);
    const Floats wanted = before - bodies.get(point.sideMass) * bodies.speed(x, y, armA, armB);
    const Floats after = larger(smaller(wanted, most), all(0) - most);
    const Floats change = after - before;
    bodies.set(point.rubbing, after);
    bodies.push(x * change, y * change, armA * change, armB * change);
  }
}

template <Pass Kind>
void passOverContacts(std::span<ContactBatch> batches, Solids& solids, Softness softness, float h) {
  Row* const velocities = solids.velocities.data();
  const Row* const moves = solids.moves.data();
  const float perSecond = 1 / h;
  for (std::size_t turn = 0; turn < batches.size(); ++turn) {
    ContactBatch& batch = inTurn(batches, turn);
    for (int at = 0; at < lanes; at += width) {
      Bodies bodies(batch, at, velocities);
      if constexpr (Kind == Pass::Start || Kind == Pass::Repeat) {
        if constexpr (Kind == Pass::Start) weighContacts(batch, bodies);
        repeatContacts(batch, bodies);
      } else if constexpr (Kind == Pass::Rebound) {
        pressContacts<Kind>(batch, bodies, softness, perSecond);
      } else {
        if constexpr (Kind != Pass::Push) measureGaps(batch, bodies, moves, at);
        pressContacts<Kind>(batch, bodies, softness, perSecond);
        if constexpr (Kind != Pass::Push) rubContacts(batch, bodies);
      }
      bodies.store();
    }
  }
}

void contactKernel(Pass pass, std::span<ContactBatch> batches, Solids& solids, Softness softness, float h) {
  switch (pass) {
    case Pass::Start: return passOverContacts<Pass::Start>(batches, solids, softness, h);
    case Pass::Repeat: return passOverContacts<Pass::Repeat>(batches, solids, softness, h);
    case Pass::Push: return passOverContacts<Pass::Push>(batches, solids, softness, h);
    case Pass::Relax: return passOverContacts<Pass::Relax>(batches, solids, softness, h);
    case Pass::LastRelax: return passOverContacts<Pass::LastRelax>(batches, solids, softness, h);
    case Pass::Rebound: return passOverContacts<Pass::Rebound>(batches, solids, softness, h);
  }
}

HWY_INLINE void holdPins(Pass pass, PinBatch& batch, Bodies& bodies, const Rows& poseA, const Rows& poseB,
                         Softness softness) {
  const Floats ax = bodies.get(batch.armAX) * poseA.z - bodies.get(batch.armAY) * poseA.w;
  const Floats ay = bodies.get(batch.armAX) * poseA.w + bodies.get(batch.armAY) * poseA.z;
  const Floats bx = bodies.get(batch.armBX) * poseB.z - bodies.get(batch.armBY) * poseB.w;
  const Floats by = bodies.get(batch.armBX) * poseB.w + bodies.get(batch.armBY) * poseB.z;
  Floats x = bodies.get(batch.impulseX);
  Floats y = bodies.get(batch.impulseY);
  if (pass != Pass::Repeat) {
    const Floats rate = all(pass == Pass::Push ? softness.rate : 0);
    const Floats leak = all(pass == Pass::Push ? softness.leak : 0);
    const Floats errorX = (bodies.get(batch.startErrorX) + (poseA.x - poseB.x)) +
                          ((ax - bodies.get(batch.armAX)) - (bx - bodies.get(batch.armBX)));
    const Floats errorY = (bodies.get(batch.startErrorY) + (poseA.y - poseB.y)) +
                          ((ay - bodies.get(batch.armAY)) - (by - bodies.get(batch.armBY)));
    const Floats speedX = (bodies.a.x - bodies.b.x) - (bodies.a.z * ay - bodies.b.z * by) + errorX * rate;
    const Floats speedY = (bodies.a.y - bodies.b.y) + (bodies.a.z * ax - bodies.b.z * bx) + errorY * rate;
    const Floats mass = bodies.get(batch.massA) + bodies.get(batch.massB);
    const Floats inertiaA = bodies.get(batch.inertiaA);
    const Floats inertiaB = bodies.get(batch.inertiaB);
    const Floats xx = mass + (inertiaA * ay * ay + inertiaB * by * by);
    const Floats yy = mass + (inertiaA * ax * ax + inertiaB * bx * bx);
    const Floats xy = inertiaA * ax * ay + inertiaB * bx * by;
    const Floats determinant = xx * yy - xy * xy;
    const Floats scale = hn::IfThenElseZero(determinant > all(0), (all(1) - leak) / determinant);
    const Floats changeX = all(0) - scale * (yy * speedX + xy * speedY) - leak * x;
    const Floats changeY = all(0) - scale * (xy * speedX + xx * speedY) - leak * y;
    bodies.set(batch.impulseX, x + changeX);
    bodies.set(batch.impulseY, y + changeY);
    x = changeX;
    y = changeY;
  }
  bodies.set(batch.totalX, bodies.get(batch.totalX) + x);
  bodies.set(batch.totalY, bodies.get(batch.totalY) + y);
  bodies.push(x, y, ax * y - ay * x, bx * y - by * x);
}

void pinKernel(Pass pass, std::span<PinBatch> batches, Solids& solids, Softness softness) {
  Row* const velocities = solids.velocities.data();
  const Row* const poses = solids.poses.data();
  for (std::size_t turn = 0; turn < batches.size(); ++turn) {
    PinBatch& batch = inTurn(batches, turn);
    for (int at = 0; at < lanes; at += width) {
      Bodies bodies(batch, at, velocities);
      holdPins(pass, batch, bodies, gather(poses, batch.a + at), gather(poses, batch.b + at), softness);
      bodies.store();
    }
  }
}

void addScaled(std::vector<Row>& sums, const std::vector<Row>& added, float scale) {
  Row* const to = sums.data();
  const Row* const from = added.data();
  for (std::size_t index = 0, count = sums.size(); index < count; ++index)
    hn::Store(hn::Load(quad, &to[index].x) + hn::Load(quad, &from[index].x) * hn::Set(quad, scale), quad, &to[index].x);
}

}  // namespace gesso::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gesso::soft {

HWY_EXPORT(contactKernel);
HWY_EXPORT(pinKernel);

void solveContacts(Pass pass, std::span<ContactBatch> batches, Solids& solids, Softness softness, float h) {
  HWY_DYNAMIC_DISPATCH(contactKernel)(pass, batches, solids, softness, h);
}

void solvePins(Pass pass, std::span<PinBatch> batches, Solids& solids, Softness softness) {
  HWY_DYNAMIC_DISPATCH(pinKernel)(pass, batches, solids, softness);
}

HWY_EXPORT(addScaled);

void accelerate(Solids& solids) { HWY_DYNAMIC_DISPATCH(addScaled)(solids.velocities, solids.gains, 1); }

void accelerateAsBefore(Solids& solids) {
  for (std::size_t index = 0; index < solids.velocities.size(); ++index) {
    Row& now = solids.velocities[index];
    const Row before = std::exchange(solids.before[index], now);
    now = {now.x + (now.x - before.x), now.y + (now.y - before.y), now.z + (now.z - before.z)};
  }
}

void advance(Solids& solids, float h) {
  HWY_DYNAMIC_DISPATCH(addScaled)(solids.moves, solids.velocities, h);
  for (std::size_t index = 0; index < solids.poses.size(); ++index) {
    // The tangent of half the turn gives a rotation of length 1, with no root to take.
    const float half = solids.velocities[index].z * h / 2;
    const float tangent = half * (1 + half * half * (1.0F / 3 + half * half * (2.0F / 15)));
    const float scale = 2 / (1 + tangent * tangent);
    const float cosine = scale - 1;
    const float sine = scale * tangent;
    Row& pose = solids.poses[index];
    pose = {solids.moves[index].x, solids.moves[index].y, pose.z * cosine - pose.w * sine,
            pose.w * cosine + pose.z * sine};
  }
}

}  // namespace gesso::soft
#endif
