#include "relay/web_door.hpp"

#include <libwebsockets.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "app/net/endings.hpp"
#include "relay/addresses.hpp"
#include "sim/rollback/protocol.hpp"
#include "system/process.hpp"

namespace gesso::tool {
namespace {

/// Browsers send all of a host's cookies, whatever the port.
constexpr int maxHeaderBytes = 16 << 10;
constexpr int kernelBufferBytes = 256 << 10;
constexpr int doNotWait = -1;

std::string addressForLimits(lws* socket, const ENetAddress& address) {
  const int size = lws_hdr_total_length(socket, WSI_TOKEN_X_FORWARDED_FOR);
  // Anybody can write that header, but only a proxy of the relay's owner comes from this machine.
  if (size <= 0 || !isLoopback(address)) return addressText(address);
  std::vector<char> header(size + 2);
  lws_hdr_copy(socket, header.data(), size + 2, WSI_TOKEN_X_FORWARDED_FOR);
  return forwardedAddress(header.data());
}

bool namesWebSocket(std::string_view upgrade) {
  return std::ranges::equal(upgrade, std::string_view("websocket"), {},
                            [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
}

}  // namespace

struct WebDoor::Library {
  lws_sorted_usec_list_t alarm{};  ///< First, so that its callback can find the rest.
  lws_context* context = nullptr;
  lws_vhost* host = nullptr;
  lws* listener = nullptr;
  lws_protocols protocols[2] = {};

  /// As a file, it is watched but not read.
  lws* watch(ENetSocket socket) const {
    lws_sock_file_fd_type descriptor{};
    descriptor.sockfd = socket;
    return lws_adopt_descriptor_vhost(host, LWS_ADOPT_RAW_FILE_DESC, descriptor, protocols[0].name, nullptr);
  }

  static void ring(lws_sorted_usec_list_t* alarm) { lws_cancel_service(reinterpret_cast<Library*>(alarm)->context); }

  /// Anything but 0 closes the connection.
  static int notify(lws* socket, lws_callback_reasons reason, void* /*user*/, void* data, std::size_t size) {
    const auto door = [&]() -> WebDoor& { return *static_cast<WebDoor*>(lws_context_user(lws_get_context(socket))); };
    const auto guest = [&] { return static_cast<Guest*>(lws_get_opaque_user_data(socket)); };
    switch (reason) {
      case LWS_CALLBACK_RAW_RX_FILE:
        if (socket == door().library_->listener) door().accept();
        return 0;
      case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE: return namesWebSocket(static_cast<const char*>(data)) ? 0 : -1;
      case LWS_CALLBACK_ESTABLISHED: door().welcome(*guest()); return 0;
      case LWS_CALLBACK_RECEIVE: return door().read(*guest(), {static_cast<const std::uint8_t*>(data), size}) ? 0 : -1;
      case LWS_CALLBACK_SERVER_WRITEABLE: return door().write(*guest()) ? 0 : -1;
      case LWS_CALLBACK_WSI_DESTROY:
        if (guest()) door().forget(*guest());
        return 0;
      case LWS_CALLBACK_HTTP:
        lws_return_http_status(socket, HTTP_STATUS_BAD_REQUEST, "This is a gesso relay. It serves only WebSockets.");
        return -1;
      case LWS_CALLBACK_RAW_ADOPT:
      case LWS_CALLBACK_RAW_RX: return -1;
      default: return 0;
    }
  }
};

WebDoor::WebDoor(rollback::Relay& relay) : relay_(relay), library_(std::make_unique<Library>()) {}

WebDoor::~WebDoor() {
  if (!library_->context) return;
  lws_sul_cancel(&library_->alarm);
  lws_context_destroy(library_->context);
}

bool WebDoor::open(ENetSocket listener, ENetSocket other) {
  lws_set_log_level(0, nullptr);  // Strangers could fill a disk with its complaints.
  library_->protocols[0].name = "gesso";
  library_->protocols[0].callback = Library::notify;
  library_->protocols[0].rx_buffer_size = 2 * rollback::maxPacketBytes;
  lws_context_creation_info info{};
  info.options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS;
  // The relay accepts for itself, so that it can count an address's sockets before they cost anything.
  info.port = CONTEXT_PORT_NO_LISTEN_SERVER;
  info.protocols = library_->protocols;
  info.user = this;
  info.gid = -1;
  info.uid = -1;
  info.max_http_header_data = maxHeaderBytes;
  info.pt_serv_buf_size = 2 * rollback::maxPacketBytes;
  library_->context = lws_create_context(&info);
  if (library_->context) library_->host = lws_create_vhost(library_->context, &info);
  if (!library_->host) return false;
  listener_ = listener;
  library_->listener = library_->watch(listener);
  return library_->listener && library_->watch(other);
}

void WebDoor::wait(double seconds) {
  // libwebsockets takes no time limit, but waits no longer than until its next alarm.
  lws_sul_schedule(library_->context, 0, &library_->alarm, Library::ring, static_cast<lws_usec_t>(seconds * 1e6));
  lws_service(library_->context, heardSinceUpdate_ ? doNotWait : 0);
}

void WebDoor::accept() {
  constexpr int socketsAtOnce = 64;
  for (int count = 0; count < socketsAtOnce; ++count) {
    ENetAddress from{};
    const ENetSocket accepted = enet_socket_accept(listener_, &from);
    if (accepted == ENET_SOCKET_NULL) return;
    const auto others = socketsFrom_.find(from.host);
    const bool tooMany = others != socketsFrom_.end() && others->second >= maxKnocksPerAddress && !isLoopback(from);
    if (tooMany || guests_.size() >= maxSockets) {
      enet_socket_destroy(accepted);
      continue;
    }
    enet_socket_set_option(accepted, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(accepted, ENET_SOCKOPT_NODELAY, 1);
    enet_socket_set_option(accepted, ENET_SOCKOPT_SNDBUF, kernelBufferBytes);
    lws* const socket = lws_adopt_socket_vhost(library_->host, accepted);  // It closes what it cannot adopt.
    if (!socket) continue;
    const Id id = nextId_++;
    Guest& guest = guests_.emplace(id, Guest{id, socket, from, os::monotonicSeconds()}).first->second;
    lws_set_opaque_user_data(socket, &guest);
    ++socketsFrom_[from.host];
  }
}

void WebDoor::welcome(Guest& guest) {
  if (guest.state != Guest::State::ShakingHands) return;
  const bool opened = relay_.open(guest.id, addressForLimits(guest.socket, guest.address), os::monotonicSeconds());
  guest.state = opened ? Guest::State::Open : Guest::State::TurnedAway;
  if (!opened) lws_callback_on_writable(guest.socket);
}

bool WebDoor::read(Guest& guest, ByteSpan part) {
  if (!lws_frame_is_binary(guest.socket) || guest.incoming.size() + part.size() > rollback::maxPacketBytes)
    return false;
  guest.incoming.insert(guest.incoming.end(), part.begin(), part.end());
  if (!lws_is_final_fragment(guest.socket) || lws_remaining_packet_payload(guest.socket) > 0) return true;
  relay_.receive(guest.id, guest.incoming, os::monotonicSeconds());
  guest.incoming.clear();
  heardSinceUpdate_ = true;
  return true;
}

bool WebDoor::write(Guest& guest) {
  if (guest.state == Guest::State::TurnedAway) {
    lws_close_reason(guest.socket, static_cast<lws_close_status>(net::fullCloseCode), nullptr, 0);
    return false;
  }
  // What the system does not take at once, libwebsockets keeps, without any limit.
  for (; !guest.outgoing.empty() && !lws_partial_buffered(guest.socket); guest.outgoing.pop_front()) {
    Bytes& frame = guest.outgoing.front();
    const std::size_t size = frame.size() - LWS_PRE;
    if (lws_write(guest.socket, frame.data() + LWS_PRE, size, LWS_WRITE_BINARY) < 0) return false;
    guest.queuedBytes -= queuedBytesOf(size);
  }
  if (!guest.outgoing.empty()) lws_callback_on_writable(guest.socket);
  return true;
}

void WebDoor::forget(const Guest& guest) {
  const Id id = guest.id;
  relay_.closed(id);
  if (--socketsFrom_[guest.address.host] == 0) socketsFrom_.erase(guest.address.host);
  lws_set_opaque_user_data(guest.socket, nullptr);
  guests_.erase(id);
}

void WebDoor::send(Id to, ByteSpan packet) {
  const auto found = guests_.find(to);
  if (found == guests_.end() || found->second.state != Guest::State::Open) return;
  Guest& guest = found->second;
  if (guest.queuedBytes > maxQueuedBytes) return close(to);
  if (guest.outgoing.empty()) lws_callback_on_writable(guest.socket);
  Bytes& frame = guest.outgoing.emplace_back(LWS_PRE + packet.size());
  std::ranges::copy(packet, frame.begin() + LWS_PRE);
  guest.queuedBytes += queuedBytesOf(packet.size());
  wantsToWrite_ = true;
}

void WebDoor::flush(double now) {
  if (now - sweptAt_ >= 1) {
    sweptAt_ = now;
    for (const auto& [id, guest] : guests_) {
      if (guest.state != Guest::State::Open && now - guest.cameAt > secondsToShakeHands) close(id);
    }
  }
  // Writing also reads, and what that brings must not lie here through the next wait.
  heardSinceUpdate_ = false;
  if (std::exchange(wantsToWrite_, false)) lws_service(library_->context, doNotWait);
}

void WebDoor::close(Id id) {
  const auto found = guests_.find(id);
  if (found == guests_.end()) return;
  found->second.state = Guest::State::Closing;
  lws_set_timeout(found->second.socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
}

}  // namespace gesso::tool
