#pragma once

#include "core/servers.h"
#include "record/json.h"

namespace otherwords {

[[nodiscard]] Json server_facts_json(const ServerFacts& facts);
[[nodiscard]] ServerFacts read_server_facts(const Json& json);

}  // namespace otherwords
