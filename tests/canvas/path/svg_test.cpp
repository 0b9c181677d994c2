#include <gmock/gmock.h>

#include <cmath>
#include <sstream>

#include "canvas/path/path.hpp"
#include "support/warning_log.hpp"

namespace gesso {
namespace {

/// The path in absolute commands. An arc is given as its centre, its middle and its end.
std::string normalised(std::string_view svg) {
  const Path2D path(svg);
  const PathView view = PathAccess::view(path);
  std::ostringstream text;
  const auto write = [&](Vec2 point) {
    text << std::round(point.x * 100) / 100 + 0.0 << ',' << std::round(point.y * 100) / 100 + 0.0 << ' ';
  };
  const Vec2* points = view.points.data();
  for (const Verb verb : view.verbs) {
    text << "MLQCAZ"[static_cast<int>(verb)];
    if (verb == Verb::Arc) {
      const Arc arc = Arc::from(points);
      EXPECT_LT(length(arc.at(arc.start) - points[-1]), 1e-9);
      for (const Vec2 point : {arc.center, arc.at(arc.start + arc.sweep / 2), arc.at(arc.start + arc.sweep)})
        write(point);
    } else {
      for (int i = 0; i < pointCount(verb); ++i) write(points[i]);
    }
    points += pointCount(verb);
  }
  return text.str();
}

TEST(SvgPath, ReadsAbsoluteRelativeAndRepeatedCommands) {
  EXPECT_EQ(normalised("M1 2h10v10H0V5z"), "M1,2 L11,2 L11,12 L0,12 L0,5 Z");
  EXPECT_EQ(normalised("m1,1 2,0 0,2 z l5 5"), "M1,1 L3,1 L3,3 ZM1,1 L6,6 ");
  EXPECT_EQ(normalised(" M.5.5L1e1-2+3\n4"), "M0.5,0.5 L10,-2 L3,4 ");
}

TEST(SvgPath, SmoothCurvesMirrorOnlyTheirOwnKind) {
  EXPECT_EQ(normalised("M0 0c1 1 2 1 3 0s2-1 3 0"), "M0,0 C1,1 2,1 3,0 C4,-1 5,-1 6,0 ");
  EXPECT_EQ(normalised("M0 0Q1 1 2 0T4 0t2 0"), "M0,0 Q1,1 2,0 Q3,-1 4,0 Q5,1 6,0 ");
  EXPECT_EQ(normalised("M0 0Q1 1 2 0S3 3 4 0T6 0"), "M0,0 Q1,1 2,0 C2,0 3,3 4,0 Q4,0 6,0 ");
}

TEST(SvgPath, FlagsChooseAmongTheFourArcs) {
  EXPECT_EQ(normalised("M0 0A5 5 0 0 1 8 0"), "M0,0 A4,3 4,-2 8,0 ");
  EXPECT_EQ(normalised("M0 0A5 5 0 0 0 8 0"), "M0,0 A4,-3 4,2 8,0 ");
  EXPECT_EQ(normalised("M0 0A5 5 0 1 1 8 0"), "M0,0 A4,-3 4,-8 8,0 ");
  EXPECT_EQ(normalised("M0 0a5 5 0 108 0"), "M0,0 A4,3 4,8 8,0 ");
}

TEST(SvgPath, RadiiAreCorrectedAsTheStandardSays) {
  EXPECT_EQ(normalised("M0 0A-2 1 90 0 1 0 20"), "M0,0 A0,10 5,10 0,20 ");
  EXPECT_EQ(normalised("M0 0A0 5 0 0 1 8 0"), "M0,0 L8,0 ");
}

TEST(SvgPath, KeepsWhatComesBeforeAnErrorAndReportsIt) {
  const test::WarningLog log;
  for (const char* ending : {"L3", "X3 3", "L3 nan", "L1e99 0", "A1 1 0 2 0 5 5", "C1 2 3 4"}) {
    EXPECT_EQ(normalised(std::string("M0 0L1 1") + ending), "M0,0 L1,1 ") << ending;
    EXPECT_THAT(log.messages().back(), testing::HasSubstr(ending));
  }
  EXPECT_EQ(normalised("M0 0L1 1z2 2"), "M0,0 L1,1 Z");
  EXPECT_EQ(normalised("L1 1"), "");
}

}  // namespace
}  // namespace gesso
