#include "relay/addresses.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "relay/sockets.hpp"

namespace gesso::tool {

std::string addressText(const ENetAddress& address) {
  char text[INET_ADDRSTRLEN] = "";
  enet_address_get_host_ip(&address, text, sizeof text);
  return text;
}

bool isLoopback(const ENetAddress& address) { return ENET_NET_TO_HOST_32(address.host) >> 24 == 127; }

std::string forwardedAddress(std::string_view header) {
  std::string last(header.substr(header.rfind(',') + 1));
  std::erase_if(last, [](char c) { return c == ' ' || c == '\t'; });
  ENetAddress narrow{};
  if (inet_pton(AF_INET, last.c_str(), &narrow.host) == 1) return addressText(narrow);

  std::array<std::uint8_t, 16> wide{};
  if (inet_pton(AF_INET6, last.c_str(), wide.data()) != 1) return "unknown";
  constexpr std::array<std::uint8_t, 12> mappedIpv4 = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
  if (std::equal(mappedIpv4.begin(), mappedIpv4.end(), wide.begin())) {
    std::memcpy(&narrow.host, &wide[mappedIpv4.size()], sizeof narrow.host);
    return addressText(narrow);
  }
  std::fill(wide.begin() + 8, wide.end(), 0);
  char text[INET6_ADDRSTRLEN] = "";
  inet_ntop(AF_INET6, wide.data(), text, sizeof text);
  return std::string(text) + "/64";
}

}  // namespace gesso::tool
