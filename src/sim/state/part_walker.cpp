#include "sim/state/part_walker.hpp"

#include "sim/state/holders.hpp"
#include "sim/state/resource.hpp"
#include "sim/state/schema.hpp"

namespace gesso::detail {
namespace {

class Surveyor final : public PartWalker {
 public:
  StateSurvey survey;

 private:
  /// What the allocator adds to each block, and the links of a tree's or a table's node.
  static constexpr std::size_t blockOverhead = 16;
  static constexpr std::size_t nodeOverhead = 48;

  bool enter(StateView value) override {
    const StateType& type = *value.type;
    switch (type.kind) {
      case TypeKind::Text:
        if (const auto& text = described<TextType>(type); !text.isView) survey.bytes += text.get(value.object).size();
        break;
      case TypeKind::Record:
        if (const auto& record = described<RecordType>(type); !layoutOf(record, value.object).complete) {
          survey.independent = false;
          survey.measured = survey.measured && record.trivial;
        }
        break;
      case TypeKind::Sequence: {
        const auto& items = described<SequenceType>(type);
        const std::size_t room = (items.room ? items.room : items.count)(value.object);
        if (items.resize) survey.bytes += blockOverhead + room * items.item().size;
        doubtIf(items.isView);
        return !items.isView;
      }
      case TypeKind::Keyed: {
        const auto& map = described<KeyedType>(type);
        survey.bytes += map.count(value.object) * (nodeOverhead + map.key().size + (map.value ? map.value().size : 0));
        break;
      }
      case TypeKind::Holder: return enterHolder(described<HolderType>(type), value.object);
      case TypeKind::Resource: {
        const auto& resource = described<ResourceType>(type);
        const void* const identity = resource.identity(value.object);
        if (identity && resource.isCopied) survey.bytes += resource.bytes(value.object);
        if (identity && !resource.isCopied) survey.shared.try_emplace(identity, resource.bytes(value.object));
        break;
      }
      case TypeKind::Code: {
        const auto& code = described<CodeType>(type);
        doubtIf(code.mayCapture && code.isSet(value.object));
        break;
      }
      case TypeKind::Opaque: survey.independent = survey.measured = false; break;
      default: break;
    }
    return true;
  }

  bool enterHolder(const HolderType& type, void* object) {
    void* const target = type.get(object);
    if (!target || type.ownership == HolderType::Ownership::Inline) return true;
    doubtIf(type.ownership == HolderType::Ownership::Shared);
    if (!isShared(type)) {
      survey.bytes += blockOverhead + type.held().size;
      return true;
    }
    if (!survey.shared.try_emplace(target).second) return false;
    const std::size_t outside = std::exchange(survey.bytes, type.held().size);
    if (!actsAsCode(type)) walk(heldObject(type, target).whole);
    survey.shared[target] = std::exchange(survey.bytes, outside);
    return false;
  }

  void doubtIf(bool mayShare) { survey.independent = survey.independent && !mayShare; }
};

}  // namespace

void PartWalker::walk(StateView value) {
  if (value.type->kind == TypeKind::Number || depth_ == maxStateDepth) return;
  ++depth_;
  if (enter(value) && !(skipsNumbers && flatLayoutOf(value, Coverage::Saved))) walkInside(value);
  --depth_;
}

void PartWalker::walkInside(StateView value) {
  void* const object = value.object;
  switch (value.type->kind) {
    case TypeKind::Record: {
      const auto& record = described<RecordType>(*value.type);
      const FieldPlaces places(record, object);
      for (std::size_t index = 0; index < record.fields.size(); ++index) walk({places[index], &record.fields[index]()});
      if (record.items) walk({object, &record.items()});
      return;
    }
    case TypeKind::Sequence: {
      const auto& items = described<SequenceType>(*value.type);
      const StateType& item = items.item();
      if (item.kind == TypeKind::Number) return;
      bool enough = false;
      const FlatLayout* nearlyFlat = nullptr;
      return items.forEach(object, [&](void* first, std::size_t count) {
        for (char* next = static_cast<char*>(first); count > 0 && !enough; --count, next += item.size) {
          if (nearlyFlat && extrasAreEmpty(*nearlyFlat, next, 0, 1)) continue;
          walk({next, &item});
          if (skipsNumbers) nearlyFlat = nearlyFlatLayoutOf({next, &item}, Coverage::Saved);
          enough = skipsNumbers && flatLayoutOf({next, &item}, Coverage::Saved);
        }
      });
    }
    case TypeKind::Keyed: {
      const auto& map = described<KeyedType>(*value.type);
      return map.forEach(object, [&](void* key, void* mapped) {
        walk({key, &map.key()});
        if (mapped) walk({mapped, &map.value()});
      });
    }
    case TypeKind::Holder: {
      const auto& holder = described<HolderType>(*value.type);
      void* const target = holder.get(object);
      if (!target || actsAsCode(holder)) return;
      const StateView whole = heldObject(holder, target).whole;
      if (!isShared(holder) || shared_.insert(whole.object).second) walk(whole);
      return;
    }
    case TypeKind::Choice: {
      const auto& choice = described<ChoiceType>(*value.type);
      const ChoiceType::Alternative& held = choice.alternatives[choice.index(object)];
      return walk({held.get(object), &held.type()});
    }
    case TypeKind::Constant: return walk({object, &described<ConstantType>(*value.type).inner()});
    default: return;
  }
}

StateSurvey surveyState(StateView state) {
  Surveyor surveyor;
  surveyor.survey.bytes = state.type->size;
  surveyor.walk(state);
  return std::move(surveyor.survey);
}

}  // namespace gesso::detail
