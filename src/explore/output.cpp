#include "explore/output.h"

#include <algorithm>
#include <array>
#include <limits>
#include <string_view>

#include "core/utf8.h"
#include "text/indexed_text.h"
#include "text/units.h"

namespace otherwords {

void Output::visit_tokens(FieldVisitor& field) {
  std::vector<TokenId> ids{first_stand_in};
  std::optional<std::vector<double>> logprobs;
  std::optional<std::vector<int>> ends;
  const auto list_of = [&]<typename Value>(Value OutputToken::* member) {
    std::vector<Value> list(tokens->size());
    std::ranges::transform(*tokens, list.begin(), member);
    return list;
  };
  if (tokens) ids = list_of(&OutputToken::id);
  if (tokens && logprob) logprobs = list_of(&OutputToken::logprob);
  if (tokens) ends = list_of(&OutputToken::end);
  visit_ids(field, "token_ids", ids,
            "Every token drawn, those that ended it included. Null where a server gives no ids.");
  field("token_logprobs", logprobs, "Each token's, under the model's raw distribution.");
  field("token_ends", ends, "The offset in `text` at which each token ends.");
  if (!field.is_reading() || !ends) return;

  settle_ids(ids, ends->size());
  if (!logprobs) logprobs.emplace(ends->size());
  if (logprobs->size() != ends->size() || !std::ranges::is_sorted(*ends))
    refuse_damaged("an output's lists of tokens disagree");
  const int size = IndexedText(text).size();
  tokens.emplace();
  for (std::size_t i = 0; i < ids.size(); ++i) {
    require_index((*ends)[i], size + 1);
    tokens->push_back({ids[i], (*logprobs)[i], (*ends)[i]});
  }
}

namespace {

// Where the earliest stop string begins that reaches past `old_size`.
std::size_t find_stop(std::string_view bytes, std::size_t old_size, std::span<const std::string> stops) {
  std::size_t earliest = std::string_view::npos;
  for (const std::string& stop : stops) {
    earliest = std::min(earliest, bytes.find(stop, old_size - std::min(old_size, stop.size() - 1)));
  }
  return earliest;
}

}  // namespace

void OutputBuilder::add(const DrawnToken& drawn, const SampleSettings& settings,
                        std::span<const TokenId> end_of_text, Output& output) {
  *output.logprob += drawn.logprob;
  *output.sampler_logprob += drawn.sampler_logprob;
  const bool ends_text = std::ranges::count(end_of_text, drawn.token.id) > 0;
  const std::size_t old_size = bytes_.size();
  if (!ends_text) bytes_ += drawn.token.bytes;

  const std::string_view fresh = std::string_view(bytes_).substr(settled_bytes_);
  const std::string_view whole = fresh.substr(0, fresh.size() - unfinished_tail_bytes(fresh));
  const std::string whole_text = decode_lossily(whole);
  const std::string tail_text = decode_lossily(fresh.substr(whole.size()));
  output.text.replace(settled_text_bytes_, std::string::npos, whole_text + tail_text);
  settled_bytes_ += whole.size();
  settled_text_bytes_ += whole_text.size();
  settled_characters_ += IndexedText(whole_text).size();
  output.tokens->push_back(
      {drawn.token.id, drawn.logprob, settled_characters_ + IndexedText(tail_text).size()});

  if (ends_text) {
    output.finish = Finish::eos;
  } else if (const std::size_t stop = find_stop(bytes_, old_size, settings.stop); stop != std::string::npos) {
    output.finish = Finish::stop;
    output.text = decode_lossily(std::string_view(bytes_).substr(0, stop));
    const int size = IndexedText(output.text).size();
    for (OutputToken& token : *output.tokens) token.end = std::min(token.end, size);
  } else if (std::ssize(*output.tokens) >= settings.length) {
    output.finish = Finish::length;
  }
}

Output output_of(const WrittenOutput& written, const std::vector<std::string>& stop) {
  const SampleSettings settings{.length = std::numeric_limits<int>::max(), .stop = stop};
  Output output{.tokens = std::vector<OutputToken>(), .logprob = 0, .sampler_logprob = 0};
  OutputBuilder builder;
  for (const DrawnToken& token : written.tokens.value_or(std::vector{DrawnToken{{.bytes = written.text}}})) {
    if (!output.finish) builder.add(token, settings, {}, output);
  }
  if (!output.finish) output.finish = written.finish;
  output.reasoning = written.reasoning;
  if (!written.tokens) output.tokens.reset();
  if (!written.has_logprobs) output.logprob.reset();
  if (!written.has_sampler_logprobs) output.sampler_logprob.reset();
  return output;
}

namespace {

// Of Qwen and DeepSeek, Mistral, Gemma, and gpt-oss.
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> markers{
    {{"<think>", "</think>"},
     {"[THINK]", "[/THINK]"},
     {"<|channel>thought", "<channel|>"},
     {"<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"}}};

}  // namespace

void set_reasoning_apart(Output& output, std::span<const Token> prompt) {
  constexpr std::size_t last_tokens = 8;
  constexpr const char* spaces = " \n";
  std::string read;
  for (const Token& token : prompt.last(std::min(prompt.size(), last_tokens))) read += token.bytes;
  read.erase(read.find_last_not_of(spaces) + 1);
  const std::string& text = output.text;
  const std::size_t first = std::min(text.find_first_not_of(spaces), text.size());
  for (const auto& [opening, closing] : markers) {
    const bool opens = text.compare(first, opening.size(), opening) == 0;
    if (!opens && !read.ends_with(opening)) continue;
    const std::size_t begin = first + (opens ? opening.size() : 0);
    const std::size_t end = std::min(text.find(closing, begin), text.size());
    const std::size_t reply = std::min(text.find_first_not_of(spaces, end + closing.size()), text.size());
    output.reasoning = without_edge_space(std::string_view(text).substr(begin, end - begin));
    const int removed = IndexedText(text).offset_at(static_cast<std::ptrdiff_t>(reply));
    output.text.erase(0, reply);
    if (!output.tokens) return;
    for (OutputToken& token : *output.tokens) token.end = std::max(token.end - removed, 0);
    return;
  }
}

}  // namespace otherwords
