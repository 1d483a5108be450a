# find_package(Blitsmith) gives this function:
#
#   blitsmith_compile(OUTPUT ship.s TARGET gba ART ship.png... [BYPRODUCTS ship.h] [OPTIONS --frame 16x16...])
#
# Outputs go to the current build folder. Other paths are taken from the current source folder.
find_program(BLITSMITH_PROGRAM blitsmith HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin" REQUIRED)

cmake_policy(VERSION 3.20...3.25)

function(blitsmith_compile)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "OUTPUT;TARGET" "ART;BYPRODUCTS;OPTIONS")
  if(NOT given_OUTPUT OR NOT given_TARGET OR NOT given_ART OR given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Write blitsmith_compile(OUTPUT FILE TARGET NAME ART FILE... [OPTIONS WORD...])")
  endif()
  cmake_path(ABSOLUTE_PATH given_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE output)
  cmake_path(GET output PARENT_PATH folder)
  file(MAKE_DIRECTORY "${folder}")
  # An option that names a file, as --palette does, is an input too.
  set(inputs ${given_ART})
  foreach(word IN LISTS given_OPTIONS)
    string(REGEX REPLACE "^--[a-z-]+=" "" word "${word}")
    cmake_path(ABSOLUTE_PATH word)
    if(EXISTS "${word}" AND NOT IS_DIRECTORY "${word}")
      list(APPEND inputs "${word}")
    endif()
  endforeach()
  add_custom_command(
    OUTPUT "${output}" ${given_BYPRODUCTS}
    COMMAND "${BLITSMITH_PROGRAM}" compile --quiet -t ${given_TARGET} ${given_OPTIONS} -o "${output}" -- ${given_ART}
    DEPENDS "${BLITSMITH_PROGRAM}" ${inputs}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    VERBATIM)
endfunction()
