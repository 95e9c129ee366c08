#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "ops/operations.h"
#include "request/document.h"

// Running a saved document's request again, and judging the result.
namespace otherwords {

// The corrections by which a version gives other results than the one before it. They are listed in
// corrections.json. An entry bears on documents of its `kinds`, up to the version
// `last_without`, that differ at one of its `places`, and whose conditions have the field that it `needs`.
// One that `explains_all` changes what everything else is made from, so no later entry is named beside it.

struct Correction {
  std::string version;  // The first that has it.
  std::string says;     // What is true since, as a sentence.

  [[nodiscard]] std::string sentence() const { return "Corrected in " + version + ": " + says; }
};

// The corrections since `saved` was made that change one of `places`, which are paths in the document
// without their indices, such as "conditions.answers.logprob".
[[nodiscard]] std::vector<Correction> corrections_at(const Document& saved,
                                                     const std::set<std::string>& places);

struct ReplayPlan {
  std::unique_ptr<Request> request;
  std::map<std::string, std::string> revisions;  // By model: the Hub commit that it had.
  // The URLs that the run would contact without the user having registered them as the document has them.
  std::vector<std::string> unregistered_urls;
};

// Contacts no server.
[[nodiscard]] ReplayPlan plan_replay(const Document& saved);

struct ReplayVerdict {
  static constexpr double tolerance = 1e-3;

  int differences = 0;                  // In texts, structure, or numbers beyond the tolerance.
  std::vector<std::string> examples;    // The first few, in words.
  double largest_rounding = 0;          // Of the numbers that differ by less.
  std::vector<Correction> corrections;  // Those since the saved run that change what differs.
};

// Compares the fields that `file`, from which `saved` was read, has. Later versions add others.
[[nodiscard]] ReplayVerdict compare_runs(std::string_view file, const Document& saved, const Document& fresh);

struct RerunVerdict {
  std::vector<std::string> differing;
  bool rounded = false;
  std::vector<std::string> revised;
  std::vector<std::string> corrected;

  void visit_fields(FieldVisitor& field) {
    field("differing", differing, "The labels of the conditions that changed.");
    field("rounded", rounded, "Whether some numbers moved by less than the tolerance.");
    field("revised", revised, "The models that are now at another revision.");
    field("corrected", corrected,
          "What has been corrected since the earlier run, and changes the parts that differ.");
  }
};

// The same for each condition, without the fields whose names are `ignored`. Nothing unless both are whole
// runs of one request.
[[nodiscard]] std::optional<RerunVerdict> judge_rerun(std::string_view file, const Document& fresh,
                                                      std::span<const std::string> ignored);

}  // namespace otherwords
