#include <gesso/base/warning.hpp>
#include <gesso/runner/background_work.hpp>
#include <gesso/runner/step.hpp>

#include "base/parse_number.hpp"
#include "runner/session.hpp"

#include <algorithm>

namespace gesso {

double Step::dt() const { return session_.dt(); }
std::int64_t Step::index() const { return session_.steps(); }
double Step::time() const { return session_.time(); }
Vec2 Step::size() const { return session_.size(); }
Random& Step::random() { return session_.surroundings_.random; }
const Input& Step::input() const { return session_.input(); }
void Step::captureText() { session_.surroundings_.capturesText = true; }
void Step::quit() { session_.surroundings_.quit = true; }

void Step::bind(std::string_view action, std::vector<Key> keys) {
  session_.surroundings_.input.bind(action, std::move(keys));
}

std::string_view Step::flagText(std::string_view name) const {
  const auto& flags = session_.surroundings_.setup->flags;
  if (const auto found = flags.find(name); found != flags.end()) return found->second;
  warnOnce("RunOptions::flags has no flag named \"" + std::string(name) + "\"");
  return {};
}

double Step::flagNumber(std::string_view name) const {
  const std::string_view text = flagText(name);
  const std::optional<double> value = parseNumber<double>(text);
  if (!value && !text.empty()) warnOnce("--" + std::string(name) + " is not a number, so it reads as 0");
  return value.value_or(0);
}

int Step::observe(const BackgroundWork& work) {
  auto& [answers, loading, next] = session_.observations_;
  if (!answers) return 0;
  if (next == answers->size()) answers->push_back(loading == Loading::Live ? work.done() : work.total());
  const int done = std::min((*answers)[next++], work.total());
  work.waitUntil(done);
  return done;
}

Audio& Step::audio() { return session_.surroundings_.audio; }

bool Step::hasSave(std::string_view slot) const { return session_.saves().contains(slot); }

bool Step::saveFailed() const { return session_.saveFailed(); }

Result<void> Step::readSave(std::string_view slot, detail::StateView into) const {
  const auto found = session_.saves().find(slot);
  return found == session_.saves().end() ? Result<void>()
                                         : detail::deserialize(*found->second, saveFileName(slot), into);
}

void Step::setSave(std::string_view slot, std::optional<std::string> text) {
  Saves& saves = session_.surroundings_.saves;
  const auto old = saves.find(slot);
  if (old == saves.end() ? !text : *old->second == text) return;
  if (text) {
    std::size_t bytes = text->size();
    for (const auto& [name, other] : saves) bytes += name == slot ? 0 : other->size();
    if (slot.empty() || slot.size() > maxSlotNameBytes || bytes > maxSaveBytes ||
        (old == saves.end() && saves.size() >= maxSaveSlots)) {
      return warnOnce("\"" + std::string(slot.substr(0, 100)) +
                      "\" was not saved: a game has up to 1,000 slots, named in 1 to 64 bytes, and 32 MiB in all");
    }
    saves[std::string(slot)] = std::make_shared<const std::string>(std::move(*text));
  } else {
    saves.erase(old);
  }
  session_.surroundings_.changedSlots.emplace(slot);
}

}  // namespace gesso
