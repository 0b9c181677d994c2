#pragma once

#include "fight.hpp"

namespace duel {

inline constexpr Rect view{0, 0, 960, 540};
inline constexpr Color ink{22, 16, 38};
inline constexpr Color white{255, 255, 255};
inline constexpr Color fire{255, 170, 60};
inline constexpr std::array<Color, seatCount> seatColors{
    {{255, 88, 104}, {64, 190, 255}, {255, 208, 64}, {104, 226, 124}}};
inline constexpr std::array<std::string_view, seatCount> seatNames{"Red", "Blue", "Gold", "Green"};

/// A ring that spreads and fades.
struct Shockwave {
  Vec2 at{};
  double radius = 0;
  Color color{};
  double progress = 0;  ///< From 0 to 1.
};

struct ShowOptions {
  bool quiet = false;
  bool wholeRoom = false;
};

/// Makes a fight seen, heard and felt.
struct Show {
  Camera camera{{.size = view.size(), .followRate = 3.5, .limits = Rect{-40, -110, 1440, 870}, .zoom = 0.62}};
  Particles sparks{};
  Particles debris{};
  std::vector<Shockwave> waves{};
  double hitStop = 0;     ///< Seconds for which the fight all but stands still, to give a blow weight.
  double slowMotion = 0;  ///< Seconds.
  double age = 0;

  /// The fight's seconds in one of the game's.
  double pace() const { return hitStop > 0 ? 0.1 : slowMotion > 0 ? 0.3 : 1; }
  void update(Step& step, const Fight& fight, const ShowOptions& options);
  void celebrate(Step& step, int seat);

  void picture(const Happening& happening, Random& random);
  void smoke(const Fight& fight, Random& random);
};

// In sounds.cpp.
enum class Jingle { Ready, Go, Round, Match };
void playJingle(Step& step, Jingle jingle);
void playMenuSound(Step& step, const Menu& menu);
void playHappening(Step& step, const Happening& happening, double volume, double pan);
void playMusic(Step& step, bool hurried);

// In scenery.cpp and copters.cpp.
void drawSky(Canvas& canvas, int arena, const Camera& camera, const Frame& frame);
void drawScenery(Canvas& canvas, const Fight& fight, const Frame& frame);
void drawLavaAndWalls(Canvas& canvas, const Fight& fight, const Frame& frame);
void drawFighters(Canvas& canvas, const Fight& fight, const Frame& frame);
void drawHeart(Canvas& canvas, Vec2 at, double size, Color color);
/// A star with that many points.
void fillSpikes(Canvas& canvas, Vec2 at, double inner, double outer, int points, double angle, Color color);

}  // namespace duel
