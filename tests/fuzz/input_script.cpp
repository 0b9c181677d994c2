#include "engine/replay/input_script.hpp"

#include <gesso/sim/input/input.hpp>

#include "fuzz.hpp"

void fuzz(std::string_view input) {
  const gesso::Result<gesso::InputScript> script = gesso::parseInputScript(input, "script");
  if (!script) return;
  gesso::Input state;
  for (const auto& [step, events] : script->events) {
    for (const gesso::InputEvent& event : events) state.apply(event);
    GESSO_ASSERT(length(state.movement()) <= 1 + 1e-9, "movement is longer than 1");
    state.endStep();
  }
}
