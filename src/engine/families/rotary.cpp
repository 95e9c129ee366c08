#include "engine/families/rotary.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace otherwords {
namespace {

float positive(const ModelConfig& settings, const std::string& key) {
  const double value = settings.number(key, 0);
  if (value <= 0) settings.reject(key, "a number above 0");
  return static_cast<float>(value);
}

// Slows long waves by the factor, leaves short ones, and blends in between.
float scale_as_llama3(float frequency, const ModelConfig& settings, float trained_tokens) {
  const float factor = positive(settings, "factor");
  const float low = positive(settings, "low_freq_factor");
  const float high = positive(settings, "high_freq_factor");
  const float wavelength = 2 * std::numbers::pi_v<float> / frequency;
  if (wavelength > trained_tokens / low) return frequency / factor;
  if (wavelength < trained_tokens / high) return frequency;
  const float blend = ((trained_tokens / wavelength) - low) / (high - low);
  return ((1 - blend) * frequency / factor) + (blend * frequency);
}

// Peng et al. (2023): the same idea, by how often a wave turns within the trained length.
void scale_as_yarn(Rotary& rotary, const ModelConfig& settings, double theta, int trained_tokens,
                   int context_tokens) {
  const double factor = settings.has("factor") ? positive(settings, "factor")
                                               : static_cast<double>(context_tokens) / trained_tokens;
  const auto magnitude = [&](double weight) {
    return factor > 1 ? (0.1 * weight * std::log(factor)) + 1 : 1;
  };
  const double own = settings.number("mscale", 0);
  const double shared = settings.number("mscale_all_dim", 0);
  rotary.scale = static_cast<float>(settings.number(
      "attention_factor", own > 0 && shared > 0 ? magnitude(own) / magnitude(shared) : magnitude(1)));

  const auto pairs = static_cast<double>(rotary.frequencies.size());
  const auto pair_that_turns = [&](const char* key, double usual) {
    const double turns = settings.number(key, 0) > 0 ? settings.number(key, 0) : usual;
    return pairs * std::log(trained_tokens / (turns * 2 * std::numbers::pi)) / std::log(theta);
  };
  const bool rounds = settings.flag("truncate", true);
  const double fast = pair_that_turns("beta_fast", 32);
  const double slow = pair_that_turns("beta_slow", 1);
  const double low = std::max(rounds ? std::floor(fast) : fast, 0.0);
  const double high = std::min(rounds ? std::ceil(slow) : slow, (2 * pairs) - 1);
  for (std::size_t i = 0; float& frequency : rotary.frequencies) {
    const auto slowed = static_cast<float>(
        std::clamp((static_cast<double>(i++) - low) / (high == low ? 0.001 : high - low), 0.0, 1.0));
    frequency = (frequency / static_cast<float>(factor) * slowed) + (frequency * (1 - slowed));
  }
}

// In float32 and in the order of `transformers`, because a long text multiplies any difference.
Rotary plain_rotary(int rotated_width, double theta) {
  Rotary rotary;
  for (int i = 0; i + 1 < rotated_width; i += 2)
    rotary.frequencies.push_back(
        1 / std::pow(static_cast<float>(theta), static_cast<float>(i) / static_cast<float>(rotated_width)));
  return rotary;
}

}  // namespace

ModelConfig rope_settings(const ModelConfig& config) {
  return config.section(config.section("rope_scaling").empty() ? "rope_parameters" : "rope_scaling");
}

Rotary read_rotary(const ModelConfig& settings, int rotated_width, double base, int context_tokens,
                   int trained_tokens) {
  const std::string type_key = settings.has("rope_type") ? "rope_type" : "type";
  const std::string type = settings.text(type_key, "default");
  if (type != "default" && type != "linear" && type != "llama3" && type != "yarn") settings.refuse(type_key);
  for (const char* layer_type : {"full_attention", "sliding_attention"}) settings.refuse_if_set(layer_type);
  const double theta = settings.number("rope_theta", base);
  Rotary rotary = plain_rotary(rotated_width, theta);
  for (float& frequency : rotary.frequencies) {
    if (type == "linear") frequency /= positive(settings, "factor");
    if (type == "llama3")
      frequency = scale_as_llama3(frequency, settings, static_cast<float>(trained_tokens));
  }
  if (type == "yarn") scale_as_yarn(rotary, settings, theta, trained_tokens, context_tokens);
  return rotary;
}

Rotary read_rotary(const ModelConfig& config, int rotated_width, double base, int context_tokens) {
  const ModelConfig settings = rope_settings(config);
  const std::string key = "original_max_position_embeddings";
  return read_rotary(settings, rotated_width, base, context_tokens,
                     config.size(key, settings.size(key, context_tokens)));
}

Rotary read_short_longrope(const ModelConfig& settings, int rotated_width, double base, int context_tokens,
                           int trained_tokens) {
  Rotary rotary = plain_rotary(rotated_width, settings.number("rope_theta", base));
  const std::vector<double> factors = settings.numbers("short_factor");
  if (factors.size() != rotary.frequencies.size() ||
      std::ranges::any_of(factors, [](double each) { return each <= 0; }))
    settings.reject("short_factor", "one number above 0 for each pair that is turned");
  for (std::size_t i = 0; i < factors.size(); ++i) rotary.frequencies[i] /= static_cast<float>(factors[i]);
  const double factor = settings.number("factor", static_cast<double>(context_tokens) / trained_tokens);
  rotary.scale = static_cast<float>(settings.number(
      "attention_factor", factor > 1 ? std::sqrt(1 + (std::log(factor) / std::log(trained_tokens))) : 1));
  return rotary;
}

}  // namespace otherwords
