// A program on gesso::engine, with no window. Usage: engine FOLDER, the folder of this file.
// It writes files in the working folder.

#include <gesso/engine.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "check.hpp"
#include "witness.hpp"

namespace compat {
using namespace gesso;

constexpr Color red(255, 0, 0);
constexpr Color blue(0, 0, 255);
constexpr Color blank(0, 0, 0, 0);
constexpr Color usualBlue(77, 124, 255);
constexpr Frame now{};
std::string folder;

std::string fileOf(const char* name) { return folder + "/assets/" + name; }

/// What has been drawn since the last call.
ImageData takePixels(Canvas& canvas) {
  ImageData pixels = canvas.getImageData(0, 0, canvas.width(), canvas.height());
  canvas.reset();
  return pixels;
}

/// Both of these clear the canvas for the next check.
bool showsAt(Canvas& canvas, int x, int y, Color color) { return looksLike(takePixels(canvas).pixel(x, y), color); }

bool showsSomewhere(Canvas& canvas, Color color) {
  const ImageData pixels = takePixels(canvas);
  for (int i = 0; i < pixels.width() * pixels.height(); ++i) {
    if (looksLike(pixels.pixel(i % pixels.width(), i / pixels.width()), color)) return true;
  }
  return false;
}

bool isInked(Canvas& canvas) { return takePixels(canvas) != ImageData(canvas.width(), canvas.height()); }

void checkEnums() {
  CHECK(numberedFrom(0, {SoundGroup::Effects, SoundGroup::Music, SoundGroup::Speech, SoundGroup::Interface}));
  CHECK(numberedFrom(0, {Waveform::Square, Waveform::Triangle, Waveform::Sawtooth, Waveform::Sine, Waveform::Noise}));
  CHECK(numberedFrom(0, {MenuEvent::None, MenuEvent::Moved, MenuEvent::Changed, MenuEvent::Chosen, MenuEvent::Back}));
  CHECK(numberedFrom(0, {Scaling::Letterbox, Scaling::Integer, Scaling::Resize}));
  CHECK(numberedFrom(0, {HintPlace::Bottom, HintPlace::Top}));
  CHECK(numberedFrom(0, {MapLayerKind::Tiles, MapLayerKind::Objects, MapLayerKind::Image, MapLayerKind::Group}));
  CHECK(numberedFrom(0, {MapOrientation::Orthogonal, MapOrientation::Isometric, MapOrientation::Staggered,
                         MapOrientation::Hexagonal}));
}

void checkShapesAndHud() {
  Canvas c(120, 120);
  CHECK(fillCircle(c, {20, 20}, 5, red), showsAt(c, 22, 22, red));
  CHECK(strokeCircle(c, {20, 20}, 10, red, 4), showsAt(c, 30, 20, red));
  CHECK(strokeCircle(c, {20, 20}, 10, red), showsAt(c, 20, 20, blank));
  CHECK(fillBox(c, {0, 0, 20, 20}, red), showsAt(c, 0, 0, red));
  CHECK(fillBox(c, {0, 0, 20, 20}, red, 8), showsAt(c, 0, 0, blank));
  CHECK(strokeBox(c, {5.5, 5.5, 20, 20}, red), showsAt(c, 5, 10, red));
  CHECK(strokeBox(c, {5, 5, 30, 30}, red, 4, 8), showsAt(c, 3, 20, red));
  CHECK(strokeLine(c, {0, 5.5}, {20, 5.5}, red), showsAt(c, 10, 5, red));
  CHECK(strokeLine(c, {10, 10}, {20, 10}, red, 8), showsAt(c, 7, 10, red));
  CHECK(strokePath(c, Path2D("M0 5.5h20"), red), showsAt(c, 10, 5, red));
  CHECK(strokePath(c, Path2D("M10 10h20"), red, 8), showsAt(c, 7, 10, red));
  CHECK(drawGlow(c, {20, 20}, 15, red), takePixels(c).pixel(20, 20).a > 100);

  CHECK(drawLabel(c, "H", {10, 50}), isInked(c));
  drawLabel(c, "H", {60, 90},
            LabelLook{.size = 80, .color = red, .align = TextAlign::Center, .bold = true, .family = "serif"});
  CHECK(showsSomewhere(c, red));
  CHECK(drawHints(c, {ControlHint{.control = "A", .action = "go"}}), isInked(c));
  CHECK(drawHints(c, {{"A", "go"}}, HintPlace::Top), c.clearRect(0, 60, 120, 60), isInked(c));
  CHECK(drawHints(c, {{"A", "go"}}, HintPlace::Bottom), c.clearRect(0, 0, 120, 60), isInked(c));
  CHECK(drawProgressBar(c, {0, 0, 100, 10}, 0.5), showsAt(c, 25, 5, usualBlue));
  CHECK(drawProgressBar(c, {0, 0, 100, 10}, 1, red), showsAt(c, 75, 5, red));
  CHECK(drawEasingPlot(c, Ease::InQuad, {0, 0, 100, 100}), isInked(c));
  drawEasingPlot(c, Ease::InQuad, {0, 0, 100, 100},
                 EasingPlotLook{.curve = red, .border = blue, .diagonal = blue, .lineWidth = 6});
  CHECK(showsAt(c, 50, 75, red));
}

struct Coin : Object {
  void draw(Canvas& canvas) const { fillBox(canvas, bounds(), red); }
};

struct Backdrop {
  void draw(Canvas& canvas, const Frame&, const Color& color) const { fillBox(canvas, {0, 0, 9, 9}, color); }
};

void checkDrawingOfState() {
  Canvas c(120, 120);
  const Object object({.position = {50, 50}});
  CHECK(drawObject(c, object), takePixels(c).pixel(50, 50).a == 255);
  CHECK(drawObject(c, object, now), takePixels(c).pixel(60, 60).a == 255);
  CHECK(drawObject(c, object, now, [&] { fillCircle(c, {}, 3, red); }), showsAt(c, 50, 50, red));
  const Body body({.position = {50, 100}, .radius = 10});
  CHECK(drawBody(c, body), showsAt(c, 50, 100, usualBlue));
  CHECK(drawBody(c, body, now, red), showsAt(c, 50, 100, red));
  CHECK(drawGroundShadow(c, body), takePixels(c).pixel(50, 115).a > 0);
  CHECK(drawGroundShadow(c, body, now), isInked(c));
  const Wall wall{.shape = Circle{{20, 20}, 9}};
  CHECK(drawWall(c, wall), showsAt(c, 20, 20, {153, 153, 153}));
  CHECK(drawWall(c, wall, red), showsAt(c, 20, 20, red));
  const Flipper flipper({.pivot = {20, 20}, .restAngle = 0});
  CHECK(drawFlipper(c, flipper), showsAt(c, 80, 20, {255, 107, 107}));
  CHECK(drawFlipper(c, flipper, now, red), showsAt(c, 80, 20, red));
  ObjectList<std::variant<Coin, Body>> objects;
  objects.add(Coin{});
  objects.add(body);
  CHECK(drawObjects(c, objects), showsAt(c, 5, 5, red));
  CHECK(drawObjects(c, objects, now), showsAt(c, 50, 100, usualBlue));

  SpringNetwork rope;
  rope.add({.position = {10, 10}, .pinned = true});
  rope.connect(0, rope.add({.position = {90, 10}}), 80, 1, 0);
  CHECK(drawSprings(c, rope), showsAt(c, 90, 10, usualBlue));
  drawSprings(c, rope, now,
              SpringLook{.link = red, .linkWidth = 4, .freePoint = blue, .pinnedPoint = blue, .pointRadius = 3});
  CHECK(showsAt(c, 50, 11, red));

  Random random;
  Particles particles;
  particles.burst(random, {20, 20}, 1, {.radius = 8, .color = red});
  CHECK(drawParticles(c, particles, now), showsAt(c, 20, 20, red));
  drawParticles(c, particles, now, ParticleLook{.additive = true, .image = softDot()});
  CHECK(takePixels(c).pixel(20, 20).a > 100);
  fillBox(c, {0, 0, 9, 9}, red);
  CHECK(fadeTrails(c, {.dt = 1}, TrailLook{.rate = std::log(2), .color = "black"}), showsAt(c, 4, 4, {128, 0, 0}));
  CHECK(fillBox(c, {0, 0, 9, 9}, red), fadeTrails(c, {.dt = 1 / 60.0}), showsAt(c, 4, 4, {229, 0, 0}));

  Camera camera({.size = {120, 120}});
  camera.teleport({1000, 1000});
  CHECK(drawThrough(c, camera, now, [&] { fillCircle(c, {1000, 1000}, 3, red); }), showsAt(c, 60, 60, red));
  CHECK(drawTransition(c, {.color = red}, 0.5), showsAt(c, 5, 5, red.withAlpha(0.5)));
  CHECK(drawScenes(c, Scenes<Backdrop>(Backdrop{}), now, blue), showsAt(c, 4, 4, blue));
}

void checkSprites() {
  Canvas c(40, 40);
  const SpriteGrid grid{.image = *loadImage(fileOf("tiles.png")), .cellSize = {8, 8}};
  const Rect box{0, 0, 20, 20};
  CHECK(grid.source({1, 0}) == Rect{8, 0, 8, 8});
  CHECK(drawCell(c, grid, {1, 0}, box), showsAt(c, 1, 1, blue));
  drawCell(c, {grid.image, {16, 8}}, {}, box, SpriteLook{.flipX = true, .flipY = true, .tint = {255, 255, 128}});
  CHECK(showsAt(c, 2, 2, {0, 0, 128}));
  const AnimationMachine<Flipbook> machine;
  CHECK(drawAnimation(c, grid, machine, box), showsAt(c, 9, 9, red));
  CHECK(drawAnimation(c, grid, machine, box, {.tint = "gray"}), showsAt(c, 9, 9, {128, 0, 0}));

  Sprite sprite({.position = {20, 20}}, grid,
                {NamedClip{.name = "idle", .clip = FlipbookClip::strip(1)}, {"walk", FlipbookClip::strip(2, 4)}});
  CHECK(sprite.playing() == "idle" && sprite.play("walk") && !sprite.look.flipX && sprite.grid.image == grid.image);
  sprite.update(0.125);
  CHECK(!sprite.update(0.125, {0, 0, 40, 40}) && sprite.flipbook().frame() == 1);
  CHECK(sprite.instance().source == Rect{8, 0, 8, 8} && sprite.instance(now).transform.map({}) == Vec2{4, 4});
  CHECK(sprite.draw(c), showsAt(c, 20, 20, blue));
  CHECK(sprite.restart(), sprite.draw(c, now), showsAt(c, 20, 20, red));
  CHECK(Sprite().playing().empty() && Sprite({}, grid).flipbook().cell() == GridCell{});
}

void checkSheets() {
  const SpriteSheet sheet = *loadSheet(fileOf("sheet.json"));
  CHECK(decodeSheet(bytesOfFile(fileOf("sheet.json")), fileOf("sheet.json"))->frames().size() == 2);
  CHECK(sheet.scale() == 1 && sheet.tags().size() == 1 && sheet.slices().size() == 1 && SpriteSheet().frames().empty());
  const SheetFrame& frame = sheet.frames()[*sheet.findFrame("blue")];
  CHECK(frame.name == "blue" && frame.image.width() == 16 && frame.source == Rect{8, 0, 8, 8} && !frame.rotated);
  CHECK(frame.size == Vec2{10, 10} && frame.trimmed == Rect{1, 1, 8, 8} && frame.pivot == Vec2{0.5, 0.5});
  CHECK(frame.duration == 0.5 && frame.pack == 0);
  const SheetTag& tag = *sheet.findTag("blink");
  CHECK(tag.name == "blink" && tag.frames == std::vector{0, 1} && tag.pingPong && tag.passes == 2 &&
        tag.data == "eyes");
  const SheetSlice& slice = *sheet.findSlice("panel");
  CHECK(slice.name == "panel" && slice.frame == 0 && slice.bounds == Rect{0, 0, 6, 6} && slice.data == "ui");
  CHECK(slice.center == Rect{2, 2, 2, 2} && slice.pivot == Vec2{3, 6} && sheet.findSlice("panel", 1) == &slice);

  Canvas c(40, 40);
  CHECK(sheet.draw(c, 0, {20, 20}), showsAt(c, 17, 17, red));
  CHECK(sheet.draw(c, "blue", {20, 20}), showsAt(c, 17, 17, blue));
  const SheetLook look{.flipX = true, .flipY = false, .scale = 2, .rotation = 0, .tint = "gray", .pivot = Vec2{}};
  CHECK(sheet.draw(c, 0, {20, 20}, look), showsAt(c, 6, 34, {128, 0, 0}));
  CHECK(sheet.draw(c, "red", {20, 20}, look), showsAt(c, 22, 22, blank));
  CHECK(sheet.drawSlice(c, "panel", {0, 0, 40, 40}), showsAt(c, 30, 30, red));
  CHECK(sheet.drawSlice(c, "panel", {0, 0, 40, 40}, 0, "gray"), showsAt(c, 30, 30, {128, 0, 0}));

  SheetAnimation blink(sheet, "blink", {.passes = 1});
  blink.update(0.25);
  CHECK(blink.playing() == "blink" && blink.frame() == 1 && !blink.finished());
  blink.update(0.5);
  CHECK(blink.finished() && blink.justFinished());
  blink.restart();
  CHECK(blink.frame() == 0 && blink.play(sheet, "", {.passes = 1}) && blink.play(sheet, "blink"));
  CHECK(SheetAnimation().frame() == 0 && SheetAnimation(sheet).playing().empty());
}

void checkMapParts(const TileMap& map) {
  CHECK(map.orientation() == MapOrientation::Orthogonal && map.tileSize() == Vec2{8, 8} && map.type() == "cave");
  CHECK(map.cells() == CellRange{.column = 0, .row = 0, .columns = 4, .rows = 2} && map.bounds() == Rect{0, 0, 32, 16});
  CHECK(map.backgroundColor() == Color("teal") && map.layers().size() == 4 && TileMap().layers().empty());
  const MapProperties& own = map.properties();
  CHECK(own.has("dark") && own.flag("dark") && own.color("fog") == blue && own.number("gravity") == 9.5);
  CHECK(own.text("title") == "First" && own.all().size() == 4 && own.all()[0].name == "dark");
  CHECK(own.flag("no", true) && own.color("no", red) == red && own.number("no", 2) == 2 && own.text("no", "x") == "x");
  CHECK(MapProperties({MapProperty{.name = "n", .type = "int", .value = "4"}}).number("n") == 4);

  const MapTileset& set = map.tilesets()[0];
  CHECK(set.name == "tiles" && set.type == "ground" && set.offset == Vec2{} && set.anchor == Vec2{0, 1});
  CHECK(!set.drawnAtGridSize && !set.keepsAspect && set.properties.all().empty());
  const MapLayer& ground = map.layer("ground");
  CHECK(ground.kind == MapLayerKind::Tiles && ground.id == 1 && ground.name == "ground" && ground.type == "solid");
  CHECK(ground.group == -1 && ground.cells.columns >= 2 && ground.properties.all().empty() && !ground.tile({0, 0}));
  CHECK(ground.tile({1, 1}) ==
        MapTile{.id = 2, .flipX = true, .flipY = false, .flipDiagonal = false, .turn120 = false});
  const MapLayer& sky = *map.findLayer("sky");
  CHECK(sky.kind == MapLayerKind::Image && map.layers()[sky.group].kind == MapLayerKind::Group && !sky.visible);
  CHECK(sky.opacity == 0.5 && sky.tint == Color("magenta") && sky.blend == CompositeOperation::SourceOver);
  CHECK(sky.offset == Vec2{3, 4} && sky.parallax == Vec2{0.5, 1} && sky.image.width() == 16);

  const TileInfo& lava = map.info(ground.tile(map.cellAt({3, 12})));
  CHECK(lava.id == 1 && lava.localId == 0 && lava.tileset == 0 && lava.type == "lava" && lava.image.width() == 16);
  CHECK(lava.source == Rect{0, 0, 8, 8} && lava.shapes.empty() && lava.properties.number("damage") == 3);
  const TileFrame second = lava.animation[1];
  CHECK(second.id == 2 && second.duration == 0.5 && map.cellBounds({1, 1}) == Rect{8, 8, 8, 8});

  const MapObject& door = *map.findObject("door");
  CHECK(door.id == 1 && door.name == "door" && door.type == "exit" && door.position == Vec2{2, 1});
  CHECK(door.size == Vec2{4, 6} && door.rotation == 0 && door.outline.size() == 4 && door.bounds == Rect{2, 1, 4, 6});
  CHECK(!door.tile && door.visible && door.opacity == 1 && door.properties.text("to") == "caves");
  CHECK(map.findObject(3)->text == "Hello" && map.layer("things").kind == MapLayerKind::Objects);
  std::vector<MapShape> shapes;
  for (const MapObject& object : map.layer("things").objects) shapes.push_back(object.shape);
  using enum MapShape;
  CHECK(shapes == std::vector{Rectangle, Tile, Text, Ellipse, Capsule, Point, Polygon, Polyline});
  CHECK(numberedFrom(0, {Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Text, Tile}));
  CHECK(map.shapes(ground, {1, 1})[0].bounds == Rect{12, 12, 4, 4});
  CHECK(map.shapes(*map.findObject("gem"))[0].bounds == Rect{24, 4, 4, 4});
}

void checkMaps() {
  const TileMap map = *loadMap(fileOf("level.tmx"));
  checkMapParts(map);
  Canvas c(32, 16);
  CHECK(map.draw(c), showsAt(c, 4, 12, red));
  CHECK(map.draw(c, MapDrawOptions{.time = 0.75, .parallax = false, .view = map.bounds()}), showsAt(c, 4, 12, blue));
  CHECK(map.drawLayer(c, map.layer("things")), showsAt(c, 28, 4, blue));
  CHECK(map.drawLayer(c, map.layer("ground"), {.time = 0.75}), showsAt(c, 4, 12, blue));
  CHECK(map.drawTile(c, {1}, {0, 0, 16, 16}), showsAt(c, 12, 12, red));
  CHECK(map.drawTile(c, {1}, {0, 0, 16, 16}, 0.75), showsAt(c, 12, 12, blue));
  const CollisionGrid grid = *makeCollisionGrid(map, "ground");
  CHECK(grid.at({0, 1}).name == "lava" && grid.overlaps({13, 13, 1, 1}) && !grid.overlaps({9, 13, 1, 1}));

  const std::pair<std::string, MapOrientation> kinds[] = {{"isometric", MapOrientation::Isometric},
                                                          {"staggered", MapOrientation::Staggered},
                                                          {"hexagonal", MapOrientation::Hexagonal}};
  for (const auto& [name, orientation] : kinds) {
    const std::string json = R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "hexsidelength": 4, )"
                             R"("staggeraxis": "y", "staggerindex": "odd", "layers": [], "tilesets": [], )"
                             R"("orientation": ")" +
                             name + "\"}";
    CHECK(decodeMap(std::vector<std::uint8_t>(json.begin(), json.end()), "map.json")->orientation() == orientation);
  }
}

void checkSounds() {
  const Sound beep = *loadSound(fileOf("beep.wav"));
  CHECK(beep.rate() == 8000 && beep.channels() == 1 && beep.duration() == 0.05 &&
        isAbout(beep.samples()[0], 0.5, 0.001));
  CHECK(decodeSound(bytesOfFile(fileOf("beep.wav")), "beep")->samples() == beep.samples() && beep != Sound());
  CHECK(isAbout(loadMusic(fileOf("tune.ogg"))->duration(), 0.5, 0.05) && Sound().empty());
  CHECK(decodeMusic(bytesOfFile(fileOf("tune.ogg")), "tune")->rate() == 8000);

  CHECK(noteFrequency(69) == 440 && isAbout(noteFrequency(81), 880));
  std::vector<Tone> tones;
  for (const Waveform wave :
       {Waveform::Square, Waveform::Triangle, Waveform::Sawtooth, Waveform::Sine, Waveform::Noise}) {
    tones.push_back({.wave = wave,
                     .frequency = 440,
                     .endFrequency = 220,
                     .duration = 0.1,
                     .volume = 0.5,
                     .attack = 0.01,
                     .sustain = 0.5,
                     .duty = 0.5,
                     .vibrato = 1,
                     .vibratoRate = 8});
    CHECK(isAbout(std::ranges::max(synthesize(tones.back()).samples()), 0.5, 0.15));
  }
  CHECK(isAbout(synthesize(tones).duration(), 0.5, 0.001));
  CHECK(isAbout(synthesize({tones[0], tones[1]}).duration(), 0.2, 0.001));
}

void checkAudio() {
  const std::vector<float> level(Mixer::rate, 0.5F);
  const Sound hum(level, Mixer::rate);
  Audio audio;
  const Voice voice = audio.play(
      hum, PlayOptions{.volume = 1, .pitch = 1, .pan = 0, .loop = true, .fadeIn = 0, .group = SoundGroup::Speech});
  audio.setVolume(voice, 0.5);
  audio.setPitch(voice, 2);
  audio.setPan(voice, -1);
  audio.setVolume(SoundGroup::Speech, 0.5);
  audio.setMasterVolume(0.5);
  CHECK(audio.volume(SoundGroup::Speech) == 0.5 && audio.volume(SoundGroup::Interface) == 1);
  CHECK(audio.masterVolume() == 0.5 && audio.playbacks()[0].fresh && Audio::maxVoices >= 64);

  Mixer mixer;
  std::vector<float> out(9600);
  mixer.follow(audio);
  mixer.mix(out);
  CHECK(isAbout(out[9598], 0.0625, 0.03) && isAbout(out[9599], 0, 0.001));
  mixer.silence();
  mixer.mix(out);
  CHECK(out[9598] == 0);

  audio.advance(0.25);
  const Playback playback = audio.playbacks()[0];
  CHECK(playback.sound == hum && playback.voice == voice && playback.options.pitch == 2 && voice != Voice{.id = 0});
  CHECK(isAbout(playback.position, 0.5) && playback.age == 0.25 && !playback.fadeOut && !playback.fresh);
  audio.stop(voice, 0.5);
  CHECK(!audio.playing(voice) && audio.playbacks()[0].fadeOut == 0.5);

  const Voice music = audio.playMusic(hum, MusicOptions{.volume = 1, .crossFade = 0.5, .loop = true});
  CHECK(audio.playMusic(hum) == music && audio.playbacks().back().options.group == SoundGroup::Music);
  audio.stopMusic(1);
  audio.stopMusic();
  const Voice effect = audio.play(Sound(level, 8000, 2));
  CHECK(!audio.playing(music) && audio.playing(effect) &&
        audio.playbacks().back().options.group == SoundGroup::Effects);
  audio.stop(effect);
  CHECK(!audio.playing(effect));
}

void checkMenus() {
  Menu menu(MenuOptions{.area = Rect{0, 0, 400, 400}, .width = 300, .rowHeight = 40, .gap = 10});
  Input input;
  bool on = false;
  double speed = 2;
  int level = 0;
  std::string name = "A";
  Action jump{.name = "jump", .keys = {Key::Space}};
  int reports = 0;
  const auto send = [&](const InputEvent& event) {
    input.apply(event);
    menu.update(input, 0.25, {0, 0, 400, 400}, [&](MenuRows& rows) {
      reports += rows.button("Play");
      reports += rows.toggle("On", on);
      reports += rows.slider("Speed", speed, SliderOptions{.low = 0, .high = 10, .step = 2});
      reports += rows.choice("Level", level, {"Easy", "Hard"});
      reports += rows.textField("Name", name, 2);
      reports += rows.binding("Jump", jump);
      rows.label("The end");
    });
    input.endStep();
  };
  const auto press = [&](Key key) {
    send(InputEvent::down(key));
    const MenuEvent event = menu.event();
    send(InputEvent::up(key));
    return event;
  };
  CHECK(press(Key::KeyQ) == MenuEvent::None && isAbout(menu.age(), 0.5, 0.25) &&
        press(Key::Enter) == MenuEvent::Chosen);
  CHECK(press(Key::ArrowDown) == MenuEvent::Moved && menu.focus() == 1 && press(Key::Enter) == MenuEvent::Changed &&
        on);
  CHECK(menu.setFocus(2), press(Key::ArrowRight), speed == 4);
  CHECK(menu.setFocus(3), press(Key::ArrowRight), level == 1);
  CHECK(menu.setFocus(4), press(Key::Enter), menu.editing() && menu.caret() == 1 && menu.editTime() == 0.25);
  CHECK(send({.type = InputEvent::Type::Text, .text = "bc"}), press(Key::Enter), name == "Ab" && !menu.editing());
  CHECK(menu.setFocus(5), press(Key::Enter), press(Key::KeyJ), jump.keys == std::vector{Key::KeyJ} && reports == 6);
  CHECK(send(InputEvent::down(Key::Escape)), menu.backPressed() && menu.event() == MenuEvent::Back);

  using enum MenuRowKind;
  CHECK(numberedFrom(0, {Button, Toggle, Slider, Choice, TextField, Binding, Label}));
  const MenuRow slider = menu.rows()[2];
  CHECK(slider.kind == Slider && slider.label == "Speed" && isAbout(slider.amount, 0.4) && slider.enabled);
  CHECK(menu.rows()[3].text == "Hard" && menu.rows()[5].keys == jump.keys && menu.rows()[5].highlight > 0.5);
  CHECK(menu.rowBounds(3) == Rect{50, 180, 300, 40} && menu.rowBounds(3).contains(menu.controlBounds(3).center()));
  CHECK(menu.view().contains({200, 200}) && Menu::bindingTimeout == 5 && keyLabel(Key::PadA) == "Pad A");
  CHECK(send(InputEvent::move(menu.rowBounds(0).center())), send(InputEvent::down(Key::MouseLeft)), menu.held());

  Canvas c(400, 400);
  CHECK(drawMenu(c, menu), isInked(c));
  drawMenu(c, menu,
           MenuLook{.row = red,
                    .accent = blue,
                    .text = "white",
                    .focusedText = "white",
                    .cornerRadius = 0,
                    .family = "serif",
                    .waitingForKey = "?"});
  CHECK(showsSomewhere(c, red));
}

void checkAssets() {
  CHECK(assetPath("/a/b") == "/a/b" && assetPath("b.png").ends_with("/b.png"));
  const AssetRequest request("level", fileOf("level.tmx"), loadMap);
  CHECK(request.name == "level" && request.path == fileOf("level.tmx") && request.load(request.path));
  Assets assets;
  const Handle<AssetBatch> handle = assets.load({request, AssetRequest("gone", fileOf("absent.png"))});
  CHECK(!assets.ready() && assets.progress() == 0);
  Canvas c(200, 200);
  CHECK(drawLoadingScreen(c, assets), showsAt(c, 1, 1, {26, 26, 46}));
  drawLoadingScreen(c, assets, LoadingScreenLook{.title = "Wait", .background = red, .text = blue, .bar = blue});
  CHECK(showsAt(c, 1, 1, red));
  while (!assets.ready()) assets.update();
  const AssetBatch& batch = assets.batch(handle);
  CHECK(batch.complete() && batch.justCompleted() && batch.progress() == 1 && batch.failures().size() == 1);
  const AssetFailure failure = assets.failures()[0];
  CHECK(failure.name == "gone" && failure.reason.find("absent.png") != std::string::npos);
  CHECK(assets.find<TileMap>("level") && !assets.find("level") && !assets.justReloaded("level"));
  assets.unload(handle);
  assets.load("tiles", fileOf("tiles.png"));
  while (!assets.ready()) assets.update();
  CHECK(!assets.find<TileMap>("level") && assets.image("tiles").width() == 16);
  CHECK(drawImage(c, assets, "tiles", {10, 10}), showsAt(c, 22, 12, blue));
  CHECK(drawImage(c, assets, "tiles", {10, 10}, Vec2{160, 80}), showsAt(c, 22, 12, red));
}

struct Counter {
  int held = 0;
  int taps = 0;
  GESSO_FIELDS(held, taps)

  void start(Step& step) {
    CHECK(step.dt() == 0 && step.size() == Vec2{32, 16} && step.bounds() == Rect{0, 0, 32, 16});
    CHECK(step.random() == Random(5) && step.hasSave("old") && *step.load<int>("old") == 40 &&
          *step.load("new", 3) == 3);
    CHECK(step.flagText("name") == "Ada" && step.flagNumber("speed") == 2.5 && step.flagOn("hard"));
    step.eraseSave("old");
    step.bind("tap", {Key::KeyT});
  }

  void update(Step& step) {
    CHECK(step.dt() == 0.125 && step.time() == step.index() * 0.125 && !step.saveFailed());
    CHECK(step.observe(ThreeItems()) == 3);
    step.captureText();
    held += step.input().down("jump");
    if (step.input().pressed("tap")) {
      step.save("taps", ++taps);
      step.audio().play(synthesize(Tone{.duration = 1}));
    }
    if (step.input().pressed(Key::KeyQ)) step.quit();
  }

  void draw(Canvas& canvas) const { fillBox(canvas, {0, 0, 1.0 * held, 16}, red); }
};

void checkHarness() {
  const RunOptions options{
      .title = "Counter",
      .size = {32, 16},
      .background = blue,
      .scaling = Scaling::Integer,
      .actions = {{"jump", {Key::Space}}},
      .flags = {GameFlag{.name = "name", .help = "Who", .value = "Ada"}, {"speed", "", "1"}, {"hard", "", "false"}},
      .stepRate = 8};
  Harness<Counter> play(
      options,
      HarnessOptions{.seed = 5, .flags = {{"speed", "2.5"}, {"hard", "true"}}, .saves = {{"old", serializeState(40)}}});
  play.hold("jump");
  play.step();
  play.step(2);
  CHECK(play.stepUntil([](const Counter& game) { return game.held == 8; }) && play.steps() == 8);
  play.release("jump");
  CHECK(!play.stepUntil([](const Counter& game) { return game.held == 9; }, 2));
  play.tap(Key::KeyT);
  CHECK(play.game().taps == 1 && play.takeSounds().size() == 1 && play.audio().playbacks().size() == 1);
  const std::vector<float> heard = play.listen(2);
  CHECK(heard.size() == 2 * Mixer::rate / 4 && std::ranges::max(heard) > 0.1);
  CHECK(play.saves().size() == 1 && play.saves()[0].first == "taps" && play.saves()[0].second == serializeState(1));
  CHECK(play.dump() == "held = 8\ntaps = 1\n");

  const ImageData picture = play.picture();
  CHECK(looksLike(picture.pixel(4, 4), red) && looksLike(picture.pixel(20, 4), blue));
  CHECK(savePng(picture, "counter.png") && play.matchGolden("counter.png"));
  Harness<Counter> copy = play;
  CHECK(copy.hash() == play.hash());
  copy.game().held = 9;
  CHECK(copy.hash() != play.hash() && std::as_const(play).game().held == 8);
  CHECK(copy.matchGolden("counter.png", GoldenOptions{.tolerance = 2, .differentPixels = 16}));
  copy = play;
  HarnessBase& base = copy;
  base.send(InputEvent::down(Key::KeyQ));
  base.step(9);
  CHECK(base.hasQuit() && base.steps() == play.steps() + 1);
}

void checkStoredEvents() {
  const std::string path = folder + "/stored/events.replay";
  Harness<Witness> play(Witness::options());
  CHECK(play.verifyReplay(path));
  CHECK(play.game().dts == std::vector{0.0, 0.0167, 0.0167, 0.0165, 1.0 / 30, 0.02});
  CHECK(play.game().seen ==
        "down move wheel text |up touch plug |drag button axis |lift unplug |held observe full |blur resize |");
  CHECK(play.verifyReplay(path, 2) && play.steps() == 2);
  CHECK(play.playReplay(path, 3) && play.steps() == 3 && play.playReplay(path) && play.steps() == 6);
  CHECK(!Harness<Witness>().verifyReplay(path));
}

}  // namespace compat

int main(int argc, char** argv) {
  using namespace compat;
  if (argc != 2) return 2;
  folder = argv[1];
  for (const auto check : {checkEnums, checkShapesAndHud, checkDrawingOfState, checkSprites, checkSheets, checkMaps,
                           checkSounds, checkAudio, checkMenus, checkAssets, checkHarness, checkStoredEvents}) {
    check();
  }
  return exitStatus();
}
