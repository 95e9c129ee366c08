find_package(CURL 7.87 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_program(OTHERWORDS_CARGO cargo REQUIRED)
set(OTHERWORDS_CARGO_TARGET_DIR ${CMAKE_BINARY_DIR}/cargo CACHE PATH "Where cargo builds the bridge")

cmake_path(SET bridge_dir NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../bridge)
set(bridge_out ${CMAKE_CURRENT_BINARY_DIR}/bridge)
set(cxx_headers ${OTHERWORDS_CARGO_TARGET_DIR}/cxxbridge)

# Cargo's products are copied out, so that build trees can share its folder and an unchanged header
# recompiles nothing.
add_custom_command(
  OUTPUT ${bridge_out}/built.stamp
  BYPRODUCTS ${bridge_out}/libotherwords_bridge.a ${bridge_out}/bridge.h ${bridge_out}/cxx.h
  COMMAND ${OTHERWORDS_CARGO} build --release --locked --target-dir ${OTHERWORDS_CARGO_TARGET_DIR}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${bridge_out}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different
          ${OTHERWORDS_CARGO_TARGET_DIR}/release/libotherwords_bridge.a ${cxx_headers}/rust/cxx.h ${bridge_out}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different
          ${cxx_headers}/otherwords-bridge/src/lib.rs.h ${bridge_out}/bridge.h
  COMMAND ${CMAKE_COMMAND} -E touch ${bridge_out}/built.stamp
  DEPENDS ${bridge_dir}/Cargo.toml ${bridge_dir}/Cargo.lock ${bridge_dir}/build.rs
          ${bridge_dir}/src/lib.rs ${bridge_dir}/src/panics.rs ${bridge_dir}/src/python.rs
          ${bridge_dir}/src/files.rs ${bridge_dir}/src/template.rs ${bridge_dir}/src/tokenizer.rs
  WORKING_DIRECTORY ${bridge_dir}
  COMMENT "Building the Rust bridge"
  USES_TERMINAL
  VERBATIM)
add_custom_target(bridge DEPENDS ${bridge_out}/built.stamp)

add_library(bridge_library INTERFACE)
add_dependencies(bridge_library bridge)
target_include_directories(bridge_library SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(bridge_library INTERFACE ${bridge_out}/libotherwords_bridge.a Threads::Threads ${CMAKE_DL_LIBS})
# Most of the Rust library is never called, and only the linker can drop it.
target_link_options(bridge_library INTERFACE $<IF:$<PLATFORM_ID:Darwin>,LINKER:-dead_strip,LINKER:--gc-sections>)

add_folder(hub core nlohmann_json::nlohmann_json PRIVATE bridge_library CURL::libcurl OpenSSL::Crypto)
target_compile_definitions(hub PRIVATE OTHERWORDS_USER_AGENT="otherwords/${PROJECT_VERSION}")
