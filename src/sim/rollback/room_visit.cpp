#include "sim/rollback/room_visit.hpp"

#include <algorithm>

namespace gesso::rollback {

std::string printable(std::string_view text, std::size_t most) {
  std::string shown(text.substr(0, most));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return shown;
}

RoomVisit::RoomVisit(std::unique_ptr<Connection> connection, std::optional<std::uint64_t> secret, double now)
    : connection_(std::move(connection)), link_(now) {
  ByteWriter request{{protocolVersion}};
  if (secret) request.fixed(*secret, 8);
  link_.write(request.bytes);
}

bool RoomVisit::read(ByteSpan message, std::vector<RoomNews>& news) {
  ByteReader in(message);
  const auto first = static_cast<std::uint8_t>(in.fixed(1));
  const auto member = [&] { return static_cast<int>(in.natural(maxMembers - 1)); };
  if (first == static_cast<std::uint8_t>(Notice::Refused)) {
    refusal_ = printable(in.text());
    return !refusal_.empty();
  }
  if (welcomed() == (first == static_cast<std::uint8_t>(Notice::Welcome))) return false;
  switch (static_cast<Notice>(first)) {
    case Notice::Welcome:
      secret_ = in.fixed(8);
      self_ = member();
      while (in.left() > 0) elders_.push_back(static_cast<std::uint8_t>(member()));
      break;
    case Notice::Away: news.push_back({RoomNews::Kind::Away, member()}); break;
    case Notice::Gone:
      news.push_back({RoomNews::Kind::Gone, member()});
      parcels_.forget(news.back().member);
      break;
    default:
      if (in.require(first < maxMembers))
        news.push_back({RoomNews::Kind::Said, first, {message.begin() + 1, message.end()}});
  }
  return in.ok();
}

std::vector<RoomNews> RoomVisit::receive(double now) {
  constexpr int packetsAtOnce = 4096;
  std::vector<RoomNews> news;
  for (int count = 0; count < packetsAtOnce && !garbled_; ++count) {
    const std::optional<Bytes> packet = connection_->receive();
    if (!packet) break;
    if (isBulk(*packet)) {
      if (std::optional<Bytes> parcel = parcels_.read(*packet))
        news.push_back({RoomNews::Kind::Parcel, (*packet)[1], std::move(*parcel)});
      continue;
    }
    std::vector<Bytes> messages;
    garbled_ = !link_.read(*packet, now, messages);
    for (const Bytes& message : messages) garbled_ = garbled_ || !read(message, news);
  }
  return news;
}

void RoomVisit::flush(double now) {
  const auto send = [&](ByteSpan packet) { connection_->send(packet); };
  link_.flush(now, send);
  parcels_.flush(now, send);
  connection_->flush();
}

}  // namespace gesso::rollback
