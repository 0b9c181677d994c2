#include "canvas/trace/reader.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <istream>

#include "canvas/encoding/gzip.hpp"
#include "canvas/trace/compiler.hpp"
#include "system/file.hpp"

namespace gesso::trace {
namespace {

constexpr std::size_t maxDepth = 64;
constexpr std::size_t maxTokenBytes = 64 << 20;
constexpr std::size_t maxValuesInCall = 8'000'000;
constexpr std::size_t maxProgramBytes = 384 << 20;

/// Unzipping is many times quicker than parsing, so a pass that only counts refuses a bomb long before the parser
/// would.
bool unzipsOverLimit(std::span<const std::uint8_t> bytes) {
  constexpr std::size_t bestRatio = 1032;
  if (!isGzip(bytes) || bytes.size() < maxJsonBytes / bestRatio) return false;
  GzipReader gzip(bytes);
  std::vector<char> piece(1 << 16);
  std::size_t total = 0;
  while (const std::size_t size = gzip.read(piece)) {
    total += size;
    if (total > maxJsonBytes) return true;
  }
  return false;
}

/// Feeds the parser the file's text, unzipped if need be, and ends it early at a limit.
class LimitedText : public std::streambuf {
 public:
  explicit LimitedText(std::span<const std::uint8_t> bytes) : plain_(os::asText(bytes)) {
    if (isGzip(bytes)) gzip_.emplace(bytes);
  }

  /// The parser holds all that it has read since the last string or number, so that stretch needs its own limit.
  void markToken() { totalAtToken_ = total_; }
  const std::string& error() const { return error_; }

 private:
  int_type underflow() override {
    const std::size_t size = gzip_ ? gzip_->read(piece_) : plain_.copy(piece_.data(), piece_.size(), total_);
    total_ += size;
    if (gzip_ && !gzip_->error().empty()) error_ = gzip_->error();
    if (total_ - totalAtToken_ > maxTokenBytes) error_ = "has a string or a gap over the limit of 64 MiB";
    if (size == 0 || !error_.empty()) return traits_type::eof();
    setg(piece_.data(), piece_.data(), piece_.data() + size);
    return traits_type::to_int_type(piece_[0]);
  }

  std::string_view plain_;
  std::optional<GzipReader> gzip_;
  std::vector<char> piece_ = std::vector<char>(1 << 16);
  std::size_t total_ = 0;
  std::size_t totalAtToken_ = 0;
  std::string error_;
};

/// Follows the parser through the file. Each call, and each other value that matters, is gathered into a tree, used
/// and dropped. Every handler returns whether to go on.
class Reader final : public nlohmann::json::json_sax_t {
 public:
  Reader(LimitedText& text, Program& program) : text_(text), program_(program), compiler_(program) {}

  bool null() override { return scalar(JsonType::Null, 0); }
  bool boolean(bool value) override { return scalar(JsonType::Boolean, value); }
  bool number_integer(number_integer_t value) override { return number(static_cast<double>(value)); }
  bool number_unsigned(number_unsigned_t value) override { return number(static_cast<double>(value)); }
  bool number_float(number_float_t value, const string_t&) override { return number(value); }
  bool binary(binary_t&) override { return false; }
  bool start_object(std::size_t) override { return open(JsonType::Object); }
  bool start_array(std::size_t) override { return open(JsonType::Array); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool string(string_t& value) override {
    text_.markToken();
    if (!begin(JsonType::String)) return false;
    if (isGathering()) {
      tree_.nodes.back().text = {static_cast<std::uint32_t>(tree_.strings.size()),
                                 static_cast<std::uint32_t>(value.size())};
      tree_.strings += value;
    }
    return end();
  }

  bool key(string_t& name) override {
    if (depth_ > 1) return string(name);
    text_.markToken();
    field_ = static_cast<Field>(std::ranges::find(fieldNames, name) - std::begin(fieldNames));
    return field_ == Unknown || !std::exchange(seen_[field_], true) || fail(inQuotes(name) + " is given twice");
  }

  bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) override {
    return fail(describeJsonError(error.what()));
  }

  Result<JsonTree> finish() {
    if (!error_.empty()) return Error{error_};
    if (!seen_[Format]) return Error{notATrace};
    for (const Field field : {Version, Width, Height, Frames}) {
      if (!seen_[field]) return Error{inQuotes(fieldNames[field]) + " is missing"};
    }
    if (const Result<void> size = checkImageSize(width_, height_); !size)
      return Error{"the canvas of " + size.error().message};
    program_.width = static_cast<int>(width_);
    program_.height = static_cast<int>(height_);
    return std::move(images_);
  }

 private:
  enum Field { Format, Version, Width, Height, Images, Frames, Unknown };
  static constexpr std::string_view fieldNames[] = {"format", "version", "width", "height", "images", "frames"};
  static constexpr const char* notATrace = R"(is not a canvas trace: it does not have "format": "canvas-trace")";

  bool fail(std::string cause) {
    error_ = std::move(cause);
    return false;
  }

  /// How deep the values are that become trees.
  std::size_t treeDepth() const { return field_ == Frames ? 3 : 1; }
  bool isGathering() const { return field_ != Unknown && depth_ >= treeDepth(); }
  std::string place() const { return field_ == Frames ? compiler_.place() + ": " : ""; }

  bool begin(JsonType type) {
    if (depth_ == 0) return type == JsonType::Object || fail(notATrace);
    if (field_ == Unknown && ++ignoredValues_ > maxValuesInCall)
      return fail("is over the limit of 8,000,000 values under unknown keys");
    if (!isGathering()) {
      return field_ != Frames || type == JsonType::Array || fail(R"("frames" must be a list of lists of calls)");
    }
    if (tree_.nodes.size() == maxValuesInCall)
      return fail(place() + "is over the limit of 8,000,000 values in one call");
    tree_.nodes.push_back({type, static_cast<std::uint32_t>(tree_.nodes.size() + 1), {}});
    return true;
  }

  bool end() {
    if (field_ == Frames && depth_ == 2) compiler_.endFrame();
    if (field_ == Unknown || depth_ > treeDepth()) return true;
    if (depth_ == treeDepth() && !use(Json(tree_))) return false;
    tree_.nodes.clear();
    tree_.strings.clear();
    return program_.bytes() <= maxProgramBytes || fail(place() + "the calls are over the limit of 384 MiB in memory");
  }

  bool scalar(JsonType type, double value) {
    if (!begin(type)) return false;
    if (isGathering()) tree_.nodes.back().number = value;
    return end();
  }

  bool number(double value) {
    text_.markToken();
    return scalar(JsonType::Number, value);
  }

  bool open(JsonType type) {
    if (depth_ == maxDepth) return fail(place() + "is nested over the limit of 64 levels");
    openNodes_[depth_] = tree_.nodes.size();
    if (!begin(type)) return false;
    ++depth_;
    return true;
  }

  bool close() {
    --depth_;
    if (isGathering()) tree_.nodes[openNodes_[depth_]].end = tree_.nodes.size();
    return end();
  }

  bool use(Json value) {
    if (field_ == Frames) {
      const Result<void> added = compiler_.addCall(value);
      return added || fail(added.error().message);
    }
    if (field_ == Format) return value.text() == "canvas-trace" || fail(notATrace);
    if (field_ == Images) {
      if (!value.is(JsonType::Object) && !value.is(JsonType::Null)) return fail(R"("images" must be an object)");
      std::swap(images_, tree_);
      return true;
    }
    const double number = value.number();
    const bool isWhole = value.is(JsonType::Number) && number == std::floor(number) && std::abs(number) < 1e15;
    if (field_ == Version) {
      const char* const cause = R"(is not a canvas trace of "version": 1, the only version that gesso knows)";
      return (isWhole && number == 1) || fail(cause);
    }
    if (!isWhole) return fail(inQuotes(fieldNames[field_]) + " must be a whole number from 1 to 32,767");
    (field_ == Width ? width_ : height_) = static_cast<std::int64_t>(number);
    return true;
  }

  LimitedText& text_;
  Program& program_;
  Compiler compiler_;
  JsonTree tree_;
  JsonTree images_;
  std::array<std::size_t, maxDepth> openNodes_{};
  std::size_t depth_ = 0;
  std::size_t ignoredValues_ = 0;
  Field field_ = Unknown;
  std::array<bool, Unknown> seen_{};
  std::int64_t width_ = 0;
  std::int64_t height_ = 0;
  std::string error_;
};

}  // namespace

Result<JsonTree> readCalls(std::span<const std::uint8_t> bytes, Program& program) {
  const std::string_view start = os::asText(bytes);
  if (start.empty()) return Error{"is empty"};
  if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff")) return Error{"is UTF-16; save it as UTF-8"};
  if (bytes.size() > maxJsonBytes) return Error{"is over the size limit of 256 MiB"};
  if (unzipsOverLimit(bytes)) return Error{"is over the size limit of 256 MiB once unzipped"};
  LimitedText text(bytes);
  std::istream stream(&text);
  Reader reader(text, program);
  nlohmann::json::sax_parse(stream, &reader);
  if (!text.error().empty()) return Error{text.error()};
  return reader.finish();
}

}  // namespace gesso::trace
