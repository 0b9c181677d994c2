#include <gesso/sim/core/warning.hpp>

#include "sim/core/report.hpp"

#include <mutex>
#include <set>
#include <string>

namespace gesso {
namespace {

constexpr std::size_t maxWarnings = 1000;
constexpr std::size_t maxMessageLength = 400;

struct Warnings {
  std::mutex mutex;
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
  std::unique_lock lock(all.mutex);
  if (all.given.size() >= maxWarnings || all.given.contains(message)) return;
  all.given.emplace(message);
  const WarningHandler handler = all.handler ? all.handler : print;
  lock.unlock();
  handler(message);
}

void setWarningHandler(WarningHandler handler) {
  Warnings& all = warnings();
  const std::lock_guard lock(all.mutex);
  all.handler = handler;
  all.given.clear();
}

}  // namespace gesso
