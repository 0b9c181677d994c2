#include "engine/host/program.hpp"

#include "engine/host/game_flags.hpp"

#include "canvas/context/shader_host.hpp"
#include "engine/devtools/check.hpp"
#include "engine/game/game_build.hpp"
#include "engine/host/dev_saves.hpp"
#include "engine/host/export_run.hpp"
#include "engine/host/headless.hpp"
#include "engine/host/interactive_loop.hpp"
#include "engine/tweaks/game_tweaks.hpp"
#include "sim/core/report.hpp"
#include "system/folder.hpp"
#include "system/process.hpp"

#include <cstdio>

namespace gesso {
namespace {

constexpr int failure = 1;
constexpr int wrongUsage = 2;
constexpr std::int64_t defaultCheckSteps = 600;

std::string programNameIn(std::string_view path) {
  if (path.ends_with(".exe")) path.remove_suffix(4);
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

std::string defaultId(std::string_view program) {
  if (*detail::gameBuild.name != 0) return detail::gameBuild.name;
  const std::string file = os::programFile();
  return programNameIn(file.empty() ? program : file);
}

class Reporter {
 public:
  explicit Reporter(std::string_view program) : name_(programNameIn(program)) {}

  void note(const std::string& message) const { reportLine(name_ + ": " + message); }

  int status(const Result<void>& result) const { return result ? 0 : fail(result.error().message, failure); }
  int misuse(const std::string& message) const { return fail(message + "; see --help", wrongUsage); }

 private:
  int fail(const std::string& message, int status) const {
    reportFatalError(name_ + ": " + message);
    return status;
  }

  std::string name_;
};

Result<void> applyCommandLine(RunPlan& plan, const CommandLine& line, const Reporter& reporter) {
  plan.setup.seed = line.seed ? *line.seed : line.headless ? 1 : os::entropy();
  plan.setup.players = line.players;
  for (const auto& [name, value] : line.gameFlags) plan.setup.flags[name] = value;
  if (!line.input.empty()) {
    Result<InputScript> script = loadInputScript(line.input);
    if (!script) return script.error();
    plan.script = std::move(*script);
    if (!plan.script.actions.empty() || plan.script.highestPlayer >= 0) {
      if (Result<void> fits = plan.script.checkAgainst(plan.start().input(), plan.maxPlayers()); !fits) return fits;
    }
  }
  if (line.replay.empty()) {
    Result<TweakValues> tweaks = loadGameTweaks(line.gameName);
    // A developer's window shows what is wrong with the file until it is mended, and a player could mend nothing.
    if (!tweaks && line.headless) return tweaks.error();
    if (!tweaks && !plan.options().debugTools) reporter.note(tweaks.error().message);
    if (tweaks) plan.setup.tweaks = *std::move(tweaks);
    const std::string saves = line.saves.empty() && !line.headless ? devSaveFolder() : line.saves;
    if (!saves.empty()) {
      plan.saveFolder = std::make_shared<SaveFolder>(saves);
    } else if (!line.headless) {
      plan.saveFolder = std::make_shared<SaveFolder>(SaveFolder::ofPlayer(plan.setup.id, plan.setup.title));
    }
    return {};
  }

  Result<Recording> recording = loadRecording(line.replay);
  if (!recording) return recording.error();
  if (Result<void> followed = plan.follow(std::move(*recording)); !followed) return followed;
  for (const std::string& caveat : plan.caveats()) reporter.note(caveat);
  return {};
}

/// Turns seconds into steps, and ends a headless clip with its `duration`.
void settleLength(RunPlan& plan, CommandLine& line) {
  const double dt = line.headless ? plan.headlessDt(line.frameRate()) : 1 / plan.options().stepRate;
  if (line.seconds) line.steps = plan.stepsIn(*line.seconds, dt);
  if (line.fromSeconds) line.from = plan.stepsIn(*line.fromSeconds, dt);
  plan.stepLimit = line.steps;
  if (!line.headless || line.playsOnline() || plan.end() || !plan.isClip()) return;
  plan.stepLimit = clipSteps(plan.start(), dt);
  plan.endsWithClip = plan.stepLimit.has_value();
  if (plan.stepLimit == 0) plan.stepLimit = 1;  // Assets arrive in the first step.
}

/// Lets shaders open a device, unless the command line forbids it or nobody would see them.
void hostShaders(const CommandLine& line, const std::shared_ptr<Device>& device, decltype(ShaderHost::open) open) {
  const bool unseen = line.headless && line.screenshot.empty() && line.video.empty();
  const bool opens = line.renderer == RendererChoice::Auto && !unseen && !device;
  ShaderHost::local() = {opens ? std::move(open) : nullptr, device, "--renderer cpu has none", unseen, line.headless};
}

Result<void> runHeadless(RunPlan plan, const CommandLine& line, OpenDevice openDevice, const Reporter& reporter) {
  if (line.check) {
    const Result<std::string> summary = checkDeterminism(plan, plan.headlessDt(line.frameRate()));
    if (!summary) return summary.error();
    std::puts(summary->c_str());
    if (!line.wantsOutput() && line.renderer != RendererChoice::Gpu) return {};  // A post shader may yet fail.
  }
  Result<std::shared_ptr<Device>> device =
      line.renderer == RendererChoice::Gpu ? openDevice() : std::shared_ptr<Device>();
  if (!device) return device.error();
  hostShaders(line, *device, [&] { return device = openDevice(); });
  const Result<std::unique_ptr<GameRun>> run = GameRun::start(std::move(plan), line, std::shared_ptr(*device));
  if (!run) return run.error();
  Result<void> played = playHeadless(**run);
  if (const std::optional<Error>& omission = ShaderHost::local().firstOmission; played && omission) played = *omission;
  if (const std::int64_t steps = (*run)->simulation().steps(); played && steps < (*run)->plan().end().value_or(0)) {
    reporter.note("the game quit early, at step " + std::to_string(steps));
  }
  if (!played) {
    (*run)->abandon();
    return played;
  }
  Result<void> finished = (*run)->finish();
  if (line.replay.empty()) reportUnusedTweaks((*run)->simulation().tweaks());
  return finished ? checkExportHadItsAssets(line) : finished;
}

Result<void> runInWindow(RunPlan plan, CommandLine line, OpenPlatform openPlatform) {
  const Result<std::unique_ptr<Platform>> platform = openPlatform(plan.options(), line);
  if (!platform) return platform.error();
  if (Result<void> prepared = (*platform)->prepare(plan, line); !prepared) return prepared;
  hostShaders(line, (*platform)->device(), (*platform)->deviceOpener());
  Result<std::unique_ptr<GameRun>> run = GameRun::start(std::move(plan), line, (*platform)->device());
  if (!run) return run.error();
  return (*platform)->play(std::make_unique<InteractiveLoop>(std::move(*run)));
}

/// The game starts as it would alone, for the player's own settings, and is put aside at once.
Result<void> runOnline(RunPlan plan, const CommandLine& line, OpenPlatform openPlatform, OpenDevice openDevice) {
  CommandLine local = line;
  local.ofMatch = std::make_shared<const CommandLine>(line);
  local.record = local.screenshot = local.dump = {};
  plan.setup.players = 0;
  if (!line.headless) return runInWindow(std::move(plan), local, openPlatform);
  Result<std::shared_ptr<Device>> device = std::shared_ptr<Device>();
  hostShaders(line, nullptr, [&] { return device = openDevice(); });
  const Result<std::unique_ptr<GameRun>> run = GameRun::start(std::move(plan), std::move(local));
  Result<void> played = run ? (*run)->plan().factory().online->playHeadless(**run) : run.error();
  ShaderHost::local() = {};
  return played;
}

}  // namespace

namespace detail {
/// Called before `main`, by a source file that `gesso_add_game` writes.
bool noteGameBuild(const char* name, const char* sources, const char* assets, const char* parts) {
  gameBuild = {name, sources, assets, parts};
  return true;
}
}  // namespace detail

int runProgram(int argc, const char* const* argv, const RunOptions& options, detail::GameFactory makeGame,
               OpenPlatform openPlatform, OpenDevice openDevice) {
  os::prepareConsole();
  const char* const program = argc > 0 ? argv[0] : "gesso";
  const Reporter reporter(program);
  RunPlan plan(makeGame, options);
  if (plan.setup.id.empty()) plan.setup.id = defaultId(program);
  Result<CommandLine> line = parseCommandLine(argc, argv, options, plan.maxPlayers());
  if (!line) return reporter.misuse(line.error().message);
  if (!line->reply.empty()) return std::fputs(line->reply.c_str(), stdout) < 0 ? failure : 0;
  line->gameName = defaultId(program);
  os::showFatalErrorsInBox(!line->headless);
  if (line->check) answerIfSecondProcess(plan);
  if (const Result<void> applied = applyCommandLine(plan, *line, reporter); !applied) return reporter.status(applied);
  settleLength(plan, *line);

  os::catchInterrupts();
  if (line->playsOnline()) return reporter.status(runOnline(std::move(plan), *line, openPlatform, openDevice));
  if (!line->headless) return reporter.status(runInWindow(std::move(plan), *line, openPlatform));

  if (!plan.end() && line->check) plan.stepLimit = defaultCheckSteps;
  if (!plan.end() && !line->video.empty()) return reporter.misuse("--export needs --steps or --replay to end the film");
  if (!plan.end()) reporter.note("with no --steps, this runs until the game quits or is interrupted");
  if (line->from > 0 && !plan.endsWithClip && line->from >= plan.end().value_or(maxSteps)) {
    return reporter.misuse("--from must be before the run's end, at step " +
                           std::to_string(plan.end().value_or(maxSteps)));
  }
  const Result<void> result = runHeadless(std::move(plan), *line, openDevice, reporter);
  ShaderHost::local() = {};
  return reporter.status(result);
}

}  // namespace gesso
