# Debian's libmgba has no pkg-config file.
find_library(MGBA mgba)
find_path(MGBA_HEADERS mgba/flags.h)
set(left_out "Playing Game Boy Advance cartridges is left out")
if(NOT MGBA OR NOT MGBA_HEADERS)
  file(REMOVE ${PROJECT_BINARY_DIR}/blitsmith-mgba.so)
  message(NOTICE "${left_out}: libmgba was not found (Debian: libmgba-dev).")
  return()
endif()

# The module uses libmgba's insides, which change between versions, so it is tried before it joins the build.
# Only a success is remembered, and only until another libmgba is installed.
file(TIMESTAMP ${MGBA} library_time)
file(TIMESTAMP ${MGBA_HEADERS}/mgba/flags.h headers_time)
set(installed "${MGBA} ${library_time} ${MGBA_HEADERS} ${headers_time}")
if(NOT MGBA_TRIED STREQUAL installed)
  file(GLOB sources *.c)
  try_compile(usable SOURCES ${sources} NO_CACHE OUTPUT_VARIABLE complaint
              CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${MGBA_HEADERS};${PROJECT_SOURCE_DIR}/include;${PROJECT_SOURCE_DIR}/src"
              COMPILE_DEFINITIONS -D_GNU_SOURCE -fPIC -O0
              LINK_OPTIONS -shared -Wl,--no-undefined LINK_LIBRARIES ${MGBA} m)
  if(NOT usable)
    string(REGEX MATCH "[^\n]*(error|undefined|not recognized)[^\n]*" complaint "${complaint}")
    file(REMOVE ${PROJECT_BINARY_DIR}/blitsmith-mgba.so)
    message(NOTICE "${left_out}: it needs libmgba 0.10, and cannot use ${MGBA} with the headers in ${MGBA_HEADERS}.\n"
                   "  ${complaint}\n  -DMGBA=FILE and -DMGBA_HEADERS=FOLDER name another.")
    return()
  endif()
  set(MGBA_TRIED ${installed} CACHE INTERNAL "")
endif()

add_module(blitsmith-mgba bs_gba_emulator ${MGBA})
target_include_directories(blitsmith-mgba SYSTEM PRIVATE ${MGBA_HEADERS})
target_compile_definitions(blitsmith-mgba PRIVATE _GNU_SOURCE)
