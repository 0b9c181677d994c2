#include "engine/host/dev_saves.hpp"

namespace gesso {

std::string devSaveFolder() { return {}; }

}  // namespace gesso
