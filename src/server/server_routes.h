#pragma once

#include "models/model_pool.h"
#include "server/replies.h"

namespace otherwords {

// Those of the servers that run models. Unless any may be contacted, the list cannot be changed.
void add_server_routes(httplib::Server& http, ServerPolicy policy);

}  // namespace otherwords
