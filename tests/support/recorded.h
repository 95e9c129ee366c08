#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "core/language_model.h"

// Comparisons with the values that tests/reference records from `transformers`.
namespace otherwords {

void expect_recorded_sequence(LanguageModel& model, const nlohmann::json& sequence, double tolerance);
void expect_recorded_searches(LanguageModel& model, const nlohmann::json& cases, double tolerance);

// What an encoder gives for each case, in one batch: log-probabilities by id or by label, or the embedding.
std::vector<std::vector<double>> run_encoder(const std::string& model, const nlohmann::json& cases);
void expect_recorded_encoder(const std::string& model, const nlohmann::json& recorded, double tolerance);

}  // namespace otherwords
