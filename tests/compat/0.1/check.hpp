#pragma once

#include <gesso/sim/math/color.hpp>
#include <gesso/sim/math/vec2.hpp>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <string>
#include <vector>

/// Also takes calls before the condition, with commas between: `CHECK(advance(), arrived)`.
#define CHECK(...) ::compat::noteCheck(static_cast<bool>((__VA_ARGS__)), #__VA_ARGS__, __FILE__, __LINE__)

namespace compat {

inline int failedChecks = 0;

inline void noteCheck(bool held, const char* text, const char* file, int line) {
  if (held) return;
  std::fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
  ++failedChecks;
}

inline int exitStatus() { return failedChecks == 0 ? 0 : 1; }

inline bool isAbout(double a, double b, double tolerance = 1e-6) { return std::abs(a - b) <= tolerance; }

inline bool isAbout(gesso::Vec2 a, gesso::Vec2 b, double tolerance = 1e-6) {
  return isAbout(a.x, b.x, tolerance) && isAbout(a.y, b.y, tolerance);
}

inline bool looksLike(gesso::Color a, gesso::Color b, int levels = 3) {
  return isAbout(a.r, b.r, levels) && isAbout(a.g, b.g, levels) && isAbout(a.b, b.b, levels) &&
         isAbout(a.a, b.a, levels);
}

/// Whether the enumerators are numbered from `first` in this order. Saves and replays hold the numbers.
template <typename Enum>
bool numberedFrom(int first, std::initializer_list<Enum> values) {
  for (const Enum value : values) {
    if (static_cast<int>(value) != first++) return false;
  }
  return true;
}

inline std::vector<std::uint8_t> bytesOfFile(const std::string& path) {
  std::vector<std::uint8_t> bytes;
  std::FILE* file = std::fopen(path.c_str(), "rb");
  CHECK(file);
  if (!file) return bytes;
  for (int byte = std::fgetc(file); byte != EOF; byte = std::fgetc(file)) bytes.push_back(byte);
  std::fclose(file);
  return bytes;
}

inline std::string textOfFile(const std::string& path) {
  const std::vector<std::uint8_t> bytes = bytesOfFile(path);
  return {bytes.begin(), bytes.end()};
}

}  // namespace compat
