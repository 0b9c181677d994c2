#pragma once

#include <map>

#include "system/read_log.hpp"

namespace gesso {

/// A game reads the build's copy of its assets, but people edit the originals. Beside each copied folder NAME, the
/// build leaves a file NAME.origin that holds the path of the original. With that, this keeps the copy up to date.
class AssetMirror {
 public:
  explicit AssetMirror(std::string programFolder) : programFolder_(std::move(programFolder)) {}

  /// Copies the original of `copy` over it, if that has changed since the call before, or if `copy` does not exist.
  void refresh(const std::string& copy);

 private:
  /// Empty if it has none.
  std::string originalOf(const std::string& copy) const;

  std::string programFolder_;
  std::map<std::string, os::FileStamp> originals_;  // By the path of the copy.
};

}  // namespace gesso
