#include "debug/timeline.h"

enum { MOST_LOG_BYTES = 16 << 20, MOST_OUTPUT = 16 << 20 };

// ---- Input and output ----

static void put_character(void *context, uint8_t character) {
    bs_timeline *time = context;
    if (!time->is_repeating && time->output.size < MOST_OUTPUT)
        bs_buffer_add(&time->output, &character, 1);
}

// Both logs begin each entry with its time, in order. Gives how many entries are no later than `when`.
static size_t entries_up_to(const void *entries, size_t count, size_t size, uint64_t when) {
    size_t before = 0;
    while (before < count) {
        size_t middle = (before + count) / 2;
        uint64_t found;
        memcpy(&found, (const char *)entries + middle * size, sizeof found);
        if (found <= when)
            before = middle + 1;
        else
            count = middle;
    }
    return before;
}

#define ENTRIES_UP_TO(log, when) entries_up_to((log).at, (log).count, sizeof *(log).at, when)

static int get_character(void *context, bool needed) {
    bs_timeline *time = context;
    time->now.reads++;
    if (time->is_repeating) {
        size_t count = ENTRIES_UP_TO(time->characters, time->now.reads);
        const bs_logged_character *logged = count ? &time->characters.at[count - 1] : NULL;
        return logged && logged->read == time->now.reads ? logged->character : -1;
    }
    if (time->typed_taken == time->typed.size) {
        time->wants_input |= needed;
        return -1;
    }
    uint8_t character = time->typed.data[time->typed_taken++];
    *BS_APPEND(time->characters) = (bs_logged_character){.read = time->now.reads, .character = character};
    return character;
}

static bool is_same_input(const bs_input *a, const bs_input *b) {
    return memcmp(a->held, b->held, sizeof a->held) == 0 && a->mouse_x == b->mouse_x &&
           a->mouse_y == b->mouse_y;
}

static bs_input begin_frame(bs_timeline *time, const bs_input *live) {
    time->now.frames++;
    time->wants_input = false;
    size_t count = time->inputs.count;
    if (!time->is_repeating && (!count || !is_same_input(&time->inputs.at[count - 1].input, live)))
        *BS_APPEND(time->inputs) = (bs_logged_input){.frame = time->now.frames, .input = *live};
    return bs_session_input(&time->session,
                            &time->inputs.at[ENTRIES_UP_TO(time->inputs, time->now.frames) - 1].input);
}

static size_t log_bytes(const bs_timeline *time) {
    return time->inputs.count * sizeof *time->inputs.at +
           time->characters.count * sizeof *time->characters.at;
}

// The logs cannot be thinned, so once they are too long the oldest past is forgotten.
static void limit_logs(bs_timeline *time) {
    while (log_bytes(time) > MOST_LOG_BYTES && time->checkpoints.kept.count > 2) {
        bs_drop_checkpoint(&time->checkpoints, 0);
        const bs_moment *first = &time->checkpoints.kept.at->moment;
        size_t inputs = ENTRIES_UP_TO(time->inputs, first->frames) - 1,
               characters = ENTRIES_UP_TO(time->characters, first->reads);
        time->inputs.count -= inputs;
        memmove(time->inputs.at, time->inputs.at + inputs, time->inputs.count * sizeof *time->inputs.at);
        time->characters.count -= characters;
        if (characters)
            memmove(time->characters.at, time->characters.at + characters,
                    time->characters.count * sizeof *time->characters.at);
    }
}

// ---- Moving ----

static void note_moment(bs_timeline *time) {
    const bs_session *session = &time->session;
    time->now.instructions = session->machine->instructions;
    time->now.in_frame = session->machine->in_frame;
    time->now.replay_step = session->replay.step;
    time->now.replay_frame = session->replay.frame;
    time->now.frames_loading = session->frames_loading;
    time->now.held = session->held;
}

static void load(bs_timeline *time, size_t index) {
    bs_session *session = &time->session;
    bs_load_checkpoint(&time->checkpoints, index, session->machine);
    time->now = time->checkpoints.kept.at[index].moment;
    session->replay.step = time->now.replay_step;
    session->replay.frame = time->now.replay_frame;
    session->frames_loading = time->now.frames_loading;
    session->held = time->now.held;
    free(time->notes.error);
    time->notes.error = NULL;
    time->notes.status = BS_OK;
    time->wants_input = false;
}

// Its index, or the count of checkpoints.
static size_t next_edit(const bs_timeline *time) {
    const bs_checkpoints *all = &time->checkpoints;
    size_t index = 0;
    while (index < all->kept.count &&
           !(all->kept.at[index].is_edit && bs_is_earlier(&time->now, &all->kept.at[index].moment)))
        index++;
    return index;
}

bs_stop bs_advance(bs_timeline *time, const bs_input *live, uint64_t until) {
    bs_machine *machine = time->session.machine;
    time->is_repeating = bs_is_earlier(&time->now, &time->frontier);
    machine->read_only = time->read_only || time->is_repeating;
    size_t edit = time->is_repeating ? next_edit(time) : SIZE_MAX;
    const bs_moment *edited =
        edit < time->checkpoints.kept.count ? &time->checkpoints.kept.at[edit].moment : NULL;
    if (edited)
        until = BS_MIN(until, edited->instructions);
    if (time->is_repeating && time->frontier.in_frame)
        until = BS_MIN(until, time->frontier.instructions);

    bs_input input = machine->in_frame ? time->now.held : begin_frame(time, live);
    bs_stop stop = bs_run(machine, &input, until, &time->notes);
    if (!machine->in_frame) {
        bs_session_end_frame(&time->session);
        time->session.recorded.steps.count = 0;
    }
    note_moment(time);
    if (edited && !bs_is_earlier(&time->now, edited))
        load(time, edit);
    if (!time->is_repeating)
        time->frontier = time->now;
    if (stop == BS_STOP_FRAME) {
        bs_offer_checkpoint(&time->checkpoints, machine, &time->now, false);
        if (!time->is_repeating)
            limit_logs(time);
    }
    return stop;
}

void bs_rewind(bs_timeline *time, uint64_t instruction) {
    size_t index = time->checkpoints.kept.count - 1;
    while (index && time->checkpoints.kept.at[index].moment.instructions > instruction)
        index--;
    load(time, index);
}

void bs_seek(bs_timeline *time, uint64_t instruction) {
    bs_machine *machine = time->session.machine;
    machine->breakpoint = NULL;
    machine->watchpoint = NULL;
    machine->drawn = NULL;
    bs_rewind(time, instruction);
    while (machine->instructions < instruction || !machine->in_frame)
        if (!bs_is_earlier(&time->now, &time->frontier) ||
            bs_advance(time, &(bs_input){0}, instruction) > BS_STOP_FRAME)
            break;
}

void bs_note_edit(bs_timeline *time) {
    bs_checkpoints *all = &time->checkpoints;
    while (bs_is_earlier(&time->now, &all->kept.at[all->kept.count - 1].moment))
        bs_drop_checkpoint(all, all->kept.count - 1);
    time->inputs.count = ENTRIES_UP_TO(time->inputs, time->now.frames);
    time->characters.count = ENTRIES_UP_TO(time->characters, time->now.reads);
    time->frontier = time->now;
    bs_offer_checkpoint(all, time->session.machine, &time->now, true);
}

uint64_t bs_first_instruction(const bs_timeline *time) {
    return time->checkpoints.kept.at->moment.instructions;
}

size_t bs_history_bytes(const bs_timeline *time) {
    return time->checkpoints.bytes + time->checkpoints.scratch.capacity + log_bytes(time);
}

// ---- Opening ----

void bs_use_typed_input(bs_timeline *time) {
    if (!time->session.replaying)
        time->session.machine->terminal.get = get_character;
}

bool bs_open_timeline(bs_timeline *time, const char *path, const bs_settings *settings, bool has_terminal,
                      bs_diagnostics *diagnostics) {
    *time = (bs_timeline){0};
    if (!bs_session_open(&time->session, path, settings, diagnostics))
        return false;
    bs_machine *machine = time->session.machine;
    time->session.diagnostics = &time->notes;
    time->read_only = machine->read_only;
    machine->terminal = (bs_terminal){.put = put_character, .context = time};
    if (has_terminal)
        bs_use_typed_input(time);
    bs_advance(time, &(bs_input){0}, 0);
    if (bs_has_faulted(machine))
        return bs_bad_input(diagnostics, "%s", time->notes.error);
    bs_offer_checkpoint(&time->checkpoints, machine, &time->now, false);
    return true;
}

void bs_close_timeline(bs_timeline *time) {
    // A file that is still open must be left as the guest last had it, and not as it was in the past.
    if (time->checkpoints.kept.count && bs_is_earlier(&time->now, &time->frontier) && !time->read_only)
        bs_seek(time, UINT64_MAX);
    if (time->checkpoints.kept.count)
        time->session.machine->read_only = time->read_only;
    bs_session_free(&time->session);
    bs_checkpoints_free(&time->checkpoints);
    bs_diagnostics_free(&time->notes);
    bs_buffer_free(&time->output);
    bs_buffer_free(&time->typed);
    free(time->inputs.at);
    free(time->characters.at);
}
