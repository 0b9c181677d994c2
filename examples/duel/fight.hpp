#pragma once

#include <gesso/engine.hpp>

#include <array>

namespace duel {
using namespace gesso;

inline constexpr int seatCount = 4;
inline constexpr int arenaCount = 5;
inline constexpr Rect room{0, 0, 1360, 720};
inline constexpr double hullRadius = 25;
inline constexpr double chainLength = 82;
inline constexpr int fullHearts = 4;
inline constexpr double lavaRisesAt = 30;  ///< Seconds into a fight, so that each one ends.

/// What a body is: its `tag`.
enum Thing { Boundary, Ledge, Sail, Saw, Bumper, Crate, Plank, Boulder, Keg, Hull, Flail };
enum Layer : std::uint32_t { WallLayer = 1, SceneryLayer = 2, LooseLayer = 4, FighterLayer = 8 };

/// What a player or a bot wants of a fighter in one step.
struct Orders {
  Vec2 move{};
  bool whirl = false;  ///< Letting go throws the ball.
};

enum class Swing { Hanging, Whirling, Thrown, Reeling };
enum class Gift { None, Heart, Giant, Bomb };

/// A copter, and the ball on its chain.
struct Fighter {
  Handle<Body> hull{};  ///< False while the seat has no fighter. A wreck keeps it.
  Handle<Body> ball{};
  Handle<Joint> chain{};
  int hearts = 0;
  double shield = 0;  ///< Seconds for which nothing hurts it.
  double dazed = 0;   ///< Seconds for which it cannot steer.
  Swing swing = Swing::Hanging;
  double swingTime = 0;
  double charge = 0;  ///< From 0 to 1.
  double turn = 1;    ///< The way that it whirls: 1 is clockwise.
  bool deadly = false;
  Gift gift = Gift::None;
  double giftLeft = 0;
  std::array<Vec2, 7> trail{};  ///< Where the ball was, the latest first.

  bool flying() const { return hearts > 0; }
  /// How far a throw would go now.
  double reach() const { return lerp(170, 410, charge); }
};

/// Something to be seen, heard and felt.
struct Happening {
  enum class Kind { Whoosh, Throw, Knock, Clash, Bounce, Smash, Blast, Hurt, Wreck, Arrival, Pickup };
  Kind kind = Kind::Knock;
  Vec2 at{};
  int seat = -1;        ///< Whose it is, if anyone's.
  double strength = 1;  ///< From 0 to 1.
};

/// An immovable body that goes to and fro.
struct Patrol {
  Handle<Body> body{};
  Vec2 sway{};
  double period = 1;
};

struct Fuse {
  Handle<Body> keg{};
  double left = 0;
};

struct Bubble {
  Gift gift = Gift::None;
  Vec2 at{};
  double age = 0;
};

/// One round. It knows nothing of players, so bots and people play by the same rules.
struct Fight {
  int arena = 0;
  World world{{.gravity = 900, .restitution = 0.35, .iterations = 6}};
  std::array<Fighter, seatCount> fighters{};
  std::vector<Patrol> patrols{};
  std::vector<Fuse> fuses{};
  Bubble bubble{};
  double lava = room.bottom() + 70;  ///< The y of its surface.
  double time = 0;
  double fought = 0;                    ///< The part of `time` in which it was not `harmless`.
  bool harmless = false;                ///< Blows only push, as before and after a round.
  std::vector<Happening> happenings{};  ///< For whoever shows them to clear.

  static Fight inArena(int arena);
  void enter(int seat);
  void withdraw(int seat);
  void update(const std::array<Orders, seatCount>& orders, double dt, Random& random);

  const Body& hullOf(int seat) const { return *world.bodies.find(fighters[seat].hull); }
  const Body& ballOf(int seat) const { return *world.bodies.find(fighters[seat].ball); }
  int flyingCount() const { return static_cast<int>(std::ranges::count_if(fighters, &Fighter::flying)); }
  /// The nearest other fighter that is flying, or -1. Throws go to them.
  int rivalOf(int seat) const;

  // In flying.cpp.
  void fly(int seat, const Orders& orders, double dt);
  void swingBall(int seat, const Orders& orders, double dt);
  void whirl(int seat, double dt);
  void throwBall(int seat, Vec2 move);
  void freeSnaggedBall(int seat);

  // In blows.cpp.
  void meet(Handle<Body> one, Handle<Body> other, const Collision& hit, Vec2 away);
  void strike(int seat, Handle<Body> target, const Collision& hit, Vec2 away);
  void hurt(int seat, Vec2 push);
  void light(Handle<Body> keg, double seconds);
  void blast(Vec2 at, int spared = -1);
  void burn(double dt);

  void offerGifts(double dt, Random& random);
};

/// How an arena is called and coloured.
struct Theme {
  std::string_view name{};
  Color high{};  ///< Of the sky.
  Color low{};
  Color stone{};
  Color trim{};
};

const Theme& themeOf(int arena);
Vec2 startOf(int seat);

/// Flies a fighter, and is no quicker than a person.
struct Bot {
  Orders orders{};
  double untilThought = 0;
  double circling = 1;

  Orders update(const Fight& fight, int seat, double dt, Random& random);
};

}  // namespace duel
