find_package(hwy REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)

add_folder(engine hub)
target_link_libraries(engine PRIVATE hwy::hwy PkgConfig::libzip Threads::Threads)
target_compile_definitions(engine PRIVATE ${kernel_targets})

# A kernel includes itself for each instruction set, and GCC warns of a private type in an included file.
set_source_files_properties(kernels/attention.cpp kernels/linear.cpp kernels/logits.cpp kernels/norm.cpp
  weights/zip_directory.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Fetching a line to write to it. The few x86 processors without the instruction ignore it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  set_source_files_properties(kernels/linear.cpp PROPERTIES COMPILE_OPTIONS -mprfchw)
endif()
