#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "core/tokenizer.h"
#include "sandbox.h"

namespace otherwords::hub {

using Ids = std::vector<TokenId>;

// Written by record_tokenizers.py.
[[nodiscard]] const nlohmann::json& recorded();
[[nodiscard]] std::vector<std::string> recorded_names(const std::string& section);

void expect_texts_as_recorded(const Tokenizer& tokenizer, const nlohmann::json& expected);
void expect_chats_as_recorded(const Tokenizer& tokenizer, const nlohmann::json& expected);

class TinyTokenizer : public Sandbox {
 protected:
  // `changes` is a JSON merge patch for tokenizer.json.
  void write_case(const std::string& name, const nlohmann::json& changes = nlohmann::json::object());
  std::unique_ptr<Tokenizer> load();
  std::unique_ptr<Tokenizer> load_case(const std::string& name);
};

}  // namespace otherwords::hub
