file(GLOB bench_sources CONFIGURE_DEPENDS *.c parts/*.c)
add_executable(benchmark ${bench_sources})
target_compile_definitions(benchmark PRIVATE _GNU_SOURCE BUILD_DIR="${PROJECT_BINARY_DIR}"
                                             SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(benchmark PRIVATE .)
target_link_libraries(benchmark PRIVATE libblitsmith)
add_dependencies(benchmark blitsmith)
