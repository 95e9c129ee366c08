#pragma once

#include <string>
#include <vector>

#include "models/model_pool.h"
#include "ops/export.h"

// The options that several commands have.
namespace otherwords {

[[nodiscard]] inline Field json_field(bool& json, std::string_view help = "Print JSON.") {
  return option(&json, {.name = "json", .help = help});
}

// The words after a command's name, such as "pin ID".
struct Verb {
  std::vector<std::string> words{"list"};

  Field words_field(std::string_view help) {
    return option(&words, {.name = "words", .positional = true, .help = help});
  }
  [[nodiscard]] bool is(std::string_view verb, std::size_t count) const {
    return words.front() == verb && words.size() == count;
  }
};

// Settings of the process, which change no result and so are no part of a request.
struct EngineSettings {
  int threads = 0;
  double memory_gb = 0;
  bool offline = false;

  Field offline_field() {
    return option(&offline, {.name = "offline", .help = "Use only models that are already on this machine."});
  }
  Fields engine_fields() {
    return {option(&threads, {.name = "threads",
                              .minimum = 0,
                              .maximum = 1024,
                              .help = "How many threads compute; 0 is one for each usable processor. Results "
                                      "do not depend on it."}),
            option(&memory_gb, {.name = "memory_gb",
                                .minimum = 0,
                                .maximum = 100'000,
                                .help = "How many gigabytes stay in use between runs, for models and all "
                                        "caches together; 0 is half of the available memory."}),
            offline_field()};
  }

  // Sets the thread count, and returns the rest.
  [[nodiscard]] PoolOptions apply_engine_settings() const;
};

// Where a command's document goes: the terminal, a file or the history.
struct OutputSettings : ExportOptions {
  bool json = false;
  std::string output;
  bool save = false;
  ViewOptions view;
  bool is_of_new_run = true;

  Fields output_fields() {
    return Fields{json_field(json, "Print the document as JSON."),
                  option(&output, {.name = "output",
                                   .letter = 'o',
                                   .help = "Write to this file: a figure as .svg, .png or .pdf, a table as "
                                           ".csv, a study's table as .tex, an interactive page as .html, "
                                           "everything as .json, or a proofread text as .txt."}),
                  option(&save,
                         {.name = "save", .help = "Add it to the history, where the page can open it."})} +
           export_fields();
  }

  // The output's extension, in lower case and without its point.
  [[nodiscard]] std::string format() const;
  // After the inputs are read and before the run, so that none is wasted.
  void check_output(bool has_plain_text) const;
  // Whether the document goes anywhere but to the terminal's picture.
  [[nodiscard]] bool has_destination() const { return json || !output.empty(); }
  void write_document(const Document& document, RunContext& context) const;
};

void save_in_history(const Document& document);

}  // namespace otherwords
