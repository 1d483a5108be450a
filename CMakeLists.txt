cmake_minimum_required(VERSION 3.25)
file(STRINGS include/blitsmith/blitsmith.h version REGEX "define BS_VERSION")
string(REGEX MATCH "[0-9.]+" version ${version})
project(blitsmith VERSION ${version} DESCRIPTION "Compiles pictures into the fastest code that draws them" LANGUAGES C)

option(BLITSMITH_STRICT "Treat warnings as errors" OFF)
option(BLITSMITH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BLITSMITH_TESTS "Build the tests and the benchmark" OFF)
option(BLITSMITH_FUZZ "Build the fuzzers (needs Clang)" OFF)
option(BLITSMITH_LINK_MODULES "Link the modules into the library, for a system that cannot load them" OFF)
set(BLITSMITH_GAMES_FROM "" CACHE PATH "Use the games of that build folder instead of building them again")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
                    -Wformat=2 -Wundef -Wvla -Wno-missing-field-initializers -ffp-contract=off)
if(BLITSMITH_STRICT)
  add_compile_options(-Werror)
endif()
if(BLITSMITH_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g -O1)
  add_link_options(-fsanitize=address,undefined)
elseif(CMAKE_BUILD_TYPE STREQUAL Release AND NOT BLITSMITH_LINK_MODULES)
  # The search and the CPU cores call small functions across files in their innermost loops.
  # Only the program is linked that way: the tests use the ordinary code in the same objects.
  set(whole_program ON)
endif()
if(BLITSMITH_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(GIF REQUIRED)
find_library(CGIF cgif REQUIRED)
set(library_packages spng zlib jansson inih expat libzstd libjpeg)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET ${library_packages})

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/[^/]*$")
# A folder with a list of its own is a module: it needs a large library, and is loaded only when wanted.
file(GLOB_RECURSE modules CONFIGURE_DEPENDS src/CMakeLists.txt)
list(TRANSFORM modules REPLACE "/CMakeLists.txt$" "")
foreach(module IN LISTS modules)
  file(GLOB module_sources ${module}/*.c)
  list(REMOVE_ITEM library_sources ${module_sources})
endforeach()
file(GLOB base_sources CONFIGURE_DEPENDS src/base/*.c)
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
# Only src/base calls outside C11.
set_source_files_properties(${base_sources} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)

# Defines `macro`(X) in folders.h as X(name) for each path that matches, so that adding a machine changes no list.
# Further arguments are names to leave out.
function(list_folders macro pattern)
  file(GLOB names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${pattern})
  string(REPLACE "*" "([^/]*)" expression ${pattern})
  list(TRANSFORM names REPLACE "^${expression}$" "\\1")
  list(REMOVE_ITEM names "" ${ARGN})
  list(TRANSFORM names REPLACE "^.+$" " X(\\0)")
  list(JOIN names "" names)
  set(folders "${folders}#define ${macro}(X)${names}\n" PARENT_SCOPE)
endfunction()
list_folders(BS_TARGETS src/targets/*/target.c)
list_folders(BS_TOOLCHAINS src/targets/*/toolchain.c)
list_folders(BS_COMMANDS src/cli/*.c arguments main progress)
list_folders(BS_MACHINES src/machines/*/machine.c)
list_folders(BS_DIALECTS src/asm/*/dialect.c)
list_folders(BS_BENCHMARKS bench/parts/*.c)
set(module_folder lib/blitsmith)
set(data_folder share/blitsmith)
file(CONFIGURE OUTPUT generated/folders.h
     CONTENT "${folders}#define BS_MODULE_FOLDER \"${module_folder}\"\n#define BS_DATA_FOLDER \"${data_folder}\"\n")
# Before it is installed, the program finds these beside itself.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/kit ${PROJECT_BINARY_DIR}/kit SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/starters ${PROJECT_BINARY_DIR}/starters SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/games ${PROJECT_BINARY_DIR}/examples SYMBOLIC)

# The parts of the HTML reports are compiled in, so that the library needs no file beside it.
file(GLOB page_files CONFIGURE_DEPENDS src/report/page/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
foreach(file IN LISTS page_files)
  get_filename_component(name ${file} NAME)
  string(MAKE_C_IDENTIFIER ${name} name)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
  string(APPEND pages "static const unsigned char ${name}[] = {${bytes}0};\n")
endforeach()
file(CONFIGURE OUTPUT generated/page_files.h CONTENT "${pages}")

# A cache must never hand one version of a search the results of another.
file(GLOB_RECURSE search_sources CONFIGURE_DEPENDS src/targets/*.[ch] src/asm/*.[ch])
add_custom_command(
  OUTPUT generated/search_version.h
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION} -DOUTPUT=generated/search_version.h
          -P ${PROJECT_SOURCE_DIR}/packaging/search-version.cmake
  DEPENDS ${search_sources} packaging/search-version.cmake include/blitsmith/blitsmith.h
  COMMENT "Hashing the searches"
  VERBATIM)
add_custom_target(search_version DEPENDS generated/search_version.h)

add_library(libblitsmith STATIC ${library_sources} kit/bmp.c)
add_dependencies(libblitsmith search_version)
set_target_properties(libblitsmith PROPERTIES OUTPUT_NAME blitsmith)
target_include_directories(libblitsmith PUBLIC include src . ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(libblitsmith PUBLIC PkgConfig::LIBRARIES GIF::GIF ${CGIF} Threads::Threads ${CMAKE_DL_LIBS} m)

add_executable(blitsmith ${cli_sources})
target_link_libraries(blitsmith PRIVATE libblitsmith)
if(whole_program AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  target_compile_options(libblitsmith PRIVATE -flto -ffat-lto-objects)
  target_link_options(libblitsmith INTERFACE $<IF:$<STREQUAL:$<TARGET_PROPERTY:NAME>,blitsmith>,-flto=auto,-fno-lto>)
endif()

# Makes the current folder into NAME.so, beside the program; or with BLITSMITH_LINK_MODULES into part of the library.
# `symbol` is the table of its functions, and further arguments are the libraries that it needs.
function(add_module name symbol)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  if(BLITSMITH_LINK_MODULES)
    add_library(${name} OBJECT ${sources})
    target_sources(libblitsmith PRIVATE $<TARGET_OBJECTS:${name}>)
    target_link_libraries(libblitsmith PRIVATE ${ARGN})
    set_property(GLOBAL APPEND_STRING PROPERTY linked_modules " X(${symbol})")
  else()
    add_library(${name} MODULE ${sources})
    set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_options(${name} PRIVATE LINKER:-z,now) # so that a symbol which it lacks is missed on loading
    add_dependencies(blitsmith ${name})
    install(TARGETS ${name} DESTINATION ${module_folder})
  endif()
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()
foreach(module IN LISTS modules)
  add_subdirectory(${module})
endforeach()

set(host "#define BS_INSTALLED_PROGRAM \"${CMAKE_INSTALL_PREFIX}/bin/blitsmith\"\n")
if(BLITSMITH_LINK_MODULES)
  get_property(linked_modules GLOBAL PROPERTY linked_modules)
  string(APPEND host "#define BS_LINKED_MODULES(X)${linked_modules}\n")
endif()
file(CONFIGURE OUTPUT generated/host.h CONTENT "${host}")

file(GLOB games CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/games games/*/blitsmith.ini)
list(TRANSFORM games REPLACE "/.*" "")
foreach(game IN LISTS games)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS games/${game}/blitsmith.ini)
  file(STRINGS games/${game}/blitsmith.ini variants_of_${game} REGEX "^\\[variant .*\\]$")
  list(TRANSFORM variants_of_${game} REPLACE "^\\[variant (.*)\\]$" "\\1")
endforeach()
if(BLITSMITH_GAMES_FROM)
  file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/games)
  file(CREATE_LINK ${BLITSMITH_GAMES_FROM}/games ${PROJECT_BINARY_DIR}/games SYMBOLIC)
else()
  add_subdirectory(games)
endif()
add_subdirectory(packaging)

if(BLITSMITH_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
if(BLITSMITH_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
