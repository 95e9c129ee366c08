# The worker that runs GGUF files. It is a project of its own, since llama.cpp takes minutes to build and most
# users never need it. scripts/setup/gguf.sh fetches the source.
cmake_minimum_required(VERSION 3.25)
project(otherwords-gguf LANGUAGES C CXX)

set(LLAMA_SOURCE "" CACHE PATH "The folder with llama.cpp's CMakeLists.txt")
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(BUILD_SHARED_LIBS OFF)
# The wheel must run on other machines: any Arm, or x86-64 with AVX2.
set(GGML_NATIVE OFF CACHE BOOL "")
set(GGML_OPENMP OFF CACHE BOOL "")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64" AND NOT GGML_NATIVE)
  foreach(instructions SSE42 AVX AVX2 BMI2 FMA F16C)
    set(GGML_${instructions} ON CACHE BOOL "")
  endforeach()
endif()
add_subdirectory(${LLAMA_SOURCE} llama.cpp EXCLUDE_FROM_ALL SYSTEM)
# GCC 12 warns hundreds of times about its own AVX-512 header.
target_compile_options(ggml-cpu PRIVATE -O3 -w)
# Its one file for each architecture only describes a graph, and together they would be most of the build.
file(GLOB architectures ${LLAMA_SOURCE}/src/models/*.cpp)
set_source_files_properties(${architectures} TARGET_DIRECTORY llama PROPERTIES COMPILE_OPTIONS -O1)

find_package(nlohmann_json REQUIRED)
add_executable(otherwords-gguf channel.cpp main.cpp sequences.cpp vocabulary.cpp)
target_compile_features(otherwords-gguf PRIVATE cxx_std_20)
target_compile_options(otherwords-gguf PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
target_compile_definitions(otherwords-gguf PRIVATE LLAMA_RELEASE="${LLAMA_RELEASE}")
target_link_libraries(otherwords-gguf PRIVATE llama nlohmann_json::nlohmann_json)
