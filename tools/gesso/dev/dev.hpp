#pragma once

#include "engine/workbench/native/dev_protocol.hpp"

namespace gesso::tool {

struct DevOptions {
  std::string project = ".";
  std::string target{};                    ///< May be empty if the project has one game.
  std::vector<std::string> definitions{};  ///< For CMake, each as NAME=VALUE.
  std::vector<std::string> gameArguments{};
  dev::ResumeBy resumeBy = dev::ResumeBy::Auto;
  bool continues = false;  ///< From where the game was when this last ended.
  bool realSaves = false;
};

/// Builds and runs a project, and does so again after each change, until its window is closed or Ctrl-C.
Result<void> develop(const DevOptions& options);

/// Prints a line about what is going on.
void tell(const std::string& news);

}  // namespace gesso::tool
