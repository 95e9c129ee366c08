#pragma once

#include <functional>
#include <string>

#include "record/json.h"

namespace httplib {
class Server;
struct Request;
struct Response;
}  // namespace httplib

// What all routes share.
namespace otherwords {

using RouteHandler = std::function<void(const httplib::Request&, httplib::Response&)>;

[[nodiscard]] Json body_of(const httplib::Request& request);

void reply_with_json(const std::string& json, httplib::Response& response);
void reply_with_error(const Error& error, httplib::Response& response);

// Replies with any exception as its error.
[[nodiscard]] RouteHandler guarded(RouteHandler handler);

}  // namespace otherwords
