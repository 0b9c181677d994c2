#pragma once

// The CPU's side of each `Pass`. canvas/context/filter_passes.cpp has the GPU's, which follows the same formulas.

#include "canvas/display_list/layer.hpp"

namespace gesso::raster {

/// The furthest that `convolve` reaches. Wider blurs are made at a smaller size.
inline constexpr int maxConvolutionRadius = 12;

/// The mean of each square of four pixels.
void halve(const PlacedPixels& input, const PlacedPixels& output, std::span<const float> numbers);

/// Numbers: a direction, which is (1, 0) or (0, 1); the radius; 0; and the weight of each distance from 0 on.
void convolve(const PlacedPixels& input, const PlacedPixels& output, std::span<const float> numbers);

/// Numbers: four rows of weights for straight (r, g, b, a), and then four offsets. Transparent pixels stay so.
void applyColorMatrix(const PlacedPixels& input, const PlacedPixels& output, std::span<const float> numbers);

/// Numbers: how many pairs; 0, 0, 0; and then two straight colours for each.
void swapColors(const PlacedPixels& input, const PlacedPixels& output, std::span<const float> numbers);

/// Fades each pixel by how far its brightest channel is from 1, to nothing at the threshold, which is the first number.
void keepBright(const PlacedPixels& input, const PlacedPixels& output, std::span<const float> numbers);

/// Finds the nearest ink along each row, as far as the first number: red is its alpha, and green 255 less its distance.
void findInk(const PlacedPixels& input, const PlacedPixels& output, std::span<const float> numbers);

/// Paints all that is near ink, from what `findInk` gave. Numbers: the reach; the width; 1 for a hard edge; 0; and a
/// premultiplied colour.
void paintNearInk(const PlacedPixels& input, const PlacedPixels& output, std::span<const float> numbers);

}  // namespace gesso::raster
