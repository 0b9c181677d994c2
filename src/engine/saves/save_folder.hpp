#pragma once

#include <gesso/sim/core/result.hpp>

#include "engine/saves/saves.hpp"
#include "system/read_log.hpp"

#include <optional>
#include <set>
#include <span>
#include <vector>

namespace gesso {

/// The files that hold one game's saves. A slot is read when it is first asked for. Whatever happens, its file is the
/// old one or the new one, whole; and one that this run neither wrote nor loaded whole is kept as a backup.
class SaveFolder final : public SaveSource {
 public:
  /// Nothing is created until there is something to write.
  explicit SaveFolder(std::string path) : path_(std::move(path)) {}
  /// In the user's data folder. The first time, it takes over what gesso 0.1 kept there under the game's title.
  static SaveFolder ofPlayer(std::string_view id, std::string_view title);

  const std::string& path() const { return path_; }

  /// What the slot held before this run wrote to it, or what another run has put there since.
  SlotContents read(std::string_view slot, bool wantsText, std::int64_t step) override;
  /// Writes what the game has saved, and whatever could not be written before. A failure is reported.
  void follow(std::span<const SaveEvent> events);
  /// The same for a step that is played a second time, or by a later run: its saves have been written.
  void recall(std::span<const SaveEvent> events);
  /// Tries once more to write all that is left.
  Result<void> flush();
  /// Whether a save is not in its file.
  bool failing() const { return !unwritten_.empty() || !displaced_.empty(); }

  /// Looks whether another run has changed a slot that the game watches.
  void lookForChanges();
  /// The slots that the game has yet to be told about.
  std::vector<std::string> takeChanges();
  /// For a game that was rewound, and so may have forgotten them.
  void repeatChanges();

 private:
  struct Slot {
    SlotContents forGame;
    SlotContents onDisk;  ///< When last seen.
    os::FileStamp stamp;
    bool replaceable = false;  ///< Whether this run wrote `onDisk`, or loaded it whole.
    bool failedToLoad = false;
    bool watched = false;
    bool changedByOthers = false;
  };

  std::string fileOf(std::string_view slot) const;
  SlotContents readFile(std::string_view slot) const;
  Slot& slotNamed(std::string_view name);
  /// Whether the file is no longer what it was.
  bool refresh(const std::string& name, Slot& slot);
  Result<void> write(const std::string& name, const SaveText& text);
  Result<void> backUp(const std::string& name, const Slot& slot) const;

  std::string path_;
  /// Where saves are still read from, if they could not be taken over.
  std::optional<std::string> oldPath_;
  std::map<std::string, Slot, std::less<>> slots_;
  std::map<std::string, SaveText> unwritten_;  ///< Null for a slot to erase.
  std::set<std::string> displaced_;            ///< Slots whose save went to a backup, as another run's came first.
  std::set<std::string> changes_;
};

}  // namespace gesso
