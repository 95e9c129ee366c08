#pragma once

#include <filesystem>
#include <string>

#include "core/monitor.h"
#include "hub/hub_client.h"
#include "hub/repo_cache.h"

namespace otherwords::hub {

// Brings a file into the cache and returns its path there. It grows as `blobs/<etag>.incomplete`, which a
// later run continues, and gets its name only once it is verified. `model` is for progress and messages.
[[nodiscard]] std::filesystem::path download_blob(const std::string& model, const RemoteFile& file,
                                                  HubClient& client, const RepoCache& cache,
                                                  const Monitor& monitor);

}  // namespace otherwords::hub
