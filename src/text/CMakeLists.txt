find_package(ICU REQUIRED COMPONENTS uc)

add_library(text STATIC
  english.cpp
  segments.cpp
  units.cpp
  utf8.cpp
  visible.cpp)
target_link_libraries(text PUBLIC core PRIVATE fmt::fmt ICU::uc)
