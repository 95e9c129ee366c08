#pragma once

#include <string>
#include <vector>

#include "request/document.h"
#include "request/field.h"
#include "store/history.h"

// The history, in terms of documents and requests.
namespace otherwords {

// An empty id makes a new entry.
RunSummary save_document(const Document& document, const std::string& id = "", const JsonText& view = {"{}"},
                         const SaveBasis& basis = {});

// Saves an earlier version again as the latest, so that nothing is lost.
RunSummary restore_version(const std::string& id, int version);

struct RunVersions {
  std::vector<RunVersion> versions;

  void visit_fields(FieldVisitor& field) {
    field.record("RunVersions");
    field("versions", versions);
  }
};

struct HistoryPage {
  std::vector<RunSummary> runs;
  bool more = false;

  void visit_fields(FieldVisitor& field) {
    field.record("HistoryPage");
    field("runs", runs);
    field("more", more, "There are others after these.");
  }
};

struct HistoryListRequest {
  HistoryQuery query{.most = 50};

  Fields fields() {
    return {
        option(&query.search,
               {.name = "search",
                .help = "Keep the runs that have all these words in their name, prompts, labels or models."}),
        option(&query.most,
               {.name = "limit", .minimum = 1, .maximum = 1e6, .help = "The most runs to list."}),
        option(&query.skip,
               {.name = "skip", .minimum = 0, .maximum = 1e9, .help = "How many to pass over first."})};
  }

  [[nodiscard]] HistoryPage page() const;
};

}  // namespace otherwords
