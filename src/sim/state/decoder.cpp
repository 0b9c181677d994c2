// Reads a snapshot. encoder.cpp writes it.

#include <gesso/sim/state/state.hpp>

#include "sim/state/encoder.hpp"
#include "sim/state/list_fallback.hpp"
#include "sim/state/scalars.hpp"

#include <algorithm>
#include <deque>

namespace gesso::detail {
namespace {

/// False if a number does not fit.
template <typename Number>
bool decodeRun(const std::uint8_t* from, std::size_t fromStride, std::size_t items, std::size_t count, char* to,
               std::size_t stride) {
  bool fits = true;
  for (; items > 0; --items, from += fromStride, to += stride) {
    for (std::size_t index = 0; index < count; ++index) {
      const auto wide = readNumber<Encoded<Number>>(from + index * sizeof(Encoded<Number>));
      const auto number = static_cast<Number>(wide);
      if constexpr (!std::is_same_v<Number, Encoded<Number>>) fits &= static_cast<Encoded<Number>>(number) == wide;
      writeNumber(to + index * sizeof number, number);
    }
  }
  return fits;
}

class Decoder {
 public:
  Decoder(std::span<const std::uint8_t> bytes, StateView fallback) : rest_(bytes), restorer_(fallback, bytes.size()) {}

  void read(StateView value) {
    if (failed()) return;
    if (const FlatLayout* flat = flatLayoutOf(value, Coverage::Saved)) return readFlat(*flat, value.object, 0, 1);
    if (depth_ == maxStateDepth) return fail(tooDeep);
    ++depth_;
    readInside(*value.type, value.object);
    --depth_;
  }

  bool failed() const { return !error.empty(); }
  std::size_t left() const { return rest_.size(); }

  std::string error;

 private:
  static constexpr const char* endsEarly = "it ends early";
  static constexpr const char* impossible = "it holds an impossible value";

  void fail(std::string_view cause) {
    if (!failed()) error = cause;
  }
  void check(const Result<void>& result) {
    if (!result) fail(result.error().message);
  }

  /// Null after a failure.
  const std::uint8_t* take(std::uint64_t size) {
    if (size > rest_.size()) fail(endsEarly);
    if (failed()) return nullptr;
    const std::uint8_t* const taken = rest_.data();
    rest_ = rest_.subspan(size);
    return taken;
  }
  std::uint64_t takeCount() {
    const std::uint8_t* const bytes = take(sizeof(std::uint64_t));
    return bytes ? readNumber<std::uint64_t>(bytes) : 0;
  }
  bool takeFlag() {
    const std::uint8_t* const byte = take(1);
    if (byte && *byte > 1) fail(impossible);
    return !failed() && *byte == 1;
  }
  std::string_view takeText() {
    const std::uint64_t size = takeCount();
    const std::uint8_t* const bytes = take(size);
    return bytes ? std::string_view(reinterpret_cast<const char*>(bytes), size) : std::string_view();
  }
  /// Every item takes a byte or more, unless it is empty.
  std::size_t takeItemCount(std::size_t bytesEach) {
    constexpr std::size_t maxEmptyItems = 65536;
    const std::uint64_t count = takeCount();
    if (count > rest_.size() + maxEmptyItems) fail(endsEarly);
    spend(count, std::max<std::size_t>(bytesEach, 8));
    return failed() ? 0 : count;
  }
  void spend(std::uint64_t count, std::size_t bytesEach) {
    if (!restorer_.budget.spend(count, bytesEach)) fail(LoadBudget::exceeded);
  }

  void readFlat(const FlatLayout& layout, void* first, std::size_t stride, std::size_t count) {
    constexpr std::size_t bytesAtATime = 8192;
    auto* to = static_cast<char*>(first);
    for (std::size_t items = 0; count > 0; count -= items, to += items * stride) {
      items = std::min(count, bytesAtATime / layout.encodedBytes);
      const std::uint8_t* from = take(items * layout.encodedBytes);
      if (!from) return;
      for (const NumberRun& run : layout.runs) {
        from += withScalar(run.scalar, [&]<typename Number>(Number) {
          if (!decodeRun<Number>(from, layout.encodedBytes, items, run.count, to + run.offset, stride))
            fail(impossible);
          return run.count * sizeof(Encoded<Number>);
        });
      }
    }
  }

  void readRuns(const FlatLayout& layout, char* item) {
    for (const NumberRun& run : layout.runs) {
      if (failed()) return;
      if (run.extra) {
        readInside(*run.extra, item + run.offset);
        continue;
      }
      withScalar(run.scalar, [&]<typename Number>(Number) {
        const std::uint8_t* const from = take(run.count * sizeof(Encoded<Number>));
        if (from && !decodeRun<Number>(from, 0, 1, run.count, item + run.offset, 0)) fail(impossible);
      });
    }
  }

  void readInside(const StateType& type, void* object) {
    switch (type.kind) {
      case TypeKind::Number: return;  // It is flat.
      case TypeKind::Text: return check(Restorer::setText(described<TextType>(type), object, takeText()));
      case TypeKind::Record: return readRecord(described<RecordType>(type), object);
      case TypeKind::Sequence: return readSequence(described<SequenceType>(type), object);
      case TypeKind::Keyed: return readKeyed(described<KeyedType>(type), object);
      case TypeKind::Holder: return readHolder(described<HolderType>(type), object);
      case TypeKind::Choice: return readChoice(described<ChoiceType>(type), object);
      case TypeKind::Constant:
        ++comparing_;
        check(checkConstant(described<ConstantType>(type), object, [&](StateView value) { read(value); }));
        --comparing_;
        return;
      case TypeKind::Resource: return readResource(described<ResourceType>(type), object);
      case TypeKind::Code: return readCode(type, object);
      case TypeKind::Opaque: return fail(impossible);
    }
  }

  void readRecord(const RecordType& type, void* object) {
    const FieldPlaces places(type, object);
    for (std::size_t index = 0; index < type.fields.size(); ++index) read({places[index], &type.fields[index]()});
    if (type.items) read({object, &type.items()});
    if (!failed() && type.finishLoad && !type.finishLoad(object)) fail(contradiction);
  }

  void readSequence(const SequenceType& type, void* object) {
    const StateType& item = type.item();
    const bool counted = type.resize || type.isView;
    const std::size_t count = counted ? takeItemCount(item.size) : type.fixedCount;
    if (type.room && count < type.room(object)) spend(type.room(object) - count, item.size);
    if (failed()) return;
    const ListFallback fallback(type, object, count);
    if (counted && (type.resize ? !type.resize(object, count, fallback.keepsItems()) : count != type.count(object))) {
      return fail("it has a number of items that cannot be made");
    }
    std::size_t index = 0;
    type.forEach(object, [&](void* first, std::size_t stretch) {
      if (const FlatLayout* flat = flatLayoutOf({first, &item}, Coverage::Saved)) {
        return readFlat(*flat, first, item.size, stretch);
      }
      const FlatLayout* const nearlyFlat = nearlyFlatLayoutOf({first, &item}, Coverage::Saved);
      for (char* next = static_cast<char*>(first); stretch > 0; --stretch, ++index, next += item.size) {
        const std::size_t loans = restorer_.loans();
        nearlyFlat ? readRuns(*nearlyFlat, next) : read({next, &item});
        if (!failed() && restorer_.loans() > loans && !fallback.mayLend(index, {next, &item})) {
          fail(ListFallback::doubtful);
        }
      }
    });
  }

  void readKeyed(const KeyedType& type, void* object) {
    constexpr std::size_t bytesOfNode = 48;
    const std::size_t count = takeItemCount(bytesOfNode + type.key().size + (type.value ? type.value().size : 0));
    if (count > 0 && !type.canMake) return fail(cannotMake);
    type.reload(
        object, count, [&](void* key) { read({key, &type.key()}); },
        [&](void* value) { read({value, &type.value()}); });
    if (type.count(object) != count) fail("it holds a key twice");
  }

  void readChoice(const ChoiceType& type, void* object) {
    const std::uint64_t index = takeCount();
    if (index >= type.alternatives.size()) return fail(impossible);
    const ChoiceType::Alternative& wanted = type.alternatives[index];
    if (index != type.index(object) && !wanted.emplace) return fail(cannotMake);
    read({index == type.index(object) ? wanted.get(object) : wanted.emplace(object), &wanted.type()});
  }

  /// Null after a failure. What has not been met before is blank.
  Restored* takeShared(std::uint64_t number) {
    if (number == 0 || number > shared_.size() + 1) fail(impossible);
    if (failed()) return nullptr;
    return number > shared_.size() ? &shared_.emplace_back() : &shared_[number - 1];
  }

  void readHolder(const HolderType& type, void* object) {
    if (actsAsCode(type)) return readCode(type, object);
    if (!takeFlag()) return type.reset(object);
    const std::size_t known = shared_.size();
    Restored* const shared = isShared(type) ? takeShared(takeCount()) : nullptr;
    if (shared && shared_.size() == known) {
      if (!shared->object.owner || !shareHeld(type, object, shared->object)) fail(impossible);
      return;
    }
    const std::string_view name = type.dynamic ? takeText() : std::string_view();
    if (failed()) return;
    const Result<MadeObject> made = makeHeld(type, object, name);
    if (!made) return fail(made.error().message);
    if (!type.emplace) spend(1, made->whole.type->size);
    if (shared) shared->object = *made;
    read(made->whole);
  }

  void readResource(const ResourceType& type, void* object) {
    const std::uint64_t number = takeCount();
    if (number == 0) return type.assign(object, nullptr);
    const bool isNew = number > shared_.size();
    Restored* const restored = takeShared(number);
    if (restored && isNew) {
      const std::shared_ptr<void> origin = type.makeOrigin(nullptr);
      restorer_.loadOrigin([&] { read({origin.get(), &type.origin()}); });
      if (!failed()) *restored = restorer_.restore(type, origin.get());
    }
    if (!failed()) check(restorer_.place(type, object, *restored));
  }

  void readCode(const StateType& type, void* object) {
    const bool wasSet = takeFlag();
    if (comparing_ == 0) check(restorer_.setCode(type, object, wasSet));
  }

  std::span<const std::uint8_t> rest_;
  Restorer restorer_;
  std::deque<Restored> shared_;
  int depth_ = 0;
  int comparing_ = 0;  ///< Above 0 within a constant.
};

}  // namespace

Result<void> restore(std::span<const std::uint8_t> bytes, std::string_view name, StateView state) {
  const auto fail = [&](const std::string& cause) { return Error{std::string(name) + ": " + cause}; };
  if (bytes.size() < snapshotHeaderBytes || !std::ranges::equal(bytes.first(8), snapshotSignature)) {
    return fail("is not a snapshot");
  }
  if (readNumber<std::uint64_t>(&bytes[8]) != shapeOf(*state.type)) {
    return fail("is a snapshot of another type, or of another version of it");
  }
  const std::span<const std::uint8_t> contents = bytes.subspan(snapshotHeaderBytes);
  if (readNumber<std::uint64_t>(&bytes[16]) != hashBytes(contents.data(), contents.size())) {
    return fail("is damaged or cut short: it fails its checksum");
  }
  Decoder decoder(contents, state);
  decoder.read(state);
  if (!decoder.failed() && decoder.left() == 0) return {};
  return fail("cannot be read at byte " + std::to_string(bytes.size() - decoder.left()) + ": " +
              (decoder.failed() ? decoder.error : "there is more after its end"));
}

}  // namespace gesso::detail
