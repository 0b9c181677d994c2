#include "canvas/shader/shader_data.hpp"

namespace gesso::detail {

/// For programs with no GPU. That of app/web takes its place.
[[gnu::weak]] void linkShaders() {}

}  // namespace gesso::detail
