#include "system/web/bridge.hpp"

#include <emscripten/em_js.h>

// clang-format off
EM_JS(void, gessoPushNumber, (double number), { Module.bridge.push(number); });
EM_JS(void, gessoPushText, (const char* at, unsigned size), { Module.bridge.pushText(HEAPU8.subarray(at, at + size)); });
EM_JS(void, gessoPushBytes, (const void* at, unsigned size), { Module.bridge.push(HEAPU8.subarray(at, at + size)); });
EM_JS(void, gessoCall, (), { Module.bridge.call(); });
EM_JS(bool, gessoHasValue, (), { return Module.bridge.hasValue(); });
EM_JS(double, gessoTakeNumber, (), { return Module.bridge.takeNumber(); });
EM_JS(unsigned, gessoNextSize, (), { return Module.bridge.nextBytes().length; });
EM_JS(void, gessoTakeBytes, (void* into), { HEAPU8.set(Module.bridge.takeBytes(), into); });
// Emscripten's file system is linked only if the game itself uses fopen or the like.
EM_JS(void, gessoShareFiles, (), { if (typeof FS != "undefined") Module.shareFiles?.(FS); });
// clang-format on

namespace gesso::web {
namespace {

[[gnu::constructor(101)]] void shareFiles() { gessoShareFiles(); }

template <typename Container>
Container take() {
  Container all(gessoNextSize(), 0);
  gessoTakeBytes(all.data());
  return all;
}

}  // namespace

bool Values::more() const { return gessoHasValue(); }
double Values::number() { return gessoTakeNumber(); }
std::string Values::text() { return take<std::string>(); }
std::vector<std::uint8_t> Values::bytes() { return take<std::vector<std::uint8_t>>(); }

void push(double number) { gessoPushNumber(number); }
void push(std::string_view text) { gessoPushText(text.data(), text.size()); }
void push(std::span<const std::uint8_t> bytes) { gessoPushBytes(bytes.data(), bytes.size()); }

Values callWithPushed(std::string_view function) {
  push(function);
  gessoCall();
  return {};
}

}  // namespace gesso::web
