#include "system/file.hpp"

#include <gtest/gtest.h>

#include "support/temp_folder.hpp"
#include "system/folder.hpp"

namespace gesso::os {
namespace {

namespace fs = std::filesystem;
using test::TempFolder;

TEST(File, RoundTripsUnderANonAsciiPath) {
  const TempFolder folder;
  ASSERT_TRUE(createFolders(folder / "Jörg/セーブ データ"));
  const std::string path = folder / "Jörg/セーブ データ/一.json";
  const std::string_view contents("a\0b\r\n", 5);
  ASSERT_TRUE(writeFile(path, asBytes(contents)));
  EXPECT_EQ(asText(*readFile(path, 5)), contents);
}

TEST(File, ReadErrorsNameThePathAndTheCause) {
  const TempFolder folder;
  const std::string path = folder.write("six", "123456");
  EXPECT_EQ(readFile(path, 5).error().message, path + ": is over the size limit of 5 bytes");
  EXPECT_EQ(readFile(folder / "none", 5).error().message, folder / "none: cannot read: No such file or directory");
  EXPECT_EQ(readFile(folder.path(), 5).error().message, folder.path() + ": cannot read: Is a directory");
  EXPECT_FALSE(readFile(path + std::string("\0.png", 5), 100));
}

TEST(AtomicFile, ChangesNothingUntilItIsCommitted) {
  const TempFolder folder;
  const std::string path = folder.write("save", "old");
  AtomicFile::create(path)->write("dropped");
  EXPECT_EQ(folder.names(), std::set<std::string>{"save"});

  AtomicFile file = *AtomicFile::create(path);
  file.write("new");
  EXPECT_EQ(folder.read("save"), "old");
  ASSERT_TRUE(file.commit());
  EXPECT_EQ(folder.read("save"), "new");
  EXPECT_EQ(folder.names(), std::set<std::string>{"save"});
}

TEST(AtomicFile, NeedsAFolderToWriteIn) {
  const TempFolder folder;
  EXPECT_EQ(writeFile(folder / "no/file", {}).error().message,
            folder / "no/file: cannot write: No such file or directory");
  EXPECT_EQ(writeFile(folder.path(), {}).error().message, folder.path() + ": cannot write: Is a directory");
}

TEST(Folder, SplitsAndJoinsPaths) {
  EXPECT_EQ(folderOf("a/b/c.png"), "a/b");
  EXPECT_EQ(folderOf("c.png"), ".");
  EXPECT_EQ(folderOf("/c.png"), "/");
  EXPECT_EQ(joinPath("a", "b/c"), "a/b/c");
  EXPECT_EQ(joinPath(".", "c"), "c");
  EXPECT_EQ(joinPath("a", "/c"), "/c");
}

TEST(Folder, FindInsideRefusesEveryWayOut) {
  const TempFolder folder;
  folder.write("in/sub/a", "");
  folder.write("in/..b", "");
  const std::string outside = folder.write("inner", "");
  std::vector<std::string> waysOut{"../inner", "sub/../../inner", "../missing", outside};
  if (test::makeLink("../inner", folder / "in/link")) waysOut.emplace_back("link");
  for (const char* path : {"sub/a", "./sub/../sub/a", "..b"}) EXPECT_TRUE(findInside(folder / "in", path)) << path;
  for (const std::string& path : waysOut) {
    EXPECT_EQ(findInside(folder / "in", path).error().message, path + (": is outside the folder \"" + folder / "in\""));
  }
  EXPECT_EQ(findInside(folder / "in", "sub").error().message, "sub: is not a file");
}

TEST(Folder, TheProgramIsInTheProgramFolder) { EXPECT_TRUE(fs::equivalent(programFolder(), folderOf(GESSO_ECHO))); }

}  // namespace
}  // namespace gesso::os
