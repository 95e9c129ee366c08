#include "mock_hub.h"

#include <httplib.h>
#include <openssl/pem.h>

#include <atomic>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "hub/hub_files.h"

namespace otherwords::hub {
namespace {

using httplib::Request;
using httplib::Response;
using namespace std::chrono_literals;

std::unique_ptr<httplib::Server> make_https_server(const std::filesystem::path& certificate_path) {
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(EVP_EC_gen("P-256"), EVP_PKEY_free);
  const std::unique_ptr<X509, decltype(&X509_free)> certificate(X509_new(), X509_free);
  X509_NAME* name = X509_get_subject_name(certificate.get());
  X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, reinterpret_cast<const unsigned char*>("127.0.0.1"),
                             -1, -1, 0);
  X509_set_issuer_name(certificate.get(), name);
  X509_gmtime_adj(X509_getm_notBefore(certificate.get()), -3600);
  X509_gmtime_adj(X509_getm_notAfter(certificate.get()), 3600);
  X509_set_pubkey(certificate.get(), key.get());
  X509_sign(certificate.get(), key.get(), EVP_sha256());
  const std::unique_ptr<BIO, decltype(&BIO_free)> file(BIO_new_file(certificate_path.c_str(), "w"), BIO_free);
  PEM_write_bio_X509(file.get(), certificate.get());
  return std::make_unique<httplib::SSLServer>(certificate.get(), key.get());
}

// A server on a free port, on its own thread.
class Listener {
 public:
  Listener(std::unique_ptr<httplib::Server> server, httplib::Server::Handler handler)
      : server_(std::move(server)) {
    server_->Get(".*", std::move(handler));
    // Stopping waits for open connections.
    server_->set_keep_alive_max_count(1);
    port_ = server_->bind_to_any_port("127.0.0.1");
    thread_ = std::jthread([this] { server_->listen_after_bind(); });
    while (!server_->is_running()) std::this_thread::yield();
  }
  ~Listener() { stop(); }

  [[nodiscard]] std::string address() const { return "127.0.0.1:" + std::to_string(port_); }

  void stop() {
    server_->stop();
    if (thread_.joinable()) thread_.join();
  }

 private:
  std::unique_ptr<httplib::Server> server_;
  int port_ = 0;
  std::jthread thread_;
};

SeenRequest summarize(const Request& request) {
  return {request.method, request.path, request.get_header_value("Range"),
          request.get_header_value("Authorization")};
}

template <typename Item>
std::optional<Item> pop(std::deque<Item>& queue) {
  if (queue.empty()) return std::nullopt;
  Item item = queue.front();
  queue.pop_front();
  return item;
}

}  // namespace

class MockHub::Servers {
 public:
  explicit Servers(const std::optional<std::filesystem::path>& certificate)
      : scheme(certificate ? "https://" : "http://"),
        store(std::make_unique<httplib::Server>(),
              [this](const Request& request, Response& response) { serve_store(request, response); }),
        hub(certificate ? make_https_server(*certificate) : std::make_unique<httplib::Server>(),
            [this](const Request& request, Response& response) { serve_hub(request, response); }) {}
  ~Servers() { is_ending = true; }

  std::mutex mutex;
  std::deque<CannedReply> replies;
  std::deque<Fault> faults;
  std::vector<SeenRequest> hub_requests;
  std::vector<SeenRequest> store_requests;
  std::atomic<bool> is_mirror = false;
  std::atomic<bool> is_ending = false;
  std::string scheme;
  Listener store;
  Listener hub;

 private:
  void serve_hub(const Request& request, Response& response) {
    const std::scoped_lock lock(mutex);
    hub_requests.push_back(summarize(request));
    if (const auto reply = pop(replies)) {
      response.status = reply->status;
      for (const auto& [name, value] : reply->headers) response.set_header(name, value);
      return;
    }
    std::smatch parts;
    const std::regex route(".*/resolve/(main|refs/pr/1|" + mock_commit + ")/(.*)");
    if (!std::regex_match(request.path, parts, route)) {
      response.status = 404;
      if (!is_mirror) response.set_header("X-Error-Code", "RevisionNotFound");
      return;
    }
    serve_file(parts[2], response);
  }

  void serve_file(const std::string& name, Response& response) const {
    if (name == "config.json" || name == "sub dir/config.json") {
      response.set_header("ETag", "W/\"" + config_etag + '"');
      response.set_content(config_content, "application/octet-stream");
    } else if (name == "model.safetensors") {
      response.set_header("X-Linked-Etag", '"' + weights_etag + '"');
      response.set_header("X-Linked-Size", std::to_string(weights_content().size()));
      response.set_redirect("http://" + store.address() + "/weights");
    } else {
      response.status = 404;
      if (is_mirror) return;
      response.set_header("X-Error-Code", "EntryNotFound");
    }
    response.set_header("X-Repo-Commit", mock_commit);
  }

  void serve_store(const Request& request, Response& response) {
    const std::scoped_lock lock(mutex);
    store_requests.push_back(summarize(request));
    const std::optional<Fault> fault = pop(faults);
    std::string content = weights_content();
    if (fault == Fault::corrupt) content.back() = '!';
    if (fault == Fault::too_long) content += "more";
    // httplib applies the range itself, from the request.
    if (fault == Fault::ignore_range) const_cast<Request&>(request).ranges.clear();

    const auto provide = [this, content, fault](std::size_t first, std::size_t count,
                                                httplib::DataSink& sink) {
      if (fault == Fault::drop_at_once) return false;
      const bool is_cut = fault == Fault::drop_halfway || fault == Fault::stall_halfway;
      sink.write(&content.at(first), is_cut ? count / 2 : count);
      while (fault == Fault::stall_halfway && !is_ending) std::this_thread::sleep_for(2ms);
      return !is_cut;
    };
    response.set_content_provider(content.size(), "application/octet-stream", provide);
  }
};

const std::string& weights_content() {
  static const std::string content = [] {
    std::string letters(1'000'000, 'a');
    for (std::size_t i = 0; i < letters.size(); ++i) letters[i] = static_cast<char>('a' + (i % 26));
    return letters;
  }();
  return content;
}

MockHub::MockHub(const std::optional<std::filesystem::path>& certificate)
    : servers_(std::make_unique<Servers>(certificate)) {}
MockHub::~MockHub() = default;

std::string MockHub::url() const { return servers_->scheme + servers_->hub.address(); }
void MockHub::shut_down() { servers_->hub.stop(); }
void MockHub::act_as_mirror() { servers_->is_mirror = true; }

void MockHub::reply_next(const std::vector<CannedReply>& replies) {
  const std::scoped_lock lock(servers_->mutex);
  servers_->replies.assign(replies.begin(), replies.end());
}

void MockHub::fail_next(const std::vector<Fault>& faults) {
  const std::scoped_lock lock(servers_->mutex);
  servers_->faults.assign(faults.begin(), faults.end());
}

std::vector<SeenRequest> MockHub::take_hub_requests() {
  const std::scoped_lock lock(servers_->mutex);
  return std::exchange(servers_->hub_requests, {});
}

std::vector<SeenRequest> MockHub::take_store_requests() {
  const std::scoped_lock lock(servers_->mutex);
  return std::exchange(servers_->store_requests, {});
}

WithMockHub::WithMockHub() {
  set_variable("HF_HOME", home / "hf");
  set_variable("HF_ENDPOINT", hub.url());
}

std::unique_ptr<ModelFiles> WithMockHub::open(const Monitor& monitor) const {
  Settings settings = settings_from_environment();
  settings.first_retry_delay = 1ms;
  return open_repo({.id = "owner/model"}, settings, monitor);
}

}  // namespace otherwords::hub
