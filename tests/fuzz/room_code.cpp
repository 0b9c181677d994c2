#include "sim/rollback/room_code.hpp"

#include "fuzz.hpp"

void fuzz(std::string_view input) {
  using namespace gesso::rollback;
  const gesso::Result<RoomCode> code = parseRoomCode(input);
  if (!code) return;
  const gesso::Result<RoomCode> again = parseRoomCode(code->text());
  GESSO_ASSERT(again && again->secret == code->secret && again->relay.host == code->relay.host &&
                   again->relay.port == code->relay.port,
               "a code changed when it was written and read again");
}
