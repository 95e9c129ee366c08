#pragma once

#include "ops/job_queue.h"
#include "server/replies.h"
#include "server/rescues.h"

namespace otherwords {

void add_api_routes(httplib::Server& http, JobQueue& jobs, Rescues& rescues,
                    std::span<const std::string> folders);

}  // namespace otherwords
