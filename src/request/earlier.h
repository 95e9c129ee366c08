#pragma once

#include <optional>
#include <string_view>

#include "request/document.h"
#include "request/prompt_options.h"

// Going on from a document that the user has, so that nothing in it is computed or paid for again.
namespace otherwords {

// The part of a request that names what it goes on from.
struct Sequel {
  std::optional<JsonText> earlier;
  bool resume = false;
  int more = 0;  // A field only of samples.

  Fields sequel_fields() {
    return {option(&earlier, {.name = "earlier",
                              .from_file = true,
                              .recorded = false,
                              .help = "A document of this kind to go on from. What it has is kept, and only "
                                      "the rest is computed."}),
            option(&resume, {.name = "resume",
                             .recorded = false,
                             .help = "Finish the earlier document's run, which was stopped or failed. All of "
                                     "it must be kept, or nothing runs."})};
  }

  // Reads it into `document`, and says whether there is one. Refuses one of another operation.
  bool take_earlier(Document& document, std::string_view kind);
};

// In version 0.1.0, `auto` meant `tokenizer` for all but scores, and a run must go on as it began.
inline void keep_start_rule(const Document& earlier, PromptOptions& options) {
  if (earlier.version == "0.1.0" && options.start == "auto") options.start = "tokenizer";
}

// Refuses a request that differs from the earlier one in a recorded field. Both lists have the same fields.
void require_same_fields(const Fields& earlier, const Fields& now);

[[nodiscard]] bool is_same_model(const ModelReference& one, const ModelReference& other);

// Whether the same model reads the same tokens under the same label. Stand-ins are compared by their bytes.
[[nodiscard]] bool is_same_condition(const Condition& one, const Condition& other);

[[noreturn]] void refuse_changed_condition(const Condition& earlier);

}  // namespace otherwords
