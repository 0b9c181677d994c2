#include "engine/documents/document.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/parse_number.hpp"

namespace gesso::assets {

void fail(std::string_view place, std::string_view cause) {
  throw Error{std::string(place) + ": " + std::string(cause)};
}

void JsonBuilder::add(JsonType type, double number) {
  constexpr std::size_t maxValues = std::size_t{1} << 25;
  if (tree_.nodes.size() == maxValues) fail(path_, "is over the limit of 33,554,432 values");
  tree_.nodes.push_back({type, static_cast<std::uint32_t>(tree_.nodes.size() + 1), {number}});
}

void JsonBuilder::add(std::string_view text) {
  add(JsonType::String);
  tree_.nodes.back().text = {static_cast<std::uint32_t>(tree_.strings.size()), static_cast<std::uint32_t>(text.size())};
  tree_.strings += text;
}

void JsonBuilder::open(JsonType type) {
  if (open_.size() == 128) fail(path_, "is nested over the limit of 128 levels");
  open_.push_back(tree_.nodes.size());
  add(type);
}

void JsonBuilder::close() {
  tree_.nodes[open_.back()].end = tree_.nodes.size();
  open_.pop_back();
}

std::optional<double> numberIn(Json value) {
  return value.is(JsonType::Number) ? value.number() : parseNumber<double>(value.text());
}

Fields::Fields(Json object, std::string place) : object_(object), place_(std::move(place)) {
  if (!object.is(JsonType::Object)) fail(object ? "must be an object" : "is missing");
}

Fields Fields::member(std::string_view key) const { return inner(object_[key], inQuotes(key)); }

Json Fields::firstOf(std::string_view key) const {
  if (has(key) && !object_[key].is(JsonType::Array)) fail(inQuotes(key) + " must be a list");
  return object_[key].first();
}

std::string_view Fields::text(std::string_view key, std::string_view otherwise) const {
  if (!has(key)) return otherwise;
  if (!object_[key].is(JsonType::String)) fail(inQuotes(key) + " must be a string");
  return object_[key].text();
}

bool Fields::flag(std::string_view key, bool otherwise) const {
  if (!has(key)) return otherwise;
  const Json value = object_[key];
  if (value.is(JsonType::Boolean)) return value.number() != 0;
  if (value.text() == "true" || value.text() == "false") return value.text() == "true";
  const std::optional<double> number = numberIn(value);
  if (!number) fail(inQuotes(key) + " must be true or false");
  return *number != 0;
}

double Fields::number(std::string_view key, std::optional<double> otherwise) const {
  if (!has(key) && !otherwise) fail(inQuotes(key) + " is missing");
  const std::optional<double> number = has(key) ? numberIn(object_[key]) : otherwise;
  if (!number || std::abs(*number) > maxNumber) fail(inQuotes(key) + " must be a number within 1,000,000,000 of 0");
  return *number;
}

int Fields::integer(std::string_view key, int least, int most, std::optional<int> otherwise) const {
  if (!has(key) && !otherwise) fail(inQuotes(key) + " is missing");
  if (!has(key)) return *otherwise;
  const std::optional<double> number = numberIn(object_[key]);
  if (!number || *number < least || *number > most || *number != std::floor(*number)) {
    fail(inQuotes(key) + " must be a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return static_cast<int>(*number);
}

int Fields::choice(std::string_view key, std::initializer_list<std::string_view> words) const {
  const std::string_view word = text(key);
  if (word.empty()) return 0;
  const auto found = std::ranges::find(words, word);
  if (found != words.end()) return static_cast<int>(found - words.begin());
  std::string known;
  for (const std::string_view each : words) known += (known.empty() ? "" : ", ") + std::string(each);
  fail(inQuotes(key) + " is " + inQuotes(word) + ", which is not one of: " + known);
}

}  // namespace gesso::assets
