// A save meets a type that has changed at random, after random edits to its file.
// A type is described by data, so these ones are made as the test runs.

#include <gesso/sim/math/random.hpp>

#include <gmock/gmock.h>

#include <deque>

#include "engine/saves/player.hpp"
#include "support/warning_log.hpp"

namespace gesso::test::random_changes {

/// What a value stands for whatever its type, as numbers by name.
using Meaning = std::map<std::string, double>;

enum class Hue { Red, Green };
enum class Shade { Blue, Green, Red };
struct Item {
  int id = 0;
  int count = 0;
};
struct WornItem {
  int count = 0;
  int wear = 0;
  double id = 0;
};

template <typename T>
Meaning meaningOf(const T& value) {
  if constexpr (std::is_arithmetic_v<T>) {
    return {{"", static_cast<double>(value)}};
  } else if constexpr (std::is_enum_v<T>) {
    return {{value == T::Red ? "red" : value == T::Green ? "green" : "other", 1}, {"?", static_cast<int>(value)}};
  } else if constexpr (std::same_as<T, std::string>) {
    return {{"text", static_cast<double>(value.size())}};
  } else if constexpr (requires { value.wear; }) {
    return {{"id", value.id}, {"count", value.count}, {"wear", value.wear}};
  } else if constexpr (requires { value.id; }) {
    return {{"id", value.id}, {"count", value.count}};
  } else if constexpr (requires { value.has_value(); }) {
    return value ? meaningOf(*value) : Meaning{{"none", 1}};
  } else if constexpr (requires { value.index(); }) {
    return std::visit([](const auto& held) { return meaningOf(held); }, value);
  } else if constexpr (requires { value.second; }) {
    return {{"key", value.first}, {"value", value.second}};
  } else {
    Meaning all;
    int index = 0;
    for (const auto& item : value) {
      for (const auto& [name, number] : meaningOf(item)) all[std::to_string(index) + '/' + name] = number;
      ++index;
    }
    return all;
  }
}

template <typename T>
T randomValue(Random& random) {
  if constexpr (std::is_arithmetic_v<T>) {
    constexpr std::array numbers{1.0, 2.0, 200.0, 70000.0, -7.0, 2.5, 0x1p40};
    const double wanted = random.pick(numbers);
    const bool fits =
        wanted >= std::numeric_limits<T>::lowest() && wanted <= static_cast<double>(std::numeric_limits<T>::max());
    return static_cast<T>(fits ? wanted : 1);
  } else if constexpr (std::is_enum_v<T>) {
    return random.chance(0.5) ? T::Red : T::Green;
  } else if constexpr (std::same_as<T, std::string>) {
    return std::string(random.integer(1, 9), '7');
  } else if constexpr (requires(T value) { value.wear; }) {
    return {random.integer(1, 9), random.integer(10, 19), randomValue<double>(random)};
  } else if constexpr (requires(T value) { value.id; }) {
    return {random.integer(20, 29), random.integer(30, 39)};
  } else if constexpr (requires(T value) { value.has_value(); }) {
    return random.chance(0.3) ? T() : T(randomValue<typename T::value_type>(random));
  } else if constexpr (requires(T value) { value.index(); }) {
    return random.chance(0.5) ? T(randomValue<int>(random)) : T(randomValue<std::string>(random));
  } else if constexpr (requires { typename T::mapped_type; }) {
    return {{1, randomValue<int>(random)}, {5, randomValue<int>(random)}};
  } else if constexpr (std::is_arithmetic_v<typename T::value_type>) {
    return {1, static_cast<typename T::value_type>(random.integer(2, 250)), 300};  // In order, as a set would put them.
  } else {
    return {randomValue<typename T::value_type>(random), randomValue<typename T::value_type>(random)};
  }
}

struct Kind {
  detail::TypeRef type;
  std::shared_ptr<void> (*make)(Random* random);
  Meaning (*meaning)(const void* value);
};

template <typename... Types>
const std::array kindsOf{Kind{&detail::typeOf<Types>,
                              [](Random* random) -> std::shared_ptr<void> {
                                return std::make_shared<Types>(random ? randomValue<Types>(*random) : Types());
                              },
                              [](const void* value) { return meaningOf(*static_cast<const Types*>(value)); }}...};

const auto& kinds =
    kindsOf<bool, std::uint8_t, int, std::int64_t, float, double, std::optional<int>, std::variant<int, std::string>,
            std::variant<std::string, int>, std::string, Hue, Shade, Item, WornItem, std::optional<Item>,
            std::vector<Item>, std::vector<WornItem>, std::map<int, int>, std::vector<int>, std::vector<double>,
            std::array<int, 3>, std::set<int>>;

struct Member {
  std::string name;
  int kind;
};

/// An object of a struct that has those members: with random values, or else with their defaults.
class Record {
 public:
  Record(std::vector<Member> declared, Random* random) : members(std::move(declared)) {
    Description& made = descriptions().emplace_back();
    for (const Member& member : members) {
      made.names += (made.names.empty() ? "" : ",") + member.name;
      made.fields.push_back(kinds[member.kind].type);
      values_.push_back(kinds[member.kind].make(random));
    }
    made.type.names = made.names.c_str();
    made.type.fields = made.fields;
    type_ = &made.type;
  }

  detail::StateView view() { return {this, type_}; }
  Meaning meaning(std::size_t member) const { return kinds[members[member].kind].meaning(values_[member].get()); }

  std::vector<Member> members;

 private:
  struct Description {
    std::string names;
    std::vector<detail::TypeRef> fields;
    detail::RecordType type{{detail::TypeKind::Record, sizeof(Record), detail::spellType<Record>()},
                            detail::RecordType::Source::Compiler,
                            "",
                            {},
                            &place,
                            alignof(Record),
                            false,
                            false};
  };
  /// A description lasts as long as the program.
  static std::deque<Description>& descriptions() {
    static auto* const all = new std::deque<Description>;
    return *all;
  }
  static void place(void* record, detail::MemberPlace* places) {
    for (const auto& value : static_cast<Record*>(record)->values_) *places++ = {value.get(), 1, 1};
  }

  std::vector<std::shared_ptr<void>> values_;
  const detail::StateType* type_;
};

int anyKind(Random& random) { return random.integer(0, static_cast<int>(kinds.size()) - 1); }

std::vector<Member> changed(std::vector<Member> members, Random& random) {
  if (random.chance(0.5)) random.shuffle(members);
  if (random.chance(0.2)) members.pop_back();
  if (random.chance(0.2)) members.back().name += "Renamed";
  if (random.chance(0.4)) members.insert(members.begin() + 1, {"added", anyKind(random)});
  int& kind = members.front().kind;
  // Neighbours in the list of kinds are the likeliest to convert.
  if (random.chance(0.6)) kind = std::clamp(kind + random.integer(-2, 2), 0, static_cast<int>(kinds.size()) - 1);
  if (random.chance(0.15)) kind = anyKind(random);
  return members;
}

struct Edited {
  std::string text;
  std::string damagedMember{};  ///< "*" for all of them.
  bool commented = false;
};

Edited edited(const std::string& original, Random& random) {
  std::vector<std::string> lines;
  std::istringstream stream(original);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  std::vector<std::string> body(lines.begin() + 1, lines.end() - 1);
  Edited result;
  if (random.chance(0.3)) random.shuffle(body);
  if (random.chance(0.3)) {
    std::string& line = body[random.integer(0, static_cast<int>(body.size()) - 1)];
    result.damagedMember = line.substr(0, 1);
    const auto at = static_cast<std::size_t>(random.integer(0, static_cast<int>(line.size()) - 1));
    line = random.chance(0.3) ? "" : random.chance(0.3) ? line + '\n' + line : line.replace(at, 1, "?");
  }
  const std::string lineEnd = random.chance(0.3) ? "\r\n" : "\n";
  result.text = (random.chance(0.1) ? "\xef\xbb\xbf" : "") + lines.front() + lineEnd;
  for (std::string& line : body) {
    if (const std::size_t equals = line.find(" = "); equals != std::string::npos && random.chance(0.2)) {
      line.replace(equals, 3, random.chance(0.5) ? "=" : " \t =   ").insert(0, "  ").append(" ");
    }
    const bool comment = random.chance(0.03);
    result.commented = result.commented || comment;
    result.text += line + (comment ? " # a = 1" : "") + lineEnd + (random.chance(0.1) ? lineEnd : "");
  }
  result.text += "end" + lineEnd;
  if (random.chance(0.05)) {
    result.text.resize(random.integer(0, static_cast<int>(result.text.size()) - 4));
    result.damagedMember = "*";
  }
  return result;
}

/// Returns whether every saved value is in `loaded`. None may be there with another number.
bool expectRightValues(const Record& saved, const Record& loaded, const Edited& file) {
  const Record defaults(loaded.members, nullptr);
  std::size_t found = 0;
  bool all = true;
  for (std::size_t index = 0; index < loaded.members.size(); ++index) {
    const std::string& name = loaded.members[index].name;
    const auto old = std::ranges::find(saved.members, name, &Member::name);
    const Meaning got = loaded.meaning(index);
    if (old == saved.members.end()) {
      EXPECT_EQ(got, defaults.meaning(index)) << name;
      continue;
    }
    ++found;
    for (const auto& [part, number] : saved.meaning(old - saved.members.begin())) {
      if (part == "?") continue;
      // A number may be read as an enum's.
      const auto now = got.find(part.empty() && got.contains("?") ? "?" : part);
      if (now != got.end() && now->second == number) continue;
      all = false;
      const bool dropped = now == got.end() && part.ends_with("wear");
      const bool lostItsLine = name == file.damagedMember && (now == got.end() || now->second == 0);
      EXPECT_TRUE(dropped || lostItsLine) << name << ' ' << part;
    }
  }
  return all && found == saved.members.size();
}

TEST(RandomChanges, EndInTheRightValuesOrAnErrorAndLoseNoBytes) {
  const WarningLog quiet;
  int loads = 0;
  int errors = 0;
  int replaced = 0;
  for (std::uint64_t seed = 1; seed <= 600 && !HasFailure(); ++seed) {
    Random random(seed);
    std::vector<Member> members;
    for (const char* name : {"a", "b", "c", "d"}) members.push_back({name, anyKind(random)});
    Record saved(members, &random);
    Record loaded(changed(members, random), nullptr);
    const std::string clean = detail::serialize(saved.view());
    const Edited file = edited(clean, random);
    SCOPED_TRACE("seed " + std::to_string(seed) + ":\n" + file.text);

    const TempFolder folder;
    folder.write("a.save", file.text);
    for (const char* earlier : {"a.save.backup", "a.save.unreadable"}) folder.write(earlier, "earlier");
    Player player(folder.path());
    const Result<void> outcome = player.loadInto("a", loaded.view());
    ++(outcome ? loads : errors);
    const bool whole = outcome && expectRightValues(saved, loaded, file);
    EXPECT_TRUE(outcome || outcome.error().message.starts_with("a.save:"));
    EXPECT_FALSE(outcome && file.damagedMember == "*");
    if (file.damagedMember.empty()) {
      EXPECT_EQ(!outcome, !detail::deserialize(clean, "clean", Record(loaded.members, nullptr).view()));
    }

    player.save("a", std::string("new"));
    const std::multiset<std::string> left = contentsOf(folder);
    EXPECT_EQ(left.count("earlier"), 2U);
    EXPECT_EQ(folder.read("a.save"), serializeState(std::string("new")));
    replaced += static_cast<int>(!left.contains(file.text));
    // A line that was deleted is not in the old bytes either.
    const bool mustBeKept = !outcome || file.commented || (!whole && file.damagedMember.empty());
    EXPECT_TRUE(!mustBeKept || left.contains(file.text));
  }
  EXPECT_GT(loads, 200);
  EXPECT_GT(errors, 100);
  EXPECT_GT(replaced, 50);
}

}  // namespace gesso::test::random_changes
