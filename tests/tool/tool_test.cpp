// Runs the real `gesso` program.

#include <gmock/gmock.h>
#include <gesso/canvas/image/image_file.hpp>
#include <gesso/sim/core/version.hpp>

#include "support/map_files.hpp"
#include "system/file.hpp"
#include "tool/run_tool.hpp"

#include <regex>

namespace gesso {
namespace {

using testing::HasSubstr;

// GoogleTest's own has no character classes on Windows.
MATCHER_P(matchesPattern, pattern, "") { return std::regex_match(arg, std::regex(pattern)); }

class Tool : public testing::Test {
 protected:
  int run(std::vector<std::string> arguments) {
    return test::runTool(std::move(arguments), folder.path(), output, errors);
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

TEST_F(Tool, DrawsSvgAtItsOwnSizeOrAnother) {
  folder.write("logo.xml",
               R"(<?xml version="1.0"?><svg viewBox="0 0 4 2"><rect width="2" height="2" fill="red"/></svg>)");
  ASSERT_EQ(run({"render", "logo.xml", "-o", "own.png"}), 0) << errors;
  EXPECT_EQ(picture("own.png").width(), 4);
  ASSERT_EQ(run({"render", "logo.xml", "--size", "40x40", "-o", "large.png"}), 0) << errors;
  EXPECT_EQ(picture("large.png").pixel(19, 10), Color("red"));
  EXPECT_EQ(picture("large.png").pixel(20, 10).a, 0);
  EXPECT_EQ(picture("large.png").pixel(19, 9).a, 0);
  for (const char* size : {"40", "0x4", "4x", "4x4x4", "40000x1", "30000x30000"})
    EXPECT_EQ(run({"render", "logo.xml", "--size", size, "-o", "bad.png"}), 2) << size;
  EXPECT_EQ(run({"render", "own.png", "--size", "4x4", "-o", "bad.png"}), 1);
  EXPECT_THAT(errors, HasSubstr("--size is for SVG"));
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
    EXPECT_THAT(errors, matchesPattern("gesso: [^\n]+\n"));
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
      EXPECT_THAT(errors, matchesPattern("gesso: " + name + ": [^\n\x1b]+\n"));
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
#ifdef _WIN32  // No name there has a quote or a backslash.
  const std::tuple odd{"-a 'b' ${c}@NAME@/", "a_b_c_NAME", "-a 'b' ${c}@NAME@"};
#else
  const std::tuple odd{"-a \"b\" ${c}@NAME@\\/", "a_b_c_NAME", R"(-a \"b\" ${c}@NAME@\\)"};
#endif
  for (const auto& [name, target, title] : {odd, {"deep/down/セーブ", "game", "セーブ"}, {"test", "my_test", "test"}}) {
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
  EXPECT_THAT(output,
              matchesPattern(R"(\{"ms_per_frame": [0-9.e-]+, "wall_ms_per_frame": [0-9.e-]+, "frames": 2, .*\n)"));
  EXPECT_EQ(picture("o.png").pixel(1, 0), Color(255, 0, 0, 128));

  writeTrace("none.json", "");
  EXPECT_EQ(run({"bench", "none.json"}), 1);
}

TEST_F(Tool, NeverWritesOverAnImageThatItsInputNames) {
  const std::vector<std::uint8_t> art = encodePng(ImageData(8, 8));
  folder.write("art.png", os::asText(art));
  folder.write("art.json", R"({"frames":[{"frame":{"x":0,"y":0,"w":4,"h":4}}],"meta":{"image":"art.png"}})");
  folder.write("trace.json", R"({"format":"canvas-trace","version":1,"width":4,"height":4,"images":{"a":"art.png"},
                                 "frames":[[["drawImage",{"image":"a"},0,0]]]})");
  for (const auto& [command, input] :
       {std::pair{"render", "art.json"}, {"render", "trace.json"}, {"bench", "trace.json"}}) {
    EXPECT_EQ(run({command, input, "-o", "./art.png"}), 1);
    EXPECT_THAT(errors, HasSubstr("would be lost"));
  }
  EXPECT_EQ(folder.read("art.png"), os::asText(art));
}

}  // namespace
}  // namespace gesso
