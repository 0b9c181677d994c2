#include <gesso/sim/core/result.hpp>

#include <gtest/gtest.h>

#include "support/warning_log.hpp"

namespace gesso {
namespace {

TEST(Result, HoldsAValueOrAnError) {
  const Result<int> good = 7;
  const Result<int> bad = Error{"hero.png: not found"};
  EXPECT_TRUE(good);
  EXPECT_EQ(*good, 7);
  EXPECT_FALSE(bad);
  EXPECT_EQ(bad.error().message, "hero.png: not found");
}

TEST(Result, ReadingAFailureStopsWithItsMessage) {
  const Result<int> bad = Error{"hero.png: not found"};
  EXPECT_DEATH(static_cast<void>(*bad), "hero.png: not found");
}

TEST(Warning, EachMessageIsGivenOnce) {
  const test::WarningLog log;
  for (const char* message : {"a", "b", "a"}) warnOnce(message);
  EXPECT_EQ(log.messages(), (std::vector<std::string>{"a", "b"}));
}

TEST(Warning, AFloodOfDistinctMessagesStopsAtTheLimit) {
  const test::WarningLog log;
  for (int i = 0; i < 5000; ++i) warnOnce(std::to_string(i));
  EXPECT_EQ(log.messages().size(), 1000);
}

}  // namespace
}  // namespace gesso
