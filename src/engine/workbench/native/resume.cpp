#include "engine/workbench/native/resume.hpp"

#include "engine/game/simulation_snapshot.hpp"
#include "engine/tweaks/known_tweaks.hpp"
#include "system/file.hpp"
#include "system/process.hpp"

namespace gesso::dev {
namespace {

/// The earlier run has since written to the saves, so its steps must be told what they were told then.
class SavesAsTheyWere final : public SaveSource {
 public:
  SavesAsTheyWere(SaveHistory past, std::shared_ptr<SaveFolder> folder)
      : past_(std::move(past)), folder_(std::move(folder)) {}

  SlotContents read(std::string_view slot, bool wantsText, std::int64_t step) override {
    if (step < until_ && past_.answers(slot, wantsText)) return past_.read(slot, wantsText, step);
    return folder_ ? folder_->read(slot, wantsText, step) : SlotContents();
  }
  /// Only `start` is answered from the past after this, for when the run is played again from there.
  void endPast() { until_ = 0; }

 private:
  SaveHistory past_;
  std::shared_ptr<SaveFolder> folder_;
  std::int64_t until_ = maxSteps;
};

class Resumer {
 public:
  Resumer(InteractiveLoop& loop, const Legacy& legacy, const std::function<void()>& afterStep)
      : loop_(loop),
        run_(loop.run()),
        legacy_(legacy),
        afterStep_(afterStep),
        end_(std::max<std::int64_t>(0, legacy.recording.steps - legacy.failed)) {}

  Result<Resumption> run(ResumeBy way) {
    // A clip's state is its script, which an edit must replace.
    const bool mayLoad = way != ResumeBy::Input && !run_.plan().isClip() && end_ > 0;
    if (mayLoad) started_ = run_.simulation().copy();
    result_.tooSlowToReplay = legacy_.report.tooSlowToReplay;
    if (mayLoad && (way == ResumeBy::State || result_.tooSlowToReplay)) loadState();
    if (Result<void> played = playInput(mayLoad && way == ResumeBy::Auto && !result_.tooSlowToReplay); !played) {
      return played.error();
    }
    arrive();
    return result_;
  }

 private:
  std::int64_t steps() const { return run_.simulation().steps(); }

  StepInput inputAt(std::int64_t step) const {
    StepInput input = legacy_.recording.inputAt(step);
    if (!legacy_.recording.setup.variableStep()) input.dt = 1 / run_.plan().options().stepRate;
    if (run_.plan().isClip()) input.tweaks.clear();
    return input;
  }

  void loadState() {
    Result<Simulation> loaded = Error{"some of the game's members are not state, or it cannot be copied"};
    ByteReader in(os::asBytes(legacy_.state));
    if (started_ && in.left() > 0) loaded = detail::SimulationSnapshot::restoreByName(in.block(), *started_);
    if (!loaded) {
      result_.remark = "The state was not loaded: " + loaded.error().message;
      return;
    }
    if (loaded->steps() > end_) return;  // It is of the step that failed.
    for (std::int64_t step = steps(); step < loaded->steps(); ++step) run_.recorder().addUnplayed(inputAt(step));
    run_.travelTo(*loaded);
    loop_.timeMachine().forgetPast();
    if (Result<KnownTweaks> known = deserializeState<KnownTweaks>(in.text(), "the tweaks")) knownTweaks().merge(*known);
    result_.byState = true;
    quitAt_.reset();
  }

  Result<void> playInput(bool givesUp) {
    constexpr double trialSeconds = 0.15;
    constexpr double slowSeconds = 1;
    std::optional<double> began;  // After the first step, which waits for the assets.
    while (steps() < std::min(end_, loop_.timeMachine().clipEnd().value_or(maxSteps))) {
      if (os::interrupted()) return Error{"interrupted"};
      if (Result<void> stepped = loop_.timeMachine().redo(inputAt(steps())); !stepped) return stepped;
      // The rest is played even so, and thus stays in the recording for a build that does not quit.
      if (!quitAt_ && run_.simulation().hasQuit()) quitAt_ = steps() - 1;
      afterStep_();
      if (!givesUp || steps() % 16 != 1) continue;
      const double now = os::processorSeconds();
      if (!began) began = now;
      const double spent = now - *began;
      if (spent < trialSeconds || spent * static_cast<double>(end_ - steps()) / steps() < slowSeconds) continue;
      givesUp = false;
      result_.tooSlowToReplay = true;
      loadState();
    }
    return {};
  }

  void arrive() {
    RunPosition position = legacy_.report.position;
    // The step in a report is exact only if the run was standing still.
    const bool wasPlaying = !position.paused && !position.looping && !run_.plan().recording();
    if (wasPlaying && legacy_.report.handedOver == 0) position.step = end_;
    position.paused = position.paused || legacy_.failed || legacy_.ended;
    if (quitAt_ && *quitAt_ < position.step) {
      if (*quitAt_ + 1 < end_) result_.remark = "The game now quits in step " + std::to_string(*quitAt_ + 1);
      position = {.step = *quitAt_, .paused = true, .speed = position.speed, .marked = position.marked};
    }
    loop_.moveTo(position);
    if (steps() == end_ && end_ < legacy_.recording.steps) loop_.repeatEvents(inputAt(end_).events);
  }

  InteractiveLoop& loop_;
  GameRun& run_;
  const Legacy& legacy_;
  const std::function<void()>& afterStep_;
  std::int64_t end_;
  std::optional<Simulation> started_;
  std::optional<std::int64_t> quitAt_;
  Resumption result_;
};

}  // namespace

std::string stateForSuccessor(InteractiveLoop& loop) {
  const RunPlan& plan = loop.run().plan();
  if (plan.isClip() || plan.recording()) return {};
  const RunPosition present = loop.position();
  RunPosition start = present;
  if (present.looping) start.step = present.marked->first;
  if (present.looping) loop.moveTo(start);
  const Result<Bytes> bytes = detail::SimulationSnapshot::takeByName(loop.run().simulation());
  if (present.looping) loop.moveTo(present);
  if (!bytes) return {};
  // A run that skips the steps would not hear of the tweaks that they asked for.
  KnownTweaks known = knownTweaks();
  for (auto& [name, tweak] : known) {
    auto* const easing = std::get_if<EasingTweak>(&tweak.kind);
    if (easing && !snapshotState(easing->value)) easing->value = {};
  }
  ByteWriter out;
  out.block(*bytes);
  out.text(serializeState(known));
  return std::string(os::asText(out.bytes));
}

std::function<void()> beginLike(const Legacy& legacy, RunPlan& plan, const CommandLine& line) {
  if (plan.recording() || legacy.recording.format == 0) return [] {};
  if (!line.seed) plan.setup.seed = legacy.recording.setup.seed;
  if (!plan.isClip()) plan.setup.tweaks = legacy.recording.setup.tweaks;
  const auto saves = std::make_shared<SavesAsTheyWere>(legacy.recording.saves, plan.saveFolder);
  plan.standInSaves = saves;
  return [saves] { saves->endPast(); };
}

Result<Resumption> resume(InteractiveLoop& loop, const Legacy& legacy, ResumeBy way,
                          const std::function<void()>& afterStep) {
  return Resumer(loop, legacy, afterStep).run(way);
}

}  // namespace gesso::dev
