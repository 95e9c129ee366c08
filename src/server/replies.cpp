#include "server/replies.h"

#include <httplib.h>

#include <nlohmann/json.hpp>

#include "ops/operations.h"

namespace otherwords {
namespace {

constexpr const char* json_type = "application/json";

int http_status(ErrorCode code) {
  switch (code) {
    case ErrorCode::bad_request:
      return 400;
    case ErrorCode::forbidden:
      return 403;
    case ErrorCode::not_found:
      return 404;
    case ErrorCode::cancelled:
    case ErrorCode::conflict:
      return 409;
    case ErrorCode::too_large:
      return 413;
    case ErrorCode::unsupported:
    case ErrorCode::damaged_file:
      return 422;
    case ErrorCode::network:
      return 502;
    case ErrorCode::busy:
      return 503;
    case ErrorCode::failed:
      break;
  }
  return 500;
}

}  // namespace

Json body_of(const httplib::Request& request) {
  if (!request.get_header_value("Content-Type").starts_with(json_type)) {
    throw Error(ErrorCode::bad_request,
                "The request is not marked as JSON; send Content-Type: application/json.");
  }
  return parse_json(request.body, "The request");
}

void reply_with_json(const std::string& json, httplib::Response& response) {
  response.set_content(json, json_type);
}

void reply_with_error(const Error& error, httplib::Response& response) {
  response.status = http_status(error.code());
  response.set_content(write_json({{"error", problem_json(error)}}), json_type);
}

RouteHandler guarded(RouteHandler handler) {
  return [handler = std::move(handler)](const httplib::Request& request, httplib::Response& response) {
    try {
      handler(request, response);
    } catch (const std::exception& exception) {
      reply_with_error(as_error(exception), response);
    }
  };
}

}  // namespace otherwords
