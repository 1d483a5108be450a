// Runs the program, a frame at a time, and tells the meter what it does.
//
// With double buffering a frame ends when the program shows it, and otherwise every 1/60 s. A long frame is
// run in parts, so that the window stays alive. It is given up for ticks of 1/60 s once the program seems to
// be waiting for input, or for something else.
//
// A mark is an EXG of a data register with itself. Without marks a program rests only in STOP, task 23 and
// waiting for a key.
#include "machines/easy68k/state.h"

enum { LONGEST_RUN = 3600, PARTS_A_SECOND = 20, POLLS_OF_A_WAIT = 64, SECONDS_OF_A_WAIT = 5 };
#define PART_EFFORT UINT64_C(200000000)
#define MOST_EFFORT UINT64_C(40000000000)

// ---- The meter ----

// Brings the machine's account up to the processor's.
static void count_instructions(easy_machine *easy) {
    bs_machine *machine = &easy->machine;
    machine->instruction = easy->cpu->instruction & M68_ADDRESS_MASK;
    if (!machine->meter.waiting)
        bs_meter_work(machine, machine->instruction, easy->cpu->instructions - machine->instructions);
    machine->instructions = easy->cpu->instructions;
}

static void update_watching(easy_machine *easy) {
    easy->cpu->watched = easy->machine.meter.waiting || easy->has_maps || easy->machine.watchpoint;
}

static void set_waiting(easy_machine *easy, bool waiting) {
    easy->machine.meter.waiting = waiting;
    update_watching(easy);
}

// If every pass is late, only the wait after loading shows what period the program meant to keep. Its clock
// counts hundredths of a second.
static void guess_pace(easy_machine *easy) {
    const bs_meter *meter = &easy->machine.meter;
    uint64_t speed = (uint64_t)easy->speed;
    uint64_t hundredths = bs_easy_now(easy) * 100 / speed - easy->wait_began * 100 / speed;
    if (meter->loading && hundredths && !meter->steady_passes && !meter->has_rate)
        bs_meter_set_refresh(&easy->machine, (double)(hundredths * speed) / 100);
}

static void take_mark(void *context, int mark) {
    easy_machine *easy = context;
    bs_machine *machine = &easy->machine;
    if (!machine->meter.marked && mark != BS_MARK_PASS && mark != BS_MARK_LOADING)
        return;
    count_instructions(easy);
    if (mark == BS_MARK_WAIT)
        easy->wait_began = bs_easy_now(easy);
    else if (machine->meter.waiting)
        guess_pace(easy);
    bs_meter_mark(machine, mark); // any other EXG is just that
    update_watching(easy);
}

// ---- The processor's other hooks ----

// The vectors are at address 0, so only a write by way of an address register that held 0 is suspect.
static bool is_through_null(const bs_m68000 *cpu, int size) {
    bs_m68_decoded op = cpu->decoded[cpu->opcode];
    uint32_t base = cpu->r[op.registers[1] % BS_COUNT(cpu->r)];
    if (op.modes[1] == M68_POSTINCREMENT)
        return base == (uint32_t)size;
    return base == 0 &&
           (op.modes[1] == M68_INDIRECT || op.modes[1] == M68_DISPLACED || op.modes[1] == M68_INDEXED);
}

static bs_m68_permission watch(void *context, uint32_t address, int size, bool writing) {
    easy_machine *easy = context;
    if (writing && easy->machine.meter.waiting) // work hidden in a wait would go uncounted
        bs_easy_fault(easy, "it writes to $%06X while it says that it only waits", address);
    count_instructions(easy);
    if (writing && address < EASY_VECTOR_BYTES && is_through_null(easy->cpu, size) &&
        !bs_easy_was_loaded(easy, 0))
        bs_warn_here(&easy->machine, "it writes through a null pointer, to $%06X", address);
    bs_note_access(&easy->machine, address, size, writing);
    bs_easy_note_panel_access(&easy->panel, address, size, writing);
    return easy->has_maps ? bs_easy_check_maps(easy, address, size, writing) : M68_ALLOW;
}

// Left alone, the stack would wipe out the program, which would then seem to end. A routine's own pushes may
// do that before its next call, so this looks two levels ahead. It only looks when calls are hundreds deep.
static void check_recursion(easy_machine *easy, uint32_t stack) {
    enum { LEVELS_AHEAD = 2, FARTHEST = 4096 };
    const bs_calls *calls = &easy->machine.calls;
    const bs_line_table *source = &easy->machine.symbols.source;
    if (!calls->forgotten || calls->at[0].stack <= stack)
        return;
    uint32_t level = (calls->at[0].stack - stack) / (uint32_t)calls->count;
    uint32_t reach = BS_MIN(BS_MIN(level, FARTHEST) * LEVELS_AHEAD, stack);
    for (size_t i = bs_first_line_from(source, stack - reach);
         i < source->lines.count && source->lines.at[i].address <= stack; i++)
        if (source->lines.at[i].is_statement)
            bs_easy_fault(
                easy,
                "the stack has grown as far as the program's code. Does a routine call itself without end?");
}

static void follow_calls(void *context, bs_m68_flow flow) {
    enum { ADDRESS_BYTES = 4, STATUS_BYTES = 2 };
    easy_machine *easy = context;
    const bs_m68000 *cpu = easy->cpu;
    uint32_t to = cpu->pc & M68_ADDRESS_MASK, stack = cpu->r[M68_SP];
    if (flow == M68_RETURNED) {
        bs_note_return(&easy->machine.calls, to, stack);
        return;
    }
    if (flow == M68_TOOK_EXCEPTION)
        stack += STATUS_BYTES;
    check_recursion(easy, stack);
    bs_note_call(&easy->machine.calls,
                 (bs_call){.from = cpu->instruction & M68_ADDRESS_MASK,
                           .to = to,
                           .returns_to = bs_m68_peek(cpu, stack, ADDRESS_BYTES) & M68_ADDRESS_MASK,
                           .stack = stack + ADDRESS_BYTES,
                           .is_interrupt = flow == M68_TOOK_EXCEPTION});
}

// A task may reach memory or the canvas, and whoever watches those must know which instruction that was.
static bool intercept(void *context, int vector) {
    easy_machine *easy = context;
    bs_machine *machine = &easy->machine;
    count_instructions(easy);
    easy->canvas.watched_x = machine->watched_x;
    easy->canvas.watched_y = machine->watched_y;
    easy->canvas.touched = false;
    bool handled = bs_easy_intercept(easy, vector);
    if (easy->canvas.touched && machine->drawn)
        machine->drawn(machine->watchpoint_context, machine->instructions);
    return handled;
}

void bs_easy_connect_processor(easy_machine *easy) {
    easy->cpu->devices = EASY_DIGITS;
    easy->cpu->hooks = (bs_m68_hooks){
        .intercept = intercept, .watch = watch, .mark = take_mark, .flow = follow_calls, .context = easy};
}

// ---- Running ----

// An interrupt is work, even in a wait.
static void take_interrupt(easy_machine *easy) {
    bs_m68000 *cpu = easy->cpu;
    bool waiting = easy->machine.meter.waiting;
    uint32_t pc = cpu->pc, sp = cpu->r[M68_SP];
    set_waiting(easy, false);
    if (bs_m68_take_interrupt(cpu) && waiting) {
        easy->wait_is_interrupted = true;
        easy->resume_pc = pc;
        easy->resume_sp = sp;
    } else {
        set_waiting(easy, waiting);
    }
}

static void execute(easy_machine *easy, uint64_t count) {
    bs_m68000 *cpu = easy->cpu;
    bs_m68_run(cpu, easy->machine.spend || easy->wait_is_interrupted ? 1 : count);
    count_instructions(easy);
    if (easy->wait_is_interrupted && cpu->pc == easy->resume_pc && cpu->r[M68_SP] == easy->resume_sp) {
        easy->wait_is_interrupted = false;
        set_waiting(easy, true);
    }
    if (cpu->halted)
        bs_easy_fault(easy, "a second fault comes while it handles the first. Is the stack pointer odd?");
}

// Gives when the next of them is due, if that is before `end`.
static uint64_t run_timers(easy_machine *easy, uint64_t end) {
    for (int level = 1; level < EASY_LEVELS; level++) {
        uint64_t period = easy->timers[level].period, *due = &easy->timers[level].due;
        if (period && *due <= bs_easy_now(easy)) {
            bs_easy_request_interrupt(easy, level);
            *due += period;
        }
        end = period ? BS_MIN(end, *due) : end;
    }
    return end;
}

// Does all that is due now. Gives the instructions that may run before anything else is; or else rests, up to
// `end` at most, and gives 0.
static uint64_t prepare(easy_machine *easy, uint64_t end) {
    bs_m68000 *cpu = easy->cpu;
    uint64_t now = bs_easy_now(easy);
    end = run_timers(easy, end);
    if (easy->console.reading)
        bs_easy_go_on_reading(easy);
    bool resting = easy->console.reading || now < easy->wakes_at;
    if (cpu->pending && !resting)
        take_interrupt(easy);
    if (cpu->stopped && !bs_easy_can_wake(easy)) {
        easy->machine.ended = true;
    } else if (resting || cpu->stopped) {
        easy->paused += (now < easy->wakes_at ? BS_MIN(end, easy->wakes_at) : end) - now;
        easy->rested = true;
    } else if (!bs_has_faulted(&easy->machine)) {
        return end - now;
    }
    return 0;
}

static bool is_ticking(const easy_machine *easy) {
    return !easy->double_buffered || easy->stalled;
}

// The next 1/60 s after the part began.
static uint64_t next_tick(const easy_machine *easy) {
    uint64_t speed = (uint64_t)easy->speed;
    return ((easy->part_began * EASY_HERTZ + EASY_HERTZ - 1) / speed + 1) * speed / EASY_HERTZ;
}

static uint64_t last_instruction(const easy_machine *easy) {
    return easy->limit + (easy->limit_is_total ? 0 : easy->instructions_before_frame);
}

void bs_easy_begin_frame(bs_machine *machine, const bs_input *input) {
    easy_machine *easy = (easy_machine *)machine;
    if (!machine->unfinished) {
        easy->instructions_before_frame = machine->instructions;
        easy->input.polls = 0;
        bs_easy_set_input(easy, input);
    }
    easy->part_began = bs_easy_now(easy);
    easy->part_ends = easy->part_began + (uint64_t)easy->speed / PARTS_A_SECOND;
    easy->tick = next_tick(easy);
    easy->part_effort = easy->canvas.effort + PART_EFFORT;
    easy->shown = false;
    easy->rested = false;
}

bool bs_easy_run(bs_machine *machine, uint64_t until) {
    easy_machine *easy = (easy_machine *)machine;
    update_watching(easy);
    while (!bs_has_faulted(machine) && !machine->ended && !easy->shown) {
        if (!easy->runnable) {
            uint64_t now = bs_easy_now(easy), end = is_ticking(easy) ? easy->tick : easy->part_ends;
            uint64_t limit = last_instruction(easy);
            if (now >= end || machine->instructions >= limit || easy->canvas.effort > easy->part_effort)
                break;
            easy->runnable = prepare(easy, BS_MIN(end, now + limit - machine->instructions));
        } else if (machine->instructions < until) {
            execute(easy, BS_MIN(easy->runnable, until - machine->instructions));
            easy->runnable = 0;
        } else {
            return true;
        }
    }
    return false;
}

// ---- The end of a part ----

static void judge_part(easy_machine *easy) {
    bs_machine *machine = &easy->machine;
    uint64_t now = bs_easy_now(easy), speed = (uint64_t)easy->speed;
    if (easy->shown || easy->canvas.effort + PART_EFFORT > easy->part_effort)
        easy->drew_at = now;
    bool waits = easy->console.reading || easy->input.polls > POLLS_OF_A_WAIT ||
                 now - easy->drew_at > SECONDS_OF_A_WAIT * speed;
    bool ticked = is_ticking(easy) && now >= easy->tick;
    easy->stalled = !easy->shown && (easy->stalled || (waits && !machine->meter.marked));
    machine->unfinished = !ticked && !easy->shown && !bs_has_faulted(machine) && !machine->ended;
    machine->seconds = (double)(now - easy->part_began) / (double)speed;

    if (easy->shown || (!machine->meter.marked && (easy->rested || easy->input.polls)))
        machine->meter.alive_at = now;
    // Only a second picture shows that the program is an animation, and that the first was its start-up.
    if (easy->shown && easy->has_shown)
        bs_meter_end_start_up(machine);
    easy->has_shown |= easy->shown;
}

static void give_up(easy_machine *easy, const char *reason) {
    bs_easy_fault(easy, "%s", reason);
    easy->machine.fault_status = BS_CHECK_FAILED;
}

static void check_limits(easy_machine *easy) {
    const bs_machine *machine = &easy->machine;
    uint64_t now = bs_easy_now(easy), speed = (uint64_t)easy->speed;
    uint64_t seconds = (easy->limit_is_total ? now : now - machine->frame_began) / speed;
    if (easy->console.reading && easy->is_unattended)
        bs_easy_fault(easy, "it waits for a key, and the input has ended");
    else if (easy->is_unattended && easy->canvas.effort > MOST_EFFORT)
        give_up(easy,
                "it has printed, drawn or used files so much that it seems to be running away; --frames sets "
                "another end");
    else if (machine->instructions >= last_instruction(easy) ||
             seconds > BS_MAX(LONGEST_RUN, easy->limit / speed))
        give_up(easy, "it is still running at the limit; --limit sets another");
}

// The window grows or shrinks at the bottom, so what it shows of the program stays.
static void show_panel(easy_machine *easy) {
    bs_picture *window = &easy->machine.screen;
    bool shown = bs_easy_shows_panel(&easy->panel);
    int top = easy->canvas.bitmap.height;
    int height = top + (shown ? EASY_PANEL_HEIGHT : 0);
    if (window->height != height) {
        window->height = height;
        window->pixels = bs_resize(window->pixels, bs_picture_pixels(window) * sizeof *window->pixels);
    }
    if (shown)
        bs_easy_draw_panel(&easy->panel, easy->cpu->memory, window, top);
}

void bs_easy_end_frame(bs_machine *machine) {
    easy_machine *easy = (easy_machine *)machine;
    judge_part(easy);
    bs_easy_mix(easy);
    if (easy->shown || !easy->double_buffered)
        bs_canvas_show(&easy->canvas, &machine->screen);
    bs_easy_draw_prompt(easy);
    show_panel(easy);
    if (!machine->ended && !bs_has_faulted(machine))
        check_limits(easy);
    if (machine->ended || bs_has_faulted(machine))
        bs_easy_save_files(easy);
}
