// Runs the real `gesso` program.

#include <fcntl.h>
#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>
#include <gesso/base/version.hpp>
#include <gesso/image/image_file.hpp>

#include "os/file.hpp"
#include "support/map_files.hpp"

namespace gesso {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

class Tool : public testing::Test {
 protected:
  /// The exit status, or -1 after a signal. It runs in `folder`.
  int run(std::vector<std::string> arguments) {
    const test::TempFolder streams;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, (streams / "out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, 2, (streams / "err").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addchdir_np(&actions, folder.path().c_str());
    arguments.insert(arguments.begin(), GESSO_TOOL);
    std::vector<char*> argv(arguments.size() + 1);
    std::ranges::transform(arguments, argv.begin(), [](std::string& each) { return each.data(); });
    pid_t child = 0;
    int status = -1;
    if (posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ) == 0) waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    output = streams.read("out");
    errors = streams.read("err");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  void writeTrace(std::string_view name, const std::string& frames) const {
    folder.write(name, R"({"format":"canvas-trace","version":1,"width":3,"height":2,"frames":[)" + frames + "]}");
  }

  ImageData picture(std::string_view name) const { return *decodeImageData(os::asBytes(folder.read(name)), name); }

  test::TempFolder folder;
  std::string output;
  std::string errors;
};

const char* const twoFrames = R"([["fillStyle=","#ff000080"]],[["fillRect",1,0,1,1]])";

TEST_F(Tool, HelpAndVersionGoToStandardOutput) {
  EXPECT_EQ(run({"--version"}), 0);
  EXPECT_EQ(output, std::string("gesso ") + version() + '\n');
  EXPECT_EQ(run({"--help"}), 0);
  EXPECT_THAT(output, HasSubstr("render"));
  EXPECT_EQ(run({"bench", "--help"}), 0);
  EXPECT_THAT(output, HasSubstr("--json"));
  EXPECT_EQ(errors, "");
}

TEST_F(Tool, WrongUsageIsExitTwoAndOneLine) {
  writeTrace("t.json", twoFrames);
  for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
           {},
           {"paint"},
           {"render", "t.json"},
           {"render", "t.json", "-o", "./t.json"},
           {"render", "t.json", "-o", "o.png", "--threads", "-1"},
           {"render", "t.json", "-o", "o.png", "--renderer", "other"},
           {"render", "t.json", "-o", "o.png", "--view", "0,0,9"},
           {"render", "t.json", "-o", "o.png", "--view", "0,0,9,99999"},
           {"render", "t.json", "-o", "o.png", "--time", "nan"},
           {"render", "t.json", "-o", "o.JPG"},
           {"bench", "t.json", "--fast"},
       }) {
    EXPECT_EQ(run(arguments), 2) << testing::PrintToString(arguments);
    EXPECT_THAT(errors, MatchesRegex("gesso: [^\n]+\n"));
    EXPECT_EQ(output, "");
  }
  EXPECT_THAT(folder.names(), testing::ElementsAre("t.json"));
}

TEST_F(Tool, RendersATracesLastFrameWithStraightAlpha) {
  writeTrace("セーブ データ/一.json", twoFrames);
  ASSERT_EQ(run({"render", "セーブ データ/一.json", "-o", "絵.png", "--threads", "2"}), 0) << errors;
  ImageData expected(3, 2);
  expected.setPixel(1, 0, {255, 0, 0, 128});
  EXPECT_EQ(picture("絵.png"), expected);
  EXPECT_EQ(output + errors, "");
}

TEST_F(Tool, RendersAnImageExactlyWhateverItsName) {
  ImageData faint(1, 1);
  faint.setPixel(0, 0, {10, 200, 30, 1});
  ASSERT_TRUE(savePng(faint, folder / "image.json"));
  ASSERT_EQ(run({"render", "image.json", "-o", "o.png"}), 0) << errors;
  EXPECT_EQ(picture("o.png"), faint);
}

TEST_F(Tool, RendersAMapOrAPartOfIt) {
  const test::MapFiles files;
  ASSERT_TRUE(files.load(test::csvLayer("1,2,3,4")));
  ASSERT_EQ(run({"render", files / "map.tmx", "-o", "o.png"}), 0) << errors;
  EXPECT_EQ(picture("o.png").width(), 8);
  EXPECT_EQ(picture("o.png").pixel(7, 7), test::texel(15, 3));
  ASSERT_EQ(run({"render", files / "map.tmx", "-o", "o.png", "--view", "-2,4,3,1", "--time", "1.5"}), 0) << errors;
  EXPECT_EQ(picture("o.png").pixel(2, 0), test::texel(8, 0));

  ASSERT_TRUE(files.load("", R"(width="9000")"));
  EXPECT_EQ(run({"render", files / "map.tmx", "-o", "o.png"}), 1);
  EXPECT_THAT(errors, HasSubstr("choose a part with --view"));
  EXPECT_EQ(run({"render", files / "tiles.png", "-o", "o.png", "--time", "1"}), 1);
}

TEST_F(Tool, RendersASheetsFramesInARow) {
  const test::MapFiles files;
  files.write("tiles.json", R"({"frames":[{"frame":{"x":8,"y":0,"w":2,"h":1}},{"frame":{"x":1,"y":1,"w":3,"h":3}}]})");
  ASSERT_EQ(run({"render", files / "tiles.json", "-o", "o.png"}), 0) << errors;
  EXPECT_EQ(picture("o.png").width(), 5);
  EXPECT_EQ(picture("o.png").pixel(2, 0), test::texel(1, 1));
}

TEST_F(Tool, BadInputIsExitOneAndLeavesTheOutputAlone) {
  writeTrace("unknown.json", R"([["fill\nRect\u001b"]])");
  folder.write("cut.json", R"({"format":"canvas-trace",)");
  folder.write("cut.png", os::asText(encodePng(ImageData(9, 9))).substr(0, 45));
  folder.write("notes.txt", "hello");
  folder.write("empty", "");
  folder.write("o.png", "old");
  for (const char* command : {"render", "bench"}) {
    for (const std::string name : {"unknown.json", "cut.json", "cut.png", "notes.txt", "empty", "missing", "."}) {
      EXPECT_EQ(run({command, name, "-o", "o.png"}), 1) << name;
      EXPECT_THAT(errors, MatchesRegex("gesso: " + name + ": [^\n\x1b]+\n"));
      EXPECT_EQ(output, "");
    }
  }
  EXPECT_EQ(folder.read("o.png"), "old");
  EXPECT_EQ(folder.names().size(), 6);
}

TEST_F(Tool, AnOutputThatCannotBeWrittenIsExitOne) {
  writeTrace("t.json", twoFrames);
  EXPECT_EQ(run({"render", "t.json", "-o", "no/o.png"}), 1);
  EXPECT_THAT(errors, HasSubstr("no/o.png: cannot write"));
}

TEST_F(Tool, NewTakesAnyFolderNameAsText) {
  for (const auto& [name, target, title] :
       {std::tuple{"-a \"b\" ${c}@NAME@\\/", "a_b_c_NAME", R"(-a \"b\" ${c}@NAME@\\)"},
        {"deep/down/セーブ", "game", "セーブ"},
        {"test", "my_test", "test"}}) {
    ASSERT_EQ(run({"new", "--", name}), 0) << errors;
    const std::string inside = std::string(name) + "/";
    EXPECT_THAT(folder.read(inside + "CMakeLists.txt"), HasSubstr(std::string("gesso_add_game(") + target + " "));
    EXPECT_THAT(folder.read(inside + "game.hpp"), HasSubstr(std::string(".title = \"") + title + "\","));
    EXPECT_EQ(picture(inside + "assets/star.png").pixel(40, 40), Color("#facc15"));
  }
}

TEST_F(Tool, NewNeverOverwrites) {
  folder.write("main.cpp", "mine");
  EXPECT_EQ(run({"new", "."}), 1);
  EXPECT_THAT(errors, HasSubstr("main.cpp: exists already"));
  EXPECT_EQ(run({"new", "main.cpp"}), 1);
  EXPECT_EQ(run({"new", ""}), 2);
  EXPECT_EQ(folder.read("main.cpp"), "mine");
  EXPECT_EQ(folder.names().size(), 1);
}

TEST_F(Tool, BenchStartsEveryPassOnAClearCanvas) {
  writeTrace("t.json", twoFrames);
  ASSERT_EQ(run({"bench", "t.json", "--threads", "1", "--json", "-o", "o.png"}), 0) << errors;
  EXPECT_THAT(output, MatchesRegex(R"(\{"ms_per_frame": [0-9.]+, "wall_ms_per_frame": [0-9.]+, "frames": 2, .*)"));
  EXPECT_EQ(picture("o.png").pixel(1, 0), Color(255, 0, 0, 128));

  writeTrace("none.json", "");
  EXPECT_EQ(run({"bench", "none.json"}), 1);
}

}  // namespace
}  // namespace gesso
