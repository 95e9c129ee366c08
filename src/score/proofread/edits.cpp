#include "score/proofread/edits.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "text/english.h"
#include "text/letter_case.h"
#include "text/units.h"

namespace otherwords {
namespace {

using Group = std::vector<std::string_view>;

// These closed classes were written by a language model for this project.
const Group articles = names_in("the, a, an");
const Group prepositions =
    names_in("of, in, to, for, on, with, at, by, from, about, into, as, during, through");
const Group small_words = names_in("is, are, be, it, that, and, have, they, who, there, was, will");

std::vector<Group> groups_in(std::initializer_list<std::string_view> lists) {
  std::vector<Group> groups(lists.size());
  std::ranges::transform(lists, groups.begin(), names_in);
  return groups;
}

const std::vector<Group> agreeing =
    groups_in({"am, is, are", "was, were", "has, have", "does, do", "isn't, aren't", "wasn't, weren't",
               "hasn't, haven't", "doesn't, don't", "this, these", "that, those"});

// Words that sound alike or mean nearly the same, and are not one slip apart.
const std::vector<Group> confusable = groups_in({"there, their, they're",
                                                 "your, you're",
                                                 "you, your",
                                                 "they, their",
                                                 "whose, who's",
                                                 "to, too, two",
                                                 "of, have",
                                                 "then, than",
                                                 "were, where, we're",
                                                 "affect, effect",
                                                 "affects, effects",
                                                 "affected, effected",
                                                 "accept, except",
                                                 "lose, loose",
                                                 "losing, loosing",
                                                 "weather, whether",
                                                 "principal, principle",
                                                 "know, no",
                                                 "knew, new",
                                                 "right, write",
                                                 "hear, here",
                                                 "piece, peace",
                                                 "threw, through, though, thought",
                                                 "past, passed",
                                                 "buy, by",
                                                 "one, won",
                                                 "hole, whole",
                                                 "which, witch",
                                                 "week, weak",
                                                 "advice, advise",
                                                 "life, live",
                                                 "lifes, lives",
                                                 "live, leave",
                                                 "quiet, quite",
                                                 "brake, break",
                                                 "sight, site, cite",
                                                 "aloud, allowed",
                                                 "led, lead",
                                                 "chose, choose",
                                                 "much, many",
                                                 "less, fewer",
                                                 "other, another",
                                                 "good, well",
                                                 "who, which",
                                                 "what, that",
                                                 "I, me",
                                                 "he, him",
                                                 "she, her",
                                                 "they, them",
                                                 "we, us",
                                                 "belief, believe",
                                                 "proof, prove",
                                                 "breath, breathe",
                                                 "being, been"});

// Words that mean the same in some languages. Either is often right, so these need more evidence.
const std::vector<Group> alike_in_meaning =
    groups_in({"amount, number",    "person, persons, peoples, people",
               "make, do",          "makes, does",
               "made, did, done",   "making, doing",
               "say, tell",         "said, told",
               "few, little",       "rise, raise",
               "rose, raised",      "rising, raising",
               "most, almost",      "so, such",
               "since, for",        "learn, teach",
               "despite, although", "lend, borrow",
               "during, while",     "between, among",
               "job, work",         "as, like",
               "high, tall",        "that, which",
               "that, than"});

// Endings that make one part of speech of another, as in "different" and "difference".
const std::vector<Group> word_endings =
    groups_in({"ent, ence, ency", "ant, ance", "y, ic, ical", "e, ion, ation, ive, al, ous, ity",
               "t, tion, tive", "de, sion", "ble, bility", "y, iness"});
const Group added_endings = names_in("al, ment, ful, ness, ity, ous, y, ive, ion, ation, ance, ence, er");

// These link a sentence to the last, and are set off by a comma.
const Group linking_openings = names_in(
    "However, Therefore, Moreover, Furthermore, Nevertheless, Consequently, Meanwhile, Otherwise, Firstly, "
    "Secondly, "
    "Thirdly, Finally, Lastly, Overall, Unfortunately, Fortunately, Additionally, Similarly, For example, "
    "For instance, "
    "In addition, In conclusion, In contrast, In fact, In other words, In my opinion, As a result, On the "
    "one hand, "
    "On the other hand, On the contrary, First of all, To sum up");

bool is_in(const Group& group, std::string_view word) { return std::ranges::count(group, word) > 0; }

std::string plainly(std::string_view word) { return boost::replace_all_copy(std::string(word), "’", "'"); }

bool follows_a_stop(const ProofPassage& passage, std::size_t index, const Dictionary& dictionary) {
  if (index == 0) return false;
  const Chunk& before = passage.chunks[index - 1];
  const std::string_view word = passage.at(before.word);
  const std::string_view marks = passage.at({before.word.end, before.whole.end});
  // After an abbreviation, the sentence goes on.
  return before.is_plain && (marks == "." || marks == "?" || marks == "!") && word.size() > 1 &&
         word != "etc" && word != "vs" && dictionary.has(word) && !begins_with_capital(word);
}

// Collects the edits of one word, written as it is.
class WordEdits {
 public:
  WordEdits(const ProofPassage& passage, std::size_t index, ByteRange range, const Dictionary& dictionary)
      : passage_(&passage),
        dictionary_(&dictionary),
        index_(index),
        range_(range),
        typed_(plainly(passage.at(range))),
        word_(typed_ == "I" ? typed_ : in_lower_case(typed_)),
        opens_(passage.chunks[index].opens_sentence && range.begin == passage.chunks[index].word.begin) {}

  void add_spellings() {
    constexpr std::size_t most_tried = 14;
    const EditRule rule = begins_with_capital(typed_) ? EditRule::misspelled_opening : EditRule::misspelling;
    // A long word is seldom near another by chance.
    const double weight = std::min(1.0, 6 / static_cast<double>(word_.size()));
    const double most =
        word_.size() <= 4 ? 1.6 : std::min(1.0 + (0.2 * static_cast<double>(word_.size())), 3.0);
    const std::vector<Dictionary::Near> near = dictionary_->near(word_, most);
    for (const auto& [other, distance] : std::span(near).first(std::min(near.size(), most_tried))) {
      // A name is offered only for itself in lower case, or nearly so.
      if (distance <= near.front().distance + 1.2 && (distance <= 1 || !begins_with_capital(other)) &&
          (distance == 0 || other == capitalized(in_lower_case(other)) || other == in_lower_case(other)))
        replace(other, rule, distance * weight);
    }
    if (word_.ends_with('s') && dictionary_->has(word_.substr(0, word_.size() - 1)))
      replace(word_.substr(0, word_.size() - 1) + "'s", rule, 0.4);
    // As in "childs" and "buyed".
    for (const std::string& base : english::possible_bases(word_)) {
      for (const Dictionary::Form& form : Dictionary::forms_of(base)) replace(form.word, rule, 1.2);
    }
    add_splits(rule);
  }

  void add_replacements() {
    for (const auto& [groups, rule] :
         {std::pair(&agreeing, EditRule::agreement), std::pair(&confusable, EditRule::confusable),
          std::pair(&alike_in_meaning, EditRule::word_choice)}) {
      for (const Group& group : *groups)
        if (is_in(group, word_)) replace_with_each(group, rule);
    }
    if (word_ == "a" || word_ == "an") replace(word_ == "a" ? "an" : "a", EditRule::a_or_an);
    if (is_in(articles, word_)) replace_with_each(articles, EditRule::article);
    if (is_in(prepositions, word_)) replace_with_each(prepositions, EditRule::preposition);
    if (!opens_ && dictionary_->has(capitalized(word_))) replace(capitalized(word_), EditRule::capital);
    add_apostrophes();
    add_forms();
    add_other_parts_of_speech();
    if (word_.size() > 2 && !Dictionary::is_regional(word_)) {
      for (const auto& [other, distance] : dictionary_->near(word_, 1.1)) {
        if (!begins_with_capital(other) && !Dictionary::is_regional(other) && !is_other_past(other))
          replace(other, EditRule::near_word);
      }
    }
    if (word_.size() > 3) add_splits(EditRule::split);
  }

  void add_opening_capital() {
    if (word_ == "i" || word_.starts_with("i'") || opens_ || follows_a_stop(*passage_, index_, *dictionary_))
      replace(capitalized(word_), EditRule::opening_capital);
  }

  // With the next word, from which only a space parts it.
  void add_with_next(const Chunk& next) {
    const std::string following = plainly(passage_->at(next.word));
    if (following == word_) return edits.push_back({{range_.end, next.word.end}, "", EditRule::doubled_word});
    if (dictionary_->has(word_ + following) && following != "not")
      add({range_.begin, next.word.end}, word_ + following, EditRule::join);
    if (opens_ || index_ == 0 || range_.begin != passage_->chunks[index_].whole.begin) return;
    // Two names would run together.
    if (begins_with_capital(following) &&
        begins_with_capital(passage_->at(passage_->chunks[index_ - 1].word)))
      return;
    for (const auto& [group, rule] : {std::pair(&articles, EditRule::extra_article),
                                      std::pair(&prepositions, EditRule::extra_preposition),
                                      std::pair(&small_words, EditRule::extra_word)})
      if (is_in(*group, word_)) edits.push_back({{range_.begin, next.word.begin}, "", rule});
  }

  std::vector<Edit> edits;

 private:
  // As "learnt" is of "learned".
  [[nodiscard]] bool is_other_past(std::string_view other) const {
    return (word_.ends_with('t') && other.ends_with("ed")) ||
           (word_.ends_with("ed") && other.ends_with('t')) ||
           (word_.ends_with("ward") || word_.ends_with("wards"));
  }

  void add(ByteRange range, std::string_view other, EditRule rule, double slips = 0) {
    std::string text(other);
    if (begins_with_capital(typed_) && (word_ != "I" || opens_)) text = capitalized(text);
    if (passage_->text.find("’") != std::string::npos) text = boost::replace_all_copy(text, "'", "’");
    const auto is_same = [&](const Edit& each) { return each.range == range && each.replacement == text; };
    if (text != passage_->at(range) && std::ranges::none_of(edits, is_same))
      edits.push_back({range, std::move(text), rule, slips});
  }

  void replace(std::string_view other, EditRule rule, double slips = 0) { add(range_, other, rule, slips); }

  void replace_with_each(const Group& group, EditRule rule) {
    for (const std::string_view other : group)
      if (dictionary_->accepts(other)) replace(other, rule);
  }

  void add_forms() {
    constexpr std::array rules{EditRule::agreement, EditRule::number, EditRule::verb_form};
    // Their forms are among the groups, and WordNet has "is" as the plural of "i".
    if (word_.size() < 3 && word_ != "go" && word_ != "be" && word_ != "do") return;
    for (const auto& [other, change] : Dictionary::forms_of(word_)) {
      const bool is_respelling = (Dictionary::is_regional(word_) && Dictionary::is_regional(other) &&
                                  word_.back() == other.back()) ||
                                 is_other_past(other);
      if (!is_respelling) replace(other, rules[static_cast<std::size_t>(change)]);
    }
  }

  void add_other_parts_of_speech() {
    constexpr std::size_t shortest_stem = 4;
    const auto exchange = [&](std::string_view ending, std::string_view other) {
      if (!word_.ends_with(ending) || word_.size() < ending.size() + shortest_stem) return;
      const std::string form = word_.substr(0, word_.size() - ending.size()).append(other);
      if (dictionary_->has(form) && !Dictionary::is_regional(form)) replace(form, EditRule::word_form);
    };
    for (const Group& group : word_endings) {
      for (const std::string_view ending : group)
        for (const std::string_view other : group) exchange(ending, other);
    }
    for (const std::string_view ending : added_endings) {
      exchange("", ending);
      exchange(ending, "");
    }
  }

  void add_apostrophes() {
    const std::string bare = boost::replace_all_copy(word_, "'", "");
    if (bare != word_ && dictionary_->has(bare))
      replace(bare, bare == "its" || !word_.ends_with("'s") ? EditRule::apostrophe : EditRule::possessive);
    for (std::size_t at = 1; bare == word_ && at < word_.size(); ++at) {
      const std::string marked = word_.substr(0, at) + "'" + word_.substr(at);
      if (dictionary_->has(marked) || marked == "it's" || marked == "let's")
        replace(marked, EditRule::apostrophe);
    }
    const bool is_plural = std::ranges::count(Dictionary::forms_of(word_), Dictionary::Change::number,
                                              &Dictionary::Form::change) > 0;
    if (bare == word_ && word_.ends_with('s') && is_plural &&
        dictionary_->has(word_.substr(0, word_.size() - 1)))
      replace(word_.substr(0, word_.size() - 1) + "'s", EditRule::possessive);
  }

  void add_splits(EditRule rule) {
    const auto is_word = [&](const std::string& part) {
      return dictionary_->has(part) && (part.size() > 2 || english::stop_words().contains(part));
    };
    for (std::size_t at = 1; at < word_.size(); ++at) {
      const std::string first = word_.substr(0, at);
      const std::string second = word_.substr(at);
      // A word that the dictionary has is split only beside a small one, as "everyday" is not from
      // "football".
      const bool has_small_word =
          english::stop_words().contains(first) || english::stop_words().contains(second);
      if (!is_word(first) || !is_word(second) || (rule == EditRule::split && !has_small_word)) continue;
      const double slips = has_small_word ? 0.5 : 1;
      replace(first + " " + second, rule, rule == EditRule::split ? 0 : slips);
    }
  }

  const ProofPassage* passage_;
  const Dictionary* dictionary_;
  std::size_t index_;
  ByteRange range_;
  std::string typed_;
  std::string word_;  // In lower case.
  bool opens_;
};

// Between its hyphens, and between any marks that lack their space.
std::vector<ByteRange> parts_of(const ProofPassage& passage, const Chunk& chunk) {
  std::vector<ByteRange> parts;
  for (std::size_t begin = chunk.word.begin; begin < chunk.word.end; begin = parts.back().end + 1)
    parts.push_back({begin, std::min(passage.text.find_first_of("-,;.", begin), chunk.word.end)});
  return parts;
}

void add_gap_edits(const ProofPassage& passage, const Chunk& chunk, const Chunk& next,
                   std::vector<Edit>& edits) {
  const std::string_view marks = passage.at({chunk.word.end, chunk.whole.end});
  if (marks.empty() &&
      is_in(linking_openings, passage.at({passage.chunks.front().word.begin, chunk.word.end}))) {
    edits.push_back({chunk.word, std::string(passage.at(chunk.word)) + ",", EditRule::opening_comma});
  } else if (marks.empty()) {
    edits.push_back({{chunk.word.end, chunk.word.end}, ",", EditRule::missing_comma});
  }
  if (marks == ",") edits.push_back({{chunk.word.end, chunk.whole.end}, "", EditRule::extra_comma});
  if (!marks.empty() && marks != ",") return;
  for (const auto& [group, rule] : {std::pair(&articles, EditRule::missing_article),
                                    std::pair(&prepositions, EditRule::missing_preposition),
                                    std::pair(&small_words, EditRule::missing_word)}) {
    for (const std::string_view word : *group)
      edits.push_back({{next.whole.begin, next.whole.begin}, std::string(word) + " ", rule});
  }
}

}  // namespace

bool is_open_to_edits(const ProofPassage& passage, std::size_t chunk, const Dictionary& dictionary) {
  const Chunk& own = passage.chunks[chunk];
  const std::string word = plainly(passage.at(own.word));
  if (!own.is_plain || has_non_latin_letter(word) || dictionary.is_users(word)) return false;
  if (!begins_with_capital(word) || word == "I" || word.starts_with("I'")) return true;
  // A capital says nothing at a sentence's start, unless the next word has one too.
  const bool goes_on = chunk + 1 < passage.chunks.size() && own.word.end == own.whole.end &&
                       begins_with_capital(passage.at(passage.chunks[chunk + 1].word));
  return own.opens_sentence &&
         (dictionary.has(in_lower_case(word)) || (!dictionary.accepts(word) && !goes_on));
}

std::vector<Edit> spelling_edits(const ProofPassage& passage, std::size_t chunk,
                                 const Dictionary& dictionary) {
  if (!is_open_to_edits(passage, chunk, dictionary)) return {};
  std::vector<Edit> edits;
  const std::vector<ByteRange> parts = parts_of(passage, passage.chunks[chunk]);
  for (const ByteRange& part : parts) {
    const std::string word = plainly(passage.at(part));
    const bool is_first = &part == parts.data();
    if (!is_first && passage.text[part.begin - 1] != '-')
      edits.push_back({{part.begin, part.begin}, " ", EditRule::split});
    WordEdits own(passage, chunk, part, dictionary);
    const bool is_known = dictionary.accepts(word);
    if (is_known && is_first) own.add_opening_capital();
    // Beside a hyphen, a few letters are a prefix or the like.
    if (!is_known && (is_first || !begins_with_capital(word)) && word.size() >= (parts.size() > 1 ? 5 : 2))
      own.add_spellings();
    std::ranges::move(own.edits, std::back_inserter(edits));
  }
  return edits;
}

std::vector<Edit> grammar_edits(const ProofPassage& passage, std::size_t chunk,
                                const Dictionary& dictionary) {
  const Chunk& own = passage.chunks[chunk];
  if (!own.is_plain) return {};
  const Chunk* next = chunk + 1 < passage.chunks.size() && passage.chunks[chunk + 1].is_plain
                          ? &passage.chunks[chunk + 1]
                          : nullptr;
  WordEdits word(passage, chunk, own.word, dictionary);
  if (is_open_to_edits(passage, chunk, dictionary)) {
    const bool is_known = dictionary.accepts(plainly(passage.at(own.word)));
    if (is_known) word.add_replacements();
    if (next != nullptr && passage.at({own.word.end, next->word.begin}) == " ") word.add_with_next(*next);
  }
  // Nothing goes between the words of a name.
  const bool is_in_name = next != nullptr && !own.opens_sentence &&
                          begins_with_capital(passage.at(own.word)) &&
                          begins_with_capital(passage.at(next->word)) && passage.at(next->word) != "I";
  if (next != nullptr && !is_in_name) add_gap_edits(passage, own, *next, word.edits);
  return std::move(word.edits);
}

bool repeats_on_purpose(const ProofPassage& passage) {
  std::size_t repeats = 0;
  for (std::size_t i = 1; i < passage.chunks.size(); ++i) {
    const std::string_view word = passage.at(passage.chunks[i].word);
    repeats += !word.empty() && word == passage.at(passage.chunks[i - 1].word) ? 1 : 0;
  }
  return repeats >= 3 && 4 * repeats >= passage.chunks.size();
}

bool is_in_known_language(const ProofPassage& passage, const Dictionary& dictionary) {
  int known = 0;
  int unknown = 0;
  for (const Chunk& chunk : passage.chunks) {
    const std::string word = plainly(passage.at(chunk.word));
    if (has_non_latin_letter(word)) ++unknown;
    // Names are no sign of a language, and neither is a word of two letters, which most have in common.
    if (!chunk.is_plain || (begins_with_capital(word) && !chunk.opens_sentence) ||
        word.find('-') != std::string::npos)
      continue;
    const bool is_known = dictionary.accepts(word);
    known += is_known && (word.size() > 2 || english::stop_words().contains(in_lower_case(word))) ? 1 : 0;
    unknown += is_known ? 0 : 1;
  }
  return unknown < 2 ? known > 0 || std::ranges::any_of(passage.chunks, &Chunk::is_plain) || unknown == 0
                     : unknown <= known;
}

}  // namespace otherwords
