#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "terminal/terminal.h"
#include "request/document.h"
#include "record/json.h"
#include "request/field.h"
#include "request/request.h"

namespace otherwords {

// What the command line adds to an operation: where its text comes from, and how its document is shown.
struct Presenter {
  std::string_view operation;
  std::string_view file_field;  // The option that reads the positional field from a file, if it is text.
  std::vector<Field> fields;
  void (*economize)(Json& request, const Request& settings) = nullptr;  // Asks for no more than is shown.
  void (*check)(const Request& request, const Request& settings) = nullptr;  // Before the run.
  std::string (*picture)(const Document&, const Request& request, const Request& settings,
                         const Terminal&) = nullptr;
};

[[nodiscard]] const Presenter& presenter_for(std::string_view operation);

}  // namespace otherwords
