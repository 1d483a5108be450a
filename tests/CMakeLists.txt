pkg_check_modules(TESTING REQUIRED IMPORTED_TARGET cmocka libpng)

# The kit and Vinyl's rules are tested on the host as well as on the 68000. The library has the BMP reader.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c ../kit/*.c ../games/vinyl/rules.c guests/kit_checks.c)
list(FILTER support_sources EXCLUDE REGEX "/kit/bmp.c$")
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ../kit)
target_compile_definitions(test_support PUBLIC _GNU_SOURCE BUILD_DIR="${PROJECT_BINARY_DIR}"
                                               SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(BLITSMITH_SANITIZE)
  target_compile_definitions(test_support PRIVATE BRIEF_TESTS)
endif()
target_link_libraries(test_support PUBLIC libblitsmith PkgConfig::TESTING)
# For the modules. A sanitizer's dlopen heeds only the older kind of run path.
target_link_options(test_support PUBLIC LINKER:--disable-new-dtags,-rpath,${PROJECT_BINARY_DIR})

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c tools/*.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(${name} blitsmith)
  if(name MATCHES "^test_")
    add_test(NAME ${name} COMMAND ${name})
  endif()
  if(name MATCHES "^test_(.*_mame|iigs_assemblers|starters|configure)$")
    set_tests_properties(${name} PROPERTIES LABELS outside COST 100) # the slowest start first
  endif()
endforeach()
