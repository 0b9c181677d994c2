#include <gesso/sim/core/version.hpp>

namespace gesso {

const char* version() { return GESSO_VERSION; }

}  // namespace gesso
