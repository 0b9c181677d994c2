#pragma once

// What the shaders are given. Every command, or tile of one, is one instance of a quad, so kinds mix in a draw call.

#include <array>
#include <bit>
#include <cstdint>

#include "canvas/image/surface.hpp"

namespace gesso::gpu {

/// Where an instance's coverage comes from, and what its `figure` then holds.
enum class Figure : std::uint32_t {
  Block,   ///< Nothing: all of the box.
  Rect,    ///< Left, top, right and bottom.
  Circle,  ///< x, y, radius and hole.
  Quad,    ///< The centre, and the address of two parameters that hold the slabs.
  Glyph,   ///< The address of the box's first byte in the glyph sheet, and the stride.
  Mask,    ///< The same, among the masks of this submission.
};

enum class Fill : std::uint32_t { Solid, Nearest, Linear, Pattern, LinearRamp, RadialRamp, ConeRamp, ConicRamp };

/// The fields of `Instance::mode`, by their lowest bit. The clip is the address of two parameters, or 0.
namespace field {
inline constexpr int figure = 0, fill = 3, slot = 6, repeatsX = 9, repeatsY = 10, smooth = 11, clip = 12;
}

template <typename T>
std::uint32_t inField(T value, int field) {
  return static_cast<std::uint32_t>(value) << field;
}

struct Instance {
  std::array<std::uint16_t, 4> box;  ///< Left, top, right and bottom.
  Pixel color;
  std::uint32_t mode;
  std::array<float, 4> figure;
  std::array<float, 6> mapping;         ///< As a `PixelSource`'s, from the box's first pixel.
  std::array<std::uint16_t, 4> source;  ///< An image's x, y, width and height in its texture; or a ramp's address.
};
static_assert(sizeof(Instance) == 64);

/// One texel of the texture that holds what does not fit in an instance.
using Parameter = std::array<std::uint32_t, 4>;

template <typename... Numbers>
Parameter parameterOf(Numbers... numbers) {
  return std::bit_cast<Parameter>(std::array<float, 4>{static_cast<float>(numbers)...});
}

/// What a draw call needs of its program. Each is a macro in the shaders.
using Features = std::uint32_t;
namespace feature {
inline constexpr Features rect = 1, circle = 2, quad = 4, masks = 8, nearest = 16, linear = 32, slots = 64, clip = 128,
                          pattern = 256, ramp = 512, backdrop = 1024, solid = 2048;
/// The instances are those of a run.
inline constexpr Features sprites = 4096, discs = 8192;
}  // namespace feature

/// How many image textures one draw call may use. They take the first units, and the rest follow.
inline constexpr int slotCount = 8;
enum class Unit { Glyphs = slotCount, Masks, Parameters, Backdrop };

/// The width of the textures that are addressed as one long row.
inline constexpr int maskRow = 4096;
inline constexpr int parameterRow = 1024;

}  // namespace gesso::gpu
