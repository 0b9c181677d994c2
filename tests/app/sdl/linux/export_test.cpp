// Exports, read back with ffmpeg.

#include <sys/stat.h>
#include <gesso/engine/audio/sound.hpp>

#include "app/sdl/linux/fixture.hpp"
#include "engine/export/native/progress_bar.hpp"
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
  for (const float sample : loadSound(folder / "parts/000012.wav")->samples()) joined.push_back(sample);
  EXPECT_EQ(joined.size(), 2U * 48000);
  EXPECT_TRUE(joined == loadSound(folder / "whole/000000.wav")->samples());
}

TEST_F(Export, TheSoundTrackIsInStepWithThePicture) {
  folder.write("keys.txt", "30 down Space\n");
  for (const char* name : {"a.mp4", "a.webm"}) {
    headless({"walker", "--input", "keys.txt", "--steps", "90", "--export", name});
    convert(name, {"track.wav"});
    const std::vector<float> left = side(loadSound(folder / "track.wav")->samples(), 0);
    const auto onset = std::ranges::find_if(left, [](float sample) { return std::abs(sample) > 0.1; }) - left.begin();
    EXPECT_NEAR(onset / 48000.0, 0.5, 0.01) << name;
    EXPECT_NEAR(amplitudeAt(std::span(left).subspan(28800, 9600), 1000), 0.4, 0.02) << name;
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
