#include "system/process.hpp"

#include <gmock/gmock.h>

#include "support/temp_folder.hpp"
#include "system/file.hpp"

namespace gesso::os {
namespace {

TEST(ChildProcess, GetsEachArgumentAsItWasGiven) {
  const test::TempFolder folder;
  std::vector<std::string> arguments{GESSO_ECHO, folder / "out"};
  std::string expected;
  for (const char* each : {"", "a b", "\"", R"(c:\end\)", R"(a b\)", R"(\\"x\")", "%PATH%", "$(x) & *", "tab\t."}) {
    arguments.emplace_back(each);
    expected += '[' + arguments.back() + ']';
  }
  const auto child = ChildProcess::start(arguments, {"GESSO_ECHO=set"});
  ASSERT_TRUE(child) << child.error().message;
  EXPECT_TRUE((*child)->write(asBytes("input")));
  ASSERT_TRUE((*child)->finish());
  EXPECT_EQ(folder.read("out"), expected + "=setinput");
}

TEST(ChildProcess, NamesAProgramThatIsMissingOrFails) {
  EXPECT_THAT(ChildProcess::start({"gesso-no-such-program"}).error().message,
              testing::HasSubstr("gesso-no-such-program"));
  EXPECT_THAT((*ChildProcess::start({GESSO_ECHO}))->finish().error().message, testing::HasSubstr("3"));
}

}  // namespace
}  // namespace gesso::os
