#include "engine/devtools/check.hpp"

#include "canvas/context/canvas_access.hpp"
#include "engine/replay/recorder.hpp"
#include "engine/runner/online_services.hpp"
#include "sim/state/text_writer.hpp"
#include "system/file.hpp"
#include "system/process.hpp"

#include <gesso/sim/core/warning.hpp>

#include <cstdlib>
#include <ctime>
#include <utility>

namespace gesso {
namespace {

constexpr std::int64_t stepsPerCopy = 30;
constexpr const char* copyCauses =
    "They share something: a pointer or reference into the game, a lambda that captures `this`, or a shared_ptr to "
    "what changes. Or else a copy constructor leaves something out";
constexpr const char* snapshotCauses =
    "A player who joins late would differ too: a member that is not state affects the game, or copies share something";
constexpr const char* outsideCauses =
    "Something reaches the game other than through Step: a clock, rand(), a static or global variable, an address, "
    "or a value that was never set";

/// Lets even a clock that counts whole seconds move on.
void letClocksMove() {
  const std::time_t before = std::time(nullptr);
  do {
    os::sleepFor(0.02);
  } while (std::time(nullptr) == before && !os::interrupted());
}

/// How many checks this process has begun.
int checksBegun = 0;

/// What one run had come to at some step.
struct Moment {
  std::int64_t steps = 0;
  bool quit = false;
  std::string dump{};

  static Moment of(const Simulation& simulation) {
    return {simulation.steps(), simulation.hasQuit(), simulation.dump()};
  }
};

Error difference(const char* what, const Moment& left, const Moment& right, const char* advice) {
  constexpr std::size_t longestValue = 60;
  std::string message = std::string("check failed: ") + what + " at step " + std::to_string(left.steps);
  const std::vector<FieldDifference> fields = detail::diffDumps(left.dump, right.dump);
  if (!fields.empty()) {
    message += ": " + fields[0].path + " is " + fields[0].left.substr(0, longestValue) + " in one and " +
               fields[0].right.substr(0, longestValue) + " in the other";
    if (fields.size() > 1) message += " (" + std::to_string(fields.size()) + " values differ)";
  } else if (left.quit != right.quit) {
    message += ": only one of them quit";
  }
  return {message + ". " + advice};
}

Error difference(const char* what, const Simulation& left, const Simulation& right, const char* advice) {
  return difference(what, Moment::of(left), Moment::of(right), advice);
}

std::uint64_t fingerprint(const Simulation& simulation) { return simulation.hash() + simulation.hasQuit(); }

/// Plays a recording that has a fingerprint for every step. Gives the first moment that differs, as "STEPS QUIT DUMP".
std::string findDifference(RunPlan plan, std::string_view file) {
  Result<Recording> recording = parseRecording(os::asBytes(file), "the first run");
  plan.stepLimit.reset();
  if (!recording || !plan.follow(std::move(*recording))) return "0 0 ";
  for (Simulation simulation = plan.start();; plan.step(simulation, {})) {
    const auto expected = plan.recording()->hashes.find(simulation.steps());
    if (expected != plan.recording()->hashes.end() && expected->second != fingerprint(simulation)) {
      return std::to_string(simulation.steps()) + (simulation.hasQuit() ? " 1 " : " 0 ") + simulation.dump();
    }
    if (plan.finished(simulation) || os::interrupted()) return "";
  }
}

class Checker {
 public:
  Checker(const RunPlan& plan, double dt) : plan_(plan), dt_(dt), recorder_(plan.setup) {}

  /// Three games take turns: the original, which is also drawn, a twin that was started later, and a recent copy,
  /// which is rolled back on every step.
  Result<void> runSideBySide() {
    StepInput input;
    Simulation original = plan_.start(input, &recorder_);
    letClocksMove();
    Simulation twin = plan_.start();
    std::optional<Simulation> copy;
    std::vector<Simulation> discarded;
    const std::optional<Simulation> started = plan_.factory().online ? original.copy() : std::nullopt;
    while (true) {
      const std::uint64_t expected = fingerprint(original);
      recorder_.addHash(expected);
      steps_ = original.steps();
      if (fingerprint(twin) != expected) return difference("two runs differ", original, twin, outsideCauses);
      if (copy) {
        rollBack(*copy, discarded);
        step(*copy);
        if (fingerprint(*copy) != expected || fingerprint(original) != expected) {
          return difference(handedOver_ ? "the game and its snapshot differ" : "the game and its copy differ", original,
                            *copy, handedOver_ ? snapshotCauses : copyCauses);
        }
      }
      drawUnseen(original);
      if (original.steps() % stepsPerCopy == 0) comparePictures(original, twin);
      if (fingerprint(original) != expected) {
        return difference("drawing changed the game", original, twin, "Only update may change its state");
      }
      if (Result<void> same = plan_.verify(original); !same || plan_.finished(original)) return same;
      if (os::interrupted()) return Error{"interrupted"};
      if (original.steps() % stepsPerCopy == 0) {
        copy = nextCopy(original, started);
        discarded.clear();
      }
      copyable_ = copy.has_value();
      input = plan_.inputFor(original, {.dt = dt_});
      recorder_.beginStep(input);
      original.step(input, plan_.outside(Loading::Wait, &recorder_));
      step(twin);
    }
  }

  /// Games that take turns read the same second from a slow clock, and share whatever is set once for each process.
  Result<void> runInAnotherProcess() const {
    letClocksMove();
    const std::string file(os::asText(recorder_.wholeFile()));
    std::optional<Result<std::string>> answer;
    if (!os::questionFromFirstProcess()) answer = os::askSecondProcess(std::to_string(checksBegun) + ' ' + file);
    if (!answer) answer = findDifference(plan_, file);
    if (os::interrupted()) return Error{"interrupted"};
    if (!*answer) return Error{"check failed: " + answer->error().message};
    const std::string& text = **answer;
    if (text.empty()) return {};
    const std::size_t space = text.find(' ');
    const Moment other{std::atoll(text.c_str()), text[space + 1] == '1', text.substr(space + 3)};
    // The first runs are gone, so it takes another to find the field.
    letClocksMove();
    Simulation own = plan_.start();
    while (own.steps() < other.steps && !own.hasQuit()) step(own);
    return difference("two runs differ", other, Moment::of(own), outsideCauses);
  }

  std::string summary() const {
    return "check passed: " + std::to_string(steps_) + " steps were the same in three runs" +
           (copyable_ ? " and in copies" : "; the game cannot be copied");
  }

 private:
  void step(Simulation& simulation) const { plan_.step(simulation, {.dt = dt_}); }

  /// Runs a step on the guess that nothing was pressed, and goes back. What that ran on is kept, in case the copy
  /// points into it.
  void rollBack(Simulation& simulation, std::vector<Simulation>& discarded) const {
    Simulation before = *simulation.copy();
    StepInput guess{.dt = dt_};
    simulation.step(guess, plan_.outside(Loading::Wait));
    discarded.push_back(std::exchange(simulation, std::move(before)));
  }

  /// In a game for several, every other one is what a newcomer would get.
  std::optional<Simulation> nextCopy(const Simulation& original, const std::optional<Simulation>& started) {
    handedOver_ = false;
    if (!started || original.steps() % (2 * stepsPerCopy) == 0) return original.copy();
    Result<Simulation> handed = plan_.factory().online->handOver(original, *started);
    handedOver_ = static_cast<bool>(handed);
    if (handed) return *std::move(handed);
    if (!std::exchange(toldOfSnapshot_, true))
      warnOnce("a player who joins late will have to play the match from its start, as " + handed.error().message);
    return original.copy();
  }

  static void drawUnseen(const Simulation& simulation) {
    Canvas canvas(static_cast<int>(simulation.size().x), static_cast<int>(simulation.size().y), {.threads = 1});
    CanvasAccess::setDryRun(canvas, true);
    const TweakScope scope(simulation.tweaks(), TweakScope::Use::Look);
    simulation.game().draw(canvas,
                           {.alpha = 0.5, .dt = simulation.dt(), .time = simulation.time() - simulation.dt() / 2});
  }

  /// Only a warning: a `draw` may use a clock or `rand()` for show.
  void comparePictures(const Simulation& left, const Simulation& right) {
    if (picturesDiffer_ || left.drawingIsState() || left.drawingHash() == right.drawingHash()) return;
    picturesDiffer_ = true;
    warnOnce(
        "at step " + std::to_string(left.steps()) +
        ", two runs with the same state draw differently. Does `draw` read a static, or a member that is not state?");
  }

  const RunPlan& plan_;
  double dt_;
  Recorder recorder_;  ///< With a fingerprint in place of each hash.
  std::int64_t steps_ = 0;
  bool copyable_ = true;
  bool handedOver_ = false;
  bool toldOfSnapshot_ = false;
  bool picturesDiffer_ = false;
};

}  // namespace

void answerIfSecondProcess(RunPlan plan) {
  const std::string ordinal = std::to_string(++checksBegun) + ' ';
  const std::optional<std::string> question = os::questionFromFirstProcess();
  if (!question || !question->starts_with(ordinal)) return;
  os::answerFirstProcess(findDifference(std::move(plan), std::string_view(*question).substr(ordinal.size())));
}

Result<std::string> checkDeterminism(const RunPlan& plan, double dt) {
  Checker checker(plan, dt);
  Result<void> result = checker.runSideBySide();
  if (result) result = checker.runInAnotherProcess();
  if (!result) return result.error();
  return checker.summary();
}

}  // namespace gesso
