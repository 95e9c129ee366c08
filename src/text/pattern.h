#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace otherwords {

// A regular expression in ICU's syntax, which is Perl's. For one thread.
class Pattern {
 public:
  // Throws a bad request that says where it is wrong.
  explicit Pattern(const std::string& expression);

  // Throws a bad request if the expression backtracks without end.
  [[nodiscard]] bool is_found_in(std::string_view text) const;
  // The same. Of each match, the first group that took part in it, or else all of it.
  [[nodiscard]] std::vector<std::string> captures_in(std::string_view text) const;

  struct Capture {
    std::string text;
    int start = 0;  // In code points.
  };

  // The same, with their places.
  [[nodiscard]] std::vector<Capture> placed_captures_in(std::string_view text) const;

 private:
  struct Matcher;

  void check(int status) const;

  std::string expression_;
  std::shared_ptr<Matcher> matcher_;
};

// The forms of these names are in name_rules.json, which the page reads too. A placeholder without values
// must be in capitals to be taken for one, so that markup in a prompt passes without remark.
[[nodiscard]] bool looks_like_placeholder(std::string_view name);
[[nodiscard]] bool is_server_name(std::string_view name);

}  // namespace otherwords
