#pragma once

#include <filesystem>

#include "core/monitor.h"
#include "hub/hub_client.h"

namespace otherwords::hub {

// The Hub's etag is the SHA-256 of a large file and the Git object id of a small one. A mirror's may be
// neither, and then only the size is checked.
[[nodiscard]] bool has_content_of(const std::filesystem::path& path, const RemoteFile& file,
                                  const Monitor& monitor);

}  // namespace otherwords::hub
