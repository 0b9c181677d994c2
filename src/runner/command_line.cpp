#include "runner/command_line.hpp"

#include "base/parse_number.hpp"
#include "replay/step_input.hpp"
#include "video/frame_sink.hpp"

#include <gesso/base/version.hpp>
#include <gesso/base/warning.hpp>
#include <gesso/image/image_data.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace gesso {
namespace {

/// Declares flags under a heading. CLI11's own numbers would accept "010" as 8, "-1" as unsigned, and "nan".
class FlagGroup {
 public:
  FlagGroup(CLI::App& app, std::string heading) : app_(app), heading_(std::move(heading)) {}

  CLI::Option* toggle(const std::string& name, bool& target, const std::string& help) {
    return app_.add_flag(name, target, help)->group(heading_);
  }

  /// `accept` stores the text, or returns false if it is not `expectation`.
  CLI::Option* value(const std::string& name, const char* placeholder, const std::string& help,
                     const std::string& expectation, const std::function<bool(const std::string&)>& accept) {
    const auto store = [=](const CLI::results_t& texts) {
      if (accept(texts.back())) return true;
      throw CLI::ValidationError(name + " takes " + expectation + ", not \"" + texts.back() + "\"");
    };
    return app_.add_option(name, store, help)->type_name(placeholder)->take_last()->group(heading_);
  }

  CLI::Option* path(const std::string& name, std::string& target, const std::string& help) {
    return value(name, "FILE", help, "a file name", [&](const std::string& text) { return !(target = text).empty(); });
  }

  template <typename T, typename Target>
  CLI::Option* number(const std::string& name, Target& target, T low, T high, const std::string& help) {
    std::ostringstream range;
    range << (std::is_integral_v<T> ? "a whole number from " : "a number from ") << low << " to " << high;
    return value(name, "N", help, range.str(), [=, &target](const std::string& text) {
      const std::optional<T> number = parseNumber<T>(text);
      if (!number || *number < low || *number > high) return false;
      target = *number;
      return true;
    });
  }

 private:
  CLI::App& app_;
  std::string heading_;
};

void declareGameFlags(CLI::App& app, const RunOptions& options, CommandLine& line, CLI::Option* replay) {
  FlagGroup group(app, options.title);
  for (const Flag& flag : options.flags) {
    const std::string name = "--" + flag.name;
    const bool wellFormed = !flag.name.empty() && flag.name.front() != '-' &&
                            flag.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
    GESSO_ASSERT(
        wellFormed && !app.get_option_no_throw(name),
        ("RunOptions::flags: \"" + flag.name + "\" is taken, or is not lower-case letters and digits").c_str());
    if (flag.value == "false") {
      const auto switchOn = [&] { line.gameFlags[flag.name] = "true"; };
      app.add_flag_callback(name, switchOn, flag.help)->group(options.title)->excludes(replay);
      continue;
    }
    const bool numeric = parseNumber<double>(flag.value).has_value();
    const auto store = [&, numeric](const std::string& text) {
      line.gameFlags[flag.name] = text;
      return !numeric || parseNumber<double>(text);
    };
    const std::string help = flag.value.empty() ? flag.help : flag.help + " (" + flag.value + ")";
    group.value(name, numeric ? "N" : "TEXT", help, "a number", store)->excludes(replay);
  }
}

void declareFlags(CLI::App& app, const RunOptions& options, CommandLine& line) {
  FlagGroup run(app, "Running");
  run.toggle("--headless", line.headless, "Run with no window and no waiting");
  run.number<std::int64_t>("--steps", line.steps, 0, maxSteps, "Stop after N steps");
  run.number<std::int64_t>("--from", line.from, 0, maxSteps, "Show nothing of the first N steps");
  auto* seed = run.number<std::uint64_t>("--seed", line.seed, 0, ~std::uint64_t{0}, "Seed Random (1 when headless)");
  auto* input = run.path("--input", line.input, "Play lines of STEP down KEY, STEP up KEY, STEP move X Y");
  auto* saves = run.path("--saves", line.saves, "Keep saves in this folder (headless: in memory)")->type_name("DIR");

  FlagGroup draw(app, "Drawing");
  draw.number<double>("--fps", line.fps, 1, 1000, "Frames per second when headless or exporting (60; GIF 50)");
  draw.number<double>("--scale", line.scale, 0.01, 64, "Draw at N times the logical size");
  draw.number<int>("--threads", line.threads, 0, 64, "Threads that draw (0: one per core)");
  draw.value("--renderer", "NAME", "auto, cpu or gpu", "auto, cpu or gpu", [&](const std::string& name) {
    line.renderer = name == "gpu" ? RendererChoice::Gpu : name == "cpu" ? RendererChoice::Cpu : RendererChoice::Auto;
    return line.renderer != RendererChoice::Auto || name == "auto";
  });

  FlagGroup output(app, "Output");
  output.path("--screenshot", line.screenshot, "Write the picture after the last step, as PNG");
  output.value("--export", "FILE", "Render to F.gif, F.mp4, F.webm, or numbered PNGs in DIR/",
               "a name that ends in .gif, .mp4, .webm or /",
               [&](const std::string& path) { return videoFormatOf(line.video = path).has_value(); });
  output.path("--trace", line.trace, "Write every frame's Canvas calls, as JSON");
  output.path("--dump", line.dump, "Write the final state, one value a line");
  output.toggle("--hash", line.hash, "Print the final state's hash");

  FlagGroup replays(app, "Replays");
  auto* record = replays.path("--record", line.record, "Record the run");
  auto* replay = replays.path("--replay", line.replay, "Play a recording and verify its hashes");
  replay->excludes(seed, input, saves, record);
  replays.toggle("--check", line.check, "Look for non-determinism (600 steps unless told)");
  declareGameFlags(app, options, line, replay);
}

/// Without CLI11's notes on which flags exclude which.
class PlainHelp final : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_items_expected_max() == 0 ? "" : " " + option->get_type_name();
  }
};

}  // namespace

double CommandLine::frameRate() const {
  return fps.value_or(videoFormatOf(video) == VideoFormat::Gif ? maxGifFps : 60);
}

Result<CommandLine> parseCommandLine(int argc, const char* const* argv, const RunOptions& options) {
  CommandLine line;
  CLI::App app(options.title + ", made with gesso");
  app.formatter(std::make_shared<PlainHelp>());
  app.get_formatter()->column_width(22);
  app.footer(
      "In the window: F11 full screen, F3 overlay, F4 its next page, F6 pause, F7 slow motion.\n"
      "While paused: , and . go a step back and forward; [ and ] go a second.");
  app.set_version_flag("--version", options.title + " (gesso " + version() + ")", "Print the version and exit");
  declareFlags(app, options, line);
  try {
    if (argc > 0) app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    line.reply = app.help();
  } catch (const CLI::CallForVersion& reply) {
    line.reply = std::string(reply.what()) + "\n";
  } catch (const CLI::ParseError& error) {
    return Error{error.what()};
  }

  line.headless = line.headless || line.check || !line.video.empty();
  if (videoFormatOf(line.video) == VideoFormat::Gif && line.frameRate() > maxGifFps) {
    warnOnce("browsers slow down a GIF of more than 50 frames a second, so this one has 50");
    line.fps = maxGifFps;
  }
  const Vec2 scaled = options.size * line.scale;
  const auto side = [](double length) { return std::max<std::int64_t>(1, std::llround(length)); };
  if (const Result<void> fits = checkImageSize(side(scaled.x), side(scaled.y)); !fits) {
    return Error{"--scale is too large: " + fits.error().message};
  }
  return line;
}

}  // namespace gesso
