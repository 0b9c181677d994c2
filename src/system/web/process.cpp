#include "system/process.hpp"

#include <emscripten/emscripten.h>

#include <cstdlib>

#include "system/web/bridge.hpp"

namespace gesso::os {

void catchInterrupts() {}
bool interrupted() { return false; }
double monotonicSeconds() { return emscripten_get_now() / 1000; }
double processorSeconds() { return monotonicSeconds(); }
/// A page cannot sleep, and only a check for determinism asks to.
void sleepFor(double seconds) {
  for (const double end = monotonicSeconds() + seconds; monotonicSeconds() < end;) continue;
}
std::uint64_t entropy() { return static_cast<std::uint64_t>(web::call("entropy").number()); }
void prepareConsole() {}
void showFatalErrorsInBox(bool /*shown*/) {}
bool standardErrorIsTerminal() { return false; }
bool isPacked() { return web::call("isPacked").flag(); }

std::optional<Result<std::string>> askSecondProcess(std::string_view /*question*/) { return std::nullopt; }
std::optional<std::string> questionFromFirstProcess() { return std::nullopt; }
void answerFirstProcess(std::string_view /*answer*/) { std::abort(); }

}  // namespace gesso::os
