#include "graveyard.hpp"

namespace survivors {

Result<Graveyard> Graveyard::from(const TileMap& map) {
  const Result<CollisionGrid> walls = makeCollisionGrid(map, "solid");
  if (!walls) return walls.error();
  const Result<CollisionGrid> shade = makeCollisionGrid(map, "shade");
  if (!shade) return shade.error();
  const MapObject* start = map.findObject("start");
  if (!start) return Error{"graveyard.tmx: it needs an object named \"start\""};

  Graveyard yard{.walls = *walls, .shade = *shade, .start = start->position};
  for (const MapObject& place : map.layer("places").objects) {
    if (place.type == "brazier") yard.braziers.push_back(place.position);
  }
  for (const MapObject& prop : map.layer("props").objects) {
    const double reach = prop.properties.number("reach", 0);
    if (reach <= 0) continue;
    yard.lamps.push_back(
        {.position = {prop.bounds.center().x, prop.bounds.bottom() - prop.properties.number("height", 0)},
         .radius = reach,
         .color = prop.properties.color("light", "white"),
         .castsShadows = false});
  }
  return yard;
}

}  // namespace survivors
