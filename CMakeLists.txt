cmake_minimum_required(VERSION 3.14)

project(tree-sitter-mlir
        VERSION "0.1.0"
        DESCRIPTION "MLIR grammar for tree-sitter, for any dialect"
        LANGUAGES C)

option(BUILD_SHARED_LIBS "Build a shared library" ON)
option(TREE_SITTER_REUSE_ALLOCATOR "Allocate through the tree-sitter library" OFF)

include(GNUInstallDirs)

# The generated parser is committed, so building needs no tree-sitter CLI.
file(STRINGS src/parser.c abi REGEX "^#define LANGUAGE_VERSION " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+" abi "${abi}")

add_library(tree-sitter-mlir src/parser.c src/scanner.c)
target_include_directories(tree-sitter-mlir
                           PRIVATE src
                           INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/bindings/c>
                                     $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_definitions(tree-sitter-mlir PRIVATE
                           $<$<BOOL:${TREE_SITTER_REUSE_ALLOCATOR}>:TREE_SITTER_REUSE_ALLOCATOR>)
set_target_properties(tree-sitter-mlir PROPERTIES
                      C_STANDARD 11
                      POSITION_INDEPENDENT_CODE ON
                      SOVERSION "${abi}.${PROJECT_VERSION_MAJOR}"
                      DEFINE_SYMBOL "")

configure_file(bindings/c/tree-sitter-mlir.pc.in tree-sitter-mlir.pc @ONLY)

install(TARGETS tree-sitter-mlir)
install(DIRECTORY bindings/c/tree_sitter DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/tree-sitter-mlir.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(DIRECTORY queries/ DESTINATION "${CMAKE_INSTALL_DATADIR}/tree-sitter/queries/mlir")
