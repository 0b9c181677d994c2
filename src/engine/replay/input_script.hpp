#pragma once

#include <gesso/sim/core/result.hpp>
#include <gesso/sim/input/input_event.hpp>

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

namespace gesso {

/// The events of an `--input` file, by the step that sees them.
using InputScript = std::map<std::int64_t, std::vector<InputEvent>>;

Result<InputScript> parseInputScript(std::string_view text, std::string_view name);
Result<InputScript> loadInputScript(std::string_view path);

}  // namespace gesso
