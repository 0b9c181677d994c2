// Finds an MP3 file's frames and its exact length. miniaudio gets the bare frames, since its versions differ in what
// they make of the rest, and a sound must be as long on every machine.

#include "engine/audio/decoders.hpp"
#include "system/file.hpp"

#include <algorithm>

namespace gesso {
namespace {

/// As in ISO/IEC 11172-3 and 13818-3.
struct Mp3Frame {
  std::size_t size = 0;
  int samples = 0;
  int rate = 0;
  bool mono = false;
  std::size_t tagAt = 0;  ///< Where an encoder's notes would begin.

  bool isLike(const Mp3Frame& other) const {
    return samples == other.samples && rate == other.rate && mono == other.mono;
  }
};

std::optional<Mp3Frame> frameAt(std::string_view file, std::size_t at) {
  const std::uint64_t header = numberAt(file, at, 4, true);
  const auto bits = [&](int low, int count) { return static_cast<int>(header >> low) & ((1 << count) - 1); };
  const int version = bits(19, 2), layer = 4 - bits(17, 2), bitRate = bits(12, 4), rate = bits(10, 2);
  if (bits(21, 11) != 0x7ff || version == 1 || layer < 2 || layer > 3 || bitRate % 15 == 0 || rate == 3)
    return std::nullopt;
  constexpr short kilobits[3][15] = {{0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
                                     {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
                                     {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}};
  constexpr int rates[] = {44100, 48000, 32000};
  const bool first = version == 3;
  Mp3Frame frame{.samples = first || layer == 2 ? 1152 : 576,
                 .rate = rates[rate] >> (first          ? 0
                                         : version == 2 ? 1
                                                        : 2),
                 .mono = bits(6, 2) == 3};
  frame.size = frame.samples * 125 * kilobits[first ? layer - 2 : 2][bitRate] / frame.rate + bits(9, 1);
  frame.tagAt = 4 + (first ? (frame.mono ? 17 : 32) : (frame.mono ? 9 : 17));
  return frame;
}

bool isTrailingTag(std::string_view rest) {
  return rest.starts_with("TAG") || rest.starts_with("APETAGEX") || rest.starts_with("LYRICSBEGIN") ||
         rest.starts_with("ID3");
}

/// The first place from `at` with four frames in a row, or fewer that end the file. Other bytes can look like one.
std::size_t findFrames(std::string_view file, std::size_t at, std::size_t end) {
  for (; (at = file.find('\xff', at)) < end; ++at) {
    const std::optional<Mp3Frame> first = frameAt(file, at);
    std::size_t next = at;
    for (int count = 0; first && next <= file.size(); ++count) {
      if (count == 4 || next == file.size() || isTrailingTag(file.substr(next))) return at;
      const std::optional<Mp3Frame> frame = frameAt(file, next);
      if (!frame || !frame->isLike(*first)) break;
      next += frame->size;
    }
    if (at == 0 && next > file.size()) return 0;
  }
  return std::string_view::npos;
}

/// What an encoder wrote in a first frame that holds no sound.
struct EncoderNotes {
  std::int64_t frames = 0;
  std::int64_t delay = 0;
  std::int64_t padding = 0;
};

std::optional<EncoderNotes> notesIn(std::string_view bytes, const Mp3Frame& frame) {
  const auto isAt = [&](std::size_t at, std::string_view name) {
    return at < bytes.size() && bytes.substr(at).starts_with(name);
  };
  const auto number = [&](std::size_t at, std::size_t size) {
    return static_cast<std::int64_t>(numberAt(bytes, at, size, true));
  };
  if (isAt(36, "VBRI")) return EncoderNotes{number(50, 4)};
  if (!isAt(frame.tagAt, "Xing") && !isAt(frame.tagAt, "Info")) return std::nullopt;
  const std::int64_t has = number(frame.tagAt + 4, 4);
  EncoderNotes notes{has & 1 ? number(frame.tagAt + 8, 4) : 0};
  const std::size_t at =
      frame.tagAt + 8 + (has & 1 ? 4 : 0) + (has & 2 ? 4 : 0) + (has & 4 ? 100 : 0) + (has & 8 ? 4 : 0);
  if (isAt(at, "LAME") || isAt(at, "Lavf") || isAt(at, "Lavc")) {
    constexpr int decoderDelay = 529;
    notes.delay = (number(at + 21, 3) >> 12) + decoderDelay;
    notes.padding = std::max<std::int64_t>(0, (number(at + 21, 3) & 0xfff) - decoderDelay);
  }
  return notes;
}

/// A frame of layer 3 may keep its data in those before it, which a cut has taken. The decoder would give nothing for
/// it, and all the rest would come early. So it is made a silent one that passes on what there is.
void silenceOrphans(std::span<std::uint8_t> frames) {
  constexpr std::size_t furthest = 511;
  std::size_t available = 0;
  for (std::optional<Mp3Frame> frame; available < furthest && (frame = frameAt(os::asText(frames), 0));) {
    const std::size_t checksum = frames[1] & 1 ? 0 : 2;
    if ((frames[1] & 6) != 2 || frame->size < frame->tagAt + checksum) return;
    const std::span<std::uint8_t> side = frames.subspan(4 + checksum, frame->tagAt - 4);
    const int spareBits = frame->samples == 1152 ? 7 : 8;
    if (numberAt(os::asText(side), 0, 2, true) >> spareBits > available) {
      std::ranges::fill(side, 0);
      side[0] = static_cast<std::uint8_t>(available << spareBits >> 8);
      side[1] = static_cast<std::uint8_t>(available << spareBits);
    }
    available += frame->size - frame->tagAt - checksum;
    frames = frames.subspan(frame->size);
  }
}

}  // namespace

std::string_view afterId3(std::string_view file) {
  while (file.starts_with("ID3") && file.size() >= 10) {
    std::size_t size = 0;
    for (const char digit : file.substr(6, 4)) size = size << 7 | (digit & 0x7f);
    const bool hasFooter = (file[5] & 0x10) != 0;
    file.remove_prefix(std::min(file.size(), size + (hasFooter ? 20 : 10)));
    file.remove_prefix(std::min(file.size(), file.find_first_not_of('\0')));
  }
  return file;
}

Mp3Place findMp3Frame(std::string_view frames, std::int64_t sample) {
  Mp3Place place;
  for (std::optional<Mp3Frame> frame; (frame = frameAt(frames, place.byte)) && place.sample + frame->samples <= sample;)
    place = {place.byte + frame->size, place.sample + frame->samples};
  return place;
}

bool looksLikeMp3(std::string_view file) { return findFrames(file, 0, 1 << 16) != std::string_view::npos; }

Result<ParsedSound> parseMp3(std::string_view file) {
  std::size_t at = findFrames(file, 0, file.size());
  if (at == std::string_view::npos) return Error{"has no MP3 frames"};
  const Mp3Frame first = *frameAt(file, at);
  const std::optional<EncoderNotes> notes = notesIn(file.substr(at, first.size), first);
  std::vector<std::uint8_t> bare;
  std::int64_t frames = 0;
  std::string flaw;
  while (at < file.size()) {
    const std::optional<Mp3Frame> frame = frameAt(file, at);
    if (!frame || !frame->isLike(first)) {
      // Files that were joined have tags between them.
      const std::size_t from = file.size() - afterId3(file.substr(at)).size();
      const std::size_t next = findFrames(file, from, file.size());
      if (next == std::string_view::npos) break;
      if (!frameAt(file, next)->isLike(first))
        return Error{"changes its rate or its channels at byte " + std::to_string(next) + "; export it again"};
      if (next > from && !isTrailingTag(file.substr(from)))
        flaw = "is damaged at byte " + std::to_string(at) + ", where a moment is left out";
      at = next;
      continue;
    }
    const std::string_view bytes = file.substr(at, frame->size);
    if (bytes.size() < frame->size) flaw = "is cut short in its last frame";
    if (bytes.size() == frame->size && !notesIn(bytes, *frame)) {
      bare.insert(bare.end(), bytes.begin(), bytes.end());
      ++frames;
    }
    at += frame->size;
  }
  // Some encoders count the frame of their notes.
  const EncoderNotes noted = notes.value_or(EncoderNotes{});
  const bool brokenOff = flaw.starts_with("is cut");
  if (frames == 0 || (frames < noted.frames - (brokenOff ? 0 : 1) && !flaw.starts_with("is damaged")))
    return cutShort(frames, std::max<std::int64_t>(1, noted.frames), "frames");

  silenceOrphans(bare);
  Result<SoundData> sound = describeWithMiniaudio(std::move(bare), "its MP3 frames cannot be decoded");
  if (!sound) return sound.error();
  sound->leadIn = noted.delay;
  sound->frames = std::max<std::int64_t>(0, frames * first.samples - noted.delay - noted.padding);
  return ParsedSound{std::move(*sound), flaw};
}

}  // namespace gesso
