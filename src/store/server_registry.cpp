#include "store/server_registry.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

#include <algorithm>

#include "store/statements.h"

namespace otherwords {
namespace {

bool record_kind(SQLite::Database& database, const std::string& server, const std::string& kind) {
  return execute(database, "UPDATE servers SET kind = ? WHERE name = ?", kind, server) > 0;
}

}  // namespace

std::vector<RegisteredServer> registered_servers() {
  std::vector<RegisteredServer> servers;
  read_database([&](SQLite::Database& database) {
    SQLite::Statement row(database,
                          "SELECT name, url, key_variable, parallel, timeout_seconds, hosted, kind "
                          "FROM servers ORDER BY name");
    while (row.executeStep()) {
      RegisteredServer& server = servers.emplace_back();
      server.settings = {row.getColumn(0).getString(), row.getColumn(1).getString(),
                         row.getColumn(2).getString(), row.getColumn(3).getInt(), row.getColumn(4).getInt()};
      if (!row.isColumnNull(5)) server.settings.hosted = row.getColumn(5).getInt() != 0;
      server.kind = text_if_any(row.getColumn(6));
      SQLite::Statement model(database,
                              "SELECT name, facts_json FROM server_models WHERE server = ? ORDER BY name");
      model.bind(1, server.settings.name);
      while (model.executeStep())
        server.models.push_back({model.getColumn(0).getString(), text_if_any(model.getColumn(1))});
    }
  });
  return servers;
}

void register_server(const ServerSettings& server) {
  write_database([&](SQLite::Database& database) {
    execute(database, "DELETE FROM servers WHERE name = ?", server.name);
    execute(database, "INSERT INTO servers VALUES (?, ?, ?, ?, ?, NULLIF(?, -1), NULL)", server.name,
            server.url, server.key_variable, server.parallel, server.timeout_seconds,
            server.hosted ? static_cast<int>(*server.hosted) : -1);
  });
}

bool unregister_server(const std::string& name) {
  int removed = 0;
  write_database([&](SQLite::Database& database) {
    removed = execute(database, "DELETE FROM servers WHERE name = ?", name);
  });
  return removed > 0;
}

void record_models(const std::string& server, const std::string& kind, std::span<const std::string> names) {
  write_database([&](SQLite::Database& database) {
    if (!record_kind(database, server, kind)) return;
    execute(database, "DELETE FROM server_models WHERE server = ?", server);
    for (const std::string& name : names)
      execute(database, "INSERT OR IGNORE INTO server_models VALUES (?, ?, NULL)", server, name);
  });
}

void record_probe(const std::string& server, const ServerFacts& facts, const std::string& facts_json) {
  write_database([&](SQLite::Database& database) {
    if (record_kind(database, server, facts.kind))
      execute(database, "INSERT OR REPLACE INTO server_models VALUES (?, ?, ?)", server, facts.model,
              facts_json);
  });
}

}  // namespace otherwords
