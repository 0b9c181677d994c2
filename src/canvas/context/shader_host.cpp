#include "canvas/context/shader_host.hpp"

#include "sim/core/per_thread.hpp"

#include <gesso/sim/core/warning.hpp>

#include <utility>

namespace gesso {

ShaderHost& ShaderHost::local() {
  thread_local PerThread<ShaderHost> host;
  return host.get();
}

Device* ShaderHost::findDevice() {
  if (const std::shared_ptr<Device> held = device.lock()) {
    lack = "the GPU has failed";
    return held->failed() ? nullptr : held.get();
  }
  if (!open) return nullptr;
  const Result<std::shared_ptr<Device>> opened = std::exchange(open, nullptr)();
  if (!opened) {
    // That advice is for those who asked for the GPU.
    lack = opened.error().message.substr(0, opened.error().message.find(", or use --renderer cpu"));
    return nullptr;
  }
  device = *opened;
  return findDevice();
}

void ShaderHost::omit(const Error& why) {
  if (!strict) warnOnce(why.message);
  if (!firstOmission) firstOmission = why;
}

}  // namespace gesso
