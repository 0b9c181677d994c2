#include <gesso/canvas/image/image_file.hpp>

#include "canvas/encoding/data_url.hpp"
#include "canvas/encoding/gzip.hpp"
#include "canvas/svg/drawn.hpp"
#include "support/temp_folder.hpp"

namespace gesso::test {
namespace {

using testing::HasSubstr;

std::string errorOf(std::string_view file) { return decodeSvg(file, "bad.svg").error().message; }

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

/// Each link has `@` for its own number, and `$` for that of the next.
std::string chainOf(const std::string& link, int length) {
  std::string all;
  for (int i = 0; i < length; ++i) {
    for (const char c : link) all += c == '@' || c == '$' ? std::to_string(i + (c == '$')) : std::string(1, c);
  }
  return all;
}

TEST(SvgReader, TakesItsSizeFromWhatTheRootHas) {
  const std::pair<const char*, Vec2> roots[] = {{R"(width="1in" height="36pt")", {96, 48}},
                                                {R"(viewBox="5 5 40 10")", {40, 10}},
                                                {R"(viewBox="0,0,40,10" height="20")", {80, 20}},
                                                {R"(viewBox="0 0 40 10" width="100%" height="100%")", {40, 10}},
                                                {"", {400, 150}}};
  for (const auto& [attributes, size] : roots)
    EXPECT_EQ(decodeSvg(std::string("<svg ") + attributes + R"(><path d="M0 0h400v9z"/></svg>)", "a")->size(), size);
}

TEST(SvgReader, ReadsOtherSpellingsOfOneFile) {
  const std::string plain = svgAround(R"(<rect width="10" height="10" fill="red"/>)");
  std::string utf16 = "\xff\xfe";
  for (const char c : plain) utf16 += {c, '\0'};
  const std::string files[] = {
      "\xef\xbb\xbf" + plain,
      utf16,
      GzipWriter().compress(plain, true),
      R"(<s:svg xmlns:s="http://www.w3.org/2000/svg"><s:rect width=" 1e1px" height="10" fill="red"/><x:y/></s:svg>)",
      R"(<!DOCTYPE svg [<!ENTITY c "red"><!ENTITY s 'fill:&c;'>]><svg><rect width="10" height="10" style="&s;"/></svg>)",
      svgAround(R"(<defs><rect id="a b" width="10" height="10" fill="red"/></defs><use l:href="#a%20b"/>)")};
  const WarningLog log;
  for (const std::string& file : files) {
    Canvas canvas(100, 100);
    decodeSvg(file, "a")->draw(canvas);
    EXPECT_EQ(inkOf(canvas), 100) << file;
    EXPECT_EQ(colorAt(canvas, 5, 5), "#ff0000") << file;
  }
  EXPECT_THAT(log.messages(), testing::IsEmpty());
}

TEST(SvgReader, NamesEachFeatureThatItLeavesOutOnce) {
  const WarningLog log;
  const Canvas canvas = drawnFrom(R"x(<text>a</text><text>b</text><filter id="f"><feTurbulence/></filter>
      <rect width="10" height="10" filter="url(#f)" fill="rde" style="rx: 2px"><animate/></rect><title>t</title>)x");
  EXPECT_EQ(inkOf(canvas), 100);
  EXPECT_THAT(log.messages(), testing::UnorderedElementsAre("test.svg: <text> is left out", HasSubstr("<filter>"),
                                                            HasSubstr("animation"), HasSubstr("property rx"),
                                                            HasSubstr("fill=\"rde\"")));
}

TEST(SvgReader, ShowsAnEmbeddedImageAndOpensNoOtherFile) {
  const TempFolder folder;
  const ImageData pixels = imageOf(2, 2, [](int, int) { return Color("red"); }).toImageData();
  ASSERT_TRUE(savePng(pixels, folder / "other.png"));
  folder.write("other.svg", svgAround(R"(<rect id="r" width="50" height="50"/>)"));
  const std::string outside = R"(<image href="other.png" x="50"/><use href="other.svg#r"/>)";
  const std::string inside = R"(<image width="10" href=")" + pngDataUrl(encodePng(pixels)) + "\"/>";
  const WarningLog log;
  Canvas canvas(100, 100);
  loadSvg(folder.write("main.svg",
                       R"(<!DOCTYPE svg [<!ENTITY e SYSTEM "other.svg">]>)" + svgAround(outside + inside + "&e;")))
      ->draw(canvas);
  EXPECT_EQ(inkOf(canvas), 100);
  EXPECT_THAT(log.messages(), testing::AllOf(testing::SizeIs(3), testing::Each(HasSubstr("outside the file"))));
}

TEST(SvgReader, SaysWhyAFileIsNotSvg) {
  EXPECT_EQ(errorOf(""), "bad.svg: is empty");
  EXPECT_THAT(errorOf("plain words"), HasSubstr("bad.svg: is not SVG"));
  EXPECT_THAT(errorOf("<html/>"), HasSubstr("\"html\""));
  EXPECT_THAT(errorOf("<svg>\n<g>\n</svg>"), HasSubstr("bad.svg: line 3: is not valid XML"));
  EXPECT_THAT(errorOf(GzipWriter().compress(svgAround(""), true).substr(0, 20)), HasSubstr("gzip"));
}

TEST(SvgReader, RefusesEveryKindOfCycle) {
  for (
      const char* body :
      {R"(<use id="a" href="#a"/>)", R"(<g id="a"><g><use href="#a"/></g></g>)",
       R"x(<clipPath id="a" clip-path="url(#a)"/><path d="M0 0h9v9z" clip-path="url(#a)"/>)x",
       R"x(<mask id="a"><path d="M0 0h9v9z" mask="url(#a)"/></mask><path d="M0 0h9v9z" mask="url(#a)"/>)x",
       R"x(<linearGradient id="a" href="#b"/><radialGradient id="b" href="#a"/><path d="M0 0h9v9z" fill="url(#a)"/>)x",
       R"x(<g fill="url(#a)"><pattern id="a" width="1" height="1"><path d="M0 0h9v9z"/></pattern><path d="M0 0h9v9z"/></g>)x",
       R"x(<g marker-end="url(#a)"><marker id="a"><path d="M0 0h9"/></marker><path d="M0 0h9"/></g>)x"})
    EXPECT_THAT(errorOf(svgAround(body)), testing::AllOf(HasSubstr("bad.svg: line 1: <"), HasSubstr("cycle"))) << body;
  EXPECT_THAT(errorOf(R"(<!DOCTYPE svg [<!ENTITY a "&b;"><!ENTITY b "&a;">]><svg/>)"), HasSubstr("cycle"));
}

TEST(SvgReader, RefusesWhatGrowsPastItsLimits) {
  const std::string uses = "<defs>" + chainOf(R"(<g id="n@">)" + repeated(R"(<use href="#n$"/>)", 10) + "</g>", 9);
  const std::string useFirst = R"(</defs><use href="#n0"/>)";
  const std::pair<std::string, const char*> files[] = {
      {"<!DOCTYPE svg [" + chainOf("<!ENTITY e@ '" + repeated("&e$;", 10) + "'>", 10) + "]><svg/>", "16 MiB"},
      {svgAround(repeated("<g>", 100'000) + repeated("</g>", 100'000)), "128 elements deep"},
      {svgAround(chainOf(R"(<use id="n@" href="#n$"/>)", 200)), "counting references"},
      {svgAround(uses + R"(<g id="n9"/>)" + useFirst), "500,000 elements"},
      {svgAround(uses + R"(<g id="n9" class=")" + std::string(1 << 20, 'x') + "\"/>" + useFirst), "128 MiB"},
      {svgAround("<style>" + repeated("g ", 15) + "{fill:red} a " + repeated("g ", 14) + "{fill:red}</style>" +
                 repeated("<g>", 100) + repeated("</g>", 100)),
       "128 MiB"},
      {svgAround(repeated(R"(<g opacity=".9">)", 25) + "<g/>" + repeated("</g>", 25)), "24 groups"},
      {svgAround(repeated(R"(<g opacity=".9"><g/></g>)", 20'001)), "20,000"},
      {GzipWriter().compress(std::string(65 << 20, ' '), true), "64 MiB"}};
  for (const auto& [file, limit] : files) EXPECT_THAT(errorOf(file), HasSubstr(limit));
}

}  // namespace
}  // namespace gesso::test
