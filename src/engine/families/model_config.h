#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/token.h"
#include "engine/kernels/activation.h"

namespace otherwords {

// Typed, checked access to a config.json. A key that is absent or null has its fallback, which must be
// the default of the class in `transformers`. A value of the wrong type is an Error that names the key.
class ModelConfig {
 public:
  ModelConfig(std::string model, nlohmann::json values);

  [[nodiscard]] const std::string& model() const { return model_; }

  [[nodiscard]] bool has(const std::string& key) const;
  [[nodiscard]] bool is_null(const std::string& key) const;  // Present, and null.
  // The object at `key`, whose errors name their keys as "key.inner". Empty if there is none.
  [[nodiscard]] ModelConfig section(const std::string& key) const;
  [[nodiscard]] bool empty() const;

  [[nodiscard]] int count(const std::string& key, int fallback) const;  // At least 0.
  [[nodiscard]] int size(const std::string& key, int fallback) const;   // At least 1.
  [[nodiscard]] double number(const std::string& key, double fallback) const;
  [[nodiscard]] bool flag(const std::string& key, bool fallback) const;
  [[nodiscard]] std::string text(const std::string& key, const std::string& fallback) const;
  [[nodiscard]] std::vector<std::string> texts(const std::string& key) const;
  [[nodiscard]] std::vector<double> numbers(const std::string& key) const;
  // The items of a list, each under the key "item".
  [[nodiscard]] std::vector<ModelConfig> items(const std::string& key) const;
  [[nodiscard]] std::vector<TokenId> token_ids(const std::string& key) const;  // One id, or a list.
  [[nodiscard]] Activation activation(const std::string& key, const std::string& fallback) const;

  // `whole` over `parts`, which must divide it.
  [[nodiscard]] int quotient(int whole, int parts, const std::string& parts_key) const;

  // For an option that changes the mathematics and is not implemented: refuses the model if it is true,
  // or holds anything else but null, false or an empty object.
  void refuse_if_set(const std::string& key) const;
  [[noreturn]] void refuse(const std::string& key) const;
  // For a value that makes no sense. `expected` is such as "true or false".
  [[noreturn]] void reject(const std::string& key, const std::string& expected) const;

 private:
  [[nodiscard]] const nlohmann::json* find(const std::string& key) const;
  [[nodiscard]] int whole_number(const std::string& key, int fallback, int least) const;

  std::string model_;
  std::string key_prefix_;
  std::shared_ptr<const nlohmann::json> values_;
};

}  // namespace otherwords
