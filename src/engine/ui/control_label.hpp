#pragma once

#include <string>
#include <string_view>

namespace gesso {

/// The cap of a `ControlHint`, for the device in use. Empty if the hint does not apply to it.
std::string hintLabel(std::string_view control);

}  // namespace gesso
