// All that is drawn over the graveyard.

#include "game.hpp"

namespace survivors {
namespace {

constexpr Color ink{27, 18, 40};
constexpr Color parchment{244, 236, 216};
constexpr Color gold{255, 210, 74};
constexpr Color dim{170, 160, 210};
constexpr double middle = screenArea.width / 2;

class ScreenPainter {
 public:
  ScreenPainter(Canvas& canvas, const Frame& frame, const Art& art, const Game& game)
      : canvas_(canvas), frame_(frame), art_(art), game_(game), night_(game.night) {}

  void draw(std::span<const int> seats) {
    if (game_.screen == Screen::Playing && night_.outcome == Outcome::Open) drawPlay(seats);
    if (game_.settingsMenu) {
      shade(screenArea, 0.6);
      heading("Settings", 76, 3);
      return drawRows(*game_.settingsMenu, "panel");
    }
    if (game_.screen == Screen::Title) drawTitle();
    if (game_.screen == Screen::Muster) drawMuster();
    if (game_.screen == Screen::Ending) drawEnding();
    if (game_.screen == Screen::Lobby) {
      shade(screenArea, 0.6);
      heading("Play online", 76, 3);
      drawRows(game_.lobby.menu(), "panel");
    }
    if (game_.screen == Screen::Paused) {
      shade(screenArea, 0.6);
      heading("Paused", 118, 3);
      drawRows(game_.menu, "panel");
    }
  }

 private:
  void write(std::string_view text, Vec2 at, const Paint& paint = parchment, TextAlign align = TextAlign::Center,
             int zoom = 1) {
    canvas_.setFont(art_.font.css(zoom * art_.font.pixelSize()));
    canvas_.setTextAlign(align);
    canvas_.setStrokeStyle(ink);
    canvas_.setLineWidth(2 * zoom);
    canvas_.strokeText(text, at);
    canvas_.setFillStyle(paint);
    canvas_.fillText(text, at);
  }

  void heading(std::string_view text, double baseline, int zoom, Color top = {255, 246, 201},
               Color bottom = {255, 130, 50}) {
    CanvasGradient fire = Canvas::createLinearGradient(0, baseline - 7 * zoom, 0, baseline);
    fire.addColorStop(0, top);
    fire.addColorStop(1, bottom);
    write(text, {middle, baseline}, fire, TextAlign::Center, zoom);
  }

  void shade(const Rect& area, double alpha) { fillBox(canvas_, area, Color(14, 10, 28).withAlpha(alpha)); }

  void bar(const Rect& box, double part, Color color) {
    fillBox(canvas_, box.grown(1), ink);
    fillBox(canvas_, box, lerp(ink, color, 0.2));
    const double width = std::round(box.width * clamp(part, 0, 1));
    fillBox(canvas_, {box.x, box.y, width, box.height}, color);
    fillBox(canvas_, {box.x, box.y, width, 1}, lerp(color, Color(255, 255, 255), 0.55));
  }

  void picture(std::string_view tag, Vec2 at, const SheetLook& look = {}, double count = 0) {
    art_.sheet.draw(canvas_, art_.frame(tag, count), at, look);
  }

  void drawRows(const Menu& menu, std::string_view panel = {}) {
    const auto drawIcon = [&](Canvas& canvas, std::string_view icon, const Rect& box) {
      drawGlow(canvas, box.center(), 0.8 * box.width, {170, 90, 60, 120});
      picture(icon, box.center(), {.scale = std::max(1.0, std::floor(box.width / 16 + 0.2))});
    };
    const std::string family = art_.font.family();
    drawMenu(canvas_, menu,
             {.accent = gold,
              .text = {214, 206, 240},
              .focusedText = {255, 243, 176},
              .cornerRadius = 0,
              .family = family,
              .pixelSize = 1.0 * art_.font.pixelSize()},
             {.sheet = art_.sheet,
              .panel = panel,
              .padding = 10,
              .row = "row",
              .focusedRow = "row_lit",
              .card = "card",
              .focusedCard = "card_lit",
              .tab = "well",
              .openTab = "card",
              .focusedTab = "card_lit",
              .well = "well",
              .fill = "fill",
              .knob = "knob",
              .drawIcon = drawIcon});
  }

  void drawTitle() {
    drawGlow(canvas_, {middle, 60}, 190, {120, 40, 50, 90});
    picture("logo", {middle, 60});
    write("of the long night", {middle, 112}, dim, TextAlign::Center, 2);
    drawRows(game_.menu);
    if (game_.record.time > 0) {
      const std::string dawns = game_.record.dawns > 0 ? " · Dawns seen: " + std::to_string(game_.record.dawns) : "";
      write("Longest night: " + clockText(game_.record.time) + dawns, {8, 352}, dim, TextAlign::Left);
    }
    write(game_.notice, {middle, 14}, Color(255, 130, 130));
  }

  void drawMuster() {
    shade(screenArea, 0.55);
    heading("Who keeps the light?", 64, 3);
    if (game_.savedTime && !game_.resuming)
      write("A new night takes the place of the saved one.", {middle, 82}, Color(255, 150, 130));
    for (int seat = 0; seat < seatCount; ++seat) {
      const Place& place = game_.places[seat];
      const Character& character = characters[place.character];
      const Rect box{46.0 + 140 * seat, 92, 128, 200};
      const double x = box.center().x;
      art_.sheet.drawSlice(canvas_, place.ready ? "card_lit" : place.taken ? "card" : "panel", box);
      write("Player " + std::to_string(seat + 1), {x, 110}, place.taken ? parchment : dim);
      if (!place.taken) {
        picture(std::string(character.sprite) + "_idle", {x, 184}, {.scale = 4, .flash = {38, 30, 69}});
        write("Press Space, Enter", {x, 228}, dim);
        write("or A on a pad", {x, 241}, dim);
        continue;
      }
      drawGlow(canvas_, {x, 160}, 56, character.color.withAlpha(0.35));
      picture(character.sprite, {x, 184}, {.scale = 4}, 7 * frame_.time);
      write(character.name, {x, 218}, character.color, TextAlign::Center, 2);
      picture(infoOf(character.weapon).icon, {x, 236});
      write(infoOf(character.weapon).name, {x, 257});
      write(place.ready ? "Ready!" : controlLabel("dash") + " when ready", {x, 280}, place.ready ? gold : dim);
      if (place.ready || game_.savedCharacters[seat]) continue;
      for (const double side : {-1, 1}) picture("arrow", {x + 50 * side, 158}, {.flipX = side < 0, .tint = gold});
    }
    write("Your weapons strike by themselves. Keep moving, and dash through trouble.", {middle, 318});
    write("Gather gems to grow. Stand by a cold brazier to light it, or by a fallen friend to raise them.",
          {middle, 333}, dim);
  }

  void drawPlay(std::span<const int> seats) {
    for (const int seat : seats) {
      const Hero& hero = *night_.heroAt(seat);
      const Camera& camera = game_.show.cameras[seat];
      const Rect view = camera.viewport().value_or(screenArea);
      if (hero.hurt > 0) strokeBox(canvas_, view.grown(-3), Color(240, 40, 60).withAlpha(2 * hero.hurt), 6);
      if (!hero.standing()) write("A friend who stands here can raise you", view.center() + Vec2{0, 46});
      drawPointers(hero, camera, view);
      if (night_.choosing()) drawCards(hero, view);
      if (!night_.choosing() || view.height > 200) drawBelongings(hero, view);
    }
    bar({1, 1, screenArea.width - 2, 4}, 1.0 * night_.experience / night_.experienceNeeded(), {86, 196, 240});
    write(clockText(night_.time), {middle, 26}, parchment, TextAlign::Center, 2);
    write("Level " + std::to_string(night_.level), {6, 18}, Color(184, 246, 255), TextAlign::Left);
    picture("skull", {screenArea.width - 10, 14});
    write(std::to_string(night_.enemies.size()) + " walk", {screenArea.width - 18, 18}, parchment, TextAlign::Right);
    if (night_.choosing()) return;
    if (const Enemy* lich = night_.lich()) {
      bar({middle - 120, 44, 240, 5}, lich->health / night_.lichHealth, {90, 220, 140});
      write("The Hollow King", {middle, 40}, Color(180, 255, 210));
    }
    const double age = game_.show.bannerAge;
    if (age > 3.5) return;
    canvas_.setGlobalAlpha(smoothstep(0, 0.3, age) * smoothstep(3.5, 2.8, age));
    heading(game_.show.banner, 84, 2);
    canvas_.setGlobalAlpha(1);
  }

  /// Arrows at the edge of a view, toward friends, chests and the lich.
  void drawPointers(const Hero& hero, const Camera& camera, const Rect& view) {
    const auto point = [&](Vec2 world, std::string_view tag, Color color) {
      const Vec2 place = camera.toScreen(world, frame_);
      if (view.contains(place)) return;
      const Rect inner{view.x + 20, view.y + 30, view.width - 40, view.height - 72};
      const Vec2 edge{clamp(place.x, inner.x, inner.right()), clamp(place.y, inner.y, inner.bottom())};
      fillCircle(canvas_, edge, 10, ink.withAlpha(0.8));
      strokeCircle(canvas_, edge, 10, color);
      picture(tag, edge, {.pivot = Vec2{0.5, 0.5}});
      picture("arrow", edge + normalized(place - edge) * 14, {.rotation = angleOf(place - edge), .tint = color});
    };
    for (const Hero& other : night_.heroes) {
      const Character& character = characters[other.character];
      if (other.present && &other != &hero)
        point(other.body.position, other.standing() ? std::string(character.sprite) + "_face" : "grave",
              character.color);
    }
    for (const Pickup& pickup : night_.pickups) {
      if (pickup.loot == Loot::Chest) point(pickup.position, "chest", gold);
    }
    if (const Enemy* lich = night_.lich()) point(lich->body.position, "skull", infoOf(Breed::Lich).remains);
  }

  void drawGifts(const Hero& hero, Vec2 first) {
    for (int index = 0; index < giftCount; ++index) {
      if (hero.ranks[index] == 0) continue;
      picture(gifts[index].icon, first);
      write(std::to_string(hero.ranks[index]), first + Vec2{6, 9}, hero.ranks[index] == topRank ? gold : parchment);
      first.x += 19;
    }
  }

  void drawBelongings(const Hero& hero, const Rect& view) {
    const Vec2 corner{view.x + 4, view.bottom() - 24};
    art_.sheet.drawSlice(canvas_, "row", {corner.x, corner.y, 20, 20});
    picture(std::string(characters[hero.character].sprite) + "_face", corner + Vec2{10, 10.5});
    write(std::to_string(static_cast<int>(std::ceil(hero.health))), corner + Vec2{48, 9});
    bar({corner.x + 23, corner.y + 12, 50, 6}, hero.health / hero.fullHealth(), {240, 72, 78});
    drawGifts(hero, corner + Vec2{87, 9});
  }

  void drawCards(const Hero& hero, const Rect& view) {
    shade(view, 0.6);
    const Menu& cards = game_.places[hero.seat].cards;
    if (hero.offer.empty()) return write("Waiting for the others…", view.center(), dim);
    if (cards.rows().empty()) return;
    const Character& character = characters[hero.character];
    if (view.width == screenArea.width) {
      heading("The flame grows", 92, 3);
    } else {
      write(std::string(character.name) + " chooses", {view.center().x, cards.view().y - 6}, character.color,
            TextAlign::Center, view.height > 200 ? 2 : 1);
    }
    drawRows(cards);
    for (int index = 0; index < std::ssize(hero.offer) && index < std::ssize(cards.rows()); ++index) {
      const Gift gift = hero.offer[index];
      const Rect box = cards.rowBounds(index);
      if (gift == Gift::Bread) continue;
      if (hero.rank(gift) == 0) write("New!", {box.right() - 8, box.y + 15}, Color(155, 227, 106), TextAlign::Right);
      for (int pip = 0; pip < topRank; ++pip) {
        const double left = box.height > box.width ? box.center().x - 20 : box.right() - 50;
        const Color color = pip < hero.rank(gift) ? gold : pip == hero.rank(gift) ? parchment : Color(84, 71, 138);
        fillBox(canvas_, {std::round(left) + 7 * pip, std::round(box.bottom()) - 10, 5, 3}, color);
      }
    }
  }

  void drawEnding() {
    const bool won = night_.outcome == Outcome::Won;
    canvas_.setGlobalAlpha(smoothstep(0, 0.8, game_.screenTime));
    shade(screenArea, 0.25);
    if (won) picture("dawn", {middle, 58});
    if (!won) heading("The light is out", 72, 4, {214, 206, 240}, {110, 90, 190});
    write(won ? "The Hollow King is dust, and the dead lie down to sleep."
              : "The dead walk on. But there is always another night.",
          {middle, 100});
    const double height = 32 + 24 * night_.partySize();
    const Rect box{middle - 170, 266 - height, 340, height};
    art_.sheet.drawSlice(canvas_, "panel", box);
    write("Lasted " + clockText(night_.time) + " · Level " + std::to_string(night_.level), {middle, box.y + 18}, gold);
    Vec2 at{box.x + 20, box.y + 36};
    for (const Hero& hero : night_.heroes) {
      if (!hero.present) continue;
      const Character& character = characters[hero.character];
      picture(std::string(character.sprite) + "_face", at);
      write(character.name, at + Vec2{12, 4}, character.color, TextAlign::Left);
      drawGifts(hero, at + Vec2{66, 0});
      write(std::to_string(hero.kills) + " laid to rest", {box.right() - 12, at.y + 4}, parchment, TextAlign::Right);
      at.y += 24;
    }
    drawRows(game_.menu);
  }

  Canvas& canvas_;
  const Frame& frame_;
  const Art& art_;
  const Game& game_;
  const Night& night_;
};

/// The seats whose views this screen shows. A spectator looks over the first player's shoulder.
std::vector<int> seatsShown(const Game& game, const Frame& frame) {
  if (game.atVigil()) return {0};
  std::vector<int> seats;
  for (const Hero& hero : game.night.heroes) {
    if (hero.present && frame.isLocal(hero.seat)) seats.push_back(hero.seat);
  }
  if (seats.empty() && !game.night.heroes.empty()) seats.push_back(game.night.heroes.front().seat);
  if ((game.online || game.screen == Screen::Ending) && seats.size() > 1) seats.resize(1);
  return seats;
}

}  // namespace

std::string clockText(double seconds) {
  const int whole = static_cast<int>(clamp(seconds, 0, 1e6));
  return std::to_string(whole / 60) + (whole % 60 < 10 ? ":0" : ":") + std::to_string(whole % 60);
}

void Game::draw(Canvas& canvas, const Frame& frame) const {
  const auto* sheet = assets.find<SpriteSheet>("sprites");
  const auto* map = assets.find<TileMap>("map");
  if (screen == Screen::Loading || !sheet || !map) {
    drawLoadingScreen(canvas, assets);
    return drawLabel(canvas, notice, {10, 24}, {.size = 12});
  }
  canvas.setImageSmoothingEnabled(false);
  const Art art{*sheet, *map, font};
  const std::vector<int> seats = seatsShown(*this, frame);
  // While time stands still, there are no two steps to draw between.
  Frame moment = frame;
  if (screen == Screen::Paused || night.choosing()) moment.alpha = 1;
  drawNight(canvas, moment, art, yard, night, show, seats);
  ScreenPainter(canvas, frame, art, *this).draw(seats);
}

}  // namespace survivors
