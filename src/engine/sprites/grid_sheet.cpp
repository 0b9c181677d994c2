// Sheets that are made of grids, and how any sheet is saved.

#include <gesso/sim/state/state.hpp>

#include <algorithm>
#include <cmath>

#include "engine/sprites/sheet_data.hpp"
#include "sim/math/checks.hpp"

namespace gesso {
namespace {

constexpr double maxCells = 65'536;

void addClip(SheetData& sheet, const NamedClip& named, int columns, int rows) {
  const auto isInside = [&](GridCell cell) {
    return cell.column >= 0 && cell.column < columns && cell.row >= 0 && cell.row < rows;
  };
  if (!named.clip.valid() || !std::ranges::all_of(named.clip.cells, isInside)) {
    return warnOnce("SpriteSheet: the clip \"" + named.name +
                    "\" needs cells inside the image and a frame time above 0; it was left out");
  }
  SheetTag& tag = sheet.addTag({.name = named.name});
  FlipbookClip& clip = sheet.clips.emplace_back(named.clip);
  for (GridCell& cell : clip.cells) {
    cell = {cell.row * columns + cell.column, 0};
    tag.frames.push_back(cell.column);
  }
  const Vec2 size = sheet.frames[tag.frames.front()].size;
  const Vec2 corner{std::floor(size.x / 3), std::floor(size.y / 3)};
  sheet.slices.push_back({.name = named.name,
                          .frame = tag.frames.front(),
                          .bounds = {0, 0, size.x, size.y},
                          .center = Rect::fromCenter(size / 2, size - corner * 2)});
  const std::int64_t count = std::ssize(clip.cells);
  if (clip.frameTimes.empty()) clip.frameTimes.assign(count, clip.frameTime);
  if (!clip.loop && clip.frameCount == 0) clip.frameCount = count;
  clip.loop = true;
  if (clip.frameCount > 0)
    tag.passes = static_cast<int>(std::min<std::int64_t>((clip.frameCount - 1) / count + 1, 1 << 30));
}

struct SheetResource : assets::DocumentResource<SheetAccess> {
  using Origin = SheetOrigin;

  static Origin originOf(const SpriteSheet& sheet) {
    const SheetData& data = *SheetAccess::data(sheet);
    return {data.grid ? assets::DocumentOrigin() : data.origin, data.grid, data.gridClips};
  }
  static Result<SpriteSheet> restore(const Origin& origin, detail::LoadBudget& budget) {
    if (!origin.grid) return DocumentResource::restore(origin.document, budget);
    if (origin.grid->image.empty()) return detail::madeByTheGame("sheet's image");
    const SpriteSheet sheet(*origin.grid, origin.clips);
    if (!budget.spend(sheet.frames().size(), sizeof(SheetFrame))) return Error{detail::LoadBudget::exceeded};
    return sheet;
  }
};

}  // namespace

SpriteSheet::SpriteSheet(const SpriteGrid& grid, const std::vector<NamedClip>& clips) : SpriteSheet() {
  constexpr double slack = 1e-6;
  const bool sized = grid.cellSize.x > 0 && grid.cellSize.y > 0;
  const double columns = sized ? std::floor(grid.image.width() / grid.cellSize.x + slack) : 0;
  const double rows = sized ? std::floor(grid.image.height() / grid.cellSize.y + slack) : 0;
  if (!expect(columns * rows >= 1 && columns * rows <= maxCells,
              "SpriteSheet: a grid needs from 1 to 65,536 cells; check its image and its cell size")) {
    return;
  }
  const auto sheet = std::make_shared<SheetData>();
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      sheet->frames.push_back({.image = grid.image,
                               .source = grid.source({column, row}),
                               .size = grid.cellSize,
                               .trimmed = grid.source({})});
    }
  }
  for (const NamedClip& named : clips) addClip(*sheet, named, static_cast<int>(columns), static_cast<int>(rows));
  sheet->clips.push_back(clipOfEveryFrame(*sheet));
  sheet->grid = grid;
  sheet->gridClips = clips;
  sheet->origin.digest = hashState(SheetOrigin{.grid = grid, .clips = clips});
  data_ = sheet;
}

const detail::StateType& describeResource(detail::TypeTag<SpriteSheet> /*type*/) {
  return detail::resourceType<SheetResource>();
}

}  // namespace gesso
