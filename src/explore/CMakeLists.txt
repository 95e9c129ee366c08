add_library(explore STATIC
  beam_search.cpp
  output_writer.cpp
  pseudo_likelihood.cpp
  run_searches.cpp
  sampling.cpp
  sliding_windows.cpp)
target_link_libraries(explore PUBLIC core PRIVATE text)
