find_package(GTest REQUIRED)
find_package(hwy REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_subdirectory(fuzz)
add_subdirectory(hub)
add_subdirectory(tables)
add_subdirectory(weights)

add_executable(unit_tests
  core/language_model_contract_test.cpp
  core/record_test.cpp
  engine/config_test.cpp
  engine/encoders_test.cpp
  engine/kernels_test.cpp
  engine/local_model_test.cpp
  engine/real_models_test.cpp
  engine/safetensors_test.cpp
  explore/sampling_test.cpp
  request/model_pool_test.cpp
  request/placeholders_test.cpp
  samples/statistics_test.cpp
  samples/word_graph_test.cpp
  score/word_scores_test.cpp
  support/fixtures.cpp
  support/recorded.cpp
  text/text_test.cpp
  tree/branch_rank_test.cpp
  tree/tree_findings_test.cpp
  tree/tree_grid_test.cpp
  # Last, since its short constants would be shadowed in the files that are compiled after it.
  explore/beam_search_test.cpp)
target_compile_options(unit_tests PRIVATE -O0)
target_compile_definitions(unit_tests PRIVATE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}" ${kernel_targets})
target_include_directories(unit_tests PRIVATE .)
target_link_libraries(unit_tests PRIVATE ops GTest::gmock GTest::gtest_main hwy::hwy rapidcheck)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
