#pragma once

#include "ops/job_queue.h"
#include "server/replies.h"
#include "server/rescues.h"

namespace otherwords {

// The history, and reading and exporting documents.
void add_document_routes(httplib::Server& http, JobQueue& jobs, Rescues& rescues);

}  // namespace otherwords
