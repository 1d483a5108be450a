// Moving through a run, either way.
//
// Forwards, the machine stops wherever something may be of interest, and `judge` says whether it is.
// Backwards is the same, a stretch at a time: rewind to a checkpoint, run up to where the search has been
// already, and remember the *last* place at which `judge` would have stopped. If there was none, the stretch
// before is tried. So a condition or a step means the same in both directions.
#include "debug/debugger.h"

#include "base/random.h"

const bs_option bs_debugger_options[] = {
    {.name = "headless", .help = "open no window"},
    {.name = "input", .argument = "REPLAY", .help = "play recorded input, and stop at its end"},
    {.name = "frames", .argument = "N", .help = "stop after N frames"},
    {.name = "symbols", .argument = "FILE", .help = "the labels (IMAGE.sym or IMAGE.elf)"},
    {.name = "set",
     .argument = "PLACE=VALUE",
     .help = "first set a register or memory",
     .repeats = BS_REPEATED},
    {.name = "load",
     .argument = "FILE[@PLACE]",
     .help = "first load S-records, or any file's bytes at a place",
     .repeats = BS_REPEATED},
    {.name = "keys", .argument = "A=B,...", .help = "let your key A stand for the key B", .repeats = BS_LIST},
    {.name = "read-only", .help = "let nothing that the guest saves reach a file"},
    {.name = "scale", .argument = "N", .help = "open the window N times the screen's size"},
    {0},
};

// ---- Where it is ----

static int call_depth(const bs_machine *machine) {
    return machine->calls.count + machine->calls.forgotten;
}

// The line that begins at an address, or NULL. Within a macro's use, that is a line of its body.
static const bs_line *statement_at(const bs_line_table *source, uint32_t address) {
    const bs_line *found = NULL;
    for (size_t i = bs_first_line_from(source, address);
         i < source->lines.count && source->lines.at[i].address == address; i++)
        if (source->lines.at[i].is_statement)
            found = &source->lines.at[i];
    return found;
}

static const bs_line *line_of(const bs_machine *machine, uint32_t address) {
    const bs_line *statement = statement_at(&machine->symbols.source, address);
    return statement ? statement : bs_line_at(&machine->symbols.source, address);
}

static bool has_stopped_for_good(const bs_machine *machine) {
    return machine->ended || bs_has_faulted(machine);
}

int bs_stack_depth(const bs_debugger *debugger) {
    return debugger->machine->calls.count + 1;
}

uint32_t bs_level_address(const bs_debugger *debugger, int level) {
    const bs_machine *machine = debugger->machine;
    if (level)
        return machine->calls.at[machine->calls.count - level].from;
    return has_stopped_for_good(machine) || debugger->time.wants_input ? machine->instruction
                                                                       : bs_program_counter(machine);
}

const bs_line *bs_level_line(const bs_debugger *debugger, int level) {
    return level ? bs_line_at(&debugger->machine->symbols.source, bs_level_address(debugger, level))
                 : debugger->halt.line;
}

static bool halt(bs_debugger *debugger, bs_halt why) {
    if (!why.line)
        why.line = line_of(debugger->machine, bs_level_address(debugger, 0));
    debugger->halt = why;
    debugger->is_moving = false;
    bs_point *point = bs_find_point(debugger, why.point);
    if (point)
        point->hits++;
    if (point && point->temporary)
        bs_remove_point(debugger, point);
    return false;
}

// ---- Breakpoints and watchpoints ----

static bool is_finding(const bs_debugger *debugger) {
    return debugger->motion >= BS_FIND_WRITE;
}

static bool is_set_at(const bs_point *point, uint32_t address) {
    BS_EACH(const uint32_t, each, point->addresses)
        if (*each == address)
            return !point->disabled;
    return false;
}

static bool has_breakpoint(void *context, uint32_t address) {
    const bs_debugger *debugger = context;
    BS_EACH(const bs_point, point, debugger->points)
        if (is_set_at(point, address))
            return true;
    return false;
}

static bool overlap(uint32_t first, uint32_t first_size, uint32_t second, uint32_t second_size) {
    return first < (uint64_t)second + second_size && second < (uint64_t)first + first_size;
}

// Going backwards, a stop is just before the instruction of that number, counted from 0.
static void note_found(bs_debugger *debugger, uint64_t instruction, bs_halt why) {
    if (instruction >= debugger->origin.instructions ||
        (debugger->has_found && instruction < debugger->found_at))
        return;
    debugger->has_found = true;
    debugger->found_at = instruction;
    debugger->found = why;
    if (why.reason == BS_AT_WATCHPOINT)
        debugger->found_value = bs_find_point(debugger, why.point)->value;
}

static void note_doer(void *context, uint64_t instruction) {
    note_found(context, instruction - 1, (bs_halt){.reason = BS_AT_FOUND});
}

static bool note_sought_write(void *context, uint32_t address, int size, bool writing) {
    bs_debugger *debugger = context;
    if (writing && overlap(address, (uint32_t)size, debugger->sought, debugger->sought_extent))
        note_doer(debugger, debugger->machine->instructions);
    return false;
}

static bool note_access(void *context, uint32_t address, int size, bool writing) {
    bs_debugger *debugger = context;
    bool hit = false;
    BS_EACH(bs_point, point, debugger->points) {
        bool counts = point->kind == BS_WATCH_ACCESS || writing != (point->kind == BS_WATCH_READ);
        if (!counts || point->disabled || !overlap(address, (uint32_t)size, point->address, point->extent) ||
            !point->extent)
            continue;
        point->accessed = true;
        debugger->accessed_by = debugger->machine->instructions;
        debugger->accessor = debugger->machine->instruction;
        hit = true;
    }
    return hit;
}

// Whether its bytes have changed since it last looked.
static bool look_again(const bs_machine *machine, bs_point *point) {
    uint64_t before = point->fingerprint;
    point->fingerprint = 1;
    for (uint32_t i = 0; i < point->extent; i++)
        point->fingerprint =
            bs_hash(point->fingerprint, &(uint8_t){machine->type->peek(machine, point->address + i)}, 1);
    point->old_value = point->value;
    point->value = bs_peek(machine, point->address, point->size);
    point->accessed = false;
    return point->fingerprint != before;
}

// A condition that cannot be worked out is a reason to stop.
static bool condition_holds(const bs_machine *machine, const bs_point *point) {
    bs_value_of result;
    bs_diagnostics attempt = {0};
    bool holds =
        !point->condition || !bs_evaluate(machine, point->condition, &result, &attempt) || result.value;
    bs_diagnostics_free(&attempt);
    return holds;
}

static void connect(bs_debugger *debugger) {
    bs_machine *machine = debugger->machine;
    machine->breakpoint = NULL;
    machine->watchpoint = debugger->sought_extent ? note_sought_write : NULL;
    machine->drawn = debugger->motion == BS_FIND_DRAWING ? note_doer : NULL;
    debugger->points_connected = debugger->points_made;
    machine->breakpoint_context = debugger;
    machine->watchpoint_context = debugger;
    if (is_finding(debugger))
        return;
    BS_EACH(bs_point, point, debugger->points) {
        if (point->kind == BS_BREAK)
            machine->breakpoint = has_breakpoint;
        else
            machine->watchpoint = note_access;
        look_again(machine, point);
    }
}

// ---- Steps ----

static bool is_in_new_interrupt(const bs_debugger *debugger) {
    const bs_calls *calls = &debugger->machine->calls;
    for (int i = BS_MAX(debugger->origin_depth - calls->forgotten, 0); i < calls->count; i++)
        if (calls->at[i].is_interrupt)
            return true;
    return false;
}

// A statement begins a line unless it only carries on the last one.
static bool begins_line(bs_debugger *debugger) {
    const bs_machine *machine = debugger->machine;
    const bs_line_table *source = &machine->symbols.source;
    uint32_t address = bs_program_counter(machine);
    const bs_line *line = statement_at(source, address), *last = debugger->last_line;
    if (!line)
        return false;
    const bs_line *holder = bs_line_at(source, address);
    if (debugger->motion == BS_STEP_OVER && holder && holder->is_statement && holder->address < address)
        return false; // it is within a macro
    bool carries_on = last && last->file == line->file && last->line == line->line &&
                      address > debugger->last_address && call_depth(machine) == debugger->last_depth;
    debugger->last_line = line;
    debugger->last_address = address;
    debugger->last_depth = call_depth(machine);
    return !carries_on;
}

static bool ends_step(bs_debugger *debugger) {
    const bs_machine *machine = debugger->machine;
    bool is_deeper = call_depth(machine) > debugger->origin_depth;
    bool begins_frame = debugger->last_frame != machine->statistics.frames;
    debugger->last_frame = machine->statistics.frames;
    switch (debugger->motion) {
    case BS_STEP_INTO: return !is_in_new_interrupt(debugger) && begins_line(debugger);
    case BS_STEP_OVER: return !is_deeper && begins_line(debugger);
    case BS_STEP_OUT: return call_depth(machine) < debugger->origin_depth;
    case BS_STEP_INSTRUCTION: return true;
    case BS_STEP_OVER_INSTRUCTION: return !is_deeper;
    case BS_STEP_FRAME: return begins_frame;
    default: return false;
    }
}

// The number of the point that has been hit, or 0.
static int hit_watchpoint(bs_debugger *debugger) {
    int hit = 0;
    BS_EACH(bs_point, point, debugger->points)
        if (point->accessed && (look_again(debugger->machine, point) || point->kind != BS_WATCH_CHANGE) &&
            condition_holds(debugger->machine, point) && !hit)
            hit = point->number;
    return hit;
}

// Whether to stop before the next instruction, watchpoints aside.
static bool judge(bs_debugger *debugger, bs_halt *why) {
    bool stepped = ends_step(debugger);
    uint32_t address = bs_program_counter(debugger->machine);
    BS_EACH(const bs_point, point, debugger->points)
        if (!is_finding(debugger) && is_set_at(point, address) && condition_holds(debugger->machine, point)) {
            *why = (bs_halt){.reason = BS_AT_BREAKPOINT, .point = point->number, .line = point->line};
            return true;
        }
    *why = (bs_halt){.reason = BS_AT_STEP};
    return stepped;
}

// The instruction before which the machine must next be looked at.
static uint64_t next_look(const bs_debugger *debugger) {
    const bs_machine *machine = debugger->machine;
    if (debugger->motion == BS_CONTINUE || is_finding(debugger) ||
        (debugger->motion == BS_STEP_FRAME && machine->in_frame))
        return UINT64_MAX;
    return machine->instructions + machine->in_frame;
}

// ---- Forwards ----

static bool go_forwards(bs_debugger *debugger, const bs_input *live) {
    bs_timeline *time = &debugger->time;
    bool was_over = bs_session_is_over(&time->session);
    for (bs_halt why;;) {
        bs_stop stop = bs_advance(time, live, next_look(debugger));
        if (stop == BS_STOP_FAULT || stop == BS_STOP_END)
            return halt(debugger, (bs_halt){.reason = stop == BS_STOP_END ? BS_AT_END : BS_AT_FAULT});
        if (stop == BS_STOP_FRAME && time->wants_input)
            return halt(debugger, (bs_halt){.reason = BS_AT_READ});
        if (stop == BS_STOP_FRAME && !was_over && bs_session_is_over(&time->session)) {
            bs_pause(debugger);
            debugger->halt.reason =
                debugger->halt.reason == BS_AT_PAUSE ? BS_AT_END_OF_INPUT : debugger->halt.reason;
            return false;
        }
        if (stop == BS_STOP_FRAME)
            return true;
        int watchpoint = hit_watchpoint(debugger);
        if (watchpoint)
            return halt(
                debugger,
                (bs_halt){.reason = BS_AT_WATCHPOINT, .point = watchpoint, .accessor = debugger->accessor});
        if (judge(debugger, &why))
            return halt(debugger, why);
    }
}

// ---- Backwards ----

static void look_back(bs_debugger *debugger) {
    bs_halt why;
    int watchpoint = hit_watchpoint(debugger);
    if (watchpoint)
        note_found(
            debugger, debugger->accessed_by - 1,
            (bs_halt){.reason = BS_AT_WATCHPOINT, .point = watchpoint, .accessor = debugger->accessor});
    if (debugger->machine->in_frame && debugger->machine->instructions < debugger->searched_from &&
        judge(debugger, &why))
        note_found(debugger, debugger->machine->instructions, why);
}

static void begin_stretch(bs_debugger *debugger) {
    bs_rewind(&debugger->time, debugger->searched_from - 1);
    connect(debugger);
    debugger->stretch_begins = debugger->machine->instructions;
    debugger->last_line = NULL;
    debugger->last_frame = debugger->machine->statistics.frames - !debugger->machine->in_frame;
    debugger->is_searching = true;
    look_back(debugger);
}

// Back to where the motion began, which need not be before an instruction.
static void return_to_origin(bs_debugger *debugger) {
    bs_timeline *time = &debugger->time;
    bs_seek(time, debugger->origin.instructions - !debugger->origin.in_frame);
    while (bs_is_earlier(&time->now, &debugger->origin))
        bs_advance(time, &(bs_input){0}, UINT64_MAX);
}

// The values that a watchpoint shows are those on either side of the instruction that is about to be undone.
static bool halt_at_found(bs_debugger *debugger) {
    bs_point *point =
        debugger->found.reason == BS_AT_WATCHPOINT ? bs_find_point(debugger, debugger->found.point) : NULL;
    bs_seek(&debugger->time, debugger->found_at);
    if (point) {
        point->value = debugger->found_value;
        look_again(debugger->machine, point);
    }
    return halt(debugger, debugger->found);
}

static bool end_stretch(bs_debugger *debugger) {
    debugger->is_searching = false;
    debugger->searched_from = debugger->stretch_begins;
    if (debugger->has_found)
        return halt_at_found(debugger);
    if (debugger->searched_from > bs_first_instruction(&debugger->time))
        return true;
    if (is_finding(debugger)) {
        return_to_origin(debugger);
        return halt(debugger, (bs_halt){.reason = BS_AT_NOT_FOUND});
    }
    bs_seek(&debugger->time, debugger->searched_from);
    return halt(debugger, (bs_halt){.reason = BS_AT_START_OF_HISTORY});
}

static bool go_backwards(bs_debugger *debugger) {
    const bs_machine *machine = debugger->machine;
    if (!debugger->is_searching)
        begin_stretch(debugger);
    while (bs_is_earlier(&debugger->time.now, &debugger->origin) &&
           !(machine->in_frame && machine->instructions >= debugger->searched_from)) {
        bs_stop stop =
            bs_advance(&debugger->time, &(bs_input){0}, BS_MIN(next_look(debugger), debugger->searched_from));
        look_back(debugger);
        if (stop == BS_STOP_FRAME)
            return true;
    }
    return end_stretch(debugger);
}

// ---- Motions ----

bool bs_begin_motion(bs_debugger *debugger, bs_motion motion, bool backwards, bs_diagnostics *diagnostics) {
    const bs_machine *machine = debugger->machine;
    if (debugger->is_moving)
        return bs_bad_usage(diagnostics, "the program is running. Pause it first.");
    if (!backwards && has_stopped_for_good(machine))
        return bs_bad_usage(diagnostics, "the program has %s, so it can only go backwards.",
                            machine->ended ? "ended" : "faulted");
    if (backwards && machine->instructions <= bs_first_instruction(&debugger->time))
        return bs_bad_usage(diagnostics, "this is the start of the program's history.");
    if (motion == BS_STEP_OUT && !machine->calls.count)
        return bs_bad_usage(diagnostics, "no call is under way.");
    if (!debugger->halt.line && (motion == BS_STEP_INTO || motion == BS_STEP_OVER))
        motion = motion == BS_STEP_INTO ? BS_STEP_INSTRUCTION : BS_STEP_OVER_INSTRUCTION;
    debugger->motion = motion;
    debugger->backwards = backwards;
    debugger->is_moving = true;
    debugger->origin = debugger->time.now;
    debugger->origin_depth = call_depth(machine);
    debugger->last_line = debugger->halt.line;
    debugger->last_address = bs_program_counter(machine);
    debugger->last_depth = debugger->origin_depth;
    debugger->last_frame = machine->statistics.frames;
    debugger->sought_extent = 0;
    debugger->searched_from = machine->instructions;
    debugger->has_found = false;
    debugger->is_searching = false;
    connect(debugger);
    return true;
}

static bool find_write_to(bs_debugger *debugger, uint32_t address, uint32_t extent,
                          bs_diagnostics *diagnostics) {
    if (!bs_begin_motion(debugger, BS_FIND_WRITE, true, diagnostics))
        return false;
    debugger->sought = address;
    debugger->sought_extent = extent;
    return true;
}

bool bs_find_write(bs_debugger *debugger, const char *place, bs_diagnostics *diagnostics) {
    bs_value_of found;
    return bs_evaluate_place(debugger->machine, place, &found, diagnostics) &&
           find_write_to(debugger, found.address, found.extent, diagnostics);
}

bool bs_find_drawing(bs_debugger *debugger, int x, int y, bs_diagnostics *diagnostics) {
    bs_machine *machine = debugger->machine;
    if (x < 0 || y < 0 || x >= machine->screen.width || y >= machine->screen.height)
        return bs_bad_usage(diagnostics, "the screen is %d by %d pixels.", machine->screen.width,
                            machine->screen.height);
    machine->watched_x = x;
    machine->watched_y = y;
    if (!machine->type->pixel_address)
        return bs_begin_motion(debugger, BS_FIND_DRAWING, true, diagnostics);
    uint32_t address = machine->type->pixel_address(machine, x, y);
    if (!address)
        return bs_bad_usage(diagnostics, "in this video mode, no one address holds that pixel.");
    return find_write_to(debugger, address, 1, diagnostics);
}

void bs_restart(bs_debugger *debugger) {
    bs_seek(&debugger->time, bs_first_instruction(&debugger->time));
    if (debugger->machine->in_frame)
        bs_note_edit(&debugger->time);
    halt(debugger, (bs_halt){.reason = BS_AT_ENTRY});
}

bool bs_begin_from_entry(bs_debugger *debugger, bs_diagnostics *diagnostics) {
    debugger->judges_origin = bs_begin_motion(debugger, BS_CONTINUE, false, diagnostics);
    return debugger->judges_origin;
}

bool bs_go_on(bs_debugger *debugger, const bs_input *live) {
    if (!debugger->is_moving)
        return false;
    if (debugger->points_connected != debugger->points_made) // one has been added on the way
        connect(debugger);
    bs_halt why;
    bool halts_at_once = debugger->judges_origin && judge(debugger, &why);
    debugger->judges_origin = false;
    if (halts_at_once)
        return halt(debugger, why);
    return debugger->backwards ? go_backwards(debugger) : go_forwards(debugger, live);
}

void bs_pause(bs_debugger *debugger) {
    bs_machine *machine = debugger->machine;
    if (!debugger->is_moving)
        return;
    if (debugger->backwards)
        bs_seek(&debugger->time, BS_MIN(debugger->searched_from, debugger->origin.instructions - 1));
    else if (!machine->in_frame) // on to the next instruction, if the frame has one
        bs_advance(&debugger->time, &debugger->time.inputs.at[debugger->time.inputs.count - 1].input,
                   machine->instructions);
    halt(debugger, (bs_halt){.reason = bs_has_faulted(machine) ? BS_AT_FAULT
                                       : machine->ended        ? BS_AT_END
                                                               : BS_AT_PAUSE});
}

// ---- Editing ----

bool bs_may_edit(const bs_debugger *debugger, bs_diagnostics *diagnostics) {
    if (debugger->is_moving)
        return bs_bad_usage(diagnostics, "the program is running. Pause it first.");
    return debugger->machine->in_frame ||
           bs_bad_usage(diagnostics,
                        "no instruction is about to run, so nothing can be changed. Step back first.");
}

void bs_edited(bs_debugger *debugger) {
    bs_note_edit(&debugger->time);
    debugger->halt.line = line_of(debugger->machine, bs_level_address(debugger, 0));
}

bool bs_debugger_assign(bs_debugger *debugger, const char *text, bs_diagnostics *diagnostics) {
    if (!bs_may_edit(debugger, diagnostics))
        return false;
    debugger->machine->watchpoint = NULL;
    bool good = bs_assign(debugger->machine, text, diagnostics);
    // One that fails may have stored some of its values.
    if (good)
        bs_edited(debugger);
    else
        bs_seek(&debugger->time, debugger->machine->instructions);
    return good;
}

// ---- Opening ----

bs_debugger *bs_open_debugger(const char *path, const bs_settings *settings, bs_diagnostics *diagnostics) {
    bs_debugger *debugger = bs_alloc(1, sizeof *debugger);
    // A machine takes "headless" to mean that nobody is there to type, or to stop it.
    for (size_t i = 0; i < settings->names.count; i++)
        if (strcmp(settings->names.at[i], "headless") != 0)
            bs_settings_set(&debugger->settings, settings->names.at[i], settings->values.at[i]);
    debugger->path = bs_format("%s", path);
    if (!bs_open_timeline(&debugger->time, debugger->path, &debugger->settings,
                          bs_setting(settings, "headless"), diagnostics)) {
        bs_close_debugger(debugger);
        return NULL;
    }
    debugger->machine = debugger->time.session.machine;
    halt(debugger, (bs_halt){.reason = BS_AT_ENTRY});
    return debugger;
}

void bs_close_debugger(bs_debugger *debugger) {
    if (!debugger)
        return;
    bs_close_timeline(&debugger->time);
    while (debugger->points.count)
        bs_remove_point(debugger, debugger->points.at);
    free(debugger->points.at);
    bs_settings_free(&debugger->settings);
    free(debugger->path);
    free(debugger);
}
