#pragma once

// The rules of one game. They make no sound and no light: they list what happened, and the show does the rest.

#include "table.hpp"

#include <gesso/sim/math/random.hpp>
#include <gesso/sim/time/timer.hpp>

#include <cstdint>
#include <string_view>

namespace pinball {

struct Controls {
  std::array<bool, 2> flippers{};
  bool plunger = false;
  bool nudge = false;  ///< For one step.
};

enum class Happening {
  // clang-format off
  Knock, Flip, Launch, Bumper, Sling, Rollover, Target, Spin, Orbit, Capture, Eject, Kickback, Nudge, Drain,
  SkillShot, Multiplier, Shields, Combo, MultiballLit, Multiball, Jackpot, Planet, ExtraBall, Supernova, Saved, Danger,
  Tilt, Bonus, GameOver
  // clang-format on
};

struct Event {
  Happening what{};
  Vec2 at{};
  std::int64_t points = 0;
  int number = 0;  ///< Which bumper, side or planet; the size of a combo or a multiplier; the speed of a knock.
};

/// A planet is reached by making `count` of one shot.
struct Mission {
  std::string_view planet;
  std::string_view task;
  Part part;
  int count;
};

inline constexpr std::array<Mission, 8> missions{{{"MERCURY", "BUMPERS", Part::Bumper, 8},
                                                  {"VENUS", "LEFT ORBIT", Part::LeftOrbit, 1},
                                                  {"EARTH", "TARGETS", Part::Target, 3},
                                                  {"MARS", "BLACK HOLE", Part::Hole, 1},
                                                  {"JUPITER", "SPINNER", Part::Spinner, 25},
                                                  {"SATURN", "RIGHT ORBIT", Part::RightOrbit, 2},
                                                  {"URANUS", "TOP LANES", Part::Lane, 3},
                                                  {"NEPTUNE", "BLACK HOLE", Part::Hole, 2}}};

class Match {
 public:
  static constexpr int ballsPerGame = 3;
  static constexpr int topMultiplier = 5;

  Match() { beginBall(); }
  void update(double dt, const Controls& controls, Random& random);
  const Mission& mission() const { return missions[planets % missions.size()]; }

  Table table;
  std::vector<Event> events;  ///< Of the latest update.
  std::int64_t score = 0;
  int ball = 1;
  bool over = false;

  int planets = 0;   ///< Reached so far.
  int progress = 0;  ///< Toward the next.
  int multiplier = 1;
  int extraBalls = 0;
  std::array<bool, 3> lanesLit{};
  std::optional<int> skillLane;   ///< Worth a skill shot, until the ball has scored anything else.
  std::array<bool, 2> shields{};  ///< Each kicks one ball back out of an outlane.
  bool multiballLit = false;
  bool multiball = false;
  bool tilted = false;
  Timer ballSave;  ///< While it runs, a lost ball comes back.
  Timer captive;   ///< While it runs, a ball is in the black hole.
  double pull = 0;
  double spinnerTurns = 0;

 private:
  void beginBall();
  void endBall();
  void workFlippers(const Controls& controls);
  void workPlunger(double dt, bool held);
  void nudge(Random& random);
  void turnSpinner(double dt);
  void meet(const WallHit& hit);
  void rollOverLane(int index);
  void dropTargetAt(int index);
  void capture(Handle<Body> handle);
  void makeMajorShot(Happening what, Vec2 at);
  void startMultiball();
  void advanceMission(Part part);
  void drainBalls();
  void award(Happening what, Vec2 at, std::int64_t points, int number = 0);

  std::int64_t bonus_ = 0;
  int ballsToLaunch_ = 0;  // By the table itself.
  int combo_ = 0;
  bool launched_ = false;
  bool launchByItself_ = false;
  double shaking_ = 0;
  double spinnerSpeed_ = 0;
  Timer comboWindow_;
  Timer targetsReset_;
  Timer nextBall_;
  GESSO_FIELDS(table, events, score, ball, over, planets, progress, multiplier, extraBalls, lanesLit, skillLane,
               shields, multiballLit, multiball, tilted, ballSave, captive, pull, spinnerTurns, bonus_, ballsToLaunch_,
               combo_, launched_, launchByItself_, shaking_, spinnerSpeed_, comboWindow_, targetsReset_, nextBall_)
};

/// A fair player, for the demonstration between games.
Controls autopilot(const Match& match, Random& random);

}  // namespace pinball
