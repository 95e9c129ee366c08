find_package(SQLiteCpp REQUIRED)

add_library(store STATIC
  database.cpp
  history.cpp
  server_registry.cpp)
target_link_libraries(store PUBLIC core PRIVATE fmt::fmt hub SQLiteCpp text)
