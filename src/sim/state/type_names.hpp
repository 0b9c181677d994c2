#pragma once

// The names by which saves know types and enumerators. They are the same whichever compiler spelt them.

#include <gesso/sim/state/type.hpp>

#include <optional>
#include <string>
#include <vector>

namespace gesso::detail {

/// The items of a list such as "a, Base<1, 2>".
std::vector<std::string_view> splitList(std::string_view list);

/// Without namespaces and template arguments, such as "Tween", "int" or "list".
std::string typeName(const StateType& type);

/// Names for types of which a value is one, each as short as keeps it apart from the others.
class ChoiceNames {
 public:
  explicit ChoiceNames(std::span<const StateType* const> types);

  const std::string& operator[](std::size_t index) const { return names_[index].chosen; }
  /// Nothing if `name` fits none of them, or several.
  std::optional<std::size_t> find(std::string_view name) const;
  /// With commas between them, for a message.
  std::string all() const;

 private:
  struct Names {
    std::string plain;
    std::string chosen;
  };
  std::vector<Names> names_;
};

const ChoiceNames& namesOf(const ChoiceType& type);

/// Empty if no enumerator has that value.
std::string_view enumeratorName(const NumberType& type, std::int64_t value);
/// "Angry", "Read|Write" for flags, or "(77)" for a value that has no name. Empty if its name cannot be known.
std::string spellEnum(const NumberType& type, std::int64_t value);
std::optional<std::int64_t> readEnum(const NumberType& type, std::string_view text);
std::string listEnumerators(const NumberType& type);

/// The plain name of a class that has no description.
std::string nameInTypeInfo(const std::type_info& info);
/// From what follows "GESSO_BASE(": only the class's own name, so that a save outlives a change in how it is spelt.
std::string_view nameOfBase(std::string_view spelling);

}  // namespace gesso::detail
