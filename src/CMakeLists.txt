# conda-forge's headers come with no file for CMake.
find_path(BOOST_FOLDER boost/math/distributions.hpp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(SQLiteCpp REQUIRED)

# A library of all the sources in the folder. The other arguments are what it links.
function(add_folder name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main.cpp$|/platform/")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC fmt::fmt ${ARGN})
  # Most of a file's time goes on the same library headers, so a folder is compiled as one.
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON)
endfunction()

# A folder may include only those above it, and a kind no other kind. scripts/check_includes.py reads this order.
add_folder(core PRIVATE ICU::uc)
add_folder(record core nlohmann_json::nlohmann_json)
add_folder(text record PRIVATE ICU::uc ICU::i18n)
add_subdirectory(hub)
add_subdirectory(engine)
add_folder(remote engine text PRIVATE Threads::Threads)
add_folder(explore text)
add_folder(tables text PRIVATE bridge_library ICU::uc)
add_folder(store text PRIVATE hub SQLiteCpp)
add_folder(workers engine store)
add_folder(models explore remote workers)
add_folder(terminal text)
add_folder(study tables terminal)
target_include_directories(study SYSTEM PRIVATE ${BOOST_FOLDER})
add_folder(request models study)
set(kinds score tree samples answers)
foreach(kind IN LISTS kinds)
  add_folder(${kind} request PRIVATE Eigen3::Eigen)
endforeach()
add_folder(ops ${kinds} Threads::Threads PRIVATE OpenSSL::Crypto)
add_folder(server ops PRIVATE OpenSSL::Crypto http)
add_folder(cli server PRIVATE CLI11::CLI11)

if(OTHERWORDS_PORTABLE OR NOT LINUX)
  set(platform core/platform/portable.cpp)
else()
  set(platform core/platform/linux.cpp)
  # Only compiled, so that it is linted and cannot fall behind.
  add_library(portable_platform OBJECT core/platform/portable.cpp)
  target_include_directories(portable_platform PRIVATE .)
endif()
target_sources(core PRIVATE ${platform})
set_source_files_properties(${platform} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(otherwords cli/main.cpp)
target_link_libraries(otherwords PRIVATE cli)
target_include_directories(core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(request PRIVATE OTHERWORDS_VERSION="${PROJECT_VERSION}")

embed_files(text embedded_lists ${CMAKE_CURRENT_SOURCE_DIR}/text/lists appearance.txt country-aliases.txt gendered.txt
  negation.txt occupations.txt quantifiers.txt)
embed_files(text embedded_name_rules ${CMAKE_CURRENT_SOURCE_DIR}/text name_rules.json)
embed_files(workers embedded_worker ${PROJECT_SOURCE_DIR}/python/otherwords errors.py served/__init__.py
  served/checkpoint.py served/forward.py served/start.py served/tokenizer_files.py served/worker.py)
embed_files(score embedded_marks ${CMAKE_CURRENT_SOURCE_DIR}/score marks.json)
embed_files(ops embedded_corrections ${CMAKE_CURRENT_SOURCE_DIR}/ops corrections.json)

# WordNet and the dictionaries come with the page's npm packages, so that every way of building has the same versions.
set(extractor ${PROJECT_SOURCE_DIR}/web/scripts/extract-opposites.js)
add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/opposites.txt
  COMMAND node ${extractor} opposites.txt
  DEPENDS ${extractor} ${PROJECT_SOURCE_DIR}/web/package-lock.json)
embed_files(text embedded_opposites ${CMAKE_CURRENT_BINARY_DIR} opposites.txt)

set(extractor ${PROJECT_SOURCE_DIR}/web/scripts/extract-lexicon.js)
add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/lexicon.txt
  COMMAND node ${extractor} lexicon.txt
  DEPENDS ${extractor} ${PROJECT_SOURCE_DIR}/web/package-lock.json)
embed_files(score embedded_lexicon ${CMAKE_CURRENT_BINARY_DIR} lexicon.txt)
embed_files(score embedded_rules ${CMAKE_CURRENT_SOURCE_DIR}/score/proofread rules.json)

set(OTHERWORDS_PAGE_DIR ${PROJECT_SOURCE_DIR}/build/page CACHE PATH "The built page, which the program embeds")
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS RELATIVE ${OTHERWORDS_PAGE_DIR} ${OTHERWORDS_PAGE_DIR}/*)
embed_files(server embedded_page ${OTHERWORDS_PAGE_DIR} ${page_files})
