#pragma once

// Fills in the description of a type. This never fails to compile: a type that is not state is `Opaque`.

#include <gesso/sim/state/form.hpp>

#include <memory>

namespace gesso::detail {

template <typename T>
const StateType& typeOf();

template <typename T>
T& as(void* object) {
  return *static_cast<T*>(object);
}
template <typename T>
const T& as(const void* object) {
  return *static_cast<const T*>(object);
}
template <typename T>
void* addressOf(T& object) {
  return const_cast<void*>(static_cast<const volatile void*>(std::addressof(object)));
}

/// Whether loading may make one. A type that is not state is never made, so none of its code is instantiated.
/// The standard trait will not do: an optional or a variant asks it too early of a struct that is nested in the same
/// class and has default values, and Clang then keeps the answer "no". That also hides their `emplace()`.
template <typename T>
concept Makeable = formOf<T> < Form::Pointer && std::is_destructible_v<T> && requires { ::new T(); };

template <typename T>
constexpr Maker makerOf() {
  if constexpr (Makeable<T> && !std::is_array_v<T>) {
    return {[]() -> void* { return ::new T(); }, []() -> std::shared_ptr<void> { return std::make_shared<T>(); }};
  } else {
    return {};
  }
}

template <typename... Types>
inline constexpr std::array<TypeRef, sizeof...(Types)> typeRefs{&typeOf<Types>...};

template <typename... Types>
constexpr std::span<const TypeRef> refsOf(TypeList<Types...> /*types*/) {
  return typeRefs<Types...>;
}

template <typename T>
constexpr Scalar scalarOf() {
  if constexpr (std::is_floating_point_v<T>) return sizeof(T) == 4 ? Scalar::Float : Scalar::Double;
  if constexpr (std::same_as<T, bool>) return Scalar::Bool;
  // Whether a character is signed differs between processors.
  const bool isSigned = std::is_signed_v<T> && !OneOf<T, char, wchar_t>;
  if constexpr (sizeof(T) == 1) return isSigned ? Scalar::Int8 : Scalar::Uint8;
  if constexpr (sizeof(T) == 2) return isSigned ? Scalar::Int16 : Scalar::Uint16;
  if constexpr (sizeof(T) == 4) return isSigned ? Scalar::Int32 : Scalar::Uint32;
  return isSigned ? Scalar::Int64 : Scalar::Uint64;
}

template <typename T>
constexpr NumberType describeNumber() {
  if constexpr (std::is_enum_v<T>) {
    return {
        {TypeKind::Number, sizeof(T), spellType<T>()}, scalarOf<std::underlying_type_t<T>>(), nullptr, enumBlocks<T>};
  } else {
    constexpr const char* names[] = {"bool",     "int8",  "uint8",  "int16", "uint16", "int",
                                     "unsigned", "int64", "uint64", "float", "double"};
    // The size of a long differs between platforms.
    const Scalar named = std::same_as<T, long>            ? Scalar::Int64
                         : std::same_as<T, unsigned long> ? Scalar::Uint64
                                                          : scalarOf<T>();
    return {{TypeKind::Number, sizeof(T)}, scalarOf<T>(), names[static_cast<int>(named)]};
  }
}

template <typename T>
constexpr TextType describeText() {
  return {{TypeKind::Text, sizeof(T)},
          [](const void* object) -> std::string_view {
            if constexpr (std::is_pointer_v<T>) return as<T>(object) ? as<T>(object) : "";
            return as<T>(object);
          },
          [](void* object, std::string_view text) {
            if constexpr (std::is_pointer_v<T>) {
              as<T>(object) = text.data();
            } else {
              as<T>(object) = text;
            }
          },
          !std::same_as<T, std::string>};
}

struct NotePlaces {
  template <typename... Types>
  void operator()(Types&... members) const {
    [[maybe_unused]] MemberPlace* next = places;
    ((*next++ = {addressOf(members), sizeof(Types), alignof(Types)}), ...);
  }
  MemberPlace* places;
};

template <typename T>
void placeMembers(void* object, MemberPlace* places) {
  bindMembers(as<T>(object), NotePlaces{places});
}

template <typename T>
void reportGeometry(const void* object, const Frame& frame, GeometrySink& sink) {
  const T& value = as<T>(object);
  if constexpr (requires(decltype(value.bounds()) box) { sink.shape(box.x, box.y, box.width, box.height, true); }) {
    bool round = requires { value.radius(); };
    if constexpr (requires { value.radius > 0; }) round = value.radius > 0;
    const auto box = value.bounds();
    sink.shape(box.x, box.y, box.width, box.height, round);
  }
  if constexpr (requires { sink.view(value.viewTransform(frame).a, 0, 0, 0, 0, value.viewTransform(frame).f); }) {
    const auto view = value.viewTransform(frame);
    sink.view(view.a, view.b, view.c, view.d, view.e, view.f);
  }
}

/// A container's own items, as `Pool` has.
template <typename T>
const StateType& itemsOf() {
  using Item = std::remove_reference_t<decltype(*std::declval<T&>().begin())>;
  static constinit SequenceType type{
      {TypeKind::Sequence, sizeof(T)},
      &typeOf<Item>,
      [](const void* object) { return static_cast<std::size_t>(as<T>(object).size()); },
      [](void* object, SequenceType::Visit visit) { FieldAccess::items(as<T>(object), visit); },
      [](void* object, std::size_t count, bool keep) { return FieldAccess::expectItems(as<T>(object), count, keep); },
      0,
      false,
      [](const void* object) { return FieldAccess::room(as<T>(object)); }};
  return type;
}

/// What a class says beyond its fields.
struct RecordExtras {
  const char* unhashed = "";
  const char* memberNames = "";
  RecordType::Places members = nullptr;
};

template <typename T, typename... Fields>
constexpr bool inheritsMigration(TypeList<Fields...> /*fields*/) {
  [[maybe_unused]] const auto from = []<typename Field>(TypeTag<Field>) {
    if constexpr (std::is_base_of_v<Field, T>) return FieldAccess::migration<Field>() == FieldAccess::migration<T>();
    return false;
  };
  return (from(TypeTag<Fields>()) || ...);
}

template <typename T>
constexpr std::size_t countSkipped() {
  if constexpr (requires(T& object) { FieldAccess::skipped(object, ListTypes()); }) {
    return decltype(FieldAccess::skipped(std::declval<T&>(), ListTypes()))::size;
  } else {
    return 0;
  }
}

template <typename T>
constexpr RecordType describeRecord(RecordType::Source source, const char* names, RecordType::Places places,
                                    RecordExtras extras = {}) {
  RecordType::Places skipped = nullptr;
  if constexpr (countSkipped<T>() > 0) {
    skipped = [](void* object, MemberPlace* found) { FieldAccess::skipped(as<T>(object), NotePlaces{found}); };
  }
  TypeRef items = nullptr;
  if constexpr (requires { FieldAccess::itemsOwner<T>(); }) {
    if (std::same_as<decltype(FieldAccess::itemsOwner<T>()), decltype(FieldAccess::listOwner<T>())>)
      items = &itemsOf<T>;
  }
  bool (*finishLoad)(void*) = nullptr;
  if constexpr (requires(T& object) { FieldAccess::finishLoad(object); }) {
    finishLoad = [](void* object) { return FieldAccess::finishLoad(as<T>(object)); };
  }
  bool (*isLive)(const void*) = nullptr;
  if constexpr (requires(const T& object) { FieldAccess::isLive(object); }) {
    isLive = [](const void* object) { return FieldAccess::isLive(as<T>(object)); };
  }
  decltype(RecordType::geometry) geometry = nullptr;
  if constexpr (requires(const T& value) { value.bounds(); } || requires(const T& value) { value.viewTransform({}); }) {
    geometry = &reportGeometry<T>;
  }
  // A base that is listed migrates its own part.
  const bool migrates = !inheritsMigration<T>(PartsOf<T>());
  return {{TypeKind::Record, sizeof(T), source == RecordType::Source::Tuple ? "" : spellType<T>()},
          source,
          names,
          refsOf(PartsOf<T>()),
          places,
          alignof(T),
          std::is_trivially_copyable_v<T>,
          std::is_polymorphic_v<T>,
          extras.unhashed,
          countSkipped<T>(),
          skipped,
          FieldAccess::skipsScratch<T>(),
          extras.memberNames,
          extras.members,
          items,
          FieldAccess::saveVersion<T>(),
          migrates ? FieldAccess::migration<T>() : nullptr,
          finishLoad,
          isLive,
          geometry};
}

template <typename T, std::size_t... Chosen>
constexpr const char* namesOf(std::index_sequence<Chosen...> /*members*/) {
  return joinedNames<T, Chosen...>.data();
}

template <typename T>
constexpr RecordType describeListed() {
  RecordExtras extras{FieldAccess::unhashedNames<T>()};
  if constexpr (std::is_aggregate_v<T>) {
    if constexpr (countElements<T>() > ListedTypes<T>::size + countSkipped<T>()) {
      if constexpr (obstacleIn<T>() == Obstacle::None) {
        extras.members = &placeMembers<T>;
        extras.memberNames = namesOf<T>(std::make_index_sequence<memberCount<T>>());
      }
    }
  }
  return describeRecord<T>(
      RecordType::Source::List, FieldAccess::fieldNames<T>(),
      [](void* object, MemberPlace* places) { FieldAccess::fields(as<T>(object), NotePlaces{places}); }, extras);
}

/// A mutable member is a cache, which may follow what was drawn. It is saved, but not hashed.
template <typename T, typename... Types>
constexpr const char* mutableNames(TypeList<Types...> /*asConstant*/) {
  return namesOf<T>(indicesOf<!std::is_const_v<Types>...>());
}

template <typename T, std::size_t... Kept>
constexpr RecordType describeAggregate(std::index_sequence<Kept...> /*kept*/) {
  RecordType::Places places = &placeMembers<T>;
  if constexpr (sizeof...(Kept) < memberCount<T>) {
    places = [](void* object, [[maybe_unused]] MemberPlace* next) {
      MemberPlace all[memberCount<T>];
      placeMembers<T>(object, all);
      ((*next++ = all[Kept]), ...);
    };
  }
  return describeRecord<T>(RecordType::Source::Compiler, joinedNames<T, Kept...>.data(), places,
                           {mutableNames<T>(MemberTypes<const T>())});
}

template <typename T, std::size_t... Each>
constexpr RecordType describeTuple(std::index_sequence<Each...> /*items*/) {
  return describeRecord<T>(
      RecordType::Source::Tuple, requires(T& pair) { pair.second; } ? "first,second" : "",
      [](void* object, MemberPlace* places) { NotePlaces{places}(get<Each>(as<T>(object))...); });
}

/// `queue`, `stack` and `priority_queue` keep their container as the protected member `c`.
template <typename T>
struct OpenAdaptor : T {
  static auto& container(T& adaptor) { return adaptor.*&OpenAdaptor::c; }
};

template <typename T>
auto& containerAt(const void* object) {
  T& value = as<T>(const_cast<void*>(object));
  if constexpr (formOf<T> == Form::Adaptor) {
    return OpenAdaptor<T>::container(value);
  } else {
    return value;
  }
}

template <typename T>
void forEachItem(void* object, SequenceType::Visit visit) {
  auto& items = containerAt<T>(object);
  if constexpr (formOf<T> == Form::Bits) {
    for (std::size_t index = 0; index < items.size(); ++index) {
      bool bit = items[index];
      visit(&bit, 1);
      if (bit != items[index]) items[index] = bit;
    }
  } else if constexpr (requires { std::data(items); }) {
    if (std::size(items) > 0) visit(addressOf(*std::data(items)), std::size(items));
  } else {
    for (auto& item : items) visit(addressOf(item), 1);
  }
}

template <typename T, typename Item>
bool resizeSequence(void* object, std::size_t count, [[maybe_unused]] bool keep) {
  auto& items = containerAt<T>(object);
  while (items.size() > count) items.pop_back();
  if constexpr (Makeable<Item> && std::is_move_constructible_v<Item>) {
    while (!keep && items.size() > 0) items.pop_back();
    if constexpr (requires { items.reserve(count); }) items.reserve(count);
    while (items.size() < count) items.push_back(Item());
  }
  return items.size() == count;
}

template <typename T, typename Item>
constexpr SequenceType describeSequence(TypeList<Item> /*parts*/) {
  constexpr bool grows = requires { containerAt<T>(nullptr).pop_back(); };
  bool (*resize)(void*, std::size_t, bool) = nullptr;
  if constexpr (grows) resize = &resizeSequence<T, Item>;
  std::size_t fixedCount = 0;
  if constexpr (formOf<T> == Form::Array) fixedCount = sizeof(T) / sizeof(Item);
  return {{TypeKind::Sequence, sizeof(T)},
          &typeOf<Item>,
          [](const void* object) -> std::size_t { return std::size(containerAt<T>(object)); },
          &forEachItem<T>,
          resize,
          fixedCount,
          formOf<T> == Form::View};
}

template <typename Key, typename... Value>
concept MakesEntries = Makeable<Key> && ((Makeable<Value> && std::is_move_constructible_v<Value>) && ...);

template <typename T, typename Key, typename... Value>
void reloadEntries(void* object, [[maybe_unused]] std::size_t count, [[maybe_unused]] Callback<void*> loadKey,
                   [[maybe_unused]] Callback<void*> loadValue) {
  T& entries = as<T>(object);
  [[maybe_unused]] T old(std::move(entries));
  entries.clear();
  if constexpr (MakesEntries<Key, Value...>) {
    for (std::size_t index = 0; index < count && entries.size() == index; ++index) {
      Key key{};
      loadKey(addressOf(key));
      if constexpr (sizeof...(Value) == 1) {
        using Mapped = typename T::mapped_type;
        const auto found = old.find(key);
        Mapped value = found == old.end() ? Mapped() : Mapped(std::move(found->second));
        if (found != old.end()) old.erase(found);
        loadValue(addressOf(value));
        entries.emplace(std::move(key), std::move(value));
      } else {
        entries.emplace(std::move(key));
      }
    }
  }
}

template <typename T, bool IsMap>
void forEachEntry(void* object, KeyedType::Visit visit) {
  for (auto& entry : as<T>(object)) {
    if constexpr (IsMap) {
      visit(addressOf(entry.first), addressOf(entry.second));
    } else {
      visit(addressOf(entry), nullptr);
    }
  }
}

template <typename T, typename Key, typename... Value>
constexpr KeyedType describeKeyed(TypeList<Key, Value...> /*parts*/) {
  constexpr bool unordered = requires { typename T::hasher; };
  return {{TypeKind::Keyed, sizeof(T)},
          &typeOf<Key>,
          TypeRef{&typeOf<Value>...},
          unordered ? &sortEntries : nullptr,
          [](const void* object) -> std::size_t { return as<T>(object).size(); },
          &forEachEntry<T, sizeof...(Value) == 1>,
          &reloadEntries<T, Key, Value...>,
          MakesEntries<Key, Value...>};
}

template <typename T, typename Held>
constexpr HolderType describeHolder(TypeList<Held> /*parts*/) {
  using enum HolderType::Ownership;
  const auto get = [](const void* object) { return as<T>(object) ? addressOf(*as<T>(object)) : nullptr; };
  const auto reset = [](void* object) { as<T>(object).reset(); };
  if constexpr (formOf<T> == Form::Optional) {
    void* (*emplace)(void*) = nullptr;
    if constexpr (Makeable<Held> && std::is_default_constructible_v<Held>) {
      emplace = [](void* object) { return addressOf(as<T>(object).emplace()); };
    } else if constexpr (Makeable<Held> && std::is_move_constructible_v<Held>) {
      emplace = [](void* object) { return addressOf(as<T>(object).emplace(Held())); };
    }
    return {{TypeKind::Holder, sizeof(T)}, Inline, &typeOf<Held>, get, reset, emplace};
  } else {
    constexpr bool shared = formOf<T> == Form::Shared;
    decltype(HolderType::dynamic) dynamic = nullptr;
    const std::type_info* info = nullptr;
    if constexpr (std::is_polymorphic_v<Held>) {
      dynamic = [](void* held) { return DynamicObject{&typeid(as<Held>(held)), dynamic_cast<void*>(&as<Held>(held))}; };
      info = &typeid(Held);
    }
    return {{TypeKind::Holder, sizeof(T)},
            !shared                                     ? Unique
            : std::is_const_v<typename T::element_type> ? SharedConstant
                                                        : Shared,
            &typeOf<Held>,
            get,
            reset,
            nullptr,
            makerOf<Held>(),
            [](void* object, void* target, [[maybe_unused]] const std::shared_ptr<void>& owner) {
              if constexpr (shared) {
                as<T>(object) = T(owner, static_cast<Held*>(target));
              } else {
                as<T>(object).reset(static_cast<Held*>(target));
              }
            },
            []([[maybe_unused]] const void* object) -> std::shared_ptr<void> {
              if constexpr (std::same_as<T, std::shared_ptr<Held>>) {
                if (as<T>(object).use_count() == 1) return as<T>(object);
              }
              return nullptr;
            },
            dynamic,
            info};
  }
}

template <typename T, std::size_t Index, typename Held = std::variant_alternative_t<Index, T>>
constexpr ChoiceType::Alternative describeAlternative() {
  void* (*emplace)(void*) = nullptr;
  if constexpr (Makeable<Held> && std::is_default_constructible_v<Held>) {
    emplace = [](void* object) { return addressOf(as<T>(object).template emplace<Index>()); };
  } else if constexpr (Makeable<Held> && std::is_move_constructible_v<Held>) {
    emplace = [](void* object) { return addressOf(as<T>(object).template emplace<Index>(Held())); };
  }
  return {&typeOf<Held>, [](void* object) { return addressOf(*std::get_if<Index>(&as<T>(object))); }, emplace};
}

template <typename T, std::size_t... Each>
inline constexpr ChoiceType::Alternative alternatives[] = {describeAlternative<T, Each>()...};

template <typename T, std::size_t... Each>
constexpr ChoiceType describeVariant(std::index_sequence<Each...> /*alternatives*/) {
  return {{TypeKind::Choice, sizeof(T)}, alternatives<T, Each...>, [](const void* object) {
            return as<T>(object).index();
          }};
}

template <typename T>
constexpr CodeType describeCode() {
  constexpr bool mayCapture = requires(T& function) { function.target_type(); };
  return {{TypeKind::Code, sizeof(T)},
          [](const void* object) { return static_cast<bool>(as<T>(object)); },
          [](void* object) { as<T>(object) = nullptr; },
          mayCapture};
}

template <typename T>
constexpr auto describe() {
  constexpr Form form = formOf<T>;
  if constexpr (form == Form::Constant) {
    return ConstantType{
        {TypeKind::Constant, sizeof(T)}, &typeOf<std::remove_const_t<T>>, makerOf<std::remove_const_t<T>>()};
  } else if constexpr (form == Form::Number || form == Form::Enum) {
    return describeNumber<T>();
  } else if constexpr (form == Form::Text) {
    return describeText<T>();
  } else if constexpr (form == Form::Listed) {
    return describeListed<T>();
  } else if constexpr (form == Form::Aggregate) {
    return describeAggregate<T>(KeptMembers<T>());
  } else if constexpr (form == Form::Empty) {
    return describeRecord<T>(RecordType::Source::Compiler, "", [](void*, MemberPlace*) {});
  } else if constexpr (form == Form::Tuple) {
    return describeTuple<T>(std::make_index_sequence<std::tuple_size_v<T>>());
  } else if constexpr (form == Form::Code) {
    return describeCode<T>();
  } else if constexpr (form == Form::Variant) {
    return describeVariant<T>(std::make_index_sequence<std::variant_size_v<T>>());
  } else if constexpr (form == Form::Optional || form == Form::Unique || form == Form::Shared) {
    return describeHolder<T>(PartsOf<T>());
  } else if constexpr (form == Form::Keyed) {
    return describeKeyed<T>(PartsOf<T>());
  } else if constexpr (form < Form::Pointer) {
    return describeSequence<T>(PartsOf<T>());
  } else {
    return StateType{TypeKind::Opaque, sizeof(T), spellType<T>()};
  }
}

template <typename T>
const StateType& typeOf() {
  if constexpr (formOf<T> == Form::Resource) {
    return describeResource(TypeTag<T>());
  } else {
    static constinit auto type = describe<T>();
    return type;
  }
}

/// `T` may hold what is not state.
template <typename T>
StateView partialViewOf(const T& value) {
  return {addressOf(value), &typeOf<T>()};
}

template <typename T>
StateView viewOf(const T& state) {
  requireState<T>();
  return partialViewOf(state);
}

#ifdef __cpp_rtti
template <typename T>
inline const bool enrolled = addDerivedType(typeid(T), &typeOf<T>, makerOf<T>());

template <typename T>
void enrollDerived(TypeTag<T> /*type*/) {
  void(&enrolled<T>);
}
#endif

}  // namespace gesso::detail
