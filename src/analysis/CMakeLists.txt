add_library(analysis STATIC branch_rank.cpp)
target_link_libraries(analysis PUBLIC core)
