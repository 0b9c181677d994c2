#include "sim/rollback/relay.hpp"

#include "sim/rollback/connection.hpp"

#include <algorithm>
#include <utility>

namespace gesso::rollback {
namespace {

constexpr std::size_t maxAddresses = 65536;
constexpr std::size_t maxBacklogBytes = 512 << 10;
constexpr double secondsToAsk = 10;
constexpr double secondsToHearRefusal = 2;

bool isThisMachine(const std::string& address) { return address.starts_with("127.") || address == "::1"; }

}  // namespace

double Relay::Allowance::left(double now) {
  used = std::max(0.0, used - (now - std::exchange(at, now)) * perSecond);
  return most - used;
}

bool Relay::Allowance::spend(double amount, double now) {
  if (amount > left(now)) return false;
  used += amount;
  return true;
}

bool Relay::open(ConnectionId id, const std::string& address, double now) {
  if (clients_.size() >= maxConnections || clients_.contains(id)) return false;
  if (addresses_.size() >= maxAddresses && !addresses_.contains(address)) return false;
  Address& known = addresses_[address];
  if (known.connections >= maxConnectionsPerAddress && !isThisMachine(address)) return false;
  ++known.connections;
  clients_.emplace(id, Client{id, address, Link(now), now});
  return true;
}

void Relay::closed(ConnectionId id) {
  const auto found = clients_.find(id);
  if (found == clients_.end()) return;
  leaveRoom(found->second);
  --addresses_[found->second.address].connections;
  clients_.erase(found);
}

void Relay::receive(ConnectionId id, ByteSpan packet, double now) {
  const auto found = clients_.find(id);
  if (found == clients_.end()) return;
  Client& client = found->second;
  constexpr const char* tooFast = "this game sent more than a relay allows";
  if (!client.packets.spend(1, now)) return refuse(client, tooFast, now);
  if (packet.size() > maxPacketBytes) return refuse(client, "a packet was over the size limit", now);
  if (isBulk(packet)) {
    if (!client.bulk.spend(static_cast<double>(packet.size()), now)) return refuse(client, tooFast, now);
    return passOnBulk(client, packet);
  }

  std::vector<Bytes> messages;
  if (!client.link.read(packet, now, messages)) return refuse(client, "a packet made no sense", now);
  for (const Bytes& message : messages) {
    if (client.closesAt) return;
    if (message.size() > maxMessageBytes) return refuse(client, "a message was over the size limit", now);
    // Even an empty message costs everybody in the room.
    if (!client.said.spend(static_cast<double>(message.size() + 8), now)) return refuse(client, tooFast, now);
    if (client.room) {
      rooms_[*client.room].spokeAt = now;
      tellRoom(*client.room, client.member, message);
    } else {
      readRequest(client, message, now);
    }
  }
}

void Relay::readRequest(Client& client, ByteSpan message, double now) {
  ByteReader in(message);
  if (in.fixed(1) != protocolVersion) return refuse(client, "it is of another release of gesso", now);
  if (in.left() == 0) {
    if (rooms_.size() >= maxRooms) return refuse(client, "it has no room to spare", now);
    std::uint64_t secret = 0;
    do {
      secret = entropy_() >> (64 - RoomCode::secretBits);
    } while (rooms_.contains(secret));
    return admit(client, secret, now);
  }

  // Past the limit, a right code gets the same answer as a wrong one.
  Allowance& guesses = addresses_[client.address].wrongCodes;
  if (guesses.left(now) < 1) return refuse(client, "too many wrong codes were tried; wait a minute", now);
  const auto room = rooms_.find(in.fixed(8));
  if (room == rooms_.end() || !in.ok()) {
    guesses.spend(1, now);
    return refuse(client, "it has no such room; the code is wrong, or the match is over", now);
  }
  if (room->second.members.size() >= maxMembers) return refuse(client, "the room is full", now);
  admit(client, room->first, now);
}

void Relay::admit(Client& client, std::uint64_t secret, double now) {
  Room& room = rooms_[secret];
  while (std::ranges::count(room.members, client.member, &Client::member) > 0) ++client.member;
  ByteWriter welcome;
  welcome.fixed(static_cast<std::uint8_t>(Notice::Welcome), 1);
  welcome.fixed(secret, 8);
  welcome.fixed(client.member, 1);
  for (const Client* other : room.members) {
    if (!other->away) welcome.fixed(other->member, 1);
  }
  client.link.write(welcome.bytes);
  client.room = secret;
  room.members.push_back(&client);
  room.spokeAt = now;
}

void Relay::passOnBulk(Client& client, ByteSpan packet) {
  if (!client.room || packet.size() < 2) return;
  const std::vector<Client*>& members = rooms_[*client.room].members;
  const auto to = std::ranges::find(members, packet[1], &Client::member);
  if (to == members.end()) return;
  Bytes stamped(packet.begin(), packet.end());
  stamped[1] = client.member;
  outlet_.send((*to)->id, stamped);
}

void Relay::tellRoom(std::uint64_t secret, std::uint8_t first, ByteSpan rest) {
  ByteWriter message{{first}};
  message.append(rest);
  for (Client* member : rooms_[secret].members) member->link.write(message.bytes);
}

void Relay::refuse(Client& client, std::string_view reason, double now) {
  if (client.closesAt) return;
  leaveRoom(client);
  ByteWriter message{{static_cast<std::uint8_t>(Notice::Refused)}};
  message.text(reason);
  client.link.write(message.bytes);
  client.closesAt = now + secondsToHearRefusal;
}

void Relay::leaveRoom(Client& client) {
  const std::optional<std::uint64_t> secret = std::exchange(client.room, std::nullopt);
  if (!secret) return;
  std::erase(rooms_[*secret].members, &client);
  tellRoom(*secret, static_cast<std::uint8_t>(Notice::Gone), {&client.member, 1});
  if (rooms_[*secret].members.empty()) rooms_.erase(*secret);
}

bool Relay::watch(Client& client, double now) {
  const double silence = client.link.silence(now);
  if (silence > goneAfter || client.link.backlog() > maxBacklogBytes) return false;
  if (client.closesAt) return now < *client.closesAt;
  if (!client.room) return now - client.openedAt < secondsToAsk;
  const bool wasAway = std::exchange(client.away, silence > awayAfter);
  if (client.away && !wasAway) tellRoom(*client.room, static_cast<std::uint8_t>(Notice::Away), {&client.member, 1});
  if (now - rooms_[*client.room].spokeAt > maxIdleSeconds) refuse(client, "the room was idle for half an hour", now);
  return true;
}

void Relay::update(double now) {
  std::vector<ConnectionId> over;
  for (auto& [id, client] : clients_) {
    if (!watch(client, now)) over.push_back(id);
    client.link.flush(now, [&, to = id](ByteSpan packet) { outlet_.send(to, packet); });
  }
  for (const ConnectionId id : over) {
    closed(id);
    outlet_.close(id);
  }
  if (now - tidiedAt_ < 1) return;
  tidiedAt_ = now;
  for (auto each = addresses_.begin(); each != addresses_.end();) {
    Address& address = each->second;
    const bool forgiven = address.connections == 0 && address.wrongCodes.left(now) >= wrongCodesPerMinute;
    each = forgiven ? addresses_.erase(each) : std::next(each);
  }
}

}  // namespace gesso::rollback
