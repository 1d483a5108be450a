// What every machine offers through the one interface: stopping in mid-frame, registers, and snapshots.
#include "machines/describe.h"
#include "support/guest.h"
#include "support/support.h"

static const char *const images[][2] = {
    {"rocks", "po"}, {"girders", "vec"}, {"hopper", "gba"}, {"vinyl", "S68"}, {"lander", "S68"},
};

static const char *image_path(size_t game) {
    return text(BUILD_DIR "/games/%s/%s.%s", images[game][0], images[game][0], images[game][1]);
}

// A machine with its place in a replay.
typedef struct {
    guest running;
    bs_replay replay;
} player;

static player start_player(size_t game) {
    player started = {.running = start_guest(image_path(game), "")};
    assert_true(bs_read_replay(text(SOURCE_DIR "/games/%s/stress.replay", images[game][0]), &started.replay,
                               &(bs_diagnostics){0}));
    return started;
}

static void stop_player(player *playing) {
    stop_guest(&playing->running);
    free(playing->replay.steps.at);
}

static bs_stop play(player *playing, uint64_t until) {
    bs_machine *machine = playing->running.machine;
    const bs_input *input = bs_replay_input(&playing->replay);
    bs_diagnostics diagnostics = {0};
    bs_stop stop = bs_run(machine, input ? input : &(bs_input){0}, until, &diagnostics);
    if (stop == BS_STOP_FAULT)
        fail_msg("%s", diagnostics.error);
    if (stop == BS_STOP_FRAME && !machine->loading)
        bs_replay_advance(&playing->replay);
    bs_diagnostics_free(&diagnostics);
    return stop;
}

static void assert_alike(const bs_machine *expected, const bs_machine *actual) {
    assert_int_equal(expected->instructions, actual->instructions);
    assert_int_equal(expected->type->clock(expected), actual->type->clock(actual));
    for (int i = 0; expected->type->registers[i].name; i++)
        assert_int_equal(expected->type->get_register(expected, i), actual->type->get_register(actual, i));
    size_t size = bs_picture_pixels(&expected->screen) * sizeof(uint32_t);
    if (memcmp(expected->screen.pixels, actual->screen.pixels, size) != 0)
        assert_same_picture(&expected->screen, &actual->screen, "snapshot", 0);
    assert_int_equal(expected->sound.count, actual->sound.count);
    if (expected->sound.count)
        assert_memory_equal(expected->sound.at, actual->sound.at, expected->sound.count * sizeof(int16_t));
    assert_memory_equal(&expected->statistics, &actual->statistics, sizeof expected->statistics);
    assert_int_equal(expected->calls.count, actual->calls.count);
}

// The subject stops at a random instruction, and a fresh machine takes over from its state.
static void hand_over(size_t game, player *subject, uint64_t until) {
    bs_buffer state = {0};
    if (play(subject, until) == BS_STOP_STEP)
        assert_int_equal(subject->running.machine->instructions, until);
    bs_save_state(subject->running.machine, &state);
    stop_guest(&subject->running);
    subject->running = start_guest(image_path(game), "");
    assert_true(bs_load_state(subject->running.machine, &state));
    bs_buffer_free(&state);
    if (subject->running.machine->in_frame)
        play(subject, UINT64_MAX);
}

TEST(a_fresh_machine_goes_on_from_any_state_with_the_same_frames_and_sound) {
    enum { FRAMES_APART = 30 };
    bs_random random = {1};
    for (size_t game = 0; game < BS_COUNT(images); game++) {
        player steady = start_player(game), subject = start_player(game);
        const bs_machine *expected = steady.running.machine;
        bool was_heard = false;
        for (int frame = 0; frame < FRAMES_APART * rounds(12, 100) || (!was_heard && frame < 1000); frame++) {
            uint64_t before = expected->instructions;
            play(&steady, UINT64_MAX);
            if (frame == 0 || bs_random_below(&random, FRAMES_APART) == 0)
                hand_over(game, &subject,
                          before + bs_random_next(&random) % (expected->instructions - before + 1));
            else
                play(&subject, UINT64_MAX);
            assert_alike(expected, subject.running.machine);
            for (size_t i = 0; i < expected->sound.count; i++)
                was_heard |= expected->sound.at[i] != 0;
        }
        assert_true(was_heard);
        stop_player(&steady);
        stop_player(&subject);
    }
}

TEST(a_state_of_another_image_is_refused) {
    guest first = start_guest(image_path(0), ""), second = start_guest(image_path(1), "");
    bs_buffer saved = {0};
    bs_save_state(first.machine, &saved);
    assert_false(bs_load_state(second.machine, &saved));
    saved.size--;
    assert_false(bs_load_state(first.machine, &saved));
    bs_buffer_free(&saved);
    stop_guest(&first);
    stop_guest(&second);
}

typedef struct {
    uint32_t address;
    int count;
} sighting;

static bool stop_at_address(void *context, uint32_t address) {
    return address == ((sighting *)context)->address;
}

static bool stop_at_write(void *context, uint32_t address, int size, bool writing) {
    (void)size;
    sighting *seen = context;
    seen->address = address;
    seen->count += writing;
    return writing;
}

TEST(steps_breakpoints_and_watchpoints_stop_it_and_change_nothing) {
    for (size_t game = 0; game < BS_COUNT(images); game++) {
        player steady = start_player(game), subject = start_player(game);
        bs_machine *machine = subject.running.machine;
        sighting seen = {0};
        while (play(&subject, 1000) != BS_STOP_STEP) {
        }
        seen.address = bs_program_counter(machine);
        stop_player(&subject);

        subject = start_player(game);
        machine = subject.running.machine;
        machine->breakpoint_context = &seen;
        machine->watchpoint_context = &seen;
        machine->breakpoint = stop_at_address;
        while (play(&subject, UINT64_MAX) != BS_STOP_BREAKPOINT)
            assert_in_range(machine->instructions, 0, 1000);
        assert_int_equal(bs_program_counter(machine), seen.address);
        machine->breakpoint = NULL;
        machine->watchpoint = stop_at_write;
        int stops = 0;
        while (machine->statistics.frames < 3)
            stops += play(&subject, UINT64_MAX) == BS_STOP_WATCHPOINT;
        assert_in_range(stops, 1, seen.count);
        machine->watchpoint = NULL;
        while (machine->statistics.frames < 40)
            play(&subject, machine->instructions + 1);
        while (steady.running.machine->statistics.frames < 40)
            play(&steady, UINT64_MAX);
        assert_alike(steady.running.machine, machine);
        stop_player(&steady);
        stop_player(&subject);
    }
}

TEST(registers_and_memory_can_be_set_and_code_read) {
    static const struct {
        const char *name;
        uint32_t ram;
        uint8_t code[4];
        const char *instruction;
    } cases[] = {
        {"x", 0x3000, {0xE8}, "INX"},
        {"x", 0xC900, {0x30, 0x01, 0x12}, "leax"}, // and a NOP, since running on into blank RAM is a fault
        {"R1", 0x02030000, {0x01, 0x10, 0x81, 0xE2}, "add r1, r1, #1"},
        {"d1", 0x500000, {0x52, 0x81}, "ADDQ.L"},
    };
    for (size_t game = 0; game < BS_COUNT(cases); game++) {
        player playing = start_player(game);
        bs_machine *machine = playing.running.machine;
        const bs_machine_type *type = machine->type;
        assert_int_equal(play(&playing, 0), BS_STOP_STEP);
        assert_int_equal(bs_register_named(machine, "q9"), -1);
        int number = bs_register_named(machine, cases[game].name);
        for (uint32_t i = 0; i < sizeof cases[game].code; i++)
            assert_true(type->poke(machine, cases[game].ram + i, cases[game].code[i]));
        assert_false(type->poke(machine, 0x7F000000, 0));
        type->set_register(machine, number, 41);
        type->set_register(machine, bs_register_named(machine, "pc"), cases[game].ram);
        bs_buffer instruction = {0};
        int length = type->disassemble(machine, cases[game].ram, &instruction);
        assert_non_null(strcasestr(bs_buffer_text(&instruction), cases[game].instruction));
        assert_int_equal(play(&playing, 1), BS_STOP_STEP);
        assert_int_equal(type->get_register(machine, number), 42);
        assert_int_equal(bs_program_counter(machine), cases[game].ram + (uint32_t)length);
        bs_buffer_free(&instruction);
        stop_player(&playing);
    }
}

RUN_TESTS(CASE(a_fresh_machine_goes_on_from_any_state_with_the_same_frames_and_sound),
          CASE(a_state_of_another_image_is_refused),
          CASE(steps_breakpoints_and_watchpoints_stop_it_and_change_nothing),
          CASE(registers_and_memory_can_be_set_and_code_read))
