#include "system/file.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>

#include "support/temp_folder.hpp"

namespace gesso::os {
namespace {

namespace fs = std::filesystem;
using test::TempFolder;

TEST(File, AnEndlessInputStopsAtTheLimit) {
  EXPECT_EQ(readFile("/dev/zero", 1 << 20).error().message, "/dev/zero: is over the size limit of 1 MiB");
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

}  // namespace
}  // namespace gesso::os
