#include "engine/maps/tile_chunks.hpp"

#include "engine/maps/map_data.hpp"

namespace gesso::maps {
namespace {

constexpr int sideBits = 6;
constexpr int side = 1 << sideBits;
constexpr std::int64_t mostInView = 32;
constexpr std::size_t mostKept = 64;
/// Each is a draw call.
constexpr std::size_t mostImages = 4;
/// Further out, single precision cannot hold the corner of a tile.
constexpr double farthestPixel = 1 << 22;

}  // namespace

TileChunks::Chunk TileChunks::make(const MapData& map, const TileGrid& tiles, GridCell place) {
  Chunk chunk{place};
  std::vector<std::pair<Image, std::vector<SpriteInstance>>> groups;
  tiles.forEach(Box{0, 0, side, side}.moved(place.column * side, place.row * side), [&](GridCell cell, Gid gid) {
    const MapTile tile = unpack(gid);
    const TileInfo& info = map.info(tile.id);
    if (info.image.empty() || !chunk.still) return;
    auto group = std::ranges::find_if(groups, [&](const auto& each) { return each.first == info.image; });
    if (group == groups.end()) group = groups.insert(group, {info.image, {}});
    const Vec2 corner = map.lattice.corner(cell);
    group->second.push_back({info.source, map.placeInCell(tile, corner)});
    chunk.still = info.animation.empty() && groups.size() <= mostImages && norm(corner) < farthestPixel;
  });
  if (!chunk.still) return chunk;
  for (const auto& [image, sprites] : groups) chunk.batches.emplace_back(image, sprites);
  return chunk;
}

bool TileChunks::find(const MapData& map, const TileGrid& tiles, const Box& cells, std::vector<SpriteBatch>& batches) {
  batches.clear();
  const Box used = intersect(cells, tiles.extent());
  if (used.empty()) return true;
  const Box places{used.left >> sideBits, used.top >> sideBits, ((used.right - 1) >> sideBits) + 1,
                   ((used.bottom - 1) >> sideBits) + 1};
  if (places.area() > mostInView) return false;
  const std::lock_guard lock(mutex_);
  for (int row = places.top; row < places.bottom; ++row) {
    for (int column = places.left; column < places.right; ++column) {
      if (const auto found = std::ranges::find(chunks_, GridCell{column, row}, &Chunk::place); found != chunks_.end()) {
        std::rotate(found, found + 1, chunks_.end());
      } else {
        if (chunks_.size() == mostKept) chunks_.erase(chunks_.begin());
        chunks_.push_back(make(map, tiles, {column, row}));
      }
      // Tiles that were drawn in two ways could round a shared edge apart, so it is all of them or none.
      if (!chunks_.back().still) return false;
      batches.insert(batches.end(), chunks_.back().batches.begin(), chunks_.back().batches.end());
    }
  }
  return true;
}

}  // namespace gesso::maps
