#include "explore/sampling.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <filesystem>
#include <random>
#include <utility>

#include "explore/output.h"

namespace otherwords {
namespace {

struct LiveOutput {
  OutputPlace place;
  Prefix prefix;
  OutputBuilder builder;
  std::mt19937_64 random;
};

std::mt19937_64 random_for(const SampleSet& set, std::size_t output) {
  RandomStream words = set.stream;
  words.push_back(static_cast<std::uint32_t>(output));
  std::seed_seq seed(words.begin(), words.end());
  return std::mt19937_64(seed);
}

LiveOutput begin_output(std::span<SampleSet> sets, const OutputPlace& place) {
  SampleSet& set = sets[place.set];
  set.outputs[place.output] = {.tokens = std::vector<OutputToken>(), .logprob = 0, .sampler_logprob = 0};
  return {place, set.prefix, {}, random_for(set, place.output)};
}

// Enough that reading the weights costs little, unless their keys and values would take too much memory.
std::size_t most_at_once(std::span<const SampleSet> sets) {
  constexpr int live_tokens = 12'288;
  int longest = 1;
  for (const SampleSet& set : sets) longest = std::max(longest, set.settings.length);
  return std::clamp(live_tokens / longest, 4, 96);
}

void order_outputs(LanguageModel& model, std::span<SampleSet> sets, const Monitor& monitor,
                   const std::function<void(std::span<const OutputPlace>)>& on_step) {
  const std::vector<OutputPlace> places = missing_places(sets, model.info());
  std::vector<OutputOrder> orders;
  orders.reserve(places.size());
  for (const auto& [set, output] : places) {
    // Some servers take only 31 bits.
    orders.push_back({sets[set].prefix, sets[set].settings,
                      static_cast<std::uint32_t>(random_for(sets[set], output)() >> 33U)});
  }
  // A service that charges gets a few first, so that the caller can stop a run that yields nothing.
  const auto& server = model.info().reference.server;
  const std::size_t first_few = server && server->hosted ? std::min(orders.size(), telling_outputs) : 0;
  for (const auto& [begin, end] :
       {std::pair(std::size_t{0}, first_few), std::pair(first_few, orders.size())}) {
    const auto take = [&, first = begin](std::size_t i, const WrittenOutput& written) {
      const OutputPlace& place = places[first + i];
      sets[place.set].outputs[place.output] = output_of(written, orders[first + i].settings.stop);
      on_step({&place, 1});
    };
    std::get<WritesOutputs*>(model.generator())
        ->write(std::span(orders).subspan(begin, end - begin), monitor, take);
  }
}

}  // namespace

std::string name_in_seeds(const ModelReference& model) {
  if (model.server) return model.server->model;
  return model.revision ? model.id : std::filesystem::weakly_canonical(model.id).filename().string();
}

double next_uniform(std::mt19937_64& random) { return std::ldexp(static_cast<double>(random() >> 11U), -53); }

RandomStream random_stream(std::uint64_t seed, const std::string& model, const Prefix& prefix,
                           const SamplerSettings& sampler, int repeat) {
  RandomStream words;
  const auto add = [&](std::uint64_t value) {
    words.insert(words.end(), {static_cast<std::uint32_t>(value), static_cast<std::uint32_t>(value >> 32U)});
  };
  add(seed);
  add(repeat);
  add(sampler.top_k);
  // Adding 0 makes -0 the same as 0.
  add(std::bit_cast<std::uint64_t>(sampler.temperature + 0.0));
  for (std::size_t i = 0; const Truncation& each : truncations) {
    // Beyond top-p and min-p, one that is off does not count, so that a new one changes no saved result.
    if (i++ < 2 || each.is_on(sampler)) add(std::bit_cast<std::uint64_t>(sampler.*each.value + 0.0));
  }
  add(model.size());
  for (const unsigned char letter : model) words.push_back(letter);
  words.insert(words.end(), prefix.ids().begin(), prefix.ids().end());
  return words;
}

bool is_blank(const Output& output) {
  return !output.finish && output.text.empty() && (!output.tokens || output.tokens->empty());
}

std::vector<OutputPlace> missing_places(std::span<const SampleSet> sets, const ModelInfo& model) {
  std::vector<OutputPlace> places;
  for (std::size_t set = 0; set < sets.size(); ++set) {
    const std::vector<Output>& outputs = sets[set].outputs;
    for (std::size_t i = 0; std::cmp_less(i, sets[set].count); ++i) {
      if (i >= outputs.size() || (model.has_whole_distribution ? !outputs[i].finish : is_blank(outputs[i])))
        places.push_back({set, i});
    }
  }
  // The sets take turns, so that a stopped run has some of each. Only so many do at once, or their prompts
  // would leave the cache between turns.
  constexpr std::size_t sets_in_turn = 64;
  std::ranges::stable_sort(
      places, {}, [](const OutputPlace& each) { return std::pair(each.set / sets_in_turn, each.output); });
  return places;
}

void sample_outputs(LanguageModel& model, std::span<SampleSet> sets, const Monitor& monitor,
                    const std::function<void(std::span<const OutputPlace>)>& on_step) {
  for (SampleSet& set : sets) set.outputs.resize(set.count);
  const LanguageModel::Generator generator = model.generator();
  if (std::holds_alternative<WritesOutputs*>(generator)) return order_outputs(model, sets, monitor, on_step);
  const std::vector<OutputPlace> missing = missing_places(sets, model.info());
  const std::size_t room = most_at_once(sets);
  std::vector<LiveOutput> live;
  for (auto next = missing.begin(); !live.empty() || next != missing.end();) {
    while (live.size() < room && next != missing.end()) live.push_back(begin_output(sets, *next++));

    std::vector<Draw> draws;
    std::vector<OutputPlace> places;
    for (LiveOutput& each : live) {
      draws.push_back({each.prefix, sets[each.place.set].settings.sampler, next_uniform(each.random)});
      places.push_back(each.place);
    }
    const std::vector<DrawnToken> drawn = std::get<DrawsTokens*>(generator)->draw(draws, monitor);
    const auto output_of = [&](const LiveOutput& each) -> Output& {
      return sets[each.place.set].outputs[each.place.output];
    };
    for (std::size_t i = 0; i < live.size(); ++i) {
      live[i].prefix = live[i].prefix.then(drawn[i].token.id);
      live[i].builder.add(drawn[i], sets[live[i].place.set].settings, model.info().end_of_text,
                          output_of(live[i]));
    }
    std::erase_if(live, [&](const LiveOutput& each) { return output_of(each).finish.has_value(); });
    on_step(places);
  }
}

}  // namespace otherwords
