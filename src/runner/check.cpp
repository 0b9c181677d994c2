#include "runner/check.hpp"

#include "canvas/canvas_access.hpp"
#include "os/process.hpp"

#include <gesso/base/warning.hpp>
#include <gesso/state/state.hpp>

#include <ctime>

namespace gesso {
namespace {

constexpr std::int64_t stepsPerCopy = 30;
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

Error difference(const char* what, const Session& left, const Session& right, const char* advice) {
  constexpr std::size_t longestValue = 60;
  std::string message = std::string("check failed: ") + what + " at step " + std::to_string(left.steps());
  const std::vector<FieldDifference> fields = detail::diff(left.state(), right.state());
  if (!fields.empty()) {
    message += ": " + fields[0].path + " is " + fields[0].left.substr(0, longestValue) + " in one and " +
               fields[0].right.substr(0, longestValue) + " in the other";
    if (fields.size() > 1) message += " (" + std::to_string(fields.size()) + " values differ)";
  } else if (left.hasQuit() != right.hasQuit()) {
    message += ": only one of them quit";
  }
  return {message + ". " + advice};
}

std::uint64_t fingerprint(const Session& session) { return session.hash() + session.hasQuit(); }

class Checker {
 public:
  Checker(const Plan& plan, double dt) : plan_(plan), dt_(dt) {}

  /// Three games take turns: the original, which is also drawn, a twin that was started later, and a recent copy.
  Result<void> runSideBySide() {
    Session original = plan_.start();
    letClocksMove();
    Session twin = plan_.start();
    std::optional<Session> copy;
    while (true) {
      const std::uint64_t expected = fingerprints_.emplace_back(fingerprint(original));
      if (fingerprint(twin) != expected) return difference("two runs differ", original, twin, outsideCauses);
      if (copy) {
        step(*copy);
        if (fingerprint(*copy) != expected || fingerprint(original) != expected) {
          return difference("the game and its copy differ", original, *copy,
                            "They share something: a pointer or reference into the game, a lambda that captures "
                            "`this`, or a shared_ptr to what changes");
        }
      }
      drawUnseen(original);
      if (original.steps() % stepsPerCopy == 0) comparePictures(original, twin);
      if (fingerprint(original) != expected) {
        return difference("drawing changed the game", original, twin, "Only update may change its state");
      }
      if (Result<void> same = plan_.verify(original); !same || plan_.finished(original)) return same;
      if (os::interrupted()) return Error{"interrupted"};
      if (original.steps() % stepsPerCopy == 0) copy = original.copy();
      copyable_ = copy.has_value();
      step(original);
      step(twin);
    }
  }

  /// Games that take turns read the same second from a slow clock, so one more runs afterwards.
  Result<void> runLater() const {
    letClocksMove();
    Session later = plan_.start();
    while (fingerprint(later) == fingerprints_[later.steps()]) {
      if (plan_.finished(later)) return {};
      if (os::interrupted()) return Error{"interrupted"};
      step(later);
    }
    // The first runs are gone, so it takes another to find the field.
    letClocksMove();
    Session last = plan_.start();
    while (last.steps() < later.steps() && !last.hasQuit()) step(last);
    return difference("two runs differ", later, last, outsideCauses);
  }

  std::string summary() const {
    return "check passed: " + std::to_string(fingerprints_.size() - 1) + " steps were the same in three runs" +
           (copyable_ ? " and in copies" : "; the game cannot be copied");
  }

 private:
  void step(Session& session) const { plan_.step(session, {.dt = dt_}, Loading::Wait); }

  static void drawUnseen(const Session& session) {
    Canvas canvas(static_cast<int>(session.size().x), static_cast<int>(session.size().y), {.threads = 1});
    CanvasAccess::setDryRun(canvas, true);
    session.game().draw(canvas, {.alpha = 0.5, .dt = session.dt(), .time = session.time() - session.dt() / 2});
  }

  /// Only a warning: a `draw` may use a clock or `rand()` for show.
  void comparePictures(const Session& left, const Session& right) {
    if (picturesDiffer_ || !left.game().fields() || detail::hash(left.drawing()) == detail::hash(right.drawing()))
      return;
    picturesDiffer_ = true;
    warnOnce("at step " + std::to_string(left.steps()) +
             ", two runs with the same state draw differently. Is a member missing from GESSO_FIELDS?");
  }

  const Plan& plan_;
  double dt_;
  std::vector<std::uint64_t> fingerprints_;
  bool copyable_ = true;
  bool picturesDiffer_ = false;
};

}  // namespace

Result<std::string> checkDeterminism(const Plan& plan, double dt) {
  Checker checker(plan, dt);
  Result<void> result = checker.runSideBySide();
  if (result) result = checker.runLater();
  if (!result) return result.error();
  return checker.summary();
}

}  // namespace gesso
