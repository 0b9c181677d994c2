// Draws the game: the fight, and over it the score, the banners and the menus.

#include "game.hpp"

namespace duel {
namespace {

constexpr Color pale{214, 208, 240};

/// Large letters with a dark edge, centred on `at`. They spring up as `age` goes from 0.
void drawBanner(Canvas& canvas, std::string_view text, Vec2 at, int size, Color color, double age = 1) {
  const double scale = 1 - math::exp(-14 * age) * math::cos(18 * age);
  canvas.save();
  canvas.translate(at);
  canvas.scale(scale, scale);
  canvas.setFont("italic bold " + std::to_string(size) + "px sans-serif");
  canvas.setTextAlign(TextAlign::Center);
  canvas.setLineJoin(LineJoin::Round);
  canvas.setLineWidth(3 + size / 8.0);
  canvas.setStrokeStyle(ink);
  canvas.strokeText(text, 0, size * 0.37);
  canvas.setFillStyle(color);
  canvas.fillText(text, 0, size * 0.35);
  canvas.restore();
}

/// What to call whoever flies that seat, beside their colour.
std::string_view noteOn(const Game& game, int seat, const Frame& frame) {
  const Contestant& contestant = game.contestants[seat];
  if (contestant.leaving > 0.15) return "leaving…";
  if (contestant.pilot == Pilot::Away) return "disconnected";
  if (contestant.pilot == Pilot::Bot) return "bot";
  return game.online && frame.isLocal(seat) ? "you" : "";
}

void drawTags(Canvas& canvas, const Game& game, const Frame& frame) {
  for (int seat = 0; seat < seatCount; ++seat) {
    const int hearts = game.fight.fighters[seat].hearts;
    if (hearts == 0) continue;
    const Vec2 over = game.fight.hullOf(seat).at(frame) - Vec2{0, 56};
    for (int heart = 0; heart < std::max(hearts, fullHearts); ++heart) {
      const Vec2 at = over + Vec2{(heart - (std::max(hearts, fullHearts) - 1) / 2.0) * 20, 0};
      drawHeart(canvas, at, 10, ink.withAlpha(0.6));
      if (heart < hearts) drawHeart(canvas, at, 7.5, seatColors[seat]);
    }
    const std::string_view note = noteOn(game, seat, frame);
    if (!note.empty() && note != "bot") drawBanner(canvas, note, over - Vec2{0, 26}, 22, white);
  }
}

void drawCard(Canvas& canvas, const Game& game, int seat, const Frame& frame) {
  const Contestant& contestant = game.contestants[seat];
  const Rect card{24.0 + seat * 232, 8, 216, 44};
  const Color color = contestant.pilot == Pilot::Away ? Color("#9a96ac") : seatColors[seat];
  if (contestant.pilot == Pilot::Nobody) {
    if (game.online) return;
    fillBox(canvas, card, ink.withAlpha(0.45), 10);
    drawLabel(canvas, "Press to join", card.center() + Vec2{0, 5},
              {.color = color.withAlpha(0.65 + 0.2 * math::sin(frame.time * 3)), .align = TextAlign::Center});
    return;
  }
  fillBox(canvas, card, ink.withAlpha(0.85), 10);
  fillBox(canvas, {card.x, card.y, card.width * contestant.leaving / secondsToLeave, card.height}, color.withAlpha(0.4),
          10);
  strokeBox(canvas, card, color, 2, 10);
  const std::string_view note = noteOn(game, seat, frame);
  drawLabel(canvas, seatNames[seat], card.position() + Vec2{12, note.empty() ? 28.0 : 21.0},
            {.size = 17, .color = color, .bold = true});
  drawLabel(canvas, note, card.position() + Vec2{12, 36}, {.size = 12, .color = pale});
  const double pitch = std::min(22.0, 112.0 / game.winsNeeded);
  for (int win = 0; win < game.winsNeeded; ++win) {
    const Vec2 at{card.right() - 8 - (game.winsNeeded - win - 0.5) * pitch, card.center().y};
    const bool fresh = seat == game.winner && win == contestant.wins - 1 && game.phase >= Phase::RoundOver;
    const double size = pitch / 2 * (fresh ? 1 + 1.5 * math::exp(-3 * game.phaseTime) : 1);
    fillSpikes(canvas, at, size * 0.48, size, 5, -pi / 2, win < contestant.wins ? color : white.withAlpha(0.14));
  }
}

void drawStartingRing(Canvas& canvas, double progress, double time) {
  const auto [center, radius] = startingRing;
  fillCircle(canvas, center, radius, white.withAlpha(0.08 + 0.03 * math::sin(4 * time)));
  strokeCircle(canvas, center, radius, white.withAlpha(0.45), 4);
  Path2D filled;
  filled.arc(center.x, center.y, radius, -pi / 2, -pi / 2 + tau * progress);
  if (progress > 0) strokePath(canvas, filled, fire, 12);
  drawBanner(canvas, "All fly in here", center - Vec2{0, 18}, 28, white);
  drawBanner(canvas, "to begin", center + Vec2{0, 18}, 28, white);
}

void drawHowToPlay(Canvas& canvas) {
  constexpr std::string_view ways[][3] = {
      {"W A S D", "Space", "Q"}, {"Arrows", "Enter", "Backspace"}, {"Stick", "Pad A", "Pad Back"}};
  constexpr std::string_view deeds[] = {"Fly", "Hold to whirl, let go to throw", "Hold to leave"};
  fillBox(canvas, {170, 440, 620, 88}, ink.withAlpha(0.85), 12);
  for (int deed = 0; deed < 3; ++deed) {
    const double y = 466 + 24 * deed;
    drawLabel(canvas, deeds[deed], {190, y}, {.size = 15, .color = pale});
    for (int way = 0; way < 3; ++way)
      drawLabel(canvas, ways[way][deed], {480.0 + 120 * way, y},
                {.size = 15, .color = white, .align = TextAlign::Center, .bold = true});
  }
}

void drawAnnouncements(Canvas& canvas, const Game& game) {
  const Vec2 at{view.width / 2, 170};
  const double age = game.phaseTime;
  if (game.phase == Phase::Countdown) {
    const auto onMatchPoint = [&](const Contestant& each) { return each.wins == game.winsNeeded - 1; };
    const bool matchPoint = std::ranges::any_of(game.contestants, onMatchPoint);
    drawBanner(canvas, matchPoint ? "Match point" : "Round " + std::to_string(game.round), at - Vec2{0, 52}, 24, pale,
               age);
    drawBanner(canvas, themeOf(game.fight.arena).name, at, 58, themeOf(game.fight.arena).trim, age);
  } else if (game.phase == Phase::Fighting) {
    const double sinceLava = game.fight.fought - lavaRisesAt;
    if (age < 0.6) drawBanner(canvas, "Fight!", at, 84, white, age);
    if (sinceLava > 0 && sinceLava < 2) drawBanner(canvas, "The lava rises!", at - Vec2{0, 60}, 40, fire, sinceLava);
  } else if (age > 0.5 && game.winner < 0) {
    drawBanner(canvas, "Nobody wins", at, 54, pale, age - 0.5);
  } else if (age > 0.5) {
    const std::string news = game.phase == Phase::MatchOver ? " is the champion!" : " takes the round";
    drawBanner(canvas, std::string(seatNames[game.winner]) + news, at - Vec2{0, 50},
               game.phase == Phase::MatchOver ? 64 : 46, seatColors[game.winner], age - 0.5);
  }
}

void drawMenus(Canvas& canvas, const Game& game, const Frame& frame) {
  const MenuLook look{.row = ink.withAlpha(0.85), .accent = {232, 72, 104}};
  fillBox(canvas, view, ink.withAlpha(game.screen == Screen::Lobby ? 0.6 : 0.2));
  if (game.screen == Screen::Lobby) return drawMenu(canvas, game.lobby.menu(), look);
  for (int letter = 0; letter < 4; ++letter) {
    const Vec2 at{336.0 + 100 * letter - (letter == 3 ? 12 : 0), 130 + 6 * math::sin(frame.time * 2.5 - letter)};
    drawBanner(canvas, std::string_view("DUEL").substr(letter, 1), at, 136, seatColors[letter]);
  }
  drawBanner(canvas, "Wrecking balls for two to four", {view.width / 2, 222}, 22, white);
  drawMenu(canvas, game.menu, look);
}

}  // namespace

void Game::draw(Canvas& canvas, const Frame& frame) const {
  drawSky(canvas, fight.arena, show.camera, frame);
  drawThrough(canvas, show.camera, frame, [&] {
    if (screen == Screen::WarmUp) drawStartingRing(canvas, phaseTime / countdownSeconds, frame.time);
    drawScenery(canvas, fight, frame);
    drawParticles(canvas, show.debris, frame);
    drawFighters(canvas, fight, frame);
    drawLavaAndWalls(canvas, fight, frame);
    drawParticles(canvas, show.sparks, frame, {.additive = true});
    for (const Shockwave& wave : show.waves) {
      const double left = 1 - wave.progress;
      strokeCircle(canvas, wave.at, wave.radius * (1 - 0.8 * left * left * left), wave.color.withAlpha(left),
                   1 + 9 * left);
    }
    if (!inMenus()) drawTags(canvas, *this, frame);
  });
  // Each arena fades in, but for the first picture of all.
  if (show.age < 0.3 && frame.time > 0.5) fillBox(canvas, view, ink.withAlpha(1 - show.age / 0.3));

  if (inMenus()) return drawMenus(canvas, *this, frame);
  for (int seat = 0; seat < seatCount; ++seat) drawCard(canvas, *this, seat, frame);
  if (round == 1 && fight.fought < 3 && phase <= Phase::Fighting) drawHowToPlay(canvas);
  if (screen != Screen::WarmUp) drawAnnouncements(canvas, *this);
}

}  // namespace duel
