#include "engine/host/dev_saves.hpp"

#include "system/native/primitives.hpp"

namespace gesso {

std::string devSaveFolder() { return os::environmentVariable(devSavesVariable); }

}  // namespace gesso
