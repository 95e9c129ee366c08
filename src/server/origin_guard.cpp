#include "server/origin_guard.h"

#include <strings.h>

#include <string>

#include "core/error.h"

namespace otherwords {
namespace {

std::string_view without_port(std::string_view host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  return colon != std::string_view::npos && host[colon] == ':' ? host.substr(0, colon) : host;
}

}  // namespace

bool is_loopback_name(std::string_view host) {
  return strcasecmp(std::string(host).c_str(), "localhost") == 0 || host == "127.0.0.1" || host == "::1" ||
         host == "[::1]";
}

void refuse_foreign_request(std::string_view host_header, std::optional<std::string_view> origin_header) {
  if (!is_loopback_name(without_port(host_header))) {
    throw Error(ErrorCode::forbidden,
                "The request names another Host; open otherwords at 127.0.0.1 or localhost.");
  }
  if (origin_header && *origin_header != "http://" + std::string(host_header)) {
    throw Error(ErrorCode::forbidden,
                "The request comes from another Origin; use the page that otherwords serves.");
  }
}

}  // namespace otherwords
