#include "engine/online/shared_saves.hpp"

namespace gesso::online {
namespace {

using SlotKind = SlotContents::Kind;

void writeAnswer(const std::string& key, const SlotContents& contents, ByteWriter& out) {
  out.text(key);
  out.natural(static_cast<std::uint64_t>(contents.kind));
  if (contents.text) out.text(*contents.text);
}

}  // namespace

void SharedSaves::publish(const std::string& key, std::string_view slot, bool wantsText) {
  SlotContents contents = own_->read(slot, wantsText, -1);
  // The others learn no more than the game asked for, and nothing of this machine's folders.
  if (!wantsText && contents.text) contents = {SlotKind::Unread};
  if (contents.kind == SlotKind::Unreadable) contents = SlotContents::of("the host cannot read it", contents.kind);
  answers_[key] = contents;

  ByteWriter promise;
  promise.text(key);
  peer_.say(rollback::Topic::Announce, promise.bytes);
  ByteWriter answer;
  writeAnswer(key, contents, answer);
  for (int member = 0; member < rollback::maxMembers; ++member) {
    if (member != peer_.self() && peer_.roster()->admitted(member))
      peer_.sendParcel(member, rollback::Topic::Save, answer.bytes);
  }
}

SlotContents SharedSaves::read(std::string_view slot, bool wantsText, std::int64_t /*step*/) {
  const rollback::Roster& roster = *peer_.roster();
  const std::string key = (wantsText ? 't' : 'h') + std::string(slot);
  // Only the roster is the same everywhere, so it decides whether there is an answer.
  const bool promised = roster.announced().contains(key);
  const bool hostCanAnswer = roster.host() >= 0 && roster.announced().size() < rollback::Roster::maxAnnounced;
  if (!promised && !hostCanAnswer) return answers_[key] = {};
  if (!promised && own_ && peer_.self() == roster.host() && !answers_.contains(key)) publish(key, slot, wantsText);
  const auto answer = answers_.find(key);
  const bool known = answer != answers_.end();
  missed_ = missed_ || !promised || !known;
  lost_ = lost_ || (!known && roster.host() < 0);
  return known ? answer->second : SlotContents();
}

std::size_t SharedSaves::revision() const {
  const rollback::Roster& roster = *peer_.roster();
  return answers_.size() + roster.announced().size() + (roster.host() < 0);
}

void SharedSaves::write(ByteWriter& out) const {
  for (const auto& [key, contents] : answers_) writeAnswer(key, contents, out);
}

void SharedSaves::read(ByteReader& in) {
  while (in.left() > 0 && answers_.size() < 2 * rollback::Roster::maxAnnounced) {
    const std::string key = in.text();
    const auto kind = static_cast<SlotKind>(in.natural(static_cast<std::uint64_t>(SlotKind::Unreadable)));
    SlotContents contents = kind >= SlotKind::Text ? SlotContents::of(in.text(), kind) : SlotContents{kind};
    bytes_ += contents.text ? contents.text->size() : 0;
    if (in.require(key.size() > 1 && key.size() <= maxSlotNameBytes + 1 && bytes_ <= rollback::Parcels::maxBytes))
      answers_.try_emplace(key, std::move(contents));
  }
}

void SharedSaves::tell(AnswerListener& listener) const {
  for (const auto& [key, contents] : answers_) listener.noteSlot({key.substr(1), contents});
}

}  // namespace gesso::online
