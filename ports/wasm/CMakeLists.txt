# The same program twice. blitsmith-threads.js is for Node, and uses every processor. blitsmith.mjs has one thread,
# since a page on a plain web server may not share memory.
file(GLOB port_sources CONFIGURE_DEPENDS *.c)
add_library(program OBJECT ${cli_sources} ${port_sources})
target_link_libraries(program PUBLIC libblitsmith)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/configured.h CONTENT
     "#define BS_LINKED_MODULES(X) X(bs_svg_renderer_module) X(bs_window_functions)\n")

set(here ${CMAKE_CURRENT_SOURCE_DIR})
function(add_program name suffix)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE program)
  set_target_properties(${name} PROPERTIES SUFFIX ${suffix} LINK_DEPENDS "${here}/library.js;${here}/node-start.js")
  target_link_options(${name} PRIVATE -O2 --js-library=${here}/library.js -sFILESYSTEM=0 -sTOTAL_STACK=8MB
                      -sINITIAL_MEMORY=64MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB ${ARGN})
endfunction()
add_program(blitsmith-threads .js -pthread -Wno-pthreads-mem-growth -sPROXY_TO_PTHREAD -sDEFAULT_PTHREAD_STACK_SIZE=8MB
            -sEXIT_RUNTIME -sENVIRONMENT=node,worker -sEXPORTED_FUNCTIONS=_main,_malloc --pre-js=${here}/node-start.js)
add_program(blitsmith .mjs -sENVIRONMENT=web,worker -sINVOKE_RUN=0
            -sEXPORTED_FUNCTIONS=_main,_malloc,_bs_end_command,_bs_web_call
            -sEXPORTED_RUNTIME_METHODS=callMain,ccall,stackSave,stackRestore)
