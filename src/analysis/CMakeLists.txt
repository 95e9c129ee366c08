add_library(analysis STATIC
  branch_rank.cpp
  edits.cpp
  graph/alignment.cpp
  graph/build_graph.cpp
  graph/candidates.cpp
  graph/corpus.cpp
  graph/labels.cpp
  graph/likeness.cpp
  graph/main_paths.cpp
  language.cpp
  measures.cpp
  token_scores.cpp
  word_differences.cpp
  word_scores.cpp)
target_link_libraries(analysis PUBLIC core text)
