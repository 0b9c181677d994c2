#pragma once

#include <list>

#include "sim/rollback/room_visit.hpp"
#include "sim/rollback/simulated_network.hpp"

namespace gesso::rollback::testing_rooms {

inline constexpr double frame = 1.0 / 60;
inline constexpr NetworkConditions dreadful{.roundTrip = 0.25, .loss = 0.2, .jitter = 0.05, .duplicates = 0.1};

struct Visitor {
  std::shared_ptr<BadLine> line;
  Connection* connection;  ///< For packets that a visit would never send.
  RoomVisit visit;
  std::vector<RoomNews> news{};

  std::vector<Bytes> heard(RoomNews::Kind kind, int member) const {
    std::vector<Bytes> all;
    for (const RoomNews& each : news) {
      if (each.kind == kind && each.member == member) all.push_back(each.bytes);
    }
    return all;
  }
};

/// Visitors of one simulated relay, at 60 frames a second.
struct Rooms {
  explicit Rooms(std::uint64_t seed = 1) : network(seed) {}

  /// Runs until it is welcomed or turned away.
  Visitor& enterBy(const std::shared_ptr<BadLine>& line, std::optional<std::uint64_t> secret = {}) {
    std::unique_ptr<Connection> connection = network.connect(line);
    Connection* const bare = connection.get();
    Visitor& visitor = visitors.emplace_back(Visitor{line, bare, {std::move(connection), secret, network.now()}});
    const RoomVisit& visit = visitor.visit;
    for (int count = 0; count < 600 && !visit.welcomed() && (visit.refusal() + visit.failure()).empty(); ++count) {
      run(frame);
    }
    return visitor;
  }
  Visitor& enter(std::optional<std::uint64_t> secret = {}, const NetworkConditions& conditions = {}) {
    return enterBy(network.addLine(conditions), secret);
  }

  void run(double seconds) {
    for (double passed = frame / 2; passed < seconds; passed += frame) {
      for (Visitor& visitor : visitors) visitor.visit.flush(network.now());
      network.advance(frame);
      for (Visitor& visitor : visitors) {
        for (RoomNews& each : visitor.visit.receive(network.now())) visitor.news.push_back(std::move(each));
      }
    }
  }

  SimulatedNetwork network;
  std::list<Visitor> visitors;
};

/// No two near each other are alike.
inline Bytes numbered(std::size_t number, std::size_t size) {
  Bytes bytes(size);
  for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<std::uint8_t>((number + i) % 251);
  return bytes;
}

}  // namespace gesso::rollback::testing_rooms
