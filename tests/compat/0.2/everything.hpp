#pragma once

// A game that holds each kind of state that 0.2 added. stored/whole.save is this game after 40 steps.

#include <gesso/engine.hpp>

#include <map>
#include <memory>
#include <set>
#include <variant>

namespace compat {

using namespace gesso;

enum class Mood { Calm, Angry };
enum Rights : unsigned { Read = 1, Write = 2 };

struct Coin {
  int worth = 0;
};

struct Item {
  virtual ~Item() = default;
  int weight = 1;
  GESSO_FIELDS(weight)
};

struct Sword : Item {
  int edge = 0;
  GESSO_FIELDS(GESSO_BASE(Item), edge)
};

struct Purse {
  int coins = 0;
  static constexpr int saveVersion = 3;
  static void migrate(SavedState& saved) { saved.rename("gold", "coins"); }
};

/// Each form that the text of a save has.
struct Forms {
  Mood mood = Mood::Calm;
  Rights rights = Read;
  Mood unnamed = Mood::Calm;
  std::string text{};
  std::string_view view{};
  std::vector<double> numbers{};
  std::map<std::string, Coin> named{};
  std::set<int> ordered{};
  std::tuple<int, bool> pair{};
  std::optional<std::optional<int>> nested{};
  std::variant<int, Coin> either{};
  std::shared_ptr<Coin> shared{};
  std::shared_ptr<Coin> sharedAgain{};
  std::shared_ptr<Item> item{};
  Purse purse{};

  void start() {
    mood = Mood::Angry;
    rights = static_cast<Rights>(Read | Write);
    unnamed = static_cast<Mood>(77);
    text = "Zoë \"says\"\n\\\xff";
    view = "seen";
    numbers = {0.1, -1e300, std::numeric_limits<double>::infinity()};
    named = {{"gold", {5}}, {"tin", {1}}};
    ordered = {3, 1, 2};
    pair = {7, true};
    nested = 4;
    either = Coin{9};
    shared = sharedAgain = std::make_shared<Coin>(Coin{12});
    auto sword = std::make_shared<Sword>();
    sword->edge = 6;
    item = sword;
    purse.coins = 31;
  }
};

struct Resources {
  Assets assets{};
  Image image{};
  SpriteSheet sheet{};
  SpriteSheet cells{};
  TileMap map{};
  Sound file{};
  Sound chord{};
  Sound song{};
  Font bitmapFont{};
  Font gridFont{};
  Svg svg{};
  Shader shader{};
  Path2D path{};
  PathMeasure measure{};
  SpriteBatch batch{};
  CanvasGradient gradient{};
  CanvasPattern pattern{};
  OffscreenCanvas cache{};
  Sprite sprite{};

  void start() {
    assets.load({{"tiles", "assets/tiles.png"},
                 {"font", "assets/tiny.fnt", loadBitmapFont},
                 {"mark", "assets/mark.svg", loadSvg},
                 {"plain", "assets/plain.glsl", loadShader}});
    image = *loadImage("assets/tiles.png");
    sheet = *loadSheet("assets/sheet.json");
    cells = SpriteSheet({.image = image, .cellSize = {8, 8}}, {{"walk", FlipbookClip::strip(2, 12)}});
    map = *loadMap("assets/level.tmx");
    file = *loadSound("assets/beep.wav");
    chord = synthesize({.frequency = 392, .duration = 0.25, .chord = {4, 7}});
    song = synthesizeSong(std::vector<SongNote>{{0.25, {.frequency = 220}, 0.4}}, 0.5);
    bitmapFont = *loadBitmapFont("assets/tiny.fnt");
    gridFont = *loadGridFont("assets/tiles.png", {.family = "Cells", .descent = 2, .characters = "AB"});
    svg = *loadSvg("assets/mark.svg");
    shader = *loadShader("assets/plain.glsl");
    path = Path2D("M0 0H30V40Q20 60 0 40Z");
    measure = PathMeasure(Path2D("M0 0H30V40"));
    const SpriteInstance tree{.source = {0, 0, 8, 8}, .transform = Transform::translation({100, 0})};
    batch = SpriteBatch(image, {&tree, 1});
    gradient = Canvas::createLinearGradient(0, 0, 10, 0);
    gradient.addColorStop(0.5, "gold");
    pattern = Canvas::createPattern(image, Repetition::RepeatX);
    sprite = Sprite({.position = {130, 10}, .size = {8, 8}}, cells);
    sprite.look.flash = "lime";
  }
};

struct Zombie {
  CrowdBody body{.radius = 3};
};

struct Yard {
  World world{{.gravity = 400, .restitution = 0.1}};
  Handle<Body> crate{};
  Handle<Joint> rope{};
  Handle<CharacterMover> hero{};
  QueryFilter filter{};
  FlowField way{};
  std::vector<Zombie> horde{};

  void start() {
    world.grid = CollisionGrid::fromText({"#        #", "#        #", "#       /#", "##########"});
    crate = world.add({.position = {40, 41}, .size = {12, 12}, .rotation = 0.1, .turns = true, .tag = 1});
    world.add({.position = {70, 30},
               .shape = Shape::polygon({{0, 0}, {12, 0}, {12, 4}, {4, 4}, {4, 12}, {0, 12}}),
               .density = 0.01,
               .grip = 0.3,
               .turns = true});
    world.add({.position = {40, 40}, .radius = 9, .mass = immovable, .sensor = true, .layers = 3, .mask = 5});
    const Handle<Body> bob = world.add({.position = {100, 8}, .radius = 3, .turns = true});
    rope = world.join({.kind = JointKind::Rope, .a = bob, .to = Vec2{110, 4}, .breakingForce = 1e6, .tag = 2});
    hero = world.characters.add(CharacterOptions{.position = {22, 30}, .size = {6, 10}, .mass = 2});
    filter = {.mask = 1, .ignored = bob, .onlyBodies = true};
    way = FlowField(world.grid, {{7, 1}});
    horde = {{{.position = {24, 24}, .radius = 3}}, {{.position = {26, 24}, .radius = 3, .mass = 2}}};
  }

  void update(double dt) {
    world.update(dt);
    for (Zombie& zombie : horde) zombie.body.velocity = way.direction(zombie.body.position) * 40;
    moveCrowd(horde, &Zombie::body, world.grid, dt);
  }
};

struct Show {
  Noise wind{};
  Tween<Oklab> tint{};
  Tween<Path2D> morph{};
  Easing elastic{};
  Camera camera{};
  Typewriter speech{};
  Popups popups{};
  Menu menu{};
  int tab = 0;
  OnlineLobby lobby{};
  PlayOptions play{};
  MusicOptions music{};
  ReverbOptions reverb{};
  DuckingOptions ducking{};
  LightSource torch{};

  void start(const Image& icon) {
    wind = Noise({.seed = 7, .frequency = 0.01, .octaves = 3});
    tint = Tween<Oklab>({.from = Oklab("red"), .to = Oklab("blue"), .easing = Easing::back(Ease::OutBack, 3)});
    morph = Tween<Path2D>({.from = Path2D("M0 0L40 20L0 40Z"), .to = Path2D("M0 0h14v40h-14z")});
    elastic = Easing::elastic(Ease::OutElastic, 1.5, 0.4);
    camera = Camera({.viewport = Rect{0, 0, 160, 120}});
    speech = Typewriter({"AB. ", {"BA", "tomato"}, TextSpan(icon, {0, 0, 8, 8}), "ABABABAB"}, {.lettersPerSecond = 12});
    popups.add("AB", {80, 100}, {.color = "gold", .scale = 2, .duration = 5});
    menu = Menu({.area = Rect{0, 60, 160, 60}, .width = 150, .rowHeight = 12, .gap = 2});
    lobby = OnlineLobby({.relay = "relay.example.org"});
    play = {.group = SoundGroup::Speech, .offset = 0.1, .priority = 2, .limit = 3, .place = Vec2{4, 5}, .range = 90};
    music = {.crossFade = 2, .offset = 1};
    reverb = {.decay = 3};
    ducking = {.under = SoundGroup::Effects};
    torch = {.position = {9, 9}, .radius = 40, .color = "#ffd9a0"};
  }

  void update(Step& step) {
    tint.update(step.dt());
    morph.update(step.dt());
    speech.update(step.dt());
    popups.update(step.dt());
    menu.update(step, [&](MenuRows& rows) {
      rows.tabs(tab, {"A", "B"});
      rows.columns(2);
      rows.card("AB", {.description = "BA", .icon = "red", .height = 30});
      rows.card("BA", {.enabled = false});
    });
    lobby.update(step);
  }
};

struct Everything {
  Forms forms{};
  Resources resources{};
  Yard yard{};
  Show show{};

  static constexpr MultiplayerOptions multiplayer{.maxPlayers = 2};
  static RunOptions options() { return {.title = "Compat 0.2", .size = {160, 120}, .background = "white"}; }

  void start(Step&) {
    forms.start();
    resources.start();
    yard.start();
    show.start(resources.image);
  }

  void update(Step& step) {
    resources.assets.update(step);
    resources.sprite.update(step);
    yard.update(step.dt());
    show.update(step);
    Audio& audio = step.audio();
    audio.hearFrom(show.camera);
    audio.setLowPass(SoundGroup::Music, 600);
    audio.setReverb(SoundGroup::Speech, show.reverb);
    audio.setDucking(SoundGroup::Music, show.ducking);
    audio.playMusic(resources.song, show.music);
    if (show.speech.justTyped()) audio.play(resources.chord, show.play);
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    canvas.beginLayer({.filter = "blur(1px)"});
    drawWorld(canvas, yard.world, frame);
    canvas.endLayer();
    canvas.setFont(resources.bitmapFont.css(resources.bitmapFont.pixelSize()));
    canvas.fillParagraph(show.speech.text(), {0, 50, 160, 10}, 1, show.speech.shown());
    drawPopups(canvas, show.popups, frame);
    drawMenu(canvas, show.menu, {.family = "Cells", .pixelSize = 8}, {.sheet = resources.sheet, .card = "panel"});
    resources.svg.draw(canvas, {140, 0, 20, 10});
    canvas.drawSprites(resources.batch);
    DrawOrder order(frame);
    order.add(resources.sprite, {.layer = 1});
    order.add(resources.map, resources.map.layer("things"));
    order.draw(canvas);
  }
};

}  // namespace compat
