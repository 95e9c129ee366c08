#pragma once

#include <bridge/bridge.h>
#include <bridge/cxx.h>

#include <optional>
#include <string>

#include "hub/model_files.h"
#include "hub/tokenizer_classes.h"

namespace otherwords::hub {

inline constexpr const char* tokenizer_file_name = "tokenizer.json";

struct Vocabulary {
  rust::Box<bridge::Tokenizer> backend;
  std::string file_name;
};

// Reads tokenizer.json, or else the older files of the class with this pipeline.
[[nodiscard]] Vocabulary read_vocabulary(ModelFiles& files, const std::optional<Pipeline>& pipeline);

}  // namespace otherwords::hub
