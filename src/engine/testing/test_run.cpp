#include "engine/testing/test_run.hpp"

#include "engine/tweaks/game_tweaks.hpp"

namespace gesso {

RunPlan planForTest(detail::GameFactory makeGame, const RunOptions& options, const HarnessOptions& harnessOptions) {
  RunPlan plan(makeGame, options);
  plan.setup.seed = harnessOptions.seed;
  plan.setup.players = harnessOptions.players;
  GESSO_ASSERT(harnessOptions.players >= 0 && harnessOptions.players <= plan.maxPlayers(),
               "HarnessOptions::players is more than the game's `multiplayer` allows");
  for (const auto& [name, value] : harnessOptions.flags) {
    GESSO_ASSERT(plan.setup.flags.contains(name), ("RunOptions::flags has no flag named \"" + name + "\"").c_str());
    plan.setup.flags[name] = value;
  }
  for (const auto& [slot, text] : harnessOptions.saves) plan.givenSaves->add(slot, SlotContents::of(text));
  if (!harnessOptions.tweaksOf.empty()) {
    Result<TweakValues> tweaks = loadGameTweaks(harnessOptions.tweaksOf);
    GESSO_ASSERT(tweaks, tweaks.error().message.c_str());
    plan.setup.tweaks = *std::move(tweaks);
  }
  return plan;
}

Key keyOf(Control control, const Simulation& simulation, int player) {
  GESSO_ASSERT(player < std::ssize(simulation.party().seats), "the game has no such player; they count from 0");
  return keyOf(control, simulation.inputOf(player));
}

Key keyOf(Control control, const Input& bindings) {
  if (control.action.empty()) return control.key;
  const std::span<const Key> keys = bindings.keysOf(control.action);
  const std::optional<Key> key = keys.empty() ? keyNamed(control.action) : keys.front();
  GESSO_ASSERT(key, ("there is no action or key named \"" + std::string(control.action) + "\"").c_str());
  return *key;
}

std::vector<std::pair<std::string, std::string>> savesOf(const RunPlan& plan, const Simulation* writer) {
  std::map<std::string, SaveText> texts = plan.givenSaves->texts();
  const SaveSlots none;
  for (const auto& [slot, contents] : (writer ? writer->saves() : none).known()) {
    if (contents.kind == SlotContents::Kind::Text) texts[slot] = contents.text;
    if (contents.kind == SlotContents::Kind::Empty) texts.erase(slot);
  }
  std::vector<std::pair<std::string, std::string>> all;
  all.reserve(texts.size());
  for (const auto& [slot, text] : texts) all.emplace_back(slot, *text);
  return all;
}

}  // namespace gesso
