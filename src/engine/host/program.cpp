#include "runner/program.hpp"

#include "base/report.hpp"
#include "os/process.hpp"
#include "runner/check.hpp"
#include "runner/headless.hpp"
#include "runner/live.hpp"

#include <cstdio>

namespace gesso {
namespace {

constexpr int failure = 1;
constexpr int wrongUsage = 2;
constexpr std::int64_t defaultCheckSteps = 600;

class Reporter {
 public:
  explicit Reporter(std::string_view program) : name_(program.substr(program.find_last_of("/\\") + 1)) {}

  void note(const std::string& message) const { reportLine(name_ + ": " + message); }

  int status(const Result<void>& result) const { return result ? 0 : (note(result.error().message), failure); }
  int misuse(const std::string& message) const { return note(message + "; see --help"), wrongUsage; }

 private:
  std::string name_;
};

Result<void> applyCommandLine(Plan& plan, const CommandLine& line, const Reporter& reporter) {
  plan.stepLimit = line.steps;
  plan.setup.seed = line.seed ? *line.seed : line.headless ? 1 : os::entropy();
  for (const auto& [name, value] : line.gameFlags) plan.setup.flags[name] = value;
  if (!line.input.empty()) {
    Result<InputScript> script = loadInputScript(line.input);
    if (!script) return script.error();
    plan.script = std::move(*script);
  }
  if (line.replay.empty()) {
    if (!line.saves.empty()) plan.saveFolder.emplace(line.saves);
    if (line.saves.empty() && !line.headless) plan.saveFolder = SaveFolder::ofPlayer(plan.setup.title);
    if (plan.saveFolder) plan.setup.saves = plan.saveFolder->readAll();
    return {};
  }

  Result<Recording> recording = loadRecording(line.replay);
  if (!recording) return recording.error();
  if (Result<void> followed = plan.follow(std::move(*recording)); !followed) return followed;
  if (plan.recording()->cutShort) {
    reporter.note(line.replay + ": is cut short; playing the " + std::to_string(plan.recording()->steps) +
                  " steps that are whole");
  }
  return {};
}

Result<void> runHeadless(Plan plan, const CommandLine& line, OpenDevice openDevice, const Reporter& reporter) {
  if (line.check) {
    const Result<std::string> summary = checkDeterminism(plan, plan.headlessDt(line.frameRate()));
    if (!summary) return summary.error();
    std::puts(summary->c_str());
    if (!line.wantsOutput() && line.renderer != RendererChoice::Gpu) return {};  // A post shader may yet fail.
  }
  const Result<std::shared_ptr<Device>> device =
      line.renderer == RendererChoice::Gpu ? openDevice() : std::shared_ptr<Device>();
  if (!device) return device.error();
  const Result<std::unique_ptr<Run>> run = Run::start(std::move(plan), line, *device);
  if (!run) return run.error();
  const Result<void> played = playHeadless(**run);
  if (const std::int64_t steps = (*run)->session().steps(); played && steps < (*run)->plan().end().value_or(0)) {
    reporter.note("the game quit early, at step " + std::to_string(steps));
  }
  if (played) return (*run)->finish();
  (void)(*run)->closeRecording();
  return played.error();
}

Result<void> runInWindow(Plan plan, const CommandLine& line, OpenPlatform openPlatform) {
  const Result<std::unique_ptr<Platform>> platform = openPlatform(plan.options(), line);
  if (!platform) return platform.error();
  Result<std::unique_ptr<Run>> run = Run::start(std::move(plan), line, (*platform)->device());
  if (!run) return run.error();
  return (*platform)->play(std::make_unique<Live>(std::move(*run)));
}

}  // namespace

int runProgram(int argc, const char* const* argv, const RunOptions& options, detail::GameFactory makeGame,
               OpenPlatform openPlatform, OpenDevice openDevice) {
  const Reporter reporter(argc > 0 ? argv[0] : "gesso");
  Plan plan(makeGame, options);
  const Result<CommandLine> line = parseCommandLine(argc, argv, options);
  if (!line) return reporter.misuse(line.error().message);
  if (!line->reply.empty()) return std::fputs(line->reply.c_str(), stdout) < 0 ? failure : 0;
  if (const Result<void> applied = applyCommandLine(plan, *line, reporter); !applied) return reporter.status(applied);

  os::catchInterrupts();
  if (!line->headless) return reporter.status(runInWindow(std::move(plan), *line, openPlatform));

  if (!plan.end() && plan.isClip()) plan.stepLimit = clipSteps(plan.start(), plan.headlessDt(line->frameRate()));
  if (!plan.end() && line->check) plan.stepLimit = defaultCheckSteps;
  if (!plan.end() && !line->video.empty()) return reporter.misuse("--export needs --steps or --replay to end the film");
  if (!plan.end()) reporter.note("with no --steps, this runs until the game quits or is interrupted");
  if (line->from > 0 && line->from >= plan.end().value_or(maxSteps)) {
    return reporter.misuse("--from must be before the run's end, at step " +
                           std::to_string(plan.end().value_or(maxSteps)));
  }
  return reporter.status(runHeadless(std::move(plan), *line, openDevice, reporter));
}

}  // namespace gesso
