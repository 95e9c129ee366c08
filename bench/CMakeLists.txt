find_package(hwy REQUIRED)

add_executable(machine_limits EXCLUDE_FROM_ALL machine_limits.cpp)
target_compile_definitions(machine_limits PRIVATE ${kernel_targets})
target_include_directories(machine_limits PRIVATE .)
target_link_libraries(machine_limits PRIVATE engine fmt::fmt hwy::hwy)
