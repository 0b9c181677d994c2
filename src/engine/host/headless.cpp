#include "engine/host/headless.hpp"

#include "engine/export/film.hpp"
#include "engine/host/svg_export.hpp"
#include "system/process.hpp"

#include <gesso/sim/math/scalar.hpp>

namespace gesso {
namespace {

/// Seconds within which a frame and a step count as the same moment.
constexpr double roundingSlack = 1e-6;

/// Frame n, counted from 0, shows the game at (n + 1) / fps seconds, so the last frame of a run shows its last step.
/// The schedule starts at the game's beginning whatever `--from` says, so that the parts of a film fit together.
class HeadlessLoop {
 public:
  explicit HeadlessLoop(GameRun& run)
      : run_(run), line_(run.line()), fps_(line_.frameRate()), dt_(run.plan().headlessDt(fps_)) {}

  Result<void> play() {
    if (!line_.video.empty()) {
      const auto [width, height] = run_.outputSize();
      auto film = videoFormatOf(line_.video) == VideoFormat::Svg
                      ? startSvgExport(run_)
                      : startFilm({.path = line_.video, .width = width, .height = height, .fps = fps_});
      if (!film) return film.error();
      film_ = std::move(*film);
    }
    Result<void> result;
    for (std::int64_t number = 0; result; ++number) {
      const double time = static_cast<double>(number + 1) / fps_;
      result = stepUntil(time);
      if (!result || simulation().time() < time - roundingSlack) break;
      result = show(number, time);
    }
    if (result && simulation().steps() < line_.from) {
      return Error{"the run ended at step " + std::to_string(simulation().steps()) + ", before --from"};
    }
    return result && film_ ? finishVideo() : result;
  }

 private:
  const Simulation& simulation() const { return run_.simulation(); }

  Result<void> stepUntil(double time) {
    while (simulation().time() < time - roundingSlack && !run_.plan().finished(simulation())) {
      StepInput input{.dt = dt_};
      Result<void> stepped = run_.step(input, Loading::Wait);
      if (stepped && film_)
        stepped = film_->addStep(simulation().audio(), simulation().time(), simulation().steps() > line_.from);
      if (!stepped) return stepped;
      if (os::interrupted()) return Error{"interrupted at step " + std::to_string(simulation().steps())};
    }
    return {};
  }

  Result<void> show(std::int64_t number, double time) {
    const RunOptions& options = run_.plan().options();
    const bool wanted = simulation().steps() > line_.from;
    const double secondsEarly = static_cast<double>(line_.from - simulation().steps()) * dt_;
    if (!wanted && !(options.persistent && secondsEarly < options.redrawSeconds)) return {};

    const double behind = simulation().time() - time;
    const bool blends = !options.variableStep && behind > roundingSlack;
    const double alpha = blends ? clamp(1 - behind / simulation().dt(), 0, 1) : 1;
    run_.draw({.alpha = alpha, .dt = 1 / fps_, .time = blends ? time : simulation().time(), .fps = fps_}, line_.scale);
    return wanted && film_ ? exportFrame(number) : Result<void>();
  }

  Result<void> exportFrame(std::int64_t number) {
    exportedAny_ = true;
    const auto total = static_cast<double>(*run_.plan().end() - line_.from);
    const Result<const Canvas*> picture = run_.outputPicture();
    if (!picture) return picture.error();
    return film_->addFrame(**picture, number, static_cast<double>(simulation().steps() - line_.from) / total);
  }

  Result<void> finishVideo() {
    if (!exportedAny_) {  // The run was shorter than a frame.
      run_.draw({.dt = 1 / fps_, .time = simulation().time(), .fps = fps_}, line_.scale);
      if (Result<void> added = exportFrame(static_cast<std::int64_t>(simulation().time() * fps_)); !added) return added;
    }
    return film_->finish();
  }

  GameRun& run_;
  const CommandLine& line_;
  double fps_;
  double dt_;
  std::unique_ptr<Film> film_;
  bool exportedAny_ = false;
};

}  // namespace

Result<void> playHeadless(GameRun& run) { return HeadlessLoop(run).play(); }

}  // namespace gesso
