#pragma once

#include <gesso/canvas/image/image.hpp>

#include <cstdio>
#include <deque>
#include <functional>
#include <map>
#include <tuple>

#include "sim/core/c_pointer.hpp"

namespace gesso::trace {

/// Numbers the distinct images of a trace that is being written. They come after the frames in the file, and a game
/// may make one every frame, so they wait in a temporary file.
class ImageStore {
 public:
  /// Neither may be empty.
  int add(const Image& image);
  int add(const ImageData& pixels);

  int size() const { return static_cast<int>(numbers_.size()); }
  std::int64_t totalPixels() const { return totalPixels_; }
  /// Passes on the members of "images", piece by piece. False if the temporary file failed.
  bool writeTo(const std::function<void(std::string_view)>& write);

 private:
  static void close(std::FILE* file) { std::fclose(file); }

  std::deque<std::pair<Image, int>> recent_;  // Spares hashing a sprite sheet for every sprite.
  std::int64_t recentPixels_ = 0;
  std::map<std::tuple<int, int, std::size_t>, int> numbers_;  // By width, height and hash.
  std::int64_t totalPixels_ = 0;
  CPointer<std::FILE, close> waiting_;
  bool failed_ = false;
};

}  // namespace gesso::trace
