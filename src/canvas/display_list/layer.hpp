#pragma once

// Pictures that a display list makes on its way, for its commands to paint with.

#include <span>

#include "canvas/display_list/command.hpp"
#include "canvas/display_list/device_target.hpp"

namespace gesso {

struct ShaderCall;

/// Padded rows of pixels that are addressed by their place in `box`.
struct PlacedPixels {
  Pixel* data = nullptr;
  std::ptrdiff_t stride = 0;
  Box box{};

  static PlacedPixels of(const Plane<Pixel>& plane, int left = 0, int top = 0) {
    return {plane.data, plane.stride, {left, top, left + plane.width, top + plane.height}};
  }
  Pixel* at(int x, int y) const { return data + (y - box.top) * stride + (x - box.left); }
  /// Up to `count` rows.
  PlacedPixels rows(int top, int count) const {
    return {at(box.left, top), stride, {box.left, top, box.right, std::min(top + count, box.bottom)}};
  }
  Plane<Pixel> plane() const { return {data, stride, box.width(), box.height()}; }
};

/// Works out each pixel of a layer from those near it in another, which is transparent beyond its box.
/// It comes once for each renderer, so a program links only the passes that it can ask for.
struct Pass {
  void (*run)(const PlacedPixels& input, const PlacedPixels& output, std::span<const float> numbers);
  /// Defines `vec4 pass()`. `at(offset)` reads the input, and `number(i)` gives four of the numbers.
  const char* glsl;
  int step = 1;  ///< The input's pixels for each of the output's, along each axis.
};

/// An author's shader over one layer. Only a device can run it.
struct ShaderPass {
  const ShaderCall* call;
  Transform toUser;  ///< From the layer's coordinates.
  double scale;      ///< Device pixels per canvas pixel.
};

/// It comes from one of four things: commands, a pass, a shader, or a target.
struct Layer {
  Box box{};  ///< In the coordinates of its commands, which may be negative.
  std::span<const Command> commands{};
  const Layer* input = nullptr;  ///< Of the pass or the shader.
  const Pass* pass = nullptr;
  std::span<const float> numbers{};  ///< Of the pass: a multiple of four.
  const ShaderPass* shader = nullptr;
  const DeviceTarget* target = nullptr;

  int level = 0;  ///< Above that of every layer that it reads.
  std::uint32_t index = 0;
  mutable const Layer* halved = nullptr;  ///< Once an image has been shrunk from it.
};

/// Asks for `mask` to be filled with the blurred alpha of a layer of level 0, which is then needed no more.
struct BlurredLayer {
  const Layer* layer;
  BlurKernel kernel;
  Mask mask;  ///< Covers the layer's box, inflated by the kernel's radius.
};

/// The layer that a command paints with, or null.
inline const Layer* layerReadBy(const Command& command) {
  const ImageSource* image = command.image();
  return image ? image->layer : nullptr;
}

}  // namespace gesso
