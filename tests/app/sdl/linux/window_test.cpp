// Real windows, on a virtual X server.

#include "app/sdl/linux/fixture.hpp"
#include "engine/replay/recording.hpp"
#include "support/listening.hpp"

#include <cstring>

// Last, because it defines macros with common names.
#include <X11/Xatom.h>
#include <X11/Xutil.h>

namespace gesso::test {
namespace {

class RealWindow : public ProbeTest {
 protected:
  void open(const Arguments& arguments) {
    game.emplace(display.environment() + arguments, folder.path());
    window = display.focusWindow();
  }

  /// Sends what a window manager sends for the close button.
  void askToClose() const {
    Display* const connection = XOpenDisplay(display.name().c_str());
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = std::stoul(window);
    event.xclient.message_type = XInternAtom(connection, "WM_PROTOCOLS", False);
    event.xclient.format = 32;
    event.xclient.data.l[0] = static_cast<long>(XInternAtom(connection, "WM_DELETE_WINDOW", False));
    XSendEvent(connection, event.xclient.window, False, NoEventMask, &event);
    XCloseDisplay(connection);
  }
  /// Returns the exit status.
  int close() {
    askToClose();
    return game->wait();
  }

  /// Waits until the window has a colour, as 0xRRGGBB, near its top right corner.
  template <typename Accept>
  [[nodiscard]] bool shows(const Accept& accept) const {
    Display* const connection = XOpenDisplay(display.name().c_str());
    // The window may be replaced, and stays in the middle of the screen.
    const bool seen = eventually([&] {
      XImage* image = XGetImage(connection, DefaultRootWindow(connection), 1110, 140, 1, 1, AllPlanes, ZPixmap);
      const unsigned long color = XGetPixel(image, 0, 0) & 0xffffff;
      XDestroyImage(image);
      return accept(color);
    });
    XCloseDisplay(connection);
    return seen;
  }

  std::int64_t recordedSteps() const {
    const Result<Recording> recording = loadRecording(folder / "a.replay");
    return recording ? recording->steps : 0;
  }

  [[nodiscard]] bool playsOn() const {
    const std::int64_t before = recordedSteps();
    return eventually([&] { return recordedSteps() > before + 60; });
  }

  /// The share of a core that the game takes over the next second and a half.
  double load() const {
    clockid_t clock{};
    clock_getcpuclockid(game->id(), &clock);
    const auto used = [&] {
      timespec time{};
      clock_gettime(clock, &time);
      return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
    };
    const double before = used();
    usleep(1'500'000);
    return (used() - before) / 1.5;
  }

  VirtualDisplay display;
  std::optional<Program> game;
  std::string window;
};

TEST_F(RealWindow, KeysMoveTheSquareAndClosingExitsWithZero) {
  open({GESSO_BIN "/top_down", "--record", "a.replay", "--screenshot", "end.png", "--hash"});
  display.xdotool({"keydown", "Left", "keydown", "w"});
  ASSERT_TRUE(playsOn());
  ASSERT_EQ(close(), 0) << game->errors();
  EXPECT_EQ(picture("end.png").pixel(2, 16), Color("#4ade80"));
  EXPECT_EQ(picture("end.png").pixel(116, 116), Color("#1a1a2e"));
  EXPECT_EQ(runToEnd({GESSO_BIN "/top_down", "--headless", "--replay", folder / "a.replay", "--hash"}).output,
            game->output());
}

TEST_F(RealWindow, AVirtualGamepadMovesTheSquareAndComesBackAsTheSamePlayer) {
  const Outcome outcome = runToEnd(display.environment() + Arguments{"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS=1",
                                                                     GESSO_PROBE, "pad", "--steps", "1200"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.output, "moved right at 120\nreleased\nback as player 0\n");
}

TEST_F(RealWindow, AVirtualGamepadRumblesForAsLongAsItIsAsked) {
  const Outcome outcome = runToEnd(display.environment() + Arguments{GESSO_PROBE, "rumble", "--steps", "1200"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.output, "motors at 13107 and 13107\nmotors at 0 and 0\nit stopped by itself\n");
}

TEST_F(RealWindow, PausedOrMinimisedItStopsAndDoesNotSpin) {
  open({GESSO_PROBE, "walker", "--record", "a.replay"});
  for (const auto& [stop, resume] : {std::pair<Arguments, Arguments>{{"key", "Escape"}, {"key", "Escape"}},
                                     {{"windowunmap", "--sync", window}, {"windowmap", "--sync", window}}}) {
    display.xdotool(stop);
    usleep(500'000);
    const std::int64_t steps = recordedSteps();
    EXPECT_LT(load(), 0.2) << stop[0];
    EXPECT_EQ(recordedSteps(), steps);
    display.xdotool(resume);
    EXPECT_TRUE(playsOn());
  }
  EXPECT_EQ(close(), 0);
}

TEST_F(RealWindow, ThePointerIsInGamePixelsWhenLetterboxed) {
  open({GESSO_PROBE, "talker"});
  display.xdotool({"windowmove", window, "0", "0", "windowsize", "--sync", window, "800", "600"});
  display.xdotool({"mousemove", "--window", window, "400", "300"});
  EXPECT_TRUE(game->prints("pointer.x = 160\npointer.y = 90\nsize.x = 320\n")) << game->output();
}

TEST_F(RealWindow, ResizingAndTypingReachTheGameAndItsRecording) {
  open({GESSO_PROBE, "resizing", "--record", "a.replay", "--dump", "end.txt"});
  display.xdotool({"windowsize", "--sync", window, "501", "400", "keydown", "Tab"});
  ASSERT_TRUE(game->prints("size.x = 501\nsize.y = 400\n"));
  ASSERT_TRUE(playsOn());
  display.xdotool({"type", "Hi!"});
  EXPECT_TRUE(game->prints("typed = \"Hi!\""));
  ASSERT_EQ(close(), 0);
  headless({"resizing", "--replay", "a.replay", "--dump", "again.txt"});
  EXPECT_EQ(folder.read("again.txt"), folder.read("end.txt"));
}

TEST_F(RealWindow, TheGameSetsItsTitleAndSizeAndHearsOfFocusAndClosing) {
  open({GESSO_PROBE, "windowed"});
  EXPECT_EQ(display.xdotool({"getwindowname", window}).output, "Jörg の窓\n");
  display.xdotool({"key", "1"});
  EXPECT_TRUE(game->prints("width 640"));
  EXPECT_THAT(display.xdotool({"getwindowgeometry", window}).output, HasSubstr("640x200"));
  askToClose();
  ASSERT_TRUE(game->prints("refused"));
  display.xdotool({"windowunmap", "--sync", window});
  EXPECT_TRUE(game->prints("lost the focus"));
  EXPECT_EQ(close(), 0);
}

TEST_F(RealWindow, ThePointerLeavesUnlessItIsCapturedAndTextIsPasted) {
  open({GESSO_PROBE, "windowed"});
  display.xdotool({"mousemove", "--window", window, "390", "100", "sleep", "0.2", "mousemove", "1270", "350"});
  EXPECT_TRUE(game->prints("beyond the right edge"));
  display.xdotool({"mousemove", "--window", window, "200", "100", "key", "2", "3"});
  EXPECT_TRUE(eventually([&] {
    display.xdotool({"mousemove_relative", "--", "-300", "0", "key", "ctrl+v"});
    return testing::Value(game->output(), testing::AllOf(HasSubstr("moved left"), HasSubstr("typed two lines\n")));
  })) << game->output();
}

TEST_F(RealWindow, TheDesktopsScaleFactorEnlargesIt) {
  Display* const connection = XOpenDisplay(display.name().c_str());
  const unsigned char resources[] = "Xft.dpi:\t192\n";
  XChangeProperty(connection, DefaultRootWindow(connection), XA_RESOURCE_MANAGER, XA_STRING, 8, PropModeReplace,
                  resources, sizeof resources - 1);
  XCloseDisplay(connection);
  open({GESSO_PROBE, "windowed"});
  EXPECT_THAT(display.xdotool({"getwindowgeometry", window}).output, HasSubstr("800x600"));
  EXPECT_TRUE(game->prints("width 400"));
}

TEST_F(RealWindow, TheGpuDrawsUnderTheOverlaysAndTheCpuTakesOverWhenItFails) {
  open({GESSO_PROBE, "shaded", "--renderer", "gpu"});
  ASSERT_TRUE(shows([](unsigned long color) { return color == 0x0000ff; })) << game->errors();
  display.xdotool({"key", "Escape"});
  EXPECT_TRUE(shows([](unsigned long color) { return color > 0x20 && color < 0xe0; }));
  display.xdotool({"key", "Escape"});
  ASSERT_TRUE(shows([](unsigned long color) { return color == 0x0000ff; }));
  display.xdotool({"key", "space"});
  EXPECT_TRUE(shows([](unsigned long color) { return color == 0xff0000; }));
  EXPECT_EQ(game->stop(SIGINT), 0);
  EXPECT_THAT(game->errors(), HasSubstr("the CPU takes over"));
}

TEST_F(RealWindow, AutoTakesASoftwareDriverForTheSakeOfAShader) {
  open({"LIBGL_ALWAYS_SOFTWARE=1", GESSO_PROBE, "shaded"});
  EXPECT_TRUE(shows([](unsigned long color) { return color == 0x0000ff; }));
  EXPECT_EQ(close(), 0);
  EXPECT_EQ(game->errors(), "");
}

TEST_F(RealWindow, TheCpuLeavesAShaderOutWithOneWarning) {
  open({GESSO_PROBE, "shaded", "--renderer", "cpu"});
  EXPECT_TRUE(shows([](unsigned long color) { return color == 0xff0000; }));
  EXPECT_EQ(close(), 0);
  EXPECT_THAT(game->errors(), testing::MatchesRegex("[^\n]*the post shader is left out[^\n]*\n"));
}

TEST_F(RealWindow, TheGpuDrawsThroughEglToo) {
  open({"SDL_VIDEO_X11_FORCE_EGL=1", GESSO_PROBE, "shaded", "--renderer", "gpu"});
  EXPECT_TRUE(shows([](unsigned long color) { return color == 0x0000ff; })) << game->errors();
  EXPECT_EQ(close(), 0);
}

TEST_F(RealWindow, TheSoundDeviceGetsTheMix) {
  folder.write("keys.txt", "0 down Space\n");
  open({"SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=out.raw", GESSO_PROBE, "walker", "--input", "keys.txt"});
  ASSERT_TRUE(eventually([&] { return folder.read("out.raw").size() > 48000 * 8; }));
  ASSERT_EQ(close(), 0);
  const std::string bytes = folder.read("out.raw");
  std::vector<float> pairs(bytes.size() / sizeof(float));
  std::memcpy(pairs.data(), bytes.data(), pairs.size() * sizeof(float));
  const std::vector<float> left = side(pairs, 0);
  const auto onset = std::ranges::find_if(left, [](float sample) { return sample != 0; });
  ASSERT_GT(left.end() - onset, 25000);
  EXPECT_NEAR(amplitudeAt({onset + 480, 19200}, 1000), 0.4, 0.001);
  EXPECT_EQ(peakOf({onset + 24001, left.end()}), 0);
}

TEST_F(RealWindow, WithoutASoundDeviceItWarnsOnceAndPlaysOn) {
  const Arguments keys{"--input", folder.write("keys.txt", "0 down Space\n1 up Space\n9 down Space\n"), "--steps",
                       "20"};
  expectRefusal(runToEnd(display.environment() + Arguments{"SDL_AUDIODRIVER=none", GESSO_PROBE, "walker"} + keys), 0,
                "no sound device");
}

}  // namespace
}  // namespace gesso::test
