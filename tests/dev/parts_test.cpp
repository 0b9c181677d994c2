#include <gmock/gmock.h>

#include "dev/build_log.hpp"
#include "dev/watcher.hpp"
#include "support/temp_folder.hpp"

namespace gesso::tool {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(FirstError, IsFoundInWhatEachToolPrints) {
  EXPECT_EQ(
      firstError("[1/2] Building\nFAILED: main.o\nc++ -Werror -c /p/main.cpp\n/p/game.hpp:3:1: warning: unused\n"
                 "    3 | puts(\"x: error\");\n/p/game.hpp:9:5: error: expected ';'\n/p/game.hpp:12:1: error: more\n",
                 "/p"),
      "game.hpp:9:5: error: expected ';'");
  EXPECT_EQ(firstError("main.cpp\r\nC:/p/main.cpp(4,2): error C2143: syntax error\r\n", "C:/p"),
            "main.cpp(4,2): error C2143: syntax error");
  EXPECT_EQ(firstError("ld: main.o: in function `main':\nmain.cpp:(.text+0x5): undefined reference to `f()'\n"
                       "collect2: error: ld returned 1 exit status\n",
                       "/p"),
            "main.cpp:(.text+0x5): undefined reference to `f()'");
  EXPECT_EQ(
      firstError("CMake Error at CMakeLists.txt:3 (f):\n  Unknown CMake command \"f\".\n\n\n-- Configuring\n", "/p"),
      "CMake Error at CMakeLists.txt:3 (f): Unknown CMake command \"f\".");
  EXPECT_EQ(firstError("/p/game.hpp:7:9:   required from here\n/usr/include/vector:5:1: error: no match\n", "/p"),
            "game.hpp:7:9: /usr/include/vector:5:1: error: no match");
  EXPECT_EQ(firstError("one\nKilled\n", "/p"), "Killed");
}

TEST(Watcher, SeesSourcesWrittenMadeAndRemovedAndNothingElse) {
  const test::TempFolder project;
  project.write("main.cpp", "1");
  project.write("old.hpp", "1");
  project.write("out/CMakeCache.txt", "");
  Watcher watcher(project.path());
  EXPECT_THAT(*watcher.changes(), IsEmpty());
  for (const char* name :
       {"notes.txt", "game.tweaks", "main.cpp~", ".main.cpp.swp", ".#main.cpp", "out/made.cpp", ".git/a.h"}) {
    project.write(name, "2");
  }
  EXPECT_THAT(*watcher.changes(), IsEmpty());
  project.write("main.cpp", "22");
  project.write("new/deep/part.h", "2");
  std::filesystem::remove(test::pathOf(project / "old.hpp"));
  EXPECT_THAT(*watcher.changes(), ElementsAre(project / "main.cpp", project / "new/deep/part.h", project / "old.hpp"));
  EXPECT_THAT(*watcher.changes(), IsEmpty());
}

TEST(Watcher, SeesEveryAssetAndSourcesElsewhere) {
  const test::TempFolder folder;
  folder.write("game/art/hero.png", "1");
  Watcher watcher(folder / "game");
  EXPECT_THAT(*watcher.changes(), IsEmpty());
  watcher.add({folder.write("common/rules.cpp", "1")}, folder / "game/art");
  EXPECT_THAT(*watcher.changes(), IsEmpty());
  folder.write("game/art/hero.png", "22");
  folder.write("common/rules.cpp", "22");
  EXPECT_THAT(*watcher.changes(), ElementsAre(folder / "common/rules.cpp", folder / "game/art/hero.png"));
}

}  // namespace
}  // namespace gesso::tool
