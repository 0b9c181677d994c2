#pragma once

// The seam between a game's flags and where their values come from: a command line, or a page's address.

#include <gesso/base/result.hpp>

#include <functional>
#include <span>
#include <string>

namespace gesso {

struct FlagRule {
  std::string name{};  ///< With its dashes.
  std::string heading{};
  std::string placeholder{};  ///< Stands for the value in the help. Empty for a switch.
  std::string help{};
  std::string expectation{};
  /// Stores the text, or returns false if it is not `expectation`.
  std::function<bool(const std::string&)> accept{};
  bool excludesReplay = false;

  std::string refusal(const std::string& text) const {
    return name + " takes " + expectation + ", not \"" + text + "\"";
  }
};

/// Gives each flag that is present to its rule. Returns the text of `--help` or `--version` if one was asked for.
Result<std::string> readArguments(int argc, const char* const* argv, std::span<const FlagRule> rules,
                                  const std::string& title);

}  // namespace gesso
