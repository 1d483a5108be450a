/* One block from $1000 up. The heap takes what lies between it and the stack, which is below the
   simulator's panel at $E00000.
   SPDX-License-Identifier: 0BSD */
ENTRY(kit_entry)

kit_stack_top = 0xE00000;
kit_heap_end = kit_stack_top - 0x40000;

SECTIONS {
    .text 0x1000 : { KEEP(*(.text.kit_entry)) *(.text .text.*) }
    /* gcc may reach an array of bytes a word at a time, so each variable begins at an even address. */
    .rodata : SUBALIGN(2) { *(.rodata .rodata.*) }
    .data : SUBALIGN(2) { *(.data .data.*) }
    .bss ALIGN(4) : SUBALIGN(2) { kit_bss_start = .; *(.bss .bss.* COMMON) . = ALIGN(4); }
    kit_heap_start = .;
    /DISCARD/ : { *(.comment .note* .eh_frame*) }
}
ASSERT(kit_heap_start <= kit_heap_end, "the program and its variables are too large for EASy68K's memory")
