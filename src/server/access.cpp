#include "server/access.h"

#include <fmt/format.h>
#include <httplib.h>
#include <openssl/crypto.h>
#include <strings.h>

#include <unistd.h>
#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <random>
#include <sstream>

#include "core/environment.h"
#include "server/connections.h"

namespace otherwords {
namespace {

std::string_view without_port(std::string_view host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  return colon != std::string_view::npos && host[colon] == ':' ? host.substr(0, colon) : host;
}

// Browsers share cookies among a host's ports. The port is the browser's, so that forwarding one works.
std::string cookie_prefix(std::string_view host) {
  return fmt::format("otherwords{}=", host.substr(std::min(without_port(host).size() + 1, host.size())));
}

}  // namespace

bool is_loopback_name(std::string_view host) {
  return strcasecmp(std::string(host).c_str(), "localhost") == 0 || host == "127.0.0.1" || host == "::1" ||
         host == "[::1]";
}

Access::Access(const std::string& host) : token_(environment_variable("OTHERWORDS_TOKEN")) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) || c == '-' || c == '_'; };
  if (!token_.empty() && (token_.size() < 16 || !std::ranges::all_of(token_, is_plain))) {
    throw Error(ErrorCode::bad_request,
                "OTHERWORDS_TOKEN is too weak or cannot go in a URL; use at least 16 letters, digits, "
                "hyphens and underscores.");
  }
  if (!token_.empty()) return;
  knows_owner_ = is_loopback_name(host) && can_tell_accounts();
  std::random_device random;
  token_ = fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

bool Access::is_token(std::string_view given) const {
  return given.size() == token_.size() && CRYPTO_memcmp(given.data(), token_.data(), token_.size()) == 0;
}

bool Access::carries_token(const httplib::Request& request) const {
  const auto follows = [&](std::string_view text, std::string_view prefix) {
    return text.starts_with(prefix) && is_token(text.substr(prefix.size()));
  };
  std::istringstream cookies(request.get_header_value("Cookie"));
  for (std::string cookie; std::getline(cookies >> std::ws, cookie, ';');) {
    if (follows(cookie, cookie_prefix(request.get_header_value("Host")))) return true;
  }
  return follows(request.get_header_value("Authorization"), "Bearer ");
}

bool Access::screen(const httplib::Request& request, httplib::Response& response) const {
  const std::string host = request.get_header_value("Host");
  const std::string origin = request.get_header_value("Origin");
  // Jupyter would take `token` for its own, so an address through its proxy has the longer name.
  const char* parameter = request.has_param("otherwords_token") ? "otherwords_token" : "token";
  const bool brings_token = request.method == "GET" && request.path == "/" && request.has_param(parameter);
  const bool has_token =
      carries_token(request) || (brings_token && is_token(request.get_param_value(parameter)));
  const bool is_local_name = is_loopback_name(without_port(host));
  if (knows_owner_ && !has_token && !is_local_name)
    throw Error(ErrorCode::forbidden,
                "The request names another Host; open the address that otherwords printed.");
  // With the token, it may be behind a proxy that speaks https or puts its own Host. No page can set the
  // header in which a browser says that it is the same origin.
  const bool is_proxied = has_token && (origin == "https://" + host ||
                                        request.get_header_value("Sec-Fetch-Site") == "same-origin");
  if (request.has_header("Origin") && origin != "http://" + host && !is_proxied)
    throw Error(ErrorCode::forbidden,
                "The request comes from another Origin; use the page that otherwords serves.");
  const bool is_owner = knows_owner_ && is_local_name && account_behind(request) == geteuid();
  if (!is_owner && !has_token) {
    throw Error(ErrorCode::forbidden,
                "This server needs its token; open the address that it printed, or send Authorization: "
                "Bearer TOKEN.");
  }
  if (!brings_token) return false;
  // The owner gets no cookie, since a browser would send it to other accounts' ports on this machine too.
  // With no Path, it goes only to the folder of the address, and so not to others' servers behind the same
  // proxy.
  if (!is_owner)
    response.set_header("Set-Cookie",
                        fmt::format("{}{}; HttpOnly; SameSite=Lax", cookie_prefix(host), token_));
  // The address that users see and pass on is then free of the token.
  response.set_redirect("./", 303);
  return true;
}

}  // namespace otherwords
