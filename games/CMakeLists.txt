# A game is built when its cross compiler is installed, by the commands that any user has.
add_custom_target(games ALL)

# Runs `blitsmith compile` on pictures in the game's art folder, and adds the output to `generated`.
function(compile_art output)
  cmake_parse_arguments(PARSE_ARGV 1 art "" "" "FROM;WITH")
  list(TRANSFORM art_FROM PREPEND art/)
  add_custom_command(
    OUTPUT ${output}
    COMMAND blitsmith compile --quiet ${art_FROM} ${art_WITH} -o ${CMAKE_CURRENT_BINARY_DIR}/${output}
    DEPENDS blitsmith ${art_FROM} ${art_depends}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM)
  set(generated ${generated} ${output} PARENT_SCOPE)
endfunction()

file(GLOB games CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(game IN LISTS games)
  get_filename_component(folder ${game} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
