#include "engine/host/arguments.hpp"

#include <getopt.h>

#include <algorithm>

namespace gesso {
namespace {

constexpr int operandCode = 1;
constexpr int firstRuleCode = 256;

/// The rules as `getopt_long` takes them.
struct OptionTable {
  std::string letters = "-:";  // Operands come in their order, and a missing value has a code of its own.
  std::vector<option> options;

  OptionTable(std::span<const FlagRule> rules, FlagSource source) {
    for (const FlagRule& rule : rules) {
      const bool takesNext = !rule.placeholder.empty() && source == FlagSource::CommandLine;
      const int code = firstRuleCode + static_cast<int>(options.size());
      options.push_back({rule.name.c_str() + 2, takesNext ? required_argument : optional_argument, nullptr, code});
      if (rule.letter != 0) letters.append(1, rule.letter).append(takesNext ? ":" : "");
    }
    options.push_back({});
  }
};

/// `getopt_long` takes the start of a name for the name, which a new flag would break.
const FlagRule* ruleFor(std::span<const FlagRule> rules, int code, std::string_view name) {
  const auto found = name.starts_with("--") ? std::ranges::find(rules, name, &FlagRule::name)
                                            : std::ranges::find(rules, code == ':' ? optopt : code, &FlagRule::letter);
  return found == rules.end() || code == '?' ? nullptr : &*found;
}

}  // namespace

Result<ReadArguments> readArguments(int argc, const char* const* argv, std::span<const FlagRule> rules,
                                    FlagSource source) {
  ReadArguments read;
  if (argc <= 1) return read;
  const OptionTable table(rules, source);
  opterr = 0;
  optind = 0;
  for (int code = 0;;) {
    const char* const argument = std::max(optind, 1) < argc ? argv[std::max(optind, 1)] : "";
    optarg = nullptr;
    // NOLINTNEXTLINE(concurrency-mt-unsafe)
    code = getopt_long(argc, const_cast<char* const*>(argv), table.letters.c_str(), table.options.data(), nullptr);
    if (code == -1) break;
    const std::string value = optarg ? optarg : "";
    if (code == operandCode) {
      read.operands.push_back(value);
      continue;
    }
    const std::string_view name = std::string_view(argument).substr(0, std::string_view(argument).find('='));
    const FlagRule* const rule = ruleFor(rules, code, name);
    if (!rule && source == FlagSource::Address) continue;
    if (!rule) return Error{"there is no flag " + std::string(name)};
    if (code == ':') return Error{rule->name + " needs " + rule->expectation};
    const bool isSwitch = rule->placeholder.empty();
    if (isSwitch && (value == "0" || value == "false")) continue;
    if (isSwitch && source == FlagSource::CommandLine && !value.empty() && value != "1" && value != "true") {
      return Error{rule->name + " takes no value"};
    }
    if (!rule->accept(isSwitch ? "true" : value)) {
      return Error{rule->name + " takes " + rule->expectation + ", not \"" + value + '"'};
    }
    read.given.push_back(rule);
  }
  read.operands.insert(read.operands.end(), argv + optind, argv + argc);
  return read;
}

std::string describeFlags(std::span<const FlagRule> rules, FlagSource source) {
  constexpr std::size_t column = 22;
  const bool inAddress = source == FlagSource::Address;
  std::string text;
  const FlagRule* before = nullptr;
  for (const FlagRule& rule : rules) {
    if (!before || before->heading != rule.heading) text += '\n' + rule.heading + ":\n";
    before = &rule;
    std::string usage = inAddress ? "  ?" + rule.name.substr(2) : "  " + rule.name;
    if (rule.letter != 0 && !inAddress) usage.insert(2, {'-', rule.letter, ','});
    if (!rule.placeholder.empty()) usage += (inAddress ? '=' : ' ') + rule.placeholder;
    usage.resize(std::max(column, usage.size() + 1), ' ');
    text += usage + rule.help + '\n';
  }
  return text;
}

}  // namespace gesso
