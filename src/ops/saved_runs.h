#pragma once

#include <span>
#include <string>

#include "request/document.h"
#include "record/json.h"
#include "request/field.h"
#include "store/history.h"

// The history, in terms of documents and requests.
namespace otherwords {

// An empty id makes a new entry.
RunSummary save_document(const Document& document, const std::string& id = "",
                         const std::string& view_json = "{}", const SaveBasis& basis = {});

// Saves an earlier version again as the latest, so that nothing is lost.
RunSummary restore_version(const std::string& id, int version);

// `RunVersions` of schemas.json.
[[nodiscard]] Json versions_json(const std::string& id);

[[nodiscard]] Json run_summary_json(const RunSummary& run);
// `HistoryPage` of schemas.json.
[[nodiscard]] Json history_json(HistoryQuery query);

[[nodiscard]] std::span<const Field> history_list_fields();
[[nodiscard]] std::span<const Field> history_load_fields();
[[nodiscard]] std::span<const Field> history_versions_fields();
[[nodiscard]] std::span<const Field> history_save_fields();
[[nodiscard]] std::span<const Field> history_change_fields();
[[nodiscard]] std::span<const Field> draft_fields();

}  // namespace otherwords
