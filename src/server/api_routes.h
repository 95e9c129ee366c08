#pragma once

#include "core/error.h"
#include "ops/job_queue.h"

namespace httplib {
class Server;
struct Response;
}  // namespace httplib

namespace otherwords {

void add_api_routes(httplib::Server& http, JobQueue& jobs);

void reply_with_error(const Error& error, httplib::Response& response);

}  // namespace otherwords
