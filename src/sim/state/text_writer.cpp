#include "sim/state/text_writer.hpp"

#include <gesso/sim/core/warning.hpp>

#include "sim/state/restorer.hpp"
#include "sim/state/type_names.hpp"
#include "sim/state/value_text.hpp"

#include <unordered_map>

namespace gesso::detail {
namespace {

class TextWriter {
 public:
  TextWriter(Coverage coverage, LineSink& sink) : coverage_(coverage), sink_(sink) {}

  void write(std::string_view path, StateView value) {
    path_ = path;
    write(value);
  }

  std::uint64_t sharedCount = 0;
  std::string refusal;

 private:
  /// Adds to the path for as long as it lives.
  class Within {
   public:
    Within(TextWriter& writer, std::string_view name) : path_(writer.path_), outer_(path_.size()) {
      if (!path_.empty()) path_ += '.';
      path_ += name;
    }
    Within(TextWriter& writer, std::size_t index) : path_(writer.path_), outer_(path_.size()) {
      path_.append("[").append(std::to_string(index)).append("]");
    }
    ~Within() { path_.resize(outer_); }

   private:
    std::string& path_;
    std::size_t outer_;
  };

  bool saving() const { return coverage_ == Coverage::Saved; }

  void refuse(std::string_view cause) {
    if (refusal.empty()) refusal = (path_.empty() ? "" : path_.substr(0, 100) + ": ") + std::string(cause);
  }

  void emit(std::string_view value) {
    if (path_.size() > maxPathBytes) refuse("its path is over 4,096 bytes long; keep a long chain in a vector");
    sink_.line(path_.empty() ? std::string_view("value") : path_, value);
    ++lines_;
  }
  void line(std::string_view value) {
    if (!sink_.skipLine()) emit(value);
  }
  void marker(std::string_view name, std::string_view value) {
    const Within within(*this, name);
    line(value);
  }

  void write(StateView value) {
    if (depth_ == maxStateDepth) return refuse(tooDeep);
    ++depth_;
    writeInside(*value.type, value.object);
    --depth_;
  }

  /// An item always has a line, so that a lost one is noticed.
  void writeItem(StateView value) {
    const std::size_t before = lines_;
    write(value);
    if (saving() && lines_ == before) line("{}");
  }

  /// What an optional or a variant holds shares its path, unless it has markers of its own.
  void writeHeld(StateView value) {
    const TypeKind kind = value.type->kind;
    if (kind != TypeKind::Holder && kind != TypeKind::Choice) return write(value);
    const Within within(*this, "value()");
    write(value);
  }

  void writeInside(const StateType& type, void* object) {
    switch (type.kind) {
      case TypeKind::Number:
      case TypeKind::Text:
        if (sink_.skipLine()) return;
        text_.clear();
        if (type.kind == TypeKind::Number) appendNumber(text_, described<NumberType>(type), object);
        if (type.kind == TypeKind::Text) appendQuoted(text_, described<TextType>(type).get(object));
        return emit(text_);
      case TypeKind::Record: return writeRecord(described<RecordType>(type), object);
      case TypeKind::Sequence: return writeSequence(described<SequenceType>(type), object);
      case TypeKind::Keyed: return writeKeyed(described<KeyedType>(type), object);
      case TypeKind::Holder: return writeHolder(described<HolderType>(type), object);
      case TypeKind::Choice: {
        const auto& choice = described<ChoiceType>(type);
        const ChoiceType::Alternative& held = choice.alternatives[choice.index(object)];
        marker("type()", namesOf(choice)[choice.index(object)]);
        return writeHeld({held.get(object), &held.type()});
      }
      case TypeKind::Constant: return write({object, &described<ConstantType>(type).inner()});
      case TypeKind::Resource: return writeResource(described<ResourceType>(type), object);
      case TypeKind::Code: return writeCode(type, object);
      case TypeKind::Opaque: return;
    }
  }

  void writeRecord(const RecordType& type, void* object) {
    layoutOf(type, object);  // Names what its list forgets.
    if (saving() && type.version != 1) marker("version()", std::to_string(type.version));
    const FieldPlaces places(type, object);
    const std::vector<Field>& fields = fieldsOf(type);
    for (std::size_t index = 0; index < fields.size(); ++index) {
      if (!fields[index].hashed && !saving()) continue;
      const Within within(*this, fields[index].name);
      write({places[index], fields[index].type});
    }
    if (type.items) write({object, &type.items()});
  }

  /// As "[1,2,3]", over as many lines as it takes.
  void writeCompact(const NumberType& type, Callback<Callback<void*>> forEach) {
    constexpr std::size_t lineBytes = 100;
    text_ = "[";
    std::size_t lineStart = 0;
    forEach([&](void* number) {
      if (text_.size() > 1) text_ += ',';
      if (text_.size() - lineStart > lineBytes) lineStart = (text_ += '\n').size();
      appendNumber(text_, type, number);
    });
    emit(text_ += ']');
  }

  void writeSequence(const SequenceType& type, void* object) {
    const StateType& item = type.item();
    if (saving() && item.kind == TypeKind::Number) {
      return writeCompact(described<NumberType>(item),
                          [&](Callback<void*> visit) { forEachItem(type, object, coverage_, visit); });
    }
    if (type.resize || type.isView) marker("size()", std::to_string(countItems(type, object, coverage_)));
    std::size_t index = 0;
    forEachItem(type, object, coverage_, [&](void* next) {
      const Within within(*this, index++);
      writeItem({next, &item});
    });
  }

  void writeKeyed(const KeyedType& type, void* object) {
    const std::vector<KeyedEntry> entries = entriesInOrder(type, object);
    if (saving() && !type.value && type.key().kind == TypeKind::Number) {
      return writeCompact(described<NumberType>(type.key()), [&](Callback<void*> visit) {
        for (const KeyedEntry& entry : entries) visit(entry.key);
      });
    }
    marker("size()", std::to_string(entries.size()));
    for (std::size_t index = 0; index < entries.size(); ++index) {
      const Within within(*this, index);
      if (!type.value) {
        writeItem({entries[index].key, &type.key()});
        continue;
      }
      for (const bool isKey : {true, false}) {
        const Within half(*this, isKey ? "first" : "second");
        writeItem(isKey ? StateView{entries[index].key, &type.key()} : StateView{entries[index].value, &type.value()});
      }
    }
  }

  /// What may be named from several places is written once, under a number, by `writeContents`.
  void writeShared(const void* identity, const StateType& type, Callback<> writeContents) {
    const auto [entry, isNew] = shared_[&type].try_emplace(identity);
    if (isNew) entry->second = saving() ? '@' + std::to_string(++sharedCount) : "(the same as " + path_ + ')';
    if (saving() || !isNew) line(entry->second);
    if (!isNew) return;
    const std::string outer = saving() ? std::exchange(path_, entry->second) : path_;
    const std::size_t before = lines_;
    writeContents();
    if (saving() && lines_ == before) line("{}");
    path_ = outer;
  }

  void writeHolder(const HolderType& type, void* object) {
    if (actsAsCode(type)) return writeCode(type, object);
    void* const target = type.get(object);
    if (saving() && isShared(type) && !target) return line("none");
    if (!saving() || !isShared(type)) marker("has_value()", target ? "true" : "false");
    if (!target) return;
    const HeldObject held = heldObject(type, target);
    if (!held.refusal.empty()) refuse(held.refusal);
    const auto writeContents = [&] {
      if (type.dynamic) marker("type()", held.name);
      writeHeld(held.whole);
    };
    isShared(type) ? writeShared(held.whole.object, *held.whole.type, writeContents) : writeContents();
  }

  void writeResource(const ResourceType& type, void* object) {
    const void* const identity = type.identity(object);
    if (!identity) return line("none");
    if (!saving()) {
      text_.clear();
      appendQuoted(text_, type.label(object));
      return line(text_);
    }
    // An origin may hold resources too, which must outlive the numbering.
    writeShared(identity, type, [&] { write({origins_.emplace_back(type.makeOrigin(object)).get(), &type.origin()}); });
  }

  void writeCode(const StateType& type, void* object) {
    if (saving()) line(isCodeSet(type, object) ? "code" : "none");
  }

  Coverage coverage_;
  LineSink& sink_;
  std::string path_;
  std::string text_;
  std::size_t lines_ = 0;
  int depth_ = 0;
  std::map<const StateType*, std::unordered_map<const void*, std::string>> shared_;
  std::vector<std::shared_ptr<void>> origins_;
};

class LineJoiner final : public LineSink {
 public:
  void line(std::string_view path, std::string_view value) override {
    text.append(path).append(" = ").append(value).append("\n");
  }

  std::string text;
};

/// Calls `visit(path, value)` for each line of a dump.
void forEachLine(std::string_view dump, Callback<std::string_view, std::string_view> visit) {
  for (std::size_t end = 0; (end = dump.find('\n')) != std::string_view::npos; dump.remove_prefix(end + 1)) {
    const std::size_t equals = std::min(dump.find(" = "), end);
    visit(dump.substr(0, equals), dump.substr(0, end).substr(std::min(equals + 3, end)));
  }
}

std::string heading() { return "gesso state " + std::to_string(saveFormat) + '\n'; }

}  // namespace

void dumpParts(StateParts parts, LineSink& sink) {
  TextWriter writer(Coverage::Hashed, sink);
  parts([&](std::string_view path, StateView part) { writer.write(path, part); });
}

std::string dumpParts(StateParts parts) {
  LineJoiner joiner;
  dumpParts(parts, joiner);
  return std::move(joiner.text);
}

std::string dump(StateView state) {
  return dumpParts([&](Callback<std::string_view, StateView> visit) { visit("", state); });
}

std::vector<FieldDifference> diffDumps(std::string_view left, std::string_view right) {
  constexpr std::string_view absent = "(absent)";
  std::unordered_map<std::string_view, std::string_view> unmatched;
  forEachLine(right, [&](std::string_view path, std::string_view value) { unmatched.emplace(path, value); });
  std::vector<FieldDifference> differences;
  const auto add = [&](std::string_view path, std::string_view leftValue, std::string_view rightValue) {
    differences.push_back({std::string(path), std::string(leftValue), std::string(rightValue)});
  };
  forEachLine(left, [&](std::string_view path, std::string_view value) {
    const auto match = unmatched.extract(path);
    const std::string_view other = match ? match.mapped() : absent;
    if (value != other) add(path, value, other);
  });
  forEachLine(right, [&](std::string_view path, std::string_view value) {
    if (unmatched.contains(path)) add(path, absent, value);
  });
  return differences;
}

std::vector<FieldDifference> diff(StateView left, StateView right) { return diffDumps(dump(left), dump(right)); }

Result<std::string> saveLines(std::string_view path, StateView state, std::uint64_t& sharedCount) {
  LineJoiner joiner;
  TextWriter writer(Coverage::Saved, joiner);
  writer.sharedCount = sharedCount;
  writer.write(path, state);
  sharedCount = writer.sharedCount;
  if (!writer.refusal.empty()) return Error{writer.refusal};
  return std::move(joiner.text);
}

Result<std::string> saveText(StateView state) {
  std::uint64_t sharedCount = 0;
  Result<std::string> lines = saveLines("", state, sharedCount);
  if (lines) lines->insert(0, heading()).append("end\n");
  return lines;
}

std::string serialize(StateView state) {
  Result<std::string> text = saveText(state);
  if (text) return *std::move(text);
  warnOnce("serializeState: " + text.error().message);
  std::string refused = heading() + "refused() = ";
  appendQuoted(refused, text.error().message);
  return refused + "\nend\n";
}

}  // namespace gesso::detail
