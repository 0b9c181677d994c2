#include "runner/arguments.hpp"

#include <gesso/base/version.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace gesso {
namespace {

/// Without CLI11's notes on which flags exclude which.
class PlainHelp final : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_items_expected_max() == 0 ? "" : " " + option->get_type_name();
  }
};

CLI::Option* addOption(CLI::App& app, const FlagRule& rule) {
  if (rule.placeholder.empty()) return app.add_flag_callback(rule.name, [&] { rule.accept("true"); }, rule.help);
  // CLI11's own numbers would accept "010" as 8, "-1" as unsigned, and "nan".
  const auto store = [&](const CLI::results_t& texts) {
    if (rule.accept(texts.back())) return true;
    throw CLI::ValidationError(rule.refusal(texts.back()));
  };
  return app.add_option(rule.name, store, rule.help)->type_name(rule.placeholder)->take_last();
}

}  // namespace

Result<std::string> readArguments(int argc, const char* const* argv, std::span<const FlagRule> rules,
                                  const std::string& title) {
  CLI::App app(title + ", made with gesso");
  app.formatter(std::make_shared<PlainHelp>());
  app.get_formatter()->column_width(22);
  app.footer(
      "In the window: F11 full screen, F3 overlay, F4 its next page, F6 pause, F7 slow motion.\n"
      "While paused: , and . go a step back and forward; [ and ] go a second.");
  app.set_version_flag("--version", title + " (gesso " + version() + ")", "Print the version and exit");
  for (const FlagRule& rule : rules) addOption(app, rule)->group(rule.heading);
  for (const FlagRule& rule : rules) {
    if (rule.excludesReplay) app.get_option(rule.name)->excludes("--replay");
  }
  try {
    if (argc > 0) app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return app.help();
  } catch (const CLI::CallForVersion& reply) {
    return std::string(reply.what()) + "\n";
  } catch (const CLI::ExtrasError&) {
    // CLI11's own message lists them backwards.
    const std::string first = app.remaining().front();
    return Error{(first.starts_with('-') ? "there is no flag " : "unexpected argument ") + first};
  } catch (const CLI::ParseError& error) {
    return Error{error.what()};
  }
  return std::string();
}

}  // namespace gesso
