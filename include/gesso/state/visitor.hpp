#pragma once

#include <gesso/math/rect.hpp>
#include <gesso/math/transform.hpp>
#include <gesso/time/frame.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace gesso::detail {

/// Sees each number and string of a state in turn. Only one that is `loading` may change them.
class StateVisitor {
 public:
  virtual ~StateVisitor() = default;

  virtual void value(bool& value) = 0;
  virtual void value(std::int64_t& value) = 0;
  virtual void value(std::uint64_t& value) = 0;
  virtual void value(float& value) = 0;
  virtual void value(double& value) = 0;
  virtual void value(std::string& value) = 0;

  /// Where the values that follow belong. Called only if `named`. `names` is a field list as written, or empty.
  virtual void enterField(std::string_view /*names*/, std::size_t /*index*/) {}
  virtual void enterItem(std::size_t /*index*/) {}
  virtual void leave() {}

  /// A loaded value does not fit the type that it belongs to.
  virtual void reject(const char* /*cause*/) {}
  /// Whether a container may grow to the size just loaded.
  virtual bool allowSize(std::uint64_t /*size*/) { return true; }

  /// For the debug overlay: something that takes up space, and a camera. Called only if `frame` is set.
  virtual void shape(const Rect& /*bounds*/, bool /*round*/) {}
  virtual void view(const Transform& /*worldToScreen*/) {}

  bool named = false;
  bool loading = false;
  const Frame* frame = nullptr;
};

/// A state of any type.
struct StateView {
  void* object;
  void (*walk)(void* object, StateVisitor& visitor);
};

}  // namespace gesso::detail
