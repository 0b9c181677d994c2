#include <gesso/sim/physics/object_list.hpp>

#include "sim/state/text_loader.hpp"

namespace gesso::detail {

void migrateObjectList(SavedState& saved) {
  TextLoader& loader = TextLoader::of(saved);
  SavedNode& list = TextLoader::nodeOf(saved);
  SavedNode* const entries = loader.take(list, "entries");
  if (!entries) return;
  struct Place {
    std::uint64_t generation = 0;
    bool removed = false;
  };
  std::vector<Place> order;
  for (SavedNode* const entry : loader.takeItems(*entries)) {
    if (!entry) return saved.fail(contradiction);
    Place place;
    loader.load(viewOf(place.generation), loader.take(*entry, "generation"));
    loader.load(viewOf(place.removed), loader.take(*entry, "removed"));
    if (place.removed) continue;
    if (SavedNode* const object = loader.take(*entry, "object")) {
      object->setKey(loader.text().keep('[' + std::to_string(order.size()) + ']'));
      list.add(*object);
    }
    order.push_back(place);
  }
  saved.remove("size");
  saved.set("order", order);
  saved.set("size()", order.size());
}

}  // namespace gesso::detail
