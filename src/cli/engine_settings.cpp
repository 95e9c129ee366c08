#include "cli/engine_settings.h"

#include "engine/kernels/parallel.h"

namespace otherwords {

Field offline_field() {
  return {.name = "offline",
          .type = FieldType::flag,
          .default_json = "false",
          .help = "Use only models that are already on this machine."};
}

std::vector<Field> engine_fields() {
  return {
      {.name = "threads",
       .type = FieldType::integer,
       .default_json = "0",
       .minimum = 0,
       .maximum = 1024,
       .help = "How many threads compute; 0 is one for each usable processor. Results do not depend on it."},
      {.name = "memory_gb",
       .type = FieldType::number,
       .default_json = "0",
       .minimum = 0,
       .maximum = 100'000,
       .help = "How many gigabytes stay in use between runs, for models and all caches together; 0 is half "
               "of the available memory."},
      offline_field()};
}

PoolOptions apply_engine_settings(const Request& settings) {
  if (const int threads = settings.integer("threads"); threads > 0) set_thread_count(threads);
  PoolOptions options{.hub = {.offline = settings.flag("offline")}};
  if (const double gigabytes = settings.number("memory_gb"); gigabytes > 0) {
    options.budget_bytes = static_cast<std::uint64_t>(gigabytes * 1e9);
  }
  return options;
}

}  // namespace otherwords
