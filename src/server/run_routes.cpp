#include "server/routes.h"

#include <fmt/format.h>
#include <httplib.h>
#include <nlohmann/json.hpp>

#include "ops/operations.h"
#include "server/connections.h"
#include "store/history.h"
#include "tree/vocabulary_search.h"

namespace otherwords {
namespace {

constexpr const char* stream_type = "application/x-ndjson";

struct AliveEvent {
  static void visit_fields(FieldVisitor& field) {
    field.record("AliveEvent", "Sent when there has been nothing else for a while.");
    field.constant("event", "alive");
  }
};

struct ErrorEvent {
  Problem error;

  void visit_fields(FieldVisitor& field) {
    field.record("ErrorEvent", "The last event of a run that failed, or was stopped before it had anything.");
    field.constant("event", "error");
    field("error", error);
  }
};

struct DocumentEvent {
  JsonText document;
  std::string schema;  // Of the document.

  void visit_fields(FieldVisitor& field) {
    field.record(schema + "Event", "The last event of a run that finished or was stopped.");
    field.constant("event", "document");
    field.json("document", document, schema);
  }
};

bool write_events(Job& job, httplib::DataSink& sink) {
  // Writing is how a dropped connection is noticed, so a stream never stays silent for longer.
  constexpr std::chrono::milliseconds longest_silence{1000};
  Job::Update update = job.wait(longest_silence);
  if (update.finished)
    update.events.push_back(job.error() ? record_json(ErrorEvent{job.error()->problem()})
                                        : record_json(DocumentEvent{{job.result_json()}}));
  if (update.events.empty()) update.events.push_back(record_json(AliveEvent()));
  const std::string lines = fmt::format("{}\n", fmt::join(update.events, "\n"));
  if (!sink.write(lines.data(), lines.size())) return false;
  if (update.finished) sink.done();
  return true;
}

void run_and_reply(Job::Work work, Lane lane, const Call& call) {
  if (call.request->get_header_value("Accept").find(stream_type) == std::string::npos)
    return call.reply(result_while_connected(std::move(work), lane, call));
  const std::string run_id = call.request->get_header_value("Otherwords-Run");
  if (!run_id.empty()) check_run_id(run_id);
  const std::shared_ptr<Job> job = call.jobs->submit(std::move(work), Job::Reply::events, lane);
  if (!run_id.empty()) call.rescues->expect(run_id);
  call.response->set_chunked_content_provider(
      stream_type, [job](std::size_t, httplib::DataSink& sink) { return write_events(*job, sink); },
      [job, run_id, jobs = call.jobs, rescues = call.rescues](bool delivered) {
        jobs->stop(job->id());
        if (!run_id.empty()) rescues->settle(run_id, *job, delivered);
      });
}

Json describe_run(const Operation& operation, Json& schemas) {
  const std::string name(operation.schema);
  std::vector<Visit> events{visit_blank<QueuedEvent>, visit_blank<Progress>, visit_blank<WarningEvent>};
  events.insert(events.end(), operation.events.begin(), operation.events.end());
  const Json document =
      add_schemas([&](FieldVisitor& visitor) { visitor.visit(*operation.new_document()); }, schemas);
  // Two operations may give one kind of document.
  const std::string reference = document["$ref"];
  DocumentEvent last{.schema = reference.substr(reference.rfind('/') + 1)};
  events.insert(events.end(), {visit_blank<AliveEvent>, [&](FieldVisitor& visitor) { visitor.visit(last); },
                               visit_blank<ErrorEvent>});
  Json choices = Json::array();
  for (const Visit& event : events) choices.push_back(add_schemas(event, schemas));
  schemas[name + "Event"] = {
      {"description", fmt::format("One line of a streamed `{}` reply.", operation.name)}, {"oneOf", choices}};
  return {{"description",
           "The document; or, with `Accept: application/x-ndjson`, one event a line as the run goes."},
          {"content",
           {{"application/json", {{"schema", document}}},
            {stream_type, {{"schema", schema_reference(name + "Event")}}}}}};
}

void answer_run(const Operation& operation, const Call& call) {
  const std::shared_ptr<Request> request = operation.new_request();
  call.read(request->fields());
  // Clients that do not ask get each output whole.
  const bool wants_additions =
      call.request->get_header_value("Prefer").find("additions") != std::string::npos;
  const auto work = [request, wants_additions](RunContext& context) {
    context.wants_additions = wants_additions;
    return record_json(*run_operation(*request, context));
  };
  run_and_reply(work, request->lane(), call);
}

struct StopRequest {
  std::string job;

  Fields fields() { return {option(&job, {.name = "job"})}; }

  // Unlike the fields of other requests, this one is required.
  void visit_fields(FieldVisitor& field) {
    field.record("StopRequest");
    field("job", job, "From the run's `queued` event.");
  }
};

void answer_stop(StopRequest& asked, const Call& call) {
  if (asked.job.empty())
    throw Error(ErrorCode::bad_request, "There is no job; give the one from the queued event.", "job");
  call.jobs->stop(asked.job);
  call.reply("{}");
}

void answer_vocabulary(VocabularyRequest& asked, const Call& call) {
  run_and_reply([asked](RunContext& context) { return record_json(search_vocabulary(asked, context)); },
                Lane::runs, call);
}

}  // namespace

std::vector<Route> run_routes() {
  std::vector<Route> routes;
  for (const Operation& operation : operations()) {
    routes.push_back({.path = std::string(operation.name),
                      .summary = operation.summary,
                      .body = request_body(std::string(operation.schema) + "Request",
                                           [&] { return request_schema(operation.new_request()->fields()); }),
                      .success = std::bind_front(describe_run, std::cref(operation)),
                      .handle = std::bind_front(answer_run, std::cref(operation))});
  }
  routes.push_back(post({.path = "stop",
                         .summary = "End a streamed run, which then sends what it has.",
                         .body = std::bind_front(add_schemas, Visit(visit_blank<StopRequest>)),
                         .success = plain_reply("The run will end, or has ended already.")},
                        "", answer_stop));
  routes.push_back(post({.path = "vocabulary",
                         .summary = "Search the whole vocabulary for next tokens.",
                         .success = json_reply(visit_blank<VocabularyReply>)},
                        "VocabularyRequest", answer_vocabulary));
  return routes;
}

}  // namespace otherwords
