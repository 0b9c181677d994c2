#include "engine/saves/save_slots.hpp"

#include <gesso/sim/core/warning.hpp>

#include "sim/state/text_loader.hpp"
#include "sim/state/text_writer.hpp"

#include <algorithm>

namespace gesso {
namespace {

bool isSlotName(std::string_view slot) { return !slot.empty() && slot.size() <= maxSlotNameBytes; }

}  // namespace

const SlotContents& SaveSlots::contentsOf(std::string_view slot, bool wantsText, Ask ask) {
  static const SlotContents nothing;
  if (!isSlotName(slot)) return nothing;
  const auto [entry, isNew] = known_.try_emplace(std::string(slot));
  if (isNew || (wantsText && entry->second.kind == SlotContents::Kind::Unread)) ask(slot, wantsText, entry->second);
  return entry->second;
}

bool SaveSlots::has(std::string_view slot, Ask ask) {
  return contentsOf(slot, false, ask).kind != SlotContents::Kind::Empty;
}

Result<void> SaveSlots::load(std::string_view slot, detail::StateView into, Ask ask) {
  const SlotContents contents = contentsOf(slot, true, ask);
  if (const auto watched = watched_.find(slot); watched != watched_.end()) watched->second = false;
  if (!contents.text) return {};
  if (contents.kind == SlotContents::Kind::Unreadable) return Error{saveFileName(slot) + ": " + *contents.text};
  const Result<bool> whole = detail::loadText(*contents.text, saveFileName(slot), into);
  if (!whole || *whole) {
    events_.push_back(
        {whole ? SaveEvent::Kind::LoadedWhole : SaveEvent::Kind::FailedToLoad, std::string(slot), contents.text});
  }
  return whole ? Result<void>() : whole.error();
}

void SaveSlots::save(std::string_view slot, detail::StateView value) {
  if (!isSlotName(slot)) return refuse(slot, "a slot is named in 1 to 64 bytes");
  const auto isAnother = [&](const auto& entry) {
    return entry.first != slot && entry.second.kind != SlotContents::Kind::Empty;
  };
  if (known_.size() >= maxSaveSlots && std::ranges::count_if(known_, isAnother) >= static_cast<int>(maxSaveSlots)) {
    return refuse(slot, "a run uses up to 1,000 slots");
  }
  Result<std::string> text = detail::saveText(value);
  if (!text) return refuse(slot, text.error().message);
  if (text->size() > maxSaveBytes) return refuse(slot, "it is over the size limit of 32 MiB");
  set(slot, SlotContents::of(*std::move(text)));
}

void SaveSlots::erase(std::string_view slot) {
  if (isSlotName(slot)) set(slot, {});
}

void SaveSlots::set(std::string_view slot, SlotContents contents) {
  const std::string name(slot);
  SlotContents& known = known_[name];
  // An equal text is shared, but still goes to the folder: after a rewind, the file may hold a later one.
  if (known != contents) known = std::move(contents);
  if (const auto watched = watched_.find(slot); watched != watched_.end()) watched->second = false;
  refusals_.erase(name);
  events_.push_back({SaveEvent::Kind::Saved, name, known.text});
}

void SaveSlots::refuse(std::string_view slot, const std::string& cause) {
  const std::string name(slot.substr(0, 100));
  const std::string message = '"' + name + "\" was not saved: " + cause;
  warnOnce(message);
  if (refusals_.size() <= maxSaveSlots) refusals_[name] = message;
}

bool SaveSlots::changed(std::string_view slot) {
  if (const auto watched = watched_.find(slot); watched != watched_.end()) return watched->second;
  if (!isSlotName(slot)) return false;
  watched_.emplace(slot, false);
  events_.push_back({SaveEvent::Kind::Watched, std::string(slot)});
  return false;
}

void SaveSlots::noteChanged(const std::string& slot) {
  known_.erase(slot);
  watched_[slot] = true;
}

}  // namespace gesso
