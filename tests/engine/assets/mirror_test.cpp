#include <gtest/gtest.h>

#include "engine/assets/native/asset_mirror.hpp"
#include "support/temp_folder.hpp"

namespace gesso::test {
namespace {

class Mirror : public testing::Test {
 protected:
  Mirror() {
    files.write("source/art/hero.png", "original");
    files.write("bin/art/hero.png", "copy");
    files.write("bin/art.origin", files / "source/art");
  }

  std::string refreshed(const std::string& copy) {
    mirror.refresh(files / copy);
    return files.read(copy);
  }

  TempFolder files;
  AssetMirror mirror{files / "bin"};
};

TEST_F(Mirror, CopiesAnOriginalOnlyWhenItChanges) {
  EXPECT_EQ(refreshed("bin/art/hero.png"), "copy");
  files.write("source/art/hero.png", "edited original");
  EXPECT_EQ(refreshed("bin/art/hero.png"), "edited original");
  files.write("bin/art/hero.png", "edited copy");
  EXPECT_EQ(refreshed("bin/art/hero.png"), "edited copy");
  std::filesystem::remove(files / "source/art/hero.png");
  EXPECT_EQ(refreshed("bin/art/hero.png"), "edited copy");
}

TEST_F(Mirror, BringsInAFileThatIsNewSinceTheBuild) {
  files.write("source/art/tiles/new.tsx", "new");
  EXPECT_EQ(refreshed("bin/art/tiles/new.tsx"), "new");
  EXPECT_EQ(refreshed("bin/art/later.png"), "");
  files.write("source/art/later.png", "later");
  EXPECT_EQ(refreshed("bin/art/later.png"), "later");
}

TEST_F(Mirror, WritesNothingOutsideACopiedFolder) {
  files.write("source/beside.png", "beside");
  files.write("source/other/a.png", "other");
  EXPECT_EQ(refreshed("bin/art/../beside.png"), "");
  EXPECT_EQ(refreshed("bin/other/a.png"), "");
}

}  // namespace
}  // namespace gesso::test
