#include "samples/outline/make_outline.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "request/limits.h"
#include "samples/outline/groups.h"
#include "samples/statistics/comparisons.h"
#include "text/indexed_text.h"

namespace otherwords {
namespace {

// With the places where its output repeats it.
struct PlacedSentence : ReadSentence {
  int owner = 0;  // Among the outputs that were read.
  std::vector<OutputSpan> spans;
};

std::vector<PlacedSentence> read_sentences(std::span<const SampleCondition> conditions, std::uint64_t seed,
                                           SentenceReader& reader, Outline& outline, const Monitor& monitor) {
  std::size_t bytes = 1;
  std::size_t outputs = 0;
  for (const SampleCondition& condition : conditions) {
    for (const Output& output : condition.outputs) bytes += output.text.size();
    outputs += condition.outputs.size();
  }
  const bool is_whole = bytes <= limits::outline_bytes && outputs <= limits::graph_outputs;
  const std::size_t room = std::min(outputs * limits::outline_bytes / bytes, limits::graph_outputs);
  const std::size_t most = is_whole ? outputs : std::max<std::size_t>(room / conditions.size(), 2);
  std::vector<PlacedSentence> sentences;
  for (int condition = 0; condition < std::ssize(conditions); ++condition) {
    const std::vector<int> sample = sample_of(conditions[condition], most, seed + condition);
    outline.sizes.push_back(static_cast<int>(sample.size()));
    for (const int output : sample) {
      monitor.throw_if_stopped();
      const std::string& text = conditions[condition].outputs[output].text;
      const IndexedText offsets(text);
      std::map<std::string, std::size_t> known;
      for (ReadSentence& each : reader.read(text)) {
        const std::ptrdiff_t begin = each.text.data() - text.data();
        const int start = offsets.offset_at(begin);
        const OutputSpan span{condition, output, start, offsets.offset_at(begin + std::ssize(each.text)),
                              std::round(1e4 * start / offsets.size()) / 1e4};
        const auto [place, is_new] = known.emplace(each.wording, sentences.size());
        if (is_new) sentences.push_back({std::move(each), static_cast<int>(outline.outputs.size())});
        sentences[place->second].spans.push_back(span);
        ++outline.sentences;
      }
      outline.outputs.push_back({condition, output});
    }
  }
  // So that the order of the outputs does not matter.
  std::ranges::stable_sort(sentences, {},
                           [](const PlacedSentence& each) { return std::tie(each.wording, each.text); });
  return sentences;
}

// Their number is bounded, so that time grows in step with the text. A passage needs only one.
std::vector<int> seeds_among(std::span<const PlacedSentence> sentences) {
  constexpr std::size_t most = 6000;
  std::vector<int> seeds;
  for (std::size_t i = 0; i < sentences.size(); i += ((sentences.size() - 1) / most) + 1) {
    const bool says_something = !sentences[i].words.empty() || !sentences[i].marks.empty();
    if (says_something && (seeds.empty() || sentences[seeds.back()].wording != sentences[i].wording))
      seeds.push_back(static_cast<int>(i));
  }
  return seeds;
}

struct Described {
  RecurringPassage passage;
  std::vector<int> members;
  std::vector<float> centre;
  double plot = 0;  // How much it tells, whatever its count.
};

// An event comes once in an output, and at about the same place in each. Small talk comes anywhere, again and
// again, and says little.
double plot_of(const Described& own, std::span<const PlacedSentence> sentences) {
  const RecurringPassage& passage = own.passage;
  // A few members lie close together by chance, so some that lie anywhere are counted with them.
  constexpr double imagined = 3;
  double spread = imagined * 0.25;
  for (const OutputSpan& each : passage.members) spread += std::abs(each.position - passage.position);
  const auto places = static_cast<double>(passage.members.size());
  const auto gestures = static_cast<double>(
      std::ranges::count_if(own.members, [&](int member) { return sentences[member].has_stage_business; }));
  const PlacedSentence& label = sentences[own.members.front()];
  const auto content = static_cast<double>(label.words.size() + label.marks.size());
  return std::sqrt(passage.count / places) * std::max(0.3, 1 - (spread / (places + imagined) / 0.4)) *
         (1 - (0.9 * gestures / static_cast<double>(own.members.size()))) * std::min(1.0, (content + 1) / 4) *
         (passage.form == SentenceForm::heading ? 0.3 : 1);
}

Described describe_group(SentenceGroup group, std::span<const PlacedSentence> sentences,
                         std::size_t conditions) {
  const PlacedSentence& label = sentences[group.members.front()];
  Described own{{std::string(label.text), label.form}, std::move(group.members), std::move(group.centre)};
  RecurringPassage& passage = own.passage;
  passage.counts.resize(conditions);
  std::set<int> owners;
  std::vector<double> positions;
  for (const int member : own.members) {
    const std::vector<OutputSpan>& spans = sentences[member].spans;
    passage.counts[spans.front().condition] += owners.insert(sentences[member].owner).second ? 1 : 0;
    for (const OutputSpan& span : spans) positions.push_back(passage.members.emplace_back(span).position);
  }
  passage.count = static_cast<int>(owners.size());
  std::ranges::sort(positions);
  const auto quartile = [&](std::size_t which) { return positions[which * (positions.size() - 1) / 4]; };
  passage.position_low = quartile(1);
  passage.position = std::midpoint(quartile(2), positions[positions.size() / 2]);
  passage.position_high = quartile(3);
  own.plot = plot_of(own, sentences);
  return own;
}

// Each next one should add to those before it, so it loses by being like one of them, at the same place, or
// commoner in the same condition.
void rank_passages(std::span<const Described> described, Outline& outline) {
  std::vector<RecurringPassage>& passages = outline.passages;
  std::vector<double> weights;
  for (std::size_t i = 0; i < passages.size(); ++i) {
    double share = 0;
    for (std::size_t condition = 0; condition < outline.sizes.size(); ++condition)
      share = std::max(share, wilson(passages[i].counts[condition], outline.sizes[condition]).low);
    weights.push_back(share * described[i].plot * (passages[i].commoner_in ? 2.5 : 1));
  }
  for (int rank = 1; rank <= std::ssize(passages); ++rank) {
    const std::size_t best = std::ranges::max_element(weights) - weights.begin();
    passages[best].rank = rank;
    weights[best] = -1;
    for (std::size_t i = 0; i < passages.size(); ++i) {
      if (passages[i].rank > 0 || passages[i].commoner_in != passages[best].commoner_in) continue;
      const std::vector<float>& centre = described[i].centre;
      const double likeness =
          std::inner_product(centre.begin(), centre.end(), described[best].centre.begin(), 0.0);
      weights[i] *= std::clamp((0.85 - likeness) / 0.45, 0.2, 1.0) *
                    (std::abs(passages[i].position - passages[best].position) < 0.05 ? 0.8 : 1) *
                    (passages[i].commoner_in ? 0.9 : 1);
    }
  }
}

void measure_own_shares(std::span<const PlacedSentence> sentences, std::span<const Described> described,
                        Outline& outline) {
  std::vector<std::size_t> all(outline.outputs.size());
  std::vector<std::size_t> shared(all.size());
  const auto words_of = [](const PlacedSentence& each) { return each.length * each.spans.size(); };
  for (const PlacedSentence& each : sentences) all[each.owner] += words_of(each);
  for (const Described& each : described) {
    for (const int member : each.members) shared[sentences[member].owner] += words_of(sentences[member]);
  }
  for (std::size_t i = 0; i < all.size(); ++i)
    outline.outputs[i].own_share =
        1 - (static_cast<double>(shared[i]) / static_cast<double>(std::max<std::size_t>(all[i], 1)));
}

}  // namespace

Outline make_outline(std::span<const SampleCondition> conditions, const OutlineOptions& options,
                     const Monitor& monitor) {
  Outline outline;
  if (options.embeddings != nullptr) outline.embedder = options.embeddings->model();
  SentenceReader reader(conditions, options.stop_words);
  const std::vector<PlacedSentence> sentences =
      read_sentences(conditions, options.seed, reader, outline, monitor);
  std::vector<const ReadSentence*> all;
  GroupingInput input{.seeds = seeds_among(sentences),
                      .contrast = [&](int a, int b) { return reader.contrast(sentences[a], sentences[b]); }};
  for (const PlacedSentence& each : sentences) {
    all.push_back(&each);
    const bool narrates = each.words.size() >= 4 && each.form == SentenceForm::prose &&
                          !each.has_stage_business && !each.is_speech;
    input.sentences.push_back(
        {each.owner, static_cast<float>(each.spans.front().position), narrates, each.words});
  }
  input.vectors = reader.vectors_of(all, options.embeddings);

  std::vector<Described> described;
  for (SentenceGroup& group : find_groups(std::move(input), monitor)) {
    outline.passages.push_back(
        described.emplace_back(describe_group(std::move(group), sentences, conditions.size())).passage);
  }
  measure_own_shares(sentences, described, outline);
  compare_passages(conditions, outline, monitor);
  rank_passages(described, outline);
  std::ranges::sort(outline.passages, {}, [&](const RecurringPassage& each) {
    return std::tuple(each.commoner_in.value_or(conditions.size()), each.position, each.rank);
  });
  return outline;
}

}  // namespace otherwords
