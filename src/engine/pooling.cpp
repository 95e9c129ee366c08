#include "engine/pooling.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <string>

#include "engine/families/model_config.h"
#include "hub/json_file.h"

namespace otherwords {
namespace {

struct ModeName {
  const char* name;
  const char* older_flag;
  std::optional<Pooling::Mode> mode;  // Nothing for one that is not implemented.
};

constexpr auto mode_names = std::to_array<ModeName>({
    {"mean", "pooling_mode_mean_tokens", Pooling::Mode::mean},
    {"cls", "pooling_mode_cls_token", Pooling::Mode::first_token},
    {"lasttoken", "pooling_mode_lasttoken", Pooling::Mode::last_token},
    {"max", "pooling_mode_max_tokens", Pooling::Mode::maximum},
    {"mean_sqrt_len_tokens", "pooling_mode_mean_sqrt_len_tokens", std::nullopt},
    {"weightedmean", "pooling_mode_weightedmean_tokens", std::nullopt},
});

// Several modes at once, which would be joined end to end, are not implemented either.
Pooling::Mode read_mode(const ModelConfig& config) {
  const std::vector<std::string> named = config.texts("pooling_mode");
  std::optional<Pooling::Mode> mode;
  for (const ModeName& each : mode_names) {
    if (named.empty() ? !config.flag(each.older_flag, false) : std::ranges::count(named, each.name) == 0)
      continue;
    if (mode || !each.mode) config.refuse(named.empty() ? each.older_flag : "pooling_mode");
    mode = each.mode;
  }
  if (!mode) config.reject("pooling_mode", "mean, cls, lasttoken or max");
  return *mode;
}

}  // namespace

std::optional<Pooling> read_pooling(ModelFiles& files) {
  const nlohmann::json modules = read_json_file(files, "modules.json");
  if (modules.is_null()) return std::nullopt;
  Pooling pooling;
  for (const nlohmann::json& entry : modules) {
    const ModelConfig module(files.id(), entry);
    const std::string type = module.text("type", "");
    if (type.ends_with(".Pooling")) {
      pooling.mode = read_mode({files.id(), read_json_file(files, module.text("path", "") + "/config.json")});
    } else if (type.ends_with(".Normalize")) {
      pooling.unit_length = true;
    } else if (!type.ends_with(".Transformer")) {
      module.refuse("type");
    }
  }
  const ModelConfig settings(files.id(), read_json_file(files, "sentence_bert_config.json"));
  settings.refuse_if_set("do_lower_case");
  if (settings.has("max_seq_length")) pooling.most_tokens = settings.size("max_seq_length", 0);
  return pooling;
}

std::vector<float> pool(const Pooling& pooling, const Rows& states) {
  const auto start = states[pooling.mode == Pooling::Mode::last_token ? states.count - 1 : 0];
  std::vector<double> pooled(start.begin(), start.end());
  for (int row = 1; row < states.count; ++row) {
    for (int i = 0; i < states.width; ++i) {
      if (pooling.mode == Pooling::Mode::mean) pooled[i] += states[row][i];
      if (pooling.mode == Pooling::Mode::maximum) pooled[i] = std::max<double>(pooled[i], states[row][i]);
    }
  }
  double divisor = pooling.mode == Pooling::Mode::mean ? states.count : 1;
  if (pooling.unit_length) {
    double squares = 0;
    for (const double value : pooled) squares += value * value;
    divisor = std::max(std::sqrt(squares), 1e-12);
  }
  std::vector<float> result(pooled.size());
  std::ranges::transform(pooled, result.begin(),
                         [&](double value) { return static_cast<float>(value / divisor); });
  return result;
}

}  // namespace otherwords
