#pragma once

// A real relay on loopback, and guests for it.

#include <gtest/gtest.h>

#include <list>

#include "app/net/dial.hpp"
#include "sim/rollback/room_visit.hpp"
#include "support/program.hpp"
#include "support/web_socket.hpp"
#include "system/process.hpp"

namespace gesso::test {

struct Guest {
  rollback::RoomVisit visit;
  std::vector<rollback::RoomNews> news{};

  std::vector<Bytes> heard(rollback::RoomNews::Kind kind, int member) const {
    std::vector<Bytes> all;
    for (const rollback::RoomNews& each : news) {
      if (each.kind == kind && each.member == member) all.push_back(each.bytes);
    }
    return all;
  }
};

class RealRelay : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(relay.prints("\n")) << relay.errors();
    port = std::stoi(relay.output().substr(relay.output().rfind(':') + 1));
  }

  std::unique_ptr<rollback::Connection> byUdp() const { return net::dial({"127.0.0.1", port}); }
  std::unique_ptr<WebSocket> byWebSocket(const std::string& headers = "") const {
    return std::make_unique<WebSocket>(connectTo(port), "/", headers);
  }

  /// Waits until it is welcomed or turned away.
  Guest& enter(std::unique_ptr<rollback::Connection> connection, std::optional<std::uint64_t> secret = {}) {
    Guest& guest = guests.emplace_back(Guest{{std::move(connection), secret, os::monotonicSeconds()}});
    const rollback::RoomVisit& visit = guest.visit;
    EXPECT_TRUE(runUntil([&] { return visit.welcomed() || !visit.refusal().empty() || !visit.failure().empty(); }));
    return guest;
  }

  /// False if `condition` has not come true within a minute.
  template <typename Condition>
  [[nodiscard]] bool runUntil(Condition condition) {
    return eventually([&] {
      for (Guest& guest : guests) {
        for (rollback::RoomNews& each : guest.visit.receive(os::monotonicSeconds())) {
          guest.news.push_back(std::move(each));
        }
        guest.visit.flush(os::monotonicSeconds());
      }
      return condition();
    });
  }

  Program relay{{GESSO_TOOL, "relay", "--port", "0"}};
  int port = 0;
  std::list<Guest> guests;
};

}  // namespace gesso::test
