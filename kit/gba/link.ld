/* A cartridge. Code and constants stay in ROM; variables and the section .iwram are copied to IWRAM. The sections
   have devkitARM's names: .sbss is for large variables, in EWRAM.
   SPDX-License-Identifier: 0BSD */
ENTRY(kit_entry)

MEMORY {
    rom : ORIGIN = 0x08000000, LENGTH = 32M
    ewram : ORIGIN = 0x02000000, LENGTH = 256K
    iwram : ORIGIN = 0x03000000, LENGTH = 32K - 256 - 2K /* the BIOS has the top, and the stack what is below it */
}

kit_display = 0x04000000;
kit_blend = 0x04000050;
kit_sound_registers = 0x04000060;
kit_dma = 0x040000D4;
kit_keys_up = 0x04000130;
kit_interrupts_on = 0x04000208;
kit_mark = 0x04FFB117;
kit_palette = 0x05000000;
kit_video_memory = 0x06000000;

SECTIONS {
    .text : { KEEP(*(.kit_header)) *(.text .text.* .rodata .rodata.* .glue_7 .glue_7t .v4_bx) } > rom
    .iwram : ALIGN(4) { kit_iwram_start = .; *(.iwram .iwram.* .data .data.*) . = ALIGN(4); } > iwram AT > rom
    kit_iwram_contents = LOADADDR(.iwram);
    .bss (NOLOAD) : { kit_bss_start = .; *(.bss .bss.* COMMON) . = ALIGN(4); kit_bss_end = .; } > iwram
    .sbss (NOLOAD) : { kit_sbss_start = .; *(.sbss .sbss.*) . = ALIGN(4); kit_sbss_end = .; } > ewram
    /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .comment) }
}
