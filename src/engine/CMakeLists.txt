find_package(hwy REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)

add_library(engine STATIC
  attention_plan.cpp
  checks.cpp
  families/bert.cpp
  families/bloom.cpp
  families/distilbert.cpp
  families/families.cpp
  families/gpt2.cpp
  families/gpt_neox.cpp
  families/llama.cpp
  families/mistral.cpp
  families/model_config.cpp
  families/qwen.cpp
  families/roberta.cpp
  families/rotary.cpp
  kernels/attention.cpp
  kernels/element_type.cpp
  kernels/linear.cpp
  kernels/logits.cpp
  kernels/norm.cpp
  kernels/page_buffer.cpp
  kernels/parallel.cpp
  local_encoders.cpp
  local_model.cpp
  machine.cpp
  model_plan.cpp
  module_reader.cpp
  neighbours.cpp
  pooling.cpp
  prediction_memory.cpp
  prefix_cache.cpp
  text_encoder.cpp
  token_lottery.cpp
  transformer.cpp
  transformer_weights.cpp
  vocabulary_head.cpp
  weights/file_source.cpp
  weights/pickle.cpp
  weights/safetensors.cpp
  weights/state_dict.cpp
  weights/strided_source.cpp
  weights/torch_archive.cpp
  weights/weight_files.cpp
  weights/weight_reader.cpp
  weights/zip_directory.cpp)
target_link_libraries(engine PUBLIC core hub PRIVATE fmt::fmt hwy::hwy nlohmann_json::nlohmann_json PkgConfig::libzip Threads::Threads)
target_compile_definitions(engine PRIVATE ${kernel_targets})

# A kernel includes itself for each instruction set, and GCC warns of a private type in an included file.
set_source_files_properties(kernels/attention.cpp kernels/linear.cpp kernels/logits.cpp kernels/norm.cpp
  weights/zip_directory.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Fetching a line to write to it. The few x86 processors without the instruction ignore it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  set_source_files_properties(kernels/linear.cpp PROPERTIES COMPILE_OPTIONS -mprfchw)
endif()
