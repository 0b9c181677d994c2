// The authors' shaders.

#include <gesso/sim/state/state.hpp>

#include "app/gpu/fixture.hpp"
#include "canvas/context/shader_host.hpp"
#include "support/temp_folder.hpp"

namespace gesso::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class GpuShaders : public GpuTest {
 protected:
  void TearDown() override { ShaderHost::local() = {}; }

  /// Of a rectangle that is drawn through `shader`.
  std::string colorFrom(const Shader& shader, std::vector<Uniform> uniforms = {}) const {
    Canvas canvas = gpuCanvas(4, 4);
    canvas.setShader(shader, std::move(uniforms));
    canvas.fillRect(0, 0, 4, 4);
    return colorAt(canvas, 1, 1);
  }

  WarningLog warnings;
  TempFolder folder;
};

constexpr const char* swapChannels = "vec4 effect(vec2 uv) { return texture(picture, uv).bgra; }";

TEST_F(GpuShaders, SeeADrawingUprightWithinItsOwnBoundsEvenOffTheCanvas) {
  Canvas canvas = gpuCanvas(10, 10);
  canvas.setShader(Shader("vec4 effect(vec2 uv) { return vec4(uv, pictureSize.x / 100.0, 1); }"));
  canvas.fillRect(-15, 2, 20, 5);
  EXPECT_LE(largestDifference(canvas.getImageData(0, 2, 1, 1).pixel(0, 0), Color(198, 26, 51)), 1);
  EXPECT_EQ(inkOf(canvas), 25);
}

TEST_F(GpuShaders, KnowThePlaceInTheDrawingsOwnCoordinatesAndMayReachBeyondIt) {
  Canvas canvas(20, 20, {.scale = 2});
  CanvasAccess::useDevice(canvas, device.get());
  canvas.translate(10, 10);
  canvas.rotate(pi / 2);
  canvas.setShader(Shader("vec4 effect(vec2 uv) { return vec4(step(0.0, picturePoint(uv)), pictureScale / 2.0, 1); }"),
                   {}, 3);
  canvas.fillRect(-2, -2, 4, 4);
  EXPECT_EQ(colorAt(canvas, 13, 13) + colorAt(canvas, 6, 6), "#ff00ff#00ffff");
  EXPECT_EQ(inkOf(canvas), 20 * 20);
}

TEST_F(GpuShaders, ApplyToALayerAsAWholeAfterItsFilterAndBeforeItsAlpha) {
  Canvas canvas = gpuCanvas(8, 8);
  canvas.setShader(Shader(swapChannels));
  canvas.setFilter("fill(red)");
  canvas.setGlobalAlpha(0.4);
  canvas.beginLayer();
  canvas.fillRect(0, 0, 8, 8);
  canvas.fillRect(0, 0, 8, 8);
  canvas.endLayer();
  EXPECT_EQ(colorAt(canvas, 3, 3), Color(0, 0, 255, 102).toString());
  EXPECT_EQ(device->counts().pixelReads, 1);
}

TEST_F(GpuShaders, TakeUniformsOfEveryKindAndForgetThoseOfEarlierDraws) {
  const Shader shader(R"(
    uniform float a; uniform int b; uniform bool c; uniform vec2 d[3]; uniform vec3 e; uniform mat2 f; uniform sampler2D g;
    vec4 effect(vec2 uv) {
      return vec4((a + float(b) + float(c) + d[1].y + d[2].x + f[1][0]) / 255.0, e.g, texture(g, vec2(0.75, 0.5)).b, 1);
    })");
  const Vec2 points[] = {{100, 100}, {100, 8}};
  const Image image = imageOf(2, 1, [](int x, int) { return Color(0, 0, x == 0 ? 9 : 0x77); });
  EXPECT_EQ(
      colorFrom(
          shader,
          {{"a", 1}, {"b", 2}, {"c", 1}, {"d", points}, {"e", Color("#123456")}, {"f", {0, 0, 16, 0}}, {"g", image}}),
      "#1c3477");
  EXPECT_EQ(colorFrom(shader, {{"g", image}}), "#000077");
  EXPECT_THAT(warnings.messages(), ElementsAre());
  colorFrom(shader, {{"z", 1}, {"g", 1}, {"e", {1, 2}}});
  EXPECT_THAT(warnings.messages(), ElementsAre(HasSubstr("no uniform named z"), HasSubstr("g takes an image"),
                                               HasSubstr("e takes 3 numbers")));
}

TEST_F(GpuShaders, AsPostShadersSeeThePictureUpright) {
  const Shader shader(
      "vec4 effect(vec2 uv) { return vec4(texture(picture, uv).r, time, outputSize.x / pictureSize.x / 5.0, 1); }");
  Canvas picture = gpuCanvas(8, 8);
  picture.setFillStyle("red");
  picture.fillRect(0, 0, 4, 4);
  Canvas output = gpuCanvas(16, 16);
  device->postProcess(*CanvasAccess::target(picture), *CanvasAccess::editTarget(output), {0, 0, 16, 16},
                      {.shader = ShaderAccess::data(shader), .time = 0.2}, 1);
  EXPECT_EQ(colorAt(output, 2, 2) + colorAt(output, 2, 13), "#ff3366#003366");
}

TEST_F(GpuShaders, NameTheFileAndTheLineOfAnErrorAndKeepAnEarlierVersion) {
  const auto load = [&](const char* name, const std::string& color) {
    return *loadShader(folder.write(name, "vec4 effect(vec2 uv) {\n\n  return " + color + ";\n}"));
  };
  EXPECT_EQ(colorFrom(load("a.glsl", "vec4(1, 0, 0, 1)")), "#ff0000");
  EXPECT_EQ(colorFrom(load("a.glsl", "nothing")), "#ff0000");
  EXPECT_EQ(colorFrom(load("a.glsl", "vec4(0, 1, 0, 1)")), "#00ff00");
  EXPECT_EQ(colorFrom(load("a.glsl", "nothing")), "#00ff00");
  EXPECT_FALSE(ShaderHost::local().firstOmission);
  EXPECT_EQ(colorFrom(load("b.glsl", "nothing")), "#000000");
  EXPECT_EQ(colorFrom(Shader("float other;")), "#000000");
  EXPECT_THAT(warnings.messages(),
              ElementsAre(AllOf(HasSubstr("a.glsl, line 3: "), HasSubstr("nothing"), HasSubstr("stays as it was")),
                          HasSubstr("b.glsl, line 3: "), HasSubstr("must define vec4 effect")));
  EXPECT_THAT(ShaderHost::local().firstOmission->message, HasSubstr("b.glsl"));
  EXPECT_FALSE(device->failed());
}

TEST_F(GpuShaders, DrawEachFrameAlikeAsTexturesAreUsedAgain) {
  const Shader same("vec4 effect(vec2 uv) { return texture(picture, uv); }");
  const Shader ramp("vec4 effect(vec2 uv) { return vec4(uv, 0, 1); }");
  Canvas canvas = gpuCanvas(800, 600);
  Canvas apart = gpuCanvas(150, 120);
  const auto drawPair = [&](Canvas& on, Vec2 at, const char* color) {
    on.setShader(same);
    on.setFillStyle(color);
    on.beginPath();
    on.arc(at, 30, 0, tau);
    on.fill();
    on.fillRect(at.x - 5, at.y - 5, 60, 45);
  };
  for (int frame = 0; frame < 12; ++frame) {
    canvas.reset();
    canvas.setShader(same);
    canvas.fillRect(15, 477, 120, 90);
    canvas.setShader({});
    apart.reset();
    drawPair(apart, {60, 55}, "blue");
    canvas.drawImage(apart, 320, 465);
    canvas.setShader(same);
    canvas.beginLayer();
    drawPair(canvas, {540, 520}, "red");
    canvas.endLayer();
    canvas.setShader(ramp, {}, 10);
    canvas.fillRect(685, 495, 30, 30);
    canvas.flush();
    if (frame % 2 == 0) continue;
    EXPECT_EQ(colorAt(canvas, 400, 540) + colorAt(canvas, 365, 510) + colorAt(canvas, 560, 540),
              "#0000ff#0000ff#ff0000");
  }
}

TEST_F(GpuShaders, LoadAsEditorsSaveThem) {
  const std::string text =
      "\xef\xbb\xbf#version 300 es\r\nprecision mediump float;  // gr\xc3\xbcn, gr\xfcn\r\nvec4 effect(vec2 uv) {\r\n";
  EXPECT_EQ(colorFrom(*loadShader(folder.write("a.glsl", text + "return vec4(0, 1, 0, 1); }  // the end"))), "#00ff00");
  colorFrom(*loadShader(folder.write("b.glsl", text + "return nothing; }")));
  EXPECT_THAT(warnings.messages(), ElementsAre(HasSubstr("line 4: ")));
  EXPECT_THAT(loadShader(folder.write("c.glsl", std::string("\xff\xfev\0e\0", 6))).error().message,
              HasSubstr("c.glsl: is UTF-16"));
  EXPECT_THAT(loadShader(folder.write("d.glsl", "")).error().message, HasSubstr("d.glsl: is empty"));
  EXPECT_THAT(loadShader(folder.write("e.glsl", std::string((1 << 20) + 1, ' '))).error().message, HasSubstr("e.glsl"));
}

TEST_F(GpuShaders, ComeBackFromASnapshotByTheirFile) {
  const Shader shader = *loadShader(folder.write("a.glsl", swapChannels));
  const Result<Shader> restored = restoreState<Shader>(*snapshotState(shader), "snapshot");
  ASSERT_TRUE(restored) << restored.error().message;
  EXPECT_EQ(*restored, shader);
}

TEST_F(GpuShaders, BringAnyCanvasToTheHostsDeviceOrSayThatThereIsNone) {
  const auto draw = [] {
    Canvas canvas(4, 4);
    canvas.setFillStyle("red");
    canvas.fillRect(0, 0, 2, 4);
    canvas.setShader(Shader(swapChannels));
    canvas.fillRect(2, 0, 2, 4);
    return colorAt(canvas, 0, 0) + colorAt(canvas, 3, 0);
  };
  EXPECT_EQ(draw(), "#ff0000#ff0000");
  EXPECT_THAT(warnings.messages(), ElementsAre(HasSubstr("the shader is left out, as it needs OpenGL")));
  ShaderHost::local().open = [&] { return device; };
  EXPECT_EQ(draw(), "#ff0000#0000ff");
}

}  // namespace
}  // namespace gesso::test
