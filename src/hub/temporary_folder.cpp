#include "hub/temporary_folder.h"

#include <cstdlib>
#include <fstream>

#include "core/error.h"

namespace otherwords::hub {
namespace {

[[noreturn]] void refuse_temporary_files() {
  throw Error(ErrorCode::failed,
              "No temporary file can be written; set TMPDIR to a folder with room that you can write in.");
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  std::string path = std::filesystem::temp_directory_path() / "otherwords-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) refuse_temporary_files();
  path_ = path;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void TemporaryFolder::write(const std::filesystem::path& name, std::string_view content) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  if (!(std::ofstream(path_ / name) << content << std::flush)) refuse_temporary_files();
}

}  // namespace otherwords::hub
