// Our IIGS disks on machines unlike the plain one: with noise in memory, a stereo card or an accelerator.
#include "base/text.h"
#include "support/guest.h"
#include "support/mame.h"
#include "support/support.h"

enum { WAV_HEADER = 44, WAV_CHANNELS = 22, PASSES = 130 };

// The sum of how far one channel of a WAV file moves from each sample to the next.
static double loudness(const char *path, size_t channel) {
    const bs_buffer *wav = read_file(path);
    size_t step = 2 * (size_t)wav->data[WAV_CHANNELS];
    double sum = 0;
    for (size_t at = WAV_HEADER + 2 * channel, last = at; at + 2 <= wav->size; last = at, at += step)
        sum += abs((int16_t)(wav->data[at] | wav->data[at + 1] << 8) -
                   (int16_t)(wav->data[last] | wav->data[last + 1] << 8));
    return sum;
}

// The C key is struck once, which puts a coin in Rocks. No joystick is plugged in.
static const char script[] =
    "pass = 0\n"
    "taps = {\n"
    "  memory:install_read_tap(0xC000, 0xC000, 'key', function() return pass == 10 and 0xE3 or 0 end),\n"
    "  memory:install_read_tap(0xC010, 0xC010, 'down', function() return pass == 10 and 0x80 or 0 end),\n"
    "  memory:install_read_tap(0xC025, 0xC025, 'modifiers', function() return 0 end),\n"
    "  memory:install_read_tap(0xC061, 0xC062, 'buttons', function() return 0 end),\n"
    "  memory:install_write_tap(0xC03C, 0xC03C, 'volume', function(at, value) volume = value & 15 end),\n"
    "  memory:install_write_tap(0xFFB117, 0xFFB117, 'mark', function(at, mark)\n"
    "    if mark == 3 then pass = pass + 1 end\n"
    "    if mark == 3 and pass == %d then\n"
    "      if volume and volume ~= %d then print('the volume is ' .. volume) os.exit(1) end\n"
    "      dump('screen.bin', 0xE12000, 0x8000) finish() end end) }\n";

// MAME, from noise, must come to a picture that our machine shows from clear memory in the same pass.
static void check_in_mame(const char *disk, bool has_sound) {
    boot_iigs_disk(disk, "-wavwrite theirs.wav", text(script, PASSES, IIGS_STUB_VOLUME));
    bs_picture theirs = read_iigs_screen("screen.bin");
    guest ours = start_guest(disk, "");
    const bs_picture *screen = &ours.machine->screen;
    size_t size = bs_picture_pixels(screen) * sizeof *screen->pixels;
    for (uint64_t passes = 0; passes <= PASSES; passes = ours.machine->statistics.passes) {
        if (passes >= PASSES - 3 && memcmp(screen->pixels, theirs.pixels, size) == 0)
            break;
        hold(&ours, 1, has_sound && passes == 8 ? "c" : "");
    }
    assert_same_picture(screen, &theirs, "mame-from-noise", 0);
    if (has_sound) {
        double left = loudness("theirs.wav", 0), right = loudness("theirs.wav", 1);
        assert_true(right > 10000);
        assert_float_equal((left / right), 1, 0.05);
    }
    stop_guest(&ours);
    bs_picture_free(&theirs);
}

TEST(the_demo_starts_from_noise) {
    save_sprite("dot.png", "1234 5..8", true);
    succeed("blitsmith compile -t iigs dot.png -o demo.s --demo demo.po");
    check_in_mame("demo.po", false);
}

TEST(each_starter_starts_from_noise_and_sounds_on_both_speakers) {
    char *starters = text("%s", succeed("cd '" SOURCE_DIR "/starters' && ls -d iigs-*"));
    for (const char *name; (name = bs_next_line(&starters));) {
        succeed("blitsmith build '" SOURCE_DIR "/starters/%s' -o %s", name, name);
        check_in_mame(text("%s/game.po", name), true);
    }
}

TEST(each_game_starts_from_noise_and_sounds_on_both_speakers) {
    char *games =
        text("%s", succeed("cd '" SOURCE_DIR "/games' && grep -l '^target = iigs' */*.ini | cut -d/ -f1"));
    for (const char *name; (name = bs_next_line(&games));)
        check_in_mame(text(BUILD_DIR "/games/%s/%s.po", name, name), true);
}

// A game that plays a note and reads the joystick.
static void build_probe(void) {
    if (exists("probe/probe.po"))
        return;
    write_text("blitsmith.ini", "[game]\nformat = 1\nname = probe\ntarget = iigs\nsources = main.c tables.s\n"
                                "scores = s.score\n[art dot]\nfrom = dot.png\nclip-rows = yes\n");
    write_text("s.score", "sound note tempo 60 voice square volume 15 a4/4");
    write_text("main.c", "#include \"iigs/kit.h\"\nextern const char sound_note[];\nint main(void) {\n"
                         "kit_reads_stick = 1; kit_show(); kit_play(7, sound_note);\n"
                         "for (;;) kit_frame(); return 0; }\n");
    write_text("tables.s", ".include \"kit.inc\"\n.include \"dot.s\"\n"
                           ".export kit_printers: far = dot_draw, kit_palette: far = dot_palette\n");
    save_sprite("dot.png", "1", true);
    succeed("blitsmith build -o probe");
}

static double probe_loudness(const char *options) {
    succeed("blitsmith run probe/probe.po --headless --frames 30 --wav ours.wav %s", options);
    return loudness("ours.wav", 0);
}

TEST(sound_follows_the_control_panel_on_each_speaker) {
    build_probe();
    double left = probe_loudness("--volume 15 --speaker left");
    assert_true(left > 10000);
    assert_float_equal((probe_loudness("--volume 15 --speaker right") / left), 1, 0.01);
    assert_float_equal((probe_loudness("--volume 15") / left), 2, 0.02);
    assert_float_equal((probe_loudness("--volume 5 --speaker left") / left), (1.0 / 3), 0.01);
    assert_true(probe_loudness("--volume 0") == 0);
}

TEST(the_joystick_reads_alike_at_any_speed) {
    static const char *const speeds[] = {"", "mhz=4", "mhz=8", "mhz=14", "mhz=50"};
    static const struct {
        const char *held;
        int stick;
    } ways[] = {{"", 0},         {"pad-left", 1},          {"pad-right", 2},       {"pad-up", 4},
                {"pad-down", 8}, {"pad-left pad-down", 9}, {"pad-right pad-up", 6}};
    build_probe();
    for (size_t speed = 0; speed < BS_COUNT(speeds); speed++) {
        guest game = start_guest("probe/probe.po", speeds[speed]);
        for (size_t i = 0; i < BS_COUNT(ways); i++) {
            hold(&game, 2, ways[i].held);
            assert_int_equal(guest_byte(&game, "_kit_stick", 0), ways[i].stick);
        }
        stop_guest(&game);
    }
}

RUN_TESTS(CASE(the_demo_starts_from_noise), CASE(each_starter_starts_from_noise_and_sounds_on_both_speakers),
          CASE(each_game_starts_from_noise_and_sounds_on_both_speakers),
          CASE(sound_follows_the_control_panel_on_each_speaker), CASE(the_joystick_reads_alike_at_any_speed))
