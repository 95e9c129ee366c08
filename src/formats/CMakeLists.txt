add_library(formats STATIC
  answers_csv.cpp
  answers_json.cpp
  common_json.cpp
  csv_writer.cpp
  document_csv.cpp
  document_html.cpp
  document_json.cpp
  findings_json.cpp
  json.cpp
  read/answers_reader.cpp
  read/document_reader.cpp
  read/reading.cpp
  read/samples_reader.cpp
  read/score_reader.cpp
  read/statistics_reader.cpp
  read/tree_reader.cpp
  samples_csv.cpp
  samples_json.cpp
  score_csv.cpp
  score_json.cpp
  servers_json.cpp
  statistics_json.cpp
  tree_csv.cpp
  tree_json.cpp)
target_link_libraries(formats PUBLIC core nlohmann_json::nlohmann_json PRIVATE fmt::fmt text)
target_compile_definitions(formats PRIVATE OTHERWORDS_VERSION="${PROJECT_VERSION}")
embed_files(formats embedded_schemas ${CMAKE_CURRENT_SOURCE_DIR} schemas.json)

include(tables.cmake)
