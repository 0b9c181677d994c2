// One real relay serves 200 rooms of two players at 60 Hz, on loopback. docs/relay.md has the method.
//
//     bench_relay [udp|mixed|web [SECONDS]]

#include <sys/epoll.h>

#include <algorithm>
#include <cstdio>
#include <ctime>

#include "app/net/dial.hpp"
#include "sim/core/parse_number.hpp"
#include "sim/rollback/room_visit.hpp"
#include "support/program.hpp"
#include "support/web_socket.hpp"
#include "system/process.hpp"

namespace {

using namespace gesso;
using rollback::RoomVisit;

constexpr int roomCount = 200;
constexpr int stepsPerSecond = 60;
constexpr int warmUpSeconds = 5;
/// Of resident memory, which the allocator takes in steps.
constexpr double allowedGrowthBytes = 256 << 10;

double seconds() { return os::monotonicSeconds(); }

struct Player {
  RoomVisit visit;
  std::uint64_t said = 0;
  std::uint64_t heard = 0;  ///< From the other player, in order.
};

struct Usage {
  double at = 0;
  double processorSeconds = 0;
  double residentBytes = 0;

  static Usage of(pid_t process) {
    clockid_t clock{};
    timespec used{};
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0) std::abort();
    double pages = 0;
    std::ifstream("/proc/" + std::to_string(process) + "/statm") >> pages >> pages;
    return {seconds(), used.tv_sec + used.tv_nsec / 1e9, pages * sysconf(_SC_PAGESIZE)};
  }
  double shareSince(const Usage& before) const {
    return (processorSeconds - before.processorSeconds) / (at - before.at);
  }
};

/// Players 2n and 2n + 1 share a room. One thread plays them all, and reads each as soon as its socket has something.
class Crowd {
 public:
  bool enter(int port, bool byWebSocket) {
    const std::optional<std::uint64_t> secret =
        players_.size() % 2 == 0 ? std::nullopt : std::optional(players_.back().visit.secret());
    // A connection does not tell its socket, but that gets the lowest free number.
    const int socket = dup(STDOUT_FILENO);
    close(socket);
    std::unique_ptr<rollback::Connection> connection =
        byWebSocket ? std::make_unique<test::WebSocket>(test::connectTo(port), "/", "")
                    : net::dial({"127.0.0.1", port});
    epoll_event event{EPOLLIN, {.u64 = players_.size()}};
    if (epoll_ctl(sockets_, EPOLL_CTL_ADD, socket, &event) != 0) return false;
    RoomVisit& visit = players_.emplace_back(Player{{std::move(connection), secret, seconds()}}).visit;
    while (!visit.welcomed() && visit.link().silence(seconds()) < rollback::goneAfter) {
      for (Player& player : players_) player.visit.flush(seconds());
      listenUntil(seconds() + 0.002);
    }
    return visit.welcomed();
  }

  /// The players' steps are spread evenly over each sixtieth of a second.
  void play(int duration, bool speaking) {
    const double start = seconds();
    const std::size_t turnsPerSecond = stepsPerSecond * players_.size();
    for (std::size_t turn = 0; turn < duration * turnsPerSecond; ++turn) {
      listenUntil(start + static_cast<double>(turn) / static_cast<double>(turnsPerSecond));
      Player& player = players_[turn % players_.size()];
      if (speaking) {
        ByteWriter input;
        input.fixed(player.said++, 4);
        input.fixed(static_cast<std::uint64_t>(seconds() * 1e6), 8);
        player.visit.say(input.bytes);
      }
      player.visit.flush(seconds());
    }
  }

  std::uint64_t lost() const {
    std::uint64_t count = 0;
    for (std::size_t i = 0; i < players_.size(); ++i) count += players_[i].said - players_[i ^ 1].heard;
    return count;
  }

  /// Seconds from one player's `say` to the other's `receive`.
  std::vector<double> delays;

 private:
  void listenUntil(double end) {
    do {
      epoll_event events[64];
      const int ready = epoll_wait(sockets_, events, std::size(events), 0);
      for (int i = 0; i < ready; ++i) hear(players_[events[i].data.u64]);
      if (ready <= 0) os::sleepFor(std::min(end - seconds(), 50e-6));
    } while (seconds() < end);
  }

  void hear(Player& player) {
    for (const rollback::RoomNews& news : player.visit.receive(seconds())) {
      if (news.kind != rollback::RoomNews::Kind::Said || news.member == player.visit.self()) continue;
      ByteReader input(news.bytes);
      if (input.fixed(4) == player.heard) ++player.heard;
      delays.push_back(seconds() - static_cast<double>(input.fixed(8)) / 1e6);
    }
  }

  int sockets_ = epoll_create1(EPOLL_CLOEXEC);
  std::deque<Player> players_;
};

int fail(const char* message, int status = 1) {
  std::fprintf(stderr, "%s\n", message);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view transport = argc > 1 ? argv[1] : "mixed";
  const int duration = argc > 2 ? parseNumber<int>(argv[2]).value_or(0) : 30;
  if (argc > 3 || duration < 1 || (transport != "udp" && transport != "mixed" && transport != "web")) {
    return fail("usage: bench_relay [udp|mixed|web [SECONDS]]", 2);
  }
  const test::Program relay({GESSO_TOOL, "relay", "--port", "0"});
  if (!relay.prints("\n")) return fail("the relay did not start");
  const int port = std::stoi(relay.output().substr(relay.output().rfind(':') + 1));
  const Usage started = Usage::of(relay.id());
  os::sleepFor(2);
  const Usage idle = Usage::of(relay.id());

  Crowd crowd;
  for (int player = 0; player < 2 * roomCount; ++player) {
    const bool byWebSocket = transport == "web" || (transport == "mixed" && player % 2 == 1);
    if (!crowd.enter(port, byWebSocket)) return fail("a player was not let in");
  }
  crowd.play(warmUpSeconds, true);
  crowd.delays.clear();
  crowd.delays.reserve(std::size_t{2} * roomCount * stepsPerSecond * (duration + 1));
  const Usage early = Usage::of(relay.id());
  crowd.play(duration, true);
  const Usage late = Usage::of(relay.id());
  crowd.play(1, false);
  if (crowd.delays.empty()) return fail("nothing was passed on");

  std::ranges::sort(crowd.delays);
  const auto delay = [&](std::size_t percent) { return 1000 * crowd.delays[crowd.delays.size() * percent / 100]; };
  double load = 0;
  getloadavg(&load, 1);
  std::printf("%d rooms of two at %d Hz for %d s, %s; load average %.1f\n", roomCount, stepsPerSecond, duration,
              transport.data(), load);
  std::printf("share of a core  %.1f%%, and %.2f%% with no rooms\n", 100 * late.shareSince(early),
              100 * idle.shareSince(started));
  std::printf("added delay      median %.2f ms, 99th percentile %.2f ms\n", delay(50), delay(99));
  std::printf("memory           %.2f MB with no rooms, %.2f MB early, %.2f MB late\n", idle.residentBytes / 1e6,
              early.residentBytes / 1e6, late.residentBytes / 1e6);
  std::printf("messages         %zu passed on, %s lost\n", crowd.delays.size(), std::to_string(crowd.lost()).c_str());
  if (crowd.lost() > 0) return fail("messages were lost");
  return late.residentBytes > early.residentBytes + allowedGrowthBytes ? fail("its memory grew") : 0;
}
