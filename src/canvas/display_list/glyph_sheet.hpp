#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>

#include "canvas/image/surface.hpp"

namespace gesso {

/// The masks of glyphs, one after another. It only grows, so a GPU can keep a copy and upload just what is new.
class GlyphSheet {
 public:
  static constexpr std::size_t capacity = std::size_t{8} << 20;

  /// A sheet as it was at one moment.
  struct View {
    std::uint64_t id = 0;
    std::span<const std::uint8_t> bytes;
  };

  View view() const { return {id_, {bytes_.get(), size_}}; }
  std::size_t room() const { return capacity - size_; }
  /// Not initialised. There must be room.
  std::uint8_t* append(std::size_t count) { return bytes_.get() + (size_ += count) - count; }

 private:
  static inline std::atomic<std::uint64_t> lastId;

  std::uint64_t id_ = ++lastId;
  std::unique_ptr<std::uint8_t[]> bytes_ = std::make_unique_for_overwrite<std::uint8_t[]>(capacity + maxLanes);
  std::size_t size_ = 0;
};

}  // namespace gesso
