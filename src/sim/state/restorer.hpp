#pragma once

// What loading text and reading a snapshot have in common: bringing back what a state refers to but does not hold.

#include "sim/state/holders.hpp"
#include "sim/state/resource.hpp"

#include <map>
#include <vector>

namespace gesso::detail {

/// A resource or a shared object, once it has been loaded. Others that name it get the same.
struct Restored {
  const StateType* type = nullptr;  ///< Of a resource.
  std::shared_ptr<void> resource{};
  Error failure{};  ///< Why there is no `resource`.
  MadeObject object{};
};

class Restorer {
 public:
  /// Notes the resources of `fallback`, before anything is loaded over it.
  Restorer(StateView fallback, std::size_t inputBytes);

  /// The fallback's resource of that origin if it has one, and otherwise a new one.
  Restored restore(const ResourceType& type, void* origin);
  /// Gives `object` the resource. One that could not be restored is supplied by what `object` holds, if anything.
  Result<void> place(const ResourceType& type, void* object, Restored& restored);
  /// Runs `load` on the origin of a resource. A resource within it that cannot be restored is left empty, which fails
  /// the outer one, so that a fallback may still supply that.
  void loadOrigin(Callback<> load);
  /// Whether the fallback has had to stand in for something else.
  bool substituted() const { return substituted_; }

  /// A view that changes is given a copy of the text that lasts.
  static Result<void> setText(const TextType& type, void* object, std::string_view text);
  /// A function cannot be loaded. `wasSet` says whether the saved state had one.
  Result<void> setCode(const StateType& type, void* object, bool wasSet);
  /// How often a function or a resource has been left as the fallback had it, for want of the saved one.
  std::size_t loans() const { return loans_; }

  LoadBudget budget;

 private:
  struct Supply {
    const ResourceType* type;
    std::shared_ptr<void> resource;
  };
  class Collector;

  std::vector<Supply> supplies_;
  /// By the hash of their origins, once those of a type have been needed.
  std::map<const ResourceType*, std::map<std::uint64_t, std::shared_ptr<void>>> byOrigin_;
  bool substituted_ = false;
  std::size_t loans_ = 0;
  int originDepth_ = 0;
};

/// Whether a function, or a pointer that acts as one, is set.
bool isCodeSet(const StateType& type, const void* object);

/// Loads a new value by `load`, and fails unless it equals the constant.
Result<void> checkConstant(const ConstantType& type, void* object, Callback<StateView> load);

inline constexpr const char* contradiction = "its values contradict each other";

}  // namespace gesso::detail
