#pragma once

#include <gesso/sim/state/type.hpp>

#include <unordered_map>
#include <unordered_set>

namespace gesso::detail {

/// Visits a value and all that is within it, in no promised order. What is shared is visited once.
class PartWalker {
 public:
  virtual ~PartWalker() = default;
  void walk(StateView value);

 protected:
  /// Returns whether to look inside.
  virtual bool enter(StateView value) = 0;
  /// Whether a value that is only numbers may be left unopened, and the first of many such items stand for all.
  bool skipsNumbers = true;

 private:
  void walkInside(StateView value);

  std::unordered_set<const void*> shared_;
  int depth_ = 0;
};

/// What a copy of a state costs, and whether it can be trusted.
struct StateSurvey {
  std::size_t bytes = 0;
  /// The bytes of each thing that copies share, which are not among the above.
  std::unordered_map<const void*, std::size_t> shared{};
  /// False if it has a member that is no part of its state, and that may hold any amount of memory.
  bool measured = true;
  /// False if a copy may share what changes with the original: through a `shared_ptr`, a closure, a view, or a member
  /// that is no part of its state.
  bool independent = true;
};

StateSurvey surveyState(StateView state);

}  // namespace gesso::detail
