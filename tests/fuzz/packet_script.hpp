#pragma once

#include <algorithm>

#include "sim/core/bytes.hpp"

/// An input is a run of records: a byte that the target interprets, a byte of length, and a packet. The last may be cut
/// short, and a length of 255 takes all that is left.
template <typename Play>
void forEachRecord(std::string_view input, Play play) {
  gesso::ByteReader in({reinterpret_cast<const std::uint8_t*>(input.data()), input.size()});
  while (in.left() >= 2) {
    const auto control = static_cast<int>(in.fixed(1));
    const std::uint64_t length = in.fixed(1);
    play(control, in.take(length == 255 ? in.left() : std::min<std::uint64_t>(length, in.left())));
  }
}
