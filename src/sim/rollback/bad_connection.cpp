#include "sim/rollback/bad_connection.hpp"

#include <algorithm>

namespace gesso::rollback {

void BadConnection::delay(Way& way, ByteSpan packet) {
  const NetworkConditions& conditions = line_->conditions;
  Random& random = line_->random;
  const auto travel = [&] { return conditions.roundTrip / 2 + random.between(-conditions.jitter, conditions.jitter); };
  const auto arriveAt = [&](double time) { way.packets.emplace(time, Bytes(packet.begin(), packet.end())); };
  const bool lost = random.chance(conditions.loss);
  if (isBulk(packet)) {
    // A real transport sends it again, and holds back those behind it.
    const double leaves = std::max(line_->now, line_->cutUntil) + (lost ? 2 * conditions.roundTrip : 0);
    way.bulkArrivesAt = std::max(way.bulkArrivesAt, leaves + travel());
    return arriveAt(way.bulkArrivesAt);
  }
  if (lost || line_->now < line_->cutUntil) return;
  arriveAt(line_->now + travel());
  if (random.chance(conditions.duplicates)) arriveAt(line_->now + travel());
}

std::optional<Bytes> BadConnection::takeDue(Way& way) const {
  if (way.packets.empty() || way.packets.begin()->first > line_->now) return std::nullopt;
  return std::move(way.packets.extract(way.packets.begin()).mapped());
}

void BadConnection::flush() {
  while (const std::optional<Bytes> packet = takeDue(out_)) inner_->send(*packet);
  inner_->flush();
}

std::optional<Bytes> BadConnection::receive() {
  if (std::optional<Bytes> due = takeDue(in_)) return due;
  while (const std::optional<Bytes> packet = inner_->receive()) {
    delay(in_, *packet);
    if (std::optional<Bytes> due = takeDue(in_)) return due;
  }
  return std::nullopt;
}

}  // namespace gesso::rollback
