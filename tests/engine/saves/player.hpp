#pragma once

#include <gesso/sim/state/state.hpp>

#include "engine/saves/save_folder.hpp"
#include "engine/saves/save_slots.hpp"
#include "support/temp_folder.hpp"

namespace gesso::test {

/// One run's use of a folder of saves, joined up as the runner does it.
class Player {
 public:
  explicit Player(SaveFolder opened) : folder(std::move(opened)) {}
  explicit Player(const std::string& path) : folder(path) {}

  Result<void> loadInto(std::string_view slot, detail::StateView into) {
    Result<void> loaded = slots.load(slot, into, [&](std::string_view name, bool wantsText, SlotContents& answer) {
      answer = folder.read(name, wantsText, 0);
    });
    endStep();
    return loaded;
  }
  template <typename T>
  Result<T> load(std::string_view slot) {
    T value{};
    if (const Result<void> loaded = loadInto(slot, detail::viewOf(value)); !loaded) return loaded.error();
    return value;
  }
  template <typename T>
  void save(std::string_view slot, const T& value) {
    slots.save(slot, detail::viewOf(value));
    endStep();
  }
  bool changed(std::string_view slot) {
    folder.lookForChanges();
    for (const std::string& name : folder.takeChanges()) slots.noteChanged(name);
    const bool answer = slots.changed(slot);
    endStep();
    return answer;
  }
  void endStep() {
    folder.follow(slots.events());
    slots.forgetEvents();
  }

  SaveFolder folder;
  SaveSlots slots;
};

inline std::multiset<std::string> contentsOf(const TempFolder& folder) {
  std::multiset<std::string> all;
  for (const std::string& name : folder.names()) all.insert(folder.read(name));
  return all;
}

}  // namespace gesso::test
