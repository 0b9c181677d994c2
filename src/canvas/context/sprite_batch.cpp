#include <gesso/sim/core/warning.hpp>

#include <map>

#include "canvas/context/sprite_batch_data.hpp"
#include "sim/state/resource.hpp"

namespace gesso {
namespace {

struct BatchOrigin {
  Image image{};
  std::vector<SpriteInstance> sprites{};
};

struct SpriteBatchResource {
  using Value = SpriteBatch;
  using Origin = BatchOrigin;

  static const void* identity(const Value& batch) { return BatchAccess::data(batch).get(); }
  static std::string label(const Value& batch) {
    return std::to_string(BatchAccess::data(batch)->sprites.size()) + " sprites";
  }
  static std::size_t bytes(const Value& batch) { return BatchAccess::data(batch)->sprites.size() * sizeof(RunSprite); }
  static Origin originOf(const Value& batch) {
    const SpriteBatchData& data = *BatchAccess::data(batch);
    Origin origin{data.image};
    for (std::size_t index = 0; index < data.sprites.size(); ++index) origin.sprites.push_back(data.instance(index));
    return origin;
  }
  static Result<Value> restore(const Origin& origin, detail::LoadBudget& /*budget*/) {
    if (origin.image.empty()) return detail::madeByTheGame("sprite batch's image");
    return SpriteBatch(origin.image, origin.sprites);
  }
};

}  // namespace

SpriteBatch::SpriteBatch(const Image& image, std::span<const SpriteInstance> sprites) {
  const auto data = std::make_shared<SpriteBatchData>(SpriteBatchData{image});
  std::map<std::tuple<double, double, double, double, bool>, std::uint32_t> kinds;
  data->sprites.reserve(sprites.size());
  for (const auto& [source, transform, tint] : sprites) {
    const Bounds part = intersect(Bounds::of(source), Bounds::of(Box{0, 0, image.width(), image.height()}));
    const Vec2 start = transform.map({part.left - source.x, part.top - source.y});
    const Vec2 across = transform.mapVector({part.width(), 0});
    const Vec2 down = transform.mapVector({0, part.height()});
    if (!(norm(start) + norm(across) + norm(down) < 1e30) || !allFinite(source.width, source.height)) {
      warnOnce("SpriteBatch: a sprite is left out, as it has a number that is not finite");
      continue;
    }
    if (part.width() < 0x1p-10 || part.height() < 0x1p-10 || cross(across, down) == 0) continue;

    const bool turned = !keepsAxes(transform);
    const double scale = std::max(dot(across, across) / (part.width() * part.width()),
                                  dot(down, down) / (part.height() * part.height()));
    const auto [entry, isNew] = kinds.try_emplace({part.left, part.top, part.right, part.bottom, turned},
                                                  static_cast<std::uint32_t>(kinds.size()));
    if (isNew) data->kinds.push_back({{part.left, part.top, part.width(), part.height()}, turned, scale, scale});
    SpriteBatchData::Kind& kind = data->kinds[entry->second];
    kind.leastScale = std::min(kind.leastScale, scale);
    kind.mostScale = std::max(kind.mostScale, scale);

    const Vec2 end = start + across + down;
    for (const Vec2 corner : {start, start + across, start + down, end}) data->bounds.add(corner);
    data->shortestSide = std::min({data->shortestSide, norm(across), norm(down)});
    data->longestSide = std::max({data->longestSide, norm(across), norm(down)});
    data->turned |= turned;
    data->skewed |= !(std::abs(cross(across, down)) > 0.8 * norm(across) * norm(down));
    const auto single = [](double x) { return static_cast<float>(x); };
    data->sprites.push_back({single(start.x), single(start.y), single(end.x), single(end.y), single(across.x),
                             single(across.y), premultiply(tint, tint.a), entry->second});
    data->tints.push_back(tint);
  }
  if (!data->sprites.empty()) data_ = data;
}

SpriteInstance SpriteBatchData::instance(std::size_t index) const {
  const RunSprite& sprite = sprites[index];
  const Kind& kind = kinds[sprite.cell];
  const Vec2 start{sprite.startX, sprite.startY};
  const Vec2 diagonal = Vec2{sprite.endX, sprite.endY} - start;
  Vec2 across{sprite.acrossX, sprite.acrossY};
  if (!kind.turned) across = across.y == 0 ? Vec2{diagonal.x, 0} : Vec2{0, diagonal.y};
  const Vec2 x = across / kind.source.width;
  const Vec2 y = (diagonal - across) / kind.source.height;
  return {kind.source, {x.x, x.y, y.x, y.y, start.x, start.y}, tints[index]};
}

const detail::StateType& describeResource(detail::TypeTag<SpriteBatch> /*type*/) {
  return detail::resourceType<SpriteBatchResource>();
}

}  // namespace gesso
