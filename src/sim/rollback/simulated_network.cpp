#include "sim/rollback/simulated_network.hpp"

#include <algorithm>
#include <cmath>

namespace gesso::rollback {

/// The relay's end of a line.
class SimulatedNetwork::End final : public Connection {
 public:
  End(SimulatedNetwork& network, Relay::ConnectionId id) : network_(network), id_(id) {}

  void send(ByteSpan packet) override {
    if (!network_.stopped_) network_.relay_.receive(id_, packet, network_.now_);
  }
  void flush() override {}
  std::optional<Bytes> receive() override { return takeFirst(packets); }
  std::string failure() const override { return closed ? "the connection was closed" : ""; }

  static std::optional<Bytes> takeFirst(std::deque<Bytes>& queue) {
    if (queue.empty()) return std::nullopt;
    Bytes first = std::move(queue.front());
    queue.pop_front();
    return first;
  }

  std::deque<Bytes> packets;
  bool closed = false;

 private:
  SimulatedNetwork& network_;
  Relay::ConnectionId id_;
};

/// A peer's end. Packets travel while the peer does nothing, and wait for it here.
class SimulatedNetwork::Plug final : public Connection {
 public:
  Plug(SimulatedNetwork& network, Relay::ConnectionId id, std::unique_ptr<End> owned, std::shared_ptr<BadLine> line)
      : end(*owned), network_(network), id_(id), line_(line), way_(std::move(owned), std::move(line)) {
    network_.plugs_[id_] = this;
  }
  Plug(const Plug&) = delete;
  Plug& operator=(const Plug&) = delete;
  ~Plug() override {
    network_.plugs_.erase(id_);
    if (!isCut()) network_.relay_.closed(id_);
  }

  void send(ByteSpan packet) override { way_.send(packet); }
  void flush() override { way_.flush(); }
  std::optional<Bytes> receive() override { return End::takeFirst(arrived_); }
  std::string failure() const override { return isCut() ? "" : way_.failure(); }

  void carryToPeer() {
    while (std::optional<Bytes> packet = way_.receive()) arrived_.push_back(std::move(*packet));
  }

  End& end;

 private:
  bool isCut() const { return line_->now < line_->cutUntil; }

  SimulatedNetwork& network_;
  Relay::ConnectionId id_;
  std::shared_ptr<BadLine> line_;
  BadConnection way_;
  std::deque<Bytes> arrived_;
};

SimulatedNetwork::SimulatedNetwork(std::uint64_t seed)
    : random_(seed), relay_(*this, [this] { return random_.next(); }) {}

std::shared_ptr<BadLine> SimulatedNetwork::addLine(const NetworkConditions& conditions) {
  return lines_.emplace_back(std::make_shared<BadLine>(BadLine{conditions, Random(random_.next()), now_}));
}

std::unique_ptr<Connection> SimulatedNetwork::connect(const std::shared_ptr<BadLine>& line) {
  const Relay::ConnectionId id = ++latestId_;
  auto end = std::make_unique<End>(*this, id);
  end->closed = !relay_.open(id, "line " + std::to_string(std::ranges::find(lines_, line) - lines_.begin()), now_);
  return std::make_unique<Plug>(*this, id, std::move(end), line);
}

void SimulatedNetwork::advance(double seconds) {
  constexpr double longestTick = 0.005;
  const int ticks = static_cast<int>(std::ceil(seconds / longestTick));
  for (int tick = 0; tick < ticks; ++tick) {
    now_ += seconds / ticks;
    for (const std::shared_ptr<BadLine>& line : lines_) line->now = now_;
    for (const auto& [id, plug] : plugs_) plug->flush();
    if (!stopped_) relay_.update(now_);
    for (const auto& [id, plug] : plugs_) plug->carryToPeer();
  }
}

void SimulatedNetwork::send(Relay::ConnectionId to, ByteSpan packet) {
  if (const auto plug = plugs_.find(to); plug != plugs_.end())
    plug->second->end.packets.emplace_back(packet.begin(), packet.end());
}

void SimulatedNetwork::close(Relay::ConnectionId id) {
  if (const auto plug = plugs_.find(id); plug != plugs_.end()) plug->second->end.closed = true;
}

}  // namespace gesso::rollback
