#pragma once

#include <memory>

#include "core/monitor.h"
#include "hub/hub_settings.h"
#include "hub/model_files.h"
#include "hub/names.h"

namespace otherwords::hub {

// Settles on one commit: the cache's if it knows the revision, else the Hub's. The Hub is asked only for
// what the cache cannot answer.
[[nodiscard]] std::unique_ptr<ModelFiles> open_repo(const Repo& repo, const Settings& settings,
                                                    const Monitor& monitor);

}  // namespace otherwords::hub
