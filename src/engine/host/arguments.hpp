#pragma once

// Reads flags: a game's, from a command line or a page's address, and those of the gesso tool.

#include <gesso/sim/core/result.hpp>

#include <functional>
#include <span>
#include <string>
#include <vector>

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
  char letter = 0;  ///< Of its short form.
};

/// A page's address becomes --name and --name=value, among which hosts and links put parameters of their own.
enum class FlagSource { CommandLine, Address };

struct ReadArguments {
  std::vector<const FlagRule*> given;
  std::vector<std::string> operands;  ///< What is no flag.
};

/// Gives each flag that is present to its rule. A switch is off if its value is 0 or false. Not for several threads.
Result<ReadArguments> readArguments(int argc, const char* const* argv, std::span<const FlagRule> rules,
                                    FlagSource source = FlagSource::CommandLine);

/// A line for each, under their headings.
std::string describeFlags(std::span<const FlagRule> rules, FlagSource source = FlagSource::CommandLine);

}  // namespace gesso
