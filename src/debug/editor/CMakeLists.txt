pkg_check_modules(EDIT IMPORTED_TARGET libedit)
if(EDIT_FOUND AND NOT EMSCRIPTEN)
  add_module(blitsmith-editor bs_editor_functions PkgConfig::EDIT)
endif()
