#include <gesso/sim/pool/pool.hpp>

#include "sim/state/text_loader.hpp"

namespace gesso::detail {

bool slotsAgree(std::span<const std::uint64_t> generations, std::span<const std::uint32_t> free, std::uint64_t newest) {
  std::vector<bool> listed(generations.size());
  for (const std::uint32_t index : free) {
    if (index >= generations.size() || listed[index]) return false;
    listed[index] = true;
  }
  for (std::size_t index = 0; index < generations.size(); ++index) {
    if (listed[index] != (generations[index] == 0) || generations[index] > newest) return false;
  }
  return true;
}

void migratePool(SavedState& saved) {
  TextLoader& loader = TextLoader::of(saved);
  SavedNode& pool = TextLoader::nodeOf(saved);
  SavedNode* const chunks = loader.take(pool, "chunks");
  if (!chunks) return;
  const auto takeNumber = [&](SavedNode& from, std::string_view key) {
    std::uint64_t number = 0;
    loader.load(viewOf(number), loader.take(from, key));
    return number;
  };
  const std::uint64_t capacity = takeNumber(pool, "capacity");
  const std::uint64_t size = takeNumber(pool, "size");
  std::uint64_t nextFree = takeNumber(pool, "firstFree");

  std::vector<std::uint64_t> generations;
  std::vector<std::uint64_t> links;
  std::size_t live = 0;
  for (SavedNode* const chunk : loader.takeItems(*chunks)) {
    for (SavedNode* const slot : chunk ? loader.takeItems(*chunk) : std::vector<SavedNode*>()) {
      if (!slot || generations.size() == capacity) break;
      generations.push_back(takeNumber(*slot, "generation"));
      links.push_back(takeNumber(*slot, "nextFree"));
      if (generations.back() == 0) continue;
      SavedNode* const object = loader.take(*slot, "object");
      const std::string_view index = loader.text().keep('[' + std::to_string(live++) + ']');
      if (!object) continue;
      object->setKey(index);
      pool.add(*object);
    }
  }
  if (generations.size() != capacity || live != size) return saved.fail(contradiction);
  std::vector<std::uint64_t> free(capacity - size);
  for (auto index = free.rbegin(); index != free.rend(); ++index) {
    if (nextFree >= capacity) return saved.fail(contradiction);
    *index = std::exchange(nextFree, links[nextFree]);
  }
  saved.set("generations", generations);
  saved.set("free", free);
  saved.set("size()", live);
}

}  // namespace gesso::detail
