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
target_compile_definitions(engine PRIVATE ${kernel_targets})
