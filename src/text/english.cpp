#include "text/english.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <sstream>

namespace otherwords::english {
namespace {

WordSet words_of(const std::string& text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

bool negates(std::string_view negative, std::string_view plain) {
  constexpr std::array<std::string_view, 9> prefixes{"un",  "in",  "im",   "il",   "ir",
                                                     "dis", "non", "non ", "anti "};
  if (negative.ends_with(plain) &&
      std::ranges::count(prefixes, negative.substr(0, negative.size() - plain.size())) > 0) {
    return true;
  }
  if (plain.ends_with("ful")) plain.remove_suffix(3);
  return negative.starts_with(plain) && negative.substr(plain.size()) == "less";
}

}  // namespace

const WordSet& stop_words() {
  static const WordSet words = words_of(
      "a an the this that these those some any each every either neither no all both such another other "
      "i me my mine myself we us our ours ourselves you your yours yourself he him his himself she her hers "
      "herself it its itself they them their theirs themselves who whom whose which what when where why how "
      "am is are was were be been being have has had having do does did will would shall should can could "
      "may "
      "might must i'm i've i'll i'd you're you've you'll we're we've they're they've he's she's it's that's "
      "there's isn't aren't wasn't weren't don't doesn't didn't can't won't "
      "about above across after against along among around as at before behind below between beyond by down "
      "during for from in into of off on onto out over through to toward towards under until up upon with "
      "within without and but or nor so yet if because although though while than then not also just only "
      "very "
      "too there here");
  return words;
}

bool is_negation(std::string_view word) {
  static const WordSet words =
      words_of("no not never none nothing nobody nowhere neither nor cannot without");
  return words.contains(word) || word.ends_with("n't");
}

Gender gender_of(std::string_view word) {
  static const WordSet feminine = words_of(
      "she her hers herself woman women girl girls female females lady ladies mother mothers mom mum "
      "daughter "
      "daughters sister sisters wife wives aunt niece grandmother girlfriend queen queens princess empress "
      "goddess goddesses actress waitress heroine mrs ms madam");
  static const WordSet masculine = words_of(
      "he him his himself man men boy boys male males gentleman gentlemen father fathers dad son sons "
      "brother "
      "brothers husband husbands uncle nephew grandfather boyfriend king kings prince emperor god gods mr "
      "sir");
  word = word.substr(0, word.find('\''));
  if (feminine.contains(word)) return Gender::feminine;
  return masculine.contains(word) ? Gender::masculine : Gender::none;
}

bool is_stage_business(std::string_view word) {
  static const WordSet words = words_of(
      "said asked replied murmured exclaimed whispered voice nodded nodding smile smiled smiling grinned "
      "laughed "
      "chuckled shrugged sighed frowned glanced gaze eyes tears heart breath shiver spine raced racing "
      "pounded pounding "
      "swelled swelling trembling hesitated paused");
  return words.contains(word);
}

bool is_number_word(std::string_view word) {
  static const WordSet words = words_of(
      "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
      "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred hundreds "
      "thousand thousands million millions billion billions trillion dozen half twice first second third "
      "fourth "
      "fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth "
      "seventeenth eighteenth nineteenth twentieth");
  return words.contains(word);
}

std::vector<std::string> possible_bases(std::string_view word) {
  static const WordSet irregular = words_of(
      "arose:arise ate:eat began:begin begun:begin best:good better:good bought:buy broke:break "
      "broken:break brought:bring built:build came:come caught:catch children:child did:do drew:draw "
      "dying:die fallen:fall fell:fall fled:flee forbade:forbid forbidden:forbid forgot:forget "
      "forgotten:forget found:find froze:freeze frozen:freeze gave:give given:give gone:go got:get "
      "grew:grow grown:grow held:hold hid:hide hidden:hide kept:keep knew:know known:know lain:lie "
      "lay:lie led:lead left:leave lent:lend lost:lose lying:lie made:make paid:pay ran:run risen:rise "
      "rose:rise sank:sink sat:sit sent:send shown:show shrank:shrink shrunk:shrink slept:sleep "
      "sold:sell spent:spend spoke:speak stood:stand sunk:sink taken:take taught:teach took:take "
      "went:go wept:weep woke:wake woken:wake won:win worse:bad worst:bad wrote:write ");
  constexpr std::array<std::pair<std::string_view, std::string_view>, 19> endings{{{"'s", ""},
                                                                                   {"s", ""},
                                                                                   {"es", ""},
                                                                                   {"ies", "y"},
                                                                                   {"ed", ""},
                                                                                   {"ed", "e"},
                                                                                   {"ied", "y"},
                                                                                   {"ing", ""},
                                                                                   {"ing", "e"},
                                                                                   {"er", ""},
                                                                                   {"er", "e"},
                                                                                   {"ier", "y"},
                                                                                   {"est", ""},
                                                                                   {"est", "e"},
                                                                                   {"iest", "y"},
                                                                                   {"ly", ""},
                                                                                   {"ly", "le"},
                                                                                   {"ily", "y"},
                                                                                   {"ness", ""}}};
  std::vector<std::string> bases{std::string(word)};
  const std::string listed = bases.front() + ':';
  if (const auto entry = irregular.lower_bound(listed);
      entry != irregular.end() && entry->starts_with(listed))
    bases.push_back(entry->substr(listed.size()));
  for (const auto& [ending, base_ending] : endings) {
    if (!word.ends_with(ending) || word.size() < ending.size() + 2) continue;
    const std::string stem(word.substr(0, word.size() - ending.size()));
    bases.push_back(stem + std::string(base_ending));
    if (base_ending.empty() && stem.back() == stem[stem.size() - 2])
      bases.push_back(stem.substr(0, stem.size() - 1));
  }
  return bases;
}

bool are_opposites_by_affix(std::string_view a, std::string_view b) { return negates(a, b) || negates(b, a); }

}  // namespace otherwords::english
