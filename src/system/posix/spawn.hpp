#pragma once

#include <spawn.h>

#include <string>
#include <vector>

namespace gesso::os {

/// `posix_spawnp`, with `variables` added to this process's environment.
int spawn(pid_t& id, const std::string& program, const std::vector<std::string>& arguments,
          const std::vector<std::string>& variables, const posix_spawn_file_actions_t& actions,
          const posix_spawnattr_t* attributes = nullptr);

}  // namespace gesso::os
