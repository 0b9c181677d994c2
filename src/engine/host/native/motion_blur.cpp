#include "engine/host/native/motion_blur.hpp"

#include "canvas/context/shader_host.hpp"

namespace gesso {

MotionBlur::MotionBlur(GameRun& run)
    : run_(run),
      renderer_(run.plan().options(), run.line().threads),
      before_(run.plan().options(), 1),
      exposure_(run.outputSize().first, run.outputSize().second) {}

void MotionBlur::beginFrame() {
  if (run_.plan().options().persistent) before_.copyPicture(run_.frameRenderer());
}

Result<void> MotionBlur::addSample(const Simulation& simulation, const Frame& frame) {
  const ShaderHost& host = ShaderHost::local();
  if (run_.frameRenderer().device() && !renderer_.device()) {
    if (Result<void> moved = renderer_.useDevice(host.device.lock()); !moved) return moved;
  }
  renderer_.forgetPicture();
  renderer_.copyPicture(before_);
  renderer_.draw(simulation, frame, run_.line().scale);
  const auto [width, height] = run_.outputSize();
  exposure_.add(CanvasAccess::pixels(renderer_.fitted(width, height)));
  return host.firstOmission ? *host.firstOmission : Result<void>();
}

}  // namespace gesso
