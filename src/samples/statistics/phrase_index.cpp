#include "samples/statistics/phrase_index.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "study/inference.h"
#include "text/letter_case.h"

namespace otherwords {
namespace {

constexpr int longest_phrase = 10;

using Groups = std::map<int, PhraseIndex::Entry>;

void add_place(PhraseIndex::Entry& entry, const PhraseIndex::Place& place, int length) {
  const bool same_output = !entry.places.empty() && entry.places.back().condition == place.condition &&
                           entry.places.back().output == place.output;
  entry.outputs += same_output ? 0 : 1;
  entry.length = length;
  entry.places.push_back(place);
}

void keep_shared(Groups& groups, std::vector<PhraseIndex::Entry>& kept) {
  for (auto& [key, entry] : groups) {
    if (entry.outputs > 1) kept.push_back(std::move(entry));
  }
}

}  // namespace

PhraseIndex::PhraseIndex(const OutputWords& words, const Vocabulary& vocabulary,
                         const english::WordSet& stop_words, const Monitor& monitor)
    : words_(&words) {
  for (int key = 0; std::cmp_less(key, vocabulary.size()); ++key)
    stop_.push_back(stop_words.contains(vocabulary.key(key)));
  Groups first_words;
  for (Place place; place.condition < std::ssize(words); ++place.condition) {
    for (place.output = 0; place.output < std::ssize(words[place.condition]); ++place.output) {
      for (place.word = 0; const Word& word : words[place.condition][place.output]) {
        if (!stop_[word.key]) add_place(first_words[word.key], place, 1);
        ++place.word;
      }
    }
  }
  std::vector<Entry> runs;
  for (keep_shared(first_words, runs); !runs.empty();) {
    monitor.throw_if_stopped();
    std::vector<Entry> longer = runs.front().length < longest_phrase ? extend(runs) : std::vector<Entry>();
    for (Entry& run : runs) {
      if (!stop_[words_at(run.places.front(), run.length).back().key] && !is_fragment(run))
        entries_.push_back(std::move(run));
    }
    runs = std::move(longer);
  }
  // By their words last, so that the order of the outputs does not matter.
  std::ranges::sort(entries_, [&](const Entry& a, const Entry& b) {
    if (a.outputs != b.outputs || a.length != b.length)
      return std::tie(a.outputs, a.length) > std::tie(b.outputs, b.length);
    const auto key = [&](const Word& word) -> const std::string& { return vocabulary.key(word.key); };
    return std::ranges::lexicographical_compare(words_at(a.places.front(), a.length),
                                                words_at(b.places.front(), b.length), {}, key, key);
  });
}

std::span<const Word> PhraseIndex::words_at(const Place& place, int length) const {
  return std::span((*words_)[place.condition][place.output]).subspan(place.word, length);
}

std::vector<PhraseIndex::Entry> PhraseIndex::extend(std::span<const Entry> shorter) const {
  std::vector<Entry> longer;
  std::vector<std::pair<int, const Place*>> by_next_word;
  for (const Entry& entry : shorter) {
    by_next_word.clear();
    for (const Place& place : entry.places) {
      const Words& words = (*words_)[place.condition][place.output];
      const int next = place.word + entry.length;
      if (next < std::ssize(words) && words[next].joined) by_next_word.emplace_back(words[next].key, &place);
    }
    // Sorted and not put in a map, since most runs occur once and need no entry.
    std::ranges::sort(by_next_word);
    for (std::size_t first = 0, end = 0; first < by_next_word.size(); first = end) {
      while (end < by_next_word.size() && by_next_word[end].first == by_next_word[first].first) ++end;
      if (end - first < 2) continue;
      Entry run;
      for (std::size_t i = first; i < end; ++i) add_place(run, *by_next_word[i].second, entry.length + 1);
      if (run.outputs > 1) longer.push_back(std::move(run));
    }
  }
  return longer;
}

// Whether the same words follow it, or precede it, seven times in eight, up to one that is no stop word.
bool PhraseIndex::is_fragment(const Entry& entry) const {
  const auto key_at = [&](const Place& place, int offset) {
    const Words& words = (*words_)[place.condition][place.output];
    const int at = place.word + offset;
    return at >= 0 && at < std::ssize(words) && words[offset < 0 ? at + 1 : at].joined ? words[at].key : -1;
  };
  for (const bool forwards : {true, false}) {
    std::vector<Place> alike = entry.places;
    for (int added = 1; entry.length + added <= longest_phrase; ++added) {
      const int offset = forwards ? entry.length + added - 1 : -added;
      std::map<int, std::size_t> uses;
      for (const Place& place : alike) ++uses[key_at(place, offset)];
      const auto commonest =
          *std::ranges::max_element(uses, {}, [](const auto& each) { return each.second; });
      if (commonest.first < 0 || commonest.second * 8 < entry.places.size() * 7) break;
      if (!stop_[commonest.first]) return true;
      std::erase_if(alike, [&](const Place& place) { return key_at(place, offset) != commonest.first; });
    }
  }
  return false;
}

std::string PhraseIndex::text(std::size_t entry) const {
  std::map<std::string_view, int> spellings;
  for (const Place& place : entries_[entry].places) {
    const std::span<const Word> words = words_at(place, entries_[entry].length);
    ++spellings[{words.front().text.begin(), words.back().text.end()}];
  }
  return std::string(
      std::ranges::max_element(spellings, {}, [](const auto& each) { return each.second; })->first);
}

std::vector<Share> PhraseIndex::shares(std::size_t entry) const {
  std::vector<std::vector<int>> outputs(words_->size());
  for (const auto& [condition, output, word] : entries_[entry].places) {
    if (outputs[condition].empty() || outputs[condition].back() != output)
      outputs[condition].push_back(output);
  }
  std::vector<Share> all;
  all.reserve(outputs.size());
  for (std::size_t i = 0; i < outputs.size(); ++i)
    all.push_back(share_of(std::move(outputs[i]), static_cast<int>((*words_)[i].size())));
  return all;
}

bool PhraseIndex::is_name(std::size_t entry) const {
  const auto is_capital = [](const Word& word) { return in_lower_case(word.text) != word.text; };
  const auto is_name_at = [&](const Place& place) {
    const std::span<const Word> words = words_at(place, entries_[entry].length);
    const std::span<const Word> after =
        std::span((*words_)[place.condition][place.output]).subspan(place.word + 1);
    // Any word that opens a sentence has a capital, so the next must have one too.
    const bool shown = !words.front().opens_sentence || words.size() > 1 ||
                       (!after.empty() && after.front().joined && is_capital(after.front()));
    return shown &&
           std::ranges::all_of(words, [&](const Word& word) { return stop_[word.key] || is_capital(word); });
  };
  const std::span places =
      std::span(entries_[entry].places).first(std::min<std::size_t>(entries_[entry].places.size(), 200));
  const auto shown = std::ranges::count_if(places, is_name_at);
  // A story's hero opens many of its sentences, but never lacks the capital.
  const bool is_never_small =
      std::ranges::all_of(places, [&](const Place& place) { return is_capital(words_at(place, 1).front()); });
  return shown * 4 >= std::ssize(places) * 3 || (is_never_small && shown >= 10);
}

std::vector<std::size_t> PhraseIndex::without_fragments(std::span<const std::size_t> ranked,
                                                        std::size_t most) const {
  std::vector<std::size_t> taken;
  std::set<const Word*> covered;
  for (auto entry = ranked.begin(); entry != ranked.end() && taken.size() < most; ++entry) {
    std::vector<const Word*> own;
    for (const Place& place : entries_[*entry].places) {
      for (const Word& word : words_at(place, entries_[*entry].length)) {
        if (!stop_[word.key]) own.push_back(&word);
      }
    }
    if (2 * std::ranges::count_if(own, [&](const Word* word) { return covered.contains(word); }) >
        std::ssize(own))
      continue;
    covered.insert(own.begin(), own.end());
    taken.push_back(*entry);
  }
  return taken;
}

}  // namespace otherwords
