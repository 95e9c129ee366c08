#include "samples/statistics/large_sets.h"

#include <algorithm>
#include <map>
#include <random>
#include <string_view>

#include "request/limits.h"
#include "samples/statistics/comparisons.h"

namespace otherwords {
namespace {

std::string_view question_of(const Output& output) {
  return output.item.empty() && output.prompt ? *output.prompt : output.item;
}

// Whether each is in the sample. Empty where there are too few to stand for the outputs.
std::map<std::string_view, bool> choose_questions(std::span<const SampleCondition> conditions, double share,
                                                  std::uint64_t seed) {
  constexpr double fewest_chosen = 100;
  std::map<std::string_view, bool> questions;
  for (const SampleCondition& condition : conditions) {
    for (const Output& output : condition.outputs) questions.emplace(question_of(output), false);
  }
  if (share * static_cast<double>(questions.size()) < fewest_chosen) return {};
  std::mt19937_64 random(seed);
  for (auto& [question, is_chosen] : questions) is_chosen = static_cast<double>(random()) * 0x1p-64 < share;
  return questions;
}

}  // namespace

std::size_t OutputSample::size() const {
  std::size_t count = 0;
  for (const std::vector<int>& each : places) count += each.size();
  return count;
}

void OutputSample::renumber(Statistics& statistics) const {
  const auto of_shares = [&](std::vector<Share>& shares) {
    for (std::size_t condition = 0; condition < shares.size(); ++condition) {
      for (int& output : shares[condition].outputs) output = places[condition][output];
    }
  };
  const auto of_index = [&](OutputIndex& index) { index.output = places[index.condition][index.output]; };
  for (Phrase& each : statistics.phrases) of_shares(each.shares);
  for (HistogramBin& each : statistics.histogram) of_shares(each.shares);
  for (Mode& each : statistics.modes) {
    of_shares(each.shares);
    of_index(each.typical);
    std::ranges::for_each(each.outliers, of_index);
  }
}

std::optional<OutputSample> sample_if_large(std::span<const SampleCondition> conditions, std::uint64_t seed) {
  constexpr std::size_t fewest_outputs = 30;
  std::size_t bytes = 0;
  for (const SampleCondition& condition : conditions) {
    for (const Output& output : condition.outputs) bytes += output.text.size();
  }
  if (bytes <= limits::described_bytes) return std::nullopt;
  const double share = static_cast<double>(limits::described_sample_bytes) / static_cast<double>(bytes);
  const std::map<std::string_view, bool> questions = choose_questions(conditions, share, seed);
  OutputSample sample;
  for (const SampleCondition& condition : conditions) {
    std::vector<int> places;
    for (int i = 0; !questions.empty() && i < std::ssize(condition.outputs); ++i) {
      if (questions.at(question_of(condition.outputs[i]))) places.push_back(i);
    }
    if (places.size() < fewest_outputs) {
      const auto size = static_cast<std::size_t>(share * static_cast<double>(condition.outputs.size()));
      places = sample_of(condition, std::max(size, fewest_outputs), seed + sample.places.size());
    }
    SampleCondition& own = sample.conditions.emplace_back();
    static_cast<Condition&>(own) = static_cast<const Condition&>(condition);
    for (const int place : places) own.outputs.push_back(condition.outputs[place]);
    sample.places.push_back(std::move(places));
  }
  return sample;
}

}  // namespace otherwords
