// What stands in for Apple's ROM: the boot, a ProDOS block driver in slot 5, and the way to the interrupt
// vector. Anything else that a program asks of the ROM is a fault.
#include "machines/iigs/state.h"

enum { SLOT = 5, SLOT_PAGE = 0xC000 + SLOT * 0x100, DRIVER = SLOT_PAGE + 0x0A };
enum {
    INTERRUPT_ENTRY = 0xC074,
    PANEL_VOLUME = 0xE100CA, // in its low four bits
    INTERRUPT_VECTOR = 0xE10010,
    VECTOR_PAGES = 0xE10000,
    VECTOR_PAGES_END = 0xE10300
};
enum { COMMAND = 0x42, UNIT = 0x43, BUFFER = 0x44, BLOCK_NUMBER = 0x46 };
enum { STATUS, READ, WRITE };
enum { IO_ERROR = 0x27, NO_DEVICE = 0x28, WRITE_PROTECTED = 0x2B };
enum { OPCODE_JML = 0x5C, ROM_BANK = 0xFE, BLOCK_TICKS = 8 * IIGS_LINE_TICKS };

#define NEEDS_ROM "The disk needs Apple's firmware, which Blitsmith does not have; run it in a full emulator"

void bs_iigs_boot(iigs_machine *iigs, uint8_t volume) {
    bs_iigs_bus *bus = iigs->bus;
    // The toolbox, GS/OS and the interrupt manager are reached through these, and each leads into ROM.
    for (uint32_t vector = VECTOR_PAGES; vector < VECTOR_PAGES_END; vector += 4)
        memcpy(bs_iigs_memory(bus, vector),
               (uint8_t[]){OPCODE_JML, (uint8_t)vector, (uint8_t)(vector >> 8), ROM_BANK}, 4);
    memcpy(bs_iigs_memory(bus, IIGS_BOOT_BLOCK), iigs->disk.data + iigs->disk_layout.start, IIGS_BLOCK);
    *bs_iigs_memory(bus, UNIT) = SLOT << 4;
    *bs_iigs_memory(bus, PANEL_VOLUME) = volume;
    bus->shadow = IIGS_SHADOW_NO_SCREEN;
    bus->interleaved = true;
    bus->cpu = (bs_w65816){.x = SLOT << 4,
                           .s = 0x1F0,
                           .pc = IIGS_BOOT_BLOCK + 1,
                           .p = W65_SHORT_A | W65_SHORT_INDEX,
                           .emulation = true,
                           .bus = bus->cpu.bus};
}

uint8_t bs_iigs_read_firmware(uint32_t address) {
    switch (address) {
    case SLOT_PAGE + 1: return 0x20;
    case SLOT_PAGE + 5: return 0x03;
    case SLOT_PAGE + 7: return 0x3C; // a plain block device, not a SmartPort
    case SLOT_PAGE + 0xFF: return DRIVER & 0xFF;
    case 0xFFEE:
    case 0xFFFE: return INTERRUPT_ENTRY & 0xFF;
    case 0xFFEF:
    case 0xFFFF: return INTERRUPT_ENTRY >> 8;
    default: return 0;
    }
}

static uint8_t transfer(iigs_machine *iigs) {
    uint8_t *ram = iigs->bus->fast;
    size_t buffer = ram[BUFFER] | (size_t)ram[BUFFER + 1] << 8,
           block = ram[BLOCK_NUMBER] | (size_t)ram[BLOCK_NUMBER + 1] << 8;
    if (ram[UNIT] >> 4 != SLOT)
        return NO_DEVICE;
    if (ram[COMMAND] == STATUS) {
        iigs->bus->cpu.x = IIGS_DISK_BLOCKS & 0xFF;
        iigs->bus->cpu.y = IIGS_DISK_BLOCKS >> 8;
        return 0;
    }
    if (ram[COMMAND] > WRITE || block >= IIGS_DISK_BLOCKS || buffer + IIGS_BLOCK > 0xC000)
        return IO_ERROR;
    if (ram[COMMAND] == WRITE && iigs->disk_layout.locked)
        return WRITE_PROTECTED;
    uint8_t *stored = iigs->disk.data + iigs->disk_layout.start + block * IIGS_BLOCK;
    if (ram[COMMAND] == READ) {
        memcpy(ram + buffer, stored, IIGS_BLOCK);
        bs_note_access(&iigs->machine, (uint32_t)buffer, IIGS_BLOCK, true);
    } else {
        iigs->disk_changed |= memcmp(stored, ram + buffer, IIGS_BLOCK) != 0;
        memcpy(stored, ram + buffer, IIGS_BLOCK);
    }
    return 0;
}

// It insists on what a real driver takes for granted, so that a wrong call fails here too.
static void run_driver(iigs_machine *iigs) {
    bs_iigs_bus *bus = iigs->bus;
    bs_w65816 *cpu = &bus->cpu;
    if (!cpu->emulation || cpu->d || cpu->data_bank || cpu->p & W65_DECIMAL ||
        bus->state & (IIGS_STATE_READ_BANK_1 | IIGS_STATE_WRITE_BANK_1)) {
        bs_fault(&iigs->machine,
                 "the block driver must be called in emulation mode, with D = 0, B = 0 and main memory");
        return;
    }
    cpu->x = 0xEE; // a real one keeps neither
    cpu->y = 0xEE;
    uint8_t error = transfer(iigs);
    cpu->a = error;
    cpu->p = (uint8_t)((cpu->p & ~(W65_CARRY | W65_ZERO)) | (error ? W65_CARRY : W65_ZERO));
    uint8_t low = bus->fast[0x100 | ((cpu->s + 1) & 0xFF)], high = bus->fast[0x100 | ((cpu->s + 2) & 0xFF)];
    cpu->pc = (uint16_t)((high << 8 | low) + 1); // as RTS would
    cpu->s = 0x100 | ((cpu->s + 2) & 0xFF);
    bs_note_return(&iigs->machine.calls, cpu->pc, cpu->s);
    bs_iigs_set_time(bus, bus->ticks + BLOCK_TICKS);
}

void bs_iigs_run_firmware(iigs_machine *iigs) {
    bs_w65816 *cpu = &iigs->bus->cpu;
    uint32_t address = bs_w65_address(cpu);
    if (address == DRIVER) {
        run_driver(iigs);
    } else if (address == INTERRUPT_ENTRY) {
        cpu->program_bank = INTERRUPT_VECTOR >> 16;
        cpu->pc = INTERRUPT_VECTOR & 0xFFFF;
    } else if (address == (ROM_BANK << 16 | (INTERRUPT_VECTOR & 0xFFFF))) {
        bs_fault(&iigs->machine, "an interrupt came, and $E1/0010 does not lead to a handler. " NEEDS_ROM);
    } else if (cpu->program_bank < 2 || cpu->program_bank >= 0xE0) {
        bs_fault(&iigs->machine, "it calls the ROM at $%02X/%04X. " NEEDS_ROM, cpu->program_bank, cpu->pc);
    } else {
        bs_fault_in_jump(&iigs->machine, address, "where there is no memory");
    }
}
