#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace otherwords {

// The words that are spelled rightly: SCOWL's, in American and British spelling, and the user's own. It takes
// and gives the plain apostrophe.
class Dictionary {
 public:
  struct Near {
    std::string word;
    double distance = 0;  // In slips, of which a likely one, such as a doubled letter, counts less than 1.
  };

  enum class Change : std::uint8_t { agreement, number, form };

  struct Form {
    std::string_view word;
    Change change = Change::form;
  };

  // Each text has words parted by white space or commas. What follows a slash is left out, as Hunspell's
  // flags.
  explicit Dictionary(std::span<const std::string> own_lists);
  Dictionary(const Dictionary&) = delete;
  Dictionary& operator=(const Dictionary&) = delete;

  // Exactly so.
  [[nodiscard]] bool has(std::string_view word) const;
  // Also with a capital, in capitals, or as a possessive.
  [[nodiscard]] bool accepts(std::string_view word) const;
  [[nodiscard]] bool is_users(std::string_view word) const;
  // Whether only one of the two spellings of English has it.
  [[nodiscard]] static bool is_regional(std::string_view word);

  // Other words that may be offered, the nearest first. Letter case is no slip.
  [[nodiscard]] std::vector<Near> near(std::string_view word, double most_distance) const;

  // The other forms of a word in lower case, by WordNet.
  [[nodiscard]] static std::vector<Form> forms_of(std::string_view word);

 private:
  struct Entry {
    std::string_view word;
    std::uint32_t letters = 0;  // A bit for each that it has.
    char mark = '=';
  };

  struct Words {
    std::vector<Entry> entries;
    std::unordered_map<std::string_view, char> marks;
    std::unordered_multimap<std::string_view, std::string_view> families;  // From each form to its line.

    void add(std::string_view word, char mark);
  };

  [[nodiscard]] static const Words& built_in();

  std::deque<std::string> own_texts_;
  Words own_;
};

}  // namespace otherwords
