#include "engine/audio/resampler.hpp"

#include <gesso/sim/math/functions.hpp>

#include <algorithm>
#include <cmath>

namespace gesso {
namespace {

// With a Kaiser window, this passes 78% of the band whole, and is 70 dB down from just past its end.
constexpr int zeroCrossings = 16;
constexpr double cutoff = 0.9;
constexpr double kaiserBeta = 7;
constexpr int stepsPerCrossing = 64;
constexpr std::size_t framesPerRead = 256;

double besselI0(double x) {
  double sum = 1;
  double term = 1;
  for (int k = 1; k < 24; ++k) sum += term *= x * x / (4.0 * k * k);
  return sum;
}

/// One side of the filter, and zeros after it.
using SincTable = std::array<float, (zeroCrossings + 2) * stepsPerCrossing>;

const SincTable& sincTable() {
  static const SincTable table = [] {
    SincTable values{1};
    for (int i = 1; i < zeroCrossings * stepsPerCrossing; ++i) {
      const double x = 1.0 * i / stepsPerCrossing;
      const double window =
          besselI0(kaiserBeta * std::sqrt(1 - x * x / (zeroCrossings * zeroCrossings))) / besselI0(kaiserBeta);
      values[i] = static_cast<float>(math::sin(pi * x) / (pi * x) * window);
    }
    return values;
  }();
  return table;
}

std::size_t reachAt(double advance) {
  return static_cast<std::size_t>(zeroCrossings / cutoff * std::max(1.0, advance)) + 1;
}

}  // namespace

Resampler::Resampler(const Sound& sound, std::int64_t start, bool loops, double fastest)
    : reader_(SampleReader::open(SoundAccess::data(sound))),
      channels_(sound.channels()),
      loops_(loops),
      history_(reachAt(fastest)),
      frames_(4 * history_ + 2 * framesPerRead),
      filled_(history_),
      at_(history_) {
  reader_->seek(start);
  sincTable();  // The mixing thread must not wait for it.
}

void Resampler::lookAhead(std::size_t count) {
  while (filled_ <= at_ + count) {
    if (filled_ + framesPerRead > frames_.size()) {
      const std::size_t spent = at_ - history_;
      std::copy(frames_.begin() + spent, frames_.begin() + filled_, frames_.begin());
      at_ -= spent;
      filled_ -= spent;
    }
    float block[2 * framesPerRead] = {};
    const std::span<float> room(block, framesPerRead * channels_);
    std::size_t size = reader_->read(room);
    if (size == 0 && loops_) {
      reader_->seek(0);
      size = reader_->read(room);
    }
    if (size == 0) size = room.size();
    for (std::size_t i = 0; i < size; i += channels_) frames_[filled_++] = {block[i], block[i + channels_ - 1]};
  }
}

Resampler::Pair Resampler::filtered(double advance) {
  const std::size_t reach = reachAt(advance);
  lookAhead(reach);
  const SincTable& table = sincTable();
  const auto step = static_cast<float>(stepsPerCrossing * cutoff / std::max(1.0, advance));
  const auto weightAt = [&](float frames) {
    const float place = frames * step;
    const auto index = static_cast<int>(place);
    return table[index] + (place - static_cast<float>(index)) * (table[index + 1] - table[index]);
  };
  Pair sum{};
  float total = 0;
  auto back = static_cast<float>(between_);
  float ahead = 1 - back;
  for (std::size_t i = 0; i < reach; ++i, ++back, ++ahead) {
    const float before = weightAt(back);
    const float after = weightAt(ahead);
    for (const int side : {0, 1}) sum[side] += before * frames_[at_ - i][side] + after * frames_[at_ + i + 1][side];
    total += before + after;
  }
  return {sum[0] / total, sum[1] / total};
}

Resampler::Pair Resampler::next(double advance) {
  lookAhead(0);
  const Pair pair = advance == 1 && between_ == 0 ? frames_[at_] : filtered(advance);
  const auto whole = static_cast<std::size_t>(between_ += advance);
  at_ += whole;
  between_ -= static_cast<double>(whole);
  return pair;
}

}  // namespace gesso
