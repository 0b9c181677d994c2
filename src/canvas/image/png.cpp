#include <spng.h>
#include <zlib.h>

#include "canvas/image/codecs.hpp"
#include "sim/core/c_pointer.hpp"
#include "system/file.hpp"

namespace gesso::codec {
namespace {

constexpr std::size_t maxMetadataBytes = 64 << 20;
constexpr std::uint64_t bestDeflateRatio = 1032;

struct PngChunks {
  std::vector<Bytes> pixels;
  std::optional<std::size_t> doubtfulPixelsAt;
  Bytes exif;
};

Error damagedAt(std::size_t at) { return {"it is damaged: a checksum fails at byte " + std::to_string(at)}; }

/// Fails if a chunk that the picture depends on is damaged, in its name too. Browsers pass over the others.
Result<PngChunks> surveyChunks(Bytes bytes) {
  const auto number = [&](std::size_t at) {
    return std::uint32_t{bytes[at]} << 24 | bytes[at + 1] << 16 | bytes[at + 2] << 8 | bytes[at + 3];
  };
  PngChunks chunks;
  for (std::size_t at = 8; at + 12 <= bytes.size() && number(at) <= bytes.size() - at - 12; at += 12 + number(at)) {
    const std::string_view name = os::asText(bytes.subspan(at + 4, 4));
    const Bytes body = bytes.subspan(at + 8, number(at));
    const auto isWholeAs = [&](std::string_view as) {
      return crc32(crc32(0, os::asBytes(as).data(), 4), body.data(), static_cast<uInt>(body.size())) ==
             number(at + 8 + body.size());
    };
    if (name == "IEND" || (name != "IDAT" && !chunks.pixels.empty())) break;
    if (name == "IDAT") chunks.pixels.push_back(body);
    if (name == "eXIf") chunks.exif = body;
    if (isWholeAs(name)) continue;
    if (name == "IDAT" && !chunks.doubtfulPixelsAt) chunks.doubtfulPixelsAt = at;
    for (const std::string_view needed : {"IHDR", "PLTE", "tRNS", "iCCP", "eXIf"}) {
      if (name == needed || (name != "IDAT" && isWholeAs(needed))) return damagedAt(at);
    }
  }
  return chunks;
}

/// Some writers leave a chunk's checksum out, but the compressed stream has one of its own.
bool inflatesWhole(std::span<const Bytes> parts, std::uint64_t mostBytes) {
  z_stream stream{};
  int status = inflateInit(&stream);
  std::vector<std::uint8_t> unused(1 << 15);
  for (const Bytes part : parts) {
    stream.next_in = const_cast<std::uint8_t*>(part.data());
    stream.avail_in = static_cast<uInt>(part.size());
    while (status == Z_OK && stream.avail_in > 0 && stream.total_out <= mostBytes) {
      stream.next_out = unused.data();
      stream.avail_out = static_cast<uInt>(unused.size());
      status = inflate(&stream, Z_NO_FLUSH);
    }
  }
  inflateEnd(&stream);
  return status == Z_STREAM_END;
}

}  // namespace

Result<ImageData> decodePng(Bytes bytes) {
  const auto failure = [&](int status) {
    return status == SPNG_IO_EOF ? endsEarly(bytes) : Error{spng_strerror(status)};
  };
  const CPointer<spng_ctx, spng_ctx_free> context(spng_ctx_new(0));
  spng_set_chunk_limits(context.get(), maxMetadataBytes, maxMetadataBytes);
  // spng stops at the last row, before the checksums that follow it.
  spng_set_crc_action(context.get(), SPNG_CRC_USE, SPNG_CRC_USE);
  spng_set_png_buffer(context.get(), bytes.data(), bytes.size());
  spng_ihdr header{};
  if (const int status = spng_get_ihdr(context.get(), &header)) return failure(status);
  if (const Result<void> size = checkImageSize(header.width, header.height); !size) return size.error();
  const std::uint64_t area = std::uint64_t{header.width} * header.height;
  if (bytes.size() < area * header.bit_depth / 8 / bestDeflateRatio) return endsEarly(bytes);
  const Result<PngChunks> chunks = surveyChunks(bytes);
  if (!chunks) return chunks.error();
  if (chunks->doubtfulPixelsAt && !inflatesWhole(chunks->pixels, 16 * area))
    return damagedAt(*chunks->doubtfulPixelsAt);

  ImageData image(static_cast<int>(header.width), static_cast<int>(header.height));
  const int status =
      spng_decode_image(context.get(), image.data().data(), image.data().size(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
  if (status != 0) return failure(status);
  // The rows may all be there although the last chunk is not, and so has not been checked.
  const Bytes last = chunks->pixels.empty() ? bytes.first(0) : chunks->pixels.back();
  const std::string_view after = os::asText(bytes).substr(last.data() + last.size() - bytes.data());
  if (chunks->pixels.empty() || (after.size() >= 12 && after.substr(8, 4) == "IDAT")) return endsEarly(bytes);

  image = applyExifOrientation(std::move(image), chunks->exif);
  if (spng_iccp profile{}; spng_get_iccp(context.get(), &profile) == 0) {
    convertToSrgb(image, header.color_type & 2 ? Stored::Rgb : Stored::Gray,
                  os::asBytes({profile.profile, profile.profile_len}), bytes);
  }
  return image;
}

}  // namespace gesso::codec
