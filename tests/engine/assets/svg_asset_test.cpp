#include <gmock/gmock.h>
#include <gesso/canvas/svg/svg.hpp>
#include <gesso/engine/assets/assets.hpp>
#include <gesso/engine/game/step.hpp>
#include <gesso/sim/state/saved_state.hpp>

#include "engine/host/interactive_loop.hpp"
#include "support/picture.hpp"
#include "support/temp_folder.hpp"

namespace gesso::test {
namespace {

std::string squareOf(const std::string& color) {
  return R"(<svg width="8" height="8"><rect width="8" height="8" fill=")" + color + "\"/></svg>";
}

struct Badge {
  Assets assets;
  GESSO_FIELDS(assets)
  static inline std::string file;

  void start(Step& /*step*/) { assets.load({{"logo", file, loadSvg}}); }
  void update(Step& step) { assets.update(step); }
  void draw(Canvas& canvas) const {
    if (const Svg* logo = assets.find<Svg>("logo")) logo->draw(canvas);
  }
};

TEST(SvgAsset, ReloadsWhenItsFileChanges) {
  const TempFolder folder;
  Badge::file = folder.write("logo.svg", squareOf("red"));
  InteractiveLoop loop(*GameRun::start(RunPlan(detail::GameModel<Badge>::factory(), {.size = {8, 8}}), {}));
  double now = 0;
  const auto nextColor = [&] { return colorAt(*loop.frame(now += 1.0 / 60)->picture, 4, 4); };
  const auto& game = static_cast<detail::GameModel<Badge>&>(loop.run().simulation().game()).game;
  while (!game.assets.ready()) nextColor();
  EXPECT_EQ(nextColor(), "#ff0000");
  folder.write("logo.svg", squareOf("lime"));
  for (int frame = 0; frame < 60; ++frame) nextColor();
  EXPECT_EQ(nextColor(), "#00ff00");
}

TEST(SvgAsset, ComesBackFromASaveOnceNothingHoldsIt) {
  struct Kept {
    Assets assets{};
    Svg own{};
  };
  const TempFolder folder;
  std::string save;
  {
    Kept kept{.own = *loadSvg(folder.write("own.svg", squareOf("blue")))};
    kept.assets.load({{"logo", folder.write("logo.svg", squareOf("red")), loadSvg}});
    while (!kept.assets.ready()) kept.assets.update();
    save = serializeState(kept);
  }
  const Result<Kept> loaded = deserializeState<Kept>(save, "save");
  ASSERT_TRUE(loaded) << loaded.error().message;
  ASSERT_TRUE(loaded->assets.find<Svg>("logo"));
  EXPECT_EQ(std::get<Color>(*loaded->assets.find<Svg>("logo")->shapes().at(0).fill), Color("red"));
  EXPECT_EQ(std::get<Color>(*loaded->own.shapes().at(0).fill), Color("blue"));
}

}  // namespace
}  // namespace gesso::test
