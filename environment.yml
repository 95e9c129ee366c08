# All that ./run needs to build and test without apt. It installs these in build/conda by itself.
name: otherwords
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binutils
  - cli11 2.3.*
  - cmake >=3.25,<4
  - cpp-httplib 0.18.*
  - eigen 3.4.*
  - fmt 10.*
  - gcc 13.*
  - gmock
  - gtest
  - gxx 13.*
  - icu
  - libboost-headers
  - libcurl >=7.87
  - libhwy 1.3.*
  - libzip
  - ninja
  - nlohmann_json 3.11.*
  - nodejs 22.*
  - openssl
  - pkg-config
  - python 3.12.*
  - rapidcheck
  - rust >=1.88
  - sqlitecpp
  - zlib
