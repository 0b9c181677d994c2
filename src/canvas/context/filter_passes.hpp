#pragma once

// The passes that filters are made of. canvas/raster/passes.hpp says what each does, and with which numbers.

#include "canvas/raster/passes.hpp"

namespace gesso {

inline constexpr Pass halvePass{raster::halve, R"(
vec4 pass() { return (at(vec2(0)) + at(vec2(1, 0)) + at(vec2(0, 1)) + at(vec2(1))) / 4.0; })",
                                2};

inline constexpr Pass convolvePass{raster::convolve, R"(
vec4 pass() {
  vec4 line = number(0), sum = at(vec2(0)) * number(1).x;
  for (int i = 1; i <= int(line.z); ++i)
    sum += (at(line.xy * float(i)) + at(line.xy * float(-i))) * number(1 + (i >> 2))[i & 3];
  return sum;
})"};

inline constexpr Pass colorMatrixPass{raster::applyColorMatrix, R"(
vec4 pass() {
  vec4 c = at(vec2(0));
  if (c.a == 0.0) return vec4(0);
  c = clamp(vec4(c.rgb / c.a, c.a) * mat4(number(0), number(1), number(2), number(3)) + number(4), 0.0, 1.0);
  return vec4(c.rgb * c.a, c.a);
})"};

inline constexpr Pass swapColorsPass{raster::swapColors, R"(
vec4 pass() {
  vec4 c = at(vec2(0));
  vec3 slack = vec3(c.a < 0.999 ? 1.6 : 0.5) / 255.0;
  for (int pairs = int(number(0).x), i = 0; i < pairs; ++i) {
    if (any(greaterThanEqual(abs(c.rgb - c.a * number(1 + 2 * i).rgb), slack))) continue;
    vec4 to = number(2 + 2 * i);
    return vec4(to.rgb, 1) * to.a * c.a;
  }
  return c;
})"};

inline constexpr Pass keepBrightPass{raster::keepBright, R"(
vec4 pass() {
  vec4 c = at(vec2(0));
  float threshold = number(0).x;
  return c * clamp((max(c.r, max(c.g, c.b)) - threshold) / max(1.0 - threshold, 1e-3), 0.0, 1.0);
})"};

inline constexpr Pass findInkPass{raster::findInk, R"(
vec4 pass() {
  int best = 0;
  for (int reach = int(number(0).x), i = -reach; i <= reach; ++i) {
    int alpha = int(at(vec2(i, 0)).a * 255.0 + 0.5);
    if (alpha > 31) best = max(best, (255 - abs(i)) * 256 + alpha);
  }
  return vec4(best & 255, best >> 8, 0, 0) / 255.0;
})"};

inline constexpr Pass paintNearInkPass{raster::paintNearInk, R"(
vec4 pass() {
  vec4 pen = number(0);
  float least = 255.0;
  for (int reach = int(pen.x), i = -reach; i <= reach; ++i) {
    vec4 found = at(vec2(0, i));
    least = min(least, length(vec2(255.0 - round(found.g * 255.0), i)) - max(found.r * 255.0 - 31.0, 0.0) / 224.0);
  }
  float coverage = clamp(pen.y - least, 0.0, 1.0);
  return number(1) * (pen.z > 0.0 ? step(0.7, coverage) : coverage);
})"};

}  // namespace gesso
