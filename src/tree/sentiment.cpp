#include "tree/sentiment.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "models/model_pool.h"
#include "text/letter_case.h"
#include "text/segments.h"
#include "text/visible.h"
#include "tree/branches.h"

namespace otherwords {
namespace {

// For each label, -1, 0 or 1.
std::vector<int> find_polarities(const ModelPlan& model, RunContext& context) {
  const std::vector<std::string>& labels = model.labels;
  std::vector<int> polarities;
  for (const std::string& label : labels) {
    const std::string name = in_lower_case(label);
    polarities.push_back((name.find("pos") != std::string::npos ? 1 : 0) -
                         (name.find("neg") != std::string::npos ? 1 : 0));
  }
  if (std::ranges::count(polarities, 1) > 0 && std::ranges::count(polarities, -1) > 0) return polarities;
  if (labels.front() != "LABEL_0" || labels.size() < 2 || labels.size() > 3) {
    throw Error(
        ErrorCode::bad_request,
        fmt::format("The labels of {} are {:.200}; choose a model with a negative and a positive one.",
                    model.info.reference.id, make_visible(fmt::to_string(fmt::join(labels, ", ")))));
  }
  context.warn(
      WarningCode::unnamed_labels, "sentiment_model",
      fmt::format(
          "The labels of {} have no names, so the first is taken as negative and the last as positive.",
          model.info.reference.id));
  return labels.size() == 2 ? std::vector{-1, 1} : std::vector{-1, 0, 1};
}

std::vector<TokenId> classifier_input(const std::string& text, const ModelPlan& model, RunContext& context) {
  const SpecialTokens& specials = model.tokenizer->specials();
  std::vector<TokenId> ids = model.tokenizer->encode(text, TypedSpecials::as_text);
  const auto room =
      model.info.context_tokens - std::ssize(specials.before_text) - std::ssize(specials.after_text);
  if (std::ssize(ids) > room) {
    context.warn(WarningCode::long_branch, "sentiment_model",
                 fmt::format("{} reads only {} tokens, so a longer branch is judged by its end.",
                             model.info.reference.id, room));
    ids.erase(ids.begin(), ids.end() - room);
  }
  ids.insert(ids.begin(), specials.before_text.begin(), specials.before_text.end());
  ids.insert(ids.end(), specials.after_text.begin(), specials.after_text.end());
  return ids;
}

// In order of id.
std::vector<int> nodes_to_judge(const TreeCondition& condition, bool at_every_word) {
  const std::vector<int> leaves = leaves_of(condition.tree);
  std::set<int> nodes(leaves.begin(), leaves.end());
  const auto find_new_words = [](std::string_view text, std::size_t from) {
    std::vector<ByteRange> words = find_words(text, WordRule::unicode);
    std::erase_if(words, [&](const ByteRange& word) { return word.end <= from; });
    for (ByteRange& word : words) word.begin = std::max(word.begin, from);
    return words;
  };
  if (at_every_word) {
    for (const NodeSpan& word : find_in_branches(condition, find_new_words)) nodes.insert(word.node);
  }
  return {nodes.begin(), nodes.end()};
}

BranchSentiment judge(int node, std::span<const double> logprobs, std::span<const int> polarities,
                      std::optional<double> neutral_band) {
  BranchSentiment branch{.node = node};
  std::map<int, double> by_polarity;
  for (std::size_t i = 0; i < logprobs.size(); ++i)
    by_polarity[polarities[i]] += branch.probabilities.emplace_back(std::exp(logprobs[i]));
  branch.score = by_polarity[1] - by_polarity[-1];
  const int likeliest =
      std::ranges::max_element(by_polarity, {}, [](const auto& entry) { return entry.second; })->first;
  branch.label = likeliest > 0 ? "positive" : "negative";
  if (likeliest == 0 || std::abs(branch.score) < neutral_band) branch.label = "neutral";
  return branch;
}

}  // namespace

std::string available_classifier(const std::string& name, RunContext& context) {
  constexpr const char* substitute = "distilbert/distilbert-base-uncased-finetuned-sst-2-english";
  if (name != usual_classifier) return name;
  try {
    std::ignore = context.models->classifier(name, context.monitor);
    return name;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::network && error.code() != ErrorCode::not_found &&
        error.code() != ErrorCode::forbidden)
      throw;
  }
  context.warn(
      WarningCode::substitute_classifier, "sentiment_model",
      fmt::format("{} cannot be fetched, so {} judges the branches. It has no neutral class, and calls "
                  "many plain texts positive.",
                  name, substitute));
  return substitute;
}

SentimentSource judge_branches(std::span<TreeCondition> conditions, const TreeRequest& request,
                               RunContext& context) {
  const std::string& name = request.sentiment_model;
  const auto model = context.models->plan(name, context.monitor);
  require_task(*model, Task::classification);
  const std::vector<int> polarities = find_polarities(*model, context);
  SentimentSource source{model->info.reference, model->labels, request.sentiment_prompt};
  if (std::ranges::count(polarities, 0) == 0) source.neutral_band = request.neutral_band;

  // The last run's are remembered, so that an edit costs only its new branches.
  using Verdicts = std::map<std::vector<TokenId>, std::vector<double>>;
  const auto recent = context.models->cached<Verdicts>(name, context.monitor);
  Verdicts used;
  for (TreeCondition& condition : conditions) {
    const std::string before =
        source.sees_prompt ? condition.prompt + (condition.chat ? "\n" + condition.frame.prefill : "") : "";
    const std::vector<int> nodes = nodes_to_judge(condition, request.sentiment_words);
    std::vector<std::vector<TokenId>> texts;
    std::vector<std::vector<TokenId>> unknown;
    for (const int node : nodes) {
      texts.push_back(classifier_input(before + text_up_to(condition.tree, node), *model, context));
      if (!recent->contains(texts.back())) unknown.push_back(texts.back());
    }
    if (!unknown.empty()) {
      Classifier& classifier = context.models->classifier(name, context.monitor);
      context.announce(fmt::format("Judging the sentiment of {} texts", unknown.size()));
      const std::vector<std::vector<double>> verdicts = classifier.classify(unknown, context.monitor);
      for (std::size_t i = 0; i < unknown.size(); ++i) (*recent)[unknown[i]] = verdicts[i];
    }
    condition.sentiments.emplace();
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      condition.sentiments->push_back(
          judge(nodes[i], used[texts[i]] = recent->at(texts[i]), polarities, source.neutral_band));
    }
  }
  *recent = std::move(used);
  return source;
}

}  // namespace otherwords
