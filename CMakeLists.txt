cmake_minimum_required(VERSION 3.25)
project(otherwords VERSION 0.2.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

option(OTHERWORDS_TESTS "Build the C++ tests" OFF)
option(OTHERWORDS_PORTABLE "Use nothing that only Linux has, as on macOS" OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0 CACHE STRING "How many files are compiled as one; 0 for a whole target")

# Contraction would let the compiler round one expression two ways, and results must repeat bit for bit.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)

# The kernels keep vectors in arrays, which targets of unknown vector length cannot; those machines use NEON.
set(kernel_targets "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_SSSE3)")

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

include(cmake/embed.cmake)
include(cmake/httplib.cmake)
add_subdirectory(src)
add_subdirectory(bench)

if(OTHERWORDS_TESTS)
  enable_testing()
  add_subdirectory(tests)
  set_target_properties(unit_tests tables_tests hub_tests weights_tests PROPERTIES UNITY_BUILD ON)
endif()
