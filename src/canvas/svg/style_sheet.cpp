// Simple style sheets: the selectors that design tools write, and the order of CSS Cascade Level 4.

#include "canvas/svg/style_sheet.hpp"

#include <algorithm>

#include "canvas/svg/values.hpp"
#include "sim/css/scanner.hpp"

namespace gesso::svg {
namespace {

constexpr std::size_t maxSelectors = 100'000;
constexpr std::size_t maxSelectorParts = 32;
/// The work that a declaration counts for on each element, which is about its memory.
constexpr std::size_t costOfDeclaration = 16;

struct Block {
  std::vector<Setting> normal;
  std::vector<Setting> important;
};

/// One thing that an element must be.
struct Condition {
  enum class Kind { Id, Class, Type, HasAttribute, AttributeIs, Root, FirstChild, LastChild, Parent, Ancestor };
  Kind kind;
  std::string_view name{};
  std::string_view value{};
};

struct Rule {
  std::vector<Condition> conditions;  ///< From the left. `Parent` and `Ancestor` move on to another element.
  int specificity = 0;
  const Block* block = nullptr;
};

std::string withoutComments(std::string_view text) {
  std::string rest;
  for (std::size_t at = text.find("/*"); at != std::string_view::npos; at = text.find("/*")) {
    rest += text.substr(0, at);
    const std::size_t end = text.find("*/", at + 2);
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 2);
  }
  return rest += text;
}

/// Takes the text before the first of `stops` that is outside all brackets and quotes, and leaves that character.
std::string_view takeUntil(std::string_view& text, std::string_view stops) {
  std::size_t at = 0;
  std::size_t depth = 0;
  for (char quote = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote) {
      if (c == quote) quote = 0;
      continue;
    }
    if (depth == 0 && stops.find(c) != std::string_view::npos) break;
    if (c == '"' || c == '\'') quote = c;
    if (c == '(' || c == '[' || c == '{') ++depth;
    if ((c == ')' || c == ']' || c == '}') && depth > 0) --depth;
  }
  const std::string_view before = text.substr(0, at);
  text.remove_prefix(at);
  return trimmed(before);
}

bool skip(std::string_view& text, char which) {
  if (!text.starts_with(which)) return false;
  text.remove_prefix(1);
  return true;
}

Block parseBlock(std::string_view text) {
  Block block;
  for (; !text.empty(); skip(text, ';')) {
    std::string_view declaration = takeUntil(text, ";");
    const std::string_view name = takeUntil(declaration, ":");
    if (!skip(declaration, ':')) continue;
    const std::string_view value = takeUntil(declaration, "!");
    (declaration.empty() ? block.normal : block.important).push_back({name, value});
  }
  return block;
}

std::string_view takeName(std::string_view& text) {
  const std::string_view name = text.substr(0, text.find_first_of(" \t\n\f\r.#[]:>+~*()|=^$\\"));
  text.remove_prefix(name.size());
  return name;
}

std::optional<Condition> takeAttributeCondition(std::string_view& text) {
  std::string_view inside = takeUntil(text, "]");
  const std::string_view name = takeName(inside);
  inside = trimmed(inside);
  if (!skip(text, ']')) return std::nullopt;
  if (inside.empty()) return Condition{Condition::Kind::HasAttribute, name};
  if (!skip(inside, '=')) return std::nullopt;
  return Condition{Condition::Kind::AttributeIs, name, css::Scanner(inside).string().value_or(trimmed(inside))};
}

std::optional<Condition> takeCondition(std::string_view& text) {
  using enum Condition::Kind;
  if (skip(text, '[')) return takeAttributeCondition(text);
  if (skip(text, ':')) {
    const std::string_view name = takeName(text);
    if (name == "root") return Condition{Root};
    if (name == "first-child") return Condition{FirstChild};
    if (name == "last-child") return Condition{LastChild};
    return std::nullopt;
  }
  if (const std::string_view rest = trimmed(text); rest.size() < text.size() || rest.starts_with('>')) {
    text = rest;
    const bool direct = skip(text, '>');
    text = trimmed(text);
    return Condition{direct ? Parent : Ancestor};
  }
  const Condition::Kind kind = skip(text, '#') ? Id : skip(text, '.') ? Class : Type;
  const std::string_view name = takeName(text);
  return name.empty() ? std::nullopt : std::optional(Condition{kind, name});
}

std::optional<Rule> parseSelector(std::string_view text) {
  using enum Condition::Kind;
  if (text.empty()) return std::nullopt;
  Rule rule;
  while (!text.empty()) {
    if (skip(text, '*')) continue;
    const std::optional<Condition> next = takeCondition(text);
    if (!next || rule.conditions.size() == maxSelectorParts) return std::nullopt;
    rule.conditions.push_back(*next);
    if (next->kind < Parent) rule.specificity += next->kind == Id ? 10000 : next->kind == Type ? 1 : 100;
  }
  return rule;
}

bool hasClass(const Element& element, std::string_view name) {
  for (std::string_view classes = element["class"]; !classes.empty();) {
    if (takeWord(classes) == name) return true;
  }
  return false;
}

bool meets(const Element& element, const Condition& condition) {
  switch (condition.kind) {
    using enum Condition::Kind;
    case Id: return element["id"] == condition.name;
    case Class: return hasClass(element, condition.name);
    case Type: return element.name == condition.name;
    case HasAttribute: return element.has(condition.name);
    case AttributeIs: return element.has(condition.name) && element[condition.name] == condition.value;
    case FirstChild: return !element.parent || element.parent->children.front() == &element;
    case LastChild: return !element.parent || element.parent->children.back() == &element;
    default: return !element.parent;
  }
}

class StyleSheet {
 public:
  explicit StyleSheet(Document& document) : document_(document) {}

  void read(std::string_view text) {
    for (text = document_.keep(withoutComments(text)); !text.empty() && !document_.failed();) {
      std::string_view head = takeUntil(text, "{;");
      if (head.starts_with('@')) {
        const std::string_view name = takeName(head);
        if (name != "@charset" && name != "@namespace") document_.leaveOut("the CSS rule " + excerpt(name));
        head = {};
      }
      if (skip(text, ';') || !skip(text, '{')) continue;
      const std::string_view body = takeUntil(text, "}");
      skip(text, '}');
      if (!head.empty()) addRules(head, blocks_.emplace_back(parseBlock(body)));
    }
  }

  void applyTo(Element& element) {
    std::vector<std::size_t> found;
    const auto lookUp = [&](Condition::Kind kind, std::string_view name) {
      const auto [first, last] = index_.equal_range({kind, name});
      for (auto entry = first; entry != last && document_.spend(element, 1); ++entry) {
        if (matches(element, rules_[entry->second].conditions)) found.push_back(entry->second);
      }
    };
    lookUp(Condition::Kind::Type, "");
    lookUp(Condition::Kind::Type, element.name);
    lookUp(Condition::Kind::Id, element["id"]);
    for (std::string_view classes = element["class"]; !classes.empty();)
      lookUp(Condition::Kind::Class, takeWord(classes));
    std::ranges::sort(found, {}, [&](std::size_t rule) { return std::pair(rules_[rule].specificity, rule); });

    std::string_view style = element["style"];
    if (style.find("/*") != std::string_view::npos) style = document_.keep(withoutComments(style));
    const Block own = parseBlock(style);
    const auto append = [&](const std::vector<Setting>& settings) {
      if (document_.spend(element, settings.size() * costOfDeclaration))
        element.declarations.insert(element.declarations.end(), settings.begin(), settings.end());
    };
    for (const auto part : {&Block::normal, &Block::important}) {
      for (const std::size_t rule : found) append(rules_[rule].block->*part);
      append(own.*part);
    }
  }

 private:
  void addRules(std::string_view selectors, const Block& block) {
    for (; !selectors.empty(); skip(selectors, ',')) {
      if (++selectors_ > maxSelectors) return document_.fail("is over the limit of 100,000 CSS selectors");
      const std::string_view text = takeUntil(selectors, ",");
      std::optional<Rule> rule = parseSelector(text);
      if (!rule) {
        document_.leaveOut("the CSS selector " + excerpt(text));
        continue;
      }
      rule->block = &block;
      const bool named = !rule->conditions.empty() && rule->conditions.back().kind <= Condition::Kind::Type;
      const Condition key = named ? rule->conditions.back() : Condition{Condition::Kind::Type};
      index_.emplace(std::pair(key.kind, key.name), rules_.size());
      rules_.push_back(*std::move(rule));
    }
  }

  bool matches(const Element& element, std::span<const Condition> conditions) {
    if (conditions.empty()) return true;
    const Condition& last = conditions.back();
    const std::span<const Condition> rest = conditions.first(conditions.size() - 1);
    if (!document_.spend(element, 4 + element.attributes.size() + element["class"].size())) return false;
    if (last.kind < Condition::Kind::Parent) return meets(element, last) && matches(element, rest);
    for (const Element* above = element.parent; above; above = above->parent) {
      if (matches(*above, rest)) return true;
      if (last.kind == Condition::Kind::Parent) break;
    }
    return false;
  }

  Document& document_;
  std::deque<Block> blocks_;
  std::vector<Rule> rules_;
  std::size_t selectors_ = 0;
  // By its last condition. Illustrator writes a class for each of thousands of shapes.
  std::multimap<std::pair<Condition::Kind, std::string_view>, std::size_t> index_;
};

}  // namespace

void cascade(Document& document) {
  StyleSheet sheet(document);
  for (const Element& element : document.elements()) {
    const std::string_view type = element["type"];
    if (element.name == "style" && (type.empty() || css::matches(type, "text/css"))) sheet.read(element.text);
  }
  for (Element& element : document.elements()) {
    if (!document.failed()) sheet.applyTo(element);
  }
}

}  // namespace gesso::svg
