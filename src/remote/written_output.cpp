#include "remote/written_output.h"

#include <algorithm>

#include "core/utf8.h"
#include "remote/piece_alignment.h"
#include "remote/predictions.h"

namespace otherwords::remote {
namespace {

// Each step's bytes in the text. Nothing unless the steps spell it.
std::optional<std::vector<std::string>> pieces_of(const Generated& generated) {
  std::vector<std::string> pieces;
  std::string joined;
  for (const WireStep& step : generated.steps) {
    std::string piece = step.chosen.bytes.value_or(step.chosen.decoded_alone.value_or(""));
    // A token that was decoded alone may have lost its space.
    if (!step.chosen.bytes && generated.text.starts_with(joined + " ") && !piece.starts_with(' '))
      piece.insert(piece.begin(), ' ');
    joined += pieces.emplace_back(std::move(piece));
  }
  if (pieces.empty()) return generated.text.empty() ? std::optional(pieces) : std::nullopt;
  if (decode_lossily(joined) == generated.text) return pieces;
  if (decode_lossily(std::string_view(joined).substr(0, joined.size() - pieces.back().size())) ==
      generated.text) {
    pieces.back().clear();
    return pieces;
  }
  const auto ends = align_pieces(pieces, generated.text);
  for (std::size_t i = 0, begin = 0; ends && i < pieces.size(); begin = (*ends)[i++])
    pieces[i] = generated.text.substr(begin, (*ends)[i] - begin);
  return ends ? std::optional(pieces) : std::nullopt;
}

}  // namespace

WrittenOutput check_output(Generated generated, const Generation& asked, ServerValues values,
                           Connection& connection) {
  const auto pieces = asked.alternatives > 0 ? pieces_of(generated) : std::nullopt;
  WrittenOutput output{.text = std::move(generated.text),
                       .finish = generated.finish,
                       .reasoning = std::move(generated.reasoning)};
  if (asked.alternatives == 0) return output;
  if (!pieces) {
    connection.warn(WarningCode::server_values,
                    "gave log-probabilities for only a part of some outputs, so theirs are unknown.");
    return output;
  }
  bool complete = !pieces->empty();
  output.tokens.emplace();
  for (std::size_t i = 0; i < pieces->size(); ++i) {
    const WireStep& step = generated.steps[i];
    const double logprob = std::min(step.chosen.logprob.value_or(0), 0.0);
    output.tokens->push_back({{step.chosen.id.value_or(first_stand_in), (*pieces)[i]}, logprob, logprob});
    if (step.chosen.logprob && *step.chosen.logprob < 1e-3 && !is_placeholder(step)) continue;
    complete = false;
    connection.warn(WarningCode::server_values,
                    "gave a placeholder for some tokens' log-probabilities, so their outputs' are unknown.");
  }
  if (complete && output.finish == Finish::eos && !pieces->back().empty())
    connection.warn(WarningCode::server_values,
                    "gives no value for the end of a text, so outputs' log-probabilities leave that out.");

  const SamplerSettings& sampler = asked.settings.sampler;
  const bool is_whole = sampler.top_k == 0 && std::ranges::none_of(truncations, [&](const Truncation& each) {
                          return each.is_on(sampler);
                        });
  const bool is_untouched = is_whole && sampler.temperature == 1;
  output.has_logprobs = complete && (is_untouched || values == ServerValues::raw);
  output.has_sampler_logprobs =
      complete && (is_untouched || (is_whole && sampler.temperature > 0 && values == ServerValues::tempered));
  if (complete && !output.has_logprobs) {
    connection.warn(
        WarningCode::server_values,
        values == ServerValues::tempered
            ? "gives tempered values, so with these settings the outputs' raw log-probabilities are unknown."
            : "may give tempered values, so with these settings the outputs' log-probabilities are left "
              "out.");
  }
  return output;
}

}  // namespace otherwords::remote
