#include <CLI/CLI.hpp>
#include <gesso/base/version.hpp>

#include <algorithm>
#include <cstdio>
#include <new>

#include "commands.hpp"
#include "os/folder.hpp"

namespace {

using namespace gesso;

constexpr int failed = 1;
constexpr int wrongUsage = 2;

/// Messages quote names from files, which must neither break the line nor steer the terminal.
int report(std::string message, int status) {
  std::ranges::replace_if(message, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  std::fprintf(stderr, "gesso: %s\n", message.c_str());
  return status;
}

int run(int argc, char** argv) {
  tool::Options options;
  std::string renderer = "cpu";
  CLI::App app("Draws and times canvas traces, and decodes images.", "gesso");
  app.set_version_flag("--version", std::string("gesso ") + version());
  app.require_subcommand(0, 1);

  CLI::App* render = app.add_subcommand("render", "Write a trace's last frame, or an image's pixels, as a PNG");
  render->add_option("FILE", options.input, "A canvas trace, or a PNG, JPEG, GIF, BMP or WebP image")->required();
  render->add_option("-o,--output", options.output, "The PNG file to write")->required();

  CLI::App* bench = app.add_subcommand("bench", "Time the frames of a trace");
  bench->add_option("TRACE", options.input, "A canvas trace")->required();
  bench->add_option("-o,--output", options.output, "Write the last frame to this PNG file");
  bench->add_flag("--json", options.json, "Print the figures as JSON");

  for (CLI::App* command : {render, bench}) {
    command->add_option("--threads", options.threads, "How many threads draw; 0, the default, is one per core")
        ->check(CLI::Range(0, 64));
    command->add_option("--renderer", renderer, "Only cpu, the default, is available")
        ->check(CLI::IsMember({"cpu", "gpu"}));
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return report(std::string(error.what()) + "; see gesso --help", wrongUsage);
  }
  if (!*render && !*bench) return report("name a command, render or bench; see gesso --help", wrongUsage);
  if (const auto input = os::realPath(options.input); input && input == os::realPath(options.output)) {
    return report(options.output + ": is the input, which would be lost; name another output", wrongUsage);
  }
  if (renderer == "gpu") return report("the gpu renderer is not available in this version; use --renderer cpu", failed);

  const Result<void> result = *render ? tool::render(options) : tool::bench(options);
  if (!result) return report(result.error().message, failed);
  return std::fflush(stdout) == 0 ? 0 : report("cannot write to standard output", failed);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::bad_alloc&) {
    return report("out of memory", failed);
  }
}
