pkg_check_modules(SDL IMPORTED_TARGET sdl2)
if(SDL_FOUND)
  add_module(blitsmith-window PkgConfig::SDL)
endif()
