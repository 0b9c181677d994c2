#include "sim/rollback/parcels.hpp"

#include <algorithm>
#include <utility>

namespace gesso::rollback {
namespace {

// The third byte of a packet.
constexpr std::uint8_t beginsParcel = 1;
constexpr std::uint8_t endsParcel = 2;
constexpr std::uint8_t answersChunks = 4;

constexpr std::size_t chunkHeaderBytes = 3;
constexpr int chunksOnTheirWay = 8;
constexpr double secondsPerChunk = 1.0 / 64;

ByteWriter chunkFor(int member, int flags) {
  return {{static_cast<std::uint8_t>(PacketKind::Bulk), static_cast<std::uint8_t>(member),
           static_cast<std::uint8_t>(flags)}};
}

}  // namespace

void Parcels::flush(double now, detail::Callback<ByteSpan> send) {
  nextChunkAt_ = std::max(nextChunkAt_, now - chunksOnTheirWay * secondsPerChunk);
  for (int index = 0; index < maxMembers; ++index) {
    Member& member = members_[index];
    if (member.answersOwed > 0) {
      ByteWriter answer = chunkFor(index, answersChunks);
      answer.natural(std::exchange(member.answersOwed, 0));
      send(answer.bytes);
    }
    while (!member.outgoing.empty() && member.unanswered < chunksOnTheirWay && nextChunkAt_ <= now) {
      const ByteSpan rest = ByteSpan(member.outgoing.front()).subspan(member.sent);
      const bool last = rest.size() <= bulkChunkBytes;
      ByteWriter chunk = chunkFor(index, (member.sent == 0 ? beginsParcel : 0) | (last ? endsParcel : 0));
      chunk.append(last ? rest : rest.first(bulkChunkBytes));
      send(chunk.bytes);
      member.sent = last ? 0 : member.sent + bulkChunkBytes;
      if (last) member.outgoing.pop_front();
      ++member.unanswered;
      nextChunkAt_ += secondsPerChunk;
    }
  }
}

std::optional<Bytes> Parcels::read(ByteSpan packet) {
  if (packet.size() < chunkHeaderBytes || packet[1] >= maxMembers) return std::nullopt;
  Member& member = members_[packet[1]];
  const std::uint8_t flags = packet[2];
  const ByteSpan contents = packet.subspan(chunkHeaderBytes);
  if (flags == answersChunks) {
    // It may also answer chunks that were meant for an earlier member of that number.
    member.unanswered -= static_cast<int>(std::min<std::uint64_t>(ByteReader(contents).natural(), member.unanswered));
    return std::nullopt;
  }

  ++member.answersOwed;
  if ((flags & beginsParcel) != 0) {
    member.incoming = Bytes();
    member.receiving = true;
  }
  std::size_t held = contents.size();
  for (const Member& each : members_) held += each.incoming.size();
  if (held > maxBytes) {
    member.incoming = Bytes();
    member.receiving = false;
  }
  if (!member.receiving) return std::nullopt;
  member.incoming.insert(member.incoming.end(), contents.begin(), contents.end());
  if ((flags & endsParcel) == 0) return std::nullopt;
  member.receiving = false;
  return std::exchange(member.incoming, {});
}

bool Parcels::allDelivered() const {
  return std::ranges::all_of(members_,
                             [](const Member& each) { return each.outgoing.empty() && each.unanswered == 0; });
}

}  // namespace gesso::rollback
