#include "grade/attempt.h"

#include "base/random.h"
#include "base/text.h"
#include "machines/describe.h"
#include "player/presets.h"

#include <inttypes.h>

enum {
    MOST_OUTPUT = 1 << 16, // beyond what the case expects
    MOST_FRAMES = 3600,    // in which to come to an end
    MOST_CRAWLS = 20,      // parts of a frame in which the guest drew or printed all that a part may
};

typedef struct {
    bs_attempt attempt;
    bs_diagnostics diagnostics;
    bs_buffer typing;
    size_t typed, most_output;
    bs_replay replay; // a copy with a place of its own; the steps are the case's
    bs_input input;
    int frames, crawls;
    uint32_t stop_at, least_stack;
} runner;

static void put_character(void *context, uint8_t character) {
    runner *run = context;
    if (run->attempt.output.size <= run->most_output)
        bs_buffer_add(&run->attempt.output, &character, 1);
}

static int get_character(void *context, bool needed) {
    (void)needed;
    runner *run = context;
    return run->typed < run->typing.size ? run->typing.data[run->typed++] : -1;
}

static uint32_t stack_of(const bs_machine *machine) {
    return machine->type->get_register(machine, machine->type->stack_pointer);
}

static bool has_arrived(void *context, uint32_t address) {
    const runner *run = context;
    return address == run->stop_at && stack_of(run->attempt.machine) >= run->least_stack;
}

static bool give_up(runner *run, const char *reason) {
    bs_buffer place = {0};
    bs_add_place(run->attempt.machine, run->attempt.machine->instruction, &place);
    bs_add_failure(run->attempt.verdict, "%s. It was at %s.", reason, bs_buffer_text(&place));
    bs_buffer_free(&place);
    return false;
}

// ---- Running ----

static bool is_timed(const bs_case *asked) {
    return asked->frames || asked->replay.steps.count;
}

static bool is_out_of_time(const runner *run) {
    const bs_case *asked = run->attempt.asked;
    if (asked->frames)
        return run->attempt.machine->statistics.frames >= (uint64_t)asked->frames;
    return is_timed(asked) && !bs_replay_input(&run->replay);
}

static void take_input(runner *run) {
    const bs_input *replayed = bs_replay_input(&run->replay);
    run->input = replayed ? *replayed : (bs_input){0};
    for (int key = 0; key < BS_KEYS; key++)
        run->input.held[key] |= run->attempt.asked->held.held[key];
}

// After a frame, or a part of one.
static bool may_go_on(runner *run) {
    const bs_machine *machine = run->attempt.machine;
    run->crawls += machine->unfinished && machine->seconds * machine->type->hertz < 0.5;
    run->frames += machine->loading || !is_timed(run->attempt.asked);
    if (!machine->loading) {
        bs_replay_advance(&run->replay);
        take_input(run);
    }
    if (run->crawls > MOST_CRAWLS)
        return give_up(run, "It draws, prints or uses files without end");
    return run->frames < MOST_FRAMES || give_up(run, "It is still running after a minute of its own time");
}

// True if it stops properly: at the program's or the case's end; or at `run->stop_at`, if `unreached` says
// what is wrong with ending sooner.
static bool advance(runner *run, const char *unreached) {
    bool to_place = unreached != NULL;
    bs_machine *machine = run->attempt.machine;
    const bs_case *asked = run->attempt.asked;
    machine->breakpoint = to_place ? has_arrived : NULL;
    machine->breakpoint_context = run;
    for (;;) {
        bs_stop stop = bs_run(machine, &run->input, (uint64_t)asked->limit, &run->diagnostics);
        if (run->attempt.output.size > run->most_output)
            return give_up(run, "It prints far more than the case expects");
        if (stop == BS_STOP_FAULT)
            return false;
        if (stop == BS_STOP_BREAKPOINT)
            return true;
        if (stop == BS_STOP_STEP) {
            char *reason = bs_format("It is still running after %" PRId64 " instructions", asked->limit);
            give_up(run, reason);
            free(reason);
            return false;
        }
        if (stop == BS_STOP_FRAME && !may_go_on(run))
            return false;
        if (stop == BS_STOP_END || is_out_of_time(run))
            return !to_place || give_up(run, unreached);
    }
}

static bool find_place(runner *run, const char *word, uint32_t *address) {
    bs_value_of place;
    bool found = bs_evaluate_place(run->attempt.machine, bs_setting(&run->attempt.asked->lines, word), &place,
                                   &run->diagnostics);
    *address = place.address;
    return found;
}

static bool run_to(runner *run, const char *word) {
    run->least_stack = 0;
    return find_place(run, word, &run->stop_at) &&
           advance(run, "It ended before it came to where the case goes on");
}

// ---- Setting up ----

// As in "d2-d7/a2-a6". Gives a bit for each.
static uint32_t registers_in(runner *run, char *list) {
    const bs_machine *machine = run->attempt.machine;
    uint32_t registers = 0;
    for (char *range; (range = bs_next_word(&list, " \t,/"));) {
        const char *first_name = bs_next_word(&range, "-");
        const char *last_name = bs_next_word(&range, "-");
        int first = first_name ? bs_register_named(machine, first_name) : -1;
        int last = last_name ? bs_register_named(machine, last_name) : first;
        if (first < 0 || last < first || last >= BS_MOST_REGISTERS)
            bs_report(&run->diagnostics, BS_BAD_USAGE,
                      "preserve: \"%s%s%s\" names no registers of this machine.",
                      first_name ? first_name : "", last_name ? "-" : "", last_name ? last_name : "");
        for (int number = first; number >= 0 && number <= last && number < BS_MOST_REGISTERS; number++)
            registers |= 1u << number;
    }
    return registers;
}

// A register that happened to hold 0 could be "preserved" by clearing it, so a routine meets noise.
static void choose_preserved(runner *run, bool with_noise) {
    bs_machine *machine = run->attempt.machine;
    const bs_machine_type *type = machine->type;
    bs_strings lists = bs_setting_values(&run->attempt.asked->lines, "preserve");
    BS_EACH(char *, list, lists)
        run->attempt.preserved |= registers_in(run, *list);
    bs_strings_free(&lists);
    bs_random random = {1};
    for (int number = 0; with_noise && type->registers[number].name; number++) {
        const bs_register *each = &type->registers[number];
        bool is_general =
            !each->flags && !each->unlisted && each->bits >= 16 && number != type->stack_pointer;
        if (is_general && run->attempt.preserved >> number & 1)
            type->set_register(machine, number, (uint32_t)bs_random_next(&random) >> (32 - each->bits));
    }
}

// An address takes as many bytes as the machine's pointers do.
static int usual_size(const bs_machine_type *type, const char *text) {
    if (*text != '&')
        return type->word_bytes;
    return type->address_digits > 4 && !type->has_banks ? 4 : 2;
}

static bool push_argument(runner *run, const char *text) {
    bs_machine *machine = run->attempt.machine;
    bs_value_of value;
    if (!bs_evaluate(machine, text, &value, &run->diagnostics))
        return false;
    int size = value.size ? value.size : usual_size(machine->type, text);
    int64_t range = INT64_C(1) << 8 * size;
    if (value.value >= range || value.value < -range / 2)
        return bs_bad_usage(&run->diagnostics,
                            "push %s: it does not fit in %d bits. Give it a size, as in (%s).l.", text,
                            8 * size, text);
    bs_push(machine, size, (uint32_t)value.value);
    return true;
}

static bool push_arguments(runner *run) {
    bs_strings values = bs_setting_values(&run->attempt.asked->lines, "push");
    bool good = true;
    BS_EACH(char *, text, values)
        good = good && push_argument(run, *text);
    bs_strings_free(&values);
    return good;
}

static bool set_up(runner *run, bool calls) {
    bs_machine *machine = run->attempt.machine;
    choose_preserved(run, calls);
    if (run->diagnostics.status != BS_OK ||
        !bs_apply_presets(machine, &run->attempt.asked->lines, &run->diagnostics) || !push_arguments(run))
        return false;
    for (int number = 0; number < BS_MOST_REGISTERS && machine->type->registers[number].name; number++)
        run->attempt.before[number] = machine->type->get_register(machine, number);
    return true;
}

// The routine returns to where the program stood, which is known to hold code.
static bool call(runner *run) {
    bs_machine *machine = run->attempt.machine;
    uint32_t routine;
    if (!find_place(run, "call", &routine))
        return false;
    run->stop_at = bs_program_counter(machine);
    run->least_stack = stack_of(machine);
    bs_call_routine(machine, routine);
    return advance(run, "It ended before the routine returned");
}

static bool play(runner *run) {
    bs_machine *machine = run->attempt.machine;
    const bs_case *asked = run->attempt.asked;
    bool calls = bs_setting(&asked->lines, "call");
    bool stops = bs_setting(&asked->lines, "until");
    if (!calls && !stops && !is_timed(asked) && !machine->type->can_end)
        return bs_bad_usage(
            &run->diagnostics,
            "a program for this machine never ends. Give the case call, until, frames or replay.");
    if ((bs_setting(&asked->lines, "start") && !run_to(run, "start")) || !set_up(run, calls))
        return false;
    uint64_t cycles = bs_cycles(machine);
    uint64_t instructions = machine->instructions;
    bool ended = calls ? call(run) : stops ? run_to(run, "until") : advance(run, NULL);
    run->attempt.verdict->cycles = (int64_t)(bs_cycles(machine) - cycles);
    run->attempt.verdict->instructions = (int64_t)(machine->instructions - instructions);
    return ended;
}

static size_t add_lines(const bs_case *asked, const char *word, bs_buffer *text) {
    bs_strings lines = bs_setting_values(&asked->lines, word);
    BS_EACH(char *, line, lines)
        bs_buffer_printf(text, "%s\n", *line);
    bs_strings_free(&lines);
    return text->size;
}

void bs_run_case(const bs_case *asked, bs_machine *machine, bs_verdict *verdict) {
    runner run = {.attempt = {.asked = asked, .machine = machine, .verdict = verdict},
                  .replay = asked->replay};
    bs_buffer expected = {0};
    run.most_output = MOST_OUTPUT + 2 * add_lines(asked, "prints", &expected);
    bs_buffer_free(&expected);
    add_lines(asked, "type", &run.typing);
    take_input(&run);
    machine->terminal = (bs_terminal){.put = put_character, .get = get_character, .context = &run};

    if (play(&run))
        bs_check_expectations(&run.attempt);
    if (run.diagnostics.error)
        bs_add_failure(verdict, "%s", run.diagnostics.error);
    if (machine->has_saved && !bs_setting(&asked->lines, "writes-files"))
        bs_add_failure(
            verdict, "It writes or deletes a file, which the case does not allow. No real file was touched.");

    machine->terminal = (bs_terminal){0};
    machine->breakpoint = NULL;
    bs_buffer_free(&run.attempt.output);
    bs_buffer_free(&run.typing);
    bs_diagnostics_free(&run.diagnostics);
}
