#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/model_plan.h"
#include "request/run_context.h"

namespace otherwords {

inline constexpr const char* usual_embedder = "sentence-transformers/all-MiniLM-L6-v2";

// Zeros stay zeros.
void scale_to_length_one(std::span<float> vector);

// An embedder's vectors for texts. Each distinct text is embedded once, and remembered with the model.
class WordEmbeddings {
 public:
  WordEmbeddings(std::string embedder, RunContext& context);

  [[nodiscard]] const ModelReference& model() const { return plan_->info.reference; }
  // Judged by its vocabulary.
  [[nodiscard]] bool is_english() const { return english_; }

  // A text may be too long, have a character that the embedder does not know, or be in a script that it was
  // not made for. Read strictly it then has an empty vector, and otherwise the mean of those of its parts,
  // each as long as the embedder can read.
  enum class Reading : std::uint8_t { strict, best_effort };

  // Of length 1, and valid until the next call.
  [[nodiscard]] std::vector<std::span<const float>> embed(std::span<const std::string> texts,
                                                          Reading reading = Reading::strict);

 private:
  struct Cache {
    std::map<Reading, std::unordered_map<std::string, std::vector<float>>> vectors;
  };

  [[nodiscard]] std::vector<std::vector<TokenId>> readable_parts(const std::string& text,
                                                                 Reading reading) const;

  std::string name_;
  RunContext* context_;
  std::shared_ptr<const ModelPlan> plan_;
  std::shared_ptr<Cache> cache_;
  bool english_ = false;
};

}  // namespace otherwords
