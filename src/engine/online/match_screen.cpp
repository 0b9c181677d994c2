#include "engine/online/match_screen.hpp"

#include <gesso/sim/math/scalar.hpp>

#include <cmath>

namespace gesso::online {
namespace {

constexpr Color ink{236, 240, 241};
constexpr Color faintInk{150, 158, 172};
constexpr Color accent{110, 156, 255};

/// Words that fit `width` in the canvas's font, line by line.
std::vector<std::string> wrapped(Canvas& canvas, std::string_view text, double width) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::string word(text.substr(0, text.find(' ')));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    if (lines.empty() || canvas.measureText(lines.back() + ' ' + word).width > width) {
      lines.push_back(word);
    } else {
      lines.back() += ' ' + word;
    }
  }
  return lines;
}

void drawStrip(Canvas& canvas, const std::string& text) {
  canvas.setFont("15px sans-serif");
  const double width = canvas.measureText(text).width + 32;
  canvas.setFillStyle(Color(12, 14, 26, 215));
  canvas.beginPath();
  canvas.roundRect((canvas.width() - width) / 2, 12, width, 32, 16);
  canvas.fill();
  canvas.setFillStyle(ink);
  canvas.fillText(text, canvas.width() / 2.0, 28);
}

void drawLamps(Canvas& canvas, const MatchNotice& notice, Vec2 middle) {
  for (int seat = 0; seat < notice.seats; ++seat) {
    canvas.beginPath();
    canvas.arc(middle.x + 30 * (seat - (notice.seats - 1) / 2.0), middle.y, 9, 0, tau);
    canvas.setFillStyle(seat < notice.taken ? accent : faintInk.withAlpha(0.3));
    canvas.fill();
  }
}

void drawPanel(Canvas& canvas, const MatchNotice& notice) {
  constexpr double lineHeight = 22;
  const Vec2 size{1.0 * canvas.width(), 1.0 * canvas.height()};
  const double width = clamp(size.x - 60, 40, 540);
  canvas.setFont("15px sans-serif");
  const std::vector<std::string> lines = wrapped(canvas, notice.text, width);
  const double height = 110 + lineHeight * static_cast<double>(lines.size()) + (notice.emphasis.empty() ? 0 : 52) +
                        (notice.seats > 0 ? 40 : 0);
  canvas.setFillStyle(Color(6, 8, 16, 150));
  canvas.fillRect(0, 0, size.x, size.y);
  canvas.setFillStyle(Color(20, 24, 42, 245));
  canvas.beginPath();
  canvas.roundRect((size.x - width) / 2 - 20, (size.y - height) / 2, width + 40, height, 14);
  canvas.fill();

  double y = (size.y - height) / 2 + 14;
  const auto write = [&](const std::string& text, const char* font, Color color, double room) {
    canvas.setFont(font);
    canvas.setFillStyle(color);
    canvas.fillText(text, size.x / 2, y + room / 2, width);
    y += room;
  };
  write(notice.heading, "bold 22px sans-serif", ink, 44);
  if (!notice.emphasis.empty()) write(notice.emphasis, "bold 24px monospace", accent, 52);
  for (const std::string& line : lines) write(line, "15px sans-serif", ink, lineHeight);
  drawLamps(canvas, notice, {size.x / 2, y + 24});
  if (notice.seats > 0) y += 40;
  write(notice.keys, "13px sans-serif", faintInk, 48);
}

}  // namespace

std::optional<MatchNotice> noticeOf(const Match& match) {
  if (!match.failure().empty())
    return MatchNotice{.heading = "The match has ended", .text = match.failure(), .keys = "Enter: go back"};
  const rollback::Peer& peer = match.peer();
  const rollback::Roster* const roster = peer.roster();
  if (!roster) return MatchNotice{.heading = "Connecting…", .keys = "Esc: go back"};
  if (!match.timeline()) {
    return MatchNotice{.heading = "Waiting for players",
                       .emphasis = peer.code(),
                       .text = "Friends join with this code.",
                       .keys = "C: copy the invitation      Esc: go back",
                       .seats = roster->wanted(),
                       .taken = roster->seated()};
  }
  const auto strip = [](const char* text) { return MatchNotice{.heading = text, .covers = false}; };
  if (match.silence() > 1) return strip("The connection is lost; trying to get it back…");
  if (match.player() >= 0 && peer.seat() < 0 && match.status().playing) return strip("Getting back in…");
  if (match.secondsStalled() > 0.3) return strip("Waiting for another player…");
  return std::nullopt;
}

void drawNotice(Canvas& canvas, const MatchNotice& notice) {
  canvas.save();
  canvas.setTextAlign(TextAlign::Center);
  canvas.setTextBaseline(TextBaseline::Middle);
  notice.covers ? drawPanel(canvas, notice) : drawStrip(canvas, notice.heading);
  canvas.restore();
}

void drawNetworkPanel(Canvas& canvas, const Match& match, std::string_view faked) {
  const MatchStatus status = match.status();
  const rollback::Link& link = match.peer().link();
  const std::string lines[] = {"Round trip: " + std::to_string(std::lround(1000 * link.roundTrip())) + " ms",
                               "Loss: " + std::to_string(std::lround(100 * link.loss())) + "%",
                               "Guessing: " + std::to_string(status.steps - status.confirmedSteps) + " steps",
                               "Rollbacks: " + std::to_string(status.rollbacks) + ", last " +
                                   std::to_string(match.timeline() ? match.timeline()->latestDepth() : 0) + " deep",
                               "Stalls: " + std::to_string(status.stalls),
                               "F8 fake: " + std::string(faked)};
  constexpr double width = 220;
  Vec2 at{canvas.width() - width, 5};
  canvas.save();
  canvas.setFont("12px monospace");
  canvas.setFillStyle(Color(0, 0, 0, 179));
  canvas.fillRect(at.x - 5, at.y, width, 15.0 * std::size(lines) + 8);
  canvas.setFillStyle(Color(255, 255, 255));
  for (const std::string& line : lines) canvas.fillText(line, at.x, at.y += 15);
  canvas.restore();
}

}  // namespace gesso::online
