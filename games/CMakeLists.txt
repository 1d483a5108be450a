# Each game is built by `blitsmith build`, which knows what has changed. One whose cross compiler is not
# installed is left out. The tests also need the variants.
add_custom_target(games ALL)
set_property(GLOBAL APPEND PROPERTY JOB_POOLS games=1) # each uses every processor

file(GLOB manifests CONFIGURE_DEPENDS */blitsmith.ini)
foreach(manifest IN LISTS manifests)
  get_filename_component(folder ${manifest} DIRECTORY)
  get_filename_component(name ${folder} NAME)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manifest})
  set(build sh -c [[test -n "$("$@" --missing)" || "$@"]] sh
            $<TARGET_FILE:blitsmith> build ${folder} -o ${CMAKE_CURRENT_BINARY_DIR}/${name} --quiet)
  set(commands COMMAND ${build})
  if(BLITSMITH_TESTS)
    file(STRINGS ${manifest} variants REGEX "^\\[variant .*\\]$")
    list(TRANSFORM variants REPLACE "^\\[variant (.*)\\]$" "\\1")
    foreach(variant IN LISTS variants)
      list(APPEND commands COMMAND ${build} --variant ${variant})
    endforeach()
  endif()
  add_custom_target(${name} ${commands} DEPENDS blitsmith COMMENT "Building ${name}" JOB_POOL games VERBATIM)
  add_dependencies(games ${name})
endforeach()
