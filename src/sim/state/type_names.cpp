#include "sim/state/type_names.hpp"

#include <gesso/sim/state/names.hpp>

#include "sim/core/parse_number.hpp"
#include "sim/core/words.hpp"
#include "sim/state/schema.hpp"

#include <algorithm>

namespace gesso::detail {
namespace {

/// The template's arguments in a function's signature.
std::string_view argumentsIn(std::string_view spelling) {
  if (spelling.ends_with(msvcSignatureEnd)) {
    spelling.remove_suffix(msvcSignatureEnd.size());
    return spelling.substr(spelling.find('<') + 1);
  }
  const std::size_t start = spelling.find(" = ") + 3;
  return spelling.substr(start, spelling.size() - 1 - start);
}

/// Without spaces, MSVC's keywords, and the anonymous namespaces that each compiler spells in its own way.
std::string qualifiedName(const StateType& type) {
  std::string name(argumentsIn(type.spelling));
  for (const std::string_view noise :
       {"{anonymous}::", "(anonymous namespace)::", "<unnamed>::", "`anonymous-namespace'::", "`anonymous namespace'::",
        "struct ", "class ", "enum ", " "}) {
    for (std::size_t at = 0; (at = name.find(noise, at)) != std::string::npos;) {
      const bool withinName = at > 0 && isNameCharacter(name[at - 1]) && isNameCharacter(noise.front());
      if (withinName) {
        ++at;
      } else {
        name.erase(at, noise.size());
      }
    }
  }
  return name;
}

/// The last name that is in no brackets.
std::string_view plainName(std::string_view qualified) {
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < qualified.size(); ++at) {
    const char c = qualified[at];
    if (c == '<' || c == '(') ++depth;
    if (c == '>' || c == ')') --depth;
    if (c == ':' && depth == 0) start = at + 1;
  }
  return qualified.substr(start, qualified.find_first_of("<~", start + 1) - start);
}

std::string fullName(const StateType& type) {
  if (*type.spelling) return qualifiedName(type);
  if (type.kind == TypeKind::Constant) return fullName(described<ConstantType>(type).inner());
  std::string parts;
  forEachPartType(type, [&](const StateType& part) { parts += (parts.empty() ? "" : ",") + fullName(part); });
  return parts.empty() ? typeName(type) : typeName(type) + '<' + parts + '>';
}

struct Enumerator {
  int value;
  std::string_view name;
};

/// In order of value.
const std::vector<Enumerator>& enumeratorsOf(const NumberType& type) {
  return keptIn<std::vector<Enumerator>>(type.details, [&] {
    std::vector<Enumerator> all;
    for (const EnumBlock& block : type.enumerators) {
      if (!block.spelling) continue;
      std::string_view list = argumentsIn(block.spelling);
      if (!std::string_view(block.spelling).ends_with(msvcSignatureEnd)) list = list.substr(1, list.size() - 2);
      int value = block.first;
      for (const std::string_view spelt : splitList(list)) {
        std::size_t start = spelt.size();
        while (start > 0 && isNameCharacter(spelt[start - 1])) --start;
        if (start < spelt.size() && !isDigit(spelt[start])) all.push_back({value, spelt.substr(start)});
        ++value;
      }
    }
    return all;
  });
}

}  // namespace

std::vector<std::string_view> splitList(std::string_view list) {
  std::vector<std::string_view> items;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < list.size(); ++at) {
    const char c = list[at];
    const bool arrow = c == '>' && at > 0 && list[at - 1] == '-';
    if (c == '(' || c == '<') ++depth;
    if (c == ')' || (c == '>' && !arrow)) --depth;
    if (c != ',' || depth > 0) continue;
    items.push_back(trimmed(list.substr(start, at - start)));
    start = at + 1;
  }
  if (!list.empty()) items.push_back(trimmed(list.substr(start)));
  return items;
}

std::string typeName(const StateType& type) {
  if (*type.spelling) return std::string(plainName(qualifiedName(type)));
  switch (type.kind) {
    case TypeKind::Number: return described<NumberType>(type).name;
    case TypeKind::Text: return "string";
    case TypeKind::Record: return "tuple";
    case TypeKind::Sequence: return "list";
    case TypeKind::Keyed: return described<KeyedType>(type).value ? "map" : "set";
    case TypeKind::Holder: return "optional";
    case TypeKind::Choice: return "variant";
    case TypeKind::Constant: return typeName(described<ConstantType>(type).inner());
    default: return "function";
  }
}

ChoiceNames::ChoiceNames(std::span<const StateType* const> types) {
  for (const StateType* type : types) names_.push_back({typeName(*type), ""});
  std::vector<std::string> full;
  for (std::size_t index = 0; index < types.size(); ++index) {
    const bool unique = std::ranges::count(names_, names_[index].plain, &Names::plain) == 1;
    full.push_back(unique ? names_[index].plain : fullName(*types[index]));
    const auto place = std::ranges::count(full, full.back());
    names_[index].chosen = place == 1 ? full.back() : full.back() + '~' + std::to_string(place);
  }
}

std::optional<std::size_t> ChoiceNames::find(std::string_view name) const {
  if (const auto exact = std::ranges::find(names_, name, &Names::chosen); exact != names_.end()) {
    return exact - names_.begin();
  }
  // It may have been saved beside a namesake that has since gone, or been moved to another namespace.
  const std::string_view plain = plainName(name);
  if (std::ranges::count(names_, plain, &Names::plain) != 1) return std::nullopt;
  return std::ranges::find(names_, plain, &Names::plain) - names_.begin();
}

std::string ChoiceNames::all() const {
  std::string list;
  for (const Names& names : names_) list += (list.empty() ? "" : ", ") + names.chosen;
  return list;
}

const ChoiceNames& namesOf(const ChoiceType& type) {
  return keptIn<ChoiceNames>(type.details, [&] {
    std::vector<const StateType*> types;
    forEachPartType(type, [&](const StateType& part) { types.push_back(&part); });
    return ChoiceNames(types);
  });
}

std::string_view enumeratorName(const NumberType& type, std::int64_t value) {
  const std::vector<Enumerator>& all = enumeratorsOf(type);
  const auto found = std::ranges::lower_bound(all, value, {}, &Enumerator::value);
  return found != all.end() && found->value == value ? found->name : std::string_view();
}

std::string spellEnum(const NumberType& type, std::int64_t value) {
  if (const std::string_view name = enumeratorName(type, value); !name.empty()) return std::string(name);
  if (enumeratorsOf(type).empty() || value == 0 || value < -128 || value > 1023) return "";
  std::string flags;
  for (std::int64_t bit = 1; bit <= value; bit *= 2) {
    if ((value & bit) == 0) continue;
    const std::string_view name = enumeratorName(type, bit);
    if (name.empty()) {
      flags.clear();
      break;
    }
    flags.append(flags.empty() ? "" : "|").append(name);
  }
  return flags.empty() ? '(' + std::to_string(value) + ')' : flags;
}

std::optional<std::int64_t> readEnum(const NumberType& type, std::string_view text) {
  if (text.starts_with('(') && text.ends_with(')'))
    return gesso::parseNumber<std::int64_t>(text.substr(1, text.size() - 2));
  const std::vector<Enumerator>& all = enumeratorsOf(type);
  std::int64_t value = 0;
  for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    end = std::min(text.find('|', start), text.size());
    const auto found = std::ranges::find(all, trimmed(text.substr(start, end - start)), &Enumerator::name);
    if (found == all.end()) return std::nullopt;
    value |= found->value;
  }
  return value;
}

std::string listEnumerators(const NumberType& type) {
  constexpr std::size_t enough = 200;
  std::string list;
  for (const Enumerator& each : enumeratorsOf(type)) {
    if (list.size() > enough) return list + " and more";
    list.append(list.empty() ? "" : ", ").append(each.name);
  }
  return list;
}

std::string nameInTypeInfo(const std::type_info& info) {
  std::string_view rest = info.name();
  if (const std::size_t space = rest.find(' '); space != std::string_view::npos) {
    return std::string(plainName(rest.substr(space + 1)));  // MSVC writes "struct game::Bat".
  }
  // In the Itanium ABI each name follows its length, and template arguments follow an I.
  std::string_view name = rest;
  while (!rest.empty() && rest.front() != 'I') {
    const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
    const std::size_t length = gesso::parseNumber<std::size_t>(rest.substr(0, digits)).value_or(0);
    if (length > 0) name = rest.substr(digits, length);
    rest.remove_prefix(std::min(rest.size(), std::max<std::size_t>(1, digits + length)));
  }
  return std::string(name);
}

std::string_view nameOfBase(std::string_view spelling) {
  const std::string_view name = trimmed(spelling.substr(0, spelling.find_first_of("<)")));
  return name.substr(name.find_last_of(": ") + 1);
}

}  // namespace gesso::detail
