add_executable(weights_tests
  state_dict_test.cpp
  strided_source_test.cpp
  torch_archive_test.cpp
  weight_files_test.cpp)
target_compile_options(weights_tests PRIVATE -O0)
target_compile_definitions(weights_tests PRIVATE WEIGHT_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_include_directories(weights_tests PRIVATE ..)
target_link_libraries(weights_tests PRIVATE engine GTest::gmock GTest::gtest_main)
gtest_discover_tests(weights_tests DISCOVERY_MODE PRE_TEST)
