add_library(ops STATIC
  conditions.cpp
  field.cpp
  job_queue.cpp
  model_catalog.cpp
  model_pool.cpp
  openapi.cpp
  operation.cpp
  placeholders.cpp
  prompt_encoding.cpp
  request.cpp
  tree_operation.cpp)
target_link_libraries(ops PUBLIC core engine formats PRIVATE analysis explore fmt::fmt text Threads::Threads)
