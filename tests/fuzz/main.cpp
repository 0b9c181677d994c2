// With libFuzzer, its entry point. Without, a program that runs the target on each file that it is given.

#include <gesso/sim/core/warning.hpp>

#include <cstdint>

#include "fuzz.hpp"
#include "system/file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  gesso::setWarningHandler([](std::string_view) {});
  fuzz(gesso::os::asText({bytes, size}));
  return 0;
}

#ifndef GESSO_LIBFUZZER
int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    std::puts(argv[i]);
    std::fflush(stdout);
    const std::vector<std::uint8_t> bytes = *gesso::os::readFile(argv[i], 1 << 30);
    LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
  }
  return argc > 1 ? 0 : 2;
}
#endif
