#include <CLI/CLI.hpp>
#include <gesso/base/version.hpp>
#include <gesso/image/image_data.hpp>

#include <algorithm>
#include <cstdio>
#include <new>

#include "base/parse_number.hpp"
#include "base/report.hpp"
#include "commands.hpp"
#include "image/png_name.hpp"
#include "os/folder.hpp"
#include "platform/desktop/egl.hpp"

namespace {

using namespace gesso;

constexpr int failed = 1;
constexpr int wrongUsage = 2;

int report(const std::string& message, int status) {
  reportLine("gesso: " + message);
  return status;
}

std::optional<Rect> parseView(std::string_view text) {
  if (std::ranges::count(text, ',') != 3) return std::nullopt;
  const auto next = [&] {
    const std::string_view word = text.substr(0, text.find(','));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    return word;
  };
  const std::optional<double> x = parseNumber<double>(next());
  const std::optional<double> y = parseNumber<double>(next());
  const int width = parseNumber<int>(next()).value_or(0);
  const int height = parseNumber<int>(next()).value_or(0);
  if (!x || !y || !checkImageSize(width, height)) return std::nullopt;
  return Rect{*x, *y, 1.0 * width, 1.0 * height};
}

int run(int argc, char** argv) {
  tool::Options options;
  std::string renderer = "cpu";
  CLI::App app("Starts games, draws canvas traces, Tiled maps, sprite sheets and images, and times traces.", "gesso");
  app.set_version_flag("--version", std::string("gesso ") + version());
  app.require_subcommand(0, 1);

  CLI::App* render =
      app.add_subcommand("render", "Write a trace's last frame, a map, a sheet's frames or an image as a PNG");
  render->add_option("FILE", options.input, "A canvas trace, a Tiled map, a sprite sheet's JSON, or an image")
      ->required();
  render->add_option("-o,--output", options.output, "The PNG file to write")->required();
  std::string view;
  std::string time;
  const CLI::Option* hasView =
      render->add_option("--view", view, "The part of a map to draw, in its pixels")->type_name("X,Y,W,H");
  const CLI::Option* hasTime =
      render->add_option("--time", time, "How far a map's animations have run")->type_name("SECONDS");

  CLI::App* bench = app.add_subcommand("bench", "Time the frames of a trace");
  bench->add_option("TRACE", options.input, "A canvas trace")->required();
  bench->add_option("-o,--output", options.output, "Write the last frame to this PNG file");
  bench->add_flag("--json", options.json, "Print the figures as JSON");

  std::string folder;
  CLI::App* start = app.add_subcommand("new", "Start a game: a CMake file, source, a test and assets");
  start->add_option("DIR", folder, "Its folder, which also names it")->required();

  for (CLI::App* command : {render, bench}) {
    command->add_option("--threads", options.threads, "How many threads draw; 0, the default, is one per core")
        ->check(CLI::Range(0, 64));
    command->add_option("--renderer", renderer, "What draws: cpu, the default, or gpu")
        ->check(CLI::IsMember({"cpu", "gpu"}));
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return report(std::string(error.what()) + "; see gesso --help", wrongUsage);
  }
  if (*start) {
    if (folder.empty()) return report("name a folder for the game", wrongUsage);
    const Result<void> started = tool::newGame(folder);
    return started ? 0 : report(started.error().message, failed);
  }
  if (!*render && !*bench) return report("name a command: new, render or bench; see gesso --help", wrongUsage);
  if (*hasView) options.view = parseView(view);
  if (*hasView && !options.view)
    return report("--view takes X,Y,W,H, with a whole width and height from 1 to 32,767", wrongUsage);
  if (*hasTime) options.time = parseNumber<double>(time);
  if (*hasTime && options.time.value_or(-1) < 0) return report("--time takes seconds, 0 or more", wrongUsage);
  if (!options.output.empty() && !canNamePng(options.output)) {
    return report(options.output + ": would be a PNG file under another format's name", wrongUsage);
  }
  if (const auto input = os::realPath(options.input); input && input == os::realPath(options.output)) {
    return report(options.output + ": is the input, which would be lost; name another output", wrongUsage);
  }
  if (renderer == "gpu") {
    const Result<std::shared_ptr<Device>> device = desktop::openHeadlessGpu({.timed = bench->parsed()});
    if (!device) return report(device.error().message, failed);
    options.device = *device;
  }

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
