// Images, sounds, maps and the like come back from a save.

#include <gesso/engine.hpp>

#include <gmock/gmock.h>

#include "support/temp_folder.hpp"
#include "support/warning_log.hpp"
#include "system/folder.hpp"

namespace gesso::test::resources {

using testing::HasSubstr;

const std::string files = GESSO_COMPAT_ASSETS;

template <typename T>
std::array<T, 2> reloadedBothWays(const T& value) {
  Result<T> loaded = deserializeState<T>(serializeState(value), "save");
  Result<T> restored = restoreState<T>(*snapshotState(value), "snapshot");
  EXPECT_TRUE(loaded) << loaded.error().message;
  EXPECT_TRUE(restored) << restored.error().message;
  return {*std::move(loaded), *std::move(restored)};
}

struct Level {
  Image tiles{};
  SpriteSheet sheet{};
  Sound beep{};
  Sound chime{};
  TileMap map{};
  CollisionGrid walls{};
  Path2D track{};
  Font font{};
  std::vector<Sprite> foes{};
};

TEST(Resources, ComeBackFromTheirFilesOrTheirValues) {
  const Image tiles = *loadImage(files + "/tiles.png");
  const Level level{tiles,
                    *loadSheet(files + "/sheet.json"),
                    *loadSound(files + "/beep.wav"),
                    synthesize({.frequency = 440, .duration = 0.25}),
                    *loadMap(files + "/level.tmx"),
                    CollisionGrid::fromText({"..", "#."}),
                    Path2D("M0 0L30 40"),
                    *loadFont(GESSO_COMPAT_FONT),
                    std::vector(3, Sprite({}, {.image = tiles}))};
  for (const Level& again : reloadedBothWays(level)) {
    EXPECT_TRUE(again.foes[2].grid.image.toImageData() == tiles.toImageData());
    EXPECT_EQ(again.sheet.frames().size(), level.sheet.frames().size());
    EXPECT_EQ(again.beep.duration(), level.beep.duration());
    EXPECT_EQ(again.chime.duration(), level.chime.duration());
    EXPECT_EQ(again.map.bounds(), level.map.bounds());
    EXPECT_TRUE(again.walls.overlaps({1, 20, 4, 4}));
    EXPECT_FALSE(again.walls.overlaps({1, 1, 4, 4}));
    EXPECT_EQ(PathMeasure(again.track).length(), 50);
    EXPECT_EQ(again.font.css(12), level.font.css(12));
    EXPECT_EQ(hashState(again), hashState(level));
  }
}

TEST(Resources, OneThatManyShareIsSavedOnce) {
  const std::string text = serializeState(std::vector(50, *loadImage(files + "/tiles.png")));
  EXPECT_EQ(text.find("tiles.png"), text.rfind("tiles.png"));
  EXPECT_THAT(text, HasSubstr("tiles.png"));
}

/// The save of an image, changed to name another file.
std::string saveNaming(const std::string& file) {
  std::string text = serializeState(*loadImage(files + "/tiles.png"));
  const std::size_t end = text.find("tiles.png") + std::string_view("tiles.png").size();
  const std::size_t start = text.rfind('"', end - 1) + 1;
  return text.replace(start, end - start, file);
}

TEST(Resources, ASaveMayNameOnlyFilesBesideTheProgramOrThatThisRunLoaded) {
  const TempFolder elsewhere;
  const std::string secret = elsewhere / "secret.png";
  ASSERT_TRUE(Canvas(7, 5).savePng(secret));
  const std::string beside = "resource-test-" + std::to_string(std::random_device()());
  const std::string path = os::joinPath(os::programFolder(), beside);
  ASSERT_TRUE(Canvas(3, 2).savePng(path + ".png"));
  makeLink(secret, path + "-link.png");

  EXPECT_EQ(deserializeState<Image>(saveNaming(beside + ".png"), "save")->width(), 3);
  const std::string roundabout = std::filesystem::relative(secret, os::programFolder()).generic_string();
  for (const std::string& name : {secret, roundabout, beside + "-link.png", std::string("absent.png")}) {
    EXPECT_THAT(deserializeState<Image>(saveNaming(name), "save").error().message, HasSubstr("save:2: ")) << name;
  }
  ASSERT_TRUE(loadImage(secret));
  EXPECT_EQ(deserializeState<Image>(saveNaming(secret), "save")->width(), 7);
  for (const char* ending : {".png", "-link.png"}) std::filesystem::remove(path + ending);
}

TEST(Resources, OneThatTheGameMadeIsAnErrorUnlessTheFallbackSuppliesIt) {
  struct Hud {
    Image badge{};
    int lives = 0;
  };
  const Image drawn = Canvas(9, 9).toImage();
  const std::string text = serializeState(Hud{drawn, 2});
  EXPECT_THAT(deserializeState<Hud>(text, "save").error().message, HasSubstr("badge: this image was made by the game"));
  const Hud again = *deserializeState(text, "save", Hud{drawn});
  EXPECT_EQ(again.badge.width(), 9);
  EXPECT_EQ(again.lives, 2);
}

TEST(Resources, AssetsComeBackLoaded) {
  struct Loader {
    Assets assets{};
    void start(Step& /*step*/) { assets.load("tiles", files + "/tiles.png"); }
    void update(Step& step) { assets.update(step); }
    void draw(Canvas& /*canvas*/) const {}
  };
  Harness<Loader> run;
  run.step();
  ASSERT_TRUE(run.game().assets.ready());
  for (const Loader& again : reloadedBothWays(run.game())) {
    EXPECT_TRUE(again.assets.ready());
    EXPECT_EQ(again.assets.image("tiles").width(), run.game().assets.image("tiles").width());
  }
}

TEST(LiveItems, AreHashedWhateverTheirSlotsHeldBefore) {
  Pool<int> fresh;
  Pool<int> used(40);
  used.remove(used.add(99));
  const Handle<int> stale = used.add(98);
  used.remove(stale);
  fresh.add(1);
  const Handle<int> live = used.add(1);
  EXPECT_EQ(hashState(used), hashState(fresh));
  for (const Pool<int>& again : reloadedBothWays(used)) {
    EXPECT_EQ(*again.find(live), 1);
    EXPECT_EQ(again.find(stale), nullptr);
  }
}

}  // namespace gesso::test::resources
