#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "hub/hub_settings.h"
#include "store/database.h"
#include "workers/transformers.h"

// Only the command line changes this list. No request can, so no link or document can have code run.
namespace otherwords {
namespace {

std::filesystem::path allowed_code_path() { return database_path().parent_path() / "allowed-code.json"; }

std::string code_name(const ModelFiles& files) {
  return files.revision() ? files.id() + "@" + *files.revision()
                          : std::filesystem::canonical(hub::expand_home(files.id())).string();
}

nlohmann::json allowed_code() {
  const nlohmann::json names = nlohmann::json::parse(std::ifstream(allowed_code_path()), nullptr, false);
  return names.is_array() ? names : nlohmann::json::array();
}

}  // namespace

bool may_run_own_code(const ModelFiles& files) {
  return std::ranges::count(allowed_code(), nlohmann::json(code_name(files))) > 0;
}

void allow_own_code(const ModelFiles& files, bool is_allowed) {
  auto names = allowed_code().get<std::vector<nlohmann::json>>();
  std::erase(names, nlohmann::json(code_name(files)));
  if (is_allowed) names.emplace_back(code_name(files));
  std::filesystem::create_directories(allowed_code_path().parent_path());
  if (!(std::ofstream(allowed_code_path()) << nlohmann::json(names).dump(2) << '\n' << std::flush))
    throw Error(ErrorCode::failed,
                fmt::format("{} cannot be written; check its permissions.", allowed_code_path().string()));
}

}  // namespace otherwords
