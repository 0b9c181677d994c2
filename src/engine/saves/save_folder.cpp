#include "engine/saves/save_folder.hpp"

#include <gesso/sim/core/warning.hpp>

#include "sim/state/saved_text.hpp"
#include "system/backup.hpp"
#include "system/file.hpp"
#include "system/folder.hpp"
#include "system/user_files.hpp"

#include <algorithm>

namespace gesso {
namespace {

using Kind = SlotContents::Kind;

SlotContents contentsOf(const std::string& path) {
  if (!os::exists(path)) return {};
  // Opening a pipe could wait for ever.
  if (os::realPath(path) && !os::isFile(path)) return SlotContents::of("is not a file", Kind::Unreadable);
  const auto bytes = os::readFile(path, maxSaveBytes);
  if (bytes) return SlotContents::of(std::string(os::asText(*bytes)));
  // The cause goes into recordings, which should not tell where the player keeps things.
  return SlotContents::of(bytes.error().message.substr(path.size() + 2), Kind::Unreadable);
}

/// A later format in the folder of a title belongs to a game that has that title as its id.
bool isFromFirstRelease(const SlotContents& contents) {
  detail::SavedText text;
  if (contents.kind == Kind::Text) (void)text.parse(*contents.text);
  return contents.kind == Kind::Text && text.format() <= 1;
}

/// Copies rather than moves, since the old folder may be another game's too.
Result<void> takeOver(const std::string& oldFolder, const std::string& folder) {
  const std::string note = os::joinPath(folder, "taken-over.txt");
  if (os::exists(note)) return {};
  bool any = false;
  for (const std::string& name : os::listFolder(oldFolder)) {
    const SlotContents contents = name.ends_with(".save") ? contentsOf(os::joinPath(oldFolder, name)) : SlotContents();
    if (!isFromFirstRelease(contents)) continue;
    any = true;
    if (Result<void> created = os::createFolders(folder); !created) return created;
    if (os::exists(os::joinPath(folder, name))) continue;
    if (Result<void> copied = os::writeFile(os::joinPath(folder, name), os::asBytes(*contents.text)); !copied)
      return copied;
  }
  return any ? os::writeFile(note, os::asBytes("Saves were copied here from " + oldFolder + '\n')) : Result<void>();
}

}  // namespace

SaveFolder SaveFolder::ofPlayer(std::string_view id, std::string_view title) {
  const auto folderOf = [](std::string_view name) {
    return pathForName(os::joinPath(os::userDataFolder(), "gesso"), name.empty() ? "gesso" : name);
  };
  SaveFolder folder(folderOf(id));
  if (const std::string old = folderOf(title); old != folder.path_ && !takeOver(old, folder.path_))
    folder.oldPath_ = old;
  return folder;
}

std::string SaveFolder::fileOf(std::string_view slot) const { return pathForName(path_, slot, ".save"); }

SlotContents SaveFolder::readFile(std::string_view slot) const {
  SlotContents contents = contentsOf(fileOf(slot));
  if (contents.kind != Kind::Empty || !oldPath_) return contents;
  const SlotContents old = contentsOf(os::joinPath(*oldPath_, saveFileName(slot)));
  return isFromFirstRelease(old) ? old : contents;
}

SaveFolder::Slot& SaveFolder::slotNamed(std::string_view name) {
  const auto [entry, isNew] = slots_.try_emplace(std::string(name));
  Slot& slot = entry->second;
  if (isNew) {
    slot.stamp = os::FileStamp::of(fileOf(name));
    slot.forGame = slot.onDisk = readFile(name);
  }
  return slot;
}

SlotContents SaveFolder::read(std::string_view slot, bool wantsText, std::int64_t /*step*/) {
  if (!wantsText && !slots_.contains(slot) && os::exists(fileOf(slot))) return {Kind::Unread};
  return slotNamed(slot).forGame;
}

bool SaveFolder::refresh(const std::string& name, Slot& slot) {
  slot.stamp = os::FileStamp::of(fileOf(name));
  SlotContents now = readFile(name);
  if (now == slot.onDisk) return false;
  slot.forGame = slot.onDisk = std::move(now);
  slot.replaceable = slot.failedToLoad = false;
  slot.changedByOthers = true;
  if (slot.watched) changes_.insert(name);
  return true;
}

void SaveFolder::lookForChanges() {
  for (auto& [name, slot] : slots_) {
    if (slot.watched && slot.stamp != os::FileStamp::of(fileOf(name))) refresh(name, slot);
  }
}

std::vector<std::string> SaveFolder::takeChanges() {
  std::vector<std::string> names(changes_.begin(), changes_.end());
  changes_.clear();
  return names;
}

void SaveFolder::repeatChanges() {
  for (auto& [name, slot] : slots_) {
    if (!slot.watched || !slot.changedByOthers) continue;
    slot.replaceable = slot.replaceable && slot.onDisk != slot.forGame;
    changes_.insert(name);
  }
}

void SaveFolder::follow(std::span<const SaveEvent> events) {
  bool saved = false;
  for (const SaveEvent& event : events) {
    Slot& slot = slotNamed(event.slot);
    const bool isOfTheFile = event.text && slot.onDisk == SlotContents{Kind::Text, event.text};
    if (event.kind == SaveEvent::Kind::Watched) slot.watched = true;
    if (event.kind == SaveEvent::Kind::LoadedWhole && isOfTheFile) slot.replaceable = true;
    // The game has now seen the save that came before its own, and has either saved again or given way.
    if (event.kind == SaveEvent::Kind::LoadedWhole && isOfTheFile) displaced_.erase(event.slot);
    if (event.kind == SaveEvent::Kind::FailedToLoad && isOfTheFile) slot.failedToLoad = true;
    if (event.kind == SaveEvent::Kind::Saved) unwritten_[event.slot] = event.text;
    saved = saved || event.kind == SaveEvent::Kind::Saved;
  }
  // A full disk should not end the game.
  if (const Result<void> written = saved ? flush() : Result<void>(); !written) warnOnce(written.error().message);
}

void SaveFolder::recall(std::span<const SaveEvent> events) {
  for (SaveEvent event : events) {
    if (event.kind == SaveEvent::Kind::Saved) event.kind = SaveEvent::Kind::LoadedWhole;
    follow({&event, 1});
  }
}

Result<void> SaveFolder::flush() {
  Result<void> all;
  std::erase_if(unwritten_, [&](const auto& save) {
    const Result<void> written = write(save.first, save.second);
    if (!written) all = written;
    return static_cast<bool>(written);
  });
  return all;
}

Result<void> SaveFolder::backUp(const std::string& name, const Slot& slot) const {
  const std::string file = fileOf(name);
  const bool readable = slot.onDisk.kind == Kind::Text;
  const bool damaged = !readable || slot.failedToLoad || !detail::SavedText().parse(*slot.onDisk.text);
  const std::string stem = file + (damaged ? ".unreadable" : ".backup");
  const Result<std::string> kept =
      readable ? os::writeBackup(stem, os::asBytes(*slot.onDisk.text)) : os::moveToBackup(file, stem);
  return kept ? Result<void>() : kept.error();
}

Result<void> SaveFolder::write(const std::string& name, const SaveText& text) {
  const std::string file = fileOf(name);
  const SlotContents wanted = text ? SlotContents{Kind::Text, text} : SlotContents();
  Slot& slot = slotNamed(name);
  if (Result<void> created = text ? os::createFolders(path_) : Result<void>(); !created) return created;
  const os::FolderLock lock(path_);
  const bool changed = refresh(name, slot);
  displaced_.erase(name);
  if (slot.onDisk == wanted) {
    slot.replaceable = true;
    return {};
  }
  if (changed && slot.watched) {
    // The game is about to be told, and can then save again with both in mind.
    const Result<std::string> kept =
        text ? os::writeBackup(file + ".backup", os::asBytes(*text)) : Result<std::string>(file);
    if (!kept) return kept.error();
    displaced_.insert(name);
    return {};
  }
  if (slot.onDisk.kind != Kind::Empty && !slot.replaceable) {
    if (Result<void> kept = backUp(name, slot); !kept) return kept;
    if (changed) warnOnce(file + ": another run had changed it, and that is kept as a backup; see Step::saveChanged");
    if (slot.onDisk.kind == Kind::Unreadable) slot.onDisk = {};
  }
  if (Result<void> done = text ? os::writeFile(file, os::asBytes(*text)) : os::removeFile(file); !done) return done;
  if (!text && readFile(name).kind != Kind::Empty)
    return Error{file + ": cannot be erased from " + oldPath_.value_or(path_)};
  slot.onDisk = wanted;
  slot.stamp = os::FileStamp::of(file);
  slot.replaceable = true;
  return {};
}

}  // namespace gesso
