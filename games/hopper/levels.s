@ Brings levels.txt into the cartridge as one string.
    .section .rodata
    .global level_text
level_text:
    .incbin "levels.txt"
    .byte   0
