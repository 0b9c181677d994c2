#include <gesso/sim/core/assert.hpp>

#include "sim/core/report.hpp"

#include <cstdlib>

namespace gesso::detail {

void failPrecondition(const char* message, const char* file, int line) {
  reportFatalError(std::string("gesso: ") + message + " (" + file + ':' + std::to_string(line) + ')');
  std::abort();
}

}  // namespace gesso::detail
