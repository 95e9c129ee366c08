#include "explore/beam_search.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include "explore/tree.h"

namespace otherwords {

struct BeamSearch::Candidate {
  const Live* parent;
  const Prediction* prediction;
  const ScoredToken* token;
  double path_logprob;
};

BeamSearch::BeamSearch(Prefix prompt, BeamOptions options) : options_(std::move(options)) {
  tree_.nodes.emplace_back();
  live_.push_back({.node = 0, .prefix = std::move(prompt)});
}

BeamSearch::BeamSearch(const Prefix& prompt, BeamOptions options, Tree stopped)
    : options_(std::move(options)),
      tree_{.nodes = std::move(stopped.nodes)},
      step_(tree_.nodes.back().depth) {
  for (int id = 0; id < std::ssize(tree_.nodes); ++id) {
    const NodeStatus status = tree_.nodes[id].status;
    if (status == NodeStatus::eos || status == NodeStatus::length) finished_.push_back(id);
    if (status != NodeStatus::open) continue;
    Prefix prefix = prompt;
    for (const TokenId token : tokens_to(tree_, id)) prefix = prefix.then(token);
    live_.push_back({id, std::move(prefix)});
  }
  finished_ = best_of(finished_);
  if (live_.empty()) end(SearchEnd::settled, finished_);
}

// Enough that the beam stays full even if every live beam ends in every way it can.
int BeamSearch::candidates_per_step() const {
  return options_.beams * std::max(2, 1 + static_cast<int>(options_.end_of_text.size()));
}

int BeamSearch::tokens_needed() const {
  std::size_t most_banned = 0;
  for (const Live& beam : live_) most_banned = std::max(most_banned, banned_after(beam.prefix).size());
  return std::max(options_.alternatives, candidates_per_step() + static_cast<int>(most_banned));
}

// The tokens that would repeat an n-gram, the prompt's included. A ban leaves the others' probabilities as
// they are.
std::vector<TokenId> BeamSearch::banned_after(const Prefix& prefix) const {
  const auto ids = prefix.ids().subspan(options_.source_tokens);
  const std::size_t n = options_.no_repeat_ngram;
  std::vector<TokenId> banned;
  for (std::size_t start = 0; n > 0 && start + n <= ids.size(); ++start) {
    if (std::ranges::equal(ids.subspan(start, n - 1), ids.last(n - 1))) banned.push_back(ids[start + n - 1]);
  }
  std::ranges::sort(banned);
  banned.erase(std::ranges::unique(banned).begin(), banned.end());
  return banned;
}

std::vector<BeamSearch::Candidate> BeamSearch::best_candidates(
    std::span<const Prediction* const> predictions) const {
  std::vector<Candidate> candidates;
  for (std::size_t i = 0; i < live_.size(); ++i) {
    const std::vector<TokenId> banned = banned_after(live_[i].prefix);
    for (const ScoredToken& next : predictions[i]->top) {
      if (std::ranges::binary_search(banned, next.token.id)) continue;
      candidates.push_back(
          {&live_[i], predictions[i], &next, tree_.nodes[live_[i].node].path_logprob + next.logprob});
    }
  }
  // Stable, so that a tie goes to the likelier parent, then to the lower id.
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::path_logprob);
  candidates.resize(std::min<std::size_t>(candidates.size(), candidates_per_step()));
  return candidates;
}

BeamStep BeamSearch::advance(std::span<const Prediction* const> predictions) {
  BeamStep step{.number = ++step_, .first_new_node = static_cast<int>(tree_.nodes.size())};
  const std::size_t width = options_.beams;
  // One beam is greedy search in `transformers`, which never looks past the likeliest token.
  const std::size_t considered = width == 1 ? 1 : candidates_per_step();

  std::vector<Live> next_live;
  const std::vector<Candidate> candidates = best_candidates(predictions);
  for (std::size_t place = 0; place < std::min(considered, candidates.size()); ++place) {
    const Candidate& candidate = candidates[place];
    const bool ends_text = std::ranges::count(options_.end_of_text, candidate.token->token.id) > 0;
    if (!ends_text && step_ < options_.length) {
      if (next_live.size() < width) next_live.push_back(add_node(candidate, NodeStatus::open));
    } else if (place < width) {
      finished_.push_back(add_node(candidate, ends_text ? NodeStatus::eos : NodeStatus::length).node);
    }
  }
  for (std::size_t i = 0; i < live_.size(); ++i) {
    settle_parent(live_[i].node, *predictions[i], step.first_new_node);
    step.expanded_nodes.push_back(live_[i].node);
  }
  live_ = std::move(next_live);
  finished_ = best_of(finished_);

  if (live_.empty() || is_settled())
    end(step_ == options_.length ? SearchEnd::length : SearchEnd::settled, finished_);
  const std::vector<int> leading = has_ended() ? finished_ : leaders();
  step.best_node = leading.empty() ? 0 : leading.front();
  return step;
}

BeamSearch::Live BeamSearch::add_node(const Candidate& candidate, NodeStatus status) {
  const ScoredToken& token = *candidate.token;
  const auto likelier = std::ranges::count_if(
      candidate.prediction->top, [&](const ScoredToken& other) { return other.logprob > token.logprob; });
  return {.node = add_child(tree_, candidate.parent->node, token, static_cast<int>(likelier) + 1, status),
          .prefix = candidate.parent->prefix.then(token.token.id)};
}

void BeamSearch::settle_parent(int node, const Prediction& prediction, int first_new_node) {
  TreeNode& parent = tree_.nodes[node];
  parent.status = NodeStatus::dropped;
  const auto alternatives =
      std::span(prediction.top).first(std::min<std::size_t>(options_.alternatives, prediction.top.size()));
  double kept = 0;
  for (TreeNode& child : std::span(tree_.nodes).subspan(first_new_node)) {
    if (child.parent != node) continue;
    parent.status = NodeStatus::extended;
    child.top.assign(alternatives.begin(), alternatives.end());
    kept += std::exp(child.token->logprob);
  }
  parent.left_out_probability = std::max(0.0, 1 - kept);
  if (parent.status != NodeStatus::dropped) return;
  parent.end_step = step_;
  parent.next.assign(alternatives.begin(), alternatives.end());
}

double BeamSearch::score(int node) const { return beam_score(tree_.nodes[node], options_.length_penalty); }

std::vector<int> BeamSearch::best_of(std::vector<int> nodes) const {
  std::ranges::stable_sort(nodes, std::greater(), [this](int node) { return score(node); });
  nodes.resize(std::min<std::size_t>(nodes.size(), options_.beams));
  return nodes;
}

std::vector<int> BeamSearch::leaders() const {
  std::vector<int> nodes = finished_;
  for (const Live& beam : live_) {
    if (beam.node != 0) nodes.push_back(beam.node);
  }
  return best_of(nodes);
}

bool BeamSearch::is_settled() const {
  if (std::ssize(finished_) < options_.beams) return false;
  if (options_.early_stopping == EarlyStopping::at_once) return true;
  const bool length_helps =
      options_.early_stopping == EarlyStopping::when_unable_to_improve && options_.length_penalty > 0;
  const double hope = tree_.nodes[live_.front().node].path_logprob /
                      std::pow(length_helps ? options_.length : step_, options_.length_penalty);
  return hope <= score(finished_.back());
}

void BeamSearch::stop() {
  if (!has_ended()) end(SearchEnd::stopped, leaders());
}

void BeamSearch::end(SearchEnd reason, const std::vector<int>& results) {
  tree_.ended = reason;
  live_.clear();
  set_beams(tree_, results, options_.length_penalty);
}

namespace {

void step_all(LanguageModel& model, std::span<BeamSearch> searches, const Monitor& monitor,
              const StepListener& on_step) {
  std::vector<Prefix> prefixes;
  PredictionOptions options{.top_k = 0};
  for (const BeamSearch& search : searches) {
    if (search.has_ended()) continue;
    for (const BeamSearch::Live& beam : search.live()) prefixes.push_back(beam.prefix);
    options.top_k = std::max(options.top_k, search.tokens_needed());
  }
  // Searches that differ only in length ask the same. Sorting also puts relatives side by side.
  std::ranges::sort(prefixes);
  prefixes.erase(std::ranges::unique(prefixes).begin(), prefixes.end());
  const std::vector<Prediction> predictions = model.next(prefixes, options, monitor);

  for (std::size_t i = 0; i < searches.size(); ++i) {
    if (searches[i].has_ended()) continue;
    std::vector<const Prediction*> own;
    for (const BeamSearch::Live& beam : searches[i].live()) {
      own.push_back(&predictions[std::ranges::lower_bound(prefixes, beam.prefix) - prefixes.begin()]);
    }
    on_step(i, searches[i].advance(own));
  }
}

}  // namespace

void run_searches(LanguageModel& model, std::span<BeamSearch> searches, const Monitor& monitor,
                  const StepListener& on_step) {
  try {
    while (!std::ranges::all_of(searches, &BeamSearch::has_ended))
      step_all(model, searches, monitor, on_step);
  } catch (const Error& error) {
    for (BeamSearch& search : searches) search.stop();
    if (error.code() != ErrorCode::cancelled) throw;
  }
}

}  // namespace otherwords
