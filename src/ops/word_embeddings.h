#pragma once

#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/model_plan.h"
#include "ops/run_context.h"

namespace otherwords {

inline constexpr const char* default_embedder_json = R"("sentence-transformers/all-MiniLM-L6-v2")";

// An embedder's vectors for texts. Each distinct text is embedded once, and remembered with the model.
class WordEmbeddings {
 public:
  WordEmbeddings(std::string embedder, RunContext& context);

  [[nodiscard]] const ModelReference& model() const { return plan_->info.reference; }
  // Judged by its vocabulary.
  [[nodiscard]] bool is_english() const { return english_; }

  // Of length 1. Empty for a text that the embedder cannot read: one that is too long, has a character that
  // it does not know, or is in a script that it was not made for. Valid until the next call.
  [[nodiscard]] std::vector<std::span<const float>> embed(std::span<const std::string> texts);

 private:
  struct Memory {
    std::unordered_map<std::string, std::vector<float>> vectors;
  };

  [[nodiscard]] std::vector<TokenId> readable_ids(const std::string& text) const;

  std::string name_;
  RunContext* context_;
  std::shared_ptr<const ModelPlan> plan_;
  std::shared_ptr<Memory> memory_;
  bool english_ = false;
};

}  // namespace otherwords
