#include "engine/host/export_run.hpp"

#include "engine/assets/asset_job.hpp"
#include "engine/export/native/film.hpp"
#include "engine/host/headless.hpp"
#include "engine/host/native/motion_blur.hpp"
#include "engine/host/native/svg_export.hpp"

#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/math/scalar.hpp>

#include <cmath>

namespace gesso {
namespace {

/// Frame n shows the game at n / fps seconds, from the step that this moment falls in, as a window would. That step's
/// sounds start with it, so what it shows and what it plays come together.
/// The schedule starts at the game's beginning whatever `--from` says, so that the parts of a film fit together.
class FilmLoop {
 public:
  FilmLoop(GameRun& run, Film& film) : run_(run), line_(run.line()), film_(film), fps_(line_.frameRate()) {
    if (line_.motionBlur > 1) blur_.emplace(run);
  }

  Result<void> play() {
    for (std::int64_t number = 0;; ++number) {
      if (Result<void> stepped = stepPast(timeOf(number)); !stepped) return stepped;
      if (!hasPassed(simulation(), timeOf(number))) break;
      if (simulation().steps() > line_.from) {
        if (Result<void> added = exportFrame(number); !added) return added;
      } else if (needsDrawing(run_)) {
        run_.draw(frameAt(simulation(), timeOf(number)), line_.scale);
      }
    }
    if (line_.from > 0 && simulation().steps() <= line_.from) return endedBeforeFrom(run_);
    if (frames_ == 0) {  // The run was shorter than a frame.
      if (Result<void> added = exportFrame(static_cast<std::int64_t>(simulation().time() * fps_)); !added) return added;
    }
    if (blur_ && !blur_->hasBlurred() && frames_ > 1) {
      warnOnce(
          "--motion-blur found nothing that moves within a frame; draw from Frame::alpha or Frame::time, or give an "
          "--fps below the step rate");
    }
    return film_.finish();
  }

 private:
  const Simulation& simulation() const { return run_.simulation(); }
  bool variableStep() const { return run_.plan().options().variableStep; }
  double timeOf(std::int64_t number, double fraction = 0) const {
    return (static_cast<double>(number) + fraction) / fps_;
  }
  static bool hasPassed(const Simulation& game, double time) { return game.time() > time + sameMoment; }

  Frame frameAt(const Simulation& game, double time) const {
    const bool blends = !variableStep() && hasPassed(game, time);
    const double alpha = blends ? 1 - (game.time() - time) / game.dt() : 1;
    // Rounding must not bring back a trace of the step before or after.
    return {.alpha = alpha * game.dt() < sameMoment && blends ? 0 : alpha,
            .dt = 1 / fps_,
            .time = std::min(time, game.time()),
            .fps = fps_};
  }

  /// The sound of a folder's parts joins without a gap. That of a video starts with its first frame.
  double startOfSound() const {
    if (videoFormatOf(line_.video) == VideoFormat::PngFolder) return simulation().time();
    return std::ceil((simulation().time() - sameMoment) * fps_) / fps_;
  }

  Result<void> stepPast(double time) {
    while (!hasPassed(simulation(), time) && !run_.plan().finished(simulation())) {
      if (simulation().steps() == line_.from) film_.sound().beginAt(startOfSound());
      if (blur_ && variableStep() && simulation().steps() >= line_.from) beforeStep_ = simulation().copy();
      Result<void> stepped = stepHeadless(run_);
      if (stepped) stepped = film_.sound().addStep(simulation().audio(), simulation().time());
      if (!stepped) return stepped;
    }
    return {};
  }

  Result<void> exportFrame(std::int64_t number) {
    if (blur_) blur_->beginFrame();
    run_.draw(frameAt(simulation(), timeOf(number)), line_.scale);
    const Result<const Canvas*> picture = run_.outputPicture();
    if (!picture) return picture.error();
    PixelView pixels = CanvasAccess::pixels(**picture);
    if (blur_) {
      blur_->addFirst(pixels);
      for (int sample = 1; sample < line_.motionBlur; ++sample) {
        if (Result<void> added = addSample(timeOf(number, 1.0 * sample / line_.motionBlur)); !added) return added;
      }
      pixels = blur_->endFrame();
    }
    ++frames_;
    const auto total = static_cast<double>(std::max<std::int64_t>(1, *run_.plan().end() - line_.from));
    return film_.addFrame(pixels, number, static_cast<double>(simulation().steps() - line_.from) / total);
  }

  Result<void> addSample(double time) {
    if (Result<void> stepped = stepPast(time); !stepped) return stepped;
    if (!hasPassed(simulation(), time)) stepCopyPast(time);
    const Simulation& game = pastTheEnd_ ? *pastTheEnd_ : simulation();
    // A game with a variable step does not draw between its steps, but a copy can take just a part of one.
    const bool midStep = beforeStep_ && hasPassed(game, time) && time > beforeStep_->time() + sameMoment;
    if (!midStep) return blur_->addSample(game, frameAt(game, time));
    std::optional<Simulation> partway = beforeStep_->copy();
    StepInput input = run_.plan().inputFor(*partway, {});
    input.dt = time - partway->time();
    partway->step(input, run_.plan().outside(Loading::Wait));
    return blur_->addSample(*partway, frameAt(game, time));
  }

  /// `--steps` may end a part within its last frame, which must still be that of the whole film.
  void stepCopyPast(double time) {
    const RunPlan& plan = run_.plan();
    const double dt = plan.headlessDt(fps_);
    const std::int64_t end =
        plan.recording() ? plan.recording()->steps : clipSteps(simulation(), dt).value_or(maxSteps);
    if (!pastTheEnd_) pastTheEnd_ = simulation().copy();
    while (pastTheEnd_ && !hasPassed(*pastTheEnd_, time) && pastTheEnd_->steps() < end && !pastTheEnd_->hasQuit()) {
      if (variableStep()) beforeStep_ = pastTheEnd_->copy();
      plan.step(*pastTheEnd_, {.dt = dt});
    }
  }

  GameRun& run_;
  const CommandLine& line_;
  Film& film_;
  double fps_;
  std::int64_t frames_ = 0;
  std::optional<MotionBlur> blur_;
  std::optional<Simulation> beforeStep_;
  std::optional<Simulation> pastTheEnd_;
};

}  // namespace

Result<void> exportRun(GameRun& run) {
  const CommandLine& line = run.line();
  if (videoFormatOf(line.video) == VideoFormat::Svg) return exportSvg(run);
  const auto [width, height] = run.outputSize();
  const Result<std::unique_ptr<Film>> film = Film::start({.path = line.video,
                                                          .width = width,
                                                          .height = height,
                                                          .fps = line.frameRate(),
                                                          .pixelScale = line.scale,
                                                          .quality = line.quality.value_or(defaultVideoQuality),
                                                          .translucent = run.plan().options().background.a < 255});
  return film ? FilmLoop(run, **film).play() : film.error();
}

Result<void> checkExportHadItsAssets(const CommandLine& line) {
  const std::string failure = line.video.empty() ? "" : AssetJob::anyUnseenFailure();
  if (!failure.empty()) return Error{line.video + " was written without " + failure};
  return {};
}

}  // namespace gesso
