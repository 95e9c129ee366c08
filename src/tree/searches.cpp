#include "tree/searches.h"
#include "request/document_memory.h"

namespace otherwords {

BeamOptions beam_options(const Request& request, const PlannedCondition& planned) {
  const std::string early_stopping = request.text("early_stopping");
  BeamOptions options{.beams = request.integer("beams"),
                      .length = request.integers("length")[planned.setting],
                      .length_penalty = request.number("length_penalty"),
                      .no_repeat_ngram = request.integer("no_repeat_ngram"),
                      .alternatives = request.integer("top"),
                      .end_of_text = planned.model->info.end_of_text};
  if (early_stopping == "true") options.early_stopping = EarlyStopping::at_once;
  if (early_stopping == "never") options.early_stopping = EarlyStopping::when_unable_to_improve;
  return options;
}

void require_tree_memory(std::span<const BeamOptions> searches) {
  std::uint64_t recorded_tokens = 0;
  for (const BeamOptions& each : searches)
    recorded_tokens += std::uint64_t{1} * each.beams * each.length * ((2 * each.alternatives) + 3);
  require_document_memory(recorded_tokens, "ask for fewer beams, tokens, conditions or alternatives");
}

std::optional<Tree> RecentSearches::find(const Prefix& prefix, const BeamOptions& options) {
  current_.insert(earlier_.extract({prefix, options}));
  const auto found = current_.find({prefix, options});
  return found == current_.end() ? std::nullopt : std::optional(found->second);
}

void RecentSearches::keep(const Prefix& prefix, const BeamOptions& options, const Tree& tree) {
  if (tree.ended != SearchEnd::stopped) current_[{prefix, options}] = tree;
}

}  // namespace otherwords
