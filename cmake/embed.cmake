# Puts files into `target`, and defines `std::span<const EmbeddedFile> function()` to list them by their
# names within `folder`. The assembler includes the bytes, which is far quicker than compiling an array.
function(embed_files target function folder)
  set(assembly "")
  set(entries "")
  set(paths "")
  set(count 0)
  set(section .rodata)
  if(APPLE)
    set(section __TEXT,__const)
  endif()
  foreach(name IN LISTS ARGN)
    set(symbol ${function}_${count})
    string(APPEND assembly
      "asm(R\"asm(.pushsection ${section}\n${symbol}: .incbin \"${folder}/${name}\"\n${symbol}_end:\n.popsection)asm\");\n"
      "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[] asm(\"${symbol}\"), "
      "${symbol}_end[] asm(\"${symbol}_end\");\n")
    string(APPEND entries "      {\"${name}\", {${symbol}, ${symbol}_end}},\n")
    list(APPEND paths "${folder}/${name}")
    math(EXPR count "${count} + 1")
  endforeach()

  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <vector>

#include "core/embedded_file.h"

@assembly@
namespace otherwords {
std::span<const EmbeddedFile> @function@() {
  static const std::vector<EmbeddedFile> files{
@entries@  };
  return files;
}
}  // namespace otherwords
]])
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${paths}" SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${source})
endfunction()
