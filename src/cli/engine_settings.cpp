#include "cli/engine_settings.h"

#include "engine/kernels/parallel.h"

namespace otherwords {

std::vector<Field> engine_fields() {
  return {
      {.name = "threads",
       .type = FieldType::integer,
       .default_json = "0",
       .minimum = 0,
       .maximum = 1024,
       .help = "How many threads compute; 0 is one for each usable processor. Results do not depend on it."},
      {.name = "offline",
       .type = FieldType::flag,
       .default_json = "false",
       .help = "Use only models that are already on this machine."}};
}

PoolOptions apply_engine_settings(const Request& settings) {
  if (const int threads = settings.integer("threads"); threads > 0) set_thread_count(threads);
  return {.hub = {.offline = settings.flag("offline")}};
}

}  // namespace otherwords
