// A program on gesso::sim alone. Usage: sim FOLDER, the folder of this file.

#include <gesso/sim.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "check.hpp"
#include "profile.hpp"

namespace compat {
using namespace gesso;

constexpr Frame halfway{.alpha = 0.5, .dt = 0.25, .time = 1, .fps = 60};
int warningCount = 0;

void checkBase() {
  Result<Vec2> good = Vec2{1, 2};
  const Result<Vec2> bad = Error{.message = "why"};
  CHECK(good && good->x == 1 && (*good).y == 2 && good.error().message.empty());
  CHECK(std::as_const(good)->x == 1 && (*std::as_const(good)).y == 2 && *Result<int>(3) == 3);
  CHECK(!bad && bad.error().message == "why");
  CHECK(Result<void>() && !Result<void>(Error{"no"}) && Result<void>(Error{"no"}).error().message == "no");
  CHECK(std::ranges::count(std::string_view(version()), '.') == 2);
  GESSO_ASSERT(good->x == 1, "a true condition passes");

  const WarningHandler count = [](std::string_view) { ++warningCount; };
  setWarningHandler(count);
  warnOnce("twice");
  warnOnce("twice");
  CHECK(warningCount == 1);
  setWarningHandler(nullptr);
}

void checkNumbers() {
  CHECK(tau == 2 * pi && isAbout(pi, 3.14159265) && isAbout(radians(90), pi / 2) && isAbout(degrees(pi), 180));
  CHECK(isAbout(math::sin(pi / 6), 0.5) && isAbout(math::cos(pi / 3), 0.5) && isAbout(math::tan(pi / 4), 1));
  CHECK(isAbout(math::atan2(1, -1), 0.75 * pi) && isAbout(math::exp(1), 2.7182818) && isAbout(math::log(2), 0.6931472));
  CHECK(isAbout(math::pow(2, 10), 1024) && math::sqrt(9) == 3 && isAbout(math::hypot(3, 4), 5));
  CHECK(lerp(2, 6, 0.25) == 3 && inverseLerp(2, 6, 3) == 0.25 && clamp(7, 0, 5) == 5 && sign(-3) == -1);
  CHECK(moveToward(1, 9, 2) == 3 && smoothstep(0, 4, 1) == 0.15625 && wrap(-1, 0, 5) == 4);
  CHECK(isAbout(wrapAngle(tau + 1), 1));

  Random random(0);
  CHECK(random.next() == 0x53175d61490b23df);  // xoshiro256++, from the first four numbers of SplitMix64(0).
  Random twin = random;
  CHECK(Random() == Random(1) && random.unit() == (twin.next() >> 11) * 0x1p-53);
  CHECK(random.between(2, 6) == 2 + 4 * twin.unit());
  CHECK(random.fork() == Random(twin.next()));
  CHECK(random.integer(4, 4) == 4 && random.chance(1) && !random.chance(0));
  CHECK(random.normal(5, 0) == 5 && std::abs(random.normal()) < 10 && isAbout(length(random.direction()), 1));
  CHECK(Rect{5, 5, 1, 1}.contains(random.inside({5, 5, 1, 1})));
  const int only[] = {7};
  const std::vector<int> sorted{1, 2, 3, 4, 5, 6, 7, 8};
  std::vector<int> deck = sorted;
  random.shuffle(deck);
  CHECK(random.pick(only) == 7 && deck != sorted && std::is_permutation(deck.begin(), deck.end(), sorted.begin()));
}

void checkGeometry() {
  Vec2 v{.x = 3, .y = 4};
  CHECK(v + v == 2 * v && v * 2 - v == v && -v / 2 == Vec2{-1.5, -2});
  CHECK(((((v += {1, 2}) -= {2, 2}) *= 3) /= 2) == Vec2{3, 6});
  CHECK(dot({1, 2}, {3, 4}) == 11 && cross({1, 0}, {0, 1}) == 1 && perpendicular({1, 0}) == Vec2{0, 1});
  CHECK(isAbout(length({3, 4}), 5) && isAbout(distance({1, 1}, {4, 5}), 5) && isAbout(normalized({3, 4}), {0.6, 0.8}));
  CHECK(isAbout(angleOf({0, 2}), pi / 2) && isAbout(rotated({2, 0}, pi / 2), {0, 2}));
  CHECK(reflected({1, 2}, {0, -1}) == Vec2{1, -2} && isAbout(fromPolar(pi, 2), {-2, 0}) && fromPolar(0) == Vec2{1, 0});
  CHECK(lerp(Vec2{0, 2}, Vec2{4, 4}, 0.5) == Vec2{2, 3});

  constexpr Rect box{.x = 1, .y = 2, .width = 4, .height = 6};
  static_assert(box.position() == Vec2{1, 2} && box.size() == Vec2{4, 6} && box.right() == 5 && box.bottom() == 8);
  static_assert(Rect::fromCenter({3, 5}, {4, 6}) == box && box.center() == Vec2{3, 5});
  static_assert(box.contains({1, 2}) && !box.contains({5, 2}) && box.grown(1) == Rect{0, 1, 6, 8});
  CHECK(lerp(Rect{}, box, 0.5) == Rect{0.5, 1, 2, 3});

  constexpr Transform both = Transform::translation({10, 0}) * Transform::scaling({2, 4});
  static_assert(both == Transform{.a = 2, .b = 0, .c = 0, .d = 4, .e = 10, .f = 0} && both.determinant() == 8);
  CHECK(both.map({1, 1}) == Vec2{12, 4} && both.mapVector({1, 1}) == Vec2{2, 4});
  CHECK(both.inverse()->map({12, 4}) == Vec2{1, 1} && !Transform::scaling({0, 1}).inverse());
  CHECK(isAbout(Transform::rotation(pi / 2).map({1, 0}), {0, 1}));

  const Color tomato = "tomato";
  CHECK(tomato.r == 255 && tomato.g == 99 && tomato.b == 71 && tomato.a == 255 && tomato.toString() == "#ff6347");
  CHECK(Color() == Color(0, 0, 0) && Color::parse("#01020304") == Color(1, 2, 3, 4) && !Color::parse("no colour"));
  CHECK(Color::hsl(120, 1, 0.5) == Color(0, 255, 0) && Color::hsl(0, 0, 1, 0.2) == Color("white").withAlpha(0.2));
  CHECK(looksLike(lerp(Color("transparent"), Color("red"), 0.5), {255, 0, 0, 128}, 1));
  CHECK(isAbout(lerp(Angle(0.5), Angle(tau - 0.5), 0.5).radians, 0) && Angle() == Angle(0));
}

void checkTime() {
  FrameClock clock(0.5);
  CHECK(clock.tick(10) == 0 && clock.tick(10.25) == 0.25 && clock.tick(20) == 0.5 && FrameClock().running());
  clock.stop();
  CHECK(!clock.running() && clock.tick(21) == 0);
  clock.start();
  CHECK(clock.running());

  FixedStep steps(FixedStepOptions{.rate = 4, .maxFrameTime = 1});
  CHECK(steps.dt() == 0.25 && steps.advance(0.625) == 2 && isAbout(steps.alpha(), 0.5) && steps.advance(9) == 4);
  CHECK(FixedStep().dt() == 1.0 / 60);
  FrameCap cap(4);
  CHECK(cap.accept(0) && !cap.accept(0.1) && isAbout(cap.wait(0.1), 0.15, 0.01) && cap.accept(0.25));
  CHECK(FrameCap().accept(0));
  FpsMeter meter;
  for (int frame = 0; frame <= 12; ++frame) meter.countFrame(frame / 8.0);
  CHECK(isAbout(meter.fps(), 8));

  Timer once = Timer::after(1);
  CHECK(once.update(0.25) == 0 && once.remaining() == 0.75 && once.update(1) == 1 && once.justFired());
  CHECK(!once.running() && !Timer().running());
  Timer beat = Timer::every(0.25);
  CHECK(beat.update(0.875) == 3 && beat.fired() == 3 && beat.remaining() == 0.125);
  beat.cancel();
  CHECK(!beat.running());
  beat.restart();
  CHECK(beat.remaining() == 0.25);
}

void checkKeys() {
  using enum Key;
  CHECK(numberedFrom(0, {None}));
  CHECK(numberedFrom(4, {KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM}));
  CHECK(numberedFrom(17, {KeyN, KeyO, KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ}));
  CHECK(numberedFrom(30, {Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0}));
  CHECK(numberedFrom(40, {Enter, Escape, Backspace, Tab, Space, Minus, Equal, BracketLeft, BracketRight, Backslash}));
  CHECK(numberedFrom(51, {Semicolon, Quote, Backquote, Comma, Period, Slash, CapsLock}));
  CHECK(numberedFrom(58, {F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, PrintScreen, ScrollLock, Pause}));
  CHECK(numberedFrom(73, {Insert, Home, PageUp, Delete, End, PageDown, ArrowRight, ArrowLeft, ArrowDown, ArrowUp}));
  CHECK(numberedFrom(83, {NumLock, NumpadDivide, NumpadMultiply, NumpadSubtract, NumpadAdd, NumpadEnter}));
  CHECK(numberedFrom(89, {Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, Numpad0}));
  CHECK(numberedFrom(99, {NumpadDecimal, IntlBackslash, ContextMenu}));
  CHECK(numberedFrom(135, {IntlRo, KanaMode, IntlYen, Convert, NonConvert}));
  CHECK(numberedFrom(224, {ControlLeft, ShiftLeft, AltLeft, MetaLeft, ControlRight, ShiftRight, AltRight, MetaRight}));
  CHECK(numberedFrom(240, {MouseLeft, MouseMiddle, MouseRight, MouseBack, MouseForward}));
  CHECK(
      numberedFrom(256, {PadA, PadB, PadX, PadY, PadLeftShoulder, PadRightShoulder, PadLeftTrigger, PadRightTrigger}));
  CHECK(
      numberedFrom(264, {PadBack, PadStart, PadLeftStick, PadRightStick, PadUp, PadDown, PadLeft, PadRight, PadGuide}));
  CHECK(keyName(ArrowLeft) == "ArrowLeft" && keyName(None).empty() && keyNamed("PadA") == PadA && !keyNamed("no key"));

  using enum PadAxis;
  CHECK(numberedFrom(0, {LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger}));
  using enum InputEvent::Type;
  CHECK(numberedFrom(0, {KeyDown, KeyUp, KeyHeld, PointerMove, Wheel, Text, TouchStart, TouchMove, TouchEnd}));
  CHECK(numberedFrom(9, {PadConnect, PadDisconnect, PadAxisMove, FocusLost}));
}

void checkInput() {
  using Type = InputEvent::Type;
  Input input;
  input.bind("jump", {Key::Space, Key::PadA});
  CHECK(input.keysOf("jump").size() == 2 && input.keysOf("jump")[1] == Key::PadA);
  input.apply(InputEvent::down(Key::Space));
  input.apply(InputEvent::down(Key::Space));
  input.apply(InputEvent::down(Key::KeyD));
  input.apply(InputEvent::move({3, 4}));
  input.apply({.type = Type::Wheel, .value = {0, 2}});
  input.apply({.type = Type::Text, .text = "é"});
  CHECK(input.down("jump") && input.pressed(std::string("jump")) && input.presses(std::string_view("jump")) == 1);
  CHECK(input.strokes(Key::Space) == 2 && input.axis("left", "right") == 1 && input.movement() == Vec2{1, 0});
  CHECK(input.pointer() == Vec2{3, 4} && input.pointerMoves().size() == 1 && input.wheel() == Vec2{0, 2});
  CHECK(input.text() == "é" && Control(Key::Tab).key == Key::Tab && Control("jump").action == "jump");

  Input late;
  for (const InputEvent& event : late.catchUpWith(input)) late.apply(event);
  CHECK(late.down(Key::KeyD) && !late.pressed(Key::KeyD));
  input.endStep();
  input.apply(InputEvent::up(Key::Space));
  CHECK(input.released("jump") && !input.pressed("jump") && input.text().empty());

  input.apply({.type = Type::TouchStart, .device = 5, .value = {7, 8}});
  const Touch touch = input.touches()[0];
  CHECK(touch.id == 5 && touch.position == Vec2{7, 8} && touch.started && !touch.ended);

  const Gamepad& pad = input.pad(1);
  input.apply({.type = Type::PadConnect, .device = 1});
  input.apply(InputEvent::down(Key::PadB, 1));
  input.apply(InputEvent::tilt(PadAxis::LeftX, 1, 1));
  input.apply(InputEvent::tilt(PadAxis::RightY, 0.75, 1));
  CHECK(pad.connected() && pad.justConnected() && !input.pad().connected() && pad.down(Key::PadB));
  CHECK(pad.pressed(Key::PadB) && pad.axis(PadAxis::RightY) == 0.75 && pad.axis(PadAxis::RightY, 0.8) == 0);
  CHECK(isAbout(pad.leftStick(), {1, 0}) && isAbout(pad.leftStick(0.5), {1, 0}));
  CHECK(isAbout(pad.rightStick(), {0, 0.55 / 0.8}) && isAbout(pad.rightStick(0.5), {0, 0.5}));
  input.apply(InputEvent::up(Key::PadB, 1));
  input.apply({.type = Type::PadDisconnect, .device = 1});
  CHECK(pad.released(Key::PadB) && pad.justDisconnected() && maxGamepads >= 8 && maxTouches >= 32);
  CHECK(InputEvent::tilt(PadAxis::LeftY, 1) ==
        InputEvent{.type = Type::PadAxisMove, .key = Key::None, .axis = PadAxis::LeftY, .device = 0, .value = {1, 0}});
}

struct Score {
  int points = 0;
  GESSO_FIELDS(points)
};

struct TimedScore : Score {
  double seconds = 0;
  GESSO_FIELDS(GESSO_BASE(Score), seconds)
};

void checkState() {
  CHECK(dumpState(Score{3}) == "points = 3\n" &&
        dumpState(TimedScore{{3}, 0.5}) == "Score.points = 3\nseconds = 0.5\n");
  CHECK(hashState(Score{3}) == hashState(3) && hashState(Score{3}) != hashState(Score{4}));
  CHECK(diffStates(Score{3}, Score{4}) == std::vector{FieldDifference{.path = "points", .left = "3", .right = "4"}});
  CHECK(*deserializeState(serializeState(Vec2{1, 2}), "point", Rect{0, 0, 3, 4}) == Rect{1, 2, 3, 4});
  CHECK(deserializeState<Score>("damaged", "score").error().message.starts_with("score"));
  CHECK(*deserializeState<int>("\xEF\xBB\xBFgesso state 1\r\nvalue = 7\r\nend\r\n", "number") == 7);
}

void checkStoredSave(const std::string& folder) {
  const Profile profile = *deserializeState<Profile>(textOfFile(folder + "/stored/profile.save"), "profile.save");
  CHECK(profile.name == "Zoë \"Z\"\\\n" && profile.best == -4200 && profile.large == 0xffffffffffffffff);
  CHECK(profile.muted && profile.volume == 0.8F && profile.odd[0] == 0.1 + 0.2 && profile.odd[1] == 1e-300);
  CHECK(profile.odd[2] == -HUGE_VAL && std::isnan(profile.odd[3]));
  CHECK(profile.routes.size() == 2 && profile.routes.at("empty").empty());
  CHECK(profile.routes.at("caves") == std::vector<Vec2>{{1, 2}, {3.5, -4}});
  CHECK(profile.rows == std::vector<std::vector<int>>{{1, 2}, {}, {3}} && profile.seen == std::set{2, 5});
  CHECK(profile.window == Rect{1, 2, 640, 360} && !profile.absent && std::get<Color>(profile.badge) == Color("tomato"));
  CHECK(std::get<0>(profile.last) == 7 && std::get<1>(profile.last) == "seven");
  CHECK(profile.jump.name == "jump" && profile.jump.keys == std::vector{Key::Space, Key::PadA});
  CHECK(profile.bonus.running() && profile.bonus.remaining() == 1.5);
}

void checkEasing() {
  using enum Ease;
  CHECK(numberedFrom(0, {Linear, InSine, OutSine, InOutSine, InQuad, OutQuad, InOutQuad}));
  CHECK(numberedFrom(7, {InCubic, OutCubic, InOutCubic, InQuart, OutQuart, InOutQuart, InQuint, OutQuint, InOutQuint}));
  CHECK(numberedFrom(16, {InExpo, OutExpo, InOutExpo, InCirc, OutCirc, InOutCirc, InBack, OutBack, InOutBack}));
  CHECK(numberedFrom(25, {InElastic, OutElastic, InOutElastic, InBounce, OutBounce, InOutBounce}));
  CHECK(easeNames()[0] == "linear" && easeNames()[30] == "easeInOutBounce");
  CHECK(Easing()(0.25) == 0.25 && Easing(InQuad)(0.5) == 0.25 && Easing(InQuad)(2) == 1);
  CHECK(Easing("steps(4)")(0.6) == 0.5 && Easing([](double t) { return 3 * t; })(0.5) == 1.5);
  CHECK((*Easing::parse("easeOutCubic"))(0.5) == 0.875 && !Easing::parse("no curve"));
  CHECK(isAbout((*Easing::parseCss("ease-in-out"))(0.5), 0.5) && !Easing::parseCss("easeOutCubic"));

  Keyframes<double> keys{{.time = 0, .value = 2}, {.time = 2, .value = 6, .easing = InQuad}};
  keys.add(Keyframe<double>{.time = 4, .value = 0});
  CHECK(keys(-1) == 2 && keys(1) == 3 && keys(3) == 3 && keys.duration() == 4 && Keyframes<Vec2>()(1) == Vec2{});
}

void checkTweens() {
  Playhead head(PlayheadOptions{.duration = 1, .delay = 0.5, .repeat = 0, .yoyo = true});
  CHECK(head.running() && head.waiting() && Playhead().progress() == 0);
  head.seek(0.5);
  head.update(0.5);
  CHECK(head.progress() == 0.5 && head.progress(halfway) == 0.25);
  head.stop();
  head.update(9);
  head.resume();
  head.update(0.75);
  CHECK(head.progress() == 0.75 && !head.finished());
  head.update(1);
  CHECK(head.finished() && head.justFinished());
  head.restart();
  CHECK(head.waiting());

  Tween<double> tween(TweenOptions<double>{
      .from = 0, .to = 16, .duration = 2, .easing = Ease::InQuad, .delay = 0, .repeat = 0, .yoyo = false});
  tween.update(1);
  CHECK(tween.value() == 4 && tween.at(halfway) == 1 && tween.progress() == 0.5 && tween.progress(halfway) == 0.25);
  tween.retarget(8);
  tween.stop();
  CHECK(!tween.running() && tween.value() == 4);
  tween.resume();
  double seen = 0;
  tween.update(1, [&](double value, double progress) { seen = value + progress; });
  CHECK(seen == 5.5);
  tween.update(1, [](double, double) {}, [&] { seen = -1; });
  CHECK(seen == -1 && tween.finished() && tween.justFinished());
  tween.restart();
  tween.seek(1);
  CHECK(tween.value() == 5 && Tween<Vec2>().value() == Vec2{});
  Tween<Vec2> endless({.to = {4, 8}, .repeat = forever});
  endless.update(100.25);
  CHECK(endless.running() && endless.value() == Vec2{1, 2});

  Animator animator;
  Vec2 place;
  int calls = 0;
  animator.tween({.to = 8}, [&](double value) { seen = value; });
  animator.tween<Vec2>({.to = {2, 2}, .duration = 0.5}, [&](Vec2 value) { place = value; }, [&] { calls += 100; });
  animator.after(0.5, [&] { calls += 10; });
  const Animator::Id beat = animator.every(0.25, [&] { ++calls; });
  animator.update(0.5);
  CHECK(seen == 4 && place == Vec2{2, 2} && calls == 112 && animator.size() == 2 && animator.running(beat));
  animator.cancel(beat);
  CHECK(!animator.running(beat));
  animator.clear();
  CHECK(animator.size() == 0);
}

void checkTimeline() {
  Timeline line(TimelineOptions{.loop = false});
  const Cue first = line.then(CueOptions{.duration = 2, .easing = Ease::InQuad, .delay = 0, .count = 2, .stagger = 1});
  CHECK(first.start() == 0 && first.end() == 3 && first.count() == 2 && first(1) == 0.25 && first(2, 1) == 0.25);
  CHECK(first.between(0, 8, 1) == 2 && first.between(0, 8, 1, 1) == 0);
  CHECK(first.between(Vec2{}, Vec2{4, 8}, 1) == Vec2{1, 2} && first.between(Vec2{}, Vec2{4, 8}, 1, 1) == Vec2{});
  CHECK(line.with({.delay = 0.5}).start() == 0.5 && line.label("late") == 3 && line.timeOf("late") == 3);
  CHECK(line.from("late", {}).end() == 4 && line.from(1.5, {}).start() == 1.5 && line.duration() == 4);
  line.setSpeed(2);
  line.update(1);
  CHECK(line.time() == 2 && line.at(halfway) == 1 && line.justReached(1.5) && !line.finished());
  line.seek("late");
  CHECK(line.time() == 3);
  line.seek(1);
  line.reverse();
  line.update(1);
  CHECK(line.speed() == -2 && line.time() == 0 && line.finished() && Timeline().duration() == 0);

  // Critically damped, what is left of the gap is (1 + w t) exp(-w t).
  Spring<double> spring(SpringOptions{.frequency = 1 / tau, .dampingRatio = 1}, 1);
  spring.setTarget(0);
  spring.update(1);
  CHECK(isAbout(spring.value(), 2 / std::exp(1)) && isAbout(spring.velocity(), -1 / std::exp(1)));
  CHECK(spring.target() == 0 && isAbout(spring.at(halfway), (1 + spring.value()) / 2));
  CHECK(!spring.settled() && spring.settled(1));
  Spring<Vec2> bob;
  bob.setOptions(SpringOptions::fromStiffness(8, 0, 2));
  bob.teleport({5, 5});
  bob.kick({2, 0});
  bob.update(pi / 4);
  CHECK(isAbout(bob.value(), {6, 5}) && isAbout(SpringOptions::fromStiffness(4, 4).dampingRatio, 1));
}

void checkFlipbooks() {
  const FlipbookClip clip{.cells = {{.column = 1, .row = 2}, {3, 2}}, .frameTime = 0.25, .loop = false};
  Flipbook book = clip;
  book.update(0.25);
  CHECK(clip.valid() && book.frame() == 1 && book.cell() == GridCell{3, 2} && !book.finished());
  book.update(0.25);
  CHECK(book.finished() && book.justFinished());
  book.restart();
  CHECK(book.frame() == 0 && Flipbook().cell() == GridCell{} && FlipbookClip::strip(3).frameTime == 0.1);

  using Machine = AnimationMachine<Flipbook>;
  Machine machine{AnimationState<Flipbook>{
                      .name = "idle", .animation = clip, .on = {AnimationRule{.event = "go", .target = "run"}}},
                  {.name = "run", .animation = FlipbookClip::strip(4, 4, 6), .on = {}, .fade = 1}};
  CHECK(!machine.send("stop") && machine.send("go") && machine.state() == "run" && !machine.set("run"));
  machine.update(0.25);
  const Machine::Layer& newest = machine.layers().back();
  CHECK(machine.animation().cell() == GridCell{1, 6} && newest.weight == 0.25 && newest.animation.frame() == 1);
  CHECK(machine.blend([](const Flipbook& each) { return 1.0 * each.cell().row; }) == 3);
  CHECK(machine.set("idle") && machine.layers().size() == 1 && Machine().layers().size() == 1);
}

void checkCamera() {
  Camera camera(CameraOptions{.size = {200, 100},
                              .followRate = std::log(2),
                              .deadZone = {},
                              .limits = Rect{0, 0, 1000, 1000},
                              .zoom = 1,
                              .rotation = 0,
                              .pixelSnap = false});
  CHECK(camera.position() == Vec2{} && camera.center() == Vec2{100, 50} && Camera().size() == Vec2{800, 600});
  camera.follow({300, 50}, 1);
  CHECK(isAbout(camera.center(), {200, 50}) && isAbout(camera.toScreen({150, 50}, halfway), {100, 50}));
  CHECK(isAbout(camera.toWorld({}, halfway), {50, 0}) && isAbout(camera.visibleArea(halfway).x, 50));
  camera.centerOn({-500, 50});
  CHECK(camera.center() == Vec2{100, 50});
  camera.setLimits(std::nullopt);
  camera.setSize({100, 100});
  camera.setZoom(2);
  camera.teleport({});
  CHECK(camera.zoom() == 2 && camera.visibleArea() == Rect{-25, -25, 50, 50} && camera.toWorld({}) == Vec2{-25, -25});
  camera.setRotation(pi / 2);
  CHECK(camera.rotation() == pi / 2 && isAbout(camera.viewTransform().map({0, 10}), {70, 50}));
  camera.shake(2);
  camera.shake(5, 1);
  camera.update(0.1);
  CHECK(camera.toScreen({}) != Vec2{50, 50} && isAbout(camera.viewTransform(halfway).map({}), {50, 50}, 5));
}

struct Hall {
  void enter() { entered = true; }
  void start(std::string& log) { log += "start "; }
  void update(std::string& log) { log += "hall "; }
  void exit() { ++exits; }
  bool entered = false;
  static inline int exits = 0;
};

struct Popup {
  void enter(auto& scenes) { depth = scenes.stack().size(); }
  void start(std::string& log, auto&) { log += "open "; }
  void update(std::string& log, auto& scenes) {
    log += "popup ";
    scenes.pop();
  }
  void exit(auto&) { Hall::exits += 10; }
  std::size_t depth = 0;
};

void checkScenes() {
  using Flow = Scenes<Hall, Popup>;
  Flow scenes = Hall{};
  std::string log;
  scenes.update(0.25, log);
  scenes.push(Flow::Any(Popup{}));
  CHECK(scenes.is<Popup>() && scenes.find<Hall>()->entered && std::as_const(scenes).find<Popup>()->depth == 2);
  scenes.update(0.25, log);
  CHECK(log == "start hall open popup " && Hall::exits == 10 && !scenes.find<Popup>());
  scenes.change(Hall{}, Transition{.duration = 2, .style = TransitionStyle::Wipe, .color = "navy"});
  scenes.update(0.5, log);
  CHECK(scenes.leaving() && scenes.cover() == 0.5 && scenes.cover(halfway) == 0.25);
  CHECK(scenes.transition().color == Color("navy"));
  scenes.update(0.5, log);
  CHECK(Hall::exits == 11 && !scenes.leaving() && !scenes.empty() && Flow().empty());
  scenes.push(Hall{}, {});
  scenes.pop({});
  CHECK(scenes.stack().size() == 1);
  CHECK(numberedFrom(0, {TransitionStyle::Fade, TransitionStyle::Wipe, TransitionStyle::Iris}));
}

void checkParticles() {
  const ParticleStyle style{
      .speed = 10,
      .direction = ParticleRange(0),
      .evenlySpaced = true,
      .velocityX = 2,
      .velocityY = 0,
      .offsetX = 1,
      .offsetY = 3,
      .radius = ParticleRange(4, 4),
      .lifetime = 2,
      .gravity = 8,
      .drag = 0,
      .color = "red",
      .otherColor = Color("red"),
      .overLife = OverLife{.scale = 0, .alpha = 1, .middleColor = Color("lime"), .endColor = Color("blue")}};
  CHECK(style.speed.low == 10 && style.speed.high == 10 && style.radius == 4 && style.overLife != OverLife{});
  Random random;
  Particles particles;
  particles.burst(random, {100, 100}, 1, style);
  particles.update(1);
  const Particle one = particles[0];
  CHECK(isAbout(one.position, {113, 107}, 0.01) && isAbout(one.velocity, {12, 8}, 0.01));
  CHECK(isAbout(one.radius, 2, 0.01) && looksLike(one.color, "lime"));
  CHECK(isAbout(one.age, 1, 0.001) && isAbout(one.lifetime, 2, 0.001));
  CircleInstance shapes[2];
  CHECK(particles.shapes(halfway, 0, shapes) == 1 && isAbout({shapes[0].x, shapes[0].y}, {107, 104}, 0.01));
  particles.update(1.5);
  CHECK(particles.empty() && Particles::maxCount >= 10'000'000);

  particles.burst(random, {}, 3);
  Emitter emitter(EmitterOptions{.position = {}, .rate = 8, .style = shrinkingParticles, .emitting = true});
  emitter.teleport({5, 5});
  CHECK(emitter.update(0.5, particles, random) == 4 && particles.size() == 7 && emitter.position == Vec2{5, 5});
  CHECK(Emitter().style.speed == radialParticles.speed && radialParticles.speed == ParticleRange{50, 150});
  particles.clear();
  CHECK(particles.size() == 0);
}

void checkShapes() {
  const Circle disc{.center = {0, 0}, .radius = 5};
  const Rect box{3, -10, 10, 20};
  CHECK(disc.bounds() == Rect{-5, -5, 10, 10} && disc != Circle{} && Shape(disc).radius == 5 && Shape().radius == 0);
  CHECK(Shape(box).center == Vec2{8, 0} && Shape(box).halfSize == Vec2{5, 10});
  CHECK(overlaps(disc, box) && overlaps(Vec2{1, 1}, disc) && !overlaps(box, Rect{13, 0, 1, 1}));
  const Contact contact = *findContact(disc, box);
  CHECK(contact.normal == Vec2{-1, 0} && contact.depth == 2);
  const SweepHit hit = *sweep(disc, {20, 0}, Circle{{20, 0}, 5});
  CHECK(isAbout(hit.time, 0.5) && isAbout(hit.normal, {-1, 0}) && isAbout(hit.point, {15, 0}));
  CHECK(isAbout(sweep(disc, {20, 0}, Circle{{20, 0}, 5}, {-20, 0})->time, 0.25));
  CHECK(isAbout(raycast({-10, 0}, {10, 0}, disc)->time, 0.25));

  const Wall rail{.shape = LineSegment{.from = {-9, 10}, .to = {9, 10}}, .thickness = 2};
  CHECK(isAbout(sweep(disc, {0, 8}, rail)->time, 0.5) && !findContact(disc, rail));
  const Wall bowl{.shape = CircleArc{.center = {}, .radius = 10, .startAngle = 0, .endAngle = pi}};
  CHECK(isAbout(findContact(Circle{{0, 7}, 5}, bowl)->depth, 2) && !findContact(Circle{{0, -7}, 5}, bowl));

  const Rect area{0, 0, 100, 100};
  CHECK(centerOutside({-6, 5, 10, 10}, area) == Sides{.left = true, .right = false, .top = false, .bottom = false});
  CHECK(touchingEdges({90, 0, 10, 10}, area) == Sides{.right = true, .top = true});
  CHECK(!whollyOutside({-6, 5, 10, 10}, area) && whollyOutside({5, 101, 1, 1}, area).bottom);
  using enum EdgePolicy;
  CHECK(numberedFrom(0, {Bounce, Clamp, Wrap, Remove, Reset, Restart, Ignore}));

  SpatialHash hash(32);
  hash.setCellSize(16);
  hash.insert(7, {0, 0, 10, 10});
  hash.insert(8, {5, 5, 10, 10});
  hash.insert(9, {500, 500, 10, 10});
  CHECK(hash.size() == 3 && hash.query({6, 6, 1, 1}).size() == 2 && hash.query({6, 6, 1, 1}, 7)[0] == 8);
  CHECK(hash.pairs().size() == 1 && hash.pairs()[0] == IdPair{.first = 7, .second = 8});
  hash.clear();
  CHECK(hash.size() == SpatialHash().size());
}

void checkBodies() {
  Body stone(BodyOptions{.position = {0, 0},
                         .velocity = {10, 0},
                         .radius = 0,
                         .size = {4, 2},
                         .gravity = {0, 8},
                         .drag = 0,
                         .friction = 0,
                         .restitution = 1,
                         .mass = 1,
                         .edges = EdgePolicy::Remove,
                         .leavesByCenter = true,
                         .restSpeed = 10,
                         .stopSpeed = 0.01});
  stone.update(1);
  CHECK(isAbout(stone.position, {10, 4}) && isAbout(stone.at(halfway), {5, 2}) && !stone.isCircle());
  stone.teleport({10, 10});
  CHECK(stone.halfSize() == Vec2{2, 1} && stone.bounds() == Rect{8, 9, 4, 2} && overlaps(stone, Vec2{11, 10}));
  CHECK(stone.update(1, {0, 0, 19, 100}).right && !stone.alive && Body().alive);
  Body ball({.position = {80, 50}, .velocity = {30, 0}, .radius = 10});
  CHECK(ball.bounceInside({0, 0, 100, 100}, 1).right && isAbout(ball.position, {70, 50}));
  CHECK(gravityBall({1, 2}, 3).gravity == Vec2{0, 980} && gravityBall({}, 3, {4, 5}).velocity == Vec2{4, 5});

  Body post({.position = {55, 50}, .radius = 10, .mass = immovable});
  CHECK(overlaps(ball, post) && isAbout(separate(ball, post)->depth, 5) && isAbout(ball.position, {75, 50}));
  ball.teleport({70, 50});
  CHECK(collide(ball, post, 0.5) && isAbout(ball.velocity, {15, 0}));
  ball = Body({.position = {70, 50}, .velocity = {-10, 0}, .radius = 10});
  CHECK(collide(ball, post) && isAbout(ball.velocity, {8, 0}));

  Object crate(ObjectOptions{.position = {0, 0},
                             .velocity = {10, 0},
                             .size = {4, 2},
                             .rotation = 0,
                             .spin = pi / 2,
                             .scale = 2,
                             .alpha = 1,
                             .active = true,
                             .visible = true,
                             .immovable = false,
                             .edges = EdgePolicy::Clamp});
  crate.update(1);
  CHECK(crate.at(halfway) == Vec2{5, 0} && isAbout(crate.bounds().size(), {4, 8}) && crate.alive);
  CHECK(isAbout(crate.transform().map({1, 0}), {10, 2}) && isAbout(crate.transform(halfway).map({}), {5, 0}));
  crate.spin = 0;
  crate.teleport({15, 50});
  CHECK(crate.update(1, {0, 0, 20, 100}).right && isAbout(crate.position, {18, 50}));
  Object left;
  Object right({.position = {30, 0}});
  CHECK(overlaps(left, right) && separate(left, right)->depth == 2 && left.position == Vec2{-1, 0});
}

/// `Pool` and `ObjectList` have this much in common.
template <typename Container>
void checkContainer(Container& objects) {
  const Handle<Object> slow = objects.add(Object({.velocity = {1, 0}}));
  const Handle<Object> fast = objects.add(Object({.velocity = {2, 0}}));
  CHECK(slow && slow != fast && !Handle<Object>{.index = 0, .generation = 0} && objects.size() == 2);
  double sum = 0;
  for (Object& object : objects) sum += object.velocity.x;
  for (const Object& object : std::as_const(objects)) sum += object.velocity.x;
  objects.forEach([&](Object& object, Handle<Object> handle) { sum += objects.find(handle) == &object; });
  std::as_const(objects).forEach([&](const Object&, Handle<Object> handle) { sum += handle == fast; });
  CHECK(sum == 9 && objects.remove(slow) && !objects.remove(slow) && !std::as_const(objects).find(slow));
  objects.removeIf([](const Object& object) { return object.velocity.x == 2; });
  CHECK(objects.empty());
  objects.add(Object());
  objects.clear();
  CHECK(objects.empty());
}

void checkContainers() {
  Pool<Object> pool;
  checkContainer(pool);
  Pool<Object> copies(3, Object({.spin = 7}));
  CHECK(copies.find(copies.add())->spin == 7 && copies.freeCount() == 2 && Pool<Object>(5).freeCount() == 5);
  CHECK(std::distance(copies.begin(), copies.end()) == 1);
  ObjectList<> list;
  checkContainer(list);
  const Handle<Object> moving = list.add(Object({.velocity = {2, 0}}));
  list.update(0.5);
  CHECK(list.find(moving)->position == Vec2{1, 0});

  SpringNetwork rope;
  rope.gravity = {0, 10};
  const int top = rope.add(SpringPoint{.position = {}, .velocity = {}, .mass = 1, .drag = 0, .pinned = true});
  const int end = rope.add({.position = {0, 10}, .mass = 2});
  rope.connect(top, end, 10, 20, 8);
  const SpringLink link = rope.links()[0];
  CHECK(link.a == top && link.b == end && link.restLength == 10 && link.stiffness == 20 && link.damping == 8);
  for (int step = 0; step < 600; ++step) rope.update(1.0 / 60);
  CHECK(isAbout(rope.points()[end].position, {0, 11}, 0.01) && isAbout(rope.at(end, halfway), {0, 11}, 0.01));
  rope.teleport(end, {50, 0});
  rope.disconnect(top, end);
  CHECK(rope.nearest({49, 0}, 2) == end && rope.links().empty() && std::as_const(rope).points().size() == 2);
}

void checkWorld() {
  World world(WorldOptions{.gravity = {}, .restitution = 1, .iterations = 8});
  const Handle<Body> cue = world.add({.position = {0, 0}, .velocity = {20, 0}, .radius = 5});
  const Handle<Body> red = world.add({.position = {20, 0}, .radius = 5});
  const BodyHit seen = *world.raycast({0, 0}, {30, 0}, cue);
  CHECK(seen.body == red && isAbout(seen.hit.time, 0.5) && world.raycast({-9, 0}, {30, 0})->body == cue);
  world.update(1);
  const Collision met = world.collisions()[0];
  CHECK(met.a != met.b && (met.a == cue || met.b == cue) && isAbout(met.speed, 20) && isAbout(met.point, {15, 0}, 0.1));
  CHECK(isAbout(met.normal, {met.a == cue ? -1.0 : 1.0, 0}) && isAbout(world.bodies.find(red)->velocity, {20, 0}));

  const Handle<Wall> bumper = world.walls.add(Wall{.shape = Circle{{50, 0}, 5},
                                                   .thickness = 0,
                                                   .restitution = 0,
                                                   .kick = 6,
                                                   .oneWay = false,
                                                   .sensor = false,
                                                   .enabled = true,
                                                   .tag = 3});
  world.update(1, {-500, -500, 1000, 1000});
  const WallHit hit = world.wallHits()[0];
  CHECK(hit.body == red && hit.wall == bumper && !hit.flipper && hit.tag == 3 && isAbout(hit.point, {45, 0}, 0.1));
  CHECK(isAbout(hit.normal, {-1, 0}) && isAbout(hit.speed, 20) && isAbout(world.bodies.find(red)->velocity, {-6, 0}));

  World table;
  Flipper& flipper = *table.flippers.find(table.flippers.add(FlipperOptions{.pivot = {10, 10},
                                                                            .length = 50,
                                                                            .pivotRadius = 8,
                                                                            .tipRadius = 4,
                                                                            .restAngle = 0,
                                                                            .raisedAngle = -pi / 2,
                                                                            .speed = 30,
                                                                            .returnSpeed = 15,
                                                                            .acceleration = 500,
                                                                            .restitution = 0.5,
                                                                            .tag = 1}));
  flipper.raised = true;
  table.update(0.5);
  CHECK(isAbout(flipper.tip(), {10, -40}) && isAbout(flipper.angle(halfway), -pi / 4) && Flipper().angle() == 0.5);
  CHECK(isAbout(flipper.tip(halfway), Vec2{10, 10} + fromPolar(-pi / 4, 50)));
}

void checkGrids() {
  const TileShape slope{.outline = {{0, 10}, {10, 0}, {10, 10}}, .closed = true, .oneWay = false};
  CollisionGrid grid(GridOptions{.columns = 3,
                                 .rows = 2,
                                 .cellSize = {10, 10},
                                 .origin = {100, 0},
                                 .kinds = {TileKind{.name = "rock", .shapes = {TileShape::box({0, 0, 10, 10})}},
                                           {.name = "ramp", .shapes = {slope}, .cost = 2}},
                                 .cells = {0, 0, 1}});
  CHECK(grid.columns() == 3 && grid.rows() == 2 && grid.area() == Rect{100, 0, 30, 20} && !grid.contains({3, 0}));
  CHECK(grid.cellAt({125, 5}) == GridCell{2, 0} && grid.cellBounds({1, 1}) == Rect{110, 10, 10, 10});
  grid.set({0, 1}, *grid.findKind("ramp"));
  CHECK(grid.kindAt({0, 1}) == 2 && grid.at({2, 0}).name == "rock" && grid.overlaps({121, 1, 2, 2}));
  const GridHit hit = *grid.sweep({100, 2, 5, 5}, {30, 0});
  CHECK(isAbout(hit.time, 0.5) && isAbout(hit.normal, {-1, 0}) && hit.cell == GridCell{2, 0});
  CHECK(isAbout(grid.raycast({105, 0}, {105, 20})->time, 0.75) && TileShape::box({0, 0, 1, 1}, true).oneWay);
  CHECK(CollisionGrid().columns() == 0 && CollisionGrid::maxCells >= 1 << 26);

  const CollisionGrid maze = CollisionGrid::fromText({".#.", ".3."});
  const GridPath path = findPath(maze, {0, 0}, {2, 0});
  CHECK(path.reached && path.cost == 6 && path.cells.size() == 5 && maze.area().width == 48);
  CHECK(!findPath(maze, {0, 0}, {2, 0}, FindPathOptions{.diagonals = true, .maxVisited = 1}).reached);
  const auto even = [](GridCell) { return 1.0; };
  CHECK(isAbout(findPath(2, 2, even, {0, 0}, {1, 1}).cost, std::sqrt(2)));
  CHECK(findPath(2, 2, even, {0, 0}, {1, 1}, {.diagonals = false}).cost == 2);
}

void checkCharacters() {
  const CollisionGrid room = CollisionGrid::fromText({"####", "...#", "---#", "...#", "####"}, {10, 10});
  CharacterMover hero(CharacterOptions{.position = {15, 15},
                                       .size = {4, 4},
                                       .velocity = {},
                                       .gravity = 100,
                                       .maxFallSpeed = 500,
                                       .maxSlope = 0.88,
                                       .stepHeight = 0,
                                       .topDown = false});
  hero.update(0.5, room);
  CHECK(hero.onGround() && hero.justLanded() && hero.airTime() == 0 && isAbout(hero.bounds().bottom(), 20, 0.05));
  CHECK(hero.ground() == MoverHit{.normal = {0, -1}, .cell = {1, 2}, .box = -1} && hero.hits().size() == 1);
  CHECK(isAbout(hero.at(halfway), {15, 16.5}, 0.05) && !hero.crushed() && !CharacterMover().onGround());
  hero.dropThrough();
  hero.update(1, room);
  CHECK(isAbout(hero.bounds().bottom(), 40, 0.05));
  hero.velocity = {100, 0};
  hero.update(0.5, room);
  CHECK(hero.wall() == 1 && hero.velocity.x == 0);
  hero.teleport({15, 15});
  hero.velocity = {0, -100};
  hero.update(0.1, room);
  CHECK(hero.onCeiling());

  SolidBox lift[] = {{.box = {100, 20, 50, 5}, .moved = {}, .oneWay = false}};
  hero.teleport({110, 15});
  hero.update(0.5, room, lift);
  lift[0].moveTo({104, 20});
  hero.update(0.5, room, lift);
  CHECK(hero.ground()->box == 0 && isAbout(hero.position.x, 114) && lift[0].at(halfway) == Rect{102, 20, 50, 5});
}

}  // namespace compat

int main(int argc, char** argv) {
  using namespace compat;
  if (argc != 2) return 2;
  for (const auto check :
       {checkBase,   checkNumbers, checkGeometry,   checkTime,      checkKeys,   checkInput,     checkState,
        checkEasing, checkTweens,  checkTimeline,   checkFlipbooks, checkCamera, checkScenes,    checkParticles,
        checkShapes, checkBodies,  checkContainers, checkWorld,     checkGrids,  checkCharacters}) {
    check();
  }
  checkStoredSave(argv[1]);
  return exitStatus();
}
