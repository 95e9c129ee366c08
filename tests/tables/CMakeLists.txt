add_executable(tables_tests delimited_test.cpp json_lines_test.cpp table_columns_test.cpp table_round_trip_test.cpp)
target_compile_options(tables_tests PRIVATE -O0)
target_link_libraries(tables_tests PRIVATE tables GTest::gmock GTest::gtest_main rapidcheck)
gtest_discover_tests(tables_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
