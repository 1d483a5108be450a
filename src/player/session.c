#include "player/session.h"

#include "art/wav.h"
#include "base/text.h"
#include "report/run.h"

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
    {"keys", "A=B,...", "let your key A stand for the key B", BS_LIST},
    {"read-only", NULL, "let nothing that the guest saves reach a file"},
    {"scale", "N", "open the window N times the screen's size"},
    {"fullscreen", NULL, "start on the whole screen"},
    {"overlay", NULL, "start with each frame's cost on show"},
    {0},
};

static const char *const output_options[] = {"record-input", "screenshot", "record", "wav", "json", "trace"};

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

static bool check_outputs(const bs_session *session) {
    const char *replay = bs_setting(session->settings, "input");
    for (size_t i = 0; i < BS_COUNT(output_options); i++) {
        const char *path = bs_setting(session->settings, output_options[i]);
        if (path && (bs_same_file(path, session->path) || (replay && bs_same_file(path, replay))))
            return bs_bad_usage(session->diagnostics,
                                "%s: is an input, and would be overwritten. Name another output.", path);
        if (path && !bs_check_writable(path, session->diagnostics))
            return false;
    }
    return true;
}

bool bs_session_open(bs_session *session, const char *path, const bs_settings *settings,
                     bs_diagnostics *diagnostics) {
    const char *replay = bs_setting(settings, "input"), *trace = bs_setting(settings, "trace");
    *session =
        (bs_session){path, settings, diagnostics, .replaying = replay != NULL, bs_setting(settings, "wav")};
    if (!bs_setting_number(settings, "frames", 1, INT32_MAX, &session->frames, diagnostics) ||
        !bs_setting_number(settings, "from", 0, INT32_MAX, &session->from, diagnostics) ||
        !read_keys(session) || !check_outputs(session) ||
        (replay && !bs_read_replay(replay, &session->replay, diagnostics)))
        return false;
    session->machine =
        bs_open_machine(path, settings, session->replaying || bs_setting(settings, "read-only"), diagnostics);
    if (!session->machine)
        return false;
    if (bs_setting(settings, "headless") && !replay && !session->frames && !session->machine->type->can_end)
        return bs_bad_usage(diagnostics, "a headless run needs an end. Give --frames or --input.");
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

void bs_session_step(bs_session *session, const bs_input *live) {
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
    bool keeping = machine->statistics.frames >= (uint64_t)session->from;
    machine->trace = keeping && session->trace.file ? write_trace : NULL;
    machine->trace_context = &session->trace;

    bs_run_frame(machine, &input, session->diagnostics);

    session->frames_loading = machine->loading ? session->frames_loading + 1 : 0;
    if (!machine->loading || (session->frames_loading > LONGEST_LOAD && !machine->unfinished)) {
        bs_replay_advance(&session->replay);
        bs_replay_add(&session->recorded, &input);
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

void bs_session_save(bs_session *session) {
    const bs_machine *machine = session->machine;
    bs_files files = {0};
    bs_buffer *out;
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
        bs_report_run_json(machine, out);
    bs_files_write(&files, session->diagnostics);
    bs_files_free(&files);
    bs_stream_close(&session->trace, session->diagnostics);
}

void bs_session_free(bs_session *session) {
    bs_close_machine(session->machine);
    bs_film_free(session->film);
    free(session->replay.steps.at);
    free(session->recorded.steps.at);
    free(session->sound.at);
}
