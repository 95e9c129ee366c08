#include "answers/why/prompt_pieces.h"

#include <algorithm>
#include <utility>

#include "answers/blanks.h"
#include "explore/continuation.h"
#include "text/units.h"

namespace otherwords {

EditablePrompt::EditablePrompt(const AnswersCondition& condition, const PlannedCondition& planned,
                               const AnswersRequest& request)
    : condition_(&condition), planned_(&planned), request_(&request) {
  const auto add = [&](PromptPart part, std::optional<int> turn, ByteRange range) {
    if (range.end > range.begin) runs_.push_back({part, turn, range, range});
  };
  if (request.prompt_token_ids.empty()) {
    add(PromptPart::system, {}, {0, condition.frame.system.size()});
    for (int i = 0; const ChatTurn& turn : condition.frame.messages)
      add(PromptPart::messages, i++, {0, turn.content.size()});
    add(PromptPart::prompt, {}, {0, condition.prompt.size()});
    add(PromptPart::prefill, {}, {0, condition.frame.prefill.size()});
    return;
  }
  std::string bytes;
  std::size_t begin = 0;
  for (const Token& token : condition.prompt_tokens) {
    if (token.special)
      add(PromptPart::prompt, {}, {std::exchange(begin, bytes.size() + token.bytes.size()), bytes.size()});
    token_ends_.push_back((bytes += token.bytes).size());
  }
  add(PromptPart::prompt, {}, {begin, bytes.size()});
  if (bytes != condition.prompt)
    throw Error(ErrorCode::bad_request,
                "The prompt's tokens end or break inside a character; ask why after a whole one.", "why");
}

const std::string& EditablePrompt::text_around(const PromptPiece& piece) const {
  return condition_->text_of(piece.part, piece.turn);
}

std::vector<PromptPiece> EditablePrompt::sentences() const {
  constexpr std::size_t longest_words = 40;
  std::vector<PromptPiece> all;
  for (const PromptPiece& run : runs_) {
    const std::string_view whole = text_around(run);
    const std::string_view text = whole.substr(run.range.begin, run.range.end - run.range.begin);
    std::size_t begin = 0;
    for (const std::size_t end : sentence_ends(text)) {
      const std::string_view sentence = text.substr(begin, end - begin);
      begin = end;
      const std::vector<std::size_t> words = word_ends(sentence);
      const std::size_t parts = (words.size() + longest_words - 1) / longest_words;
      for (std::size_t part = 1, from = 0; part <= parts; ++part) {
        const std::size_t to = words[(part * words.size() / parts) - 1];
        const std::string_view own = without_edge_space(sentence.substr(from, to - from));
        from = to;
        const auto start = static_cast<std::size_t>(own.data() - whole.data());
        if (!own.empty()) all.push_back({run.part, run.turn, {start, start + own.size()}, run.run});
      }
    }
  }
  return all;
}

std::vector<PromptPiece> EditablePrompt::words_of(const PromptPiece& sentence) const {
  const std::string_view whole = text_around(sentence);
  std::vector<PromptPiece> words;
  for (const auto& [from, to] :
       find_words(whole.substr(sentence.range.begin, sentence.range.end - sentence.range.begin),
                  WordRule::unicode)) {
    const ByteRange range{sentence.range.begin + from, sentence.range.begin + to};
    const bool is_blank =
        condition_->blank && range.begin > 0 && whole.substr(range.begin - 1).starts_with("<BLANK>");
    if (!is_blank) words.push_back({sentence.part, sentence.turn, range, sentence.run});
  }
  return words;
}

bool EditablePrompt::asks(const PromptPiece& sentence) const {
  const std::string_view whole = text_around(sentence);
  if (condition_->blank)
    return whole.substr(sentence.range.begin, sentence.range.end - sentence.range.begin).find("<BLANK>") !=
           std::string_view::npos;
  return (sentence.part == PromptPart::prompt || sentence.part == PromptPart::prefill) &&
         without_edge_space(whole.substr(sentence.range.end)).empty();
}

std::string EditablePrompt::edited_text(const PromptPiece& piece, std::string_view replacement) const {
  std::string text = text_around(piece);
  auto [begin, end] = piece.range;
  // What is left out takes one of its spaces along.
  if (replacement.empty() && begin > piece.run.begin && text[begin - 1] == ' ')
    --begin;
  else if (replacement.empty() && end < piece.run.end && (text[end] == ' ' || text[end] == '\n'))
    ++end;
  return text.replace(begin, end - begin, replacement);
}

Prefix EditablePrompt::edited_prefix(const PromptPiece& piece, std::string_view replacement,
                                     RunContext& context) const {
  const std::string text = edited_text(piece, replacement);
  if (token_ends_.empty()) {
    ChatFrame frame = condition_->frame;
    if (piece.part == PromptPart::system) frame.system = text;
    if (piece.part == PromptPart::messages) frame.messages[*piece.turn].content = text;
    if (piece.part == PromptPart::prefill) frame.prefill = text;
    // Only what the encoding reads, since a table of values may be large.
    const PromptOptions options{.model = request_->model,
                                .start = request_->start,
                                .chat = condition_->chat ? "on" : "off",
                                .reasoning = request_->reasoning,
                                .special = request_->special};
    RunContext quiet = context.quiet();
    return Prefix(encode_prompt(piece.part == PromptPart::prompt ? text : condition_->prompt, frame,
                                *planned_->model, options, quiet)
                      .ids);
  }
  // Given ids stay as they are, but for those that the change touches.
  const std::span<const TokenId> ids = planned_->prefix.ids();
  const auto first =
      std::ranges::upper_bound(token_ends_, std::max(piece.range.begin, piece.run.begin + 1) - 1) -
      token_ends_.begin();
  const auto last = std::ranges::lower_bound(token_ends_, std::min(piece.range.end + 1, piece.run.end)) -
                    token_ends_.begin();
  auto begin = first == 0 ? 0 : token_ends_[first - 1];
  auto kept_before = first;
  auto kept_from = last + 1;
  const std::string& old = condition_->prompt;
  const auto is_inside_character = [&](std::size_t byte) {
    return byte < old.size() && (old[byte] & 0xC0) == 0x80;
  };
  while (is_inside_character(begin)) begin = --kept_before == 0 ? 0 : token_ends_[kept_before - 1];
  while (is_inside_character(token_ends_[kept_from - 1])) ++kept_from;
  const std::size_t tail = old.size() - token_ends_[kept_from - 1];
  std::vector<TokenId> edited(ids.begin(), ids.begin() + kept_before);
  const std::string middle = text.substr(begin, text.size() - tail - begin);
  if (!middle.empty())
    std::ranges::copy(
        ContinuationEncoder(*planned_->model->tokenizer, edited, TypedSpecials::as_text).encode(middle).ids,
        std::back_inserter(edited));
  edited.insert(edited.end(), ids.begin() + kept_from, ids.end());
  return Prefix(std::move(edited));
}

}  // namespace otherwords
