pkg_check_modules(RSVG IMPORTED_TARGET librsvg-2.0>=2.52 cairo-script)
if(RSVG_FOUND)
  add_module(blitsmith-svg PkgConfig::RSVG)
endif()
