find_package(ICU REQUIRED COMPONENTS uc i18n)

add_library(text STATIC
  built_in_lists.cpp
  english.cpp
  letter_case.cpp
  list_matcher.cpp
  lookalikes.cpp
  opposites.cpp
  pattern.cpp
  segments.cpp
  text_change.cpp
  units.cpp
  utf8.cpp
  visible.cpp
  word_list.cpp)
target_link_libraries(text PUBLIC core PRIVATE fmt::fmt ICU::uc ICU::i18n)
embed_files(text embedded_lists ${CMAKE_CURRENT_SOURCE_DIR}/lists appearance.txt country-aliases.txt gendered.txt
  negation.txt occupations.txt quantifiers.txt)

# WordNet comes with the page's npm packages, so that every way of building has the same version.
set(extractor ${PROJECT_SOURCE_DIR}/web/scripts/extract-opposites.js)
add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/opposites.txt
  COMMAND node ${extractor} opposites.txt
  DEPENDS ${extractor} ${PROJECT_SOURCE_DIR}/web/package-lock.json)
embed_files(text embedded_opposites ${CMAKE_CURRENT_BINARY_DIR} opposites.txt)
