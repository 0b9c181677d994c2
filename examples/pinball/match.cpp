#include "match.hpp"

#include <algorithm>
#include <cmath>

namespace pinball {
namespace {

constexpr Vec2 centerOfPlay{middle, 560};

}  // namespace

void Match::update(double dt, const Controls& controls, Random& random) {
  events.clear();
  workFlippers(controls);
  workPlunger(dt, controls.plunger);
  shaking_ = moveToward(shaking_, 0, dt / 2);
  if (controls.nudge && !tilted && !over) nudge(random);

  table.world.update(dt);
  for (const WallHit& hit : table.world.wallHits()) meet(hit);
  for (const Collision& clash : table.world.collisions()) {
    if (clash.speed > 100) award(Happening::Knock, clash.point, 0, static_cast<int>(clash.speed));
  }
  turnSpinner(dt);
  drainBalls();

  ballSave.update(dt);
  comboWindow_.update(dt);
  if (targetsReset_.update(dt)) {
    for (int i = 0; i < targetCount; ++i) table.setTarget(i, true);
  }
  if (captive.update(dt)) {
    table.addBall(blackHole, {random.between(-176, -164), 480});  // Toward the right flipper.
    award(Happening::Eject, blackHole, 0);
  }
  if (nextBall_.update(dt)) {
    over = ball == ballsPerGame && extraBalls == 0;
    if (over) return award(Happening::GameOver, centerOfPlay, 0);
    extraBalls > 0 ? --extraBalls : ++ball;
    beginBall();
  }
}

void Match::beginBall() {
  table.serve();
  multiplier = 1;
  bonus_ = 0;
  skillLane = ball % 2 * 2;
  shields = {true, true};
  tilted = launched_ = false;
}

void Match::endBall() {
  award(Happening::Bonus, centerOfPlay, tilted ? 0 : bonus_ * multiplier, multiplier);
  nextBall_ = Timer::after(2.2);
}

void Match::workFlippers(const Controls& controls) {
  for (const int side : {0, 1}) {
    Flipper& flipper = table.flipper(side);
    const bool raised = controls.flippers[side] && !tilted && !over;
    if (std::exchange(flipper.raised, raised) || !raised) continue;
    award(Happening::Flip, flipper.pivot, 0, side);
    // As on most tables, the flippers also move the lights of the top lanes.
    std::ranges::rotate(lanesLit, lanesLit.begin() + 1 + side);
    if (skillLane) skillLane = (*skillLane + 2 - side) % 3;
  }
}

void Match::workPlunger(double dt, bool held) {
  if (ballsToLaunch_ > 0 && table.laneIsEmpty()) {
    --ballsToLaunch_;
    table.serve();
    launchByItself_ = true;
  }
  if (launchByItself_ ? pull < 0.6 : held) {
    pull = moveToward(pull, 1, dt);
    return table.pullPlunger(pull);
  }
  launchByItself_ = false;
  if (pull == 0 || !table.releasePlunger(std::exchange(pull, 0))) return;
  award(Happening::Launch, plungerTop, 0);
  if (!std::exchange(launched_, true)) ballSave = Timer::after(14);
}

void Match::nudge(Random& random) {
  const Vec2 jolt{random.between(-90, 90), -130};
  for (Body& each : table.world.bodies) each.velocity += jolt;
  award(Happening::Nudge, centerOfPlay, 0);
  shaking_ += 1;
  if (shaking_ <= 1.5 || table.world.bodies.empty()) return;
  tilted = shaking_ > 2.6 && launched_;
  if (tilted) ballSave.cancel();
  award(tilted ? Happening::Tilt : Happening::Danger, centerOfPlay, 0);
}

void Match::turnSpinner(double dt) {
  const double before = std::floor(spinnerTurns);
  spinnerTurns += spinnerSpeed_ * dt;
  spinnerSpeed_ = moveToward(spinnerSpeed_, 0, 8 * dt);
  if (std::floor(spinnerTurns) == before || tilted || table.world.bodies.empty()) return;
  award(Happening::Spin, lerp(spinnerAxle.from, spinnerAxle.to, 0.5), 250);
  advanceMission(Part::Spinner);
}

void Match::meet(const WallHit& hit) {
  const Part part = partOf(hit.tag);
  const int index = indexOf(hit.tag);
  if (part == Part::Rail || part == Part::Flipper || tilted) {
    if (hit.speed > 220) award(Happening::Knock, hit.point, 0, static_cast<int>(hit.speed));
    return;
  }
  switch (part) {
    case Part::Bumper: award(Happening::Bumper, hit.point, 500, index); break;
    case Part::Sling: award(Happening::Sling, hit.point, 110, index); break;
    case Part::Inlane: award(Happening::Rollover, hit.point, 500); break;
    case Part::Lane: rollOverLane(index); break;
    case Part::Target: dropTargetAt(index); break;
    case Part::Spinner: spinnerSpeed_ = std::max(spinnerSpeed_, hit.speed / 70); return;
    case Part::LeftOrbit:
    case Part::RightOrbit: makeMajorShot(Happening::Orbit, hit.point); break;
    case Part::Hole:
      if (captive.running()) return;
      capture(hit.body);
      break;
    case Part::Shield:
      award(shields[0] && shields[1] ? Happening::Target : Happening::Shields, hit.point, 2'500);
      shields = {true, true};
      break;
    case Part::Outlane:
      if (!std::exchange(shields[index], false)) return award(Happening::Rollover, hit.point, 2'000);
      table.world.bodies.find(hit.body)->velocity = {0, -1250};
      award(Happening::Kickback, hit.point, 1'000, index);
      break;
    default: break;
  }
  skillLane.reset();
  advanceMission(part);
}

void Match::rollOverLane(int index) {
  const bool skilful = skillLane == index;
  award(skilful ? Happening::SkillShot : Happening::Rollover, lanes[index], skilful ? 25'000 : 1'000);
  lanesLit[index] = true;
  if (std::ranges::count(lanesLit, false) > 0) return;
  lanesLit = {};
  multiplier = std::min(multiplier + 1, topMultiplier);
  award(Happening::Multiplier, lanes[1], 10'000, multiplier);
}

void Match::dropTargetAt(int index) {
  if (!table.targetIsUp(index)) return;
  table.setTarget(index, false);
  const Vec2 at = lerp(dropTarget(index).from, dropTarget(index).to, 0.5);
  award(Happening::Target, at, 2'500);
  for (int i = 0; i < targetCount; ++i) {
    if (table.targetIsUp(i)) return;
  }
  targetsReset_ = Timer::after(1.5);
  const bool lights = !multiball && !multiballLit;
  multiballLit |= lights;
  award(lights ? Happening::MultiballLit : Happening::Target, at, 15'000);
}

void Match::capture(Handle<Body> handle) {
  table.world.bodies.remove(handle);
  captive = Timer::after(multiballLit ? 2.2 : 1.2);
  makeMajorShot(Happening::Capture, blackHole);
  if (!std::exchange(multiballLit, false)) return;
  award(Happening::Multiball, blackHole, 25'000);
  startMultiball();
}

void Match::makeMajorShot(Happening what, Vec2 at) {
  combo_ = comboWindow_.running() ? combo_ + 1 : 1;
  comboWindow_ = Timer::after(5);
  award(what, at, 5'000);
  if (multiball) return award(Happening::Jackpot, at, 50'000 + 10'000 * planets);
  if (combo_ > 1) award(Happening::Combo, at, 10'000 * combo_, combo_);
}

void Match::startMultiball() {
  if (!std::exchange(multiball, true)) ballsToLaunch_ += 2;
  multiballLit = false;
  ballSave = Timer::after(15);
}

void Match::advanceMission(Part part) {
  if (part != mission().part || ++progress < mission().count) return;
  progress = 0;
  const int planet = planets++ % static_cast<int>(missions.size());
  award(Happening::Planet, centerOfPlay, 20'000 * planets, planet);
  if (planets == 4) {
    ++extraBalls;
    award(Happening::ExtraBall, centerOfPlay, 0);
  }
  if (planets % missions.size() == 0) {
    award(Happening::Supernova, centerOfPlay, 1'000'000);
    startMultiball();
  }
}

void Match::drainBalls() {
  bool lost = false;
  table.world.bodies.removeIf([&](const Body& each) {
    if (each.position.y < drainY) return false;
    award(ballSave.running() ? Happening::Saved : Happening::Drain, each.position, 0);
    ballSave.running() ? void(++ballsToLaunch_) : void(lost = true);
    if (!multiball) ballSave.cancel();
    return true;
  });
  if (!lost) return;
  const int left = table.world.bodies.size() + ballsToLaunch_ + captive.running();
  multiball &= left > 1;
  if (left == 0) endBall();
}

void Match::award(Happening what, Vec2 at, std::int64_t points, int number) {
  events.push_back({what, at, points, number});
  score += points;
  bonus_ += points / 200 * 10;
}

Controls autopilot(const Match& match, Random& random) {
  Controls controls;
  for (const Body& ball : match.table.world.bodies) {
    if (inPlungerLane(ball.position)) {
      controls.plunger = ball.position.y > 780 && (match.pull < 0.2 || random.chance(0.95));
      continue;
    }
    for (const int side : {0, 1}) {
      const Flipper& flipper = match.table.flipper(side);
      const Vec2 soon = onSide(side, ball.position + ball.velocity * 0.04) - onSide(side, flipper.pivot);
      const bool inReach = soon.x > random.between(20, 110) - std::abs(ball.velocity.y) / 10 && soon.x < 85 &&
                           soon.y > soon.x / 2 - 32 && soon.y < 70;
      controls.flippers[side] |= inReach && ball.velocity.y > 0 && flipper.angle() == flipper.restAngle;
    }
  }
  for (const int side : {0, 1}) {
    const Flipper& flipper = match.table.flipper(side);
    controls.flippers[side] |= flipper.raised && flipper.angle() != flipper.raisedAngle;
  }
  return controls;
}

}  // namespace pinball
