#pragma once

#include "replay/step_input.hpp"

#include <gesso/runner/game.hpp>
#include <gesso/runner/options.hpp>

#include <set>

namespace gesso {

/// Where `Step::observe` gets its answers.
enum class Loading {
  Live,      ///< What is done by now.
  Wait,      ///< Everything, after waiting for it.
  Recorded,  ///< `StepInput::progress`, after waiting for that much.
};

namespace detail {

/// A game and all that its next step depends on. A copy is a snapshot.
class Session {
 public:
  /// Makes the game and runs its `start`.
  Session(GameFactory makeGame, const RunOptions& options, const RunSetup& setup);
  /// Nothing if the game cannot be copied.
  std::optional<Session> copy() const;

  /// Runs one update. Unless `loading` is `Recorded`, the progress that the game observed is added to `input`.
  void step(StepInput& input, Loading loading);

  std::int64_t steps() const { return surroundings_.steps; }
  double time() const { return surroundings_.time; }
  /// The length of the latest step.
  double dt() const { return surroundings_.dt; }
  Vec2 size() const { return surroundings_.size; }
  const Input& input() const { return surroundings_.input; }
  bool hasQuit() const { return surroundings_.quit; }
  bool capturesText() const { return surroundings_.capturesText; }
  const Audio& audio() const { return surroundings_.audio; }
  const Saves& saves() const { return surroundings_.saves; }
  bool saveFailed() const { return surroundings_.saveFailed; }
  /// Those that the latest step saved or erased; until the second step, those of `start` too.
  const std::set<std::string>& changedSlots() const { return surroundings_.changedSlots; }
  AnyGame& game() const { return *game_; }

  /// The game's fields, or without a field list the Canvas calls of one `draw`. It lasts until this changes or moves.
  StateView state() const;
  /// The Canvas calls of one `draw`, which are the state of a game with no field list.
  StateView drawing() const;
  std::uint64_t hash() const;

 private:
  friend class gesso::Step;

  struct Surroundings {
    std::shared_ptr<const RunSetup> setup{};
    Random random{};
    Vec2 size{};
    Saves saves{};
    std::set<std::string> changedSlots{};
    Audio audio{};
    Input input{};
    std::int64_t steps = 0;
    double time = 0;
    double dt = 0;
    bool quit = false;
    bool capturesText = false;
    bool saveFailed = false;
  };

  /// Set only during an update.
  struct Observations {
    std::vector<int>* answers = nullptr;
    Loading loading = Loading::Wait;
    std::size_t next = 0;
  };

  Session(std::unique_ptr<AnyGame> game, Surroundings surroundings);

  std::unique_ptr<AnyGame> game_;
  Surroundings surroundings_;
  Observations observations_;
};

}  // namespace detail

using detail::Session;

}  // namespace gesso
