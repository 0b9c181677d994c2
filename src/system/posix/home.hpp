#pragma once

#include <string>

namespace gesso::os {

std::string homeFolder();

}  // namespace gesso::os
