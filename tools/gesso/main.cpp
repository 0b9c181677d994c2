#include <gesso/canvas/image/image_data.hpp>
#include <gesso/sim/core/version.hpp>

#include <algorithm>
#include <cstdio>
#include <new>

#include "app/sdl/headless_gpu.hpp"
#include "canvas/image/png_name.hpp"
#include "commands.hpp"
#include "engine/host/arguments.hpp"
#include "sim/core/parse_number.hpp"
#include "sim/core/report.hpp"
#include "system/folder.hpp"
#include "system/process.hpp"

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

std::optional<Vec2> parseSize(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const int width = parseNumber<int>(text.substr(0, cross)).value_or(0);
  const int height = cross == std::string_view::npos ? 0 : parseNumber<int>(text.substr(cross + 1)).value_or(0);
  return checkImageSize(width, height) ? std::optional(Vec2{1.0 * width, 1.0 * height}) : std::nullopt;
}

struct Command {
  std::string_view name;
  std::string_view operand;  ///< Empty if it takes none.
  std::string_view help;
};

constexpr Command commands[] = {
    {"new", "DIR", "Start a game in a folder, which also names it: a CMake file, source, a test and assets"},
    {"dev", "[DIR] [-- FLAGS]",
     "Build and run a project with those flags, and bring each edit to the moment on screen"},
    {"render", "FILE", "Write a trace's last frame, a map, a sheet's frames, an SVG file or an image as a PNG"},
    {"bench", "TRACE", "Time the frames of a trace"},
    {"relay", "", "Keep rooms for online games, over UDP and WebSocket, until Ctrl-C"}};

std::vector<FlagRule> flagsOf(std::string_view command, tool::Options& options, bool& onGpu) {
  using Text = const std::string&;
  std::vector<FlagRule> rules;
  const auto add = [&](const char* name, const char* placeholder, const char* help, const char* expectation,
                       std::function<bool(Text)> accept) -> FlagRule& {
    return rules.emplace_back(FlagRule{name, "Flags", placeholder, help, expectation, std::move(accept)});
  };
  add("--help", "", "Print this and exit", "", [](Text) { return true; }).letter = 'h';
  if (command == "new") return rules;
  if (command == "dev") {
    tool::DevOptions& dev = options.dev;
    add("--target", "NAME", "The game to run, if the project has several", "a name",
        [&](Text name) { return !(dev.target = name).empty(); });
    add("--resume", "WAY",
        "How a new build reaches the step: input, state, or auto, which is input unless that is slow",
        "auto, input or state", [&](Text way) {
          dev.resumeBy = way == "input"   ? dev::ResumeBy::Input
                         : way == "state" ? dev::ResumeBy::State
                                          : dev::ResumeBy::Auto;
          return dev.resumeBy != dev::ResumeBy::Auto || way == "auto";
        });
    add("--continue", "", "Begin where the game was when gesso dev last ended", "",
        [&](Text) { return dev.continues = true; });
    add("--real-saves", "", "Use the player's saves, and not those in the project's .gesso folder", "",
        [&](Text) { return dev.realSaves = true; });
    add("--define", "NAME=VALUE", "Set a variable for CMake; may be given several times", "NAME=VALUE", [&](Text text) {
      return dev.definitions.emplace_back(text).find('=') != std::string::npos;
    }).letter = 'D';
    return rules;
  }
  if (command == "relay") {
    add("--listen", "ADDRESS", "Where to listen: 127.0.0.1, the default, serves only this machine, and 0.0.0.0 all",
        "an IPv4 address", [&](Text text) { return tool::isIpv4Address(options.relay.address = text); });
    add("--port", "N", "For both UDP and TCP; 7457 by default, and 0 picks a free one",
        "a whole number from 0 to 65535", [&](Text text) {
          options.relay.port = parseNumber<int>(text).value_or(-1);
          return options.relay.port >= 0 && options.relay.port <= 65535;
        });
    return rules;
  }
  add("--output", "FILE", command == "render" ? "The PNG file to write" : "Write the last frame to this PNG file",
      "a file name", [&](Text path) { return !(options.output = path).empty(); })
      .letter = 'o';
  add("--threads", "N", "How many threads draw; 0, the default, is one per core", "a whole number from 0 to 64",
      [&](Text text) {
        options.threads = parseNumber<int>(text).value_or(-1);
        return options.threads >= 0 && options.threads <= 64;
      });
  add("--renderer", "NAME", "What draws: cpu, the default, or gpu", "cpu or gpu", [&](Text name) {
    onGpu = name == "gpu";
    return onGpu || name == "cpu";
  });
  if (command == "bench") {
    add("--json", "", "Print the figures as JSON", "", [&](Text) { return options.json = true; });
    return rules;
  }
  add("--size", "WxH", "The size to draw an SVG file at", "WxH, each from 1 to 32,767, and 268,435,456 pixels at most",
      [&](Text text) { return (options.size = parseSize(text)).has_value(); });
  add("--view", "X,Y,W,H", "The part of a map to draw, in its pixels",
      "X,Y,W,H, with a whole width and height from 1 to 32,767",
      [&](Text text) { return (options.view = parseView(text)).has_value(); });
  add("--time", "SECONDS", "How far a map's animations have run", "seconds, 0 or more",
      [&](Text text) { return (options.time = parseNumber<double>(text)).value_or(-1) >= 0; });
  return rules;
}

int print(const std::string& text) { return std::fputs(text.c_str(), stdout) >= 0 ? 0 : failed; }

std::string usageOf(const Command& command) {
  const std::string operand = command.operand.empty() ? "" : ' ' + std::string(command.operand);
  return "gesso " + std::string(command.name) + operand + "\n    " + std::string(command.help) + '\n';
}

/// For a first argument that is no command.
int answer(std::string_view argument) {
  if (argument == "--version") return print(std::string("gesso ") + version() + '\n');
  if (argument != "--help" && argument != "-h") {
    return report("name a command: new, dev, render, bench or relay; see gesso --help", wrongUsage);
  }
  std::string text;
  for (const Command& command : commands) text += usageOf(command);
  return print(text + "gesso --version\n\nEach command has a --help of its own.\n");
}

int run(int argc, char** argv) {
  const std::string_view name = argc > 1 ? argv[1] : "";
  const Command* const command = std::ranges::find(commands, name, &Command::name);
  if (command == std::end(commands)) return answer(name);
  tool::Options options;
  bool onGpu = false;
  const std::vector<FlagRule> rules = flagsOf(name, options, onGpu);
  const std::string seeHelp = "; see gesso " + std::string(name) + " --help";
  if (char** const dashes = std::find(argv, argv + argc, std::string_view("--"));
      name == "dev" && dashes != argv + argc) {
    options.dev.gameArguments.assign(dashes + 1, argv + argc);
    argc = static_cast<int>(dashes - argv);
  }
  const Result<ReadArguments> read = readArguments(argc - 1, argv + 1, rules);
  if (!read) return report(read.error().message + seeHelp, wrongUsage);
  if (std::ranges::count(read->given, &rules.front()) > 0) return print(usageOf(*command) + describeFlags(rules));
  if (const std::size_t most = command->operand.empty() ? 0 : 1; read->operands.size() > most) {
    return report("unexpected argument " + read->operands[most] + seeHelp, wrongUsage);
  }
  if (name == "dev") {
    if (!read->operands.empty()) options.dev.project = read->operands.front();
    const Result<void> developed = tool::develop(options.dev);
    return developed ? 0 : report(developed.error().message, failed);
  }
  if (name == "relay") {
    const Result<void> served = tool::serveRelay(options.relay);
    return served ? 0 : report(served.error().message, failed);
  }
  if (read->operands.empty() || read->operands.front().empty()) {
    return report(std::string(command->operand) + " is required" + seeHelp, wrongUsage);
  }
  options.input = read->operands.front();

  if (name == "new") {
    const Result<void> started = tool::newGame(options.input);
    return started ? 0 : report(started.error().message, failed);
  }
  if (name == "render" && options.output.empty()) return report("--output is required" + seeHelp, wrongUsage);
  if (!options.output.empty() && !canNamePng(options.output)) {
    return report(options.output + ": would be a PNG file under another format's name", wrongUsage);
  }
  if (const auto input = os::realPath(options.input); input && input == os::realPath(options.output)) {
    return report(options.output + ": is the input, which would be lost; name another output", wrongUsage);
  }
  if (onGpu) {
    const Result<std::shared_ptr<Device>> device = desktop::openHeadlessGpu({.timed = name == "bench"});
    if (!device) return report(device.error().message, failed);
    options.device = *device;
  }

  const os::ReadLog inputs;
  options.read = &inputs;
  const Result<void> result = name == "render" ? tool::render(options) : tool::bench(options);
  if (!result) return report(result.error().message, failed);
  return std::fflush(stdout) == 0 ? 0 : report("cannot write to standard output", failed);
}

}  // namespace

int main(int argc, char** argv) {
  os::prepareConsole();
  try {
    return run(argc, argv);
  } catch (const std::bad_alloc&) {
    return report("out of memory", failed);
  }
}
