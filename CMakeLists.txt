cmake_minimum_required(VERSION 3.24)
project(redraft LANGUAGES NONE)

include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
  message(FATAL_ERROR "Redraft needs a C++20 compiler: apt install g++ (Debian, Ubuntu)")
endif()
enable_language(CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
include(native/kenlm.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS native/*.cc alignment/*.cc grammar/*.cc decoder/*.cc
     neural/*.cc)
list(FILTER sources EXCLUDE REGEX neural/runtime/kernels/)
nanobind_add_module(_native NOMINSIZE NOSTRIP ${sources})  # Installing strips it.
include(neural/runtime/kernels.cmake)
target_include_directories(_native PRIVATE ${PROJECT_SOURCE_DIR})
# Without fused multiply-adds, replicas on different processors round alike.
target_compile_options(_native PRIVATE "$<IF:$<BOOL:${MSVC}>,/fp:precise;/utf-8,-Wall;-Wextra;-ffp-contract=off>")
target_link_libraries(_native PRIVATE kenlm)
set_target_properties(_native PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")

set(REDRAFT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(REDRAFT_SANITIZE)
  target_compile_options(_native PRIVATE -O1 -g1 -D_GLIBCXX_ASSERTIONS
                         -fsanitize=${REDRAFT_SANITIZE} -fno-sanitize-recover=all)
  target_link_options(_native PRIVATE -fsanitize=${REDRAFT_SANITIZE})
endif()

install(TARGETS _native kenlm LIBRARY DESTINATION redraft/native RUNTIME DESTINATION redraft/native
        ARCHIVE DESTINATION unused EXCLUDE_FROM_ALL)

if(MINGW)
  set_target_properties(_native PROPERTIES SUFFIX .pyd)  # nanobind would take the build host's.
  # Windows does not have this compiler's own libraries.
  foreach(name libstdc++-6 libgcc_s_seh-1 libwinpthread-1)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name}.dll
                    OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE)
    execute_process(COMMAND ${CMAKE_STRIP} -o ${CMAKE_BINARY_DIR}/${name}.dll ${found}
                    COMMAND_ERROR_IS_FATAL ANY)
    install(FILES ${CMAKE_BINARY_DIR}/${name}.dll DESTINATION redraft/native)
  endforeach()
endif()
