#include "engine/families/model_config.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/error.h"

namespace otherwords {

using Json = nlohmann::json;

ModelConfig::ModelConfig(std::string model, Json values)
    : model_(std::move(model)), values_(std::make_shared<const Json>(std::move(values))) {}

const Json* ModelConfig::find(const std::string& key) const {
  const auto found = values_->find(key);
  return found == values_->end() || found->is_null() ? nullptr : &*found;
}

bool ModelConfig::has(const std::string& key) const { return find(key) != nullptr; }

int ModelConfig::size(const std::string& key, int fallback) const {
  constexpr int largest = 1 << 24;  // Positions are exact in float32 up to here.
  const Json* value = find(key);
  if (value == nullptr) return fallback;
  if (!value->is_number_integer() || *value < 1 || *value > largest) {
    reject(key, fmt::format("a whole number from 1 to {}", largest));
  }
  return value->get<int>();
}

double ModelConfig::number(const std::string& key, double fallback) const {
  const Json* value = find(key);
  if (value == nullptr) return fallback;
  if (!value->is_number() || *value < 0) reject(key, "a number that is not negative");
  return value->get<double>();
}

bool ModelConfig::flag(const std::string& key, bool fallback) const {
  const Json* value = find(key);
  if (value == nullptr) return fallback;
  if (!value->is_boolean()) reject(key, "true or false");
  return value->get<bool>();
}

std::string ModelConfig::text(const std::string& key, const std::string& fallback) const {
  const Json* value = find(key);
  if (value == nullptr) return fallback;
  if (!value->is_string()) reject(key, "text");
  return value->get<std::string>();
}

std::vector<TokenId> ModelConfig::token_ids(const std::string& key) const {
  std::vector<TokenId> ids;
  const Json* value = find(key);
  if (value == nullptr) return ids;
  for (const Json& id : *value) {  // Over a single number, this runs once.
    if (!id.is_number_integer() || id > std::numeric_limits<TokenId>::max()) {
      reject(key, "a token id or a list of them");
    }
    if (id >= 0) ids.push_back(id.get<TokenId>());  // Some models write -1 for none.
  }
  return ids;
}

Activation ModelConfig::activation(const std::string& key, const std::string& fallback) const {
  static const std::map<std::string, Activation> by_name{{"gelu", Activation::gelu},
                                                         {"gelu_python", Activation::gelu},
                                                         {"gelu_new", Activation::gelu_tanh},
                                                         {"gelu_pytorch_tanh", Activation::gelu_tanh},
                                                         {"gelu_fast", Activation::gelu_tanh},
                                                         {"relu", Activation::relu},
                                                         {"silu", Activation::silu},
                                                         {"swish", Activation::silu},
                                                         {"tanh", Activation::tanh}};
  const auto found = by_name.find(text(key, fallback));
  if (found == by_name.end()) refuse(key);
  return found->second;
}

int ModelConfig::quotient(int whole, int parts, const std::string& parts_key) const {
  if (whole % parts != 0) reject(parts_key, fmt::format("a divisor of {}", whole));
  return whole / parts;
}

void ModelConfig::refuse_if_set(const std::string& key) const {
  if (const Json* value = find(key); value != nullptr && *value != false && !value->empty()) refuse(key);
}

void ModelConfig::refuse(const std::string& key) const {
  const Json* value = find(key);
  const std::string setting = value != nullptr && value->is_primitive() ? " to " + value->dump() : "";
  throw Error(
      ErrorCode::unsupported,
      fmt::format("{} sets {}{} in its config.json, which otherwords does not implement; choose a model "
                  "without it.",
                  model_, key, setting));
}

void ModelConfig::reject(const std::string& key, const std::string& expected) const {
  throw Error(ErrorCode::damaged_file,
              fmt::format("In the config of {}, {} must be {}; correct it or fetch the model again.", model_,
                          key, expected));
}

}  // namespace otherwords
