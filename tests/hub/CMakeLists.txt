file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hub_tests ${sources})
# Test code is quicker to build unoptimized than it is to run.
target_compile_options(hub_tests PRIVATE -O0)
target_compile_definitions(hub_tests PRIVATE TOKENIZER_CASES="${CMAKE_CURRENT_SOURCE_DIR}/tokenizer_cases.json")
target_link_libraries(hub_tests PRIVATE hub http OpenSSL::SSL GTest::gmock GTest::gtest_main)
gtest_discover_tests(hub_tests DISCOVERY_MODE PRE_TEST)

# GCC warns of a private type in an included file.
set_source_files_properties(mock_hub.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
