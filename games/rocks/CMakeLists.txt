find_program(CL65 cl65)
if(NOT CL65)
  return()
endif()
set(kit ${PROJECT_SOURCE_DIR}/kit)
set(art_depends art/palette.hex)
set(iigs -t iigs --syntax ca65 --palette art/palette.hex)
set(moving ${iigs} --no-draw --or --erase 0 --background 0 --origin centre)
set(wrapping ${moving} --clip-rows --no-runtime)

compile_art(ship.s FROM ship.png WITH ${moving} --clip-rows --frame 14x14 --segment BANK3)
compile_art(flame.s FROM flame.png WITH ${wrapping} --frame 20x20 --segment BANK4)
compile_art(wreck.s FROM wreck.png WITH ${wrapping} --frame 10x10 --segment BANK4)
compile_art(large.s FROM large.png WITH ${wrapping} --frame 32x32 --segment BANK5)
compile_art(medium.s FROM medium.png WITH ${wrapping} --frame 16x16 --segment BANK5)
compile_art(small.s FROM small.png WITH ${wrapping} --frame 8x8 --segment BANK5)
compile_art(burst.s FROM burst.png WITH ${wrapping} --frame 22x22 --segment BANK5)
compile_art(shield.s FROM shield.png WITH ${wrapping} --frame 22x22 --segment BANK5)
compile_art(shot.s FROM shot.png WITH ${wrapping} --frame 2x2 --segment BANK5)
compile_art(saucers.s FROM saucer.png scout.png WITH ${wrapping} --segment BANK5)
compile_art(banner.s FROM banner.png WITH ${moving} --no-runtime --frame 126x14 --segment BANK2)
compile_art(signs.s FROM logo.png rule.png WITH ${iigs} --no-runtime --aligned --background 0 --segment BANK2)
compile_art(fonts.s FROM font-white.png font-gold.png font-blue.png
            WITH ${iigs} --no-runtime --aligned --frame 6x7 --segment BANK2
                 --font --characters " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._,!?<>^#")

add_custom_command(
  OUTPUT sounds.s
  COMMAND blitsmith score -t iigs ${CMAKE_CURRENT_SOURCE_DIR}/sounds.score --syntax ca65 -o sounds.s
  DEPENDS blitsmith sounds.score
  VERBATIM)

file(GLOB headers CONFIGURE_DEPENDS *.h ${kit}/iigs/*.h ${kit}/iigs/*.inc)
file(GLOB sources CONFIGURE_DEPENDS *.c *.s ${kit}/iigs/*.s)
set(cl65 ${CL65} -t none --cpu 65c02 -Oirs --static-locals -W error -g -I ${kit}
         --asm-include-dir ${kit}/iigs --asm-include-dir ${CMAKE_CURRENT_BINARY_DIR})

function(add_object object source)
  add_custom_command(OUTPUT ${object} COMMAND ${cl65} ${ARGN} -c -o ${object} ${source}
                     DEPENDS ${source} ${headers} ${generated} VERBATIM)
endfunction()

function(add_disk name)
  add_custom_command(
    OUTPUT ${name}.po ${name}.sym
    COMMAND ${CL65} -t none -C ${kit}/iigs/link.cfg -Ln ${name}.sym -o ${name}.bin ${ARGN}
    COMMAND blitsmith pack -t iigs -o ${name}.po ${name}.bin@0x0C00 ${name}.bin.2@0x020000
            ${name}.bin.3@0x030000 ${name}.bin.4@0x040000 ${name}.bin.5@0x050000
    DEPENDS blitsmith ${kit}/iigs/link.cfg ${ARGN}
    VERBATIM)
endfunction()

foreach(source IN LISTS sources ITEMS ${CMAKE_CURRENT_BINARY_DIR}/sounds.s)
  get_filename_component(name ${source} NAME_WE)
  add_object(${name}.o ${source})
  list(APPEND objects ${name}.o)
endforeach()
add_disk(rocks ${objects})
set(disks rocks.po)

# The same game drawn with no regard for the beam, to show that flicker is noticed.
if(BLITSMITH_TESTS)
  add_object(unsynchronised.o ${kit}/iigs/frame.s --asm-define KIT_UNSYNCHRONISED)
  list(TRANSFORM objects REPLACE "^frame.o$" unsynchronised.o)
  add_disk(unsynchronised ${objects})
  list(APPEND disks unsynchronised.po)
endif()

add_custom_target(rocks DEPENDS ${disks})
add_dependencies(games rocks)
