#pragma once

#include <gesso/sim/state/describe.hpp>

#include <string_view>

namespace gesso {

namespace detail {
class TextLoader;
struct SavedNode;
}  // namespace detail

/// The part of a save that belongs to one value, before it is loaded. A type is given it to bring old saves up to date:
///
///     static constexpr int saveVersion = 2;
///     static void migrate(SavedState& saved) {
///       saved.rename("gold", "coins");
///       if (saved.version() < 2) saved.set("volume", saved.get("volume", 80.0) / 100);
///     }
///
/// A path is as in the file, from this value on, such as "bag[0].count". The empty path is the value itself.
class SavedState {
 public:
  SavedState(const SavedState&) = delete;
  SavedState& operator=(const SavedState&) = delete;

  /// The type's `saveVersion` when this was saved; 1 if it had none.
  int version() const { return version_; }
  /// Whether anything is saved at `path`, or within it.
  bool has(std::string_view path);
  /// What is saved at `path`, read over `fallback`. If it is no `T`, the load fails.
  template <typename T>
  T get(std::string_view path, T fallback = T{}) {
    read(path, detail::viewOf(fallback));
    return fallback;
  }
  /// Replaces what is at `path`.
  template <typename T>
  void set(std::string_view path, const T& value) {
    write(path, detail::viewOf(value));
  }
  void set(std::string_view path, const char* text) { set(path, std::string_view(text)); }
  /// Moves what is at `from`. Does nothing if there is nothing, or if `to` is taken.
  void rename(std::string_view from, std::string_view to);
  /// Drops what is at `path`, on purpose.
  void remove(std::string_view path);
  /// Makes the load an error.
  void fail(std::string_view cause);

 private:
  friend class detail::TextLoader;
  SavedState(detail::TextLoader& loader, detail::SavedNode& node, int version)
      : loader_(loader), node_(node), version_(version) {}
  void read(std::string_view path, detail::StateView into);
  void write(std::string_view path, detail::StateView value);

  detail::TextLoader& loader_;
  detail::SavedNode& node_;
  int version_;
};

}  // namespace gesso
