#include "engine/tweaks/tweak_values.hpp"

namespace gesso {

TweakValues withChanges(TweakValues values, const TweakValues& changes) {
  for (const auto& [name, text] : changes) {
    if (text.empty()) values.erase(name);
  }
  for (const auto& [name, text] : changes) {
    if (!text.empty() && (values.size() < maxTweaks || values.contains(name))) values[name] = text;
  }
  return values;
}

TweakValues changesBetween(const TweakValues& from, const TweakValues& to) {
  TweakValues changes;
  for (const auto& [name, text] : from) {
    if (!to.contains(name)) changes[name] = "";
  }
  for (const auto& [name, text] : to) {
    const auto before = from.find(name);
    if (before == from.end() || before->second != text) changes[name] = text;
  }
  return changes;
}

}  // namespace gesso
