#pragma once

// The one way between C++ and the page's JavaScript. page/bridge.js is its other half.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gesso::web {

/// What JavaScript has just returned or sent, to be read in order before the next `call`.
class Values {
 public:
  bool more() const;
  double number();
  int integer() { return static_cast<int>(number()); }
  bool flag() { return number() != 0; }
  std::string text();
  std::vector<std::uint8_t> bytes();
};

void push(double number);
void push(std::string_view text);
/// JavaScript gets a view, which lasts as long as the call.
void push(std::span<const std::uint8_t> bytes);
Values callWithPushed(std::string_view function);

/// Calls one of the functions that the page offers.
template <typename... Arguments>
Values call(std::string_view function, const Arguments&... arguments) {
  (push(arguments), ...);
  return callWithPushed(function);
}

template <typename T>
std::span<const std::uint8_t> rawBytes(std::span<T> values) {
  return {reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes()};
}

}  // namespace gesso::web
