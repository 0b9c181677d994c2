#include <gesso/state/state.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

namespace gesso::detail {
namespace {

// Replays store these hashes, so a change here needs a new version of their format.
class Hasher final : public StateVisitor {
 public:
  void value(bool& value) override { add(value); }
  void value(std::int64_t& value) override { add(static_cast<std::uint64_t>(value)); }
  void value(std::uint64_t& value) override { add(value); }
  void value(float& value) override { addReal(value); }
  void value(double& value) override { addReal(value); }
  void value(std::string& value) override {
    add(value.size());
    for (const char c : value) add(static_cast<unsigned char>(c));
  }

  std::uint64_t result() const { return hash_; }

 private:
  // Every operation can be undone, so states that differ in one value never share a hash.
  void add(std::uint64_t word) {
    hash_ = (hash_ ^ word) * 0xbf58476d1ce4e5b9;
    hash_ = (hash_ ^ (hash_ >> 32)) * 0x94d049bb133111eb;
    hash_ = (hash_ ^ (hash_ >> 29)) + 1;
  }
  // The sign and payload of a NaN differ between processors.
  void addReal(double real) { add(real == real ? std::bit_cast<std::uint64_t>(real) : 0x7ff8000000000000); }

  std::uint64_t hash_ = 0x9e3779b97f4a7c15;
};

}  // namespace

std::uint64_t hash(StateView state) {
  Hasher hasher;
  state.walk(state.object, hasher);
  return hasher.result();
}

std::vector<std::size_t> canonicalOrder(const std::vector<StateView>& items) {
  std::vector<std::string> dumps(items.size());
  std::ranges::transform(items, dumps.begin(), dump);
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) -> const std::string& { return dumps[index]; });
  return order;
}

}  // namespace gesso::detail
