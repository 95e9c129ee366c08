// AlpacaEval's model outputs, and its annotations, which have a pair of them.
#include <nlohmann/json.hpp>

#include "tables/logs/log.h"

namespace otherwords::logs {
namespace {

bool is_alpaca_output(const Json& entry) {
  return entry.contains("instruction") && ((entry.contains("generator") && entry.contains("output")) ||
                                           (entry.contains("generator_1") && entry.contains("output_1")));
}

void read_alpaca_output(const Json& entry, Log& log) {
  for (const std::string side : {"", "_1", "_2"}) {
    if (at(entry, "output" + side).is_null()) continue;
    log.replies
        .emplace_back(Reply{.text = text_at(entry, "output" + side), .prompt = text_at(entry, "instruction")})
        .set("model", at(entry, "generator" + side));
  }
}

}  // namespace

const Format alpaca_eval{"AlpacaEval", is_alpaca_output, read_alpaca_output};

}  // namespace otherwords::logs
