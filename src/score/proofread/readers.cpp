#include "score/proofread/readers.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "models/model_pool.h"
#include "request/prompt_encoding.h"
#include "score/scorer.h"

namespace otherwords {
namespace {

// Edits make a passage a little longer.
constexpr int spare_tokens = 16;

// How many tokens two texts share at their start, and how many others at their end.
std::pair<std::size_t, std::size_t> shared_edges(std::span<const TokenId> a, std::span<const TokenId> b) {
  const std::size_t start = std::ranges::mismatch(a, b).in1 - a.begin();
  const auto end = std::mismatch(a.rbegin(), a.rend() - start, b.rbegin(), b.rend() - start).first;
  return {start, end - a.rbegin()};
}

double bits_of(const Prediction& prediction) { return prediction.given->logprob / std::numbers::ln2; }

}  // namespace

CausalReader::CausalReader(std::string model, const std::string& start, RunContext& context)
    : name_(std::move(model)), context_(&context), plan_(context.models->plan(name_, context.monitor)) {
  concerning("model", [&] { require_task(*plan_, Task::causal); });
  if (!plan_->info.has_whole_distribution) {
    throw Error(
        ErrorCode::unsupported,
        fmt::format("Proofreading would send {} hundreds of requests for a sentence; choose a local model.",
                    name_),
        "model");
  }
  // An edit of the first word must count too.
  for (const std::string& rule : {start, std::string("auto"), std::string("newline")})
    if (start_.empty()) start_ = start_ids(rule, *plan_);
}

std::vector<TokenId> CausalReader::encode(const std::string& text) const {
  std::vector<TokenId> ids = start_;
  std::ranges::copy(plan_->tokenizer->encode(text, TypedSpecials::as_text), std::back_inserter(ids));
  return ids;
}

bool CausalReader::can_read(const std::string& text) const {
  return std::ssize(encode(text)) + spare_tokens <= plan_->info.context_tokens;
}

std::vector<std::vector<Prediction>> CausalReader::score(std::span<const Passage> passages) const {
  return context_->models->language_model(name_, context_->monitor)
      .score(passages, {.top_k = 0}, context_->monitor);
}

void CausalReader::read(const std::string& text) {
  ids_ = encode(text);
  totals_.assign(start_.size() + 1, 0);
  if (ids_.size() == start_.size()) return;
  const Passage whole{ids_, static_cast<int>(start_.size())};
  for (const auto scored = score({&whole, 1}); const Prediction& each : scored.front())
    totals_.push_back(totals_.back() + bits_of(each));
}

std::optional<CausalReader::Copy> CausalReader::copy_of(const std::string& edited) const {
  Copy copy{encode(edited)};
  const auto [start, end] = shared_edges(copy.ids, ids_);
  if (start == copy.ids.size() || std::ssize(copy.ids) > plan_->info.context_tokens) return std::nullopt;
  copy.first = start;
  copy.end = copy.ids.size() - end;
  return copy;
}

std::vector<std::pair<double, double>> CausalReader::first_tokens(std::span<const Copy* const> copies) const {
  std::vector<Passage> passages;
  for (const Copy* each : copies)
    passages.push_back(
        {{each->ids.begin(), each->ids.begin() + each->first + 1}, static_cast<int>(each->first)});
  std::vector<std::pair<double, double>> bits;
  for (const std::vector<Prediction>& each : score(passages)) {
    const std::size_t first = copies[bits.size()]->first;
    bits.emplace_back(bits_of(each.front()), totals_[std::min(first + 1, ids_.size())] - totals_[first]);
  }
  return bits;
}

std::vector<double> CausalReader::gains(std::span<const Copy* const> copies, std::size_t following) const {
  std::vector<Passage> passages;
  for (const Copy* each : copies) {
    const std::size_t end = std::min(each->end + following, each->ids.size());
    passages.push_back({{each->ids.begin(), each->ids.begin() + end}, static_cast<int>(each->first)});
  }
  std::vector<double> gains;
  for (const std::vector<Prediction>& predictions : score(passages)) {
    const Copy& copy = *copies[gains.size()];
    const std::size_t unread = copy.ids.size() - passages[gains.size()].ids.size();
    double gain = totals_[copy.first] - totals_[ids_.size() - unread];
    for (const Prediction& each : predictions) gain += bits_of(each);
    gains.push_back(gain);
  }
  return gains;
}

MaskedReader::MaskedReader(std::string model, RunContext& context)
    : name_(std::move(model)), context_(&context), plan_(context.models->plan(name_, context.monitor)) {
  require_task(*plan_, Task::masked);
  require_mask_token(*plan_);
}

bool MaskedReader::can_read(const std::string& text) const {
  return std::ssize(plan_->tokenizer->encode(text, TypedSpecials::as_text)) + spare_tokens <=
         plan_->info.context_tokens;
}

std::vector<double> MaskedReader::gains(const std::string& text, std::span<const std::string> copies) const {
  const EncodedText own = plan_->tokenizer->encode_with_spans(text, TypedSpecials::as_text);
  std::vector<MaskedText> questions;
  std::vector<std::pair<std::size_t, int>> terms;  // The copy of each question, and its sign.
  for (std::size_t i = 0; i < copies.size(); ++i) {
    const EncodedText edited = plan_->tokenizer->encode_with_spans(copies[i], TypedSpecials::as_text);
    auto [start, end] = shared_edges(own.ids, edited.ids);
    const auto parts_a_word = [](const EncodedText& each, std::size_t at) {
      return at > 0 && at < each.ids.size() && each.word_indices[at] == each.word_indices[at - 1];
    };
    while (parts_a_word(own, start) || parts_a_word(edited, start)) --start;
    if (end > 0 && start + end == std::min(own.ids.size(), edited.ids.size())) --end;
    while (parts_a_word(own, own.ids.size() - end) || parts_a_word(edited, edited.ids.size() - end)) --end;
    for (const auto& [each, sign] : {std::pair(&edited, 1), std::pair(&own, -1)}) {
      for (std::size_t at = start; at < each->ids.size() - end; ++at) {
        questions.push_back(mask_token(*each, static_cast<int>(at), *plan_, ScoreMethod::pll_word));
        terms.emplace_back(i, sign);
      }
    }
  }
  const std::vector<Prediction> answers = context_->models->masked_model(name_, context_->monitor)
                                              .fill(questions, {.top_k = 0}, context_->monitor);
  std::vector<double> gains(copies.size());
  for (std::size_t i = 0; i < answers.size(); ++i)
    gains[terms[i].first] += terms[i].second * bits_of(answers[i]);
  return gains;
}

}  // namespace otherwords
