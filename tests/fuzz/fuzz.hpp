#pragma once

// A fuzz target defines `fuzz`. It must not crash, hang or run out of memory, and may assert more.

#include <gesso/sim/core/assert.hpp>

#include <string_view>

void fuzz(std::string_view input);
