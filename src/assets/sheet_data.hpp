#pragma once

#include <gesso/assets/sprite_sheet.hpp>

#include <map>

namespace gesso {

using detail::SheetData;

struct detail::SheetData {
  std::vector<SheetFrame> frames;
  std::vector<SheetTag> tags;
  std::vector<SheetSlice> slices;
  std::map<std::string, int, std::less<>> frameByName;
  double scale = 1;
};

}  // namespace gesso
