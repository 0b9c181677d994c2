// `gesso render` in a browser, for each line of assets/list.txt. The picture of line N is N.png.

#include <cstdio>

#include "commands.hpp"
#include "system/file.hpp"

int main() {
  const std::vector<std::uint8_t> list = *gesso::os::readFile("assets/list.txt", 1 << 20);
  std::string_view rest = gesso::os::asText(list);
  for (int line = 0; !rest.empty(); ++line) {
    gesso::tool::Options options;
    options.input = rest.substr(0, rest.find('\n'));
    options.output = std::to_string(line) + ".png";
    rest.remove_prefix(options.input.size() + 1);
    if (const gesso::Result<void> done = gesso::tool::render(options); !done) std::puts(done.error().message.c_str());
  }
}
