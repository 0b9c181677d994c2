// Exports, read back with ffmpeg.

#include <sys/stat.h>
#include <gesso/engine/audio/sound.hpp>

#include "app/sdl/linux/fixture.hpp"
#include "engine/export/native/progress_bar.hpp"
#include "engine/export/native/wav_header.hpp"
#include "support/listening.hpp"

namespace gesso::test {
namespace {

class Export : public ProbeTest {
 protected:
  std::string inspect(const std::string& name, const std::string& entries) const {
    return runToEnd(
               {"ffprobe", "-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries", entries, folder / name})
        .output;
  }

  void convert(const std::string& name, const Arguments& to) const {
    const Outcome outcome =
        runToEnd(Arguments{"ffmpeg", "-nostdin", "-v", "error", "-y", "-i", folder / name} + to, folder.path());
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
  }

  /// The worst channel along a row of the film's rainbow.
  int colorError(const std::string& name) const {
    convert(name, {"-frames:v", "1", "first.png"});
    const ImageData first = picture("first.png");
    int worst = 0;
    for (int x = 0; x < 96; ++x) {
      const Color found = first.pixel(x, 20);
      const Color wanted = Color::hsl(x, 0.6, 0.5);
      worst =
          std::max({worst, std::abs(found.r - wanted.r), std::abs(found.g - wanted.g), std::abs(found.b - wanted.b)});
    }
    return worst;
  }

  /// Every frame of a film of the clapper. Only libvpx reads the alpha of a WebM.
  std::vector<ImageData> clapperFrames(const std::string& name) const {
    const Arguments decoder = name.ends_with(".webm") ? Arguments{"-c:v", "libvpx-vp9"} : Arguments{};
    const Outcome outcome =
        runToEnd(Arguments{"ffmpeg", "-nostdin", "-v", "error"} + decoder +
                 Arguments{"-i", folder / name, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-"});
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    constexpr std::size_t frameBytes = std::size_t{80} * 16 * 4;
    std::vector<ImageData> frames;
    for (std::size_t at = 0; at + frameBytes <= outcome.output.size(); at += frameBytes)
      std::copy_n(&outcome.output[at], frameBytes, frames.emplace_back(80, 16).data().begin());
    return frames;
  }

  /// The seconds before its sound starts.
  double onset(const std::string& name) const {
    convert(name, {"track.wav"});
    const std::vector<float> left = side(loadSound(folder / "track.wav")->samples(), 0);
    return (std::ranges::find_if(left, [](float sample) { return std::abs(sample) > 0.1; }) - left.begin()) / 48000.0;
  }

  /// The red of the first 12 pixels of a frame's top row.
  std::vector<int> reds(const std::string& name) const {
    const ImageData frame = picture(name);
    std::vector<int> values(12);
    for (int x = 0; x < 12; ++x) values[x] = frame.pixel(x, 0).r;
    return values;
  }

  void expectSameFrames(const std::string& one, const std::string& other, int count) const {
    for (int frame = 0; frame <= count; ++frame) {
      const std::string name = std::to_string(1000000 + frame).substr(1) + ".png";
      EXPECT_EQ(folder.read(one + name).empty(), frame == count) << name;
      EXPECT_TRUE(folder.read(one + name) == folder.read(other + name)) << name;
    }
  }

  void expectOnlyTheOldFilm(const std::string& name) const {
    EXPECT_EQ(folder.read(name), "old");
    EXPECT_EQ(folder.names(), std::set{name});
  }
};

TEST_F(Export, AClipWithOddSidesBecomesAVideoOfItsOwnLength) {
  for (const auto& [name, shape] : {std::pair{"-a b'c\":%d.mp4", "102,52,90\n"}, {"b.WEBM", "101,51,90\n"}}) {
    headless({"film", std::string("--export=") + name});
    EXPECT_EQ(inspect(name, "stream=width,height,nb_read_frames"), shape);
    EXPECT_NEAR(std::stod(inspect(name, "format=duration")), 1.5, 0.002);
    EXPECT_LE(colorError(name), 10) << name;
  }
}

TEST_F(Export, AGifHasItsOwnPaletteAndTheRightDurationAtAnyRate) {
  for (const char* fps : {"24", "30", "50", "60"}) {
    headless({"film", "--export", "a.gif", "--steps", "60", "--fps", fps});
    std::istringstream delays(inspect("a.gif", "packet=duration"));
    int total = 0;
    for (int delay = 0; delays >> delay; total += delay) EXPECT_GE(delay, 2) << "browsers would slow it down";
    EXPECT_EQ(total, 100) << fps;
  }
  EXPECT_LE(colorError("a.gif"), 4);
}

TEST_F(Export, ARunShorterThanAFrameStillGivesOne) {
  headless({"film", "--export", "a.gif", "--steps", "1", "--fps", "10"});
  EXPECT_EQ(inspect("a.gif", "stream=nb_read_frames"), "1\n");
}

TEST_F(Export, PartsSplitWithFromMakeUpTheWhole) {
  folder.write("keys.txt", "0 down KeyD\n20 down Space\n");
  const Arguments film{"walker", "--input", "keys.txt", "--fps", "24", "--scale", "0.5", "--export"};
  headless(film + Arguments{"whole/", "--steps", "60"});
  headless(film + Arguments{"parts/", "--steps", "31"});
  headless(film + Arguments{"parts/", "--steps", "60", "--from", "31"});
  for (int frame = 0; frame < 24; ++frame) {
    const std::string name = std::to_string(1000000 + frame).substr(1) + ".png";
    EXPECT_TRUE(picture("whole/" + name) == picture("parts/" + name)) << name;
  }
  EXPECT_EQ(picture("whole/000023.png").width(), 160);
  EXPECT_EQ(folder.read("whole/000024.png"), "");

  std::vector<float> joined = loadSound(folder / "parts/000000.wav")->samples();
  for (const float sample : loadSound(folder / "parts/000013.wav")->samples()) joined.push_back(sample);
  EXPECT_EQ(joined.size(), 2U * 48000);
  EXPECT_TRUE(joined == loadSound(folder / "whole/000000.wav")->samples());
}

TEST_F(Export, TheSoundTrackIsInStepWithThePicture) {
  folder.write("keys.txt", "30 down Space\n");
  for (const char* name : {"a.mp4", "a.webm"}) {
    headless({"walker", "--input", "keys.txt", "--steps", "90", "--export", name});
    EXPECT_NEAR(onset(name), 0.5, 0.01) << name;
    const std::vector<float> left = side(loadSound(folder / "track.wav")->samples(), 0);
    EXPECT_NEAR(amplitudeAt(std::span(left).subspan(28800, 9600), 1000), 0.4, 0.02) << name;
  }
}

std::ptrdiff_t firstLit(const std::vector<ImageData>& frames, int x) {
  return std::ranges::find_if(frames, [&](const ImageData& each) { return each.pixel(x, 8).b > 128; }) - frames.begin();
}

void expectNear(Color found, Color wanted, int tolerance) {
  EXPECT_NEAR(found.r, wanted.r, tolerance);
  EXPECT_NEAR(found.g, wanted.g, tolerance);
  EXPECT_NEAR(found.b, wanted.b, tolerance);
  EXPECT_NEAR(found.a, wanted.a, 1);
}

TEST_F(Export, AFlashAndItsClickAreInOneFrameWithTheRightAlpha) {
  // One second in is the start of a frame at 24 and 60, and a millisecond before one at 29.97.
  for (const auto& [text, fps, flash] :
       {std::tuple{"24", 24.0, 24}, {"29.97", 29.97, 30}, {"30000/1001", 30000 / 1001.0, 30}, {"60", 60.0, 60}}) {
    for (const std::string name : {"a.mp4", "a.webm", "a.mov"}) {
      SCOPED_TRACE(name + " at " + text);
      const Outcome outcome = probe({"clapper", "--export", name, "--fps", text});
      const std::vector<ImageData> frames = clapperFrames(name);
      ASSERT_EQ(std::ssize(frames), 2 * flash) << outcome.errors;
      EXPECT_EQ(firstLit(frames, 56), flash);
      EXPECT_EQ(firstLit(frames, 72), flash);
      EXPECT_NEAR(onset(name), flash / fps, 0.004);
      EXPECT_EQ(std::floor(onset(name) * fps), flash);

      const bool drops = name == "a.mp4";
      EXPECT_EQ(outcome.errors.find("alpha is dropped") != std::string::npos, drops) << outcome.errors;
      expectNear(frames[0].pixel(8, 8), "red", 4);
      expectNear(frames[0].pixel(24, 8), drops ? Color{0, 125, 0} : Color{0, 200, 0, 160}, 4);
      EXPECT_EQ(frames[0].pixel(40, 8).a, drops ? 255 : 0);
    }
  }
}

TEST_F(Export, TheFirstFrameShowsTimeZero) {
  headless({"clapper", "--at", "0", "--export", "a.mov", "--fps", "5"});
  EXPECT_EQ(firstLit(clapperFrames("a.mov"), 56), 0);
  EXPECT_LT(onset("a.mov"), 0.004);
}

TEST_F(Export, AVideoThatStartsBetweenFramesKeepsItsSoundInStep) {
  headless({"clapper", "--export", "a.mov", "--fps", "10", "--from", "31"});
  EXPECT_EQ(firstLit(clapperFrames("a.mov"), 56), 4);
  EXPECT_NEAR(onset("a.mov"), 0.4, 0.004);
}

TEST_F(Export, AVideoNamesItsRateAndItsColours) {
  for (const std::string name : {"a.mp4", "a.webm", "a.mov"}) {
    headless({"clapper", "--export", name, "--fps", "30000/1001"});
    EXPECT_THAT(inspect(name, "stream=color_space,color_transfer,color_primaries,r_frame_rate"),
                testing::StartsWith("bt709,iec61966-2-1,bt709,30000/1001"))
        << name;
    // QuickTime's colour atom has no field for the range, so ask what the pictures are decoded as.
    const std::string ranges = inspect(name, "frame=color_range");
    EXPECT_THAT(ranges, testing::AllOf(HasSubstr("tv"), testing::Not(testing::ContainsRegex("pc|unknown")))) << name;
  }
  for (const char* name : {"a.mp4", "a.webm"})
    EXPECT_THAT(inspect(name, "stream=color_range"), testing::StartsWith("tv")) << name;
  EXPECT_THAT(inspect("a.mov", "stream=codec_name,profile"), testing::StartsWith("prores,4444"));
}

TEST_F(Export, AGifIsClearAgainAfterAnOpaqueFrame) {
  const Outcome outcome = probe({"clapper", "--cover", "--export", "a.gif", "--fps", "10"});
  EXPECT_THAT(outcome.errors, HasSubstr("the alpha between is dropped"));
  const std::vector<ImageData> frames = clapperFrames("a.gif");
  ASSERT_EQ(frames.size(), 20U);
  for (int frame = 0; frame < 20; ++frame) {
    SCOPED_TRACE(frame);
    expectNear(frames[frame].pixel(24, 8), frame == 10 ? Color("white") : Color{0, 200, 0}, 1);
    EXPECT_EQ(frames[frame].pixel(40, 8).a, frame == 10 ? 255 : 0);
    EXPECT_EQ(frames[frame].pixel(79, 15).a, frame == 10 ? 255 : 0);
  }
}

TEST_F(Export, ALowerQualityGivesASmallerFile) {
  for (const char* name : {"a.gif", "a.mp4", "a.webm", "a.mov"}) {
    headless({"film", "--steps", "20", "--export", name, "--export-quality", "1"});
    const std::size_t small = folder.read(name).size();
    headless({"film", "--steps", "20", "--export", name, "--export-quality", "100"});
    EXPECT_GT(folder.read(name).size(), small) << name;
  }
}

TEST_F(Export, TheStartAndTheEndTakeSeconds) {
  headless({"film", "--export", "./", "--fps", "4", "--from", "0.5s", "--steps", "1s"});
  EXPECT_THAT(folder.names(), testing::ElementsAre(".part-2", "000002.png", "000003.png"));
  headless({"variable", "--steps", "40", "--fps", "20", "--record", "a.replay"});
  EXPECT_EQ(headless({"variable", "--replay", "a.replay", "--steps", "0.5s", "--hash"}),
            headless({"variable", "--steps", "10", "--fps", "20", "--hash"}));
}

TEST_F(Export, AClipLastsAsLongAsTheVoiceThatItLoads) {
  const std::vector<std::uint8_t> header = wavHeader(12000, 8000);
  const std::string voice =
      folder.write("voice.wav", std::string(header.begin(), header.end()) + std::string(48000, 0));
  for (const auto& [placeholder, from, frames] :
       {std::tuple{"0", "0", "15\n"}, {"9", "0", "15\n"}, {"0.5", "1s", "5\n"}}) {
    // Its --motion-blur is a switch of its own, which the runner leaves to it.
    headless({"narrated", "--voice", voice, "--placeholder", placeholder, "--from", from, "--fps", "10",
              "--motion-blur", "--export", "a.mp4"});
    EXPECT_EQ(inspect("a.mp4", "stream=nb_read_frames"), frames) << placeholder;
  }
  expectRefusal(probe({"narrated", "--voice", voice, "--from", "2s", "--export", "a.mp4"}), 1, "before --from");
}

TEST_F(Export, AFilmThatLacksAnAssetIsWrittenButFailsUnlessTheGameKnows) {
  const Arguments lacking{"narrated", "--voice", folder / "lost.wav", "--steps", "2", "--export", "./"};
  const std::string complaint = "was written without \"voice\": " + folder / "lost.wav";
  const Outcome unaware = probe(lacking + Arguments{"--screenshot", "last.png"});
  EXPECT_EQ(unaware.status, 1);
  EXPECT_THAT(unaware.errors, HasSubstr(complaint));
  EXPECT_EQ(picture("000001.png").width(), 8);
  EXPECT_EQ(picture("last.png").width(), 8);
  const Outcome unloaded = probe(lacking + Arguments{"--unload"});
  EXPECT_EQ(unloaded.status, 1);
  EXPECT_THAT(unloaded.errors, HasSubstr(complaint));
  EXPECT_EQ(probe(lacking + Arguments{"--mime"}).status, 0);
  EXPECT_EQ(probe(lacking + Arguments{"--mime", "--unload"}).status, 0);
}

TEST_F(Export, APngIsSrgbAndHasTheResolutionOfItsScale) {
  headless({"pixels", "--steps", "1", "--scale", "2", "--export", "./", "--screenshot", "shot.png"});
  for (const char* name : {"000000.png", "shot.png"}) {
    EXPECT_THAT(folder.read(name), HasSubstr(std::string("\1sRGB\0", 6)));
    // 192 to the inch is 7,559 to the metre.
    EXPECT_THAT(folder.read(name), HasSubstr(std::string("pHYs\0\0\x1d\x87\0\0\x1d\x87\1", 13)));
  }
}

TEST_F(Export, MotionBlurSmearsWhatMovesAndKeepsWhatIsStill) {
  headless({"slider", "--steps", "2", "--export", "sharp/"});
  for (const char* renderer : {"cpu", "gpu"}) {
    headless({"slider", "--steps", "2", "--export", "a/", "--motion-blur", "4", "--renderer", renderer});
    EXPECT_EQ(reds("a/000001.png"), (std::vector{0, 0, 0, 0, 64, 128, 191, 255, 191, 128, 64, 0})) << renderer;
  }
  headless({"slider", "--steps", "2", "--export", "a/", "--motion-blur", "255"});
  const ImageData sharp = picture("sharp/000001.png");
  const ImageData blurred = picture("a/000001.png");
  for (int x = 0; x < 100; ++x) EXPECT_EQ(blurred.pixel(x, 6), sharp.pixel(x, 6));
}

TEST_F(Export, MotionBlurComesAfterThePostShader) {
  headless({"slider-shaded", "--steps", "2", "--export", "./", "--motion-blur", "4"});
  EXPECT_EQ(picture("000001.png").pixel(5, 0), Color(0, 0, 128));
  EXPECT_EQ(picture("000001.png").pixel(10, 0), Color(0, 0, 64));
}

TEST_F(Export, MotionBlurLeavesATrailAsItWouldBeWithout) {
  for (const char* renderer : {"cpu", "gpu"}) {
    headless({"slider-trail", "--steps", "2", "--fps", "60", "--export", "a/", "--motion-blur", "4", "--renderer",
              renderer});
    EXPECT_EQ(reds("a/000000.png"), (std::vector{64, 128, 191, 255, 191, 128, 64, 0, 0, 0, 0, 0})) << renderer;
    EXPECT_EQ(reds("a/000001.png"), (std::vector{255, 255, 255, 255, 64, 128, 191, 255, 191, 128, 64, 0})) << renderer;
  }
}

TEST_F(Export, MotionBlurOfAGameThatIgnoresTheFrameComesFromItsSteps) {
  headless({"slider-variable", "--state", "--steps", "1", "--export", "a/", "--motion-blur", "4"});
  EXPECT_EQ(reds("a/000000.png"), (std::vector{0, 64, 128, 191, 255, 191, 128, 64, 0, 0, 0, 0}));
  const Arguments fixed{"slider", "--state", "--steps", "4", "--export", "a/", "--motion-blur", "4"};
  headless(fixed + Arguments{"--fps", "30"});
  EXPECT_EQ(reds("a/000000.png"), (std::vector{0, 0, 0, 0, 128, 128, 128, 128, 128, 128, 128, 128}));
  EXPECT_THAT(probe(fixed).errors, HasSubstr("found nothing that moves"));
}

TEST_F(Export, BlurredPartsMakeUpTheWholeAndChangeNoHash) {
  for (const char* game : {"slider", "slider-trail"}) {
    const Arguments film{game, "--fps", "24", "--motion-blur", "5", "--hash", "--export"};
    const std::string name = game;
    headless(film + Arguments{name + "/", "--steps", "20"});
    EXPECT_EQ(headless(film + Arguments{name + "-parts/", "--steps", "11"}),
              headless({game, "--steps", "11", "--hash"}));
    headless(film + Arguments{name + "-parts/", "--steps", "20", "--from", "11"});
    expectSameFrames(name + "/", name + "-parts/", 8);
  }
}

TEST_F(Export, AMissingOrFailingFfmpegLeavesTheOldFile) {
  const TempFolder tools;
  folder.write("a.mp4", "old");
  const Arguments command{"PATH=" + tools.path(), GESSO_PROBE, "film", "--export", "a.mp4"};
  expectRefusal(runToEnd(command, folder.path()), 1, "install ffmpeg");
  chmod(tools.write("ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 1\n").c_str(), 0700);
  expectRefusal(runToEnd(command, folder.path()), 1, "a.mp4: not written: ffmpeg failed: Unknown encoder");
  expectOnlyTheOldFilm("a.mp4");
}

TEST_F(Export, AnotherEncoderServesWithoutLibx264AndNoneIsFoundBeforeTheFirstFrame) {
  const TempFolder tools;
  // It has only the encoder that HAS names, which the real libx264 plays.
  const std::string script = R"(#!/bin/sh
for each; do
  shift
  case $each in "$HAS") each=libx264 ;; lib*264 | h264_*) echo "Unknown encoder '$each'" >&2 && exit 1 ;; esac
  set -- "$@" "$each"
done
PATH=${PATH#*:} exec ffmpeg "$@"
)";
  chmod(tools.write("ffmpeg", script).c_str(), 0700);
  const Arguments command{"PATH=" + tools.path() + ':' + std::getenv("PATH"), GESSO_PROBE, "film", "--export", "a.mp4"};
  expectRefusal(runToEnd(Arguments{"HAS=nothing"} + command + Arguments{"--steps", "100000000"}, folder.path()), 1,
                "no H.264 encoder");
  EXPECT_EQ(runToEnd(Arguments{"HAS=libopenh264"} + command, folder.path()).status, 0);
  EXPECT_EQ(inspect("a.mp4", "stream=codec_name,nb_read_frames"), "h264,90\n");
}

TEST_F(Export, AFullDiskLeavesTheOldFile) {
  folder.write("a.gif", "old");
  const Outcome outcome =
      runToEnd({"prlimit", "--fsize=4096", GESSO_PROBE, "film", "--export", "a.gif"}, folder.path());
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, testing::AllOf(HasSubstr("a.gif: not written"), HasSubstr("File too large")));
  expectOnlyTheOldFilm("a.gif");
}

TEST_F(Export, AnInterruptLeavesTheOldFile) {
  folder.write("a.mp4", "old");
  Program game({GESSO_PROBE, "film", "--export", "a.mp4", "--steps", "100000000"}, folder.path());
  ASSERT_TRUE(eventually([&] { return game.errors().find(" left") != std::string::npos; }));
  EXPECT_EQ(game.stop(SIGINT), 1);
  EXPECT_THAT(game.errors(), HasSubstr("interrupted"));
  expectOnlyTheOldFilm("a.mp4");
}

TEST(ProgressBar, ShowsTheTimeLeft) { EXPECT_EQ(progressText(0.25, 30), "[#####---------------]  25%  1:30 left"); }

TEST_F(Export, AFolderKeepsNoFrameOfAnEarlierExportButALaterPart) {
  const Arguments film{"walker", "--scale", "0.1", "--export", "./"};
  folder.write("notes.txt", "0 down Space\n");
  headless(film + Arguments{"--steps", "9", "--input", "notes.txt"});
  headless(film + Arguments{"--steps", "2"});
  EXPECT_THAT(folder.names(), testing::ElementsAre("000000.png", "000001.png", "notes.txt"));
  headless(film + Arguments{"--steps", "5", "--from", "3"});
  EXPECT_THAT(probe(film + Arguments{"--steps", "3"}).errors, HasSubstr("after 2 are kept"));
  EXPECT_TRUE(folder.names().contains("000004.png"));
  headless(film + Arguments{"--steps", "4"});
  EXPECT_EQ(folder.names().size(), 5U);
}

}  // namespace
}  // namespace gesso::test
