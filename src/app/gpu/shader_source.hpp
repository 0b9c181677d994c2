#pragma once

// The one pair of shaders that draws instances. They follow the formulas of the CPU's kernels in canvas/raster.

#include <string_view>

namespace gesso::gpu {

inline constexpr std::string_view sharedSource = R"(
#define IMAGES (NEAREST || LINEAR || PATTERN)
#define MIXED (SOLID == 1)
const uint rectFigure = 1u, circleFigure = 2u, quadFigure = 3u, glyphFigure = 4u;
const uint nearestFill = 1u, linearFill = 2u, patternFill = 3u, linearRamp = 4u, radialRamp = 5u, conicRamp = 7u;

uniform usampler2D parameters;

flat VARYING uint mode;
flat VARYING vec4 color;
flat VARYING vec4 box;
#if RECT || CIRCLE || QUAD || MASKS
flat VARYING vec4 figure;
#endif
#if QUAD
flat VARYING vec3 firstSlab, secondSlab;
#endif
#if IMAGES || RAMP
flat VARYING vec4 axes, source;
flat VARYING vec2 origin;
#endif
#if LINEAR
VARYING vec2 uv;
flat VARYING vec4 uvBounds;
#endif
#if CLIP
flat VARYING vec4 clipEdges, clipMask;
#endif

uvec4 parameter(int address) { return texelFetch(parameters, ivec2(address & 1023, address >> 10), 0); }
vec4 unpackColor(uint bytes) { return vec4(uvec4(bytes, bytes >> 8, bytes >> 16, bytes >> 24) & 255u) / 255.0; }
)";

/// For runs, it follows canvas/display_list/runs.cpp.
inline constexpr std::string_view vertexSource = R"(
layout(location = 0) in uvec4 head;
layout(location = 1) in uvec4 figureBits;
layout(location = 2) in uvec4 axesBits;
layout(location = 3) in uvec4 tail;
uniform vec4 toClipSpace;
uniform vec2 texelSizes[8];

vec4 unpackBox(uvec2 words) { return vec4(uvec4(words.x, words.x >> 16, words.y, words.y >> 16) & 65535u); }

#if SPRITES || DISCS
uniform vec4 run[5];
#define BOUNDS run[0]
#define TINT run[3]
#define FIRST_CELL run[4].x
#define ADDED_ALPHA run[4].y
#endif

#if SPRITES
vec3 slabAlong(vec2 side, float area) { return vec3(-side.y, side.x, area / 2.0) / length(side); }

void unpack() {
  int address = int(FIRST_CELL) + 2 * int(figureBits.w);
  vec4 part = uintBitsToFloat(parameter(address));
  uvec4 cell = parameter(address + 1);
  source = unpackBox(cell.xy);
  mode = cell.z;
  color = unpackColor(figureBits.z) * TINT * vec4(1, 1, 1, cell.w == 0u ? 1.0 : ADDED_ALPHA);
  vec4 ends = uintBitsToFloat(head) - run[2].xyxy;
  ends = run[1].xyxy * ends.xxzz + run[1].zwzw * ends.yyww + run[2].zwzw;
  vec2 start = ends.xy, span = ends.zw - start, across = mat2(run[1]) * uintBitsToFloat(figureBits.xy);
  vec2 low = min(start, ends.zw), high = max(start, ends.zw);
  bool turned = (mode & 7u) == quadFigure, sideways = abs(across.y) > abs(across.x);
  if (!turned) across = sideways ? vec2(0, span.y) : vec2(span.x, 0);
  vec2 down = span - across;
  box = floor(vec4(low, high) + 0.5);
  if ((mode >> 3 & 7u) == nearestFill && !turned && !sideways) {
    vec2 band = min(abs(span / part.zw) / 128.0, 0.125), toCentre = box.xy + 0.5 - low;
    start += band * mix(vec2(greaterThan(toCentre, 1.0 - band)) * vec2(lessThan(toCentre, vec2(0.999999))),
                        -vec2(lessThan(toCentre, band)), greaterThan(span, vec2(0)));
  }
#if QUAD
  float area = abs(determinant(mat2(across, down)));
  figure = vec4(start + span / 2.0, 0, 0);
  firstSlab = slabAlong(across, area);
  secondSlab = slabAlong(down, area);
  vec2 extent = (abs(across) + abs(down)) / 2.0;
  if (turned) box = vec4(floor(figure.xy - extent), ceil(figure.xy + extent));
#endif
  box = clamp(box, BOUNDS.xyxy, BOUNDS.zwzw);
  mat2 toTexels = inverse(mat2(across / part.z, down / part.w));
  axes = vec4(toTexels);
  origin = part.xy + toTexels * (box.xy + 0.5 - start);
}
#elif DISCS
void unpack() {
  vec3 disc = uintBitsToFloat(head.xyz);
  mode = circleFigure;
  color = unpackColor(head.w) * vec4(1, 1, 1, disc.z < 0.0 ? ADDED_ALPHA : 1.0);
  figure = vec4(disc.xy + run[2].zw, abs(disc.z), 0);
  box = clamp(vec4(floor(figure.xy - figure.z), ceil(figure.xy + figure.z)), BOUNDS.xyxy, BOUNDS.zwzw);
}
#else
void unpack() {
  mode = head.w;
  color = unpackColor(head.z);
  box = unpackBox(head.xy);
#if RECT || CIRCLE || QUAD || MASKS
  figure = uintBitsToFloat(figureBits);
#endif
#if QUAD
  firstSlab = secondSlab = vec3(0);
  if ((mode & 7u) == quadFigure) {
    firstSlab = uintBitsToFloat(parameter(int(figure.z)).xyz);
    secondSlab = uintBitsToFloat(parameter(int(figure.z) + 1).xyz);
  }
#endif
#if IMAGES || RAMP
  axes = uintBitsToFloat(axesBits);
  origin = uintBitsToFloat(tail.xy);
  source = unpackBox(tail.zw);
#endif
}
#endif

void main() {
  unpack();
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 position = box.xy + (box.zw - box.xy) * corner;
#if QUAD
  if ((mode & 7u) == quadFigure) {
    // The quad's own corners, as the box of a long diagonal line is nearly all empty.
    vec2 reach = (corner * 2.0 - 1.0) * (vec2(firstSlab.z, secondSlab.z) + 0.625);
    position = figure.xy + reach * inverse(mat2(firstSlab.xy, secondSlab.xy));
  }
#endif
#if LINEAR
  vec2 texelSize = texelSizes[mode >> 6 & 7u];
  vec2 offset = position - box.xy - 0.5;
  uv = (source.xy + origin + offset.x * axes.xy + offset.y * axes.zw) * texelSize;
  // A little more than half a texel, so that a GPU's own rounding cannot let a neighbour in the atlas show.
  uvBounds = (source.xyxy + vec4(0.501, 0.501, source.zw - 0.499)) * texelSize.xyxy;
#endif
#if CLIP
  int clip = int(mode >> 12);
  clipEdges = clip == 0 ? box : uintBitsToFloat(parameter(clip));
  clipMask = clip == 0 ? vec4(0) : uintBitsToFloat(parameter(clip + 1));
#endif
  gl_Position = vec4(position * toClipSpace.xy + toClipSpace.zw, 0, 1);
}
)";

inline constexpr std::string_view coverageSource = R"(
uniform sampler2D glyphs, masks;

float overlap(vec2 pixel, vec4 edges) {
  vec2 both = max(min(pixel + 1.0, edges.zw) - max(pixel, edges.xy), 0.0);
  return both.x * both.y;
}

float maskAt(sampler2D bytes, vec2 layoutInMemory, vec2 offset) {
  int address = int(layoutInMemory.x) + int(offset.y) * int(layoutInMemory.y) + int(offset.x);
  return texelFetch(bytes, ivec2(address & 4095, address >> 12), 0).r;
}

float disc(float radius, float squaredDistance) {
  return clamp((radius * radius - squaredDistance) / (2.0 * radius) + 0.5, 0.0, 1.0);
}

float within(vec3 slab, vec2 fromCenter) {
  return clamp(slab.z + 0.5 - abs(dot(fromCenter, slab.xy)), 0.0, min(2.0 * slab.z, 1.0));
}

float coverageAt(vec2 pixel) {
  uint kind = mode & 7u;
  float coverage = 1.0;
#if RECT
  if (kind == rectFigure) coverage = overlap(pixel, figure);
#endif
#if CIRCLE
  if (kind == circleFigure) {
    vec2 fromCenter = pixel + 0.5 - figure.xy;
    float squared = dot(fromCenter, fromCenter);
    coverage = max(disc(figure.z, squared) - (figure.w > 0.0 ? disc(figure.w, squared) : 0.0), 0.0);
  }
#endif
#if QUAD
  if (kind == quadFigure) {
    vec2 fromCenter = pixel + 0.5 - figure.xy;
    coverage = within(firstSlab, fromCenter) * within(secondSlab, fromCenter) * overlap(pixel, box);
  }
#endif
#if MASKS
  if (kind == glyphFigure) coverage = maskAt(glyphs, figure.xy, pixel - box.xy);
  if (kind > glyphFigure) coverage = maskAt(masks, figure.xy, pixel - box.xy);
#endif
#if CLIP
  coverage *= overlap(pixel, clipEdges);
  if (clipMask.y > 0.0 && coverage > 0.0) coverage *= maskAt(masks, clipMask.xy, pixel - clipMask.zw);
#endif
  return coverage;
}
)";

inline constexpr std::string_view imageSource = R"(
#if IMAGES
uniform sampler2D slot0;
#if SLOTS
uniform sampler2D slot1, slot2, slot3, slot4, slot5, slot6, slot7;
// Samplers cannot be indexed by a variable.
#define FROM_SLOT(read, at) \
  uint slot = mode >> 6 & 7u; \
  if (slot >= 4u) return slot >= 6u ? (slot == 7u ? read(slot7, at) : read(slot6, at)) \
                                    : (slot == 5u ? read(slot5, at) : read(slot4, at)); \
  return slot >= 2u ? (slot == 3u ? read(slot3, at) : read(slot2, at)) : (slot == 1u ? read(slot1, at) : read(slot0, at));
#else
#define FROM_SLOT(read, at) return read(slot0, at);
#endif

vec4 fetch(sampler2D image, vec2 at) { return texelFetch(image, ivec2(at), 0); }
#if MIXED || SLOTS  // Derivatives are undefined inside a branch.
vec4 interpolate(sampler2D image, vec2 at) { return textureLod(image, at, 0.0); }
#else
vec4 interpolate(sampler2D image, vec2 at) { return texture(image, at); }
#endif
vec4 texel(vec2 index) { FROM_SLOT(fetch, source.xy + index) }
vec4 smoothed(vec2 at) { FROM_SLOT(interpolate, at) }

// A sample exactly between two texels takes the earlier one, as in browsers.
vec2 nearestIndex(vec2 at) { return floor(at - min((abs(axes.xy) + abs(axes.zw)) / 16.0, 1.0 / 256.0)); }
vec2 clamped(vec2 index) { return clamp(index, vec2(0), source.zw - 1.0); }

#if PATTERN
vec4 tiled(vec2 index, bvec2 repeats) {
  return texel(clamped(mix(index, floor(mod(index + 0.5, source.zw)), repeats)));
}

vec4 cubic(vec2 at) {
  vec2 first = floor(at - 0.5), t = at - 0.5 - first;
  const mat4 mitchell = mat4(1, 16, 1, 0, -9, 0, 9, 0, 15, -36, 27, -6, -7, 21, -21, 7) / 18.0;
  vec4 across = mitchell * vec4(1, t.x, t.x * t.x, t.x * t.x * t.x), down = mitchell * vec4(1, t.y, t.y * t.y, t.y * t.y * t.y);
  vec4 sum = vec4(0);
  for (int i = 0; i < 16; ++i) sum += across[i & 3] * down[i >> 2] * texel(clamped(first + vec2(i & 3, i >> 2) - 1.0));
  return clamp(sum, 0.0, clamp(sum.a, 0.0, 1.0));
}

vec4 pattern(vec2 at) {
  bvec2 repeats = bvec2(mode & 512u, mode & 1024u);
  bool smooths = (mode & 2048u) != 0u;
  vec2 first = smooths ? floor(at - 0.5) : nearestIndex(at);
  vec2 along = smooths ? at - 0.5 - first : vec2(0);
  vec4 upper = mix(tiled(first, repeats), tiled(first + vec2(1, 0), repeats), along.x);
  vec4 lower = mix(tiled(first + vec2(0, 1), repeats), tiled(first + 1.0, repeats), along.x);
  vec2 depth = min(at, source.zw - at);
  vec2 share = mix(clamp(smooths ? depth + 0.5 : depth * 1e6 + 1.0, 0.0, 1.0), vec2(1), repeats);
  return mix(upper, lower, along.y) * share.x * share.y;
}
#endif
#endif
)";

inline constexpr std::string_view rampSource = R"(
#if RAMP
const float unpainted = -1e30;

// The largest t whose circle passes through the point, and has a radius that is not negative.
float alongCircles(vec2 point, float shift, float radius, float growth, bool nested) {
  float a = shift * shift - growth * growth;
  float b = point.x * shift + radius * growth;
  float c = dot(point, point) - radius * radius;
  float discriminant = b * b - a * c;
  float root = sqrt(max(discriminant, 0.0));
  if (nested) return (b - sign(growth) * root) / a;
  float q = b < 0.0 ? b - root : b + root;
  float best = unpainted;
  if (discriminant < 0.0) return best;
  if (abs(q) < 1e20 * abs(a) && radius + q / a * growth >= 0.0) best = q / a;
  if (abs(c) < 1e20 * abs(q) && radius + c / q * growth >= 0.0) best = max(best, c / q);
  return best;
}

// The first parameter is the circles and the count of segments. Each of those is a start, a slope and two colours.
vec4 ramp(uint kind, vec2 point) {
  int index = int(source.x) + int(source.y) * 65536;
  vec4 header = uintBitsToFloat(parameter(index++));
  float t = point.x;
  if (kind == conicRamp) {
    t = point == vec2(0) ? 0.0 : fract(atan(point.y, point.x) / 6.283185307);
  } else if (kind != linearRamp) {
    t = alongCircles(point, header.x, header.y, header.z, kind == radialRamp);
    if (t == unpainted) return vec4(0);
  }
  for (int left = int(header.w); left > 1; left -= left >> 1) {
    if (t >= uintBitsToFloat(parameter(index + (left >> 1)).x)) index += left >> 1;
  }
  uvec4 segment = parameter(index);
  float along = clamp((t - uintBitsToFloat(segment.x)) * uintBitsToFloat(segment.y), 0.0, 1.0);
  vec4 straight = mix(unpackColor(segment.z), unpackColor(segment.w), along);
  return vec4(straight.rgb * straight.a, straight.a);
}
#endif
)";

/// For the operations that GL's blending cannot do. The numbers are those of `CompositeOperation`.
inline constexpr std::string_view backdropSource = R"(
#if BACKDROP
uniform sampler2D backdrop;
uniform int operation;
const int sourceOver = 0, sourceIn = 2, sourceOut = 3, destinationIn = 6, destinationOut = 7, destinationAtop = 8;
const int copy = 9, clear = 11;
const int multiply = 12, overlay = 14, darken = 15, lighten = 16, colorDodge = 17, colorBurn = 18, hardLight = 19;
const int softLight = 20, difference = 21, exclusion = 22, hue = 23, saturation = 24, luminosity = 26;

vec3 hardened(vec3 b, vec3 s) {
  vec3 t = 2.0 * s - 1.0;
  return mix(b + t - b * t, 2.0 * b * s, lessThanEqual(s, vec3(0.5)));
}

vec3 softened(vec3 b, vec3 s) {
  vec3 lifted = mix(sqrt(b), ((16.0 * b - 12.0) * b + 4.0) * b, lessThanEqual(b, vec3(0.25)));
  return b + (2.0 * s - 1.0) * mix(lifted - b, b * (1.0 - b), lessThanEqual(s, vec3(0.5)));
}

// The margin makes up for a division that is not exact, so that an empty channel stays empty.
vec3 dodged(vec3 b, vec3 s) { return clamp((b - 1e-5) / max(1.0 - s, 1e-6), 0.0, 1.0); }
float lightness(vec3 c) { return dot(c, vec3(0.3, 0.59, 0.11)); }
float least(vec3 c) { return min(c.r, min(c.g, c.b)); }
float most(vec3 c) { return max(c.r, max(c.g, c.b)); }

vec3 withSaturationOf(vec3 c, vec3 model) {
  return (c - least(c)) * (most(model) - least(model)) / max(most(c) - least(c), 1e-6);
}

vec3 withLightnessOf(vec3 c, vec3 model) {
  float own = lightness(c), wanted = lightness(model);
  float room = min(wanted / max(own - least(c), 1e-6), (1.0 - wanted) / max(most(c) - own, 1e-6));
  return (c - own) * min(room, 1.0) + wanted;
}

vec3 blended(vec3 b, vec3 s) {
  if (operation == multiply) return b * s;
  if (operation == overlay) return hardened(s, b);
  if (operation == darken) return min(b, s);
  if (operation == lighten) return max(b, s);
  if (operation == colorDodge) return dodged(b, s);
  if (operation == colorBurn) return 1.0 - dodged(1.0 - b, 1.0 - s);
  if (operation == hardLight) return hardened(b, s);
  if (operation == softLight) return softened(b, s);
  if (operation == difference) return abs(b - s);
  if (operation == exclusion) return b + s - 2.0 * b * s;
  if (operation == hue) return withLightnessOf(withSaturationOf(s, b), b);
  if (operation == saturation) return withLightnessOf(withSaturationOf(b, s), b);
  return operation == luminosity ? withLightnessOf(b, s) : withLightnessOf(s, b);
}

vec4 combined(vec4 b, vec4 s) {
  if (operation == sourceIn) return s * b.a;
  if (operation == sourceOut) return s * (1.0 - b.a);
  if (operation == destinationIn) return b * s.a;
  if (operation == destinationAtop) return s * (1.0 - b.a) + b * s.a;
  if (operation == copy) return s;
  if (operation == clear) return vec4(0);
  vec3 both = blended(min(b.rgb / max(b.a, 1e-6), 1.0), min(s.rgb / max(s.a, 1e-6), 1.0));
  float alpha = s.a + b.a - s.a * b.a;
  return vec4(min(s.rgb * (1.0 - b.a) + b.rgb * (1.0 - s.a) + both * s.a * b.a, alpha), alpha);
}

vec4 overBackdrop(vec2 pixel, vec4 paint, float coverage) {
  if (overlap(pixel, box) == 0.0) discard;
  vec4 old = texelFetch(backdrop, ivec2(pixel), 0);
  bool erases = operation == destinationOut;
  if (operation != sourceOver && !erases) return mix(old, combined(old, paint), coverage);
  // As on the CPU, the distance from the colour is rounded down, so repeated faint fills reach it.
  vec4 goal = erases ? vec4(0) : round(vec4(paint.rgb, 1) * 255.0), gap = round(old * 255.0) - goal;
  return (goal + trunc(gap * (256.0 - round(paint.a * coverage * 255.0)) / 256.0)) / 255.0;
}
#endif
)";

/// Comes before the source of a `Pass`.
inline constexpr std::string_view passSource = R"(
uniform sampler2D slot0;
out vec4 result;
vec2 here;

vec4 number(int i) { return uintBitsToFloat(parameter(int(figure.x) + i)); }

vec4 at(vec2 offset) {
  vec2 texel = here + offset, inside = clamp(texel, vec2(0), source.zw - 1.0);
  return texelFetch(slot0, ivec2(source.xy + inside), 0) * float(texel == inside);
}

vec4 pass();

void main() {
  here = origin + (floor(gl_FragCoord.xy) - box.xy) * axes.x;
  result = pass();
}
)";

inline constexpr std::string_view fragmentSource = R"(
out vec4 result;

void main() {
  vec2 pixel = floor(gl_FragCoord.xy);
  vec4 paint = color;
#if IMAGES || RAMP
  uint kind = mode >> 3 & 7u;
  vec2 at = origin + (pixel.x - box.x) * axes.xy + (pixel.y - box.y) * axes.zw;
#endif
#if NEAREST
  if (!MIXED || kind == nearestFill) paint *= texel(clamped(nearestIndex(at)));
#endif
#if LINEAR && PATTERN
  if (kind == linearFill && (mode & 2048u) != 0u) paint *= cubic(at); else
#endif
#if LINEAR
  if (!MIXED || kind == linearFill) paint *= smoothed(min(max(uv, uvBounds.xy), uvBounds.zw));
#endif
#if PATTERN
  if (kind == patternFill) paint *= pattern(at);
#endif
#if RAMP
  if (kind >= linearRamp) paint *= ramp(kind, at);
#endif
#if BACKDROP
  result = overBackdrop(pixel, paint, coverageAt(pixel));
#else
  result = paint * coverageAt(pixel);
#endif
}
)";

}  // namespace gesso::gpu
