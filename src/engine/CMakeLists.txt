find_package(hwy REQUIRED)

add_library(engine STATIC
  attention_plan.cpp
  families/families.cpp
  families/gpt2.cpp
  families/model_config.cpp
  kernels/attention.cpp
  kernels/element_type.cpp
  kernels/linear.cpp
  kernels/logits.cpp
  kernels/norm.cpp
  kernels/page_buffer.cpp
  kernels/parallel.cpp
  local_model.cpp
  machine.cpp
  model_plan.cpp
  prefix_cache.cpp
  transformer.cpp
  transformer_weights.cpp
  weights/file_source.cpp
  weights/safetensors.cpp
  weights/weight_files.cpp
  weights/weight_reader.cpp)
target_link_libraries(engine PUBLIC core hub PRIVATE fmt::fmt hwy::hwy nlohmann_json::nlohmann_json Threads::Threads)
# The kernels keep vectors in arrays, which targets of unknown vector length cannot; those machines use NEON.
target_compile_definitions(engine PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_SSSE3)")
