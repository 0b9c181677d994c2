#pragma once

#include <string_view>

namespace gesso {

/// Receives each warning, as one line.
using WarningHandler = void (*)(std::string_view message);

/// Reports a mistake that was ignored, such as an invalid colour. Safe on any thread.
/// Each distinct message is passed on once, and no more than 1,000 in all, so a mistake made every frame is one line.
void warnOnce(std::string_view message);

/// Sends warnings to `handler`, or to standard error if it is null, and forgets which were already given.
void setWarningHandler(WarningHandler handler);

}  // namespace gesso
