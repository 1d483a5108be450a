# What `cmake --install` installs, and the two packages that CPack makes of it.
include(CMakePackageConfigHelpers)

add_custom_command(
  OUTPUT blitsmith.1
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/make-manual $<TARGET_FILE:blitsmith>
          ${CMAKE_CURRENT_SOURCE_DIR}/blitsmith.1.in blitsmith.1
  DEPENDS blitsmith make-manual blitsmith.1.in
  VERBATIM)
add_custom_target(manual ALL DEPENDS blitsmith.1)
list(JOIN library_packages " " required)
configure_file(blitsmith.pc.in blitsmith.pc @ONLY)
write_basic_package_version_file(BlitsmithConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

set(root ${PROJECT_SOURCE_DIR})
set(made ${CMAKE_CURRENT_BINARY_DIR})
install(TARGETS blitsmith libblitsmith RUNTIME DESTINATION bin ARCHIVE DESTINATION lib)
install(DIRECTORY ${root}/include/blitsmith DESTINATION include)
install(DIRECTORY ${root}/kit ${root}/starters ${root}/samples DESTINATION ${data_folder} PATTERN build EXCLUDE)
install(DIRECTORY ${root}/docs DESTINATION share/doc/blitsmith)
install(FILES ${root}/README.md DESTINATION share/doc/blitsmith)
install(FILES ${root}/LICENSE DESTINATION share/doc/blitsmith RENAME copyright)
install(FILES ${made}/blitsmith.1 DESTINATION share/man/man1)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME blitsmith)
install(FILES ${made}/blitsmith.pc DESTINATION lib/pkgconfig)
install(FILES BlitsmithConfig.cmake ${made}/BlitsmithConfigVersion.cmake DESTINATION lib/cmake/Blitsmith)
install(FILES blitsmith.mk DESTINATION ${data_folder})
foreach(game IN LISTS games)
  list(TRANSFORM variants_of_${game} REPLACE "^.+$" "PATTERN;\\0.*;EXCLUDE" OUTPUT_VARIABLE no_variants)
  install(DIRECTORY ${root}/games/${game} DESTINATION ${data_folder}/examples PATTERN build EXCLUDE)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/games/${game} DESTINATION ${data_folder}/games OPTIONAL
          PATTERN work EXCLUDE PATTERN *.lines EXCLUDE PATTERN .blitsmith-files EXCLUDE ${no_variants})
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The Blitsmith maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Turns art into proven drawing routines for the Apple IIGS, the Vectrex, the Game\nBoy Advance and EASy68K, and builds, runs and profiles games made with them.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cc65, gcc-m68k-linux-gnu, gcc-arm-none-eabi")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "pkg-config, libspng-dev, libgif-dev, zlib1g-dev, libjansson-dev, libexpat1-dev, libzstd-dev, libjpeg-dev")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME blitsmith-${PROJECT_VERSION})
string(REGEX REPLACE "[][+.*()^$?|]" "\\\\\\0" literal_root ${root})
set(CPACK_SOURCE_IGNORE_FILES "^${literal_root}/(.*/)?(\\.git|build|node_modules)(/|$)")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
