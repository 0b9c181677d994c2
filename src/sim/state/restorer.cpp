#include "sim/state/restorer.hpp"

#include <gesso/sim/state/state.hpp>

#include "sim/core/mutex.hpp"
#include "sim/state/part_walker.hpp"
#include "sim/state/schema.hpp"

#include <set>

namespace gesso::detail {

class Restorer::Collector final : public PartWalker {
 public:
  explicit Collector(std::vector<Supply>& supplies) : supplies_(supplies) {}

 private:
  bool enter(StateView value) override {
    if (value.type->kind != TypeKind::Resource) return true;
    const auto& type = described<ResourceType>(*value.type);
    const void* const identity = type.identity(value.object);
    if (identity && seen_.insert(identity).second) supplies_.push_back({&type, type.copy(value.object)});
    return false;
  }

  std::vector<Supply>& supplies_;
  std::unordered_set<const void*> seen_;
};

Restorer::Restorer(StateView fallback, std::size_t inputBytes) : budget(inputBytes) {
  Collector(supplies_).walk(fallback);
}

Restored Restorer::restore(const ResourceType& type, void* origin) {
  const auto [known, isNew] = byOrigin_.try_emplace(&type);
  for (std::size_t index = 0; isNew && index < supplies_.size(); ++index) {
    const Supply& supply = supplies_[index];
    if (supply.type != &type) continue;
    known->second[hash({type.makeOrigin(supply.resource.get()).get(), &type.origin()})] = supply.resource;
  }
  std::shared_ptr<void>& resource = known->second[hash({origin, &type.origin()})];
  if (resource) return {&type, resource};
  Result<std::shared_ptr<void>> made = type.restore(origin, budget);
  if (!made) return {&type, nullptr, made.error()};
  resource = *made;
  return {&type, resource};
}

Result<void> Restorer::place(const ResourceType& type, void* object, Restored& restored) {
  if (restored.type != &type) return Error{"it names something of another type"};
  if (restored.resource) {
    const bool costs = type.isCopied && type.identity(restored.resource.get());
    if (costs && !budget.spend(type.bytes(restored.resource.get()), 1)) return Error{LoadBudget::exceeded};
    type.assign(object, restored.resource.get());
    return {};
  }
  if (originDepth_ > 0) return {};
  if (!type.identity(object)) return Error{restored.failure.message + ", and the fallback does not supply it"};
  restored.resource = type.copy(object);
  substituted_ = true;
  ++loans_;
  return {};
}

void Restorer::loadOrigin(Callback<> load) {
  ++originDepth_;
  load();
  --originDepth_;
}

Result<void> Restorer::setText(const TextType& type, void* object, std::string_view text) {
  if (type.isView && type.get(object) == text) return {};
  if (type.isView) {
    struct Kept {
      detail::Mutex mutex;
      std::set<std::string, std::less<>> texts;
      std::size_t bytes = 0;
    };
    constexpr std::size_t maxKeptBytes = 16 << 20;
    constexpr std::size_t bytesOfNode = 64;
    static Kept& kept = *new Kept;
    const std::lock_guard lock(kept.mutex);
    auto found = kept.texts.find(text);
    if (found == kept.texts.end()) {
      if (kept.bytes + text.size() > maxKeptBytes) {
        return Error{"views have been given 16 MiB of text, which is the limit; make this a std::string"};
      }
      kept.bytes += text.size() + bytesOfNode;
      found = kept.texts.emplace(text).first;
    }
    text = *found;
  }
  type.set(object, text);
  return {};
}

Result<void> Restorer::setCode(const StateType& type, void* object, bool wasSet) {
  if (wasSet && !isCodeSet(type, object)) {
    return Error{
        "a function, or a pointer to what is not state, cannot be saved, and the fallback does not supply it; "
        "keep an enum that says which, or name it in GESSO_SKIP(...)"};
  }
  if (wasSet) {
    ++loans_;
    return {};
  }
  (type.kind == TypeKind::Code ? described<CodeType>(type).clear : described<HolderType>(type).reset)(object);
  return {};
}

bool isCodeSet(const StateType& type, const void* object) {
  if (type.kind == TypeKind::Code) return described<CodeType>(type).isSet(object);
  return described<HolderType>(type).get(object) != nullptr;
}

Result<void> checkConstant(const ConstantType& type, void* object, Callback<StateView> load) {
  if (!type.maker.makeShared) return Error{cannotMake};
  const std::shared_ptr<void> loaded = type.maker.makeShared();
  load({loaded.get(), &type.inner()});
  if (hash({loaded.get(), &type.inner()}) == hash({object, &type.inner()})) return {};
  return Error{
      "it is const or in a view, and so cannot take the saved value; drop the const, make it static, or hold "
      "the items in a std::vector"};
}

}  // namespace gesso::detail
