#include "engine/families/rotary.h"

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

}  // namespace

ModelConfig rope_settings(const ModelConfig& config) {
  return config.section(config.section("rope_scaling").empty() ? "rope_parameters" : "rope_scaling");
}

std::vector<float> rotary_frequencies(const ModelConfig& config, int rotated_width, double base,
                                      int context_tokens) {
  const ModelConfig settings = rope_settings(config);
  const std::string type_key = settings.has("rope_type") ? "rope_type" : "type";
  const std::string type = settings.text(type_key, "default");
  if (type != "default" && type != "linear" && type != "llama3") settings.refuse(type_key);
  for (const char* layer_type : {"full_attention", "sliding_attention"}) settings.refuse_if_set(layer_type);
  const std::string trained_key = "original_max_position_embeddings";
  const int trained_tokens = config.size(trained_key, settings.size(trained_key, context_tokens));

  // In float32 and in the order of `transformers`, because a long text multiplies any difference.
  const auto theta = static_cast<float>(settings.number("rope_theta", base));
  std::vector<float> frequencies;
  for (int i = 0; i + 1 < rotated_width; i += 2) {
    float frequency = 1 / std::pow(theta, static_cast<float>(i) / static_cast<float>(rotated_width));
    if (type == "linear") frequency /= positive(settings, "factor");
    if (type == "llama3")
      frequency = scale_as_llama3(frequency, settings, static_cast<float>(trained_tokens));
    frequencies.push_back(frequency);
  }
  return frequencies;
}

}  // namespace otherwords
