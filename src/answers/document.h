#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/token.h"

// formats/schemas.json describes each field for users.
namespace otherwords {

struct AnswerForm {
  std::string text;
  std::vector<TokenId> token_ids;
  bool retokenized = false;
  double tokens_logprob = 0;
  std::optional<double> end_logprob;
  double longer_probability = 0;
  std::optional<double> logprob;  // Nothing for a probability of 0.
};

struct AnswerRanks {
  int probability = 0;
  int per_token = 0;
  int pmi = 0;
};

struct Answer {
  std::string text;
  std::vector<AnswerForm> forms;
  std::optional<double> logprob;
  std::optional<double> share;
  std::optional<double> per_token_logprob;
  std::optional<double> premise_logprob;
  std::optional<double> pmi_bits;
  std::optional<double> log_ratio;
  AnswerRanks ranks;
};

}  // namespace otherwords
