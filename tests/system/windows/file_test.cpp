#include "system/file.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "support/temp_folder.hpp"
#include "support/warning_log.hpp"
#include "system/folder.hpp"
#include "system/loaded_files.hpp"
#include "system/user_files.hpp"
#include "system/windows/wide.hpp"

namespace gesso::os {
namespace {

using test::TempFolder;
using testing::HasSubstr;

TEST(WindowsPaths, TakeDrivesAndBackslashes) {
  EXPECT_EQ(folderOf(R"(C:\games\fox\a.png)"), "C:/games/fox");
  EXPECT_EQ(joinPath("art", "D:/a.png"), "D:/a.png");
  const TempFolder folder;
  folder.write("in/sub/a", "");
  folder.write("secret", "");
  EXPECT_TRUE(findInside(folder / "in", R"(sub\a)"));
  EXPECT_THAT(findInside(folder / "in", R"(sub\..\..\secret)").error().message, HasSubstr("is outside"));
}

TEST(WindowsPaths, MayBeLongerThanItsOldLimit) {
  const TempFolder folder;
  const std::string deep = folder / (std::string(200, 'a') + '/' + std::string(200, 'b'));
  ASSERT_TRUE(createFolders(deep));
  ASSERT_TRUE(writeFile(deep + "/save", asBytes("far")));
  EXPECT_EQ(asText(*readFile(deep + "/save", 10)), "far");
  EXPECT_TRUE(removeFile(deep + "/save"));
  for (const std::string& each : {deep, folderOf(deep)}) RemoveDirectoryW(systemPath(each).c_str());
}

TEST(WindowsNames, DevicesAndTrailingDotsAreReserved) {
  for (const char* name : {"con", "NUL.save", "Com1", "lpt9.a.b", "aux .x", "end.", "end ", "COM\u00b9"})
    EXPECT_TRUE(isReservedName(name)) << name;
  for (const char* name : {"console", "com10", "a.nul", ".con", ""}) EXPECT_FALSE(isReservedName(name)) << name;
}

TEST(WindowsNames, AFileThatOpensOnlyBecauseCaseIsIgnoredIsWarnedOf) {
  const test::WarningLog log;
  const TempFolder folder;
  folder.write("art/Hero.png", "");
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  findGameFile("art/Hero.png");
  EXPECT_TRUE(log.messages().empty());
  findGameFile("art/hero.png");
  std::filesystem::current_path(before);
  EXPECT_THAT(log.messages(), testing::ElementsAre(HasSubstr("hero.png")));
}

HANDLE holdAsAVirusScannerDoes(const std::string& path) {
  return CreateFileW(systemPath(path).c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr);
}

TEST(WindowsSaves, ReplacingWaitsForAnotherReaderAndNeverLosesTheOldFile) {
  const TempFolder folder;
  const std::string path = folder.write("save", "old");
  const HANDLE held = holdAsAVirusScannerDoes(path);
  EXPECT_THAT(writeFile(path, asBytes("new")).error().message, HasSubstr("save: cannot write"));
  EXPECT_EQ(folder.read("save"), "old");
  EXPECT_EQ(folder.names(), std::set<std::string>{"save"});

  std::thread scanner([&] {
    Sleep(20);
    CloseHandle(held);
  });
  EXPECT_TRUE(writeFile(path, asBytes("new")));
  scanner.join();
  EXPECT_EQ(folder.read("save"), "new");
}

}  // namespace
}  // namespace gesso::os
