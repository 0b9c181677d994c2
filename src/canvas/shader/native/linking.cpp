#include "canvas/shader/shader_data.hpp"

namespace gesso::detail {

/// A native GPU always has that code.
void linkShaders() {}

}  // namespace gesso::detail
