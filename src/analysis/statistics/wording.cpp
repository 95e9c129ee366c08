#include "analysis/statistics/wording.h"

#include "text/units.h"

namespace otherwords {

Words Wording::read(std::string_view text) {
  Words words;
  std::size_t begin = 0;
  std::size_t after_last = 0;
  for (const std::size_t end : word_ends(text)) {
    std::string_view core = without_edge_punctuation(text.substr(begin, end - begin));
    begin = end;
    if (core.empty()) continue;
    const std::size_t start = core.data() - text.data();
    const std::string_view gap = text.substr(after_last, start - after_last);
    after_last = start + core.size();
    for (const std::string_view possessive : {"'s", "’s"})
      core.remove_suffix(core.ends_with(possessive) ? possessive.size() : 0);

    const auto [known, is_new] = by_text_.try_emplace(std::string(core));
    if (is_new) {
      const auto [entry, is_new_key] = by_key_.try_emplace(matching_key(core), keys_.size());
      if (is_new_key) keys_.push_back(entry->first);
      known->second = entry->second;
    }
    words.push_back({known->second, core,
                     !words.empty() && gap.find_first_not_of(' ') == std::string_view::npos,
                     words.empty() || gap.find_first_of(".!?:\n\"") != std::string_view::npos});
  }
  return words;
}

OutputWords read_outputs(std::span<const SampleCondition> conditions, Wording& wording) {
  OutputWords all;
  for (const SampleCondition& condition : conditions) {
    std::vector<Words>& own = all.emplace_back();
    for (const Output& output : condition.outputs) own.push_back(wording.read(output.text));
  }
  return all;
}

std::vector<std::uint64_t> bigrams_of(const Words& words) {
  std::vector<std::uint64_t> bigrams;
  std::uint64_t before = 0;
  for (const Word& word : words) {
    const std::uint64_t own = word.key + 1;
    bigrams.push_back((before << 32U) | own);
    before = own;
  }
  bigrams.push_back(before << 32U);
  return bigrams;
}

}  // namespace otherwords
