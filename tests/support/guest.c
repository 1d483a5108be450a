#include "support/guest.h"

#include "base/text.h"
#include "support/options.h"
#include "support/support.h"

guest start_guest(const char *path, const char *options) {
    bs_settings settings = {0};
    bs_diagnostics diagnostics = {0};
    parse_words(options, &settings, NULL);
    guest running = {bs_open_machine(path, &settings, true, &diagnostics)};
    bs_settings_free(&settings);
    if (!running.machine)
        fail_msg("%s", diagnostics.error);
    return running;
}

void stop_guest(guest *running) {
    bs_close_machine(running->machine);
    free(running->recorded.steps.at);
}

void play_frame(guest *running, const bs_input *input) {
    bs_diagnostics diagnostics = {0};
    for (int frames = 0; !frames || running->machine->loading; frames++)
        if (!bs_run_frame(running->machine, input, &diagnostics) || frames > 2000)
            fail_msg("%s", diagnostics.error ? diagnostics.error : "it never stops loading");
    bs_replay_add(&running->recorded, input);
}

void hold(guest *running, int frames, const char *keys) {
    bs_input input = {0};
    char *copy = bs_format("%s", keys), *rest = copy;
    for (const char *name; (name = bs_next_word(&rest, " "));) {
        assert_true(bs_key_named(name) >= 0);
        input.held[bs_key_named(name)] = true;
    }
    free(copy);
    while (frames-- > 0)
        play_frame(running, &input);
}

uint32_t guest_address(const guest *running, const char *symbol) {
    const bs_label *label = bs_find_label(&running->machine->symbols, symbol);
    if (!label)
        fail_msg("there is no symbol %s", symbol);
    return label ? label->address : 0;
}

int guest_byte(const guest *running, const char *symbol, int index) {
    return running->machine->type->peek(running->machine, guest_address(running, symbol) + (uint32_t)index);
}

int guest_word(const guest *running, const char *symbol, int index) {
    return guest_byte(running, symbol, 2 * index) | guest_byte(running, symbol, 2 * index + 1) << 8;
}

bs_replay read_replay(const char *name) {
    bs_replay replay = {0};
    assert_true(bs_read_replay(text(SOURCE_DIR "/games/%s.replay", name), &replay, &(bs_diagnostics){0}));
    return replay;
}

bool play_next_frame(guest *game, bs_replay *replay) {
    const bs_input *input = bs_replay_input(replay);
    if (input)
        play_frame(game, input);
    bs_replay_advance(replay);
    return input != NULL;
}

void assert_flawless(const guest *game) {
    const bs_statistics *run = &game->machine->statistics;
    assert_int_equal(run->late_frames, 0);
    assert_int_equal(run->torn_frames, 0);
    assert_int_equal(run->flickered_frames, 0);
}
