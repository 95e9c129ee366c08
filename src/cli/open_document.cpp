#include "cli/open_document.h"

#include <unistd.h>
#include <nlohmann/json.hpp>
#include <regex>

#include "cli/user_files.h"
#include "formats/read/document_reader.h"
#include "request/document_memory.h"
#include "store/history.h"

namespace otherwords {

RunName parse_run_name(const std::string& text) {
  std::smatch parts;
  if (!std::regex_match(text, parts, std::regex("([^@]{1,40})@([0-9]{1,9})"))) return {text};
  return {parts[1], std::stoi(parts[2])};
}

Json open_document(const std::string& name) {
  if (name.empty()) throw Error(ErrorCode::bad_request, "There is no document; give a file, or a run's id.");
  if (name.find_first_of("./-") != std::string::npos || access(name.c_str(), F_OK) == 0)
    return parse_document(read_text_file(name, largest_document_bytes()));
  const RunName run = parse_run_name(name);
  return parse_document(load_run(run.id, run.version).document_json);
}

}  // namespace otherwords
