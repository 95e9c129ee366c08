# The toolchain file for conda-forge's compilers, whose C++ runtime is newer than many systems'.
if(CMAKE_HOST_APPLE)
  # The wheel brings conda-forge's libc++, so nothing in it is unavailable.
  set(CMAKE_CXX_FLAGS_INIT -D_LIBCPP_DISABLE_AVAILABILITY)
else()
  # manylinux allows only an old libstdc++ and libgcc_s, so the program holds what it needs of the new ones. The
  # unwinder stays shared, since exceptions cross into libraries.
  set(CMAKE_CXX_FLAGS_INIT -DFMT_HEADER_ONLY)
  set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -Wl,--as-needed")
  set(CMAKE_CXX_STANDARD_LIBRARIES "-lgcc" CACHE STRING "")
endif()
