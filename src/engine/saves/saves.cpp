#include "engine/saves/saves.hpp"

#include "system/folder.hpp"
#include "system/user_files.hpp"

namespace gesso {

void SaveHistory::add(std::string_view slot, SlotContents contents, std::int64_t step) {
  Slot& entry = slots_[std::string(slot)];
  if (contents.kind != SlotContents::Kind::Unread) entry.withText[step] = contents;
  entry.all[step] = std::move(contents);
}

SlotContents SaveHistory::read(std::string_view slot, bool wantsText, std::int64_t step) {
  const auto found = slots_.find(slot);
  if (found == slots_.end()) return {};
  const Answers& answers = wantsText ? found->second.withText : found->second.all;
  if (answers.empty()) {
    return SlotContents::of("is not in the recording, since the recorded run did not load it",
                            SlotContents::Kind::Unreadable);
  }
  const auto later = answers.upper_bound(step);
  return (later == answers.begin() ? later : std::prev(later))->second;
}

std::map<std::string, SaveText> SaveHistory::texts() const {
  std::map<std::string, SaveText> all;
  for (const auto& [name, slot] : slots_) {
    if (slot.withText.empty()) continue;
    if (const SlotContents& latest = slot.withText.rbegin()->second; latest.kind == SlotContents::Kind::Text)
      all[name] = latest.text;
  }
  return all;
}

namespace {

template <typename Predicate>
std::string escapeWhere(std::string_view name, Predicate isSpecial) {
  constexpr std::string_view hex = "0123456789ABCDEF";
  std::string escaped;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (isSpecial(byte, escaped.empty())) {
      escaped += {'%', hex[byte / 16], hex[byte % 16]};
    } else {
      escaped += c;
    }
  }
  return escaped;
}

}  // namespace

std::string escapeFileName(std::string_view name) {
  return escapeWhere(name, [](unsigned char byte, bool first) {
    constexpr std::string_view special = "%/\\:*?\"<>|";
    return byte < ' ' || byte == 0x7f || special.find(static_cast<char>(byte)) != std::string_view::npos ||
           (byte == '.' && first);
  });
}

std::string pathForName(const std::string& folder, std::string_view name, std::string_view extension) {
  const std::string plain = escapeFileName(name).append(extension);
  // No system reserves this spelling, and no other name has it in any case.
  std::string spelt =
      os::joinPath(folder, escapeWhere(name, [](unsigned char, bool) { return true; }).append(extension));
  if (os::isReservedName(plain) || os::realPath(spelt)) return spelt;
  std::string path = os::joinPath(folder, plain);
  return os::isOtherSpelling(path) ? spelt : path;
}

}  // namespace gesso
