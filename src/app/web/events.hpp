#pragma once

#include <gesso/sim/input/input_event.hpp>

#include "system/web/bridge.hpp"

namespace gesso::web {

/// The event that a message from the page stands for, if it is one that a game knows.
std::optional<InputEvent> readEvent(std::string_view message, Values values);

}  // namespace gesso::web
