add_library(ops STATIC
  boundary_sets.cpp
  causal_scorer.cpp
  conditions.cpp
  field.cpp
  graph_maker.cpp
  graph_operation.cpp
  job_queue.cpp
  masked_scorer.cpp
  model_catalog.cpp
  model_pool.cpp
  openapi.cpp
  operation.cpp
  placeholders.cpp
  prompt_encoding.cpp
  request.cpp
  run_context.cpp
  sample_operation.cpp
  sample_plan.cpp
  score_fields.cpp
  score_operation.cpp
  scorer.cpp
  suggestions.cpp
  table_rows.cpp
  tree_operation.cpp
  word_embeddings.cpp)
target_link_libraries(ops PUBLIC core engine formats PRIVATE analysis explore fmt::fmt imports tables text Threads::Threads)
