// SDL's disk driver stands for a device: it opens only if its file can be made, and is lost when a write fails.

#include "app/sdl/speaker.hpp"

#include <gmock/gmock.h>

#include "support/temp_folder.hpp"
#include "support/warning_log.hpp"

#ifdef __linux__
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#endif

namespace gesso::test {
namespace {

class Speakers : public testing::Test {
 protected:
  Speakers() { SDL_setenv("SDL_AUDIODRIVER", "disk", 1); }
  ~Speakers() override { SDL_Quit(); }

  static void plugIn(const std::string& file) {
    for (const char* name : {"SDL_DISKAUDIOFILE", "SDL_AUDIO_DISK_OUTPUT_FILE"}) SDL_setenv(name, file.c_str(), 1);
  }

  /// Runs frames of a made-up second each, until sound reaches the file.
  bool reaches(desktop::Speaker& speaker, const std::string& name) {
    const auto heard = [&] { return folder.names().contains(name) && std::filesystem::file_size(folder / name) > 0; };
    for (int tries = 0; tries < 2000 && !heard(); ++tries, SDL_Delay(10)) speaker.keepPlaying(++now);
    return heard();
  }

  TempFolder folder;
  WarningLog warnings;
  Mixer mixer;
  double now = 0;
};

TEST_F(Speakers, ADeviceThatComesLaterIsUsed) {
  plugIn(folder / "absent/out.raw");
  desktop::Speaker speaker(mixer);
  for (; now < 30; ++now) speaker.keepPlaying(now);
  EXPECT_FALSE(speaker.playing());
  EXPECT_THAT(warnings.messages(), testing::ElementsAre(testing::HasSubstr("no sound device")));
  plugIn(folder / "out.raw");
  EXPECT_TRUE(reaches(speaker, "out.raw"));
}

#ifdef __linux__
TEST_F(Speakers, AfterADeviceIsLostTheNextIsUsed) {
  const std::string pipe = folder / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  std::signal(SIGPIPE, SIG_IGN);
  const int listener = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
  plugIn(pipe);
  desktop::Speaker speaker(mixer);
  speaker.keepPlaying(now);
  close(listener);
  ASSERT_TRUE(speaker.playing());
  plugIn(folder / "out.raw");
  // SDL 3, under sdl2-compat, tells of no loss: it holds the stream until the system names a new default device.
  SDL_version version;
  SDL_GetVersion(&version);
  const bool sdlMovesIt = version.patch >= 50;
  if (sdlMovesIt) speaker.keepPlaying(now + 60);
  EXPECT_TRUE(sdlMovesIt ? speaker.playing() : reaches(speaker, "out.raw"));
}
#endif

}  // namespace
}  // namespace gesso::test
