find_package(GTest REQUIRED)
find_package(hwy REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_subdirectory(formats)
add_subdirectory(fuzz)
add_subdirectory(hub)
add_subdirectory(weights)

add_executable(unit_tests
  analysis/branch_rank_test.cpp
  analysis/statistics_test.cpp
  analysis/tree_findings_test.cpp
  analysis/word_graph_test.cpp
  analysis/word_scores_test.cpp
  cli/tree_grid_test.cpp
  core/language_model_contract_test.cpp
  engine/config_test.cpp
  engine/encoders_test.cpp
  engine/kernels_test.cpp
  engine/local_model_test.cpp
  engine/real_models_test.cpp
  engine/safetensors_test.cpp
  explore/beam_search_test.cpp
  explore/sampling_test.cpp
  ops/model_pool_test.cpp
  ops/placeholders_test.cpp
  support/fixtures.cpp
  support/recorded.cpp
  text/text_test.cpp)
target_compile_options(unit_tests PRIVATE -O0)
target_compile_definitions(unit_tests PRIVATE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}" ${kernel_targets})
target_include_directories(unit_tests PRIVATE .)
target_link_libraries(unit_tests PRIVATE analysis cli explore GTest::gmock GTest::gtest_main hwy::hwy rapidcheck)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
