// What Sim68K does with the processor's exceptions: most stop the program, unless it has asked to take them.
#include "machines/easy68k/state.h"

void bs_easy_fault(easy_machine *easy, const char *format, ...) {
    easy->cpu->deadline = 0;
    va_list arguments;
    va_start(arguments, format);
    bs_vfault(&easy->machine, format, arguments);
    va_end(arguments);
}

// The fault is the jump's, though the processor may have gone on to where it led.
static void blame_jump(easy_machine *easy, uint32_t from, uint32_t to, const char *where) {
    easy->cpu->instruction = from;
    easy->cpu->deadline = 0;
    easy->machine.instruction = from & M68_ADDRESS_MASK;
    bs_fault_in_jump(&easy->machine, to, where);
}

static void jump_to_odd_address(easy_machine *easy, uint32_t address) {
    const bs_m68000 *cpu = easy->cpu;
    int operation = cpu->decoded[cpu->opcode].operation;
    if (operation == M68_RTS || operation == M68_RTE || operation == M68_RTR)
        bs_note_return(&easy->machine.calls, address, cpu->r[M68_SP]);
    blame_jump(easy, cpu->instruction, address, "an odd address");
}

// Blank memory reads as SIMHALT. Many a program ends by running into it, or by a branch to its last label.
static bool has_strayed(const easy_machine *easy) {
    const bs_m68000 *cpu = easy->cpu;
    uint32_t address = cpu->instruction & M68_ADDRESS_MASK;
    // A jump to 0 first runs whatever was written through a null pointer.
    bool came_from_null = !cpu->jumped_to && address < EASY_VECTOR_BYTES && !bs_easy_was_loaded(easy, 0);
    return cpu->instructions > 1 && (cpu->jumped_to == cpu->instruction || came_from_null) &&
           !bs_easy_was_loaded(easy, address) && !bs_easy_was_loaded(easy, address - 1) &&
           !bs_easy_was_loaded(easy, address - 2);
}

static void describe_exception(easy_machine *easy, int vector) {
    const bs_m68000 *cpu = easy->cpu;
    const char *access = cpu->fault_reading ? "reads" : "writes";
    uint32_t address = cpu->fault_address & M68_ADDRESS_MASK;
    switch (vector) {
    case M68_BUS_ERROR:
        bs_easy_fault(easy, "it %s $%06X, which a MEMORY map forbids", access, address);
        break;
    case M68_ADDRESS_ERROR:
        if (cpu->fault_size)
            bs_easy_fault(easy,
                          "it %s a %s at the odd address $%06X. Is a size wrong, or does it follow an odd "
                          "number of bytes?",
                          access, cpu->fault_size == 4 ? "long word" : "word", address);
        else
            jump_to_odd_address(easy, address);
        break;
    case M68_ZERO_DIVIDE: bs_easy_fault(easy, "it divides by zero"); break;
    case M68_CHK_FAILED: bs_easy_fault(easy, "CHK finds a value out of bounds"); break;
    case M68_OVERFLOWED: bs_easy_fault(easy, "TRAPV finds an overflow"); break;
    case M68_PRIVILEGE: bs_easy_fault(easy, "the instruction needs supervisor mode"); break;
    case M68_TRACED: bs_easy_fault(easy, "it sets the trace bit with exceptions off"); break;
    case M68_TRAPS + 15: bs_easy_fault(easy, "there is no task %d", (uint8_t)cpu->r[0]); break;
    default:
        if (vector >= M68_TRAPS)
            bs_easy_fault(easy, "TRAP #%d has no handler", vector - M68_TRAPS);
        bs_easy_fault(easy, "$%04X is no 68000 instruction%s", cpu->opcode,
                      cpu->decoded[cpu->opcode].operation == M68_BIT_FIELD ? " (see --bit-fields)" : "");
    }
}

// Sim68K remembers its Enable Exceptions option, so many programs set a handler and never ask for it.
static bool has_handler(const easy_machine *easy, int vector) {
    return easy->exceptions || !(bs_m68_peek(easy->cpu, 4 * (uint32_t)vector, 4) & 1);
}

static void enable_if_handled(easy_machine *easy, int vector) {
    if (easy->exceptions || !has_handler(easy, vector))
        return;
    easy->exceptions = true;
    bs_warn_once(&easy->machine,
                 "it sets a handler, so exceptions are now on. In EASy68K, choose Enable Exceptions");
}

void bs_easy_request_interrupt(easy_machine *easy, int level) {
    if (!level)
        return;
    enable_if_handled(easy, M68_AUTOVECTORS + level);
    easy->cpu->pending |= (uint8_t)(easy->exceptions << level);
}

bool bs_easy_intercept(void *machine, int vector) {
    easy_machine *easy = machine;
    bs_m68000 *cpu = easy->cpu;
    if (vector == M68_TRAPS + 15 && bs_easy_task(easy, (uint8_t)cpu->r[0])) {
        cpu->deadline = easy->canvas.effort > easy->part_effort ? 0 : cpu->deadline;
        return true;
    }
    // SIMHALT's second word is left to blank memory, which --noise has replaced.
    if (vector == M68_LINE_F && cpu->opcode == 0xFFFF &&
        (easy->noisy || bs_m68_peek(cpu, cpu->pc, 2) == 0xFFFF)) {
        cpu->deadline = 0;
        if (has_strayed(easy)) {
            cpu->pc = cpu->instruction;
            blame_jump(easy, cpu->jumped_from, cpu->jumped_to & M68_ADDRESS_MASK, "where nothing was loaded");
        } else {
            cpu->pc += 2;
            easy->machine.ended = true;
        }
        return true;
    }
    if (vector >= M68_TRAPS && vector < M68_TRAPS + 15)
        enable_if_handled(easy, vector);
    if (!easy->exceptions)
        describe_exception(easy, vector);
    return !easy->exceptions;
}

bool bs_easy_can_wake(const easy_machine *easy) {
    int highest = 0;
    for (int level = 1; level < EASY_LEVELS; level++)
        if (easy->timers[level].period || easy->cpu->pending >> level & 1 ||
            memchr(easy->input.key_levels, level, 2) || memchr(easy->input.mouse_levels, level, 3))
            highest = has_handler(easy, M68_AUTOVECTORS + level) ? level : highest;
    return highest == 7 || highest > (easy->cpu->system & M68_LEVELS) >> 8;
}
