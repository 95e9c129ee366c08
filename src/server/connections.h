#pragma once

#include <sys/types.h>
#include <optional>
#include <string>

#include "ops/job_queue.h"
#include "server/routes.h"

// What the system knows of a request's connection.
namespace otherwords {

// The account whose process made the connection. Nothing if that is on another machine, or has gone, or if
// the system does not say.
[[nodiscard]] std::optional<uid_t> account_behind(const httplib::Request& request);

// Tries it on a connection of our own.
[[nodiscard]] bool can_tell_accounts();

// Runs the work in its turn, and stops it if the client leaves.
[[nodiscard]] std::string result_while_connected(Job::Work work, Lane lane, const Call& call);

}  // namespace otherwords
