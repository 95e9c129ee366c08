find_package(GTest REQUIRED)
find_package(hwy REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_subdirectory(fuzz)
add_subdirectory(hub)
add_subdirectory(tables)
add_subdirectory(weights)

# Found and not listed, so that no test can be left out.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
list(FILTER sources EXCLUDE REGEX "^(fuzz|hub|tables|weights)/|beam_search_test")
# Last, since its short constants would be shadowed in the files that are compiled after it.
add_executable(unit_tests ${sources} explore/beam_search_test.cpp)
target_compile_options(unit_tests PRIVATE -O0)
target_compile_definitions(unit_tests PRIVATE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}" ${kernel_targets})
target_include_directories(unit_tests PRIVATE .)
target_link_libraries(unit_tests PRIVATE ops GTest::gmock GTest::gtest_main hwy::hwy rapidcheck)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
