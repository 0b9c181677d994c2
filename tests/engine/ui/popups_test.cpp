#include <gesso/engine/ui/popups.hpp>

#include "support/warning_log.hpp"

#include <gtest/gtest.h>

namespace gesso::test {
namespace {

std::string textsOf(const Popups& popups) {
  std::string texts;
  for (const PopupText& popup : popups.all()) texts += popup.text;
  return texts;
}

ImageData pictureOf(const Popups& popups, const Frame& frame, const PopupLook& look = {.outlineWidth = 0}) {
  Canvas canvas(60, 60);
  drawPopups(canvas, popups, frame, look);
  return canvas.toImage().toImageData();
}

TEST(Popups, EachLastsForItsDuration) {
  Popups popups;
  popups.add("a", {}, {.duration = 1});
  popups.add("b", {}, {.duration = 0.5});
  popups.update(0.25);
  EXPECT_EQ(textsOf(popups), "ab");
  popups.update(0.25);
  EXPECT_EQ(textsOf(popups), "a");
}

TEST(Popups, AtTheLimitTheOldestOfTheSmallestGivesWay) {
  Popups popups(3);
  popups.add("A", {}, {.scale = 2});
  for (const char* text : {"b", "c", "d"}) popups.add(text, {});
  EXPECT_EQ(textsOf(popups), "Acd");
}

TEST(Popups, HaveGoneSevenEighthsOfTheWayAtHalfTimeAlsoBetweenSteps) {
  Popups popups;
  popups.add("42", {30, 50}, {.color = "red", .duration = 1, .travel = {0, -16}});
  popups.update(0.25);
  popups.update(0.5);
  Canvas expected(60, 60);
  expected.setTextAlign(TextAlign::Center);
  expected.setFillStyle("red");
  expected.fillText("42", 30, 36);
  EXPECT_EQ(pictureOf(popups, {.alpha = 0.5}), expected.toImage().toImageData());
  EXPECT_NE(pictureOf(popups, {}), ImageData(60, 60));
  EXPECT_EQ(pictureOf(popups, {}, {.view = Rect{0, 0, 10, 10}}), ImageData(60, 60));
}

TEST(Popups, OneWithANumberOutOfRangeIsReportedAndLeftOut) {
  const WarningLog log;
  Popups popups;
  popups.add("a", {}, {.duration = 0});
  EXPECT_EQ(textsOf(popups), "");
  EXPECT_EQ(log.messages().size(), 1U);
}

}  // namespace
}  // namespace gesso::test
