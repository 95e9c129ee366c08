#pragma once

#include "core/servers.h"
#include "remote/server_vocabulary.h"

namespace otherwords::remote {

struct Findings {
  ServerFacts facts;  // Only what the server can do, and not where or what it is.
  SpecialTokens specials;
  std::vector<TokenId> end_of_text;
};

// Finds out what a server can do with a model by trying it, in some ten short requests.
[[nodiscard]] Findings probe(Dialect& dialect, ServerVocabulary& vocabulary);

}  // namespace otherwords::remote
