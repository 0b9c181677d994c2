#pragma once

// Maps and sheets in saves, which name their files.

#include "sim/state/resource.hpp"
#include "system/loaded_files.hpp"

namespace gesso::assets {

struct DocumentOrigin {
  std::string file{};
  std::uint64_t digest = 0;  ///< Of one that was decoded from memory, to find it in a fallback.
};

inline DocumentOrigin originOfDocument(std::span<const std::uint8_t> bytes, std::string_view path, bool isFile) {
  if (isFile) return {os::savedNameOf(path)};
  return {"", detail::hashBytes(bytes.data(), bytes.size())};
}

/// `Access` has the types `Value` and `Data`, the `name` of the kind, `data(value)`, `share(data)` and `load(path)`.
template <typename Access>
struct DocumentResource {
  using Value = typename Access::Value;
  using Origin = DocumentOrigin;

  static const void* identity(const Value& value) {
    return Access::data(value) == Access::data(Value()) ? nullptr : Access::data(value).get();
  }
  static std::string label(const Value& value) {
    const Origin& origin = originOf(value);
    return origin.file.empty() ? detail::hashText(origin.digest) : os::labelOf(origin.file);
  }
  /// They are loaded at events, not made on every step, so few are ever kept only by the past.
  static std::size_t bytes(const Value& /*value*/) { return 0; }
  static const Origin& originOf(const Value& value) { return Access::data(value)->origin; }
  static Result<Value> restore(const Origin& origin, detail::LoadBudget& /*budget*/) {
    if (origin.file.empty()) return detail::madeByTheGame(Access::name);
    return os::loadAgain<typename Access::Data>(origin.file, Access::name, Access::share, Access::load);
  }
};

}  // namespace gesso::assets
