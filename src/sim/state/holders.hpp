#pragma once

// What an optional or a smart pointer holds, which may be of a class derived from the one that it names.

#include <gesso/sim/core/result.hpp>
#include <gesso/sim/state/type.hpp>

#include <string>

namespace gesso::detail {

struct HeldObject {
  StateView whole;
  /// Of its class, if the holder's is polymorphic.
  std::string name{};
  /// Set if its class cannot be saved. `whole` is then only the part that the holder names.
  std::string refusal{};
};

/// `target` is what the holder points to.
HeldObject heldObject(const HolderType& type, void* target);

struct MadeObject {
  StateView whole;
  std::shared_ptr<void> owner{};  ///< Of what a `shared_ptr` holds.
};

/// Makes the holder hold an object to load into: of the class `name`, or if that is empty of its own. The present one
/// serves if it is of that class and nothing else shares it.
Result<MadeObject> makeHeld(const HolderType& type, void* holder, std::string_view name);

/// Makes a `shared_ptr` share what another was given. False if that is of an unrelated type.
bool shareHeld(const HolderType& type, void* holder, const MadeObject& made);

inline bool isShared(const HolderType& type) { return type.ownership >= HolderType::Ownership::Shared; }

inline constexpr const char* cannotMake = "it needs a new value of a type that has no default constructor";

}  // namespace gesso::detail
