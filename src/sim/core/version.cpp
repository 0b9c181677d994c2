#include <gesso/base/version.hpp>

namespace gesso {

const char* version() { return GESSO_VERSION; }

}  // namespace gesso
