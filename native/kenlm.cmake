# Builds KenLM's query code as a shared library, as its licence (LGPL) asks.
# Its own Python package installs no headers and does not build on Python 3.13.

set(kenlm_version 0.3.0)
set(kenlm_sha256 c4628bb9fb63c8a6f9240035b8b037385cfc404cb72e933cf48878291edac1e8)
set(kenlm_root ${CMAKE_BINARY_DIR}/kenlm-${kenlm_version})

if(NOT EXISTS ${kenlm_root}/lm/model.hh)
  file(WRITE ${CMAKE_BINARY_DIR}/kenlm.txt "kenlm==${kenlm_version} --hash=sha256:${kenlm_sha256}\n")
  execute_process(
    COMMAND ${Python_EXECUTABLE} -m pip download --quiet --no-deps --no-binary kenlm
            --no-build-isolation --requirement kenlm.txt
    WORKING_DIRECTORY ${CMAKE_BINARY_DIR}
    COMMAND_ERROR_IS_FATAL ANY)
  file(ARCHIVE_EXTRACT INPUT ${kenlm_root}.tar.gz DESTINATION ${CMAKE_BINARY_DIR})
endif()

file(GLOB kenlm_sources
     ${kenlm_root}/lm/*.cc ${kenlm_root}/util/*.cc ${kenlm_root}/util/double-conversion/*.cc)
list(FILTER kenlm_sources EXCLUDE REGEX "(_main|_test|/usage|/sizes)\\.cc$")

add_library(kenlm SHARED ${kenlm_sources})
set_target_properties(kenlm PROPERTIES CXX_STANDARD 11 OUTPUT_NAME redraft_kenlm
                      WINDOWS_EXPORT_ALL_SYMBOLS ON)
target_include_directories(kenlm SYSTEM PUBLIC ${kenlm_root})
target_compile_definitions(kenlm PUBLIC KENLM_MAX_ORDER=4 $<$<PLATFORM_ID:Windows>:NOMINMAX>)
target_compile_options(kenlm PRIVATE -O2 -w)
install(FILES ${kenlm_root}/LICENSE ${kenlm_root}/COPYING DESTINATION redraft/native/kenlm-licence)
