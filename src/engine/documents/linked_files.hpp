#pragma once

#include <gesso/canvas/image/image.hpp>

#include <map>

#include "engine/documents/document.hpp"

namespace gesso::assets {

/// The path of a file that the file `from` names, perhaps with backslashes.
std::string linkedPath(std::string_view from, std::string_view link);

/// Reads the files that one map or sheet leads to, and keeps all that is made of them within limits.
/// Messages start with the place of `user`, which names the file.
class LinkedFiles {
 public:
  std::vector<std::uint8_t> read(const Fields& user, const std::string& path, std::size_t maxBytes = maxDocumentBytes);
  /// Decodes each file once. `source` is a path or a data: URL. Pixels of the colour `key` become transparent.
  Image image(const Fields& user, const std::string& source, std::optional<Color> key = {});

  void countPixels(const Fields& user, std::int64_t pixels);
  void countBytes(const Fields& user, std::size_t bytes);

 private:
  std::map<std::pair<std::string, std::int64_t>, Image> images_;
  std::int64_t pixels_ = 0;
  std::size_t bytes_ = 0;
  std::size_t bytesRead_ = 0;
};

}  // namespace gesso::assets
