# Debian's libmgba has no pkg-config file.
find_library(MGBA mgba)
find_path(MGBA_HEADERS mgba/flags.h)
if(MGBA AND MGBA_HEADERS)
  add_module(blitsmith-mgba ${MGBA})
  target_include_directories(blitsmith-mgba SYSTEM PRIVATE ${MGBA_HEADERS})
  target_compile_definitions(blitsmith-mgba PRIVATE _GNU_SOURCE)
endif()
