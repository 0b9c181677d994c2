#pragma once

// A description of a type, as data. The compiler fills one in for each type of a state (describe.hpp), and the code
// that hashes, dumps, saves and loads reads it, so that code is compiled once and not in every game.

#include <gesso/sim/core/frame.hpp>
#include <gesso/sim/state/fields.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <typeinfo>

namespace gesso::detail {

/// Refers to a function for the length of a call.
template <typename... Arguments>
class Callback {
 public:
  template <typename Function>
  Callback(const Function& function)
      : function_(&function),
        call_([](const void* target, Arguments... values) { (*static_cast<const Function*>(target))(values...); }) {}
  void operator()(Arguments... values) const { call_(function_, values...); }

 private:
  const void* function_;
  void (*call_)(const void*, Arguments...);
};

enum class TypeKind : std::uint8_t {
  Number,
  Text,
  Record,
  Sequence,
  Keyed,
  Holder,
  Choice,
  Constant,
  Resource,
  Code,
  Opaque,  ///< Not state. Only a game with no field list may hold one.
};

/// The part that all descriptions have. Each kind but `Opaque` has a derived struct.
struct StateType {
  TypeKind kind;
  std::size_t size;
  const char* spelling = "";  ///< Of a class or an enum, as `spellType` gives it.
  /// What has been worked out from the description.
  mutable std::atomic<const void*> details{};
};

/// Types refer to each other through functions, since a type may hold itself.
using TypeRef = const StateType& (*)();

/// A value of any type.
struct StateView {
  void* object;
  const StateType* type;
};

enum class Scalar : std::uint8_t { Bool, Int8, Uint8, Int16, Uint16, Int32, Uint32, Int64, Uint64, Float, Double };

/// Consecutive values of an enum, as `spellValues` gives them. The text is null if none of them has a name.
struct EnumBlock {
  int first;
  const char* spelling;
};

struct NumberType : StateType {
  Scalar scalar;
  const char* name;  ///< The same on every platform. Null for an enum.
  std::span<const EnumBlock> enumerators{};
};

struct TextType : StateType {
  std::string_view (*get)(const void* object);
  /// A view is given text that ends in a NUL and lasts for ever.
  void (*set)(void* object, std::string_view text);
  bool isView;
};

/// A member of a class, and the bytes that it takes.
struct MemberPlace {
  void* address;
  std::size_t size;
  std::size_t alignment;
};

/// For the debug overlay: the things in a state that take up space, and its camera.
class GeometrySink {
 public:
  virtual ~GeometrySink() = default;
  virtual void shape(double x, double y, double width, double height, bool round) = 0;
  /// The matrix from the world to the screen.
  virtual void view(double a, double b, double c, double d, double e, double f) = 0;
};

/// A class, a pair or a tuple.
struct RecordType : StateType {
  enum class Source : std::uint8_t { List, Compiler, Tuple };
  using Places = void (*)(void* object, MemberPlace* places);

  Source source;
  const char* names;  ///< With commas between them; empty for a tuple.
  std::span<const TypeRef> fields;
  Places places;
  std::size_t alignment;
  bool trivial;
  bool polymorphic;

  const char* unhashed = "";
  std::size_t skippedCount = 0;
  Places skipped = nullptr;
  bool skipsScratch = false;
  /// Every member of an aggregate whose list seems to lack one.
  const char* memberNames = "";
  Places members = nullptr;

  /// The same object as a sequence, if it has items beside its fields.
  TypeRef items = nullptr;
  int version = 1;
  FieldAccess::Migration migrate = nullptr;
  bool (*finishLoad)(void* object) = nullptr;
  bool (*isLive)(const void* object) = nullptr;
  void (*geometry)(const void* object, const Frame& frame, GeometrySink& sink) = nullptr;
};

struct SequenceType : StateType {
  /// Is given items that lie side by side.
  using Visit = Callback<void*, std::size_t>;

  TypeRef item;
  std::size_t (*count)(const void* object);
  void (*forEach)(void* object, Visit visit);
  /// False if the items cannot be made. Null if their number is fixed, or if it is a view of others' items.
  /// The items that it has stay if `keep` is true, and otherwise only where they are known to be the same ones.
  bool (*resize)(void* object, std::size_t count, bool keep);
  std::size_t fixedCount = 0;  ///< Of an array, whose items are within it.
  bool isView = false;
  /// How many items it keeps memory for, if that may be far more than it has.
  std::size_t (*room)(const void* object) = nullptr;
};

struct KeyedEntry;

/// A set or a map.
struct KeyedType : StateType {
  /// Is given a key and its value.
  using Visit = Callback<void*, void*>;

  TypeRef key;
  TypeRef value;  ///< Null for a set.
  /// Null unless it is a hash table. A program that has none is then linked without the sort.
  void (*sort)(const KeyedType& type, KeyedEntry* entries, std::size_t count);
  std::size_t (*count)(const void* object);
  void (*forEach)(void* object, Visit visit);
  /// Replaces its entries by up to `count` others, and stops at a key that it has had. The value that is given to
  /// `loadValue` is the old entry's of that key, or a new one. Does nothing but empty it if `canMake` is false.
  void (*reload)(void* object, std::size_t count, Callback<void*> loadKey, Callback<void*> loadValue);
  bool canMake;
};

/// The order of a hash table differs between standard libraries, so its entries are sorted by key.
void sortEntries(const KeyedType& type, KeyedEntry* entries, std::size_t count);

/// Makes objects of one type. Both are null if it has no default constructor.
struct Maker {
  void* (*make)() = nullptr;
  std::shared_ptr<void> (*makeShared)() = nullptr;
};

/// The whole of an object of a polymorphic class.
struct DynamicObject {
  const std::type_info* type;
  void* address;
};

/// An `optional`, a `unique_ptr` or a `shared_ptr`.
struct HolderType : StateType {
  enum class Ownership : std::uint8_t { Inline, Unique, Shared, SharedConstant };

  Ownership ownership;
  TypeRef held;
  void* (*get)(const void* object);
  void (*reset)(void* object);
  /// Of an `optional` whose value can be made.
  void* (*emplace)(void* object) = nullptr;

  // Of a pointer.
  Maker maker{};
  /// A `unique_ptr` takes `target` over, and a `shared_ptr` shares `owner`.
  void (*adopt)(void* object, void* target, const std::shared_ptr<void>& owner) = nullptr;
  /// What owns a `shared_ptr`'s target, if nothing else shares it.
  std::shared_ptr<void> (*soleOwner)(const void* object) = nullptr;
  DynamicObject (*dynamic)(void* held) = nullptr;
  const std::type_info* heldInfo = nullptr;
};

/// A `variant`.
struct ChoiceType : StateType {
  struct Alternative {
    TypeRef type;
    void* (*get)(void* object);
    void* (*emplace)(void* object);  ///< Null if it has no default constructor.
  };

  std::span<const Alternative> alternatives;
  std::size_t (*index)(const void* object);
};

/// A value that loading may not change.
struct ConstantType : StateType {
  TypeRef inner;
  Maker maker;
};

/// A function, or a pointer to one. A save holds only whether there is any.
struct CodeType : StateType {
  bool (*isSet)(const void* object);
  void (*clear)(void* object);
  bool mayCapture;  ///< If not, it is a plain pointer, and equal bytes are the same function.
};

/// Notes a polymorphic class with a field list.
bool addDerivedType(const std::type_info& info, TypeRef type, Maker maker);

}  // namespace gesso::detail
