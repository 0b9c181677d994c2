#include <gesso/engine/tweaks/tweak.hpp>

#include "engine/tweaks/known_tweaks.hpp"
#include "engine/tweaks/tweak_file.hpp"
#include "fuzz.hpp"

void fuzz(std::string_view input) {
  using namespace gesso;
  const Result<TweakValues> values = parseTweaks(input, "tweaks");
  if (!values) return;
  const TweakScope scope(*values, TweakScope::Use::Rules);
  knownTweaks().clear();
  TweakValues changes{{"added", "1"}};
  for (const auto& [name, text] : *values) {
    GESSO_ASSERT(std::abs(tweak(name, 0, -5, 5)) <= 5, "a number is out of its range");
    GESSO_ASSERT(tweak(name, Vec2{}, {0, 0, 8, 8}).x <= 8, "a point is out of its range");
    (void)tweak(name, Easing())(0.5);
    (void)tweak(name, Color());
    changes[name] = text.size() % 2 == 0 ? "" : "#123456";
  }
  if (values->size() == maxTweaks) return;
  const Result<TweakValues> edited = parseTweaks(editTweaks(input, changes), "tweaks");
  GESSO_ASSERT(edited && *edited == withChanges(*values, changes), "an edited file holds other values");
}
