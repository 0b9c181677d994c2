#include <gmock/gmock.h>
#include <gesso/canvas/context/canvas.hpp>
#include <gesso/sim/math/scalar.hpp>
#include <gesso/sim/state/state.hpp>

#include "support/map_files.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string objectLayer(const std::string& objects, const std::string& attributes = "") {
  return R"(<objectgroup name="things" )" + attributes + '>' + objects + "</objectgroup>";
}

std::string jsonMap(const std::string& layer) {
  return R"({"orientation":"orthogonal","width":2,"height":2,"tilewidth":4,"tileheight":4,)"
         R"("tilesets":[{"firstgid":1,"source":"tiles.tsx"}],"layers":[{"name":"ground",)" +
         layer + "}]}";
}

void expectTheFourCells(const TileMap& map) {
  const MapLayer& ground = map.layer("ground");
  EXPECT_EQ(ground.tile({0, 0}), MapTile{1});
  EXPECT_FALSE(ground.tile({1, 0}));
  EXPECT_EQ(ground.tile({0, 1}), (MapTile{.id = 3, .flipX = true}));
  EXPECT_EQ(ground.tile({1, 1}), MapTile{4});
  EXPECT_FALSE(ground.tile({-1, 1}));
}

// The base64 was made with Python's zlib and gzip modules, and the zstd program.
TEST(MapReader, ReadsEveryEncodingInXmlAndJson) {
  const MapFiles files;
  for (const auto& [compression, data] :
       std::vector<std::pair<std::string, std::string>>{{"", "AQAAAAAAAAADAACABAAAAA=="},
                                                        {"zlib", "eJxjZIAAZgaGBhYgDQACyACJ"},
                                                        {"gzip", "H4sIAAAAAAACA2NkgABmBoYGFiANAOL62PIQAAAA"},
                                                        {"zstd", "KLUv/QRYgQAAAQAAAAAAAAADAACABAAAAB6yNPM="}}) {
    SCOPED_TRACE(compression);
    std::string xml = R"(<layer name="ground"><data encoding="base64" compression=")" + compression;
    expectTheFourCells(*files.load(xml.append("\">\n  ").append(data).append("\n</data></layer>")));
    std::string json = R"("encoding":"base64","compression":")" + compression;
    expectTheFourCells(*loadMap(files.write("m.tmj", jsonMap(json.append(R"(","data":")").append(data) += '"'))));
  }
  expectTheFourCells(*files.load(csvLayer("\r\n1,0,\r\n<!-- a note -->2147483651,4\r\n")));
  expectTheFourCells(*files.load(
      R"(<layer name="ground"><data><tile gid="1"/><tile/><tile gid="2147483651"/><tile gid="4"/></data></layer>)"));
  expectTheFourCells(*loadMap(files.write("m.tmj", jsonMap(R"("data":[1,0,2147483651,4])"))));
}

TEST(MapReader, TakesAByteOrderMarkBackslashesParentFoldersAndAnyScript) {
  const MapFiles files;
  files.write("Jörg/絵.tsj", R"({"tilewidth":4,"tileheight":4,"image":"..\\tiles.png"})");
  std::string json = "\xef\xbb\xbf\r\n" + jsonMap(R"("data":[1,0,2147483651,4])");
  json.replace(json.find("tiles.tsx"), 9, R"(..\\絵.tsj)");
  expectTheFourCells(*loadMap(files.write("Jörg/セーブ データ/一.json", json)));
}

TEST(MapReader, AnInfiniteMapHoldsChunksFarApart) {
  const TileMap map = *MapFiles().load(
      R"(<layer name="ground"><data encoding="csv"><chunk x="-17" y="-1" width="2" height="1">1,2</chunk>)"
      R"(<chunk x="9000000" y="9000000" width="1" height="1">3</chunk></data></layer>)"
      R"(<layer name="blank"><data encoding="csv"/></layer>)",
      R"(infinite="1")");
  EXPECT_EQ(map.layer("ground").tile({-16, -1}).id, 2);
  EXPECT_EQ(map.layer("ground").tile({9'000'000, 9'000'000}).id, 3);
  EXPECT_EQ(map.cells(), (CellRange{-17, -1, 9'000'018, 9'000'002}));
  EXPECT_EQ(map.bounds().x, -68);
}

TEST(MapReader, GroupsPassTheirSettingsDown) {
  const TileMap map = *MapFiles().load(
      R"(<group offsetx="4" opacity="0.5" tintcolor="#80ff0000" parallaxx="0.5" visible="0"><group offsety="3">)" +
      csvLayer("1,1,1,1", R"(offsetx="1" opacity="0.5" parallaxx="3")") + "</group></group>");
  const MapLayer& ground = map.layer("ground");
  EXPECT_EQ(ground.group, 1);
  EXPECT_EQ(ground.offset, (Vec2{5, 3}));
  EXPECT_EQ(ground.opacity, 0.25);
  EXPECT_EQ(ground.tint, Color(255, 0, 0, 128));
  EXPECT_EQ(ground.parallax, (Vec2{1.5, 1}));
  EXPECT_FALSE(ground.visible);
}

TEST(MapReader, PropertiesAreTheSameFromXmlAndJson) {
  const MapFiles files;
  const TileMap xml = *files.load(R"(<properties><property name="lives" type="int" value="3000000"/>
    <property name="dark" type="bool" value="true"/><property name="sky" type="color" value="#80102030"/>
    <property name="music" type="file" value="a.ogg"/><property name="note">one&#10;two</property>
    <property name="stats" type="class"><properties><property name="speed" type="float" value="1.5"/></properties>
    </property></properties>)");
  const TileMap json = *loadMap(files.write("m.tmj", jsonMap(R"("type":"group","properties":[
    {"name":"lives","type":"int","value":3000000},{"name":"dark","type":"bool","value":true},
    {"name":"sky","type":"color","value":"#80102030"},{"name":"music","type":"file","value":"a.ogg"},
    {"name":"note","type":"string","value":"one\ntwo"},{"name":"stats","type":"class","value":{"speed":1.5}}])")));
  const MapProperties& properties = xml.properties();
  EXPECT_EQ(dumpState(properties), dumpState(json.layers()[0].properties));
  EXPECT_EQ(properties.number("lives"), 3e6);
  EXPECT_EQ(properties.number("stats.speed"), 1.5);
  EXPECT_TRUE(properties.flag("dark"));
  EXPECT_EQ(properties.color("sky"), Color(16, 32, 48, 128));
  EXPECT_EQ(properties.text("music"), files / "a.ogg");

  const WarningLog log;
  EXPECT_EQ(properties.number("absent", 7), 7);
  EXPECT_EQ(properties.number("note", 7), 7);
  EXPECT_TRUE(xml.layer("absent").objects.empty());
  EXPECT_THAT(log.messages(), ElementsAre(HasSubstr("not a number"), HasSubstr("no layer \"absent\"")));
}

TEST(MapReader, ReadsTheJsonOfOldVersions) {
  const MapFiles files;
  std::string json = jsonMap(R"("data":[1,0,0,2],"properties":{"depth":2})");
  json.replace(json.find(R"("source":"tiles.tsx")"), 20,
               R"("image":"tiles.png","tilewidth":4,"tileheight":4,"tileproperties":{"1":{"solid":"true"}},)"
               R"("tiles":{"1":{"type":"wall"}})");
  const TileMap map = *loadMap(files.write("m.json", json));
  EXPECT_EQ(map.layer("ground").properties.number("depth"), 2);
  EXPECT_TRUE(map.info({2}).properties.flag("solid"));
  EXPECT_EQ(map.info({2}).type, "wall");
}

TEST(MapObjects, AreOutlinedInMapPixels) {
  const TileMap map = *MapFiles().load(objectLayer(
      R"(<object id="1" name="door" class="exit" x="10" y="20" width="6" height="2" rotation="90"/>)"
      R"(<object id="2" x="1" y="1"><polygon points="0,0 4,-1 2,3"/></object><object id="3" x="5" y="6"><point/></object>)"
      R"(<object id="4" width="9" height="9"><text wrap="1">Hi</text></object>)",
      R"(offsetx="100")"));
  const MapObject& door = *map.findObject("door");
  EXPECT_EQ(door.type, "exit");
  EXPECT_EQ(door.bounds, (Rect{108, 20, 2, 6}));
  EXPECT_DOUBLE_EQ(door.rotation, pi / 2);
  EXPECT_THAT(map.findObject(2)->outline, ElementsAre(Vec2{101, 1}, Vec2{105, 0}, Vec2{103, 4}));
  EXPECT_EQ(map.findObject(3)->shape, MapShape::Point);
  EXPECT_EQ(map.findObject(4)->text, "Hi");
  EXPECT_EQ(map.findObject(5), nullptr);
}

TEST(MapObjects, OnAnIsometricMapLieOnTheGround) {
  const TileMap map = *MapFiles().load(objectLayer(R"(<object id="1" x="4" y="0" width="4" height="4"/>)"),
                                       R"(orientation="isometric" tilewidth="8")");
  EXPECT_EQ(map.findObject(1)->bounds, map.cellBounds({1, 0}));
  EXPECT_EQ(map.findObject(1)->position, (Vec2{12, 2}));
}

TEST(MapObjects, AFlippedTileKeepsItsBottomLeft) {
  const MapFiles files;
  files.write("tiles.png", pngOf(80, 80, texel));
  const TileMap map = *files.load(objectLayer(R"(<object id="1" gid="2147483987" x="10" y="20"/>)"));
  EXPECT_EQ(map.findObject(1)->tile, (MapTile{.id = 339, .flipX = true}));
  EXPECT_EQ(map.findObject(1)->bounds, (Rect{10, 16, 4, 4}));
}

TEST(MapObjects, InheritFromTheirTemplateAndThenTheirTile) {
  const MapFiles files;
  files.write("parts/other.tsx", R"(<tileset tilewidth="8" tileheight="4"><image source="../tiles.png"/>
    <tile id="1" type="coin"><properties><property name="a" value="tile"/><property name="b" value="tile"/></properties>
    <animation><frame tileid="0" duration="50"/></animation></tile></tileset>)");
  files.write("parts/coin.tx", R"(<template><tileset firstgid="1" source="other.tsx"/><object name="gold" gid="2"
    width="16" height="8"><properties><property name="b" value="template"/><property name="c" value="template"/>
    </properties></object></template>)");
  const TileMap map = *files.load(objectLayer(R"(<object template="parts/coin.tx" x="1" y="9" height="2">)"
                                              R"(<properties><property name="c" value="own"/></properties></object>)"));
  const MapObject& coin = *map.findObject("gold");
  EXPECT_EQ(coin.type, "coin");
  EXPECT_EQ(coin.bounds, (Rect{1, 7, 16, 2}));
  EXPECT_EQ(map.info(coin.tile).source, (Rect{8, 0, 8, 4}));
  EXPECT_EQ(map.info({map.info(coin.tile).animation.at(0).id}).source, (Rect{0, 0, 8, 4}));
  EXPECT_EQ(coin.properties.text("a"), "tile");
  EXPECT_EQ(coin.properties.text("b"), "template");
  EXPECT_EQ(coin.properties.text("c"), "own");
}

TEST(MapObjects, CollisionShapesFollowTheirTile) {
  const MapFiles files;
  files.writeTileset(R"(<tile id="0"><objectgroup><object x="0" y="1" width="1" height="3"/></objectgroup></tile>)");
  const TileMap map = *files.load(csvLayer("1,2147483649,536870913,2", R"(offsety="10")") +
                                  objectLayer(R"(<object id="1" gid="1" x="0" y="8" width="8" height="8"/>)"));
  const MapLayer& ground = map.layer("ground");
  EXPECT_EQ(map.shapes(ground, {0, 0}).at(0).bounds, (Rect{0, 11, 1, 3}));
  EXPECT_EQ(map.shapes(ground, {1, 0}).at(0).bounds, (Rect{7, 11, 1, 3}));
  EXPECT_EQ(map.shapes(ground, {0, 1}).at(0).bounds, (Rect{1, 14, 3, 1}));
  EXPECT_TRUE(map.shapes(ground, {1, 1}).empty());
  EXPECT_EQ(map.shapes(*map.findObject(1)).at(0).bounds, (Rect{0, 2, 2, 6}));
}

TEST(MapCells, APointBelongsToTheCellAroundIt) {
  for (const std::string shape :
       {R"(orientation="orthogonal")", R"(orientation="isometric")", R"(orientation="staggered")",
        R"(orientation="staggered" staggeraxis="x" staggerindex="even")",
        R"(orientation="hexagonal" hexsidelength="8")",
        R"(orientation="hexagonal" hexsidelength="16" staggeraxis="x")"}) {
    const TileMap map = *MapFiles().load("", shape + R"( tilewidth="32" tileheight="16")");
    for (int index = 0; index < 25; ++index) {
      const GridCell cell{index % 5 - 2, index / 5 - 2};
      for (const Vec2 nearCorner : {Vec2{15.5, 0}, Vec2{-15.5, 0}, Vec2{0, 7.5}, Vec2{0, -7.5}, Vec2{-7.5, -3.5}})
        ASSERT_EQ(map.cellAt(map.cellBounds(cell).center() + nearCorner), cell) << shape;
    }
  }
}

TEST(MapErrors, NameTheFileTheLayerOrLineAndTheCause) {
  const MapFiles files;
  const auto errorIn = [&](const std::string& contents, const std::string& attributes = "") {
    return files.errorOf(files.load(contents, attributes));
  };
  EXPECT_EQ(errorIn(csvLayer("1,2,3")), R"(map.tmx: layer "ground": the data is short: it has 3 of 4 tiles)");
  EXPECT_THAT(errorIn(csvLayer("1,2,3,4,1")), HasSubstr("too long"));
  EXPECT_THAT(errorIn(csvLayer("1,2,x,4")), HasSubstr(R"("x", which is not a tile id)"));
  EXPECT_THAT(errorIn(R"(<layer><data encoding="base64" compression="zlib">eJxjZGA=</data></layer>)"),
              HasSubstr("zlib data is damaged"));
  EXPECT_THAT(errorIn(objectLayer(R"(<object x="1,5"/>)")), HasSubstr(R"("x" must be a number)"));
  EXPECT_THAT(errorIn("\n\n<layer></group>"), HasSubstr("map.tmx: line 3: is not valid XML"));
  EXPECT_THAT(errorIn("", R"(orientation="round")"), HasSubstr(R"("round", which is not one of: orthogonal,)"));
  EXPECT_THAT(files.errorOf(loadMap(files / "tiles.tsx")), HasSubstr(R"(is not a Tiled map but a "tileset")"));

  EXPECT_THAT(errorIn(R"(<tileset firstgid="9" source="gone.tsx"/>)" + csvLayer("0,9,0,0")),
              HasSubstr("map.tmx: tileset: gone.tsx: cannot"));
  EXPECT_THAT(errorIn(R"(<tileset firstgid="9" source="."/>)"), HasSubstr("is not a file"));
  std::filesystem::remove(files / "tiles.png");
  EXPECT_THAT(errorIn(csvLayer("1,0,0,0")), HasSubstr("map.tmx: tileset: tiles.tsx: tiles.png: cannot read"));
}

TEST(MapFlaws, StaleCellsFramesAndObjectsGiveOneWarningAndTheRest) {
  const MapFiles files;
  const WarningLog log;
  files.writeTileset(
      R"(<tile id="0"><animation><frame tileid="7" duration="9"/><frame tileid="1" duration="9"/></animation></tile>)");
  const TileMap map = *files.load(csvLayer("1,2,5,99") + objectLayer(R"(<object name="door" x="3" y="4" gid="9"/>)"));
  EXPECT_EQ(map.layer("ground").tile({1, 0}).id, 2);
  EXPECT_FALSE(map.layer("ground").tile({0, 1}));
  EXPECT_EQ(map.info(map.layer("ground").tile({0, 0})).animation.size(), 1U);
  EXPECT_EQ(map.findObject("door")->position, (Vec2{3, 4}));
  EXPECT_THAT(log.messages(), ElementsAre(HasSubstr("has no tile 7, so that frame is left out; and 3 more")));
}

TEST(MapFlaws, AMissingFileIsAnErrorOnlyIfSomethingVisibleUsesIt) {
  const MapFiles files;
  const WarningLog log;
  const std::string absent =
      R"(<tileset firstgid="5" tilewidth="4" tileheight="4" tilecount="2"><image source="old.png"/><tile id="1" type="wall"/></tileset>)"
      R"(<tileset firstgid="7"><tile id="0"><image source="one.png"/></tile></tileset><tileset firstgid="9" source="gone.tsx"/>)";
  const std::string picture = R"(<image source="sky.png"/></imagelayer>)";
  const TileMap map =
      *files.load(absent + csvLayer("1,6,7,0", R"(visible="0")") + R"(<imagelayer visible="0">)" + picture);
  EXPECT_EQ(map.info(map.layer("ground").tile({1, 0})).type, "wall");
  EXPECT_THAT(log.messages(), ElementsAre(HasSubstr("old.png: cannot read")));
  EXPECT_THAT(files.errorOf(files.load(absent + csvLayer("1,6,0,0"))), HasSubstr("old.png: cannot read"));
  EXPECT_THAT(files.errorOf(files.load(absent + objectLayer(R"(<object gid="7"/>)"))),
              HasSubstr("one.png: cannot read"));
  EXPECT_THAT(files.errorOf(files.load("<imagelayer>" + picture)), HasSubstr("sky.png: cannot read"));
}

// As in Tiled, the grid is sheared, and a tile stands upright on the bottom left corner of its cell.
TEST(MapReader, AnObliqueMapShearsItsGridButNotItsTiles) {
  const MapFiles files;
  const TileMap map =
      *files.load(csvLayer("1,0,0,2") + objectLayer(R"(<object name="box" x="4" y="8" width="4" height="4"/>)"),
                  R"(orientation="oblique" skewx="2" skewy="1")");
  EXPECT_EQ(map.bounds(), (Rect{0, 0, 12, 10}));
  EXPECT_EQ(map.cellBounds({1, 1}), (Rect{6, 5, 6, 5}));
  EXPECT_EQ(map.cellAt({9, 7.5}), (GridCell{1, 1}));
  EXPECT_EQ(map.cellAt({0.5, 3}), (GridCell{-1, 0}));
  EXPECT_EQ(map.findObject("box")->bounds, (Rect{8, 9, 6, 5}));
  Canvas canvas(12, 10);
  map.draw(canvas);
  const ImageData pixels = canvas.getImageData(0, 0, 12, 10);
  EXPECT_EQ(pixels.pixel(2, 0), texel(0, 0));
  EXPECT_EQ(pixels.pixel(11, 8), texel(7, 3));
  EXPECT_EQ(pixels.pixel(7, 8).a, 0);
}

TEST(MapErrors, ACycleOfTemplatesIsRefused) {
  const MapFiles files;
  files.write("a.tx", R"(<template><object template="b.tx"/></template>)");
  files.write("b.tx", R"(<template><object template="./a.tx"/></template>)");
  EXPECT_THAT(files.errorOf(files.load(objectLayer(R"(<object id="1" template="a.tx"/>)"))),
              HasSubstr(R"(layer "things": object 1: a.tx: b.tx: ./a.tx: leads back to itself in a cycle)"));
}

TEST(MapErrors, AbsurdSizesAreRefusedBeforeTheyAreAllocated) {
  const MapFiles files;
  EXPECT_THAT(files.errorOf(files.load("", R"(width="4000000000")")), HasSubstr("from 0 to 1000000"));
  EXPECT_THAT(files.errorOf(files.load(csvLayer("1", R"(width="900000" height="900000")"))), HasSubstr("cells in all"));
  std::string nested;
  for (int depth = 0; depth < 100'000; ++depth) nested += "<group>";
  for (int depth = 0; depth < 100'000; ++depth) nested += "</group>";
  EXPECT_THAT(files.errorOf(files.load(nested)), HasSubstr("128 levels"));
  EXPECT_THAT(files.errorOf(loadMap(files.write("m.tmj", std::string(100'000, '[')))), HasSubstr("128 levels"));
}

}  // namespace
}  // namespace gesso::test
