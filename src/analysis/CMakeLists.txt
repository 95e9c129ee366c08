add_library(analysis STATIC
  branch_rank.cpp
  edits.cpp
  measures.cpp
  token_scores.cpp
  word_differences.cpp
  word_scores.cpp)
target_link_libraries(analysis PUBLIC core text)
