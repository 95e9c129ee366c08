#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace otherwords {

// A regular expression in ICU's syntax, which is Perl's. For one thread.
class Pattern {
 public:
  // Throws a bad request that says where it is wrong.
  explicit Pattern(const std::string& expression);

  // Throws a bad request if the expression backtracks without end.
  [[nodiscard]] bool is_found_in(std::string_view text) const;

 private:
  struct Matcher;

  std::string expression_;
  std::shared_ptr<Matcher> matcher_;
};

}  // namespace otherwords
