#include "tree/vocabulary_search.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/common_json.h"
#include "models/model_pool.h"
#include "text/letter_case.h"

namespace otherwords {

std::span<const Field> vocabulary_fields() {
  static const std::vector<Field> fields{
      {.name = "model", .default_json = R"("openai-community/gpt2")", .help = "As in a tree's request."},
      {.name = "prompt_token_ids",
       .type = FieldType::token_ids,
       .default_json = "[]",
       .help = "All that the model has read."},
      {.name = "search",
       .default_json = R"("")",
       .help = "Keep the tokens that have this text in them, whatever its letter case."},
      {.name = "top",
       .type = FieldType::integer,
       .default_json = "20",
       .minimum = 1,
       .maximum = 1000,
       .help = "How many to give."}};
  return fields;
}

Json search_vocabulary(const Request& request, RunContext& context) {
  constexpr int every_token = 1'000'000;  // Of which a server gives as many as it can.
  context.models->begin_run();
  LanguageModel& model = context.models->language_model(request.text("model"), context.monitor);
  const int size = model.info().vocabulary_size;
  const Prefix prefix(request.integers("prompt_token_ids"));
  const std::vector<ScoredToken> all =
      model.next({&prefix, 1}, {.top_k = size > 0 ? size : every_token}, context.monitor).front().top;
  const std::string wanted = in_lower_case(request.text("search"));
  const std::size_t most = request.integer("top");
  Json tokens = Json::array();
  int matches = 0;
  for (std::size_t i = 0, rank = 1; i < all.size(); ++i) {
    if (i > 0 && all[i].logprob < all[i - 1].logprob) rank = i + 1;
    if (all[i].token.bytes.empty() || in_lower_case(all[i].token.bytes).find(wanted) == std::string::npos)
      continue;
    ++matches;
    if (tokens.size() == most) continue;
    tokens.push_back(token_json(all[i].token));
    tokens.back().update({{"logprob", all[i].logprob}, {"rank", rank}});
  }
  return {{"searched", all.size()}, {"matches", matches}, {"tokens", tokens}};
}

}  // namespace otherwords
