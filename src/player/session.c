#include "player/session.h"

#include "art/wav.h"
#include "base/text.h"
#include "project/outputs.h"
#include "report/run.h"

enum { MOST_OUTPUT = 16 << 20 };

const bs_option bs_session_options[] = {
    {"headless", NULL, "run as fast as possible, with no window"},
    {"frames", "N", "stop after N frames"},
    {"input", "REPLAY", "play recorded input; its end ends the run"},
    {"record-input", "REPLAY", "record the input"},
    {"rate", "HZ", "a program with no marks means to run at this rate, such as 30"},
    {"screenshot", "PNG", "write the last frame"},
    {"record", "GIF", "write the run as an animation"},
    {"wav", "WAV", "write the sound"},
    {"json", "FILE", "write the run's figures"},
    {"trace", "FILE", "list each instruction, with symbols and registers"},
    {"from", "N", "start --record, --wav and --trace at frame N"},
    {"symbols", "FILE", "labels for --trace and faults (IMAGE.sym or IMAGE.elf)"},
    {"set", "PLACE=VALUE", "first set a register or memory: d0=5, table.w=1,2,3", BS_REPEATED},
    {"load", "FILE[@PLACE]", "first load S-records, or any file's bytes at a place", BS_REPEATED},
    {"set-at", "PLACE", "do --load and --set when the program first gets there"},
    {"registers", NULL, "print the registers and the cycles at the end"},
    {"memory", "PLACE[:N]", "print N values of memory at the end, as in table.w:8", BS_REPEATED},
    {"warn-unwritten", NULL, "warn of reading memory that was never written"},
    {"gdb", "PORT", "wait for gdb on that port of this computer (GBA and 68000)"},
    {"quiet", NULL, "print no summary"},
    {"keys", "A=B,...", "let your key A stand for the key B", BS_LIST},
    {"read-only", NULL, "let nothing that the guest saves reach a file"},
    {"scale", "N", "open the window N times the screen's size"},
    {"fullscreen", NULL, "start on the whole screen"},
    {"overlay", NULL, "start with each frame's cost on show"},
    {0},
};

static const char *const output_options[] = {"record-input", "screenshot", "record", "wav",
                                             "json",         "trace",      "report"};

static bool read_keys(bs_session *session) {
    for (int key = 0; key < BS_KEYS; key++)
        session->keys[key] = key;
    const char *given = bs_setting(session->settings, "keys");
    char *list = bs_format("%s", given ? given : ""), *rest = list;
    bool good = true;
    for (char *pair; good && (pair = bs_next_word(&rest, ", "));) {
        const char *from = bs_next_word(&pair, "="), *to = bs_next_word(&pair, "=");
        good = to && bs_key_named(from) >= 0 && bs_key_named(to) >= 0;
        if (good)
            session->keys[bs_key_named(from)] = bs_key_named(to);
    }
    free(list);
    return good || bs_bad_usage(session->diagnostics,
                                "--keys takes pairs such as up=shift,space=control, not \"%s\".", given);
}

// Before the run, so that a long one is not lost.
static bool check_outputs(const bs_session *session) {
    const bs_settings *settings = session->settings;
    bs_files files = {0};
    bs_strings inputs = {0};
    bs_add_once(&inputs, session->path);
    bs_add_loaded_paths(settings, &inputs);
    BS_EACH(char *, path, session->machine->symbols.source.files)
        bs_add_once(&inputs, *path);
    BS_EACH(char *, path, session->files.read)
        bs_add_once(&inputs, *path);
    for (size_t i = 0; i < BS_COUNT(output_options); i++)
        if (bs_setting(settings, output_options[i]))
            bs_files_add(&files, bs_setting(settings, output_options[i]));
    bool good = bs_check_outputs(&files, settings, &inputs, session->diagnostics);
    bs_files_free(&files);
    bs_strings_free(&inputs);
    return good;
}

// Whatever is read on the way is noted, however it was named or found.
static bool read_inputs(bs_session *session) {
    const bs_settings *settings = session->settings;
    bs_diagnostics *diagnostics = session->diagnostics;
    const char *replay = bs_setting(settings, "input");
    bs_file_log *outer = diagnostics->files;
    diagnostics->files = outer ? outer : &session->files;
    if (!replay || bs_read_replay(replay, &session->replay, diagnostics))
        session->machine = bs_open_machine(session->path, settings,
                                           replay || bs_setting(settings, "read-only"), diagnostics);
    diagnostics->files = outer;
    return session->machine;
}

static void put_character(void *context, uint8_t character) {
    bs_session *session = context;
    if (session->output.size < MOST_OUTPUT)
        bs_buffer_add(&session->output, &character, 1);
    session->in_line = character != '\n';
    if (session->terminal.put)
        session->terminal.put(session->terminal.context, character);
}

static int get_character(void *context, bool needed) {
    const bs_session *session = context;
    return session->terminal.get(session->terminal.context, needed);
}

void bs_session_use_terminal(bs_session *session, bs_terminal terminal) {
    session->terminal = terminal;
    session->machine->terminal =
        (bs_terminal){.put = put_character, .get = terminal.get ? get_character : NULL, .context = session};
}

static bool is_at_presets(void *context, uint32_t address) {
    return address == ((bs_session *)context)->presets_at;
}

static bool prepare_machine(bs_session *session) {
    bs_machine *machine = session->machine;
    const char *at = bs_setting(session->settings, "set-at");
    bs_session_use_terminal(session, (bs_terminal){0});
    if (bs_setting(session->settings, "warn-unwritten"))
        session->blank_watch = bs_watch_blank_reads(machine);
    if (!bs_check_shown_memory(machine, session->settings, session->diagnostics))
        return false;
    if (!at)
        return bs_apply_presets(machine, session->settings, session->diagnostics);
    bs_value_of place;
    if (!bs_evaluate_place(machine, at, &place, session->diagnostics))
        return false;
    session->presets_at = place.address;
    machine->breakpoint = is_at_presets;
    machine->breakpoint_context = session;
    return true;
}

bool bs_session_open(bs_session *session, const char *path, const bs_settings *settings,
                     bs_diagnostics *diagnostics) {
    const char *trace = bs_setting(settings, "trace");
    *session = (bs_session){.path = path,
                            .settings = settings,
                            .diagnostics = diagnostics,
                            .replaying = bs_setting(settings, "input"),
                            .keeps_sound = bs_setting(settings, "wav")};
    if (!bs_setting_number(settings, "frames", 1, INT32_MAX, &session->frames, diagnostics) ||
        !bs_setting_number(settings, "from", 0, INT32_MAX, &session->from, diagnostics) ||
        !read_keys(session) || !read_inputs(session) || !check_outputs(session) || !prepare_machine(session))
        return false;
    if (bs_setting(settings, "record"))
        session->film = bs_film_new();
    return !trace || bs_stream_open(&session->trace, trace, diagnostics);
}

// A guest that never stops loading must not keep a replay waiting for ever.
enum { LONGEST_LOAD = 3600 };

bool bs_session_is_over(const bs_session *session) {
    const bs_machine *machine = session->machine;
    if (session->diagnostics->status != BS_OK || machine->ended)
        return true;
    if (session->frames)
        return machine->statistics.frames >= (uint64_t)session->frames;
    return session->replaying && !bs_replay_input(&session->replay);
}

static void write_trace(void *stream, const char *line) {
    bs_stream_line(stream, line);
}

bs_input bs_session_input(bs_session *session, const bs_input *live) {
    bs_machine *machine = session->machine;
    const bs_input *replayed = bs_replay_input(&session->replay);
    bs_input input = replayed ? *replayed : (bs_input){0};
    for (int key = 0; key < BS_KEYS && !replayed; key++)
        input.held[session->keys[key]] |= live->held[key];
    if (!replayed && machine->type->has_mouse) {
        input.mouse_x = live->mouse_x;
        input.mouse_y = live->mouse_y;
    }
    // Frames of loading are not recorded, so the input must stay as it was in the first of them.
    if (machine->loading && session->frames_loading <= LONGEST_LOAD)
        input = session->held;
    session->held = input;
    session->keeping = machine->statistics.frames >= (uint64_t)session->from;
    machine->trace = session->keeping && session->trace.file ? write_trace : NULL;
    machine->trace_context = &session->trace;
    return input;
}

void bs_session_step(bs_session *session, const bs_input *live) {
    bs_machine *machine = session->machine;
    bs_input input = bs_session_input(session, live);
    while (bs_run(machine, &input, UINT64_MAX, session->diagnostics) == BS_STOP_BREAKPOINT) {
        machine->breakpoint = NULL;
        bs_apply_presets(machine, session->settings, session->diagnostics);
    }
    bs_session_end_frame(session);
}

void bs_session_end_frame(bs_session *session) {
    const bs_machine *machine = session->machine;
    bool keeping = session->keeping;
    session->frames_loading = machine->loading ? session->frames_loading + 1 : 0;
    if (!machine->loading || (session->frames_loading > LONGEST_LOAD && !machine->unfinished)) {
        bs_replay_advance(&session->replay);
        bs_replay_add(&session->recorded, &session->held);
    }
    if (keeping && session->film)
        bs_film_add(session->film, &machine->screen, machine->seconds);
    for (size_t i = 0; keeping && i < machine->sound.count && session->keeps_sound; i++)
        *BS_APPEND(session->sound) = machine->sound.at[i];
}

static bs_buffer *output_for(const bs_session *session, const char *option, bs_files *files) {
    const char *path = bs_setting(session->settings, option);
    return path ? bs_files_add(files, path) : NULL;
}

static const char *reason_for_end(const bs_session *session) {
    const bs_machine *machine = session->machine;
    if (bs_has_faulted(machine))
        return machine->fault_status == BS_CHECK_FAILED ? "limit" : "fault";
    if (machine->ended)
        return "end";
    if (!bs_session_is_over(session))
        return "quit";
    return session->frames ? "frames" : "input";
}

void bs_session_save(bs_session *session) {
    const bs_machine *machine = session->machine;
    bs_files files = {0};
    bs_buffer *out;
    if (machine->breakpoint == is_at_presets)
        bs_warn(session->diagnostics, "--set-at: the program never got to %s, so nothing was set.",
                bs_setting(session->settings, "set-at"));
    if ((out = output_for(session, "record-input", &files)))
        bs_write_replay(&session->recorded, out);
    if ((out = output_for(session, "screenshot", &files)))
        bs_encode_png(&machine->screen, out);
    if ((out = output_for(session, "record", &files))) {
        if (machine->statistics.frames <= (uint64_t)session->from)
            bs_film_add(session->film, &machine->screen, machine->seconds);
        bs_film_encode(session->film, out);
    }
    if ((out = output_for(session, "wav", &files)))
        bs_encode_wav(session->sound.at, session->sound.count, BS_SAMPLE_RATE, out);
    if ((out = output_for(session, "json", &files)))
        bs_report_run_json(&(bs_run_end){.machine = machine,
                                         .settings = session->settings,
                                         .output = &session->output,
                                         .reason = reason_for_end(session)},
                           out);
    bs_files_write(&files, session->diagnostics);
    bs_files_free(&files);
    bs_stream_close(&session->trace, session->diagnostics);
}

void bs_session_free(bs_session *session) {
    bs_close_machine(session->machine);
    bs_film_free(session->film);
    bs_blank_watch_free(session->blank_watch);
    bs_buffer_free(&session->output);
    bs_file_log_free(&session->files);
    free(session->replay.steps.at);
    free(session->recorded.steps.at);
    free(session->sound.at);
}
