#include "canvas/context/keywords.hpp"

namespace gesso {

void warnOfBadString(const char* method, std::string_view value, std::string_view expected) {
  constexpr std::size_t longestQuote = 80;
  std::string message = std::string(method) + ": ignored \"";
  message.append(value.substr(0, longestQuote)).append(value.size() > longestQuote ? "..." : "");
  warnOnce(message.append("\", which is not ").append(expected));
}

}  // namespace gesso
