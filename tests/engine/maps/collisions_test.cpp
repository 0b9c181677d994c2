#include <gesso/canvas/image/image_file.hpp>
#include <gesso/engine/maps/map_collisions.hpp>

#include "support/temp_folder.hpp"

#include <gmock/gmock.h>

namespace gesso {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view collisionTiles = R"(
<tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="tiles.png" width="128" height="16"/>
 <tile id="1" type="ramp"><objectgroup><object x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object></objectgroup></tile>
 <tile id="2"><properties><property name="oneWay" type="bool" value="true"/></properties></tile>
 <tile id="3" type="mud"><properties>
  <property name="solid" type="bool" value="false"/><property name="cost" type="float" value="4"/></properties></tile>
 <tile id="4"><objectgroup><object x="0" y="4" width="16" height="8"><ellipse/></object></objectgroup></tile>
 <tile id="5"><objectgroup><object x="3" y="3"><point/></object>
  <object x="0" y="10"><polyline points="0,0 8,0 8,-10"/></object></objectgroup></tile>
 <tile id="6"><properties><property name="cost" type="float" value="0"/></properties></tile>
</tileset>)";

Result<CollisionGrid> gridOfLayer(const std::string& layer, const std::string& kind = R"(orientation="orthogonal")") {
  const test::TempFolder folder;
  EXPECT_TRUE(savePng(ImageData(128, 16), folder / "tiles.png"));
  const std::string text = "<map " + kind + R"( width="3" height="1" tilewidth="16" tileheight="16">)" +
                           std::string(collisionTiles) + layer + "</map>";
  return makeCollisionGrid(*loadMap(folder.write("map.tmx", text)), "ground");
}

std::string groundLayer(const std::string& tiles) {
  return R"(<layer name="ground" width="3" height="1"><data encoding="csv">)" + tiles + "</data></layer>";
}

/// The y at which a ray from above meets the grid.
double surfaceAt(const CollisionGrid& grid, double x) {
  return grid.raycast({x, -100}, {x, 100}).value_or(GridHit{1}).time * 200 - 100;
}

TEST(MapCollisions, APlainTileFillsItsCellAndAShapeFlipsWithItsTile) {
  const CollisionGrid grid = *gridOfLayer(groundLayer("1,2,2147483650"));
  EXPECT_NEAR(surfaceAt(grid, 4), 0, 1e-9);
  EXPECT_NEAR(surfaceAt(grid, 20), 14, 1e-9);
  EXPECT_NEAR(surfaceAt(grid, 36), 10, 1e-9);
  EXPECT_EQ(grid.at({2, 0}).name, "ramp");
}

TEST(MapCollisions, PropertiesMakeLedgesAndOpenGround) {
  const CollisionGrid grid = *gridOfLayer(groundLayer("3,4,0"));
  EXPECT_TRUE(grid.at({0, 0}).shapes.at(0).oneWay);
  EXPECT_TRUE(grid.at({1, 0}).shapes.empty());
  EXPECT_EQ(grid.at({1, 0}).cost, 4);
  EXPECT_EQ(grid.kindAt({2, 0}), 0);
}

TEST(MapCollisions, AnEllipseIsRoundAndAPolylineIsOnlyALine) {
  const CollisionGrid grid = *gridOfLayer(groundLayer("5,6,0"));
  for (const double x : {1, 4, 8, 13}) {
    EXPECT_NEAR(surfaceAt(grid, x), 8 - 4 * math::sqrt(1 - (x - 8) * (x - 8) / 64), 0.2) << x;
  }
  EXPECT_NEAR(surfaceAt(grid, 19), 10, 1e-9);
  EXPECT_FALSE(grid.overlaps({22, 8, 1, 1}));
}

TEST(MapCollisions, AnInfiniteMapWithAnOffsetKeepsItsPlace) {
  const CollisionGrid grid = *gridOfLayer(R"(<layer name="ground" offsetx="5" offsety="3"><data encoding="csv">
      <chunk x="-4" y="-2" width="2" height="1">1,2</chunk></data></layer>)",
                                          R"(orientation="orthogonal" infinite="1")");
  EXPECT_NEAR(surfaceAt(grid, -58), -29, 1e-9);
  EXPECT_NEAR(surfaceAt(grid, -35), -17, 1e-9);
  EXPECT_EQ(surfaceAt(grid, -60), 100);
}

TEST(MapCollisions, ErrorsNameTheLayerAndTheCause) {
  EXPECT_THAT(gridOfLayer("").error().message, HasSubstr("\"ground\": the map has no tile layer"));
  EXPECT_THAT(gridOfLayer(groundLayer("1,1,1"), R"(orientation="isometric")").error().message,
              HasSubstr("not orthogonal"));
  EXPECT_THAT(gridOfLayer(groundLayer("1,7,1")).error().message, HasSubstr("tile 6 of the tileset \"rock\""));
}

}  // namespace
}  // namespace gesso
