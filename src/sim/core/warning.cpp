#include <gesso/sim/core/warning.hpp>

#include "sim/core/mutex.hpp"
#include "sim/core/report.hpp"

#include <set>
#include <string>

namespace gesso {
namespace {

constexpr std::size_t maxWarnings = 1000;
constexpr std::size_t maxMessageLength = 400;

struct Warnings {
  detail::Mutex mutex;
  std::set<std::string, std::less<>> given;
  WarningHandler handler = nullptr;
};

Warnings& warnings() {
  static Warnings instance;
  return instance;
}

void print(std::string_view message) { reportLine("gesso: warning: " + std::string(message)); }

}  // namespace

void warnOnce(std::string_view message) {
  message = message.substr(0, maxMessageLength);
  Warnings& all = warnings();
  WarningHandler handler = print;
  {
    const std::lock_guard lock(all.mutex);
    if (all.given.size() >= maxWarnings || all.given.contains(message)) return;
    all.given.emplace(message);
    if (all.handler) handler = all.handler;
  }
  handler(message);
}

void setWarningHandler(WarningHandler handler) {
  Warnings& all = warnings();
  const std::lock_guard lock(all.mutex);
  all.handler = handler;
  all.given.clear();
}

}  // namespace gesso
