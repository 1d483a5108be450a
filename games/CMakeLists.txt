# Each game is built by `blitsmith build`, which knows what has changed. One whose cross compiler is not
# installed is left out, as is one whose art needs a module that is not built.
# The tests also need the variants.
add_custom_target(games ALL)
set_property(GLOBAL APPEND PROPERTY JOB_POOLS games=1) # each uses every processor

set(module_for_gba blitsmith-mgba)
set(module_for_vectrex blitsmith-svg)

foreach(game IN LISTS games)
  file(STRINGS ${game}/blitsmith.ini machine REGEX "^target = ")
  string(REPLACE "target = " "" machine ${machine})
  if(DEFINED module_for_${machine} AND NOT TARGET "${module_for_${machine}}")
    continue()
  endif()
  set(build sh -c [[test -n "$("$@" --missing)" || "$@"]] sh $<TARGET_FILE:blitsmith> build
            ${CMAKE_CURRENT_SOURCE_DIR}/${game} -o ${CMAKE_CURRENT_BINARY_DIR}/${game} --quiet)
  set(commands COMMAND ${build})
  if(BLITSMITH_TESTS)
    foreach(variant IN LISTS variants_of_${game})
      list(APPEND commands COMMAND ${build} --variant ${variant})
    endforeach()
  endif()
  add_custom_target(${game} ${commands} DEPENDS blitsmith COMMENT "Building ${game}" JOB_POOL games VERBATIM)
  add_dependencies(games ${game})
endforeach()
