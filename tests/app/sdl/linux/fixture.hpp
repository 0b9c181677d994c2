#pragma once

#include <gmock/gmock.h>
#include <gesso/canvas/image/image_file.hpp>

#include "support/program.hpp"

namespace gesso::test {

using testing::HasSubstr;

/// Runs the games of tests/probe in an empty folder.
class ProbeTest : public testing::Test {
 protected:
  Outcome probe(const Arguments& arguments) const {
    return runToEnd(Arguments{GESSO_PROBE} + arguments, folder.path());
  }

  /// The standard output of a headless run that must succeed.
  std::string headless(const Arguments& arguments) const {
    const Outcome outcome = probe(arguments + Arguments{"--headless"});
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return outcome.output;
  }

  ImageData picture(std::string_view name) const { return loadImage(folder / name)->toImageData(); }

  TempFolder folder;
};

/// Expects a failure with `status` whose message is one line that holds `text`.
inline void expectRefusal(const Outcome& outcome, int status, const std::string& text) {
  EXPECT_EQ(outcome.status, status) << text;
  EXPECT_THAT(outcome.errors, HasSubstr(text));
  EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
}

}  // namespace gesso::test
