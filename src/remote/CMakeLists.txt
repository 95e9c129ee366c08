add_library(remote STATIC
  address.cpp
  connection.cpp
  dialect.cpp
  discovery.cpp
  exact_model.cpp
  llama_dialect.cpp
  ollama_dialect.cpp
  openai_dialect.cpp
  openrouter_dialect.cpp
  piece_alignment.cpp
  predictions.cpp
  probe.cpp
  remote_model.cpp
  server_tokenizer.cpp
  server_vocabulary.cpp
  sglang_dialect.cpp
  vllm_dialect.cpp
  written_output.cpp)
target_link_libraries(remote PUBLIC core PRIVATE engine fmt::fmt hub text Threads::Threads)
