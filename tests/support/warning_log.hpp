#pragma once

#include <gesso/sim/core/warning.hpp>

#include <string>
#include <vector>

namespace gesso::test {

/// Collects the warnings given while it lives.
class WarningLog {
 public:
  WarningLog() {
    collected().clear();
    setWarningHandler([](std::string_view message) { collected().emplace_back(message); });
  }
  ~WarningLog() { setWarningHandler(nullptr); }
  WarningLog(const WarningLog&) = delete;
  WarningLog& operator=(const WarningLog&) = delete;

  const std::vector<std::string>& messages() const { return collected(); }

 private:
  static std::vector<std::string>& collected() {
    static std::vector<std::string> all;
    return all;
  }
};

}  // namespace gesso::test
