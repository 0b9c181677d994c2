#pragma once

#include <deque>
#include <map>

#include "app/net/native/udp.hpp"
#include "relay/door.hpp"

struct lws;

namespace gesso::tool {

/// A relay's connections over WebSocket: one binary message is one packet. It also does the thread's waiting, since
/// libwebsockets does not tell which sockets it waits for.
class WebDoor {
 public:
  using Id = rollback::Relay::ConnectionId;

  /// Those below it are left for UDP.
  static constexpr Id firstId = rollback::Relay::maxConnections;
  /// With room for handshakes.
  static constexpr std::size_t maxSockets = rollback::Relay::maxConnections + 256;
  static constexpr double secondsToShakeHands = 5;

  explicit WebDoor(rollback::Relay& relay);
  WebDoor(const WebDoor&) = delete;
  WebDoor& operator=(const WebDoor&) = delete;
  ~WebDoor();

  /// Takes both sockets over. It only waits for `other`, and never reads it.
  bool open(ENetSocket listener, ENetSocket other);

  /// Until something comes, or for so long. It gives the relay what has come.
  void wait(double seconds);
  void send(Id to, ByteSpan packet);
  void flush(double now);
  void close(Id id);

 private:
  struct Library;
  struct Guest {
    enum class State { ShakingHands, Open, TurnedAway, Closing };

    Id id = 0;
    lws* socket = nullptr;
    ENetAddress address{};
    double cameAt = 0;
    State state = State::ShakingHands;
    Bytes incoming{};
    std::deque<Bytes> outgoing{};  ///< Each with room for a frame's header before it.
    std::size_t queuedBytes = 0;
  };

  void accept();
  void welcome(Guest& guest);
  // These are false if the connection is to be closed.
  bool read(Guest& guest, ByteSpan part);
  bool write(Guest& guest);
  void forget(const Guest& guest);

  rollback::Relay& relay_;
  std::unique_ptr<Library> library_;
  ENetSocket listener_ = ENET_SOCKET_NULL;
  std::map<Id, Guest> guests_;
  std::map<enet_uint32, int> socketsFrom_;
  Id nextId_ = firstId;
  bool wantsToWrite_ = false;
  bool heardSinceUpdate_ = false;
  double sweptAt_ = 0;
};

}  // namespace gesso::tool
