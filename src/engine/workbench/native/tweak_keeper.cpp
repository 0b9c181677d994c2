#include "engine/workbench/native/tweak_keeper.hpp"

#include "engine/tweaks/game_tweaks.hpp"
#include "engine/tweaks/tweak_file.hpp"
#include "system/file.hpp"

namespace gesso {

void TweakKeeper::refresh() {
  const os::FileStamp stamp = os::FileStamp::of(path_);
  if (std::exchange(stamp_, stamp) == stamp) return;
  Result<std::string> text = readTweakFile(path_);
  Result<TweakValues> values = text ? parseTweaks(*text, path_) : text.error();
  const bool wasReadable = std::exchange(readable_, static_cast<bool>(values));
  problem_ = values.error().message;
  if (!readable_) return;
  // What was typed into the file is newer than what the panel has yet to put there.
  for (const auto& [name, value] : wasReadable ? changesBetween(saved_, *values) : *values) unsaved_.erase(name);
  text_ = *std::move(text);
  saved_ = *std::move(values);
}

void TweakKeeper::save() {
  if (unsaved_.empty()) return;
  refresh();
  if (!readable_) return;
  const TweakValues wanted = values();
  const std::string text = stamp_.size < 0 ? editTweaks("", wanted) : editTweaks(text_, unsaved_);
  const Result<void> written = text == text_ ? Result<void>() : os::writeFile(path_, os::asBytes(text));
  problem_ = written.error().message;
  if (!written) return;
  text_ = text;
  saved_ = wanted;
  unsaved_.clear();
}

}  // namespace gesso
