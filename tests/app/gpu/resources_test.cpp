// Draw calls, textures, and what happens when the GPU lets us down.

#include <gesso/canvas/context/offscreen_canvas.hpp>

#include "app/gpu/fixture.hpp"

namespace gesso::test {
namespace {

using GpuResources = GpuTest;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(GpuResources, MixKindsAndTexturesInOneDrawCallAndUploadOnce) {
  Random random(1);
  std::vector<Image> images{plainImage(1100, 8, "red"), plainImage(8, 1200, "blue")};
  for (int i = 0; i < 20; ++i) images.push_back(noiseImage(16, 16, random));
  Canvas canvas = gpuCanvas(200, 200);
  for (int frame = 1; frame <= 3; ++frame) {
    canvas.reset();
    for (const Image& image : images) {
      canvas.rotate(0.01);
      canvas.drawImage(image, 20, 20);
      canvas.fillText("gesso", 30, 30);
      canvas.fillRect(5.5, 5.5, 10, 10);
      canvas.beginPath();
      canvas.arc(50, 50, 9, 0, tau);
      canvas.stroke();
      canvas.fill(Path2D("M60 60l30 5l-9 20z"));
    }
    canvas.flush();
    EXPECT_EQ(device->counts().drawCalls, frame);
  }
  EXPECT_EQ(device->counts().imageUploads, std::ssize(images));
  EXPECT_EQ(device->counts().pixelReads, 0);
}

TEST_F(GpuResources, StayWithinTheBudgetAndEvictWhatIsOldest) {
  constexpr std::int64_t imageBytes = 1100 * 10 * 4;
  open({.imageBudgetBytes = 10 * imageBytes});
  std::vector<Image> images;
  Canvas canvas = gpuCanvas(25, 1);
  for (std::uint8_t i = 0; i < 25; ++i)
    canvas.drawImage(images.emplace_back(plainImage(1100, 10, Color(i, 0, 0))), i, 0);
  for (std::uint8_t i = 0; i < 25; ++i) EXPECT_EQ(colorAt(canvas, i, 0), Color(i, 0, 0).toString());
  EXPECT_EQ(device->counts().imageBytes, 10 * imageBytes);

  for (const auto& [index, uploads] : {std::pair{24, 25}, {0, 26}}) {
    canvas.drawImage(images[index], 0, 0);
    EXPECT_EQ(canvas.getImageData(0, 0, 1, 1).pixel(0, 0).r, index);
    EXPECT_EQ(device->counts().imageUploads, uploads);
  }
}

TEST_F(GpuResources, FollowTheGlyphSheetAsItGrowsAndStartsAfresh) {
  Canvas canvas = gpuCanvas(200, 200);
  Canvas expected(200, 200);
  for (int frame = 0; frame < 12; ++frame) {
    for (Canvas* each : {&canvas, &expected}) {
      each->reset();
      for (int i = 0; i < 100; ++i) {  // Over a megabyte of new masks a frame.
        each->clearRect(0, 0, 200, 199);
        each->setFont(std::to_string(140 + frame + i / 100.0) + "px sans-serif");
        each->fillText("W", 10, 150);
      }
    }
    EXPECT_GT(inkOf(canvas), 1000);
    EXPECT_LE(largestDifference(canvas, expected), 1) << frame;
  }
}

/// Passes calls on to a real context, but can lose it, blend wrongly or refuse new textures.
class UnreliableContext final : public gpu::Context {
 public:
  static inline bool lost = false;
  static inline bool wasReset = false;
  static inline bool ignoresBlending = false;
  static inline int texturesToRefuse = 0;

  gpu::Api api() const override { return real_->api(); }
  void* find(const char* name) override {
    void* const function = real_->find(name);
    if (std::string_view(name) == "glGetError") return reinterpret_cast<void*>(&getError);
    if (std::string_view(name) == "glBlendFunc" && ignoresBlending)
      return reinterpret_cast<void*>(+[](GLenum, GLenum) {});
    if (std::string_view(name) != "glTexImage2D") return function;
    realStorage = reinterpret_cast<decltype(realStorage)>(function);
    return reinterpret_cast<void*>(&storage);
  }
  void* findResetStatus() override {
    constexpr GLenum guilty = 0x8253;
    return reinterpret_cast<void*>(+[]() -> GLenum { return wasReset ? guilty : GL_NO_ERROR; });
  }

 private:
  static inline decltype(&glTexImage2D) realStorage = nullptr;
  static inline GLenum error = GL_NO_ERROR;

  static GLenum getError() {
    constexpr GLenum contextLost = 0x0507;
    return lost ? contextLost : std::exchange(error, GL_NO_ERROR);
  }
  static void storage(GLenum target, GLint level, GLint stored, GLsizei width, GLsizei height, GLint border,
                      GLenum format, GLenum type, const void* pixels) {
    if (texturesToRefuse == 0) return realStorage(target, level, stored, width, height, border, format, type, pixels);
    --texturesToRefuse;
    error = GL_OUT_OF_MEMORY;
  }

  std::unique_ptr<gpu::Context> real_ = *desktop::openHeadlessContext();
};

class GpuFailure : public GpuTest {
 protected:
  void SetUp() override {
    UnreliableContext::lost = UnreliableContext::wasReset = UnreliableContext::ignoresBlending = false;
    UnreliableContext::texturesToRefuse = 0;
    device = *gpu::Gpu::open(std::make_unique<UnreliableContext>());
  }

  WarningLog warnings;
};

TEST_F(GpuFailure, ALostContextFallsBackToTheCpuWithOneWarning) {
  Canvas canvas = gpuCanvas(8, 8);
  UnreliableContext::lost = true;
  for (const char* color : {"#ff0000", "#00ff00"}) {
    canvas.setFillStyle(color);
    canvas.fillRect(1, 1, 5, 5);
    EXPECT_EQ(colorAt(canvas, 3, 3), color);
  }
  EXPECT_EQ(CanvasAccess::target(gpuCanvas(8, 8)), nullptr);
  EXPECT_THAT(warnings.messages(), ElementsAre(HasSubstr("context was lost")));
}

TEST_F(GpuFailure, AResetIsNoticedAndACachedPictureThatWentWithItIsPaintedAgain) {
  Canvas canvas = gpuCanvas(8, 8);
  const OffscreenCanvas cache;
  int painted = 0;
  const auto show = [&](int version) {
    canvas.drawImage(cache.cached({8, 8}, 1, version, [&](Canvas& blank) { blank.fillRect(0, 0, ++painted, 8); }), 0,
                     0);
    canvas.flush();
  };
  for (const int version : {1, 2, 3}) show(version);
  UnreliableContext::wasReset = true;
  for (int frame = 0; frame < 3; ++frame) show(3);
  EXPECT_EQ(painted, 4);
  EXPECT_EQ(inkOf(canvas), 32);
  EXPECT_THAT(warnings.messages(), ElementsAre(HasSubstr("context was lost")));
}

TEST_F(GpuFailure, ADriverThatDrawsWronglyFailsItsCheck) {
  device.reset();
  EXPECT_TRUE(gpu::Gpu::open(std::make_unique<UnreliableContext>(), {.checked = true}));
  UnreliableContext::ignoresBlending = true;
  EXPECT_FALSE(gpu::Gpu::open(std::make_unique<UnreliableContext>(), {.checked = true}));
  EXPECT_THAT(warnings.messages(), ElementsAre(HasSubstr("draws a known picture wrongly")));
}

TEST_F(GpuFailure, ARefusedTextureIsMadeRoomFor) {
  Canvas canvas = gpuCanvas(8, 8);
  canvas.drawImage(plainImage(1100, 8, "red"), 0, 0);
  canvas.flush();
  UnreliableContext::texturesToRefuse = 1;
  canvas.drawImage(plainImage(1101, 4, "blue"), 0, 0);
  EXPECT_EQ(colorAt(canvas, 0, 0) + colorAt(canvas, 0, 7), "#0000ff#ff0000");
  EXPECT_FALSE(device->failed());
}

TEST_F(GpuFailure, WithNoMemoryLeftTheCpuGoesOnFromThePicture) {
  Canvas canvas = gpuCanvas(8, 8);
  canvas.setFillStyle("red");
  canvas.fillRect(0, 4, 8, 4);
  canvas.flush();
  UnreliableContext::texturesToRefuse = 1000;
  canvas.drawImage(plainImage(8, 4, "blue"), 0, 0);
  EXPECT_EQ(colorAt(canvas, 0, 0) + colorAt(canvas, 0, 7), "#0000ff#ff0000");
  EXPECT_THAT(warnings.messages(), ElementsAre(HasSubstr("out of memory")));
}

TEST(GpuChoice, TellsSoftwareFromHardware) {
  EXPECT_TRUE(gpu::isSoftwareRenderer("llvmpipe (LLVM 15.0.6, 256 bits)"));
  EXPECT_TRUE(gpu::isSoftwareRenderer("ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero)))"));
  EXPECT_FALSE(gpu::isSoftwareRenderer("AMD Radeon RX 6600 (radeonsi, navi23, LLVM 15.0.6, DRM 3.49)"));
}

}  // namespace
}  // namespace gesso::test
