#include "targets/gba/console.h"

enum {
    CALLER = GBA_SPARE_IWRAM + 0x100,
    STACK_TOP = GBA_IWRAM + GBA_IWRAM_BYTES - 0x100,
    STACK_BYTES = 128,
    MOST_CYCLES = 200 * GBA_FRAME_CYCLES,
    ARGUMENT_REGISTERS = 4,
};

static void fail(gba_console *console, const char *fault) {
    if (!console->fault)
        console->fault = fault;
}

static bool halfword_is_writable(const gba_console *console, uint32_t address) {
    uint32_t size = (uint32_t)console->build->options.pixel_bytes, offset = address - console->page;
    if (offset >= GBA_WIDTH * GBA_HEIGHT * size)
        return false;
    int pixel = (int)(size == 2 ? offset / 2 : offset);
    int x = pixel % GBA_WIDTH, y = pixel / GBA_WIDTH;
    return bs_box_holds(console->writable, x, y) || (size == 1 && bs_box_holds(console->writable, x + 1, y));
}

static void stored(void *context, uint32_t address, int size) {
    gba_console *console = context;
    if (address >> 24 == GBA_VRAM >> 24) {
        uint32_t first = address & -(uint32_t)BS_MAX(size, 2);
        if (!halfword_is_writable(console, first) || (size == 4 && !halfword_is_writable(console, first + 2)))
            fail(console, "it writes outside its box");
        else if (size == 1)
            fail(console, "it stores a byte to video memory");
        else if (console->painted)
            console->painted(console, first, size);
        return;
    }
    bool on_stack = address < STACK_TOP && address >= STACK_TOP - STACK_BYTES;
    bool starts_dma = address >= GBA_DMA3 && address < GBA_DMA3 + 12 && console->build->options.dma;
    if (!on_stack && !starts_dma && !console->may_write(console, address, size))
        fail(console, "it writes to memory that is not its own");
}

void bs_gba_open_console(gba_console *console, const gba_build *build) {
    const bs_arm_program *program = &build->program;
    gba_bare *machine = bs_alloc(1, sizeof *machine);
    *console = (gba_console){.build = build, .machine = machine, .page = GBA_VRAM};
    bs_gba_bare_open(machine, program->rom.data, program->rom.size, GBA_PROGRAM_AT);
    machine->stored = stored;
    machine->context = console;
    if (program->iwram.size)
        memcpy(machine->iwram, program->iwram.data, program->iwram.size);
}

void bs_gba_close_console(gba_console *console) {
    free(console->machine);
}

uint8_t *bs_gba_memory(const gba_console *console, uint32_t address) {
    return bs_gba_bare_memory(console->machine, address);
}

void bs_gba_put_word(const gba_console *console, uint32_t address, uint32_t value) {
    uint8_t *bytes = bs_gba_memory(console, address);
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

void bs_gba_set_variable(const gba_console *console, const char *name, uint32_t value) {
    bs_gba_put_word(console, bs_arm_address(&console->build->program, name), value);
}

uint32_t bs_gba_page(const gba_build *build, bool other) {
    if (!other || !build->options.screen)
        return GBA_VRAM;
    return build->options.mode == 4 ? GBA_SECOND_PAGE : GBA_VRAM + 0x1000;
}

void bs_gba_put_pixels(const gba_console *console, uint32_t picture, bs_box box, const uint32_t *pixels) {
    int size = console->build->options.pixel_bytes;
    for (int y = box.top; y <= box.bottom; y++) {
        uint8_t *bytes = bs_gba_memory(console, picture) + (y * GBA_WIDTH + box.left) * size;
        for (int x = box.left; x <= box.right; x++) {
            bytes[size - 1] = (uint8_t)(*pixels >> 8); // in mode 4, the next line replaces this
            bytes[0] = (uint8_t)*pixels++;
            bytes += size;
        }
    }
}

void bs_gba_get_pixels(const gba_console *console, uint32_t picture, bs_box box, uint32_t *pixels) {
    int size = console->build->options.pixel_bytes;
    for (int y = box.top; y <= box.bottom; y++) {
        const uint8_t *bytes = bs_gba_memory(console, picture) + (y * GBA_WIDTH + box.left) * size;
        for (int x = box.left; x <= box.right; x++) {
            *pixels++ = size == 2 ? bytes[0] | (uint32_t)bytes[1] << 8 : bytes[0];
            bytes += size;
        }
    }
}

static void set_up_call(gba_console *console, const int32_t *arguments, int count) {
    bs_arm7 *cpu = &console->machine->cpu;
    uint64_t flags = bs_random_next(&console->random);
    cpu->negative = flags & 1;
    cpu->zero = flags & 2;
    cpu->carry = flags & 4;
    cpu->overflow = flags & 8;
    for (int i = 0; i < ARM7_SP; i++)
        cpu->r[i] = (uint32_t)bs_random_next(&console->random);
    for (int i = 0; i < count; i++)
        if (i < ARGUMENT_REGISTERS)
            cpu->r[i] = (uint32_t)arguments[i];
        else
            bs_gba_put_word(console, (uint32_t)(STACK_TOP + 4 * (i - ARGUMENT_REGISTERS)),
                            (uint32_t)arguments[i]);
    cpu->r[ARM7_SP] = STACK_TOP;
    cpu->r[ARM7_LR] = CALLER | 1;
    if (console->build->options.screen)
        bs_gba_set_variable(console, console->build->options.screen, console->page);
}

gba_outcome bs_gba_call(gba_console *console, uint32_t address, const int32_t *arguments, int count) {
    gba_bare *machine = console->machine;
    const bs_arm7 *cpu = &machine->cpu;
    set_up_call(console, arguments, count);
    bs_gba_bare_jump(machine, address);
    bs_arm7 before = *cpu;
    int64_t cycles = 0;
    while (cpu->r[ARM7_PC] != CALLER && !console->fault) {
        uint32_t next = cpu->r[ARM7_PC];
        int32_t taken = bs_gba_bare_step(machine);
        cycles += taken;
        if (machine->fault || cycles > MOST_CYCLES)
            fail(console, machine->fault ? machine->fault : "it does not return");
        else if (console->stepped)
            console->stepped(console, next, (uint32_t)taken);
    }
    if (memcmp(&cpu->r[4], &before.r[4], sizeof before.r[0] * 8) != 0 || cpu->r[ARM7_SP] != STACK_TOP ||
        !cpu->thumb)
        fail(console, "it does not return with r4 to r11, the stack and Thumb state as they were");
    return (gba_outcome){.cycles = cycles, .value = (int32_t)cpu->r[0]};
}
