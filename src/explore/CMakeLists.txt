add_library(explore STATIC beam_search.cpp run_searches.cpp)
target_link_libraries(explore PUBLIC core PRIVATE text)
