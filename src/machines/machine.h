// A headless model of a whole machine. The window, the profiler, the debugger and the tests all drive this.
// It is deterministic: the same image, options and input give the same frames.
//
// A machine supplies the primitives of bs_machine_type. The loop that runs them (run.c), the frame meter, the
// call stack, the trace, the fault report and snapshots are shared.
#pragma once

#include "art/picture.h"
#include "machines/calls.h"
#include "machines/input.h"
#include "machines/meter.h"
#include "machines/snapshot.h"
#include "machines/symbols.h"

enum { BS_SAMPLE_RATE = 44100, BS_MAX_IMAGE_BYTES = 16 << 20, BS_FAULT_SIZE = 400 };

// Where a guest's text goes, and its typing comes from, besides its screen and keyboard. Either may be NULL.
typedef struct {
    void (*put)(void *context, uint8_t character);
    int (*get)(void *context, bool needed); // -1 if there is none
    void *context;
} bs_terminal;

typedef struct {
    const char *path;
    bs_buffer contents; // the machine may take these over
    const bs_settings *settings;
} bs_image;

typedef struct {
    const char *name;  // as the processor's manual writes it
    const char *flags; // of a status register: a letter for each bit from the top, or "-"
    int bits;
    bool unlisted; // traces leave it out: it is the program counter, or shows in another
} bs_register;

typedef struct {
    const char *name;
    const char *images; // for messages, as in "an 800 KB .po disk"
    const bs_option *options;
    const char *unit; // of work
    int hertz;        // frames a second, to the nearest
    bool has_beam;    // the display sets the pace, and frames can tear and flicker
    bool has_rules;   // a checker counts rule_violations
    bool has_mouse;
    bool can_end; // its programs come to an end, so a headless run needs no other

    const bs_register *registers; // up to one with no name
    int stack_pointer;
    int program_counter; // their places among them
    int address_digits;
    bool stack_points_below; // at the first free byte, and not at the last that was pushed
    int word_bytes;          // of a variable whose size is not known
    bool has_banks;          // an address is written as in 01/2000
    bool big_endian;
    // For gdb, if it knows the processor: its names for that, for its group of registers, and for the first
    // of ours.
    struct {
        const char *architecture, *feature, *registers;
    } gdb;
    struct {
        int time, place, instruction; // with a width of 0, the time is left out
    } trace_widths;

    bool (*recognises)(const bs_image *image);
    // It sets `screen`, `seconds`, and the meter's timing.
    bs_machine *(*open)(bs_image *image, bs_diagnostics *diagnostics);
    void (*close)(bs_machine *machine);

    void (*begin_frame)(bs_machine *machine, const bs_input *input);
    // Runs until `instructions` has reached `until`, and then on through any wait or entry to an interrupt,
    // so that the next thing to happen is the instruction at the program counter. False if the frame ends
    // first, as it does at a fault. How a frame is cut into calls must make no difference to it.
    bool (*run)(bs_machine *machine, uint64_t until);
    void (*end_frame)(bs_machine *machine);
    uint64_t (*clock)(const bs_machine *machine);  // in the meter's ticks, since power-on
    uint64_t (*cycles)(const bs_machine *machine); // the processor's; NULL if those are the ticks
    // The whole screen with all that has been drawn so far, as a beam would find it if nothing changed.
    void (*render)(bs_machine *machine, uint32_t *pixels);

    // None of these takes any of the guest's time, and reading has no side effect.
    uint32_t (*get_register)(const bs_machine *machine, int number);
    void (*set_register)(bs_machine *machine, int number, uint32_t value);
    uint8_t (*peek)(const bs_machine *machine, uint32_t address);
    bool (*poke)(bs_machine *machine, uint32_t address, uint8_t value); // false where nothing would keep it
    // Whether it is RAM that held nothing of the program at power-on.
    bool (*starts_blank)(const bs_machine *machine, uint32_t address);
    // Where a pixel of the screen is kept, if the screen is in memory; else NULL. 0 if no address holds it
    // now.
    uint32_t (*pixel_address)(const bs_machine *machine, int x, int y);
    // Adds the text, in the processor's present mode, and gives the instruction's length.
    int (*disassemble)(const bs_machine *machine, uint32_t address, bs_buffer *text);
    // Leaves the way back to the program counter, as a call to `address` would.
    void (*leave_return)(bs_machine *machine, uint32_t address);
    // Hands the snapshot all that can change as it runs, beyond what is in bs_machine.
    void (*transfer)(bs_machine *machine, bs_snapshot *snapshot);
} bs_machine_type;

// The start of each machine's own structure.
struct bs_machine {
    const bs_machine_type *type;
    char *path;
    uint64_t image_hash;
    bs_symbols symbols;
    bool read_only; // nothing that the guest saves reaches the host's files

    // Hooks for the user of the machine. Each may be NULL, and may change between runs.
    bs_terminal terminal;
    // Asked before the guest is given a file of its folder. If it refuses, the file might be outside that.
    bool (*may_read)(void *context, const char *path);
    void *may_read_context;
    // Given a line for each instruction.
    void (*trace)(void *context, const char *line);
    void *trace_context;
    // Told of each instruction that counts as work, and then of the pass that its cost was part of.
    void (*spend)(void *context, uint32_t address, double cost);
    void (*pass_ended)(void *context, const bs_loop_pass *pass);
    void *spend_context;
    // Asked before each instruction, and at each read or write of data. True stops the run.
    bool (*breakpoint)(void *context, uint32_t address);
    void *breakpoint_context;
    bool (*watchpoint)(void *context, uint32_t address, int size, bool writing);
    void *watchpoint_context;
    // Without pixel_address: told when the instruction of that number, from 1, has drawn on the watched
    // pixel.
    void (*drawn)(void *watchpoint_context, uint64_t instruction);
    int watched_x, watched_y;
    bool watchpoint_hit; // and the run has not stopped for it yet

    bs_diagnostics *diagnostics; // while it runs
    bs_strings warned;
    BS_VECTOR(uint32_t) warned_places;
    struct bs_steadiness *judge; // with a beam

    // The frame that was just run, or as much of one as has been.
    bs_picture screen;
    BS_VECTOR(int16_t) sound; // mono

    // From here on a snapshot copies the bytes, so there are no pointers.
    double seconds;  // that the frame lasted
    double budget;   // the work that fits in a pass of the game's loop
    bool loading;    // the frame fell between two screens of the game, and took no input
    bool unfinished; // it is long, and the next one goes on with it; it counts as loading
    bool ended;      // the program is over
    bool in_frame;   // a run stopped before the frame's end
    bool has_saved;  // the guest has changed a file or its disk, whether or not that reached the host
    uint64_t frame_began;
    uint64_t instructions; // run so far
    uint32_t instruction;  // the address of the latest
    bs_statistics statistics;
    bs_meter meter;
    bs_calls calls;
    bs_status fault_status;
    char fault[BS_FAULT_SIZE]; // what the guest did wrong, if anything
};

// Up to a NULL.
extern const bs_machine_type *const bs_machine_types[];

// Knows the machine from the image. Symbols come from the option "symbols", or a .sym or .elf file beside it.
bs_machine *bs_open_machine(const char *path, const bs_settings *settings, bool read_only,
                            bs_diagnostics *diagnostics);
void bs_close_machine(bs_machine *machine);

// ---- Running ----

typedef enum {
    // These three stop in mid-frame, just before an instruction.
    BS_STOP_STEP,
    BS_STOP_BREAKPOINT,
    BS_STOP_WATCHPOINT, // the instruction before made the access
    BS_STOP_FRAME,
    BS_STOP_END,
    BS_STOP_FAULT, // the diagnostics describe it, and the machine goes no further
} bs_stop;

// Runs to the end of the frame, or until `instructions` has reached `until`, or a hook stops it. `input` is
// used only if a frame begins. The instruction at which the last run stopped is not offered as a breakpoint.
bs_stop bs_run(bs_machine *machine, const bs_input *input, uint64_t until, bs_diagnostics *diagnostics);

// For a machine with no breakpoint or watchpoint. False at a guest's fault.
bool bs_run_frame(bs_machine *machine, const bs_input *input, bs_diagnostics *diagnostics);

// ---- Looking inside ----

// A register's number, by its name in any letter case; -1 if there is none.
int bs_register_named(const bs_machine *machine, const char *name);

static inline uint32_t bs_program_counter(const bs_machine *machine) {
    return machine->type->get_register(machine, machine->type->program_counter);
}

static inline uint32_t bs_stack_top(const bs_machine *machine) {
    return machine->type->get_register(machine, machine->type->stack_pointer) +
           machine->type->stack_points_below;
}

// `wanted`, or fewer if memory ends so soon above the stack pointer, as the 68000's does.
static inline uint32_t bs_words_on_stack(const bs_machine *machine, uint32_t wanted) {
    uint64_t end = UINT64_C(1) << 4 * machine->type->address_digits;
    uint64_t bytes = end - BS_MIN(end, bs_stack_top(machine));
    return (uint32_t)BS_MIN(wanted, bytes / (uint64_t)machine->type->word_bytes);
}

// A number of up to four bytes, in the machine's byte order.
uint32_t bs_peek(const bs_machine *machine, uint32_t address, int size);
bool bs_poke(bs_machine *machine, uint32_t address, int size, uint32_t value);

bool bs_push(bs_machine *machine, int size, uint32_t value);

// Does what a call at the program counter would, but that it returns there. On the IIGS it is a JSR within
// the bank and otherwise a JSL, and on the GBA the processor stays in its state, ARM or Thumb.
void bs_call_routine(bs_machine *machine, uint32_t address);

uint64_t bs_cycles(const bs_machine *machine); // the processor's

// Newly allocated: the screen with all that has been drawn, even where the beam has not been yet.
bs_picture bs_present_screen(bs_machine *machine);

// ---- For the machines ----

// Ends the run at the latest instruction. Only the first fault counts. The text is a clause, as in "it
// divides by zero".
void bs_fault(bs_machine *machine, const char *format, ...) BS_PRINTF(2, 3);
void bs_vfault(bs_machine *machine, const char *format, va_list arguments) BS_PRINTF(2, 0);

static inline bool bs_has_faulted(const bs_machine *machine) {
    return machine->fault_status != BS_OK;
}

// Each text is given once, however often the guest gives cause.
void bs_warn_once(bs_machine *machine, const char *format, ...) BS_PRINTF(2, 3);

// Of the latest instruction, with its line and callers, and once for each instruction.
void bs_warn_here(bs_machine *machine, const char *format, ...) BS_PRINTF(2, 3);

// The latest instruction led to `to`, where there is no code. The fault gives the likely cause.
void bs_fault_in_jump(bs_machine *machine, uint32_t to, const char *where);

static inline void bs_note_access(bs_machine *machine, uint32_t address, int size, bool writing) {
    if (machine->watchpoint && machine->watchpoint(machine->watchpoint_context, address, size, writing))
        machine->watchpoint_hit = true;
}

// The instruction at `address` worked for so many of the meter's ticks. It is here to be inlined.
static inline void bs_meter_work(bs_machine *machine, uint32_t address, uint64_t ticks) {
    bs_meter *meter = &machine->meter;
    meter->work += ticks;
    meter->busy += ticks;
    if (machine->spend && ticks)
        machine->spend(machine->spend_context, address, (double)ticks * meter->work_a_tick);
}
