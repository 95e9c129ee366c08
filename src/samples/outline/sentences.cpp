#include "samples/outline/sentences.h"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/erase.hpp>
#include <cmath>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <unordered_map>

#include "samples/statistics/comparisons.h"
#include "text/opposites.h"
#include "text/pattern.h"
#include "text/units.h"

namespace otherwords {
namespace {

void sort_once(std::vector<int>& keys) {
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
}

std::vector<int> only_in(const std::vector<int>& keys, const std::vector<int>& others) {
  std::vector<int> own;
  std::ranges::set_difference(keys, others, std::back_inserter(own));
  return own;
}

struct CaseUses {
  int capital = 0;  // Inside a sentence.
  int small = 0;

  void add(const Word& word) {
    if (!begins_with_capital(word.text))
      ++small;
    else if (word.joined)
      ++capital;
  }
};

bool is_a_number(const std::string& key) {
  return !numbers_in(key).empty() || (english::is_number_word(key) && key != "one");
}

// As in "The answer is B". "A" is also the article, and "I" the pronoun.
bool names_a_choice(const Words& words, std::size_t i) {
  const std::string_view text = words[i].text;
  if (text.size() != 1 || !begins_with_capital(text) || text == "I") return false;
  return text != "A" || !words[i].opens_sentence || i + 1 == words.size() || !words[i + 1].joined;
}

// Without what would make unlike sentences alike: the number of a chapter, or how a line is spoken, as in
// "she said, her voice low".
std::string gist_of(std::string_view sentence, SentenceForm form) {
  thread_local const Pattern heading(
      R"((?i)^(?:title|(?:chapter|part|section|step|act|scene) [\w-]+)\W*[:.–—]\W*(.+)$)");
  thread_local const Pattern speech(R"(^(["“]?[^"“”]+[,?!…—]["”]\s[^"“”,]+),[^"“”]+$)");
  if (form == SentenceForm::code) return std::string(sentence);
  const std::vector<std::string> found =
      (form == SentenceForm::heading ? heading : speech).captures_in(sentence);
  return found.empty() ? std::string(sentence) : found.front();
}

// Nearly at right angles to that of any other word. Its first letters stand for its inflections too.
void add_word_vector(std::string_view key, float weight, std::span<float> sum) {
  constexpr std::size_t stem_bytes = 6;
  if (key.size() > 3 && key.ends_with('s')) key.remove_suffix(1);
  if (!has_non_latin_letter(key)) key = key.substr(0, stem_bytes);
  std::uint64_t seed = 0;
  for (const unsigned char byte : key) seed = (seed * 1'000'003) + byte;
  // Seeding the generator takes far longer than using it.
  constexpr std::size_t most_remembered = 50'000;
  thread_local std::unordered_map<std::uint64_t, std::vector<std::uint64_t>> remembered;
  if (remembered.size() > most_remembered) remembered.clear();
  std::vector<std::uint64_t>& signs = remembered[seed];
  if (signs.size() * 64 < sum.size()) {
    signs.resize((sum.size() + 63) / 64);
    std::ranges::generate(signs, std::mt19937_64(seed));
  }
  const std::array terms{weight, -weight};
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += terms[(signs[i / 64] >> (i % 64)) & 1U];
}

}  // namespace

SentenceReader::SentenceReader(std::span<const SampleCondition> conditions, english::WordSet stop_words)
    : stop_words_(std::move(stop_words)), hides_names_(are_long(conditions)) {
  constexpr std::size_t enough_outputs = 1000;
  stop_words_.insert({"said", "asked", "replied"});
  std::map<int, CaseUses> uses;
  std::set<std::string_view> prompts;
  for (const SampleCondition& condition : conditions) {
    prompts.insert(condition.prompt);
    for (const int index : sample_of(condition, (enough_outputs / conditions.size()) + 1, 0)) {
      const Output& output = condition.outputs[index];
      if (output.prompt) prompts.insert(*output.prompt);
      for (const auto& [range, form] : find_markdown_sentences(output.text)) {
        if (form != SentenceForm::prose) continue;
        for (const Word& word :
             vocabulary_.read(std::string_view(output.text).substr(range.begin, range.end - range.begin))) {
          uses[word.key].add(word);
        }
      }
    }
  }
  if (hides_names_) {
    for (const std::string_view prompt : prompts) {
      for (const Word& word : vocabulary_.read(prompt)) uses.erase(word.key);
    }
  }
  names_.resize(vocabulary_.size());
  for (const auto& [key, own] : uses) {
    const std::string& text = vocabulary_.key(key);
    names_[key] = own.capital > 10 * own.small && text.size() > 1 && !stop_words_.contains(text);
  }
}

// An abbreviation such as DNA is a term.
bool SentenceReader::is_name(const Word& word) const {
  return std::cmp_less(word.key, names_.size()) && names_[word.key] && begins_with_capital(word.text) &&
         std::ranges::none_of(word.text.substr(word.text.size() - 1),
                              [](char c) { return c >= 'A' && c <= 'Z'; });
}

// One name for all would draw together every sentence that has one, and a pronoun says next to nothing.
std::string SentenceReader::without_names(std::string_view text, const Words& words) const {
  std::string wording;
  const auto* copied = text.begin();
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (!is_name(*word)) continue;
    wording.append(copied, word->text.begin());
    const auto goes_on = [](const Word& last, const Word& next) {
      const bool follows_title = std::string_view(last.text.end(), next.text.begin()) == ". ";
      return (next.joined || follows_title) && begins_with_capital(next.text) && next.text != "I";
    };
    while (word + 1 != words.end() && goes_on(*word, word[1])) ++word;
    const std::string_view rest(word->text.end(), text.end());
    const bool owns = rest.starts_with("'s") || rest.starts_with("’s");
    wording += owns ? "their" : "they";
    copied = rest.begin() + (owns ? rest.find('s') + 1 : 0);
  }
  return wording.append(copied, text.end());
}

std::vector<ReadSentence> SentenceReader::read(std::string_view text) {
  std::vector<ReadSentence> sentences;
  for (const auto& [range, form] : find_markdown_sentences(text)) {
    ReadSentence& sentence =
        sentences.emplace_back(ReadSentence{text.substr(range.begin, range.end - range.begin), form});
    const bool hides = hides_names_ && form == SentenceForm::prose;
    const std::string said = gist_of(sentence.text, form);
    const Words words = vocabulary_.read(said);
    sentence.wording = hides ? without_names(said, words) : said;
    sentence.has_stage_business = form == SentenceForm::prose && said != sentence.text;
    sentence.is_speech = std::ranges::any_of(std::array{"\"", "“", "”"}, [&](std::string_view mark) {
      return said.starts_with(mark) || said.ends_with(mark);
    });
    sentence.is_question = form == SentenceForm::prose && said.find('?') != std::string::npos;
    if (form != SentenceForm::code) boost::erase_all(sentence.wording, "**");
    sentence.length =
        static_cast<int>(said == sentence.text ? words.size() : vocabulary_.read(sentence.text).size());
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::string& key = vocabulary_.key(words[i].key);
      const bool is_named = is_name(words[i]);
      if (is_named && hides) continue;
      sentence.has_stage_business = sentence.has_stage_business || english::is_stage_business(key);
      if (english::is_negation(key)) {
        sentence.is_negated = true;
      } else if (names_a_choice(words, i) || (is_named && !hides_names_) || is_a_number(key)) {
        if (form != SentenceForm::code) sentence.marks.push_back(words[i].key);
      } else if (!stop_words_.contains(key)) {
        sentence.words.push_back(words[i].key);
      }
    }
    sort_once(sentence.words);
    sort_once(sentence.marks);
  }
  while (poles_.size() < vocabulary_.size())
    poles_.push_back(english::poles_of(vocabulary_.key(static_cast<int>(poles_.size()))));
  return sentences;
}

bool SentenceReader::contrast(const ReadSentence& a, const ReadSentence& b) const {
  if (a.form != b.form || a.is_question != b.is_question) return true;
  if (!std::ranges::includes(a.marks, b.marks) && !std::ranges::includes(b.marks, a.marks)) return true;
  const std::vector<int> of_a = only_in(a.words, b.words);
  const std::vector<int> of_b = only_in(b.words, a.words);
  const std::size_t shared = a.words.size() - of_a.size();
  const std::size_t all = shared + of_a.size() + of_b.size();
  // An embedder finds all very short sentences alike, and so headings on one topic, and "her heart sank" like
  // "her heart raced".
  const ReadSentence& shorter = a.words.size() < b.words.size() ? a : b;
  const bool is_gesture = shorter.words.size() <= 2 && (a.has_stage_business || b.has_stage_business);
  if ((is_gesture || a.form == SentenceForm::heading) && shared < shorter.words.size()) return true;
  if (shared == 0 && shorter.words.size() < 2) return a.marks.empty() || a.marks != b.marks;
  if (4 * shared < all) return false;
  const bool has_opposites = std::ranges::any_of(of_a, [&](int one) {
    return std::ranges::any_of(of_b, [&](int other) {
      return english::are_opposed(poles_[one], poles_[other]) ||
             english::are_opposites_by_affix(vocabulary_.key(one), vocabulary_.key(other));
    });
  });
  // "Not right" is "wrong".
  return has_opposites ? a.is_negated == b.is_negated : a.is_negated != b.is_negated && 2 * shared >= all;
}

Matrix SentenceReader::vectors_of(std::span<const ReadSentence* const> sentences,
                                  WordEmbeddings* embeddings) const {
  if (embeddings != nullptr) {
    std::vector<std::string> wordings(sentences.size());
    std::ranges::transform(sentences, wordings.begin(), &ReadSentence::wording);
    return matrix_of(embeddings->embed(wordings, WordEmbeddings::Reading::best_effort));
  }
  constexpr std::size_t width = 384;
  std::vector<int> uses(vocabulary_.size());
  for (const ReadSentence* each : sentences) {
    for (const auto* keys : {&each->words, &each->marks})
      for (const int key : *keys) ++uses[key];
  }
  Matrix vectors{sentences.size(), width};
  for (std::size_t row = 0; const ReadSentence* each : sentences) {
    const std::span<float> sum = vectors[row++];
    for (const auto* keys : {&each->words, &each->marks}) {
      for (const int key : *keys) {
        const float rarity = std::log1p(static_cast<float>(sentences.size()) / static_cast<float>(uses[key]));
        add_word_vector(vocabulary_.key(key), rarity, sum);
      }
    }
    scale_to_length_one(sum);
  }
  return vectors;
}

Matrix SentenceReader::mean_vectors_of(std::span<const std::string> texts, WordEmbeddings& embeddings) {
  // Of many texts, evenly spaced sentences stand for each, which bounds the time.
  constexpr std::size_t most_sentences = 16'000;
  const std::size_t most_of_each =
      std::max<std::size_t>(most_sentences / std::max<std::size_t>(texts.size(), 1), 1);
  std::vector<std::string> wordings;
  std::vector<std::size_t> owners;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    std::vector<ReadSentence> sentences = read(texts[i]);
    const std::size_t taken = std::min(sentences.size(), most_of_each);
    for (std::size_t place = 0; place < taken; ++place)
      wordings.push_back(std::move(sentences[((2 * place) + 1) * sentences.size() / (2 * taken)].wording));
    if (wordings.size() == owners.size()) wordings.push_back(texts[i]);
    owners.resize(wordings.size(), i);
  }
  const auto vectors = embeddings.embed(wordings, WordEmbeddings::Reading::best_effort);
  Matrix means{texts.size(), vectors.empty() ? 0 : std::ranges::max(vectors, {}, std::ranges::size).size()};
  for (std::size_t i = 0; i < vectors.size(); ++i)
    std::ranges::transform(vectors[i], means[owners[i]], means[owners[i]].begin(), std::plus());
  for (std::size_t row = 0; row < means.rows; ++row) scale_to_length_one(means[row]);
  return means;
}

}  // namespace otherwords
