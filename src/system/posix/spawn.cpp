#include "system/posix/spawn.hpp"

#include <algorithm>

extern char** environ;

namespace gesso::os {
namespace {

std::vector<char*> pointersTo(const std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size());
  for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
  return pointers;
}

}  // namespace

int spawn(pid_t& id, const std::string& program, const std::vector<std::string>& arguments,
          const std::vector<std::string>& variables, const posix_spawn_file_actions_t& actions,
          const posix_spawnattr_t* attributes) {
  std::vector<char*> line = pointersTo(arguments);
  line.push_back(nullptr);
  std::vector<char*> environment = pointersTo(variables);
  for (char** each = environ; *each; ++each) {
    const std::string_view own = *each;
    const auto replaces = [&](const std::string& added) { return added.starts_with(own.substr(0, own.find('=') + 1)); };
    if (std::ranges::none_of(variables, replaces)) environment.push_back(*each);
  }
  environment.push_back(nullptr);
  return posix_spawnp(&id, program.c_str(), &actions, attributes, line.data(), environment.data());
}

}  // namespace gesso::os
