#pragma once

#include "sim/input/control_watch.hpp"

#include <gesso/engine/game/options.hpp>

namespace gesso {

/// Chooses on-screen buttons for a game, from its actions and from what it is seen to read.
class TouchLayout final : public ControlWatcher {
 public:
  /// A game that reads more keys than this is one to be typed at, and gets no buttons for them.
  static constexpr std::size_t maxKeys = 12;

  /// Both must outlive it. A game with seats reads other inputs than `input` too.
  TouchLayout(const RunOptions& options, const Input& input, bool hasSeats = false)
      : options_(options), input_(input), hasSeats_(hasSeats) {}

  void onRead(const Input& input, Control control) override;
  TouchControls buttons() const;

 private:
  bool hasRead(std::string_view name) const;

  const RunOptions& options_;
  const Input& input_;
  bool hasSeats_;
  std::vector<std::string> actions_;
  std::vector<Key> keys_;
};

}  // namespace gesso
