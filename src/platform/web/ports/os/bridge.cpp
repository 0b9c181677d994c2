#include "platform/web/bridge.hpp"

#include <emscripten/em_js.h>

// clang-format off
EM_JS(void, gesso_push_number, (double number), { Module.bridge.push(number); });
EM_JS(void, gesso_push_text, (const char* at, unsigned size), { Module.bridge.pushText(HEAPU8.subarray(at, at + size)); });
EM_JS(void, gesso_push_bytes, (const void* at, unsigned size), { Module.bridge.push(HEAPU8.subarray(at, at + size)); });
EM_JS(void, gesso_call, (), { Module.bridge.call(); });
EM_JS(bool, gesso_has_value, (), { return Module.bridge.hasValue(); });
EM_JS(double, gesso_take_number, (), { return Module.bridge.takeNumber(); });
EM_JS(unsigned, gesso_next_size, (), { return Module.bridge.nextBytes().length; });
EM_JS(void, gesso_take_bytes, (void* into), { HEAPU8.set(Module.bridge.takeBytes(), into); });
// Emscripten's file system is linked only if the game itself uses fopen or the like.
EM_JS(void, gesso_share_files, (), { if (typeof FS != "undefined") Module.shareFiles?.(FS); });
// clang-format on

namespace gesso::web {
namespace {

[[gnu::constructor(101)]] void shareFiles() { gesso_share_files(); }

template <typename Container>
Container take() {
  Container all(gesso_next_size(), 0);
  gesso_take_bytes(all.data());
  return all;
}

}  // namespace

bool Values::more() const { return gesso_has_value(); }
double Values::number() { return gesso_take_number(); }
std::string Values::text() { return take<std::string>(); }
std::vector<std::uint8_t> Values::bytes() { return take<std::vector<std::uint8_t>>(); }

void push(double number) { gesso_push_number(number); }
void push(std::string_view text) { gesso_push_text(text.data(), text.size()); }
void push(std::span<const std::uint8_t> bytes) { gesso_push_bytes(bytes.data(), bytes.size()); }

Values callWithPushed(std::string_view function) {
  push(function);
  gesso_call();
  return {};
}

}  // namespace gesso::web
