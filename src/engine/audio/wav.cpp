// Finds a WAV file's samples, whatever its header claims, and hands miniaudio a plain one.

#include "engine/audio/decoders.hpp"

#include <algorithm>

namespace gesso {
namespace {

struct WavChunks {
  bool bigEndian = false;
  std::string_view format{};
  std::string_view fact{};  ///< The number of frames of a compressed encoding.
  std::string_view samples{};
  std::string flaw{};
};

/// Sets `samples`, which start at `start`. A file is cut short only if both of its sizes agree on a later end.
Result<void> takeSamples(WavChunks& chunks, std::string_view file, std::size_t start, std::uint64_t claimed,
                         std::uint64_t fileEnd) {
  const std::size_t held = file.size() - start;
  // A program that writes to a pipe, or is stopped, cannot go back to fill the sizes in.
  const bool unknown = claimed > maxSoundFileBytes || (claimed == 0 && (fileEnd <= start || fileEnd > file.size()));
  chunks.samples = file.substr(start, unknown ? held : static_cast<std::size_t>(claimed));
  if (unknown || claimed <= held) return {};
  const bool countsItsHeader = claimed - held == start || claimed - held == start - 8;
  if (start + claimed <= fileEnd && !countsItsHeader)
    return cutShort(static_cast<std::int64_t>(held), static_cast<std::int64_t>(claimed), "bytes of samples");
  chunks.flaw = "its header overstates its size by " + std::to_string(claimed - held) + " bytes";
  return {};
}

Result<WavChunks> findChunks(std::string_view file) {
  WavChunks chunks{.bigEndian = file.starts_with("RIFX")};
  const auto number = [&](std::size_t at, std::size_t size) { return numberAt(file, at, size, chunks.bigEndian); };
  std::uint64_t fileEnd = number(4, 4) + 8;
  std::optional<std::uint64_t> longSize;
  bool hasSamples = false;
  for (std::uint64_t next = 12; next + 8 <= file.size() && !(hasSamples && !chunks.format.empty());) {
    const auto at = static_cast<std::size_t>(next);
    const std::string_view name = file.substr(at, 4);
    const std::uint64_t size = number(at + 4, 4);
    const std::string_view body = file.substr(at + 8, static_cast<std::size_t>(size));
    if (name == "fmt ") chunks.format = body;
    if (name == "fact") chunks.fact = body;
    if (name == "ds64") fileEnd = number(at + 8, 8) + 8, longSize = number(at + 16, 8);
    if (name == "data" && !std::exchange(hasSamples, true)) {
      const Result<void> taken = takeSamples(chunks, file, at + 8, longSize.value_or(size), fileEnd);
      if (!taken) return taken.error();
    }
    // Some writers leave out the byte that pads an odd size.
    next += 8 + size;
    if (size % 2 == 1 && next < file.size() && file.substr(next, 4) != "data" && file.substr(next, 4) != "fmt ") ++next;
  }
  if (hasSamples && !chunks.format.empty()) return chunks;
  return Error{fileEnd > file.size() ? "is cut short in its header" : "its WAV header is damaged"};
}

std::vector<std::uint8_t> plainWav(const WavChunks& chunks) {
  std::vector<std::uint8_t> bytes;
  const auto addHeading = [&](std::string_view name, std::size_t size) {
    bytes.insert(bytes.end(), name.begin(), name.end());
    for (int i = 0; i < 4; ++i) bytes.push_back(static_cast<std::uint8_t>(size >> 8 * (chunks.bigEndian ? 3 - i : i)));
  };
  const std::size_t formatSize = (chunks.format.size() + 1) / 2 * 2;
  addHeading(chunks.bigEndian ? "RIFX" : "RIFF", 20 + formatSize + chunks.samples.size());
  addHeading("WAVEfmt ", formatSize);
  bytes.insert(bytes.end(), chunks.format.begin(), chunks.format.end());
  bytes.resize(20 + formatSize);
  addHeading("data", chunks.samples.size());
  bytes.insert(bytes.end(), chunks.samples.begin(), chunks.samples.end());
  return bytes;
}

}  // namespace

Result<ParsedSound> parseWav(std::string_view file) {
  const Result<WavChunks> chunks = findChunks(file);
  if (!chunks) return chunks.error();
  const std::uint64_t encoding = numberAt(chunks->format, 0, 2, chunks->bigEndian);
  if (encoding == 0x50 || encoding == 0x55) return parseMp3(chunks->samples);

  constexpr const char* refusal = "its WAV header is damaged, or names an unusual encoding; export it as PCM";
  Result<SoundData> sound = describeWithMiniaudio(plainWav(*chunks), refusal);
  if (!sound) return sound.error();
  sound->frames = countWithMiniaudio(*sound);
  if (sound->frames == 0 && chunks->samples.size() >= 16) return Error{refusal};
  // The last block of ADPCM is padded.
  const auto exact = static_cast<std::int64_t>(numberAt(chunks->fact, 0, 4, chunks->bigEndian));
  const auto blockBytes = static_cast<std::int64_t>(numberAt(chunks->format, 12, 2, chunks->bigEndian));
  if ((encoding == 2 || encoding == 0x11) && exact > 0 && exact < sound->frames &&
      sound->frames - exact < 2 * blockBytes)
    sound->frames = exact;
  return ParsedSound{std::move(*sound), chunks->flaw};
}

}  // namespace gesso
