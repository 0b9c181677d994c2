#pragma once

#include "saves/saves.hpp"

#include <gesso/base/result.hpp>

namespace gesso {

/// The files that hold one game's saves.
class SaveFolder {
 public:
  /// Nothing is created until there is something to write.
  explicit SaveFolder(std::string path) : path_(std::move(path)) {}
  /// In the user's data folder.
  static SaveFolder ofPlayer(std::string_view title);

  /// A file that cannot be read is reported and given as empty, so that loading it fails.
  Saves readAll() const;
  /// Removes the slot if `text` is null. Whatever happens, the file is the old one or the new one, whole.
  /// One that could not be loaded, being damaged or from a newer gesso, is kept beside it.
  Result<void> write(std::string_view slot, const std::string* text) const;

 private:
  std::string path_;
};

}  // namespace gesso
