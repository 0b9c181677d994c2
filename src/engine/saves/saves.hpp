#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace gesso {

inline constexpr std::size_t maxSaveSlots = 1000;
inline constexpr std::size_t maxSaveBytes = std::size_t{32} << 20;  ///< Of one slot.
inline constexpr std::size_t maxSlotNameBytes = 64;

/// Snapshots of a run share the texts of its saves.
using SaveText = std::shared_ptr<const std::string>;

/// What a game has been told of a slot.
struct SlotContents {
  /// The numbers are stored in replays.
  enum class Kind : std::uint8_t {
    Empty,
    Unread,  ///< It holds something, but the game asked no more.
    Text,
    Unreadable,  ///< `text` says why.
  };

  Kind kind = Kind::Empty;
  SaveText text{};

  static SlotContents of(std::string text, Kind kind = Kind::Text) {
    return {kind, std::make_shared<const std::string>(std::move(text))};
  }
  friend bool operator==(const SlotContents& a, const SlotContents& b) {
    return a.kind == b.kind && (a.text == b.text || (a.text && b.text && *a.text == *b.text));
  }
};

/// Where a run finds the saves that it has not made itself.
class SaveSource {
 public:
  virtual ~SaveSource() = default;
  /// May be `Unread` unless `wantsText`. `step` is the one that asks; -1 for `start`.
  virtual SlotContents read(std::string_view slot, bool wantsText, std::int64_t step) = 0;
  /// Those that it holds in memory.
  virtual std::map<std::string, SaveText> texts() const { return {}; }
};

/// Saves in memory, for tests and replays. Each slot may have held different things at different steps.
class SaveHistory final : public SaveSource {
 public:
  /// In order of step.
  void add(std::string_view slot, SlotContents contents, std::int64_t step = -1);
  /// Whether it has an answer of the kind that is wanted.
  bool answers(std::string_view slot, bool wantsText) const {
    const auto found = slots_.find(slot);
    return found != slots_.end() && !(wantsText && found->second.withText.empty());
  }
  /// A game that has changed may ask at another step than it did, and then gets the nearest answer.
  SlotContents read(std::string_view slot, bool wantsText, std::int64_t step) override;
  std::map<std::string, SaveText> texts() const override;

 private:
  using Answers = std::map<std::int64_t, SlotContents>;
  struct Slot {
    Answers all;
    Answers withText;
  };
  std::map<std::string, Slot, std::less<>> slots_;
};

/// What a game has done with a slot, which its folder needs to know.
struct SaveEvent {
  enum class Kind { Saved, LoadedWhole, FailedToLoad, Watched };

  Kind kind = Kind::Saved;
  std::string slot{};
  SaveText text{};  ///< That was saved or loaded; null if the slot was erased.
};

/// A name with all that some file system forbids or treats specially written as %XX.
std::string escapeFileName(std::string_view name);
/// Where in `folder` the file or folder for a name goes. If the system reserves the escaped name, or it differs only in
/// case from one that is there on a disk that ignores case, every byte is escaped.
std::string pathForName(const std::string& folder, std::string_view name, std::string_view extension = "");
/// Such as "best.save".
inline std::string saveFileName(std::string_view slot) { return escapeFileName(slot) + ".save"; }

}  // namespace gesso
