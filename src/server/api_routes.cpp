#include "server/api_routes.h"

#include <fmt/format.h>
#include <httplib.h>

#include <array>
#include <nlohmann/json.hpp>

#include "formats/document_json.h"
#include "models/model_catalog.h"
#include "server/openapi.h"
#include "ops/operations.h"
#include "tree/vocabulary_search.h"
#include "request/word_lists.h"
#include "server/connections.h"
#include "store/history.h"

namespace otherwords {
namespace {

constexpr const char* stream_type = "application/x-ndjson";
// Writing is how a dropped connection is noticed, so a stream never stays silent for longer.
constexpr std::chrono::milliseconds longest_silence{1000};

bool write_news(Job& job, httplib::DataSink& sink) {
  const Job::News news = job.wait(longest_silence);
  std::string lines;
  for (const std::string& event : news.events) lines.append(event).append("\n");
  if (news.finished && job.error()) {
    lines += write_json({{"event", "error"}, {"error", problem_json(*job.error())}}) + "\n";
  } else if (news.finished) {
    lines.append(R"({"event":"document","document":)").append(job.result_json()).append("}\n");
  }
  if (lines.empty()) lines = "{\"event\":\"alive\"}\n";
  if (!sink.write(lines.data(), lines.size())) return false;
  if (news.finished) sink.done();
  return true;
}

// Clients that do not ask go on getting each output whole.
bool prefers_additions(const httplib::Request& request) {
  return request.get_header_value("Prefer").find("additions") != std::string::npos;
}

void run_and_reply(Job::Work work, Lane lane, JobQueue& jobs, Rescues& rescues,
                   const httplib::Request& request, httplib::Response& response) {
  if (request.get_header_value("Accept").find(stream_type) == std::string::npos)
    return reply_with_json(result_while_connected(std::move(work), lane, jobs, request), response);

  const std::string run_id = request.get_header_value("Otherwords-Run");
  if (!run_id.empty()) check_run_id(run_id);
  const std::shared_ptr<Job> job = jobs.submit(std::move(work), Job::Reply::events, lane);
  if (!run_id.empty()) rescues.expect(run_id);
  response.set_chunked_content_provider(
      stream_type, [job](std::size_t, httplib::DataSink& sink) { return write_news(*job, sink); },
      [job, run_id, &jobs, &rescues](bool delivered) {
        jobs.stop(job->id());
        if (!run_id.empty()) rescues.settle(run_id, *job, delivered);
      });
}

}  // namespace

void add_api_routes(httplib::Server& http, JobQueue& jobs, Rescues& rescues,
                    std::span<const std::string> folders) {
  for (const Operation& operation : operations()) {
    http.Post(fmt::format("/api/{}", operation.name),
              guarded([&](const httplib::Request& request, httplib::Response& response) {
                const Request checked(operation.fields, body_of(request));
                const auto work = [&operation, checked,
                                   additions = prefers_additions(request)](RunContext& context) {
                  context.wants_additions = additions;
                  return document_json(run_operation(operation, checked, context));
                };
                run_and_reply(work, lane_for(operation.name, checked), jobs, rescues, request, response);
              }));
  }
  http.Post("/api/stop", guarded([&](const httplib::Request& request, httplib::Response& response) {
              const std::array fields{Field{.name = "job", .default_json = R"("")"}};
              const std::string job = Request(fields, body_of(request)).text("job");
              if (job.empty())
                throw Error(ErrorCode::bad_request, "There is no job; give the one from the queued event.");
              jobs.stop(job);
              reply_with_json("{}", response);
            }));
  http.Post(
      "/api/vocabulary", guarded([&](const httplib::Request& request, httplib::Response& response) {
        const auto work = [checked = Request(vocabulary_fields(), body_of(request))](RunContext& context) {
          return write_json(search_vocabulary(checked, context));
        };
        run_and_reply(work, Lane::runs, jobs, rescues, request, response);
      }));
  http.Get("/api/lists", [](const httplib::Request&, httplib::Response& response) {
    reply_with_json(write_json(built_in_lists_json()), response);
  });
  http.Get("/api/models", guarded([folders](const httplib::Request&, httplib::Response& response) {
             reply_with_json(write_json(models_json(list_models(folders))), response);
           }));
  http.Get("/api/openapi.json", [](const httplib::Request&, httplib::Response& response) {
    reply_with_json(openapi_json(), response);
  });
}

}  // namespace otherwords
