#include <gesso/state/state.hpp>

#include "fuzz.hpp"

#include <array>
#include <map>
#include <memory>
#include <set>

namespace {

struct Quest {
  std::string name;
  std::vector<Quest> parts;
  GESSO_FIELDS(name, parts)
};

struct Save {
  std::uint8_t level = 0;
  bool hard = false;
  float volume = 1;
  std::array<gesso::Vec2, 2> marks{};
  std::optional<std::int64_t> best;
  std::variant<int, std::string, std::vector<bool>> mode;
  std::map<std::string, std::set<int>> found;
  std::unique_ptr<Quest> quest;
  GESSO_FIELDS(level, hard, volume, marks, best, mode, found, quest)
};

}  // namespace

void fuzz(std::string_view input) {
  const gesso::Result<Save> save = gesso::deserializeState<Save>(input, "save");
  if (!save) return;
  const gesso::Result<Save> again = gesso::deserializeState<Save>(gesso::serializeState(*save), "again");
  GESSO_ASSERT(gesso::hashState(*again) == gesso::hashState(*save), "a save changed when it was written");
}
