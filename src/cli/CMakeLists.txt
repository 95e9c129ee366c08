find_package(CLI11 REQUIRED)

add_library(cli STATIC
  answers_picture.cpp
  arguments.cpp
  completion_command.cpp
  document_commands.cpp
  document_output.cpp
  engine_settings.cpp
  findings_picture.cpp
  history_command.cpp
  interrupt.cpp
  lists_command.cpp
  models_command.cpp
  open_document.cpp
  operation_command.cpp
  presenters.cpp
  reference_page.cpp
  samples_picture.cpp
  score_picture.cpp
  serve_command.cpp
  servers_command.cpp
  statistics_picture.cpp
  status_line.cpp
  terminal.cpp
  text_table.cpp
  tree_grid.cpp
  tree_picture.cpp
  user_files.cpp)
target_link_libraries(cli PUBLIC fmt::fmt ops text PRIVATE analysis CLI11::CLI11 server)

add_executable(otherwords main.cpp)
target_link_libraries(otherwords PRIVATE cli)
