#pragma once

#include <optional>
#include <string>

#include "engine/model_plan.h"

// Who runs a model on this machine: our own engine, `transformers` or llama.cpp.
namespace otherwords {

// It concerns the models that write text. Encoders always run on our own engine.
struct EngineChoice {
  std::string engine = "auto";
  std::string device;  // Empty for the usual.

  bool operator==(const EngineChoice&) const = default;
};

struct ModelQuery {
  std::string name;
  HubOptions hub;
  EngineChoice choice;

  [[nodiscard]] std::string device() const { return choice.device.empty() ? "cpu" : choice.device; }
};

// From the small files alone, and with no tokenizer. It starts no worker.
[[nodiscard]] ModelPlan outline_for_engine(const ModelQuery& query, ModelFiles& files,
                                           const Monitor& monitor);

// A worker is started, and a GGUF file is downloaded, since its tokenizer is in it.
[[nodiscard]] ModelPlan plan_for_engine(const ModelQuery& query, ModelFiles& files, const Monitor& monitor);

// Lets this commit of a model, or whatever is in this folder, run its own code from now on.
void allow_own_code(const ModelFiles& files, bool is_allowed);

// Makes a Python environment with `transformers` in our own folder, and shows the installer's output.
void set_up_transformers();

}  // namespace otherwords
