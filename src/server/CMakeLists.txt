add_library(server STATIC
  access.cpp
  api_routes.cpp
  connections.cpp
  document_routes.cpp
  page_files.cpp
  replies.cpp
  rescues.cpp
  server.cpp
  server_routes.cpp)
target_link_libraries(server PUBLIC ops PRIVATE fmt::fmt OpenSSL::Crypto http)

set(OTHERWORDS_PAGE_DIR ${PROJECT_SOURCE_DIR}/build/page CACHE PATH "The built page, which the program embeds")
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS RELATIVE ${OTHERWORDS_PAGE_DIR} ${OTHERWORDS_PAGE_DIR}/*)
embed_files(server embedded_page ${OTHERWORDS_PAGE_DIR} ${page_files})
