#pragma once

#include "system/windows/wide.hpp"

namespace gesso::os {

/// Starts a program that is beside this one or on the PATH, with `variables` added to this process's environment. It
/// inherits the handles that allow that. Returns 0, or the code of an error.
DWORD spawn(PROCESS_INFORMATION& started, const std::string& program, const std::vector<std::string>& arguments,
            const std::vector<std::string>& variables, STARTUPINFOW& startup, DWORD flags);

}  // namespace gesso::os
