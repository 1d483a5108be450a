// Plays an image for a page. A worker that never returns hears no keys, so here the page keeps the time: it
// asks for so many of the guest's seconds, and gets the last picture of them.
#include "ask.h"
#include "base/system.h"
#include "cli/cli.h"
#include "player/session.h"
#include "player/sound_feed.h"
#include "targets/toolchain.h"
#include "web.h"

#define LONGEST_CALL 0.05 // seconds; on a slow computer the guest slows down, and still hears its keys

static struct {
    bs_settings settings;
    bs_strings operands;
    bs_diagnostics diagnostics;
    bs_session session;
    bs_sound_feed feed;
    bs_input tapped;          // since a frame last began
    bs_buffer sound, printed; // during the latest call
} player;

// Moves what has been said since the last call. The session keeps its status.
static void pass_on_messages(bs_diagnostics *diagnostics) {
    bs_diagnostics_free(diagnostics);
    *diagnostics = player.diagnostics;
    player.diagnostics = (bs_diagnostics){.status = diagnostics->status};
}

static void forget_run(void) {
    bs_session_free(&player.session);
    bs_settings_free(&player.settings);
    bs_strings_free(&player.operands);
    bs_diagnostics_free(&player.diagnostics);
    bs_buffer_free(&player.sound);
    bs_buffer_free(&player.printed);
    free(player.feed.out.at);
    memset(&player, 0, sizeof player);
}

static void put_character(void *context, uint8_t character) {
    bs_buffer_add(context, &character, 1);
}

// {words}: those of `blitsmith run`.
static json_t *open_run(const json_t *arguments, bs_diagnostics *diagnostics) {
    forget_run();
    bs_strings words = {0};
    bs_web_add_words(json_object_get(arguments, "words"), &words);
    bool good =
        cli_parse(&cli_run, &words, &player.settings, &player.operands, &player.diagnostics) &&
        (player.operands.count == 1 || bs_bad_usage(&player.diagnostics, "name one image to run.")) &&
        bs_session_open(&player.session, player.operands.at[0], &player.settings, &player.diagnostics);
    bs_strings_free(&words);
    pass_on_messages(diagnostics);
    if (!good) {
        forget_run();
        return NULL;
    }
    const bs_machine *machine = player.session.machine;
    bs_session_use_terminal(&player.session, (bs_terminal){.put = put_character, .context = &player.printed});
    return json_pack("{ss ss si sb}", "machine", machine->type->name, "unit", machine->type->unit, "hertz",
                     machine->type->hertz, "hasMouse", machine->type->has_mouse);
}

bs_input bs_web_input(const json_t *given) {
    bs_input input = {.mouse_x = (int)json_integer_value(json_object_get(given, "x")),
                      .mouse_y = (int)json_integer_value(json_object_get(given, "y"))};
    const json_t *held = json_object_get(given, "held");
    for (size_t i = 0; i < json_array_size(held); i++) {
        int key = bs_key_named(json_string_value(json_array_get(held, i)));
        if (key >= 0)
            input.held[key] = true;
    }
    return input;
}

// `queued` is how many samples the page has yet to play; SIZE_MAX if it plays none.
static void run_frame(bs_input input, size_t queued) {
    const bs_machine *machine = player.session.machine;
    for (int key = 0; key < BS_KEYS; key++) {
        input.held[key] |= player.tapped.held[key];
        player.tapped.held[key] = machine->unfinished && input.held[key] && !player.session.held.held[key];
    }
    bs_session_step(&player.session, &input);
    bs_feed_sound(&player.feed, machine->sound.at, machine->sound.count, queued);
    if (player.feed.out.count)
        bs_buffer_add(&player.sound, player.feed.out.at, player.feed.out.count * sizeof(int16_t));
}

static bool has_run(bs_diagnostics *diagnostics) {
    return player.session.machine || bs_bad_usage(diagnostics, "nothing is running.");
}

// {seconds, input: {held, x, y}, queued}. It runs at least one frame.
static json_t *advance_run(const json_t *arguments, bs_diagnostics *diagnostics) {
    if (!has_run(diagnostics))
        return NULL;
    const bs_machine *machine = player.session.machine;
    const bs_input input = bs_web_input(json_object_get(arguments, "input"));
    const json_t *queued = json_object_get(arguments, "queued");
    double wanted = json_number_value(json_object_get(arguments, "seconds"));
    double deadline = bs_seconds() + LONGEST_CALL;
    double seconds = 0;
    json_t *shares = json_array();
    player.sound.size = 0;
    player.printed.size = 0;
    while (!bs_session_is_over(&player.session)) {
        size_t samples = (size_t)json_integer_value(queued) + player.sound.size / sizeof(int16_t);
        run_frame(input, json_is_integer(queued) ? samples : SIZE_MAX);
        seconds += machine->seconds;
        double share =
            machine->loading || machine->budget <= 0 ? 0 : machine->statistics.last_work / machine->budget;
        json_array_append_new(shares, json_real(share));
        if (seconds >= wanted || bs_seconds() > deadline)
            break;
    }
    pass_on_messages(diagnostics);
    const bs_statistics *figures = &machine->statistics;
    return json_pack("{so so so sf so sf sf sI sI sb}", "picture", bs_web_picture(&machine->screen, true),
                     "sound", bs_js_bytes(player.sound.data, player.sound.size), "printed",
                     bs_js_bytes(player.printed.data, player.printed.size), "seconds", seconds, "shares",
                     shares, "work", figures->last_work, "budget", machine->budget, "frames",
                     (json_int_t)figures->frames, "lateFrames", (json_int_t)figures->late_frames, "isOver",
                     bs_session_is_over(&player.session));
}

// The input so far, as a replay.
static json_t *recorded_input(const json_t *arguments, bs_diagnostics *diagnostics) {
    (void)arguments;
    if (!has_run(diagnostics))
        return NULL;
    bs_buffer replay = {0};
    bs_write_replay(&player.session.recorded, &replay);
    json_t *text = json_string(bs_buffer_text(&replay));
    bs_buffer_free(&replay);
    return text;
}

// {target, old, image}: gives the image, with what a player saved in an earlier build of it.
static json_t *keep_saves(const json_t *arguments, bs_diagnostics *diagnostics) {
    static bs_buffer image;
    const char *target = "", *old = "", *path = "";
    json_unpack((json_t *)arguments, "{ss ss ss}", "target", &target, "old", &old, "image", &path);
    bs_buffer_free(&image);
    if (!bs_read_file(path, BS_MAX_IMAGE_BYTES, &image, diagnostics))
        return NULL;
    const bs_toolchain *toolchain = bs_find_toolchain(target);
    if (toolchain && toolchain->keep_saves)
        toolchain->keep_saves(old, &image);
    return bs_js_bytes(image.data, image.size);
}

const bs_web_function bs_web_player_functions[] = {
    {"openRun", open_run},
    {"advanceRun", advance_run},
    {"recordedInput", recorded_input},
    {"keepSaves", keep_saves},
    {0},
};
