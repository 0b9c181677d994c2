#pragma once

// Hides a game's type, so that the runner is compiled once rather than in every game.

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/engine/game/step.hpp>
#include <gesso/sim/core/frame.hpp>
#include <gesso/sim/core/hooks.hpp>
#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/state/describe.hpp>

#include <memory>
#include <optional>

namespace gesso::detail {

class AnyGame {
 public:
  virtual ~AnyGame() = default;

  /// Null if the game cannot be copied.
  virtual std::unique_ptr<AnyGame> copy() const = 0;
  /// Becomes a copy of `other` where it stands, so that what points at the game itself stays right.
  virtual void assign(const AnyGame& other) = 0;
  virtual void start(Step& step) = 0;
  virtual void update(Step& step) = 0;
  virtual void draw(Canvas& canvas, const Frame& frame) const = 0;
  virtual void drawDebug(Canvas& canvas, const Frame& frame) const = 0;
  virtual std::optional<int> entityCount() const = 0;
  virtual std::optional<double> duration() const = 0;
  /// Without a field list, some or all of it may be `Opaque`.
  virtual StateView members() const = 0;
};

struct OnlineServices;
/// Gives each of a step's events to its player.
void shareOutInput(Party& party, Input& common, std::span<const InputEvent> events);

/// What only a game for several needs is reached through here, so that no other has to link it.
struct GameFactory {
  std::unique_ptr<AnyGame> (*create)();
  bool isClip;
  const MultiplayerOptions* multiplayer = nullptr;
  decltype(&shareOutInput) shareOut = nullptr;
  const OnlineServices* online = nullptr;
};

template <typename Game>
concept HasPlayers = std::is_same_v<std::remove_const_t<decltype(Game::multiplayer)>, MultiplayerOptions>;

template <typename Game>
concept Starts = requires(Game& game, Step& step) { game.start(step); };
template <typename Game>
concept Updates = requires(Game& game, Step& step) { game.update(step); };
template <typename Game>
concept DrawsFrames = requires(const Game& game, Canvas& canvas, const Frame& frame) { game.draw(canvas, frame); };
template <typename Game>
concept Lasts = requires(const Game& game) { game.duration(); };
template <typename Game>
concept Draws = requires(const Game& game, Canvas& canvas) { game.draw(canvas); };

template <typename Game>
concept Counts = requires(const Game& game) { game.entityCount(); };
template <typename Game>
concept DrawsDebug = requires(const Game& game, Canvas& canvas, const Frame& frame) {
  game.drawDebug(canvas, frame);
} || requires(const Game& game, Canvas& canvas) { game.drawDebug(canvas); };

template <typename Game>
class GameModel final : public AnyGame {
  static_assert(
      requires { Game{}; }, "gesso: a game needs a default constructor; set it up in `void start(Step& step)`");
  static_assert(DrawsFrames<Game> || Draws<Game>,
                "gesso: a game needs a public `void draw(Canvas& canvas) const` or "
                "`void draw(Canvas& canvas, const Frame& frame) const`; note the const");
  static_assert(Updates<Game> || !mentions<Game, NamesUpdate>, "gesso: write a public `void update(Step& step)`");
  static_assert(
      Starts<Game> || !requires { void(&Game::start); } || requires(Game& g) { void(sizeof g.start); },
      "gesso: write `void start(Step& step)`");
  static_assert(Lasts<Game> || !requires(Game& game) { game.duration(); }, "gesso: write `double duration() const`");
  static_assert(
      Counts<Game> || !requires(Game& game) { game.entityCount(); }, "gesso: write `int entityCount() const`");
  static_assert(
      DrawsDebug<Game> || !requires { &Game::drawDebug; }, "gesso: write `void drawDebug(Canvas& canvas) const`");

 public:
  static GameFactory factory() {
    // A private member of one of these names may be the game's own affair, so it is no error.
    if (!Starts<Game> && mentions<Game, NamesStart> && !requires(Game& g) { sizeof g.start; }) {
      warnOnce("the game's `start` is never called; if it should be, write a public `void start(Step& step)`");
    }
    GameFactory factory{[]() -> std::unique_ptr<AnyGame> { return std::make_unique<GameModel>(); }, Lasts<Game>};
    if constexpr (HasPlayers<Game>) {
      static_assert(std::is_same_v<decltype(&Game::multiplayer), const MultiplayerOptions*>,
                    "gesso: write `static constexpr MultiplayerOptions multiplayer{...};`");
      factory.multiplayer = &Game::multiplayer;
      factory.shareOut = shareOutInput;
    }
    return factory;
  }

  std::unique_ptr<AnyGame> copy() const override {
    if constexpr (Copyable<>::type<Game>()) {
      // If this fails to compile, delete the copy constructor of the class named in the error: all but rewind works.
      return std::make_unique<GameModel>(*this);
    } else {
      return nullptr;
    }
  }

  void assign(const AnyGame& other) override {
    if constexpr (Copyable<>::type<Game>()) {
      std::destroy_at(&game);
      std::construct_at(&game, static_cast<const GameModel&>(other).game);
    }
  }

  void start(Step& step) override {
    if constexpr (Starts<Game>) game.start(step);
  }

  void update(Step& step) override {
    if constexpr (Updates<Game>) game.update(step);
  }

  void draw(Canvas& canvas, const Frame& frame) const override {
    if constexpr (DrawsFrames<Game>) {
      game.draw(canvas, frame);
    } else if constexpr (Draws<Game>) {
      game.draw(canvas);
    }
  }

  void drawDebug(Canvas& canvas, const Frame& frame) const override {
    if constexpr (requires { game.drawDebug(canvas, frame); }) {
      game.drawDebug(canvas, frame);
    } else if constexpr (requires { game.drawDebug(canvas); }) {
      game.drawDebug(canvas);
    }
  }

  std::optional<int> entityCount() const override {
    if constexpr (Counts<Game>) return static_cast<int>(game.entityCount());
    return std::nullopt;
  }

  std::optional<double> duration() const override {
    if constexpr (Lasts<Game>) return game.duration();
    return std::nullopt;
  }

  StateView members() const override {
    if constexpr (HasFields<Game>) return viewOf(game);
    return partialViewOf(game);
  }

  Game game{};
};

}  // namespace gesso::detail
