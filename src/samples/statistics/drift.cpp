#include "samples/statistics/describe_outputs.h"

#include <map>
#include <numeric>
#include <random>

#include "samples/statistics/distances.h"

namespace otherwords {
namespace {

constexpr std::size_t fewest_outputs = 30;
constexpr int permutations = 9999;
constexpr double false_alarm_rate = 0.01;  // For all the conditions together.

struct Neighbours {
  std::vector<std::string> texts;
  std::map<std::string_view, std::vector<std::size_t>> places_by_prompt;
};

// Runs of neighbours from all through the file, so that both slow and quick changes show.
Neighbours neighbours_in(const SampleCondition& condition) {
  constexpr std::size_t runs = 40;
  constexpr std::size_t run_length = 10;
  const std::size_t size = condition.outputs.size();
  Neighbours found;
  for (std::size_t run = 0; run < runs; ++run) {
    const std::size_t first = run * size / runs;
    for (std::size_t i = first; i < std::min(first + run_length, (run + 1) * size / runs); ++i) {
      const Output& output = condition.outputs[i];
      found.places_by_prompt[output.prompt ? std::string_view(*output.prompt) : ""].push_back(
          found.texts.size());
      found.texts.push_back(output.text);
    }
  }
  return found;
}

// Replies to one prompt are alike however they were drawn, so outputs change places only within a prompt.
bool neighbours_are_alike(const Neighbours& neighbours, double level, std::uint64_t seed) {
  Vocabulary vocabulary;
  const Matrix distances = text_distances(neighbours.texts, vocabulary, {}, 0);
  std::vector<std::size_t> order(distances.rows);
  std::iota(order.begin(), order.end(), 0);
  const auto path_length = [&] {
    double length = 0;
    for (std::size_t i = 1; i < order.size(); ++i) length += distances[order[i - 1]][order[i]];
    return length;
  };
  const double bar = path_length() + 1e-6;
  std::mt19937_64 random(seed);
  int as_short = 1;
  for (int permutation = 0; permutation < permutations; ++permutation) {
    for (const auto& [prompt, places] : neighbours.places_by_prompt) {
      for (std::size_t i = places.size(); i > 1; --i)
        std::swap(order[places[i - 1]], order[places[random() % i]]);
    }
    if (path_length() <= bar && ++as_short > level * (permutations + 1)) return false;
  }
  return true;
}

}  // namespace

std::vector<std::size_t> find_drifting(std::span<const SampleCondition> conditions, std::uint64_t seed) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    // Our own samples are independent by the way that they are drawn.
    if (conditions[i].settings || conditions[i].outputs.size() < fewest_outputs) continue;
    const double level = false_alarm_rate / static_cast<double>(conditions.size());
    if (neighbours_are_alike(neighbours_in(conditions[i]), level, seed)) found.push_back(i);
  }
  return found;
}

}  // namespace otherwords
