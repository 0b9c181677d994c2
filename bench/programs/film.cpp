// Times the export of a clip at twice its size against ffmpeg alone, and motion blur against plain drawing.
// Exits with 1 if either is too slow.
//
//     bench_film [PROGRAM [FLAGS...]]
//
// To learn ffmpeg's share of the very same run, this program stands in for it on the PATH.

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "child.hpp"
#include "support/temp_folder.hpp"
#include "systems/measure.hpp"

namespace gesso::bench {
namespace {

using Arguments = std::vector<std::string>;

double ownSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// Runs the real ffmpeg, or else throws the frames away, and logs the CPU time of that.
int standIn(Arguments arguments, const std::string& log) {
  if (std::getenv("BENCH_DISCARDS")) {
    std::vector<char> buffer(1 << 16);
    while (read(STDIN_FILENO, buffer.data(), buffer.size()) > 0) continue;
    std::ofstream(log, std::ios::app) << ownSeconds() << '\n';
    return 0;
  }
  // Trying out the encoders is gesso's doing, and counts against it.
  const bool isTrial = std::ranges::count(arguments, "null") > 0;
  const std::string path = std::getenv("PATH");
  arguments.front() = "ffmpeg";
  arguments.insert(arguments.begin(), {"/usr/bin/env", "PATH=" + path.substr(path.find(':') + 1)});
  const Cost cost = runChild(arguments);
  if (!isTrial) std::ofstream(log, std::ios::app) << cost.cpuSeconds << '\n';
  return cost.status;
}

/// CPU seconds.
struct Shares {
  double gesso = 0;
  double ffmpeg = 0;
};

Shares measure(Arguments command, const Arguments& flags, const std::string& log) {
  command.insert(command.end(), flags.begin(), flags.end());
  std::filesystem::remove(log);
  const Cost cost = runChild(command);
  GESSO_ASSERT(cost.status == 0, "the program failed");
  double ffmpeg = 0;
  std::ifstream lines(log);
  for (double seconds = 0; lines >> seconds;) ffmpeg += seconds;
  return {cost.cpuSeconds - ffmpeg, ffmpeg};
}

bool compare(Arguments command) {
  const test::TempFolder folder;
  const std::string log = folder / "seconds";
  const std::string film = folder / "film.mp4";
  std::filesystem::create_symlink(std::filesystem::read_symlink("/proc/self/exe"), folder / "ffmpeg");
  setenv("PATH", (folder.path() + ':' + std::getenv("PATH")).c_str(), 1);
  setenv("BENCH_LOG", log.c_str(), 1);
  command.insert(command.end(), {"--scale", "2"});

  const Shares whole = measure(command, {"--export", film}, log);
  std::printf("CPU time of an export: %.2f s in ffmpeg, %.2f s in gesso\n", whole.ffmpeg, whole.gesso);
  const bool exportsFast = atMost("export / ffmpeg alone", (whole.gesso + whole.ffmpeg) / whole.ffmpeg, 1.25);

  setenv("BENCH_DISCARDS", "1", 1);
  command.insert(command.end(), {"--threads", "1"});
  const double startUp = measure(command, {"--headless", "--from", "0", "--steps", "1"}, log).gesso;
  const double drawing = measure(command, {"--headless"}, log).gesso - startUp;
  const double sharp = measure(command, {"--export", film}, log).gesso;
  const double blurred = measure(command, {"--export", film, "--motion-blur", "8"}, log).gesso - sharp + drawing;
  std::printf("CPU time of drawing: %.2f s plain, %.2f s with 8 samples\n", drawing, blurred);
  return atMost("8 samples / plain drawing", blurred / drawing, 12) && exportsFast;
}

}  // namespace
}  // namespace gesso::bench

int main(int argc, char** argv) {
  using namespace gesso::bench;
  if (const char* log = std::getenv("BENCH_LOG")) return standIn({argv, argv + argc}, log);
  return compare(argc > 1 ? Arguments(argv + 1, argv + argc) : Arguments{GESSO_EXPLAINER}) ? 0 : 1;
}
