#include "engine/weights/weight_files.h"

#include <fmt/format.h>

#include "engine/weights/file_source.h"
#include "engine/weights/safetensors.h"

namespace otherwords {

WeightFiles find_weight_files(ModelFiles& files) {
  const std::string name = "model.safetensors";
  if (const auto size = files.size_bytes(name)) return {.names = {name}, .size_bytes = *size};
  throw Error(ErrorCode::unsupported,
              fmt::format("{} has no {}; choose a model that has, or save this one with transformers' "
                          "save_pretrained.",
                          files.id(), name));
}

TensorMap open_weight_files(ModelFiles& files, const WeightFiles& weights) {
  TensorMap tensors;
  for (const std::string& name : weights.names) {
    const std::filesystem::path path = files.require(name);
    try {
      tensors.merge(read_safetensors(open_file_source(path)));
    } catch (const DamagedWeights& damage) {
      // In the cache, the name is a link, and deleting only that would bring the same bytes back.
      throw Error(ErrorCode::damaged_file,
                  fmt::format("{} of {} is damaged ({}); {}.", name, files.id(), damage.what(),
                              files.revision()
                                  ? fmt::format("delete {} to download it again", canonical(path).string())
                                  : "replace it with a whole copy"));
    }
  }
  return tensors;
}

}  // namespace otherwords
