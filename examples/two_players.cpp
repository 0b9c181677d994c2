// Air hockey for two. Each player has a seat: a pad, or half of the keyboard. With --host and --join, the same game
// plays online.

#include <gesso/gesso.hpp>

using namespace gesso;

constexpr Rect rink{40, 110, 720, 420};
constexpr double goalWidth = 160;
constexpr std::array<Color, 2> teamColors{{{56, 189, 248}, {251, 113, 133}}};

Rect halfOf(int player) { return {rink.x + player * rink.width / 2, rink.y, rink.width / 2, rink.height}; }
Body malletOf(int player) {
  return Body({.position = halfOf(player).center(), .radius = 32, .mass = 20, .edges = EdgePolicy::Clamp});
}
Body puckAt(double x) { return Body({.position = {x, rink.center().y}, .radius = 16, .drag = 0.4}); }

struct Hockey {
  static constexpr MultiplayerOptions multiplayer{.maxPlayers = 2};
  std::array<Body, 2> mallets{malletOf(0), malletOf(1)};
  std::array<bool, 2> joined{};
  std::array<int, 2> scores{};
  Body puck = puckAt(rink.center().x);
  Particles sparks{};

  void update(Step& step) {
    sparks.update(step.dt());
    for (PlayerSeat& player : step.players()) {
      joined[player.index()] = player.joined();
      Body& mallet = mallets[player.index()];
      mallet.velocity = lerp(player.input().movement() * 460, mallet.velocity, math::exp(-14 * step.dt()));
      mallet.update(step.dt(), halfOf(player.index()));
      if (!collide(mallet, puck, 0.9)) continue;
      player.rumble(0.4, 0.1);
      sparks.burst(step.random(), puck.position, 16, {.speed = {60, 260}, .lifetime = 0.5, .color = "#fde68a"});
    }
    const Sides hit = puck.update(step.dt(), rink);
    const bool betweenPosts = std::abs(puck.position.y - rink.center().y) < goalWidth / 2;
    if (betweenPosts && (hit.left || hit.right)) score(step, hit.left ? 1 : 0);
  }

  void score(Step& step, int player) {
    ++scores[player];
    sparks.burst(step.random(), puck.position, 120, {.speed = {80, 520}, .drag = 2, .color = teamColors[player]});
    puck = puckAt(rink.center().x + (player == 0 ? 70 : -70));
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    fillBox(canvas, rink, Color("#141c38"), 16);
    strokeBox(canvas, rink.grown(3), Color("#46558c"), 6, 19);
    strokeLine(canvas, {rink.center().x, rink.y}, {rink.center().x, rink.bottom()}, Color("#2a3563"), 3);
    strokeCircle(canvas, rink.center(), 70, Color("#2a3563"), 3);
    for (const int player : {0, 1}) {
      const Color color = teamColors[player];
      const Vec2 goal{player == 0 ? rink.x - 3 : rink.right() + 3, rink.center().y};
      drawGlow(canvas, goal, 170, color.withAlpha(0.4));
      strokeLine(canvas, goal - Vec2{0, goalWidth / 2}, goal + Vec2{0, goalWidth / 2}, color, 10);
      const Vec2 at = mallets[player].at(frame);
      if (joined[player]) drawGlow(canvas, at, 100, color.withAlpha(0.6));
      fillCircle(canvas, at, 32, color.withAlpha(joined[player] ? 1 : 0.35));
      strokeCircle(canvas, at, 17, Color("#141c3899"), 7);
      const std::string invitation = player == 0 ? "Press W A S D to join" : "Press an arrow to join";
      drawLabel(canvas, joined[player] ? std::to_string(scores[player]) : invitation, {halfOf(player).center().x, 78},
                {.size = joined[player] ? 60.0 : 22.0, .color = color, .align = TextAlign::Center, .bold = true});
    }
    drawParticles(canvas, sparks, frame);
    drawGlow(canvas, puck.at(frame), 60, Color("#fde68a99"));
    drawBody(canvas, puck, frame, Color("#fffbeb"));
    drawHints(canvas, {{"W A S D", "one player"}, {"Arrows", "the other"}, {"Pads", "work too"}});
  }
};

int main(int argc, char** argv) { return run<Hockey>(argc, argv, {.title = "Two players", .background = "#0a0e1f"}); }
