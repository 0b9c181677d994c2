// page/address.js turns the page's parameters into arguments of the forms --name and --name=value.

#include "runner/arguments.hpp"

#include <gesso/base/version.hpp>

#include <algorithm>
#include <vector>

namespace gesso {
namespace {

constexpr std::string_view nativeOnly[] = {"--export", "--saves", "--threads", "--trace"};

bool isNativeOnly(const FlagRule& rule) { return std::ranges::count(nativeOnly, rule.name) > 0; }

std::string helpText(std::span<const FlagRule> rules, const std::string& title) {
  constexpr std::size_t column = 22;
  std::string text = title + ", made with gesso\n";
  for (const FlagRule& rule : rules) {
    if (isNativeOnly(rule)) continue;
    std::string usage = '?' + rule.name.substr(2) + (rule.placeholder.empty() ? "" : '=' + rule.placeholder);
    usage.resize(std::max(column, usage.size() + 1), ' ');
    text += usage + rule.help + '\n';
  }
  return text;
}

}  // namespace

Result<std::string> readArguments(int argc, const char* const* argv, std::span<const FlagRule> rules,
                                  const std::string& title) {
  const FlagRule* notForReplay = nullptr;
  bool replays = false;
  for (int i = 1; i < argc; ++i) {
    const std::string_view argument = argv[i];
    const std::string_view name = argument.substr(0, argument.find('='));
    const std::string value(argument.substr(std::min(name.size() + 1, argument.size())));
    if (name == "--help") return helpText(rules, title);
    if (name == "--version") return title + " (gesso " + version() + ")\n";
    const auto rule = std::ranges::find(rules, name, &FlagRule::name);
    if (rule == rules.end()) continue;  // Hosts and links add parameters of their own.
    if (isNativeOnly(*rule)) return Error{rule->name + " has no meaning in a browser"};
    if (rule->placeholder.empty()) {
      if (value == "0" || value == "false") continue;
      rule->accept("true");
    } else if (!rule->accept(value)) {
      return Error{rule->refusal(value)};
    }
    if (rule->excludesReplay) notForReplay = &*rule;
    replays = replays || name == "--replay";
  }
  if (replays && notForReplay) return Error{notForReplay->name + " excludes --replay"};
  return std::string();
}

}  // namespace gesso
