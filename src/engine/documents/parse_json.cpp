#include <nlohmann/json.hpp>

#include "engine/documents/document.hpp"
#include "system/file.hpp"

namespace gesso::assets {
namespace {

class Parser final : public nlohmann::json::json_sax_t {
 public:
  Parser(JsonBuilder& builder, std::string_view path) : builder_(builder), path_(path) {}

  bool null() override { return builder_.add(JsonType::Null), true; }
  bool boolean(bool value) override { return builder_.add(JsonType::Boolean, value), true; }
  bool number_integer(number_integer_t value) override { return number(static_cast<double>(value)); }
  bool number_unsigned(number_unsigned_t value) override { return number(static_cast<double>(value)); }
  bool number_float(number_float_t value, const string_t&) override { return number(value); }
  bool string(string_t& value) override { return builder_.add(value), true; }
  bool key(string_t& name) override { return string(name); }
  bool binary(binary_t&) override { return false; }
  bool start_object(std::size_t) override { return builder_.open(JsonType::Object), true; }
  bool start_array(std::size_t) override { return builder_.open(JsonType::Array), true; }
  bool end_object() override { return builder_.close(), true; }
  bool end_array() override { return builder_.close(), true; }
  bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) override {
    fail(path_, describeJsonError(error.what()));
  }

 private:
  bool number(double value) { return builder_.add(JsonType::Number, value), true; }

  JsonBuilder& builder_;
  std::string_view path_;
};

}  // namespace

JsonTree parseJson(std::span<const std::uint8_t> bytes, std::string_view path) {
  const std::string_view text = os::asText(bytes);
  if (text.empty()) fail(path, "is empty");
  if (text.size() > maxDocumentBytes) fail(path, "is over the size limit of 128 MiB");
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) fail(path, "is UTF-16; save it as UTF-8");
  JsonBuilder builder(path);
  Parser parser(builder, path);
  nlohmann::json::sax_parse(text, &parser);
  return builder.finish();
}

}  // namespace gesso::assets
