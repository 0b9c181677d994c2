#pragma once

#include <gesso/sim/core/result.hpp>
#include <gesso/sim/input/input.hpp>

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

namespace gesso {

/// The contents of an `--input` file.
struct InputScript {
  /// By the step that sees them. One that names an action has it as its `text`, for `nameKey`.
  std::map<std::int64_t, std::vector<InputEvent>> events;
  /// What only the game can tell to be right, each with the file and line of its first use.
  std::map<std::string, std::string> actions;
  int highestPlayer = -1;
  std::string placeOfHighestPlayer;

  /// Fails if it names an action or a seat that the game lacks.
  Result<void> checkAgainst(const Input& input, int seats) const;
};

/// Turns a press or release of an action into that of its first key.
void nameKey(InputEvent& event, const Input& bindings);

Result<InputScript> parseInputScript(std::string_view text, std::string_view name);
Result<InputScript> loadInputScript(std::string_view path);

}  // namespace gesso
