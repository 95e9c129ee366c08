#include "engine/families/families.h"

#include <fmt/format.h>

#include <array>
#include <string_view>

#include "core/error.h"

namespace otherwords {
namespace {

struct Family {
  std::string_view model_type;
  Architecture (*read)(const ModelConfig&);
};

constexpr std::array families{Family{"gpt2", read_gpt2}};

}  // namespace

Architecture read_architecture(const ModelConfig& config) {
  const std::string model_type = config.text("model_type", "unknown");
  std::vector<std::string_view> known;
  for (const Family& family : families) {
    if (family.model_type == model_type) {
      config.refuse_if_set("quantization_config");
      config.refuse_if_set("pruned_heads");
      config.refuse_if_set("add_cross_attention");
      return family.read(config);
    }
    known.push_back(family.model_type);
  }
  throw Error(
      ErrorCode::unsupported,
      fmt::format("{} has the architecture \"{}\", which otherwords cannot run; choose a model of one of "
                  "these types: {}.",
                  config.model(), model_type, fmt::join(known, ", ")));
}

}  // namespace otherwords
