# `./run fuzz` builds this folder as a project of its own, with clang and only the readers' sources.
cmake_minimum_required(VERSION 3.25)
project(otherwords_fuzzers LANGUAGES CXX)

if(NOT PROJECT_IS_TOP_LEVEL)
  # Among the tests the targets are only compiled, so that they are linted and cannot fall behind.
  add_library(fuzzers OBJECT pickle_fuzzer.cpp safetensors_fuzzer.cpp zip_fuzzer.cpp)
  target_compile_options(fuzzers PRIVATE -O0)
  target_include_directories(fuzzers PRIVATE ..)
  target_link_libraries(fuzzers PRIVATE core)
  return()
endif()

find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)

set(CMAKE_CXX_STANDARD 20)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS ${sanitizers})
add_link_options(${sanitizers})
include_directories(.. ../../src)
link_libraries(fmt::fmt)

set(weights ../../src/engine/weights)
add_library(state_dict OBJECT ${weights}/pickle.cpp ${weights}/state_dict.cpp ${weights}/strided_source.cpp)

add_executable(safetensors_fuzzer safetensors_fuzzer.cpp ${weights}/safetensors.cpp)
target_link_libraries(safetensors_fuzzer PRIVATE nlohmann_json::nlohmann_json)
add_executable(pickle_fuzzer pickle_fuzzer.cpp)
target_link_libraries(pickle_fuzzer PRIVATE state_dict)
add_executable(zip_fuzzer zip_fuzzer.cpp ${weights}/torch_archive.cpp ${weights}/zip_directory.cpp)
target_link_libraries(zip_fuzzer PRIVATE state_dict PkgConfig::libzip)
