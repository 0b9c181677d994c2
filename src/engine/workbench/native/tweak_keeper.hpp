#pragma once

#include "engine/tweaks/tweak_values.hpp"
#include "system/read_log.hpp"

namespace gesso {

/// Keeps the values that the panel sets in step with a tweak file, which an editor may change as well.
class TweakKeeper {
 public:
  /// `values` stand until the file can be read. If `path` does not exist, they are what it is begun with.
  TweakKeeper(std::string path, TweakValues values) : path_(std::move(path)), saved_(std::move(values)) {}

  const std::string& path() const { return path_; }
  TweakValues values() const { return withChanges(saved_, unsaved_); }
  /// Why the file cannot be read or written; empty if it can.
  const std::string& problem() const { return problem_; }

  /// Reads the file if it has changed.
  void refresh();
  /// Empty text gives the code's value.
  void set(const std::string& name, std::string text) { unsaved_[name] = std::move(text); }
  /// Puts what was set into the file. One that has a mistake is left alone until that is mended.
  void save();

 private:
  std::string path_;
  os::FileStamp stamp_{path_};
  std::string text_;
  bool readable_ = true;
  TweakValues saved_;
  TweakValues unsaved_;
  std::string problem_;
};

}  // namespace gesso
