#pragma once

#include <map>
#include <string>
#include <vector>

#include "request/document.h"
#include "ops/corrections.h"
#include "ops/operations.h"

// Running a saved document's request again, and judging the result.
namespace otherwords {

struct ReplayPlan {
  Request request;
  std::map<std::string, std::string> revisions;  // By model: the Hub commit that it had.
  // The URLs that the run would contact without the user having registered them as the document has them.
  std::vector<std::string> unregistered_urls;
};

// Contacts no server. An import is replayed from the outputs that its document holds.
[[nodiscard]] ReplayPlan plan_replay(const Document& saved);

struct ReplayVerdict {
  static constexpr double tolerance = 1e-3;

  int differences = 0;                  // In texts, structure, or numbers beyond the tolerance.
  std::vector<std::string> examples;    // The first few, in words.
  double largest_rounding = 0;          // Of the numbers that differ by less.
  std::vector<Correction> corrections;  // Those since the saved run that change what differs.
};

// Compares the fields that `file`, from which `saved` was read, has. Later versions add others.
[[nodiscard]] ReplayVerdict compare_runs(const Json& file, const Document& saved, const Document& fresh);

}  // namespace otherwords
