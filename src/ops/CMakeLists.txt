add_library(ops STATIC
  boundary_sets.cpp
  causal_scorer.cpp
  conditions.cpp
  field.cpp
  job_queue.cpp
  masked_scorer.cpp
  model_catalog.cpp
  model_pool.cpp
  openapi.cpp
  operation.cpp
  placeholders.cpp
  prompt_encoding.cpp
  request.cpp
  score_fields.cpp
  score_operation.cpp
  scorer.cpp
  suggestions.cpp
  table_rows.cpp
  tree_operation.cpp)
target_link_libraries(ops PUBLIC core engine formats PRIVATE analysis explore fmt::fmt tables text Threads::Threads)
