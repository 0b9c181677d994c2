// Ragdolls: a sandbox on a Tiled level. Tiles, crates, a bridge, a buggy, dolls and a character are all in one `World`.

#include "toys.hpp"

#include <gesso/app/run.hpp>

namespace ragdolls {

struct Sandbox {
  TileMap map{};
  World world{};
  Handle<CharacterMover> hero{};
  Buggy buggy{};
  Handle<Joint> hand{};
  bool driving = false;
  double stride = 0;
  double facing = 1;

  void start(Step& step) {
    *this = {.map = *loadMap("assets/ragdolls/yard.tmx"), .world = World({.gravity = 1100, .restitution = 0.15})};
    world.grid = *makeCollisionGrid(map, "ground");
    for (const MapObject& object : map.layer("things").objects) {
      if (object.type == "crate")
        addCrate(world, Rect{object.position.x, object.position.y, object.size.x, object.size.y});
      if (object.type == "bridge") addBridge(world, object.position, object.position + Vec2{object.size.x, 0});
      if (object.type == "doll") addDoll(world, object.position, step.random());
      if (object.type == "buggy") buggy = addBuggy(world, object.position);
      if (object.type == "hero")
        hero = world.characters.add(CharacterOptions{
            .position = object.position, .size = {20, 38}, .stepHeight = 6, .cornerHelp = 5, .mass = 3});
    }
  }

  void grab(const Input& input) {
    if (!input.down(Key::MouseLeft)) world.joints.remove(hand);
    if (Joint* held = world.joints.find(hand)) held->to = input.pointer();
    if (!input.pressed(Key::MouseLeft) || world.joints.find(hand)) return;
    const std::vector<BodyHit> under = world.overlapping(Circle{input.pointer(), 8}, {.onlyBodies = true});
    if (!under.empty())
      hand = world.join({.kind = JointKind::Pointer, .a = under[0].body, .at = input.pointer(), .motorForce = 90'000});
  }

  void walk(const Step& step, double steer) {
    CharacterMover& mover = *world.characters.find(hero);
    mover.velocity.x = moveToward(mover.velocity.x, 190 * steer, 1500 * step.dt());
    if (step.input().pressed("jump") && mover.airTime() < 0.1) mover.velocity.y = -620;
    stride = mover.velocity.x == 0 ? 0 : stride + mover.velocity.x * step.dt() / 14;
    facing = steer == 0 ? facing : sign(steer);
  }

  void update(Step& step) {
    const Input& input = step.input();
    if (input.pressed("again")) start(step);
    if (input.pressed("doll") && world.bodies.size() < 400)
      addDoll(world, step.random().inside({200, 40, 560, 40}), step.random());
    driving = driving != input.pressed("drive");
    const double steer = input.axis("left", "right") + input.pad().leftStick().x;
    grab(input);
    walk(step, driving ? 0 : steer);
    // Left alone, the buggy goes to and fro.
    buggy.drive(world, driving ? steer : 0.55 * clamp(3 * math::sin(step.time() * 0.9), -1, 1));
    world.update(step.dt(), {0, -2000, 960, 2544});
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    drawSky(canvas);
    map.draw(canvas);
    drawToys(canvas, world, frame);
    drawHero(canvas, world.characters.find(hero)->at(frame), facing, stride);
    drawHints(canvas,
              {{"Drag", "throw anything"},
               {"← →", driving ? "drive" : "walk"},
               {"jump", "jump"},
               {"drive", driving ? "walk" : "drive"},
               {"doll", "one more doll"},
               {"again", "start again"}},
              HintPlace::Top);
  }
};

}  // namespace ragdolls

int main(int argc, char** argv) {
  using namespace gesso;
  return run<ragdolls::Sandbox>(argc, argv,
                                {.title = "Ragdolls",
                                 .size = {960, 544},
                                 .background = "#8fd0f5",
                                 .actions = {{"jump", {Key::Space, Key::ArrowUp, Key::PadA}},
                                             {"drive", {Key::KeyE, Key::PadX}},
                                             {"doll", {Key::KeyF, Key::PadY}},
                                             {"again", {Key::KeyR, Key::PadBack}}}});
}
