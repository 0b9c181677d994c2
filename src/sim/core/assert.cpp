#include <gesso/base/assert.hpp>

#include <cstdio>
#include <cstdlib>

namespace gesso::detail {

void failPrecondition(const char* message, const char* file, int line) {
  std::fprintf(stderr, "gesso: %s (%s:%d)\n", message, file, line);
  std::abort();
}

}  // namespace gesso::detail
