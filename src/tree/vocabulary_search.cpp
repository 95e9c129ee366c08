#include "tree/vocabulary_search.h"

#include <algorithm>

#include "models/model_pool.h"
#include "text/letter_case.h"

namespace otherwords {

VocabularyReply search_vocabulary(const VocabularyRequest& request, RunContext& context) {
  constexpr int every_token = 1'000'000;  // Of which a server gives as many as it can.
  context.models->begin_run(request.runs_on);
  LanguageModel& model = context.models->language_model(request.model, context.monitor);
  const int size = model.info().vocabulary_size;
  const Prefix prefix(request.prompt_token_ids);
  const std::vector<ScoredToken> all =
      model.next({&prefix, 1}, {.top_k = size > 0 ? size : every_token}, context.monitor).front().top;
  const std::string wanted = in_lower_case(request.search);
  VocabularyReply reply{.searched = all.size()};
  for (std::size_t i = 0, rank = 1; i < all.size(); ++i) {
    if (i > 0 && all[i].logprob < all[i - 1].logprob) rank = i + 1;
    if (all[i].token.bytes.empty() || in_lower_case(all[i].token.bytes).find(wanted) == std::string::npos)
      continue;
    if (++reply.matches <= request.top) reply.tokens.push_back({all[i], rank});
  }
  return reply;
}

}  // namespace otherwords
