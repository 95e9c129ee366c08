#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "hub/model_files.h"
#include "sandbox.h"

namespace otherwords::hub {

inline const std::string mock_commit = "0123456789abcdef0123456789abcdef01234567";
// From `git hash-object`.
inline const std::string config_content = "{}";
inline const std::string config_etag = "9e26dfeeb6e641a33dae4961196235bdb965b21b";
// A million bytes, the letters a to z over and over; the etag is from `sha256sum`.
[[nodiscard]] const std::string& weights_content();
inline const std::string weights_etag = "1fa51eae26c4db865aca1af630e5fa892611eb6dad42accaf4e9c8745f7177bf";

struct SeenRequest {
  std::string method;
  std::string path;
  std::string range;
  std::string authorization;
};

struct CannedReply {
  int status = 200;
  std::map<std::string, std::string> headers;
};

// How the next download of the weights goes wrong.
enum class Fault : std::uint8_t {
  drop_halfway,
  drop_at_once,
  stall_halfway,
  ignore_range,
  corrupt,
  too_long
};

// A Hub on loopback whose every repository has config.json, `sub dir/config.json` and model.safetensors. As
// on the real one, the weights come from a second server, the store.
class MockHub {
 public:
  // With a path, it speaks HTTPS and writes its self-signed certificate there.
  explicit MockHub(const std::optional<std::filesystem::path>& certificate = std::nullopt);
  ~MockHub();
  MockHub(const MockHub&) = delete;
  MockHub& operator=(const MockHub&) = delete;

  [[nodiscard]] std::string url() const;
  void shut_down();

  // The next requests to the Hub get these in place of the usual replies.
  void reply_next(const std::vector<CannedReply>& replies);
  void fail_next(const std::vector<Fault>& faults);
  // Sends missing files a 404 with no headers.
  void act_as_mirror();

  // Those since the last call.
  [[nodiscard]] std::vector<SeenRequest> take_hub_requests();
  [[nodiscard]] std::vector<SeenRequest> take_store_requests();

 private:
  class Servers;
  std::unique_ptr<Servers> servers_;
};

class WithMockHub : public Sandbox {
 protected:
  WithMockHub();

  // As `open_model_files`, but retries wait only a millisecond.
  [[nodiscard]] std::unique_ptr<ModelFiles> open(const Monitor& monitor = {}) const;
  // For checks of what these throw.
  void just_open() const { static_cast<void>(open()); }
  void just_fetch(const std::string& name) const { static_cast<void>(open()->require(name)); }

  MockHub hub;
  std::filesystem::path cache = home / "hf/hub";
  std::filesystem::path repo = cache / "models--owner--model";
  std::filesystem::path snapshot = repo / "snapshots" / mock_commit;
};

}  // namespace otherwords::hub
