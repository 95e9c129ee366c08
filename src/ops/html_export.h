#pragma once

#include <span>
#include <string>
#include <string_view>

#include "request/document.h"
#include "request/run_context.h"

namespace otherwords {

// The viewer with the shareable document in it: `ViewerData` of schemas.json. Samples get a few more merge
// levels, if their embedder is on this machine.
[[nodiscard]] std::string export_html(const Document& document, std::span<const std::string> kept_columns,
                                      const std::string& view_json, std::string_view viewer,
                                      const RunContext& context);

}  // namespace otherwords
