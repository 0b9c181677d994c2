#pragma once

#include "app/gpu/driver.hpp"
#include "app/gpu/instance.hpp"

namespace gesso::gpu {

struct Program {
  Object object;
  GLint toClipSpace = -1;
  GLint texelSizes = -1;
  GLint operation = -1;
  GLint run = -1;
};

/// The shaders that draw instances, in a few variants that leave out what a draw call does not need. Each is compiled
/// on first use; there are few, because that stalls a frame.
class Programs {
 public:
  explicit Programs(Driver& driver) : driver_(driver) {}

  /// If it cannot be compiled, the driver fails.
  const Program& with(Features features);
  const Program& of(const Pass& pass);

 private:
  Driver& driver_;
  std::array<Program, 11> variants_;
  std::vector<std::pair<const Pass*, Program>> passes_;
};

}  // namespace gesso::gpu
