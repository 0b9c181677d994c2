// The OpenGL of Windows and macOS, and windows whose format is sRGB.

#include "app/gpu/fixture.hpp"
#include "app/sdl/linux/egl.hpp"
#include "support/random_scene.hpp"

namespace gesso::test {
namespace {

using CoreProfile = GpuTest;

TEST_F(CoreProfile, DrawsWhatTheCpuDraws) {
  device.reset();
  device = *gpu::Gpu::open(*desktop::openEglContext(gpu::Api::Core33));
  for (int seed = 1; seed <= 60; ++seed) {
    const auto draw = [&](Canvas& canvas) {
      canvas.setFillStyle(seed % 2 ? "#c84" : "#48c9");
      canvas.fillRect(0, 0, 120, 90);
      RandomScene(canvas, seed).draw(3);
    };
    EXPECT_LE(differenceFromCpu(120, 90, draw, 5), 6) << seed;
  }
}

TEST(SrgbWindow, IsNotEncodedASecondTime) {
  for (const gpu::Api api : {gpu::Api::Es3, gpu::Api::Core33}) {
    std::unique_ptr<gpu::Context> context = *desktop::openEglContext(api);
    const auto enable = reinterpret_cast<decltype(&glEnable)>(context->find("glEnable"));
    const auto isEnabled = reinterpret_cast<decltype(&glIsEnabled)>(context->find("glIsEnabled"));
    enable(GL_FRAMEBUFFER_SRGB);
    ASSERT_TRUE(isEnabled(GL_FRAMEBUFFER_SRGB));
    const std::shared_ptr<gpu::Gpu> opened = *gpu::Gpu::open(std::move(context));
    EXPECT_FALSE(isEnabled(GL_FRAMEBUFFER_SRGB));
  }
}

}  // namespace
}  // namespace gesso::test
