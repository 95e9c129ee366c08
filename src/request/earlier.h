#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "request/document.h"
#include "ops/operations.h"

// Going on from a document that the user has, so that nothing in it is computed or paid for again.
namespace otherwords {

struct EarlierRun {
  Document document;
  Request request;

  template <typename Kind>
  [[nodiscard]] const std::vector<Kind>& conditions() const {
    return std::get<std::vector<Kind>>(document.conditions);
  }
};

// The operation's own fields, followed by `earlier` and `resume`.
[[nodiscard]] std::vector<Field> with_earlier_fields(std::vector<Field> fields);

// Moves the earlier document from the request to the context.
[[nodiscard]] Request take_earlier(const Operation& operation, const Request& request, RunContext& context);

// Refuses a request that differs from the earlier one in any field but those named.
void require_same_request(const EarlierRun& earlier, const Request& request,
                          std::span<const std::string_view> may_differ);

[[nodiscard]] bool is_same_model(const ModelReference& one, const ModelReference& other);

// Whether the same model reads the same tokens. Stand-ins are compared by their bytes.
[[nodiscard]] bool is_read_alike(const Condition& one, const Condition& other);

[[noreturn]] void refuse_changed_condition(const Condition& earlier);

}  // namespace otherwords
