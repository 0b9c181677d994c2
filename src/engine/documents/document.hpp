#pragma once

// What the readers of maps and sheets share. Inside them a fault is thrown as an `Error`; `catchError` is the way out.

#include <gesso/sim/core/result.hpp>

#include <span>

#include "canvas/encoding/json_tree.hpp"

namespace gesso::assets {

inline constexpr std::size_t maxDocumentBytes = 128 << 20;
/// No coordinate or other number in a document is further from 0.
inline constexpr int maxNumber = 1'000'000'000;

[[noreturn]] void fail(std::string_view place, std::string_view cause);

template <typename Read>
auto catchError(const Read& read) -> Result<decltype(read())> {
  try {
    return read();
  } catch (const Error& error) {
    return error;
  }
}

/// Makes a tree in document order, within the limits on nesting and size. An object takes keys and values by turns.
class JsonBuilder {
 public:
  explicit JsonBuilder(std::string_view path) : path_(path) {}

  void add(JsonType type, double number = 0);
  void add(std::string_view text);
  void open(JsonType type);
  void close();
  JsonTree finish() { return std::move(tree_); }

 private:
  std::string_view path_;
  JsonTree tree_;
  std::vector<std::size_t> open_;
};

JsonTree parseJson(std::span<const std::uint8_t> bytes, std::string_view path);

/// A JSON object, and its place for messages. A number or a flag may be written as a string; null counts as absent.
class Fields {
 public:
  Fields(Json object, std::string place);

  const std::string& place() const { return place_; }
  [[noreturn]] void fail(std::string_view cause) const { assets::fail(place_, cause); }
  /// `value`, which must be an object, at a place within this one.
  Fields inner(Json value, std::string_view what) const { return {value, place_ + ": " + std::string(what)}; }
  Fields member(std::string_view key) const;

  Json json() const { return object_; }
  Json operator[](std::string_view key) const { return object_[key]; }
  bool has(std::string_view key) const { return object_[key].type() > JsonType::Null; }
  /// The first element of a list, which may be absent.
  Json firstOf(std::string_view key) const;
  std::string_view text(std::string_view key, std::string_view otherwise = {}) const;
  bool flag(std::string_view key, bool otherwise = false) const;
  // Without `otherwise`, the field is required.
  double number(std::string_view key, std::optional<double> otherwise = {}) const;
  int integer(std::string_view key, int least, int most, std::optional<int> otherwise = {}) const;
  /// The index of the field's word among `words`; 0 if it is absent.
  int choice(std::string_view key, std::initializer_list<std::string_view> words) const;

 private:
  Json object_;
  std::string place_;
};

/// The value of a number, or of a string that spells one.
std::optional<double> numberIn(Json value);

}  // namespace gesso::assets
