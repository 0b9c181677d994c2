#include "sim/state/encoder.hpp"

#include <gesso/sim/core/compiler.hpp>
#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/state/state.hpp>

#include "sim/state/hash_avx2.hpp"
#include "sim/state/part_walker.hpp"
#include "sim/state/restorer.hpp"
#include "sim/state/scalars.hpp"
#include "sim/state/type_names.hpp"

#ifdef __wasm_simd128__
#include <arm_neon.h>  // xxHash would include it with C linkage, which Emscripten's copy cannot have.
#endif
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

namespace gesso::detail {
namespace {

/// Bytes are gathered in blocks that stay in the fastest cache.
constexpr std::size_t blockBytes = 8192;

constexpr std::size_t bytesAtATime = 6144;

void addToHash(XXH3_state_t* state, const void* bytes, std::size_t size) {
#ifdef GESSO_HASH_WITH_AVX2
  if (__builtin_cpu_supports("avx2")) return addToHashWithAvx2(state, bytes, size);
#endif
  XXH3_64bits_update(state, bytes, size);
}

/// Reading items a column at a time hides from the processor that those after them come next. It is told a few lines
/// at a time, so that asking does not stall, and overlaps with the work on these.
class Lookahead {
 public:
  Lookahead(const char* first, std::size_t bytes, std::size_t parts)
      : next_(reinterpret_cast<std::uintptr_t>(first) + bytes), linesInPart_(bytes / cacheLine / parts + 1) {}

  void askForPart() {
    for (std::size_t line = 0; line < linesInPart_; ++line, next_ += cacheLine)
      detail::prefetch(reinterpret_cast<const void*>(next_));  // NOLINT(performance-no-int-to-ptr)
  }

 private:
  static constexpr std::size_t cacheLine = 64;
  std::uintptr_t next_;
  std::size_t linesInPart_;
};

/// The same numbers of several items.
struct Column {
  const char* from;
  std::size_t fromStride;
  std::uint8_t* to;
  std::size_t toStride;
  std::size_t items;
};

template <typename Number>
void encodeColumn(Column column) {
  for (; column.items > 0; --column.items, column.from += column.fromStride, column.to += column.toStride) {
    Encoded<Number> number = readNumber<Number>(column.from);
    // The sign and payload of a NaN differ between processors.
    if constexpr (std::is_floating_point_v<Number>) {
      if (std::isnan(number)) number = std::numeric_limits<Number>::quiet_NaN();
    }
    writeNumber(column.to, number);
  }
}

#ifdef __GNUC__
/// Copies 16 bytes of each item for each of `Vectors`. False if they may have held a NaN, which their sum tells.
template <typename Number, std::size_t... Vectors>
bool copyColumn(Column column) {
  using Vector [[gnu::vector_size(16)]] = Number;
  const auto copy = [&](std::size_t offset) {
    const auto numbers = readNumber<Vector>(column.from + offset);
    writeNumber(column.to + offset, numbers);
    return numbers;
  };
  Vector sum{};
  for (; column.items > 0; --column.items, column.from += column.fromStride, column.to += column.toStride) {
    sum += (copy(Vectors * sizeof sum) + ...);
  }
  Number total = 0;
  for (std::size_t lane = 0; lane < sizeof sum / sizeof total; ++lane) total += sum[lane];
  return !std::isnan(total);
}
#endif

template <typename Number>
void encodeRun(Column column, std::size_t count) {
  const auto advance = [&](std::size_t numbers) {
    column.from += numbers * sizeof(Number);
    column.to += numbers * sizeof(Encoded<Number>);
    count -= numbers;
  };
#ifdef __GNUC__
  if constexpr (std::is_floating_point_v<Number>) {
    constexpr std::size_t lanes = 16 / sizeof(Number);
    while (count >= 3 * lanes && copyColumn<Number, 0, 1, 2>(column)) advance(3 * lanes);
    while (count >= lanes && copyColumn<Number, 0>(column)) advance(lanes);
  }
#endif
  while (count > 0) {
    encodeColumn<Number>(column);
    advance(1);
  }
}

class Encoder {
 public:
  enum class Purpose {
    Hash,
    Rank,  ///< A hash that does not look into unordered containers, to sort their keys by.
    Snapshot
  };

  explicit Encoder(Purpose purpose, Encoder* outer = nullptr)
      : purpose_(purpose), outer_(outer ? outer->outer_ : this), depth_(outer ? outer->depth_ : 0) {}

  void add(StateView value) {
    if (const FlatLayout* flat = flatLayoutOf(value, coverage())) return addFlat(*flat, value.object, 0, 1);
    if (depth_ == maxStateDepth) return refuse(tooDeep);
    ++depth_;
    addInside(*value.type, value.object);
    --depth_;
  }

  std::uint64_t digest() {
    if (!stream_) return XXH3_64bits(block_.data(), used_);
    flush();
    return XXH3_64bits_digest(stream_.get());
  }

  void flush() {
    if (purpose_ == Purpose::Snapshot) {
      output.insert(output.end(), block_.data(), block_.data() + used_);
    } else {
      if (!stream_) XXH3_64bits_reset((stream_ = std::make_unique<XXH3_state_t>()).get());
      addToHash(stream_.get(), block_.data(), used_);
    }
    used_ = 0;
  }

  std::vector<std::uint8_t> output;
  std::string refusal;

 private:
  Coverage coverage() const { return purpose_ == Purpose::Snapshot ? Coverage::Saved : Coverage::Hashed; }

  void refuse(const std::string& cause) {
    if (purpose_ != Purpose::Snapshot) warnOnce("a hash leaves something out: " + cause);
    if (refusal.empty()) refusal = cause;
  }

  /// `size` is at most `blockBytes`.
  std::uint8_t* extend(std::size_t size) {
    if (used_ >= blockBytes) flush();
    if (used_ + size > block_.size()) block_.resize(std::min(2 * (used_ + size) + 64, 2 * blockBytes));
    used_ += size;
    return block_.data() + used_ - size;
  }

  void addByte(bool flag) { *extend(1) = flag; }
  void addCount(std::uint64_t count) { writeNumber(extend(sizeof count), count); }
  void addText(std::string_view text) {
    addCount(text.size());
    for (std::size_t size = 0; !text.empty(); text.remove_prefix(size)) {
      size = std::min(text.size(), blockBytes);
      std::memcpy(extend(size), text.data(), size);
    }
  }

  /// A run at a time for a block of items, so that choosing the loop costs little.
  void addFlat(const FlatLayout& layout, const void* first, std::size_t stride, std::size_t count) {
    const auto* from = static_cast<const char*>(first);
    for (std::size_t items = 0; count > 0; count -= items, from += items * stride) {
      items = count == 1 ? 1 : std::clamp<std::size_t>(bytesAtATime / layout.encodedBytes, 1, count);
      if (stride > 0 && !extrasAreEmpty(layout, from, stride, items)) {
        for (std::size_t index = 0; index < items; ++index) addRuns(layout, from + index * stride);
        continue;
      }
      std::uint8_t* to = extend(items * layout.encodedBytes);
      Lookahead ahead(from, items * stride, std::max<std::size_t>(layout.runs.size(), 1));
      for (const NumberRun& run : layout.runs) {
        if (stride > 0) ahead.askForPart();
        for (std::size_t index = 0; run.extra && index < items; ++index) {
          run.count == 1 ? void(to[index * layout.encodedBytes] = 0)
                         : writeNumber(to + index * layout.encodedBytes, std::uint64_t{0});
        }
        if (run.extra) {
          to += run.count;
          continue;
        }
        to += withScalar(run.scalar, [&]<typename Number>(Number) {
          encodeRun<Number>({from + run.offset, stride, to, layout.encodedBytes, items}, run.count);
          return run.count * sizeof(Encoded<Number>);
        });
      }
    }
  }

  void addRuns(const FlatLayout& layout, const char* item) {
    for (const NumberRun& run : layout.runs) {
      if (run.extra) {
        add({const_cast<char*>(item) + run.offset, run.extra});
        continue;
      }
      withScalar(run.scalar, [&]<typename Number>(Number) {
        encodeRun<Number>({item + run.offset, 0, extend(run.count * sizeof(Encoded<Number>)), 0, 1}, run.count);
      });
    }
  }

  void addInside(const StateType& type, void* object) {
    switch (type.kind) {
      case TypeKind::Number: return;  // It is flat.
      case TypeKind::Text: return addText(described<TextType>(type).get(object));
      case TypeKind::Record: return addRecord(described<RecordType>(type), object);
      case TypeKind::Sequence: return addSequence(described<SequenceType>(type), object);
      case TypeKind::Keyed: return addKeyed(described<KeyedType>(type), object);
      case TypeKind::Holder: return addHolder(described<HolderType>(type), object);
      case TypeKind::Choice: {
        const auto& choice = described<ChoiceType>(type);
        const ChoiceType::Alternative& held = choice.alternatives[choice.index(object)];
        addCount(choice.index(object));
        return add({held.get(object), &held.type()});
      }
      case TypeKind::Constant: return add({object, &described<ConstantType>(type).inner()});
      case TypeKind::Resource: return addResource(described<ResourceType>(type), object);
      case TypeKind::Code: return addCode(type, object);
      case TypeKind::Opaque: return;
    }
  }

  void addRecord(const RecordType& type, void* object) {
    const FieldPlaces places(type, object);
    const std::vector<Field>& fields = fieldsOf(type);
    for (std::size_t index = 0; index < fields.size(); ++index) {
      if (fields[index].hashed || purpose_ == Purpose::Snapshot) add({places[index], fields[index].type});
    }
    if (type.items) add({object, &type.items()});
  }

  void addSequence(const SequenceType& type, void* object) {
    const StateType& item = type.item();
    const std::size_t count = countItems(type, object, coverage());
    if (type.resize || type.isView) addCount(count);
    if (count < type.count(object)) return forEachItem(type, object, coverage(), [&](void* at) { add({at, &item}); });
    type.forEach(object, [&](void* first, std::size_t stretch) {
      const FlatLayout* flat = flatLayoutOf({first, &item}, coverage());
      if (!flat) flat = nearlyFlatLayoutOf({first, &item}, coverage());
      if (flat) return addFlat(*flat, first, item.size, stretch);
      for (char* next = static_cast<char*>(first); stretch > 0; --stretch, next += item.size) add({next, &item});
    });
  }

  void addEntry(const KeyedType& type, const KeyedEntry& entry) {
    add({entry.key, &type.key()});
    if (entry.value) add({entry.value, &type.value()});
  }

  void addKeyed(const KeyedType& type, void* object) {
    addCount(type.count(object));
    if (!type.sort) return type.forEach(object, [&](void* key, void* value) { addEntry(type, {key, value}); });
    if (purpose_ == Purpose::Rank) return;
    const std::vector<KeyedEntry> entries = entriesInOrder(type, object);
    for (auto first = entries.begin(), last = first; first != entries.end(); first = last) {
      while (last != entries.end() && last->rank == first->rank && last->text == first->text) ++last;
      if (last - first == 1 || purpose_ == Purpose::Snapshot) {
        std::for_each(first, last, [&](const KeyedEntry& entry) { addEntry(type, entry); });
        continue;
      }
      // Entries with equal keys have no order, and a sum needs none.
      std::uint64_t sum = 0;
      for (auto entry = first; entry != last; ++entry) {
        const auto alone = std::make_unique<Encoder>(purpose_, this);
        alone->addEntry(type, *entry);
        sum += alone->digest();
      }
      addCount(sum);
    }
  }

  /// Adds the number of something shared: 0 for nothing, and from 1 in the order met. True the first time.
  bool addIdentity(const void* identity, const StateType* type) {
    if (!identity) return addCount(0), false;
    auto& numbers = outer_->numbers_[type];
    const auto [entry, isNew] = numbers.try_emplace(identity, outer_->sharedCount_ + 1);
    if (isNew) ++outer_->sharedCount_;
    addCount(entry->second);
    return isNew;
  }

  void addHolder(const HolderType& type, void* object) {
    if (actsAsCode(type)) return addCode(type, object);
    void* const target = type.get(object);
    addByte(target != nullptr);
    if (!target) return;
    const HeldObject held = heldObject(type, target);
    if (!held.refusal.empty()) refuse(held.refusal);
    if (isShared(type) && !addIdentity(held.whole.object, held.whole.type)) return;
    if (type.dynamic) addText(held.name);
    add(held.whole);
  }

  void addResource(const ResourceType& type, void* object) {
    const void* const identity = type.identity(object);
    if (purpose_ == Purpose::Snapshot) {
      if (addIdentity(identity, &type)) add({type.makeOrigin(object).get(), &type.origin()});
      return;
    }
    if (identity && identity != labelled_) label_ = type.label(object);
    if (identity) labelled_ = identity;
    addText(identity ? label_ : std::string_view());
  }

  void addCode(const StateType& type, void* object) {
    if (purpose_ == Purpose::Snapshot) addByte(isCodeSet(type, object));
  }

  Purpose purpose_;
  Encoder* outer_;
  int depth_;
  std::vector<std::uint8_t> block_;
  std::size_t used_ = 0;
  std::unique_ptr<XXH3_state_t> stream_;
  std::map<const StateType*, std::unordered_map<const void*, std::uint64_t>> numbers_;
  std::uint64_t sharedCount_ = 0;
  const void* labelled_ = nullptr;  ///< Neighbours mostly share their resources.
  std::string label_;
};

void describeShape(const StateType& type, std::vector<const StateType*>& seen, std::string& text) {
  if (const auto earlier = std::ranges::find(seen, &type); earlier != seen.end()) {
    text += std::to_string(earlier - seen.begin()) + ';';
    return;
  }
  text += static_cast<char>('A' + static_cast<int>(type.kind));
  if (type.kind == TypeKind::Number) {
    const auto& number = described<NumberType>(type);
    // `long` is another type than `int64_t` on some platforms, so only what is stored counts.
    text += number.scalar >= Scalar::Float ? 'f' : number.scalar == Scalar::Bool ? 'b' : 'i';
    text += std::to_string(encodedBytes(number.scalar));
    for (int value = -128; !number.name && value < 1024; ++value) {
      const std::string_view name = enumeratorName(number, value);
      if (!name.empty()) text.append(name).append(std::to_string(value));
    }
  } else if (type.kind == TypeKind::Record) {
    if (*type.spelling) seen.push_back(&type);
    for (const Field& field : fieldsOf(described<RecordType>(type))) text += field.name + ',';
  } else if (type.kind == TypeKind::Sequence) {
    text += std::to_string(described<SequenceType>(type).fixedCount);
  } else if (type.kind == TypeKind::Holder) {
    if (actsAsCode(described<HolderType>(type))) return;
    text += isShared(described<HolderType>(type)) ? 's' : 'u';
  }
  forEachPartType(type, [&](const StateType& part) { describeShape(part, seen, text); });
  text += ';';
}

}  // namespace

std::uint64_t hashBytes(const void* bytes, std::size_t size, std::uint64_t seed) {
  const std::uint64_t both[] = {XXH3_64bits(bytes, size), seed};
  return XXH3_64bits(both, sizeof both);
}

std::string hashText(std::uint64_t hash) {
  std::string text(16, '0');
  for (std::size_t at = text.size(); at > 0; hash /= 16) text[--at] = "0123456789abcdef"[hash % 16];
  return text;
}

std::uint64_t shapeOf(const StateType& type) {
  std::vector<const StateType*> seen;
  std::string text;
  describeShape(type, seen, text);
  return hashBytes(text.data(), text.size());
}

void sortEntries(const KeyedType& type, KeyedEntry* entries, std::size_t count) {
  const StateType& key = type.key();
  for (KeyedEntry& entry : std::span(entries, count)) {
    if (key.kind == TypeKind::Text) {
      entry.text = described<TextType>(key).get(entry.key);
    } else if (key.kind == TypeKind::Number && described<NumberType>(key).scalar < Scalar::Float) {
      constexpr std::uint64_t signBit = std::uint64_t{1} << 63;
      entry.rank = static_cast<std::uint64_t>(wholeValue(described<NumberType>(key).scalar, entry.key)) ^ signBit;
    } else {
      Encoder ranker(Encoder::Purpose::Rank);
      ranker.add({entry.key, &key});
      entry.rank = ranker.digest();
    }
  }
  std::ranges::sort(entries, entries + count, [](const KeyedEntry& a, const KeyedEntry& b) {
    return a.rank != b.rank ? a.rank < b.rank : a.text < b.text;
  });
}

std::vector<KeyedEntry> entriesInOrder(const KeyedType& type, void* object) {
  std::vector<KeyedEntry> entries;
  entries.reserve(type.count(object));
  type.forEach(object, [&](void* key, void* value) { entries.push_back({key, value}); });
  if (type.sort) type.sort(type, entries.data(), entries.size());
  return entries;
}

std::uint64_t hashParts(StateParts parts) {
  Encoder encoder(Encoder::Purpose::Hash);
  parts([&](std::string_view /*path*/, StateView part) { encoder.add(part); });
  return encoder.digest();
}

std::uint64_t hash(StateView state) {
  Encoder encoder(Encoder::Purpose::Hash);
  encoder.add(state);
  return encoder.digest();
}

Result<std::vector<std::uint8_t>> snapshot(StateView state) {
  Encoder encoder(Encoder::Purpose::Snapshot);
  std::vector<std::uint8_t>& bytes = encoder.output;
  // Growing it bit by bit would cost more than all the rest.
  const std::size_t inMemory = surveyState(state).bytes;
  bytes.reserve(snapshotHeaderBytes + inMemory + inMemory / 4);
  bytes.assign(snapshotSignature.begin(), snapshotSignature.end());
  bytes.resize(snapshotHeaderBytes);
  encoder.add(state);
  encoder.flush();
  if (!encoder.refusal.empty()) return Error{"no snapshot can be made: " + encoder.refusal};
  writeNumber(&bytes[8], shapeOf(*state.type));
  writeNumber(&bytes[16], hashBytes(bytes.data() + snapshotHeaderBytes, bytes.size() - snapshotHeaderBytes));
  return std::move(bytes);
}

}  // namespace gesso::detail
