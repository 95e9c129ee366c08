find_package(ICU REQUIRED COMPONENTS uc)

set(table_sources delimited_header.cpp delimited_records.cpp delimited_table.cpp json_lines.cpp table.cpp
  table_cells.cpp table_columns.cpp table_names.cpp)
list(TRANSFORM table_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
add_library(tables STATIC ${table_sources})
target_link_libraries(tables PUBLIC core PRIVATE formats text fmt::fmt ICU::uc)

set(import_sources columns.cpp condition_labels.cpp grouping.cpp json_path.cpp json_values.cpp output_import.cpp
  records.cpp)
list(TRANSFORM import_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/import/)
add_library(imports STATIC ${import_sources})
target_link_libraries(imports PUBLIC core PRIVATE formats tables text fmt::fmt)
