#include <gesso/state/state.hpp>

#include "state/named_visitor.hpp"

#include <unordered_map>

namespace gesso::detail {
namespace {

class Dumper final : public TextVisitor {
 public:
  std::string text;

 private:
  void line(std::string_view path, std::string_view value) override {
    text.append(path).append(" = ").append(value).append("\n");
  }
};

class Lister final : public TextVisitor {
 public:
  explicit Lister(StateView state) { state.walk(state.object, *this); }

  std::vector<std::pair<std::string, std::string>> lines;

 private:
  void line(std::string_view path, std::string_view value) override { lines.emplace_back(path, value); }
};

}  // namespace

std::string dump(StateView state) {
  Dumper dumper;
  state.walk(state.object, dumper);
  return std::move(dumper.text);
}

std::vector<FieldDifference> diff(StateView left, StateView right) {
  const std::string absent = "(absent)";
  const Lister leftList(left);
  const Lister rightList(right);
  std::unordered_map<std::string_view, const std::string*> unmatched;
  for (const auto& [path, value] : rightList.lines) unmatched.emplace(path, &value);

  std::vector<FieldDifference> differences;
  for (const auto& [path, value] : leftList.lines) {
    const auto match = unmatched.extract(path);
    const std::string& other = match ? *match.mapped() : absent;
    if (value != other) differences.push_back({path, value, other});
  }
  for (const auto& [path, value] : rightList.lines) {
    if (unmatched.contains(path)) differences.push_back({path, absent, value});
  }
  return differences;
}

}  // namespace gesso::detail
