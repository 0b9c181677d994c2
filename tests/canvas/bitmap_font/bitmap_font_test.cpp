// The layouts of the files are those of AngelCode's "File format", and of Truevision's TGA specification.

#include <gmock/gmock.h>
#include <gesso/sim/state/state.hpp>

#include "sim/core/bytes.hpp"
#include "support/pixel_font.hpp"
#include "support/warning_log.hpp"
#include "system/file.hpp"

namespace gesso::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view textForm =
    R"(info face="Two Words" size=-3 bold=0 italic=0 charset="" unicode=1 padding=0,0,0,0
common lineHeight=4 base=3 scaleW=4 scaleH=3 pages=2 packed=0 alphaChnl=0 redChnl=4 greenChnl=4 blueChnl=4
page id=0 file="page 0.png"
page id=1 file="page 1.png"
chars count=2
char id=76   x=1  y=0  width=2  height=3  xoffset=0  yoffset=0  xadvance=3  page=0  chnl=15
char id=8364 x=0  y=1  width=3  height=2  xoffset=-1 yoffset=2  xadvance=4  page=1  chnl=15
kernings count=1
kerning first=8364 second=76 amount=-1
)";

/// "L€L": the second letter starts at 3 - 1, and the third at 3 + 4 - 1.
const Rows sampleRows = {"#.....#..",  //
                         "#.....#..",  //
                         "#####.##.",  //
                         "...#....."};

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result(text);
  EXPECT_NE(result.find(from), std::string::npos) << from;
  for (std::size_t at = 0; (at = result.find(from, at)) != std::string::npos; at += to.size())
    result.replace(at, from.size(), to);
  return result;
}

std::string packedNumbers(std::initializer_list<std::pair<int, int>> valuesAndSizes) {
  ByteWriter writer;
  for (const auto& [value, size] : valuesAndSizes) writer.fixed(static_cast<std::uint32_t>(value), size);
  return std::string(os::asText(writer.bytes));
}

std::string binaryForm() {
  using namespace std::string_literals;
  const auto block = [](int type, const std::string& body) {
    return packedNumbers({{type, 1}, {static_cast<int>(body.size()), 4}}) + body;
  };
  const auto letter = [](int id, int x, int y, int width, int height, int left, int top, int advance, int page) {
    return packedNumbers(
        {{id, 4}, {x, 2}, {y, 2}, {width, 2}, {height, 2}, {left, 2}, {top, 2}, {advance, 2}, {page, 1}, {15, 1}});
  };
  return "BMF\3" +
         block(1,
               packedNumbers({{-3, 2}, {0x40, 1}, {0, 1}, {100, 2}, {1, 1}, {0, 4}, {0, 2}, {0, 1}}) + "Two Words\0"s) +
         block(2, packedNumbers({{4, 2}, {3, 2}, {4, 2}, {3, 2}, {2, 2}, {0, 1}, {0, 1}, {4, 1}, {4, 1}, {4, 1}})) +
         block(3, "page 0.png\0page 1.png\0"s) +
         block(4, letter(76, 1, 0, 2, 3, 0, 0, 3, 0) + letter(8364, 0, 1, 3, 2, -1, 2, 4, 1)) +
         block(5, packedNumbers({{8364, 4}, {76, 4}, {-1, 2}}));
}

std::string targaHeader(int type, int width, int height, int depth, int order) {
  return packedNumbers({{0, 2}, {type, 1}, {0, 4}, {0, 1}, {0, 4}, {width, 2}, {height, 2}, {depth, 1}, {order, 1}});
}

class BmFont : public testing::Test {
 protected:
  BmFont() {
    writePage("page 0.png", pixelsOfRows({".#.#", ".#.#", ".###"}));
    writePage("page 1.png", pixelsOfRows({"####", "###.", ".#.."}));
  }

  void writePage(std::string_view name, const ImageData& pixels) const { EXPECT_TRUE(savePng(pixels, folder / name)); }
  Result<Font> load(std::string_view contents) {
    return loadBitmapFont(folder.write(std::to_string(++files) + ".fnt", contents));
  }
  std::string errorOf(std::string_view contents) {
    const Result<Font> font = load(contents);
    return font ? "" : font.error().message;
  }

  Rows drawn(std::string_view contents, std::string_view text = "L€L", int width = 9, int height = 4) {
    const Result<Font> font = load(contents);
    if (!font) return {font.error().message};
    Canvas canvas = canvasWith(*font, width, height);
    canvas.fillText(text, 0, 0);
    return rowsOf(canvas);
  }

  /// A font whose "A" is the first three pixels of `page`, in red.
  Rows drawnInRed(const std::string& page, const std::string& info, const std::string& common, int chnl = 15) {
    const Result<Font> font =
        load("info size=1 " + info + "\ncommon lineHeight=1 base=1 " + common + "\npage id=0 file=" + page +
             "\nchar id=65 x=0 y=0 width=3 height=1 xadvance=3 chnl=" + std::to_string(chnl));
    if (!font) return {font.error().message};
    Canvas canvas = canvasWith(*font, 3, 1);
    canvas.setFillStyle("red");
    canvas.fillText("A", 0, 0);
    return rowsOf(canvas);
  }
  Rows drawnInRed(std::array<Color, 3> colors, const std::string& info, const std::string& common, int chnl = 15) {
    ImageData page(3, 1);
    for (int x = 0; x < 3; ++x) page.setPixel(x, 0, colors[x]);
    writePage("channels.png", page);
    return drawnInRed("channels.png", info, common, chnl);
  }

  TempFolder folder;
  int files = 0;
};

TEST_F(BmFont, TheTextFormGivesPagesOffsetsKerningAndMetrics) {
  EXPECT_EQ(drawn(textForm), sampleRows);
  const Font font = *load(textForm);
  EXPECT_EQ(font.family(), "Two Words");
  EXPECT_EQ(font.pixelSize(), 3);
  Canvas canvas(1, 1);
  canvas.setFont(font.css(6));
  const TextMetrics metrics = canvas.measureText("L€L");
  EXPECT_EQ(metrics.width, 2 * 9);
  EXPECT_EQ(metrics.fontBoundingBoxAscent, 2 * 3);
  EXPECT_EQ(metrics.fontBoundingBoxDescent, 2 * 1);
  EXPECT_EQ(metrics.actualBoundingBoxRight, 2 * 8);
  canvas.setFontKerning("none");
  EXPECT_EQ(canvas.measureText("L€L").width, 2 * 10);
}

TEST_F(BmFont, TheXmlAndBinaryFormsGiveTheSame) {
  EXPECT_EQ(drawn(R"(<?xml version="1.0"?>
    <font><info face="A &amp; B" size="3" unicode="true"/><common lineHeight="4" base="3" packed="false"/>
      <pages><page id="1" file="page 1.png"/><page id="0" file="page 0.png"/></pages>
      <chars><char id="76" x="1" y="0" width="2" height="3" xoffset="0" yoffset="0" xadvance="3" page="0"/>
        <char id="8364" x="0" y="1" width="3" height="2" xoffset="-1" yoffset="2" xadvance="4" page="1"/></chars>
      <kernings><kerning first="8364" second="76" amount="-1"/></kernings></font>)"),
            sampleRows);
  EXPECT_EQ(drawn(binaryForm()), sampleRows);
  EXPECT_EQ(load(binaryForm())->family(), "Two Words");
  EXPECT_EQ(load(binaryForm())->pixelSize(), 3);
}

TEST_F(BmFont, TheHabitsOfToolsAndEditorsChangeNothing) {
  const WarningLog log;
  EXPECT_EQ(drawn("\xef\xbb\xbf" + replaced(textForm, "\n", "\r\n")), sampleRows);
  EXPECT_EQ(drawn(replaced(textForm, "char id", R"(char letter=""" other=" " id)")), sampleRows);
  EXPECT_EQ(drawn(replaced(textForm, "chnl=15", "chnl=0")), sampleRows);
  EXPECT_EQ(drawn(replaced(textForm, "xadvance=3", "xadvance=2.9")), sampleRows);
  EXPECT_EQ(drawn(replaced(textForm, "file=\"", "file=\".\\")), sampleRows);
  EXPECT_EQ(drawn(replaced(textForm, "file=\"", R"(file="C:\Users\Bob\)")), sampleRows);
  EXPECT_EQ(drawn(replaced(textForm, "file=\"", "file=\"/home/bob/")), sampleRows);
  EXPECT_EQ(drawn(replaced(textForm, "count=2", "count=3")), sampleRows);
  EXPECT_EQ(drawn(replaced(textForm, "count=2", "count=1\nmetadata of=\"a tool\"")), sampleRows);
  EXPECT_EQ(drawn(replaced(replaced(textForm, "8364", "128"), "\"\" unicode=1", "\"ANSI\" unicode=0")), sampleRows);
  EXPECT_THAT(log.messages(), ElementsAre());
}

TEST_F(BmFont, LettersTakeTheFillColourWhereverTheirChannelsKeepThem) {
  const Color clear(0, 0, 0, 0);
  const Color white(255, 255, 255);
  const Color black(0, 0, 0);
  EXPECT_EQ(drawnInRed({black, clear, black}, "", "alphaChnl=0 redChnl=3"), Rows{"r.r"});
  EXPECT_EQ(drawnInRed({white, black, white}, "", "alphaChnl=4 redChnl=0"), Rows{"r.r"});
  EXPECT_EQ(drawnInRed({Color(255, 255, 255, 0), clear, clear}, "", "alphaChnl=3 redChnl=0"), Rows{"r.."});
  EXPECT_EQ(drawnInRed({Color(0, 255, 0), black, black}, "", "alphaChnl=4 greenChnl=0"), Rows{"r.."});
  // An outline stays black, in channels of its own or in the lower half of one.
  EXPECT_EQ(drawnInRed({white, black, clear}, "outline=1", "alphaChnl=1 redChnl=0"), Rows{"rk."});
  EXPECT_EQ(drawnInRed({white, Color(127, 127, 127), black}, "outline=1", "alphaChnl=2"), Rows{"rk."});
  const std::array packed{Color(255, 0, 0, 0), Color(0, 255, 0, 255), Color(0, 0, 255, 255)};
  EXPECT_EQ(drawnInRed(packed, "", "packed=1", 4), Rows{"r.."});
  EXPECT_EQ(drawnInRed(packed, "", "packed=1", 2), Rows{".r."});
  EXPECT_EQ(drawnInRed(packed, "", "packed=1", 1), Rows{"..r"});
  EXPECT_EQ(drawnInRed(packed, "", "packed=1", 8), Rows{".rr"});
}

TEST_F(BmFont, PagesMayBeTga) {
  using namespace std::string_literals;
  folder.write("grey.tga", targaHeader(3, 3, 2, 8, 0x20) + "\xff\0\xff\0\0\0"s);
  EXPECT_EQ(drawnInRed("grey.tga", "", ""), Rows{"r.r"});
  // From the bottom up: three clear pixels in a run, then two white, then a clear one by itself.
  const std::string runs = targaHeader(10, 3, 2, 32, 8) + "\x82\0\0\0\0\x81\xff\xff\xff\xff\0\0\0\0\0"s;
  folder.write("runs.TGA", runs);
  EXPECT_EQ(drawnInRed("runs.TGA", "", ""), Rows{"rr."});
  folder.write("cut.tga", runs.substr(0, runs.size() - 1));
  EXPECT_THAT(drawnInRed("cut.tga", "", "")[0], HasSubstr("cut.tga: ends inside the pixel data"));
}

TEST_F(BmFont, ItsOwnGlyphStandsForWhatItLacks) {
  EXPECT_EQ(drawn(replaced(textForm, "id=76", "id=-1"), "語", 3, 3), (Rows{"#..", "#..", "##."}));
}

TEST_F(BmFont, ACharacterOutsideItsPageIsCutOffAndReported) {
  const WarningLog log;
  EXPECT_EQ(drawn(replaced(textForm, "width=2", "width=9"), "L", 4, 3), (Rows{"#.#.", "#.#.", "###."}));
  EXPECT_THAT(log.messages(), ElementsAre(HasSubstr("reach out of page 0")));
}

TEST_F(BmFont, AnEnlargedPageAndMissingCharactersAreReported) {
  const WarningLog log;
  writePage("twice.png", ImageData(8, 6));
  EXPECT_TRUE(load(replaced(textForm, "page 1.png", "twice.png")));
  EXPECT_TRUE(load(replaced(textForm, "count=2", "count=95")));
  EXPECT_THAT(log.messages(), ElementsAre(HasSubstr("page 1 is 2 times the size"), HasSubstr("has 2 of the 95")));
}

TEST_F(BmFont, AnErrorNamesTheFileThePlaceAndTheCause) {
  EXPECT_THAT(errorOf(replaced(textForm, "x=1", "x=one")),
              HasSubstr("1.fnt: line 6: char has x=\"one\", which is not a number"));
  EXPECT_THAT(errorOf(replaced(textForm, "xadvance=4", "")), HasSubstr("line 7: char has no xadvance"));
  EXPECT_THAT(errorOf(replaced(textForm, "height=3", "height=1e9")), HasSubstr("out of range"));
  EXPECT_THAT(errorOf(replaced(textForm, "page=1", "page=2")), HasSubstr("page 2 has characters but names no file"));
  EXPECT_THAT(errorOf(replaced(textForm, "page 1.png", "lost.png")),
              AllOf(HasSubstr("fnt: page 1"), HasSubstr("lost.png")));
  EXPECT_THAT(errorOf("<font>\n<info></font>"), HasSubstr("line 2: is not valid XML"));
  EXPECT_THAT(errorOf("{\"chars\": []}"), HasSubstr("is not a BMFont file"));
  EXPECT_THAT(errorOf("BMF\2"), HasSubstr("version 2"));
  EXPECT_THAT(errorOf(binaryForm().substr(0, 40)), HasSubstr("byte 33: block 2 goes on past the end"));
  std::string crowded = "common lineHeight=1\n";
  for (int id = 0; id <= 65536; ++id) crowded += "char id=1 x=0 y=0 width=0 height=0 xadvance=1\n";
  EXPECT_THAT(errorOf(crowded), HasSubstr("limit of 65,536 characters"));
  writePage("tall.png", ImageData(1, 30000));
  std::string tall = "common lineHeight=1\npage file=tall.png\n";
  for (int id = 0; id < 200; ++id) tall += "char id=1 x=0 y=0 width=1 height=30000 xadvance=1\n";
  EXPECT_THAT(errorOf(tall), HasSubstr("its letters are over the limit"));
  EXPECT_THAT(loadFont(folder.write("a.fnt", textForm)).error().message, HasSubstr("loadBitmapFont"));
}

TEST_F(BmFont, EachOfTwoWithOneNameIsStillChosenByItsOwnCss) {
  const Font narrow = *load(textForm);
  const Font wide = *load(replaced(textForm, "xadvance=3", "xadvance=7"));
  EXPECT_EQ(canvasWith(narrow, 1, 1).measureText("L").width, 3);
  EXPECT_EQ(canvasWith(wide, 1, 1).measureText("L").width, 7);
}

using GridFont = BmFont;

TEST_F(GridFont, CellsFollowTheMarginTheSpacingAndTheCharacters) {
  writePage("grid.png", pixelsOfRows({"bbbbbbb", "bkbbkkb", "bbbbbbb", "bbkbbbb", "bbbbbbb"}));
  const Font font = *loadGridFont(folder / "grid.png",
                                  {.cellWidth = 2, .cellHeight = 1, .characters = "a\né", .margin = 1, .spacing = 1});
  EXPECT_EQ(font.family(), "grid");
  Canvas canvas = canvasWith(font, 8, 1);
  canvas.fillText("aé a", 0, 0);
  EXPECT_EQ(rowsOf(canvas), Rows{"#..#..#."});
}

TEST_F(GridFont, IsAsciiFromTheSpaceOnUnlessToldOtherwise) {
  writePage("ascii.png", pixelsOfRows({".r", "gb"}));
  Canvas canvas = canvasWith(*loadGridFont(folder / "ascii.png", {.cellWidth = 1, .cellHeight = 1}), 4, 1);
  canvas.fillText("#\" !", 0, 0);
  EXPECT_EQ(rowsOf(canvas), Rows{"bg.r"});
}

TEST_F(GridFont, CellsThatLeaveInkOverAreReported) {
  const WarningLog log;
  writePage("padded.png", pixelsOfRows({".#.#.", "#.#..", "....."}));
  EXPECT_TRUE(loadGridFont(folder / "padded.png", {.cellWidth = 2, .cellHeight = 2}));
  EXPECT_THAT(log.messages(), ElementsAre());
  EXPECT_TRUE(loadGridFont(folder / "padded.png", {.cellWidth = 3, .cellHeight = 2}));
  EXPECT_THAT(log.messages(), ElementsAre(HasSubstr("has ink beyond its last whole cells of 3 x 2")));
}

TEST_F(GridFont, OptionsThatDoNotFitAreRefused) {
  const auto refusal = [&](const GridFontOptions& options) {
    return loadGridFont(folder / "page 0.png", options).error().message;
  };
  EXPECT_THAT(refusal({}), HasSubstr("page 0.png: is too small for cells of 8 x 8"));
  EXPECT_THAT(refusal({.cellWidth = 0}), HasSubstr("cellWidth"));
  EXPECT_THAT(refusal({.descent = 9}), HasSubstr("descent"));
  EXPECT_THAT(refusal({.cellWidth = 2, .cellHeight = 3, .characters = "abc"}),
              HasSubstr("has 2 cells of 2 x 3, but its characters need 3"));
}

TEST_F(GridFont, ASaveLoadsItAgainFromItsFile) {
  const Font font = *loadGridFont(folder / "page 0.png", {.family = "Saved", .cellWidth = 2, .cellHeight = 3});
  // Under a name that this run has not loaded, so it cannot just be found.
  const Result<Font> again = deserializeState<Font>(replaced(serializeState(font), "Saved", "Again"), "save");
  ASSERT_TRUE(again) << again.error().message;
  EXPECT_EQ(again->family(), "Again");
  Canvas canvas = canvasWith(*again, 2, 3);
  canvas.fillText("!", 0, 0);
  EXPECT_EQ(rowsOf(canvas), (Rows{".#", ".#", "##"}));
}

}  // namespace
}  // namespace gesso::test
