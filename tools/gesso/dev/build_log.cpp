#include "dev/build_log.hpp"

#include <algorithm>
#include <vector>

namespace gesso::tool {

std::vector<std::string_view> linesOf(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (!line.empty()) lines.push_back(line);
  }
  return lines;
}

namespace {

bool has(std::string_view line, std::string_view part) { return line.find(part) != std::string_view::npos; }

/// A compiler indents the source that it quotes, which may hold any words.
bool isError(std::string_view line) {
  return !line.starts_with(' ') &&
         (has(line, ": error") || has(line, ": fatal error") || line.starts_with("CMake Error") ||
          has(line, ": undefined reference") || has(line, ": multiple definition"));
}

}  // namespace

std::string firstError(std::string_view log, const std::string& project) {
  constexpr std::size_t mostBytes = 600;
  const std::vector<std::string_view> lines = linesOf(log);
  const auto found = std::ranges::find_if(lines, isError);
  if (found == lines.end()) return lines.empty() ? "the build failed" : std::string(lines.back().substr(0, mostBytes));
  std::string error(*found);
  // CMake puts the cause on the lines below.
  for (auto next = found + 1; found->starts_with("CMake") && next != lines.end() && next->starts_with("  "); ++next) {
    error += next->substr(1);
  }
  // An error within a library's template says little without the place in the project that led to it.
  const std::string folder = project + '/';
  if (!has(error, folder)) {
    const auto cause = std::find_if(lines.begin(), found, [&](std::string_view line) {
      return line.starts_with(folder) && has(line, "required from here");
    });
    if (cause != found) error = std::string(cause->substr(0, cause->find(' ', folder.size()))) + ' ' + error;
  }
  for (std::size_t at = 0; (at = error.find(folder, at)) != std::string::npos;) error.erase(at, folder.size());
  return error.substr(0, mostBytes);
}

}  // namespace gesso::tool
