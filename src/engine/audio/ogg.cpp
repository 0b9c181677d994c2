#include "engine/audio/ogg.hpp"

#include <vorbis/codec.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace gesso {
namespace {

/// Copies one Vorbis stream, with positions counted from its packets.
class StreamCopier {
 public:
  StreamCopier(int serial, int newSerial, PlainOgg& output) : output_(output), first_(output.bytes.empty()) {
    ogg_stream_init(&from_, serial);
    ogg_stream_init(&to_, newSerial);
    vorbis_info_init(&info_);
    vorbis_comment_init(&comment_);
  }
  StreamCopier(const StreamCopier&) = delete;
  StreamCopier& operator=(const StreamCopier&) = delete;
  ~StreamCopier() {
    vorbis_comment_clear(&comment_);
    vorbis_info_clear(&info_);
    ogg_stream_clear(&to_);
    ogg_stream_clear(&from_);
  }

  bool owns(const ogg_page& page) const { return ogg_page_serialno(&page) == from_.serialno; }
  bool hasWholePackets() const { return !held_.empty() && !unfinished_; }

  /// False if a page before it is missing, or its headers are unreadable.
  bool take(ogg_page& page) {
    if (ogg_stream_pagein(&from_, &page) != 0) return false;
    unfinished_ = page.header[26] > 0 && page.header[page.header_len - 1] == 255;
    ogg_packet packet;
    for (int status = 0; (status = ogg_stream_packetout(&from_, &packet)) != 0;) {
      // A stream that was caught on the air goes on from its headers to some later page.
      if (status < 0 && (headers_ < 3 || !held_.empty())) return false;
      if (status > 0 && !(headers_ < 3 ? takeHeader(packet) : takeAudio(packet))) return false;
    }
    const ogg_int64_t stated = ogg_page_granulepos(&page);
    if (stated <= 0 || held_.empty()) return true;
    // The first position tells where the stream starts, unless it is also the last, which trims the end.
    if (!start_) start_ = ogg_page_eos(&page) && stated < frames_ ? 0 : stated - frames_;
    statedEnd_ = stated - *start_;
    return true;
  }

  void finish() {
    const bool trims = statedEnd_ <= frames_ && statedEnd_ > frames_ - vorbis_info_blocksize(&info_, 1);
    if (!held_.empty()) write(held_.data(), std::ssize(held_), trims ? statedEnd_ : frames_, true);
    if (first_) output_.leadIn = std::max<ogg_int64_t>(0, -start_.value_or(0));
  }

 private:
  bool takeHeader(ogg_packet& packet) {
    if (vorbis_synthesis_headerin(&info_, &comment_, &packet) != 0) return false;
    ++headers_;
    write(packet.packet, packet.bytes, 0, false);
    flush(ogg_stream_flush);
    return true;
  }

  /// The last packet is written differently, so each is held until the next comes.
  bool takeAudio(ogg_packet& packet) {
    const long block = vorbis_packet_blocksize(&info_, &packet);
    if (block <= 0) return true;
    if (!held_.empty()) write(held_.data(), std::ssize(held_), frames_, false);
    if (!held_.empty() && frames_ > 0 && !std::exchange(begun_, true)) flush(ogg_stream_flush);
    if (lastBlock_ > 0) frames_ += (lastBlock_ + block) / 4;
    lastBlock_ = block;
    held_.assign(packet.packet, packet.packet + packet.bytes);
    return true;
  }

  void write(unsigned char* bytes, std::ptrdiff_t size, ogg_int64_t position, bool last) {
    ogg_packet packet{bytes, static_cast<long>(size), 0, last, position, 0};
    ogg_stream_packetin(&to_, &packet);
    flush(last ? ogg_stream_flush : ogg_stream_pageout);
  }

  void flush(int (*nextPage)(ogg_stream_state*, ogg_page*)) {
    for (ogg_page page; nextPage(&to_, &page) != 0;) {
      output_.bytes.insert(output_.bytes.end(), page.header, page.header + page.header_len);
      output_.bytes.insert(output_.bytes.end(), page.body, page.body + page.body_len);
    }
  }

  PlainOgg& output_;
  bool first_;
  ogg_stream_state from_{};
  ogg_stream_state to_{};
  vorbis_info info_{};
  vorbis_comment comment_{};
  int headers_ = 0;
  long lastBlock_ = 0;
  ogg_int64_t frames_ = 0;
  ogg_int64_t statedEnd_ = -1;
  std::optional<ogg_int64_t> start_;
  std::vector<unsigned char> held_;
  bool begun_ = false;
  bool unfinished_ = false;
};

class PageFinder {
 public:
  explicit PageFinder(std::string_view file) : unread_(file) { ogg_sync_init(&state_); }
  PageFinder(const PageFinder&) = delete;
  PageFinder& operator=(const PageFinder&) = delete;
  ~PageFinder() { ogg_sync_clear(&state_); }

  /// The size of the next page; 0 at the end; below 0 for bytes that are no page.
  long next(ogg_page& page) {
    for (;;) {
      const long size = ogg_sync_pageseek(&state_, &page);
      if (size != 0 || unread_.empty()) return size;
      const std::string_view more = unread_.substr(0, 65536);
      std::ranges::copy(more, ogg_sync_buffer(&state_, static_cast<long>(more.size())));
      ogg_sync_wrote(&state_, static_cast<long>(more.size()));
      unread_.remove_prefix(more.size());
    }
  }

 private:
  std::string_view unread_;
  ogg_sync_state state_{};
};

bool beginsVorbis(const ogg_page& page) {
  const std::string_view body(reinterpret_cast<const char*>(page.body), page.body_len);
  return ogg_page_bos(&page) && body.starts_with("\x01vorbis");
}

}  // namespace

Result<PlainOgg> makePlainOgg(std::string_view file) {
  constexpr int maxStreams = 256;
  PlainOgg plain;
  PageFinder pages(file);
  std::optional<StreamCopier> stream;
  int streams = 0;
  bool onlyStarts = true;
  std::size_t at = 0;
  long size = 0;
  const auto failure = [&](const char* what) { return Error{what + (" at byte " + std::to_string(at))}; };
  for (ogg_page page; (size = pages.next(page)) > 0; at += size) {
    // Of streams that run side by side, the first serves.
    if (beginsVorbis(page) && !(stream && onlyStarts)) {
      if (++streams > maxStreams) return Error{"has over 256 streams one after another"};
      if (stream) stream->finish();
      stream.emplace(ogg_page_serialno(&page), streams, plain);
    }
    onlyStarts = ogg_page_bos(&page) != 0;
    if (!onlyStarts && streams == 0)
      return Error{"is an Ogg file that holds something other than Vorbis, such as Opus; export it as Ogg Vorbis"};
    if (!stream || !stream->owns(page)) continue;
    if (!stream->take(page)) return failure("is damaged");
    if (!ogg_page_eos(&page)) continue;
    stream->finish();
    stream.reset();
  }
  const std::string_view rest = file.substr(at);
  const bool tagged = rest.starts_with("TAG") || rest.starts_with("APETAGEX") || rest.starts_with("ID3");
  if (streams > 0 && !stream && !rest.starts_with("OggS")) return plain;
  if (!stream || !stream->hasWholePackets() || !(rest.empty() || tagged))
    return failure(size < 0 ? "is damaged" : "is cut short");
  stream->finish();
  plain.lackedEnd = true;
  return plain;
}

}  // namespace gesso
