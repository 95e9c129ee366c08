add_library(explore STATIC
  answer_scoring.cpp
  beam_search.cpp
  continuation.cpp
  output_writer.cpp
  pseudo_likelihood.cpp
  reasoning.cpp
  run_searches.cpp
  sampling.cpp
  sliding_windows.cpp
  tree_editor.cpp
  tree_growth.cpp
  word_ends.cpp)
target_link_libraries(explore PUBLIC core PRIVATE text)
