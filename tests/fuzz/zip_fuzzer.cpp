#include "engine/weights/torch_archive.h"
#include "fuzz/read_everything.h"
#include "support/memory_source.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace otherwords;
  read_everything(
      [&] { return read_torch_archive(std::make_shared<MemorySource>(std::string(data, size))); });
  return 0;
}
