#include "engine/host/game_flags.hpp"

#include "canvas/image/png_name.hpp"
#include "engine/export/video_format.hpp"
#include "engine/game/step_input.hpp"
#include "engine/host/film_flags.hpp"
#include "sim/core/format_number.hpp"
#include "sim/core/parse_number.hpp"
#include "system/folder.hpp"

#include <gesso/canvas/image/image_data.hpp>
#include <gesso/sim/core/version.hpp>

#include <algorithm>
#include <cmath>

namespace gesso {
namespace {

/// Declares flags under a heading. A reference to a rule lasts until the next is declared.
class FlagGroup {
 public:
  FlagGroup(std::vector<FlagRule>& rules, std::string heading) : rules_(rules), heading_(std::move(heading)) {}

  FlagRule& value(std::string_view name, std::string_view placeholder, std::string_view help,
                  std::string_view expectation, std::function<bool(const std::string&)> accept) {
    return rules_.emplace_back(FlagRule{std::string(name), heading_, std::string(placeholder), std::string(help),
                                        std::string(expectation), std::move(accept)});
  }

  FlagRule& toggle(std::string_view name, bool& target, std::string_view help) {
    return value(name, "", help, "", [&](const std::string&) { return target = true; });
  }

  FlagRule& path(std::string_view name, std::string& target, std::string_view help, const char* placeholder = "FILE") {
    return value(name, placeholder, help, "a file name",
                 [&](const std::string& text) { return !(target = text).empty(); });
  }

  template <typename T, typename Target>
  FlagRule& number(std::string_view name, Target& target, T low, T high, std::string_view help) {
    const std::string range = std::is_integral_v<T>
                                  ? "a whole number from " + std::to_string(low) + " to " + std::to_string(high)
                                  : "a number from " + roundedText(low) + " to " + roundedText(high);
    return value(name, "N", help, range, [=, &target](const std::string& text) {
      const std::optional<T> number = parseNumber<T>(text);
      if (!number || *number < low || *number > high) return false;
      target = *number;
      return true;
    });
  }

  /// Takes steps, or seconds with an s.
  template <typename Steps>
  void moment(std::string_view name, Steps& steps, std::optional<double>& seconds, std::string_view help) {
    FlagRule& rule = number<std::int64_t>(name, steps, 0, maxSteps, help);
    rule.expectation += ", or seconds such as 1.5s";
    rule.accept = [&seconds, inSteps = rule.accept](const std::string& text) {
      seconds = text.ends_with('s') ? parseNumber<double>(text.substr(0, text.size() - 1)) : std::nullopt;
      return seconds ? *seconds >= 0 : inSteps(text);
    };
  }

 private:
  std::vector<FlagRule>& rules_;
  std::string heading_;
};

void declareGameFlags(std::vector<FlagRule>& rules, const RunOptions& options, CommandLine& line) {
  FlagGroup group(rules, options.title);
  for (const GameFlag& flag : options.flags) {
    const std::string name = "--" + flag.name;
    const bool wellFormed = !flag.name.empty() && flag.name.front() != '-' &&
                            flag.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
    const bool taken = std::ranges::count(rules, name, &FlagRule::name) > 0;
    const std::string subject = "RunOptions::flags: \"" + flag.name + "\" ";
    GESSO_ASSERT(wellFormed, (subject + "must be lower-case letters, digits and inner hyphens").c_str());
    GESSO_ASSERT(!taken, (subject + "is taken, by the runner or by an earlier flag").c_str());
    const bool isSwitch = flag.value == "false";
    const bool numeric = parseNumber<double>(flag.value).has_value();
    const auto store = [&, numeric](const std::string& text) {
      line.gameFlags[flag.name] = text;
      return !numeric || parseNumber<double>(text);
    };
    const std::string help = flag.value.empty() || isSwitch ? flag.help : flag.help + " (" + flag.value + ")";
    group.value(name,
                isSwitch  ? ""
                : numeric ? "N"
                          : "TEXT",
                help, numeric ? "a number" : "some text", store)
        .excludesReplay = true;
  }
}

void declarePlayerFlags(std::vector<FlagRule>& rules, int maxPlayers, CommandLine& line) {
  FlagGroup group(rules, "Players");
  const std::size_t first = rules.size();
  group.number<int>("--players", line.players, 1, maxPlayers, "Begin with N players (online: 2)");
  group.path("--host", line.match.relay, "Open a room at HOST:PORT, and print its code", "RELAY").expectation =
      "a relay";
  group.path("--join", line.match.code, "Play in that room", "CODE").expectation = "a code";
  group.value("--watch", "CODE", "Watch that room", "a code",
              [&](const std::string& code) { return line.match.watch = !(line.match.code = code).empty(); });
  for (FlagRule& rule : std::span(rules).subspan(first)) rule.excludesReplay = true;
}

std::vector<FlagRule> declareFlags(const RunOptions& options, int maxPlayers, CommandLine& line) {
  std::vector<FlagRule> rules;
  FlagGroup run(rules, "Running");
  run.value("--help", "", "Print this and exit", "", [](const std::string&) { return true; }).letter = 'h';
  run.value("--version", "", "Print the version and exit", "", [](const std::string&) { return true; });
  run.toggle("--headless", line.headless, "Run with no window and no waiting");
  run.moment("--steps", line.steps, line.seconds, "Stop after N steps, or seconds as in 1.5s");
  run.moment("--from", line.from, line.fromSeconds, "Show nothing of the first N steps, or seconds");
  run.number<std::uint64_t>("--seed", line.seed, 0, ~std::uint64_t{0}, "Seed Random (1 when headless)").excludesReplay =
      true;
  run.path("--input", line.input, "Play lines of STEP down KEY, STEP up KEY, STEP move X Y").excludesReplay = true;
  run.path("--saves", line.saves, "Keep saves in this folder (headless: in memory)", "DIR").excludesReplay = true;

  FlagGroup draw(rules, "Drawing");
  draw.value("--fps", "N", "Frames per second when headless or exporting (60; GIF 50)",
             "a number or a fraction from 1 to 1000", [&](std::string_view text) {
               const std::size_t slash = text.find('/');
               const double divisor =
                   slash == std::string_view::npos ? 1 : parseNumber<double>(text.substr(slash + 1)).value_or(0);
               line.fps = divisor > 0 ? parseNumber<double>(text.substr(0, slash)).value_or(0) / divisor : 0;
               return *line.fps >= 1 && *line.fps <= 1000;
             });
  draw.number<double>("--scale", line.scale, 0.01, 64, "Draw at K times the logical size").placeholder = "K";
  draw.number<int>("--threads", line.threads, 0, 64, "Threads that draw (0: one per core)");
  draw.value("--renderer", "NAME", "auto, cpu or gpu", "auto, cpu or gpu", [&](const std::string& name) {
    line.renderer = name == "gpu" ? RendererChoice::Gpu : name == "cpu" ? RendererChoice::Cpu : RendererChoice::Auto;
    return line.renderer != RendererChoice::Auto || name == "auto";
  });

  FlagGroup output(rules, "Output");
  output.value("--screenshot", "FILE", "Write the picture after the last step, as PNG", "the name of a PNG file",
               [&](const std::string& path) { return canNamePng(line.screenshot = path); });
  output.value("--export", "FILE", "Render to F.gif, F.mp4, F.webm, F.mov, PNGs in DIR/, or the last frame to F.svg",
               "a name that ends in .gif, .mp4, .webm, .mov, .svg or /", [&](const std::string& path) {
                 line.video = path;
                 if (path.ends_with('\\')) line.video.back() = '/';  // A folder, as Windows writes it.
                 return videoFormatOf(line.video).has_value();
               });
  declareFilmFlags(rules, options, line);
  output.path("--trace", line.trace, "Write every frame's Canvas calls, as JSON");
  output.path("--dump", line.dump, "Write the final state, one value a line");
  output.toggle("--hash", line.hash, "Print the final state's hash");

  FlagGroup replays(rules, "Replays");
  replays.path("--record", line.record, "Record the run; with --replay, bring that recording up to date");
  replays.path("--replay", line.replay, "Play a recording; with --headless, verify it");
  replays.toggle("--check", line.check, "Look for non-determinism (600 steps unless told)");
  if (maxPlayers > 0) declarePlayerFlags(rules, maxPlayers, line);
  declareGameFlags(rules, options, line);
  return rules;
}

/// The same for every name of one file, whether or not it exists yet. Empty for a device, such as /dev/null.
std::string fileIdentity(const std::string& path) {
  if (const std::optional<std::string> real = os::realPath(path)) return os::isFile(*real) ? *real : "";
  return os::fullPath(path);
}

Result<void> checkFilesDiffer(const CommandLine& line) {
  const std::pair<const char*, const std::string&> files[] = {
      {"--input", line.input}, {"--replay", line.replay}, {"--record", line.record}, {"--screenshot", line.screenshot},
      {"--trace", line.trace}, {"--dump", line.dump},     {"--export", line.video}};
  std::map<std::string, const char*> flagOfFile;
  for (const auto& [flag, path] : files) {
    const std::string identity = path.empty() ? "" : fileIdentity(path);
    if (identity.empty()) continue;
    const auto [earlier, isNew] = flagOfFile.try_emplace(identity, flag);
    // A replay may be recorded again in place, which leaves a backup.
    const bool renews = &path == &line.record && earlier->second == std::string_view("--replay");
    if (!isNew && !renews) return Error{path + ": " + flag + " would write over the file of " + earlier->second};
  }
  return {};
}

bool isNativeOnly(const FlagRule& rule) {
  return rule.name == "--export" || rule.name == "--saves" || rule.name == "--threads" || rule.name == "--trace";
}

std::string helpText(std::vector<FlagRule> rules, const RunOptions& options, FlagSource source) {
  const std::string heading = options.title + ", made with gesso\n";
  if (source == FlagSource::Address) {
    std::erase_if(rules, isNativeOnly);
    return heading + describeFlags(rules, source);
  }
  return heading + describeFlags(rules) +
         (options.debugTools
              ? "\nIn the window: F11 full screen, F3 overlay, F4 its next page, F6 pause, F7 slow motion.\n"
                "While paused: , and . go a step back and forward; [ and ] go a second.\n"
              : "\nIn the window: F11 full screen.\n");
}

}  // namespace

Result<CommandLine> parseCommandLine(int argc, const char* const* argv, const RunOptions& options, int maxPlayers,
                                     FlagSource source) {
  CommandLine line;
  const std::vector<FlagRule> rules = declareFlags(options, maxPlayers, line);
  const Result<ReadArguments> read = readArguments(argc, argv, rules, source);
  if (!read) return read.error();
  for (const FlagRule* const rule : read->given) {
    if (rule->name == "--help") line.reply = helpText(rules, options, source);
    if (rule->name == "--version") line.reply = options.title + " (gesso " + version() + ")\n";
  }
  if (!line.reply.empty()) return line;
  if (!read->operands.empty()) return Error{"unexpected argument " + read->operands.front()};
  for (const FlagRule* const rule : read->given) {
    if (rule->name == "--scale") line.scaleGiven = true;
    if (rule->excludesReplay && !line.replay.empty()) return Error{rule->name + " excludes --replay"};
    if (source == FlagSource::Address && isNativeOnly(*rule)) return Error{rule->name + " has no meaning in a browser"};
  }

  if (const Result<void> differ = checkFilesDiffer(line); !differ) return differ.error();
  if (line.playsOnline()) {
    if (!line.match.relay.empty() && !line.match.code.empty()) return Error{"--host excludes --join and --watch"};
    if (line.check || line.from > 0 || line.fromSeconds > 0 || !(line.video + line.trace).empty() ||
        (line.headless && source == FlagSource::Address))
      return Error{"record the match, and use --check, --from, --export and --trace on its replay"};
    line.match.players = line.players > 0 ? line.players : std::min(2, maxPlayers);
  }
  line.headless = line.headless || line.check || !line.video.empty();
  if (const Result<void> settled = settleFilmFlags(line); !settled) return settled.error();
  const Vec2 scaled = options.size * line.scale;
  const auto side = [](double length) { return std::max<std::int64_t>(1, std::llround(length)); };
  if (const Result<void> fits = checkImageSize(side(scaled.x), side(scaled.y)); !fits) {
    return Error{"--scale is too large: " + fits.error().message};
  }
  return line;
}

}  // namespace gesso
