#include "engine/host/native/svg_export.hpp"

#include "canvas/svg_export/svg_writer.hpp"
#include "engine/host/headless.hpp"
#include "system/file.hpp"

namespace gesso {
namespace {

/// Writing markup is slow, so it follows only the frames that can show at the end: the last, or all of a persistent
/// canvas's.
class SvgExport final : public CallObserver {
 public:
  explicit SvgExport(GameRun& run) : run_(run) {
    if (run.plan().options().persistent) follow();
  }
  ~SvgExport() override { run_.frameRenderer().observe(nullptr); }

  void noteStep() {
    if (run_.plan().finished(run_.simulation())) follow();
  }

  Result<void> finish() {
    follow();
    if (const CommandLine& line = run_.line(); !writer_ || !run_.hasDrawn(line.scale))
      run_.draw({.dt = 1 / line.frameRate(), .time = run_.simulation().time(), .fps = line.frameRate()}, line.scale);
    const Result<const Canvas*> picture = run_.outputPicture();
    if (!picture) return picture.error();
    // A post shader leaves nothing of the vectors.
    const bool shaded = CanvasAccess::postShader(run_.frameRenderer().canvas()) != nullptr;
    return os::writeFile(run_.line().video, os::asBytes(shaded ? SvgWriter(**picture).text() : writer_->text()));
  }

  void onCall(std::string_view name, std::span<const CallArgument> arguments) override {
    writer_->onCall(name, arguments);
  }
  /// Each frame starts with this, and before the first there is no canvas.
  void onStateReset() override {
    if (!writer_) writer_.emplace(run_.frameRenderer().canvas());
    writer_->onStateReset();
  }

 private:
  void follow() { run_.frameRenderer().observe(this); }

  GameRun& run_;
  std::optional<SvgWriter> writer_;
};

}  // namespace

Result<void> exportSvg(GameRun& run) {
  if (!run.line().trace.empty()) return Error{run.line().video + ": cannot be exported by a run that has --trace"};
  SvgExport svg(run);
  const Result<void> played = playUnfilmed(run, [&] { svg.noteStep(); });
  return played ? svg.finish() : played;
}

}  // namespace gesso
