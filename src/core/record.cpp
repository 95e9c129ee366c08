#include "core/record.h"

#include "core/error.h"

namespace otherwords {

void refuse_damaged(std::string_view cause) {
  throw Error(ErrorCode::bad_request,
              "The document is damaged (" + std::string(cause) + "); use the file as otherwords wrote it.");
}

}  // namespace otherwords
