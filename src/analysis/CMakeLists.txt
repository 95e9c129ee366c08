find_package(Eigen3 REQUIRED NO_MODULE)

add_library(analysis STATIC
  answer_forms.cpp
  answer_measures.cpp
  edits.cpp
  graph/alignment.cpp
  graph/build_graph.cpp
  graph/candidates.cpp
  graph/contrasts.cpp
  graph/corpus.cpp
  graph/labels.cpp
  graph/likeness.cpp
  graph/main_paths.cpp
  language.cpp
  measures.cpp
  statistics/clusters.cpp
  statistics/comparisons.cpp
  statistics/describe_outputs.cpp
  statistics/differing_phrases.cpp
  statistics/distances.cpp
  statistics/drift.cpp
  statistics/diversity.cpp
  statistics/histogram.cpp
  statistics/inference.cpp
  statistics/modes.cpp
  statistics/pairing.cpp
  statistics/permutation_test.cpp
  statistics/phrase_index.cpp
  statistics/wording.cpp
  token_scores.cpp
  trees/branch_rank.cpp
  trees/branch_text.cpp
  trees/coverage.cpp
  trees/keywords.cpp
  trees/patterns.cpp
  word_differences.cpp
  word_plane.cpp
  word_scores.cpp)
target_link_libraries(analysis PUBLIC core text PRIVATE Eigen3::Eigen fmt::fmt)
