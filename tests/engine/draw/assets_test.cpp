#include <gesso/engine/testing/harness.hpp>
#include <gesso/engine/ui/loading_screen.hpp>

#include "support/picture.hpp"
#include "support/temp_folder.hpp"
#include "support/warning_log.hpp"
#include "system/folder.hpp"

#include <gmock/gmock.h>

#include <semaphore>
#include <thread>

namespace gesso::test {
namespace {

using ::testing::HasSubstr;

struct Loading {
  Assets assets;
  GESSO_FIELDS(assets)

  void update(Step& step) { assets.update(step); }
  void draw(Canvas& canvas) const { drawLoadingScreen(canvas, assets); }
};

std::counting_semaphore<> permits(0);

/// Waits for a permit, and gives the length of the path.
Result<int> loadWhenAllowed(std::string_view path) {
  permits.acquire();
  return static_cast<int>(path.size());
}

class AssetsTest : public ::testing::Test {
 protected:
  std::string redImage(std::string_view name, int width) const {
    const std::vector<std::uint8_t> png = encodePng(imageOf(width, 2, [](int, int) { return "red"; }).toImageData());
    return folder.write(name, {reinterpret_cast<const char*>(png.data()), png.size()});
  }
  template <typename Condition>
  void pollUntil(Condition condition) {
    for (; !condition(); std::this_thread::yield()) assets.update();
  }

  const WarningLog log;
  const TempFolder folder;
  Harness<Loading> harness;
  Assets& assets = harness.game().assets;
};

TEST_F(AssetsTest, ABatchCompletesExactlyOnceAndAnEmptyOneAtOnce) {
  const Handle<AssetBatch> empty = assets.load({});
  EXPECT_TRUE(assets.ready() && assets.batch(empty).complete());
  EXPECT_EQ(assets.batch(empty).progress(), 1);
  const Handle<AssetBatch> batch = assets.load("hero", redImage("Jörg/一.png", 3));
  EXPECT_EQ(assets.progress(), 0);
  EXPECT_EQ(assets.find("hero"), nullptr);
  for (int step = 0; step < 3; ++step) {
    harness.step();
    EXPECT_EQ(assets.batch(batch).justCompleted(), step == 0);
    EXPECT_EQ(assets.batch(empty).justCompleted(), step == 0);
    EXPECT_EQ(assets.image("hero").width(), 3);
  }
}

TEST_F(AssetsTest, BadFilesAreListedCountedAndDoNotStopTheRest) {
  assets.load({{"gone", folder / "gone.png"}, {"junk", folder.write("junk.png", "text")}, {"ok", redImage("a", 1)}});
  harness.step();
  EXPECT_EQ(assets.progress(), 1);
  const std::vector<AssetFailure> failures = assets.failures();
  ASSERT_EQ(failures.size(), 2U);
  EXPECT_EQ(failures[0].name, "gone");
  EXPECT_THAT(failures[1].reason, HasSubstr("junk.png: "));
  EXPECT_EQ(log.messages().size(), 2U);
  EXPECT_TRUE(assets.find("ok") && !assets.find("gone") && !assets.find("never") && !assets.find<int>("ok"));
}

TEST_F(AssetsTest, ASlowBatchHoldsUpNeitherTheLoopNorAnotherBatch) {
  const Handle<AssetBatch> slow = assets.load({{"one", "/a", loadWhenAllowed}, {"two", "/bc", loadWhenAllowed}});
  const Handle<AssetBatch> quick = assets.load("hero", redImage("hero.png", 1));
  pollUntil([&] { return assets.batch(quick).complete(); });
  EXPECT_EQ(assets.batch(slow).progress(), 0);
  EXPECT_EQ(assets.progress(), 1.0 / 3);

  permits.release();
  pollUntil([&] { return assets.find<int>("one"); });
  EXPECT_EQ(assets.batch(slow).progress(), 0.5);
  const Assets halfway = assets;
  permits.release();
  pollUntil([&] { return assets.ready(); });
  EXPECT_EQ(*assets.find<int>("two"), 3);
  EXPECT_TRUE(assets.find("hero"));
  EXPECT_EQ(halfway.find<int>("two"), nullptr) << "a snapshot stays as it was";
}

TEST_F(AssetsTest, ALaterBatchKeepsEarlierImagesAndReplacesOnlyWithWhatLoads) {
  assets.load({{"a", redImage("1.png", 1)}, {"b", redImage("2.png", 2)}});
  harness.step();
  const Handle<AssetBatch> later = assets.load({{"a", redImage("3.png", 3)}, {"b", folder / "gone.png"}});
  EXPECT_EQ(assets.progress(), 0);
  EXPECT_EQ(assets.image("a").width(), 1);
  harness.step();
  EXPECT_EQ(assets.image("a").width(), 3);
  EXPECT_EQ(assets.image("b").width(), 2);
  assets.unload(later);
  EXPECT_EQ(assets.image("a").width(), 1);
}

TEST_F(AssetsTest, OnlyWhatIsNotOnItsWayIsReportedAsAbsent) {
  assets.load("hero", redImage("hero.png", 3));
  EXPECT_TRUE(assets.image("hero").empty() && assets.image("heor").empty());
  EXPECT_THAT(log.messages(), testing::ElementsAre(HasSubstr("heor")));
}

TEST_F(AssetsTest, ALoaderMayBeALambda) {
  assets.load({{"length", "/abc", [](std::string_view path) { return Result<std::size_t>(path.size()); }}});
  harness.step();
  EXPECT_EQ(*assets.find<std::size_t>("length"), 4U);
}

TEST_F(AssetsTest, RelativePathsStartBesideTheProgram) {
  EXPECT_EQ(assetPath("art/a.png"), os::programFolder() + "/art/a.png");
  EXPECT_EQ(assetPath("/art/a.png"), "/art/a.png");
}

TEST_F(AssetsTest, ANamedImageIsDrawnAtItsOwnSizeOrAnotherAndAnAbsentOneIsReportedOnce) {
  assets.load("hero", redImage("hero.png", 3));
  harness.step();
  Canvas canvas(50, 50);
  drawImage(canvas, assets, "hero", {}, Vec2{0, 0});
  for (int frame = 0; frame < 2; ++frame) drawImage(canvas, assets, "ghost", {});
  EXPECT_EQ(inkOf(canvas), 0);
  ASSERT_EQ(log.messages().size(), 1U);
  EXPECT_THAT(log.messages()[0], HasSubstr("ghost"));
  drawImage(canvas, assets, "hero", {5, 5});
  EXPECT_EQ(colorAt(canvas, 5, 5), "#ff0000");
  drawImage(canvas, assets, "hero", {20, 20}, Vec2{10, 10});
  EXPECT_EQ(inkOf(canvas), 6 + 100);
}

TEST_F(AssetsTest, WaitingWithoutUpdatingIsReported) {
  assets.load("red", redImage("red.png", 2));
  for (; log.messages().empty(); std::this_thread::yield()) ASSERT_FALSE(assets.ready());
  EXPECT_THAT(log.messages().front(), HasSubstr("`update`"));
}

TEST_F(AssetsTest, TheLoadingScreenShowsTheProgress) {
  assets.load("hero", redImage("hero.png", 1));
  EXPECT_NE(harness.picture().pixel(500, 300), LoadingScreenLook{}.bar);
  harness.step();
  EXPECT_EQ(harness.picture().pixel(500, 300), LoadingScreenLook{}.bar);
}

}  // namespace
}  // namespace gesso::test
