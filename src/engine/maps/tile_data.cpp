#include "canvas/encoding/data_url.hpp"
#include "canvas/encoding/unpack.hpp"
#include "engine/maps/map_reader.hpp"
#include "sim/core/parse_number.hpp"

namespace gesso::maps {
namespace {

using Bytes = std::vector<std::uint8_t>;

std::vector<Gid> fromBase64(const Fields& layer, const Fields& holder, std::string_view text, std::size_t count) {
  Bytes bytes(text.begin(), text.end());
  if (!decodeBase64InPlace(bytes)) holder.fail("the data is not valid base64");
  if (const int compression = layer.choice("compression", {"none", "zlib", "gzip", "zstd"})) {
    Bytes plain((count + 1) * sizeof(Gid));
    const Result<std::size_t> size = compression == 3 ? unzstdInto(bytes, plain) : inflateInto(bytes, plain);
    if (!size) holder.fail("the " + std::string(layer.text("compression")) + " data " + size.error().message);
    plain.resize(*size);
    bytes = std::move(plain);
  }
  std::vector<Gid> tiles(bytes.size() / sizeof(Gid));
  for (const std::uint8_t* at = bytes.data(); Gid & gid : tiles) {
    gid = at[0] | at[1] << 8 | at[2] << 16 | Gid{at[3]} << 24;
    at += sizeof(Gid);
  }
  return tiles;
}

/// Some exporters write the flags as a sign.
std::optional<Gid> toGid(std::optional<double> number) {
  if (!number || *number < INT32_MIN || *number > UINT32_MAX || *number != std::floor(*number)) return std::nullopt;
  return static_cast<Gid>(static_cast<std::int64_t>(*number));
}

std::vector<Gid> fromCsv(const Fields& holder, std::string_view text) {
  constexpr std::string_view separators = ", \t\r\n";
  std::vector<Gid> tiles;
  for (std::size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
    const std::string_view word = text.substr(start, text.find_first_of(separators, start) - start);
    const std::optional<Gid> gid = toGid(parseNumber<double>(word));
    if (!gid) holder.fail("the data has " + inQuotes(word) + ", which is not a tile id");
    tiles.push_back(*gid);
    start += word.size();
  }
  return tiles;
}

}  // namespace

std::optional<Gid> gidIn(Json value) { return toGid(assets::numberIn(value)); }

std::vector<Gid> readTileData(const Fields& layer, const Fields& holder, std::size_t count) {
  const Json data = holder["data"];
  std::vector<Gid> tiles;
  if (data.is(JsonType::String)) {
    tiles = layer.choice("encoding", {"csv", "base64"}) == 0 ? fromCsv(holder, data.text())
                                                             : fromBase64(layer, holder, data.text(), count);
  } else {
    for (Json each = holder.firstOf("data"); each; each = each.next()) {
      const std::optional<Gid> gid = gidIn(each);
      if (!gid) holder.fail("entry " + std::to_string(tiles.size()) + " of the data is not a tile id");
      tiles.push_back(*gid);
    }
  }
  if (tiles.size() > count) holder.fail("the data is too long: its size calls for " + std::to_string(count) + " tiles");
  if (tiles.size() < count)
    holder.fail("the data is short: it has " + std::to_string(tiles.size()) + " of " + std::to_string(count) +
                " tiles");
  return tiles;
}

}  // namespace gesso::maps
