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

bool ModelConfig::is_null(const std::string& key) const { return values_->contains(key) && !has(key); }

bool ModelConfig::empty() const { return values_->empty(); }

ModelConfig ModelConfig::section(const std::string& key) const {
  const Json* value = find(key);
  if (value != nullptr && !value->is_object()) reject(key, "an object");
  ModelConfig section = *this;
  section.key_prefix_ += key + ".";
  section.values_ =
      value == nullptr ? std::make_shared<const Json>() : std::shared_ptr<const Json>(values_, value);
  return section;
}

int ModelConfig::count(const std::string& key, int fallback) const { return whole_number(key, fallback, 0); }

int ModelConfig::size(const std::string& key, int fallback) const { return whole_number(key, fallback, 1); }

int ModelConfig::whole_number(const std::string& key, int fallback, int least) const {
  constexpr int largest = 1 << 24;  // Positions are exact in float32 up to here.
  const Json* value = find(key);
  if (value == nullptr) return fallback;
  if (!value->is_number_integer() || *value < least || *value > largest) {
    reject(key, fmt::format("a whole number from {} to {}", least, largest));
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

std::vector<std::string> ModelConfig::texts(const std::string& key) const {
  std::vector<std::string> texts;
  const Json* value = find(key);
  if (value == nullptr) return texts;
  for (const Json& text : *value) {
    if (!text.is_string()) reject(key, "a list of texts");
    texts.push_back(text);
  }
  return texts;
}

std::vector<ModelConfig> ModelConfig::items(const std::string& key) const {
  std::vector<ModelConfig> items;
  const Json* value = find(key);
  if (value == nullptr) return items;
  if (!value->is_array()) reject(key, "a list");
  for (const Json& each : *value)
    items.emplace_back(model_, Json{{"item", each}}).key_prefix_ = key_prefix_ + key + ".";
  return items;
}

std::vector<double> ModelConfig::numbers(const std::string& key) const {
  std::vector<double> numbers;
  for (const ModelConfig& each : items(key)) numbers.push_back(each.number("item", 0));
  return numbers;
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
      fmt::format("{} sets {}{} in its config, which our own engine does not implement; choose a model "
                  "without it.",
                  model_, key_prefix_ + key, setting));
}

void ModelConfig::reject(const std::string& key, const std::string& expected) const {
  throw Error(ErrorCode::damaged_file,
              fmt::format("In the config of {}, {} must be {}; correct it or fetch the model again.", model_,
                          key_prefix_ + key, expected));
}

}  // namespace otherwords
