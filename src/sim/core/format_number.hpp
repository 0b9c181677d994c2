#pragma once

// Numbers as text, in any locale.

#include <string>

namespace gesso {

enum class Notation { Shorter, Fixed, Scientific };

/// The fewest digits that read back as the same value. `Fixed` is for zero and for sizes from 1e-6 to 1e21.
std::string shortestText(double value, Notation notation = Notation::Shorter);
std::string shortestText(float value);

/// Six significant digits, as `%g` gives.
std::string roundedText(double value);

}  // namespace gesso
