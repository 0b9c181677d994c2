#include <gmock/gmock.h>
#include <gesso/canvas/bitmap_font/bitmap_font.hpp>
#include <gesso/canvas/text/font.hpp>
#include <gesso/engine/assets/assets.hpp>
#include <gesso/engine/game/step.hpp>
#include <gesso/engine/sprites/sprite_sheet.hpp>

#include "engine/host/interactive_loop.hpp"
#include "support/map_files.hpp"
#include "support/picture.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Shows an image, a sheet and a map side by side, all made from "tiles.png".
struct Gallery {
  Assets assets;
  int mapReloads = 0;
  GESSO_FIELDS(assets, mapReloads)
  static inline std::string folder;

  void start(Step& /*step*/) {
    assets.load({{"image", folder + "/tiles.png"},
                 {"sheet", folder + "/tiles.json", loadSheet},
                 {"map", folder + "/map.tmx", loadMap}});
  }
  void update(Step& step) {
    assets.update(step);
    mapReloads += assets.justReloaded("map");
  }
  void draw(Canvas& canvas) const {
    if (!assets.ready()) return;
    if (const TileMap* map = assets.find<TileMap>("map")) map->draw(canvas);
    assets.find<SpriteSheet>("sheet")->draw(canvas, 0, {12, 2});
    canvas.drawImage(assets.image("image"), 20, 0);
  }
};

class HotReload : public testing::Test {
 protected:
  HotReload() {
    Gallery::folder = files.path();
    paint("red");
    files.write("tiles.json", R"({"frames":[{"frame":{"x":0,"y":0,"w":4,"h":4}}]})");
    EXPECT_TRUE(files.load(csvLayer("1,1,1,1")));
  }

  /// The size changes too, since a file system's clock may be too coarse to tell two quick writes apart.
  void paint(Color color) {
    files.write("tiles.png", pngOf(16, 4, [&](int, int) { return color; }) + std::string(++writes * 20, ' '));
  }

  void open(const CommandLine& line = {}, bool debugTools = true) {
    RunPlan plan(detail::GameModel<Gallery>::factory(), {.size = {40, 8}, .debugTools = debugTools});
    EXPECT_TRUE(line.replay.empty() || plan.follow(*loadRecording(line.replay)));
    loop.emplace(*GameRun::start(std::move(plan), line));
    do {
      screen = loop->frame(now += 1.0 / 60);
    } while (!game().assets.ready());
  }

  void playASecond() {
    for (int frame = 0; frame < 60; ++frame) screen = loop->frame(now += 1.0 / 60);
  }

  const Gallery& game() const { return static_cast<detail::GameModel<Gallery>&>(loop->run().simulation().game()).game; }
  std::vector<std::string> colors() const {
    return {colorAt(*screen->picture, 1, 1), colorAt(*screen->picture, 11, 1), colorAt(*screen->picture, 21, 1)};
  }

  MapFiles files;
  WarningLog log;
  std::optional<InteractiveLoop> loop;
  std::optional<Screen> screen;
  double now = 0;
  std::size_t writes = 0;
};

static_assert(requires { AssetRequest("title", "title.ttf", loadFont); });
static_assert(requires { AssetRequest("tiny", "tiny.fnt", loadBitmapFont); });

TEST_F(HotReload, AChangedImageShowsInAllThatUseIt) {
  open();
  playASecond();
  EXPECT_THAT(colors(), testing::Each("#ff0000"));
  EXPECT_EQ(game().mapReloads, 0);
  paint("lime");
  playASecond();
  EXPECT_THAT(colors(), testing::Each("#00ff00"));
  EXPECT_EQ(game().mapReloads, 1);
  EXPECT_GT(loop->timeMachine().first(), 60);  // Steps before the change would not play the same again.
  EXPECT_THAT(log.messages(), ElementsAre());
}

TEST_F(HotReload, AHalfWrittenFileKeepsTheOldAssetAndWarns) {
  open();
  files.write("tiles.tsx", "<tileset tilewid");
  playASecond();
  EXPECT_THAT(colors(), testing::Each("#ff0000"));
  EXPECT_THAT(log.messages(),
              ElementsAre(testing::AllOf(HasSubstr("\"map\" was not reloaded"), HasSubstr("tiles.tsx"))));
  EXPECT_EQ(game().mapReloads, 0);

  files.writeTileset(R"(<tile id="0" type="new"/>)");
  playASecond();
  EXPECT_EQ(game().assets.find<TileMap>("map")->info({1}).type, "new");

  files.write("tiles.png", files.read("tiles.png").substr(0, 50));
  playASecond();
  EXPECT_THAT(colors(), testing::Each("#ff0000"));
  EXPECT_EQ(log.messages().size(), 4);
}

TEST_F(HotReload, AFileThatWasMissingLoadsOnceItAppears) {
  std::filesystem::remove(files / "tiles.tsx");
  open();
  EXPECT_EQ(game().assets.failures().size(), 1);
  files.writeTileset("");
  playASecond();
  EXPECT_THAT(colors(), testing::Each("#ff0000"));
  EXPECT_TRUE(game().assets.failures().empty());
}

TEST_F(HotReload, EndsARecordingWhichStillReplays) {
  CommandLine line;
  line.record = files / "run.replay";
  open(line);
  paint("lime");
  playASecond();
  const std::int64_t played = loop->run().simulation().steps();
  ASSERT_TRUE(loop->finish());
  EXPECT_THAT(log.messages(), ElementsAre(HasSubstr("the recording ends at step")));

  std::swap(line.record, line.replay);
  open(line);
  paint("blue");
  while (!loop->done()) playASecond();
  EXPECT_LT(loop->run().simulation().steps(), played);
  EXPECT_THAT(colors(), testing::Each("#00ff00"));
  EXPECT_TRUE(loop->finish());
}

TEST_F(HotReload, IsOffWithoutTheDebugTools) {
  open({}, false);
  paint("lime");
  playASecond();
  EXPECT_THAT(colors(), testing::Each("#ff0000"));
}

}  // namespace
}  // namespace gesso::test
