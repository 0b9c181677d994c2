#pragma once

#include "sim/rollback/link.hpp"

#include <functional>
#include <map>

namespace gesso::rollback {

/// Keeps rooms, and tells all in a room what each has said, in one order. It knows no game, socket or clock.
class Relay {
 public:
  using ConnectionId = std::uint64_t;

  /// The sockets. Neither call may enter the relay again.
  class Outlet {
   public:
    virtual ~Outlet() = default;
    /// See `isBulk`.
    virtual void send(ConnectionId to, ByteSpan packet) = 0;
    /// The relay has forgotten it already.
    virtual void close(ConnectionId id) = 0;
  };

  static constexpr std::size_t maxRooms = 1000;
  static constexpr std::size_t maxConnections = 4000;
  /// This machine's own may be any number.
  static constexpr int maxConnectionsPerAddress = 64;
  static constexpr int wrongCodesPerMinute = 10;
  /// Seconds after which a room is closed in which nobody says anything.
  static constexpr double maxIdleSeconds = 1800;

  /// Room codes come from `entropy`, which must give 64 bits that cannot be foreseen.
  Relay(Outlet& outlet, std::function<std::uint64_t()> entropy) : outlet_(outlet), entropy_(std::move(entropy)) {}

  /// For a connection whose address, given without its port, has been proven. False if it is to be closed.
  bool open(ConnectionId id, const std::string& address, double now);
  /// An unknown id is ignored, here and in `closed`.
  void receive(ConnectionId id, ByteSpan packet, double now);
  void closed(ConnectionId id);
  /// Sends what is due. Call it after packets have come, and at least every 20 ms.
  void update(double now);

  std::size_t roomCount() const { return rooms_.size(); }
  std::size_t connectionCount() const { return clients_.size(); }

 private:
  /// A token bucket.
  struct Allowance {
    double perSecond;
    double most;
    double used = 0;
    double at = 0;

    double left(double now);
    bool spend(double amount, double now);
  };
  struct Client {
    ConnectionId id;
    std::string address;
    Link link;
    double openedAt;
    std::optional<std::uint64_t> room{};
    std::uint8_t member = 0;
    bool away = false;
    std::optional<double> closesAt{};  ///< Once it has been refused.
    Allowance packets{600, 3000};
    Allowance said{32 << 10, 128 << 10};
    Allowance bulk{2 << 20, 4 << 20};
  };
  struct Room {
    std::vector<Client*> members;  ///< Oldest first.
    double spokeAt = 0;
  };
  struct Address {
    int connections = 0;
    Allowance wrongCodes{wrongCodesPerMinute / 60.0, wrongCodesPerMinute};
  };

  void readRequest(Client& client, ByteSpan message, double now);
  void admit(Client& client, std::uint64_t secret, double now);
  void passOnBulk(Client& client, ByteSpan packet);
  void tellRoom(std::uint64_t secret, std::uint8_t first, ByteSpan rest);
  void refuse(Client& client, std::string_view reason, double now);
  void leaveRoom(Client& client);
  /// False if it is to be closed.
  bool watch(Client& client, double now);

  Outlet& outlet_;
  std::function<std::uint64_t()> entropy_;
  std::map<ConnectionId, Client> clients_;
  std::map<std::uint64_t, Room> rooms_;
  std::map<std::string, Address> addresses_;
  double tidiedAt_ = 0;
};

}  // namespace gesso::rollback
