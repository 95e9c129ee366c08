#include "samples/statistics/describe_outputs.h"

#include <numeric>
#include <random>

#include "samples/statistics/distances.h"

namespace otherwords {
namespace {

constexpr std::size_t fewest_outputs = 30;
constexpr int permutations = 9999;
constexpr double false_alarm_rate = 0.01;  // For all the conditions together.

// Runs of neighbours from all through the file, so that both slow and quick changes show.
std::vector<std::string> texts_in_order(const SampleCondition& condition) {
  constexpr std::size_t runs = 40;
  constexpr std::size_t run_length = 10;
  const std::size_t size = condition.outputs.size();
  std::vector<std::string> texts;
  for (std::size_t run = 0; run < runs; ++run) {
    const std::size_t first = run * size / runs;
    for (std::size_t i = first; i < std::min(first + run_length, (run + 1) * size / runs); ++i)
      texts.push_back(condition.outputs[i].text);
  }
  return texts;
}

bool neighbours_are_alike(const Matrix& distances, double level, std::uint64_t seed) {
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
    for (std::size_t i = order.size(); i > 1; --i) std::swap(order[i - 1], order[random() % i]);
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
    Vocabulary vocabulary;
    const Matrix distances = text_distances(texts_in_order(conditions[i]), vocabulary, {}, 0);
    if (neighbours_are_alike(distances, false_alarm_rate / static_cast<double>(conditions.size()), seed))
      found.push_back(i);
  }
  return found;
}

}  // namespace otherwords
