#pragma once

// Resources are shared values such as images, which a state refers to but does not hold. Each stands for its origin: a
// small piece of state from which it can be made again. A class opts in with a friend function, `describeResource`.

#include <gesso/sim/core/result.hpp>
#include <gesso/sim/state/describe.hpp>

#include <string>

namespace gesso::detail {

/// What one load may still allocate. It keeps a small file from asking for a great deal.
class LoadBudget {
 public:
  explicit LoadBudget(std::size_t inputBytes) : left_((std::uint64_t{256} << 20) + std::uint64_t{64} * inputBytes) {}

  bool spend(std::uint64_t count, std::uint64_t bytesEach) {
    if (bytesEach > 0 && count > left_ / bytesEach) return false;
    left_ -= count * bytesEach;
    return true;
  }
  static constexpr const char* exceeded = "it would take far more memory than a file of this size may";

 private:
  std::uint64_t left_;
};

struct ResourceType : StateType {
  TypeRef origin;
  const void* (*identity)(const void* object);
  std::string (*label)(const void* object);
  std::size_t (*bytes)(const void* object);
  /// Of `object`, or a blank one to load into if that is null.
  std::shared_ptr<void> (*makeOrigin)(const void* object);
  Result<std::shared_ptr<void>> (*restore)(const void* origin, LoadBudget& budget);
  std::shared_ptr<void> (*copy)(const void* object);
  /// Empties `object` if `from` is null.
  void (*assign)(void* object, const void* from);
  bool isCopied;  ///< Whether a copy of it costs its `bytes`, rather than sharing them.
};

/// `Traits` has the types `Value` and `Origin`, and these, of which all but the first are given no empty value:
///
///     const void* identity(const Value&)       equal for copies; null for an empty value
///     std::string label(const Value&)          what is hashed and dumped: the same on every machine
///     std::size_t bytes(const Value&)          about how much memory it keeps
///     Origin originOf(const Value&)
///     Result<Value> restore(const Origin&, LoadBudget&)
template <typename Traits, typename Named = typename Traits::Value>
const StateType& resourceType() {
  using Value = typename Traits::Value;
  using Origin = typename Traits::Origin;
  requireState<Origin>();
  constexpr bool isCopied = requires { Traits::isCopied; };
  static constinit ResourceType type{
      {TypeKind::Resource, sizeof(Value), spellType<Named>()},
      &typeOf<Origin>,
      [](const void* object) -> const void* { return Traits::identity(as<Value>(object)); },
      [](const void* object) -> std::string { return Traits::label(as<Value>(object)); },
      [](const void* object) -> std::size_t { return Traits::bytes(as<Value>(object)); },
      [](const void* object) -> std::shared_ptr<void> {
        return std::make_shared<Origin>(object ? Traits::originOf(as<Value>(object)) : Origin());
      },
      [](const void* origin, LoadBudget& budget) -> Result<std::shared_ptr<void>> {
        Result<Value> value = Traits::restore(as<Origin>(origin), budget);
        if (!value) return value.error();
        return std::shared_ptr<void>(std::make_shared<Value>(*std::move(value)));
      },
      [](const void* object) -> std::shared_ptr<void> { return std::make_shared<Value>(as<Value>(object)); },
      [](void* object, const void* from) {
        if constexpr (requires { Traits::none(); }) {
          as<Value>(object) = from ? as<Value>(from) : Traits::none();
        } else {
          as<Value>(object) = from ? as<Value>(from) : Value();
        }
      },
      isCopied};
  return type;
}

/// Of bytes that are the same on every machine.
std::uint64_t hashBytes(const void* bytes, std::size_t size, std::uint64_t seed = 0);
/// Sixteen hexadecimal digits.
std::string hashText(std::uint64_t hash);

/// The error for restoring something that came from no file.
inline Error madeByTheGame(std::string_view what) {
  return {"this " + std::string(what) + " was made by the game and not read from a file"};
}

}  // namespace gesso::detail
