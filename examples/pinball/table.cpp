#include "table.hpp"

#include <algorithm>

namespace pinball {
namespace {

std::vector<Rail> layOutRails() {
  std::vector<Rail> all{
      {RailKind::Frame, {{{11, 930}}, {{11, 97}, 259}, {{529, 97}, 259}, {{529, 930}}}},
      {RailKind::Frame, {{{499, 930}}, {{499, 330}}}},
      {RailKind::Island,
       {{{58, 430}}, {{58, 204}, 208}, {{202, 155}}, {{202, 198}}, {{148, 246}, 50}, {{160, 352}}, {{58, 430}}}},
      {RailKind::Island,
       {{{454, 430}},
        {{454, 200}, 178},
        {{322, 162}},
        {{322, 198}},
        {{376, 246}, 50},
        {{356, 376}},
        {{392, 311}, 18},
        {{430, 328}, 18},
        {{408, 398}},
        {{454, 430}}}},
      {RailKind::Guide, {{{242, 164}}, {{242, 198}}}},
      {RailKind::Guide, {{{282, 164}}, {{282, 198}}}}};
  const Rail leftHalf[] = {{RailKind::Frame, {{{11, 470}}, {{11, 500}, 120}, {{37, 572}}, {{11, 610}}}},
                           {RailKind::Frame, {{{11, 772}}, {{205, 896}}}},
                           {RailKind::Guide, {{{52, 640}}, {{52, 712}, 44}, {{169, 787}}}},
                           {RailKind::Sling, {{{94, 632}}, {{94, 688}}, {{150, 726}}, {{94, 632}}}, 10}};
  for (const int side : {0, 1}) {
    for (Rail rail : leftHalf) {
      for (Corner& corner : rail.corners) corner.at = onSide(side, corner.at);
      all.push_back(rail);
    }
  }
  return all;
}

Vec2 toward(Vec2 from, Vec2 to) { return normalized(to - from); }

LineSegment plungerFace(double pull) {
  const Vec2 center = plungerTop + Vec2{0, plungerTravel * pull};
  return {center - Vec2{12, 0}, center + Vec2{12, 0}};
}

}  // namespace

const std::vector<Rail>& rails() {
  static const std::vector<Rail> all = layOutRails();
  return all;
}

Table::Table() {
  for (const Rail& rail : rails()) addRail(rail);
  for (const LineSegment& gate : gates) world.walls.add({gate, 6, 0.35, 0, true});
  plunger_ = world.walls.add({.shape = plungerFace(0), .restitution = 0.25});

  const auto addSensor = [&](const auto& shape, int tag, bool fromBelow = false) {
    world.walls.add({.shape = shape, .oneWay = fromBelow, .sensor = true, .tag = tag});
  };
  addSensor(spinnerAxle, tagOf(Part::Spinner));
  addSensor(LineSegment{{62, 290}, {28, 290}}, tagOf(Part::LeftOrbit), true);
  addSensor(LineSegment{{486, 310}, {458, 310}}, tagOf(Part::RightOrbit), true);
  addSensor(Circle{blackHole, 8}, tagOf(Part::Hole));
  world.walls.add({.shape = shieldTarget, .thickness = 8, .restitution = 0.4, .tag = tagOf(Part::Shield)});

  for (int i = 0; i < 3; ++i) {
    addSensor(Circle{lanes[i], 2}, tagOf(Part::Lane, i));
    world.walls.add(
        {.shape = Circle{bumpers[i], bumperRadius}, .restitution = 0.5, .kick = 560, .tag = tagOf(Part::Bumper, i)});
  }
  for (int i = 0; i < targetCount; ++i) {
    targets_[i] =
        world.walls.add({.shape = dropTarget(i), .thickness = 8, .restitution = 0.3, .tag = tagOf(Part::Target, i)});
  }
  for (const int side : {0, 1}) {
    addSensor(Circle{onSide(side, {72, 690}), 4}, tagOf(Part::Inlane, side));
    addSensor(Circle{onSide(side, outlane), 6}, tagOf(Part::Outlane, side));
    world.walls.add({.shape = LineSegment{onSide(side, slingFace.from), onSide(side, slingFace.to)},
                     .thickness = 11,
                     .restitution = 0.4,
                     .kick = 480,
                     .tag = tagOf(Part::Sling, side)});
    const auto mirrored = [&](double angle) { return side == 0 ? angle : pi - angle; };
    flippers_[side] = world.flippers.add(FlipperOptions{.pivot = onSide(side, {173, 800}),
                                                        .length = 68,
                                                        .pivotRadius = 11,
                                                        .restAngle = mirrored(0.52),
                                                        .raisedAngle = mirrored(-0.42),
                                                        .speed = 25,
                                                        .restitution = 0.3,
                                                        .tag = tagOf(Part::Flipper, side)});
  }
}

void Table::addRail(const Rail& rail) {
  const auto add = [&](const auto& shape) { world.walls.add({shape, rail.thickness, 0.45}); };
  Vec2 from = rail.corners.front().at;
  for (std::size_t i = 1; i < rail.corners.size(); ++i) {
    const auto [at, radius] = rail.corners[i];
    if (radius == 0) {
      add(LineSegment{std::exchange(from, at), at});
      continue;
    }
    const Vec2 in = toward(from, at);
    const Vec2 out = toward(at, rail.corners[i + 1].at);
    const double turn = math::atan2(cross(in, out), dot(in, out));
    const double cut = radius * std::abs(math::tan(turn / 2));
    const Vec2 inward = perpendicular(in) * sign(turn);
    const double start = math::atan2(-inward.y, -inward.x);
    add(LineSegment{from, at - in * cut});
    add(CircleArc{at - in * cut + inward * radius, radius, start + std::min(turn, 0.0), start + std::max(turn, 0.0)});
    from = at + out * cut;
  }
}

void Table::addBall(Vec2 position, Vec2 velocity) {
  world.add({.position = position, .velocity = velocity, .radius = ballRadius, .drag = 0.15, .restSpeed = 25});
}

void Table::pullPlunger(double pull) { world.walls.find(plunger_)->shape = plungerFace(pull); }

bool Table::releasePlunger(double pull) {
  pullPlunger(0);
  bool struck = false;
  for (Body& ball : world.bodies) {
    if (!inPlungerLane(ball.position) || ball.position.y < plungerTop.y - 2 * ballRadius) continue;
    ball.position.y = std::min(ball.position.y, plungerTop.y - ballRadius);
    ball.velocity = {0, -lerp(1310, 1600, pull)};
    struck = true;
  }
  return struck;
}

bool Table::laneIsEmpty() const {
  return std::ranges::none_of(world.bodies, [](const Body& ball) { return inPlungerLane(ball.position); });
}

}  // namespace pinball
