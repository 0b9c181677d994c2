#pragma once

#include <gesso/state/visitor.hpp>

#include <vector>

namespace gesso::detail {

/// A visitor that knows the path of the value that it is at, such as "enemies[2].position.x".
class NamedVisitor : public StateVisitor {
 public:
  NamedVisitor() { named = true; }

  void enterField(std::string_view names, std::size_t index) override;
  void enterItem(std::size_t index) override;
  void leave() override;

 protected:
  std::string_view path() const { return path_.empty() ? std::string_view("value") : path_; }

 private:
  std::string path_;
  std::vector<std::size_t> outerLengths_;
};

/// A visitor that is handed each value as text.
class TextVisitor : public NamedVisitor {
 public:
  void value(bool& value) final;
  void value(std::int64_t& value) final;
  void value(std::uint64_t& value) final;
  void value(float& value) final;
  void value(double& value) final;
  void value(std::string& value) final;

 protected:
  virtual void line(std::string_view path, std::string_view value) = 0;
  /// Lets a visitor that needs only some lines save the cost of the others.
  virtual bool skipLine() { return false; }

 private:
  template <typename T>
  void number(T value);
};

}  // namespace gesso::detail
