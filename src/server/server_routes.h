#pragma once

#include "server/replies.h"

namespace otherwords {

// Those of the servers that run models.
void add_server_routes(httplib::Server& http);

}  // namespace otherwords
