// Gives `gesso render` files that ask for absurd amounts of work. Each must be drawn or refused, as listed, within ten
// seconds of CPU time and 1 GB. Exits with 1 if one is not. An argument picks the cases whose names contain it.

#include <functional>

#include "canvas/encoding/gzip.hpp"
#include "child.hpp"
#include "support/map_files.hpp"

namespace {

using namespace gesso;

using Writer = std::function<void(std::ostream&)>;

struct Case {
  const char* name;
  int status;
  Writer write;
};

constexpr int drawn = 0;
constexpr int refused = 1;
constexpr const char* traceStart = R"({"format":"canvas-trace","version":1,"width":1280,"height":720,"frames":[[)";

/// Files are written piece by piece, since this program's peak memory counts towards its children's.
Writer repeating(const std::string& before, const std::string& piece, int times, const std::string& after) {
  return [=](std::ostream& file) {
    file << before;
    for (int i = 0; i < times; ++i) file << piece;
    file << after;
  };
}

Writer calls(const std::string& list) { return repeating(traceStart + list, "", 0, "]]}"); }

Writer repeatedCalls(const std::string& first, const std::string& each, int times, const std::string& last) {
  return repeating(traceStart + first, each, times, last + "]]}");
}

/// A scribble of a million segments, each up to `reach` pixels long.
Writer scribble(int reach, const std::string& last) {
  return [=](std::ostream& file) {
    file << traceStart;
    std::uint32_t state = 1;
    const auto move = [&](int from, int size) {
      state = state * 1664525 + 1013904223;
      return (std::abs(from + static_cast<int>(state >> 8) % (2 * reach + 1) - reach) + size) % size;
    };
    for (int i = 0, x = 640, y = 360; i < 1'000'000; ++i) {
      x = move(x, 1280);
      y = move(y, 720);
      file << R"(["lineTo",)" << x << ',' << y << "],";
    }
    file << last << "]]}";
  };
}

/// Unzips to `start` and then 4 GiB of `piece`, as gzip members one after another.
Writer gzipBomb(const std::string& start, const std::string& piece) {
  return [=](std::ostream& file) {
    std::string block;
    while (block.size() < 1 << 20) block += piece;
    repeating(GzipWriter().compress(start, true), GzipWriter().compress(block, true), 4096, "")(file);
  };
}

Writer mapOf(const std::string& attributes, const std::string& piece, int times, const std::string& last) {
  return repeating("<map " + attributes + R"( orientation="orthogonal" tilewidth="4" tileheight="4">)" +
                       R"(<tileset firstgid="1" source="tiles.tsx"/>)",
                   piece, times, last + "</map>");
}

std::vector<Case> allCases() {
  const std::string square = R"(["fillRect",100,100,900,500])";
  const std::string text = R"(["fillText","Wg 日🙂",0,700],["strokeText","Wg 日🙂",0,700])";
  const std::string curve = R"(["moveTo",0,0],["bezierCurveTo",3000,0,-2000,700,1280,720],["stroke"])";
  std::string groupEnds;
  for (int i = 0; i < 100'000; ++i) groupEnds += "</group>";
  return {
      {"shadow blur of 1e9", drawn, calls(R"(["shadowColor=","red"],["shadowBlur=",1e9],)" + square)},
      {"filter blur of 1e9", drawn, calls(R"x(["filter=","blur(1e9px)"],)x" + square)},
      {"12 blurs of 2000", drawn, repeatedCalls(R"(["filter=",")", "blur(2000px) ", 12, "\"]," + square)},
      {"1e6 blurs of 2000", drawn, repeatedCalls(R"(["filter=",")", "blur(2000px) ", 1'000'000, "\"]," + square)},
      {"font size of 1e9", drawn, calls(R"(["font=","1e9px serif"],)" + text)},
      {"font scaled by 1e9", drawn, calls(R"(["scale",1e9,1e9],["translate",0,-700],)" + text)},
      {"60,000 huge letters", drawn,
       repeatedCalls(R"(["font=","9000px serif"],["fillText",")", "W", 60'000, R"(",0,700,1280])")},
      {"line width of 1e9", drawn, calls(R"(["lineWidth=",1e9],["lineJoin=","round"],["lineCap=","round"],)" + curve)},
      {"dashes of 1e-6", drawn, calls(R"(["setLineDash",[1e-6,1e-6]],)" + curve)},
      {"dashes 1e9 wide", drawn, calls(R"(["setLineDash",[1,1]],["lineWidth=",1e9],["lineCap=","round"],)" + curve)},
      {"dashes 1e15 long", drawn,
       calls(R"(["setLineDash",[4,4]],["moveTo",-1e15,50],["lineTo",1e15,60],["arc",0,1e15,1e15,0,7],["stroke"])")},
      {"100,000 saves", drawn, repeatedCalls("", R"(["save"],)", 100'000, square)},
      {"100,000 saves with clips", drawn,
       repeatedCalls(R"(["arc",640,360,300,0,7],)", R"(["save"],["clip"],)", 100'000, square)},
      {"1e6 short segments filled", drawn, scribble(9, R"(["fill"])")},
      {"1e6 short segments stroked", drawn, scribble(9, R"(["lineWidth=",3],["lineJoin=","round"],["stroke"])")},
      {"1e6 long segments filled", drawn, scribble(600, R"(["fill"])")},
      {"1e6 long segments stroked", drawn, scribble(600, R"(["stroke"])")},
      {"1e6 long segments dashed", drawn, scribble(600, R"(["setLineDash",[2,2]],["stroke"])")},
      {"gzip bomb of spaces", refused, gzipBomb(traceStart, " ")},
      {"gzip bomb of calls", refused, gzipBomb(traceStart, R"(["fill"],)")},
      {"gzip bomb of numbers", refused, gzipBomb(R"({"unknown":[)", "0,")},
      {"2e7 ignored numbers", refused, repeating(R"({"format":"canvas-trace","unknown":[)", "0,", 20'000'000, "0]}")},
      {"deep trace", refused, repeatedCalls("", "[", 10'000'000, "")},
      {"deep sheet", refused, repeating(R"({"frames":)", "[", 10'000'000, "")},
      {"deep map", refused, mapOf(R"(width="1" height="1")", "<group>", 100'000, groupEnds)},
      {"map of 1e12 cells", refused, mapOf(R"(width="1000000" height="1000000")", "", 0, test::csvLayer("1"))},
      {"map of 3e6 layers", refused, mapOf(R"(width="1" height="1")", "<group/>", 3'000'000, "")},
      {"sheet of 2e6 frames", refused,
       repeating(R"({"meta":{"image":"tiles.png"},"frames":[)", R"({"frame":{"x":0,"y":0,"w":1,"h":1}},)", 2'000'000,
                 "{}]}")},
  };
}

}  // namespace

int main(int argc, char** argv) {
  const test::MapFiles folder;
  bool met = true;
  for (const Case& each : allCases()) {
    if (argc > 1 && std::string_view(each.name).find(argv[1]) == std::string_view::npos) continue;
    std::ofstream file(folder / "input", std::ios::binary);
    each.write(file);
    file.close();
    const bench::Cost cost =
        bench::runChild({GESSO_TOOL, "render", folder / "input", "-o", folder / "out.png"}, folder / "errors");
    const bool fine = cost.status == each.status && cost.cpuSeconds < 10 && cost.megabytes < 1000;
    const std::string errors = folder.read("errors");
    std::printf("%-4s %-28s exit %d %5.1f s %4.0f MB  %s\n", fine ? "ok" : "MISS", each.name, cost.status,
                cost.cpuSeconds, cost.megabytes, errors.substr(0, errors.find('\n')).c_str());
    std::fflush(stdout);
    met &= fine;
  }
  return met ? 0 : 1;
}
