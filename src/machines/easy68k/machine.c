// Runs the program, a frame at a time.
#include "asm/srecord.h"
#include "base/file.h"
#include "cpu/m68000_disassemble.h"
#include "machines/easy68k/state.h"

enum { USUAL_SPEED = 1000000, USUAL_LIMIT = 500000000, LONGEST_RUN = 3600, FRAMES_A_SECOND = 60 };
// A long frame is run in parts, so that the window stays alive. It is given up for ticks of 1/60 s once
// the program seems to be waiting for input, or for something else.
enum { PARTS_A_SECOND = 20, POLLS_OF_A_WAIT = 64, SECONDS_OF_A_WAIT = 5, MOST_WARNINGS = 20 };
#define PART_EFFORT UINT64_C(200000000)
#define MOST_EFFORT UINT64_C(40000000000)

void bs_easy_fault(easy_machine *easy, const char *format, ...) {
    easy->cpu->deadline = 0;
    if (easy->fault)
        return;
    va_list arguments;
    va_start(arguments, format);
    easy->fault = bs_vformat(format, arguments);
    va_end(arguments);
}

void bs_easy_warn(easy_machine *easy, const char *format, ...) {
    if (!easy->diagnostics || easy->warned.count == MOST_WARNINGS)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *message = bs_vformat(format, arguments);
    va_end(arguments);
    bool fresh = true;
    BS_EACH(char *, earlier, easy->warned)
        fresh &= strcmp(*earlier, message) != 0;
    if (fresh)
        bs_warn(easy->diagnostics, "%s: %s.", easy->path, bs_strings_add(&easy->warned, "%s", message));
    free(message);
}

// ---- The processor's hooks ----

static void describe_exception(easy_machine *easy, int vector) {
    const bs_m68000 *cpu = easy->cpu;
    const char *access = cpu->fault_reading ? "reads" : "writes";
    uint32_t address = cpu->fault_address & M68_ADDRESS_MASK;
    switch (vector) {
    case M68_BUS_ERROR:
        bs_easy_fault(easy, "it %s $%06X, which a MEMORY map forbids", access, address);
        break;
    case M68_ADDRESS_ERROR:
        bs_easy_fault(easy, "it %s a word at the odd address $%06X", access, address);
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
    bs_easy_warn(easy, "it sets a handler, so exceptions are now on. In EASy68K, choose Enable Exceptions");
}

void bs_easy_request_interrupt(easy_machine *easy, int level) {
    if (!level)
        return;
    enable_if_handled(easy, M68_AUTOVECTORS + level);
    easy->cpu->pending |= (uint8_t)(easy->exceptions << level);
}

static bool intercept(void *machine, int vector) {
    easy_machine *easy = machine;
    bs_m68000 *cpu = easy->cpu;
    if (vector == M68_TRAPS + 15 && bs_easy_task(easy, (uint8_t)cpu->r[0])) {
        cpu->deadline = easy->canvas.effort > easy->part_effort ? 0 : cpu->deadline;
        return true;
    }
    // SIMHALT's second word is left to blank memory, which --noise has replaced.
    if (vector == M68_LINE_F && cpu->opcode == 0xFFFF &&
        (easy->noisy || bs_m68_peek(cpu, cpu->pc, 2) == 0xFFFF)) {
        cpu->pc += 2;
        cpu->deadline = 0;
        return easy->machine.ended = true;
    }
    if (vector >= M68_TRAPS && vector < M68_TRAPS + 15)
        enable_if_handled(easy, vector);
    if (!easy->exceptions)
        describe_exception(easy, vector);
    return !easy->exceptions;
}

// Work hidden in a wait would go uncounted.
static bs_m68_permission watch(void *machine, uint32_t address, int size, bool writing) {
    easy_machine *easy = machine;
    if (writing && easy->meter.waiting)
        bs_easy_fault(easy, "it writes to $%06X while it says that it only waits", address);
    return easy->has_maps ? bs_easy_check_maps(easy, address, size, writing) : M68_ALLOW;
}

// ---- Running ----

static void add_registers(const bs_m68000 *cpu, bs_buffer *out) {
    for (int i = 0; i < 16; i++)
        bs_buffer_printf(out, "%c%d=%08X ", i < M68_A0 ? 'D' : 'A', i % 8, cpu->r[i]);
    bs_buffer_printf(out, "SR=%04X", bs_m68_sr(cpu));
}

static void trace(const easy_machine *easy) {
    const bs_m68000 *cpu = easy->cpu;
    uint32_t address = cpu->pc & M68_ADDRESS_MASK;
    bs_buffer instruction = {0}, line = {0};
    char place[BS_PLACE_SIZE];
    bs_m68_disassemble(cpu, address, &instruction);
    bs_buffer_printf(&line, "%06X %-24s %-32s ", address,
                     bs_name_place(&easy->machine.symbols, address, place), bs_buffer_text(&instruction));
    add_registers(cpu, &line);
    easy->machine.trace(easy->machine.trace_context, bs_buffer_text(&line));
    bs_buffer_free(&instruction);
    bs_buffer_free(&line);
}

// An interrupt is work, even in a wait.
static void take_interrupt(easy_machine *easy) {
    bs_m68000 *cpu = easy->cpu;
    easy_meter *meter = &easy->meter;
    bool waiting = meter->waiting;
    uint32_t pc = cpu->pc, sp = cpu->r[M68_SP];
    bs_easy_set_waiting(easy, false);
    if (bs_m68_take_interrupt(cpu) && waiting) {
        meter->interrupted = true;
        meter->resume_pc = pc;
        meter->resume_sp = sp;
    } else {
        bs_easy_set_waiting(easy, waiting);
    }
}

static void execute(easy_machine *easy, uint64_t count) {
    const bs_machine *machine = &easy->machine;
    bs_m68000 *cpu = easy->cpu;
    easy_meter *meter = &easy->meter;
    if (machine->trace)
        trace(easy);
    if (machine->spend && !meter->waiting)
        machine->spend(machine->spend_context, cpu->pc & M68_ADDRESS_MASK, 1);
    bs_m68_run(cpu, machine->trace || machine->spend || meter->interrupted ? 1 : count);
    if (meter->interrupted && cpu->pc == meter->resume_pc && cpu->r[M68_SP] == meter->resume_sp) {
        meter->interrupted = false;
        bs_easy_set_waiting(easy, true);
    }
    if (cpu->halted)
        bs_easy_fault(easy, "a second fault comes while it handles the first. Is the stack pointer odd?");
}

static bool can_wake(const easy_machine *easy) {
    int highest = 0;
    for (int level = 1; level < EASY_LEVELS; level++)
        if (easy->timers[level].period || easy->cpu->pending >> level & 1 ||
            memchr(easy->input.key_levels, level, 2) || memchr(easy->input.mouse_levels, level, 3))
            highest = has_handler(easy, M68_AUTOVECTORS + level) ? level : highest;
    return highest == 7 || highest > (easy->cpu->system & M68_LEVELS) >> 8;
}

// Runs or rests until the next thing happens.
static void advance(easy_machine *easy, uint64_t end) {
    bs_m68000 *cpu = easy->cpu;
    uint64_t now = bs_easy_now(easy);
    for (int level = 1; level < EASY_LEVELS; level++) {
        uint64_t period = easy->timers[level].period, *due = &easy->timers[level].due;
        if (period && *due <= now) {
            bs_easy_request_interrupt(easy, level);
            *due += period;
        }
        end = period ? BS_MIN(end, *due) : end;
    }
    if (easy->console.reading)
        bs_easy_go_on_reading(easy);
    bool resting = easy->console.reading || now < easy->wakes_at;
    if (cpu->pending && !resting)
        take_interrupt(easy);
    if (cpu->stopped && !can_wake(easy))
        easy->machine.ended = true;
    else if (resting || cpu->stopped)
        easy->paused += (now < easy->wakes_at ? BS_MIN(end, easy->wakes_at) : end) - now;
    else if (!easy->fault)
        execute(easy, end - now);
}

static bool is_ticking(const easy_machine *easy) {
    return !easy->double_buffered || easy->stalled;
}

static void run_part(easy_machine *easy) {
    uint64_t speed = (uint64_t)easy->speed, began = bs_easy_now(easy);
    uint64_t tick = ((began * FRAMES_A_SECOND + FRAMES_A_SECOND - 1) / speed + 1) * speed / FRAMES_A_SECOND;
    uint64_t limit = easy->limit + (easy->limit_is_total ? 0 : easy->instructions_before_frame);
    easy->part_effort = easy->canvas.effort + PART_EFFORT;
    easy->shown = false;
    while (!easy->fault && !easy->machine.ended && !easy->shown && easy->canvas.effort <= easy->part_effort) {
        uint64_t now = bs_easy_now(easy), end = is_ticking(easy) ? tick : began + speed / PARTS_A_SECOND;
        if (now >= end || easy->cpu->instructions >= limit)
            break;
        advance(easy, BS_MIN(end, now + limit - easy->cpu->instructions));
    }
    uint64_t now = bs_easy_now(easy);
    if (easy->shown || easy->canvas.effort + PART_EFFORT > easy->part_effort)
        easy->drew_at = now;
    bool waits = easy->console.reading || easy->input.polls > POLLS_OF_A_WAIT ||
                 now - easy->drew_at > SECONDS_OF_A_WAIT * speed;
    bool ticked = is_ticking(easy) && now >= tick;
    easy->stalled = !easy->shown && (easy->stalled || (waits && !easy->meter.marked));
    easy->machine.unfinished = !ticked && !easy->shown && !easy->fault && !easy->machine.ended;
    easy->machine.seconds = (double)(now - began) / (double)speed;
    easy->over_limit =
        easy->cpu->instructions >= limit || (easy->limit_is_total ? now : now - easy->frame_began) / speed >
                                                BS_MAX(LONGEST_RUN, easy->limit / speed);
}

static bool report_stop(const easy_machine *easy, bs_status status, const char *reason,
                        bs_diagnostics *diagnostics) {
    uint32_t address = easy->cpu->instruction & M68_ADDRESS_MASK;
    char place[BS_PLACE_SIZE];
    bs_buffer registers = {0};
    add_registers(easy->cpu, &registers);
    bs_name_place(&easy->machine.symbols, address, place);
    bs_report(diagnostics, status, "%s: stopped at $%06X%s%s%s after %llu instructions: %s. %s", easy->path,
              address, *place ? " (" : "", place, *place ? ")" : "",
              (unsigned long long)easy->cpu->instructions, reason, bs_buffer_text(&registers));
    bs_buffer_free(&registers);
    return false;
}

static bool run_frame(bs_machine *machine, const bs_input *input, bs_diagnostics *diagnostics) {
    easy_machine *easy = (easy_machine *)machine;
    easy->diagnostics = diagnostics;
    if (!machine->unfinished) {
        easy->frame_began = bs_easy_now(easy);
        easy->instructions_before_frame = easy->cpu->instructions;
        easy->input.polls = 0;
        bs_easy_set_input(easy, input);
    }
    run_part(easy);
    bs_easy_mix(easy);
    if (easy->shown || !easy->double_buffered)
        bs_canvas_show(&easy->canvas, &machine->screen);
    bs_easy_draw_prompt(easy);
    machine->loading = machine->unfinished;
    if (!machine->unfinished)
        bs_easy_end_frame(easy);
    if (machine->ended || easy->fault)
        bs_easy_save_files(easy);
    easy->diagnostics = NULL;
    if (easy->fault)
        return report_stop(easy, BS_BAD_INPUT, easy->fault, diagnostics);
    if (easy->console.reading && easy->is_unattended)
        return report_stop(easy, BS_BAD_INPUT, "it waits for a key, and the input has ended", diagnostics);
    if (!machine->ended && easy->is_unattended && easy->canvas.effort > MOST_EFFORT)
        return report_stop(easy, BS_CHECK_FAILED,
                           "it has printed, drawn or used files so much that it seems to be running away; "
                           "--frames sets another end",
                           diagnostics);
    return machine->ended || !easy->over_limit ||
           report_stop(easy, BS_CHECK_FAILED, "it is still running at the limit; --limit sets another",
                       diagnostics);
}

// ---- Opening ----

static uint8_t peek(const bs_machine *machine, uint32_t address) {
    return ((const easy_machine *)machine)->cpu->memory[address & M68_ADDRESS_MASK];
}

static bool recognises(const bs_image *image) {
    return bs_easy_is_source(image->path) || bs_looks_like_srecords(&image->contents);
}

static void close_program(bs_machine *machine) {
    easy_machine *easy = (easy_machine *)machine;
    bs_easy_save_files(easy);
    bs_easy_free_files(&easy->files);
    bs_easy_free_sound(&easy->sound);
    bs_picture_free(&easy->canvas.bitmap);
    bs_strings_free(&easy->warned);
    bs_m68_free(easy->cpu);
    free(easy->path);
    free(easy->folder);
    free(easy->fault);
}

static bool read_options(easy_machine *easy, const bs_image *image, bs_diagnostics *diagnostics) {
    const bs_settings *settings = image->settings;
    const char *chosen = bs_setting(settings, "choose");
    int limit = USUAL_LIMIT;
    easy->speed = USUAL_SPEED;
    bool good = bs_setting_number(settings, "speed", 1000, 1000000000, &easy->speed, diagnostics) &&
                bs_setting_number(settings, "limit", 1, INT32_MAX, &limit, diagnostics) &&
                bs_setting_number(settings, "clock", 0, 8639999, &easy->clock, diagnostics);
    easy->is_unattended =
        bs_setting(settings, "headless") && !bs_setting(settings, "frames") && !bs_setting(settings, "input");
    easy->limit = (uint64_t)limit;
    easy->limit_is_total = easy->is_unattended || bs_setting(settings, "limit");
    easy->exceptions = bs_setting(settings, "exceptions");
    easy->cpu->quirks = bs_setting(settings, "quirks");
    easy->cpu->bit_fields = bs_setting(settings, "bit-fields") || bs_easy_is_source(image->path);
    easy->files.chosen = chosen ? bs_format("%s", chosen) : NULL;
    return good;
}

static bs_machine *open_program(bs_image *image, bs_diagnostics *diagnostics) {
    easy_machine *easy = bs_alloc(1, sizeof *easy);
    bs_machine *machine = &easy->machine;
    machine->type = &bs_easy68k_machine;
    machine->screen = bs_picture_new(EASY_WIDTH, EASY_HEIGHT);
    easy->cpu = bs_m68_new();
    easy->cpu->hooks = (bs_m68_hooks){intercept, watch, bs_easy_mark, easy};
    easy->path = bs_format("%s", image->path);
    easy->folder =
        bs_format("%s%.*s", *image->path == '/' ? "" : "./", (int)(bs_path_name(image->path) - image->path),
                  image->path); // so that no file is named "-"
    easy->read_only = image->read_only;
    easy->canvas = bs_canvas_new(EASY_WIDTH, EASY_HEIGHT);
    easy->console.font = bs_choose_lettering(0xFFFFFF, 0);
    bs_easy_clear_console(easy);
    bs_canvas_show(&easy->canvas, &machine->screen);
    if (!read_options(easy, image, diagnostics) || !bs_easy_load(easy, image, diagnostics)) {
        bs_close_machine(machine);
        return NULL;
    }
    machine->budget = (double)easy->speed / FRAMES_A_SECOND;
    return machine;
}

static const bs_option options[] = {
    {"speed", "N", "instructions a second (1000000)"},
    {"limit", "N", "stop after N instructions (500000000, if nothing else ends the run)"},
    {"quirks", NULL, "differ from a real 68000 where EASy68K does"},
    {"exceptions", NULL, "take exceptions from the start, and do not stop at them"},
    {"bit-fields", NULL, "run the 68020's bit-field instructions"},
    {"clock", "N", "start at N hundredths of a second after midnight (0)"},
    {"choose", "NAME", "answer a file dialog with this name"},
    {"noise", "SEED", "fill memory with noise, and not with $FF"},
    {0},
};

const bs_machine_type bs_easy68k_machine = {
    .name = "easy68k",
    .images = "an EASy68K program (.S68) or its source (.X68)",
    .options = options,
    .unit = "instructions",
    .has_mouse = true,
    .can_end = true,
    .recognises = recognises,
    .open = open_program,
    .run_frame = run_frame,
    .peek = peek,
    .close = close_program,
};
