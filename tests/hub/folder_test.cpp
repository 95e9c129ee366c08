#include <nlohmann/json.hpp>

#include "hub/json_file.h"
#include "hub/model_files.h"
#include "sandbox.h"

namespace otherwords::hub {
namespace {

class Folder : public Sandbox {
 protected:
  Folder() {
    write_file(home / "my@model/config.json", R"({"layers": 2})");
    files = open_model_files("~/my@model", {}, {});
  }

  std::unique_ptr<ModelFiles> files;
};

TEST_F(Folder, GivesItsFilesAndNoRevision) {
  EXPECT_EQ(files->id(), "~/my@model");
  EXPECT_EQ(files->revision(), std::nullopt);
  EXPECT_EQ(files->find("config.json"), home / "my@model/config.json");
  EXPECT_EQ(files->size_bytes("config.json"), 13);
  EXPECT_EQ(read_json_file(*files, "config.json").at("layers"), 2);
}

TEST_F(Folder, MissingFile) {
  EXPECT_EQ(files->find("vocab.txt"), std::nullopt);
  EXPECT_EQ(files->size_bytes("vocab.txt"), std::nullopt);
  EXPECT_TRUE(read_json_file(*files, "vocab.json").is_null());
  EXPECT_TRUE(fails_with([&] { static_cast<void>(files->require("vocab.txt")); }, ErrorCode::not_found,
                         {"folder '~/my@model'", "vocab.txt"}));
}

TEST_F(Folder, MissingPathIsNotTakenForAHubId) {
  for (const std::string& path :
       std::vector<std::string>{home / "no", "~/no", "./no", "../no", "no/", "no/such/one"}) {
    EXPECT_TRUE(fails_with([&] { static_cast<void>(open_model_files(path, {}, {})); }, ErrorCode::not_found,
                           {"folder '" + path + "' does not exist"}));
  }
}

TEST_F(Folder, FileInPlaceOfAFolder) {
  EXPECT_TRUE(fails_with([] { static_cast<void>(open_model_files("~/my@model/config.json", {}, {})); },
                         ErrorCode::bad_request, {"is a file"}));
}

TEST_F(Folder, NamesThatWouldLeaveItAreRefused) {
  write_file(home / "outside", "");
  for (const std::string& name :
       std::vector<std::string>{"../outside", "a/../../outside", home / "outside", "", "a\\b"}) {
    EXPECT_TRUE(
        fails_with([&] { static_cast<void>(files->find(name)); }, ErrorCode::damaged_file, {"outside"}))
        << name;
  }
}

TEST_F(Folder, DamagedJsonIsNamed) {
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  for (const std::string& content : std::vector<std::string>{"", R"({"layers":)", "null", "\xff", deep}) {
    write_file(home / "my@model/config.json", content);
    EXPECT_TRUE(fails_with([&] { static_cast<void>(read_json_file(*files, "config.json")); },
                           ErrorCode::damaged_file, {"config.json", "~/my@model", "replace"}));
  }
}

}  // namespace
}  // namespace otherwords::hub
