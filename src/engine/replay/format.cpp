#include "engine/replay/format.hpp"

#include <zlib.h>

namespace gesso::replay {

EventLayout layoutOf(InputEvent::Type type, Key key) {
  using enum InputEvent::Type;
  switch (type) {
    case KeyDown:
    case KeyUp:
    case KeyHeld: return {.key = true, .device = key >= Key::PadA};
    case PointerMove:
    case PointerMotion:
    case Wheel: return {.value = true};
    case Text: return {.text = true};
    case WindowChange:
    case TouchStart:
    case TouchMove:
    case TouchEnd: return {.device = true, .value = true};
    case PadConnect:
    case PadDisconnect: return {.device = true};
    case PadAxisMove: return {.axis = true, .device = true, .value = true};
    case Bind: return {.key = true, .text = true};
    case PlayerJoin:
    case PlayerDrop:
    case PlayerLeave:
    case FocusLost:
    case FocusGained:
    case CloseRequest: break;
  }
  return {};
}

std::uint32_t checksum(std::span<const std::uint8_t> bytes) { return crc32_z(0, bytes.data(), bytes.size()); }

}  // namespace gesso::replay
