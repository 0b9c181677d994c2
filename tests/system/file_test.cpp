#include "os/file.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>

#include "os/folder.hpp"
#include "support/temp_folder.hpp"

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

TEST(File, AnEndlessInputStopsAtTheLimit) {
  EXPECT_EQ(readFile("/dev/zero", 1 << 20).error().message, "/dev/zero: is over the size limit of 1 MiB");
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

TEST(AtomicFile, AWriteThatFailsPartwayKeepsTheOldFile) {
  const TempFolder folder;
  const std::string path = folder.write("save", "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{1000, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const Result<void> written = writeFile(path, std::vector<std::uint8_t>(100'000));
  setrlimit(RLIMIT_FSIZE, &usual);

  EXPECT_EQ(written.error().message, path + ": cannot write: File too large");
  EXPECT_EQ(folder.read("save"), "old");
  EXPECT_EQ(folder.names(), std::set<std::string>{"save"});
}

TEST(AtomicFile, KeepsLinksAndPermissions) {
  const TempFolder folder;
  const fs::perms secret = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder.write("real", "old"), secret);
  fs::create_symlink("real", folder / "link");
  ASSERT_TRUE(writeFile(folder / "link", asBytes("new")));
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(folder.read("real"), "new");
  EXPECT_EQ(fs::status(folder / "real").permissions(), secret);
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
  fs::create_symlink("../inner", folder / "in/link");
  for (const char* path : {"sub/a", "./sub/../sub/a", "..b"}) EXPECT_TRUE(findInside(folder / "in", path)) << path;
  for (const char* path : {"../inner", "sub/../../inner", "link", "../missing", outside.c_str()}) {
    EXPECT_EQ(findInside(folder / "in", path).error().message, path + (": is outside the folder \"" + folder / "in\""));
  }
  EXPECT_EQ(findInside(folder / "in", "sub").error().message, "sub: is not a file");
}

TEST(Folder, TheProgramIsInTheProgramFolder) { EXPECT_TRUE(fs::exists(joinPath(programFolder(), "test_os"))); }

}  // namespace
}  // namespace gesso::os
