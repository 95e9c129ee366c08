#pragma once

#include <optional>
#include <span>

#include "answers/operation.h"
#include "request/pace.h"

namespace otherwords {

struct PreviewEvent {
  AnswersDocument document;

  void visit_fields(FieldVisitor& field) {
    field.record("PreviewEvent", "The answers that are known so far, with their estimates and influences.");
    field.constant("event", "preview");
    field("document", document);
  }
};

// Sends a run's conditions as they grow, if they are few enough to be drawn together.
class Preview {
 public:
  // All must outlive it.
  Preview(std::span<const AnswersCondition> conditions, std::optional<std::size_t> versus,
          AnswersRequest& request, const RunContext& context)
      : conditions_(conditions), versus_(versus), request_(&request), context_(&context) {}

  // Does nothing if it has just sent one.
  void offer();

 private:
  std::span<const AnswersCondition> conditions_;
  std::optional<std::size_t> versus_;
  AnswersRequest* request_;
  const RunContext* context_;
  Pace pace_;
};

}  // namespace otherwords
