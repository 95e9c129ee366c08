#include "samples/graph/language.h"

#include <string_view>

#include "text/english.h"
#include "text/units.h"

namespace otherwords {

bool looks_english(const SampleCondition& condition) {
  constexpr int enough_words = 5000;
  constexpr int shortest_sentence = 4;
  int words = 0;
  int foreign = 0;
  int in_sentences = 0;
  int stop_words = 0;
  for (const Output& output : condition.outputs) {
    if (words > enough_words) break;
    int own = 0;
    int own_stop_words = 0;
    std::size_t begin = 0;
    for (const std::size_t end : word_ends(output.text)) {
      const std::string key = matching_key(std::string_view(output.text).substr(begin, end - begin));
      begin = end;
      if (!has_letter(key)) continue;
      ++own;
      foreign += has_non_latin_letter(key) ? 1 : 0;
      own_stop_words += english::stop_words().contains(key) ? 1 : 0;
    }
    words += own;
    if (own < shortest_sentence) continue;
    in_sentences += own;
    stop_words += own_stop_words;
  }
  // English prose has about 40% of stop words and a haiku 20%; other languages have a few by chance.
  return foreign * 5 <= words && (in_sentences < 12 || stop_words * 9 >= in_sentences);
}

}  // namespace otherwords
