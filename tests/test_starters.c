// Every starter's life with an installed Blitsmith: made, built, played, profiled, edited and cut short.
#include "base/text.h"
#include "project/job.h"
#include "support/installed.h"

#define BUILD INSTALLED "blitsmith build 'my game' "
#define MANIFEST "'my game/blitsmith.ini'"

static bool is_silent(const char *wav) {
    const bs_buffer *file = read_file(wav);
    for (size_t i = 64; i < file->size; i++)
        if (file->data[i] != file->data[i - 2])
            return false;
    return true;
}

// The symbols' shares must add up to the work that the machine counted, and next to all must have a name.
static void check_profile(const json_t *profile) {
    const json_t *symbols = json_object_get(profile, "symbols");
    double mean = 0, worst = 0, rounding = 0.01 * (double)(json_array_size(symbols) + 1);
    for (size_t i = 0; i < json_array_size(symbols); i++) {
        const json_t *symbol = json_array_get(symbols, i);
        if (strcmp(json_string_value(json_object_get(symbol, "name")), "(no symbol)") == 0)
            assert_true(json_figure(symbol, "frame", "mean") < json_figure(profile, "work", "mean") / 10);
        mean += json_figure(symbol, "frame", "mean");
        worst += json_figure(symbol, "worst_frame", "cost");
    }
    assert_true(mean > 0);
    assert_float_equal(mean, json_figure(profile, "work", "mean"), rounding);
    assert_float_equal(worst, json_figure(profile, "work", "max"), rounding);
}

// Gives the image's path.
static const char *check_first_build(void) {
    const char *built = succeed(BUILD "-v --run -- --headless --input walk.replay --frames 300 --screenshot "
                                      "later.png --wav sound.wav --json run.json");
    assert_null(strstr(built, SOURCE_DIR "/kit"));
    assert_int_equal(json_integer_value(json_object_get(read_json("run.json"), "late_frames")), 0);
    assert_false(is_silent("sound.wav"));

    const char *again = succeed(BUILD "-v");
    assert_contains(again, "unchanged");
    assert_null(strstr(again, "+ "));
    const char *image = text("%.*s", (int)strcspn(again, ":"), again);
    succeed(INSTALLED
            "blitsmith run '%s' --headless --input walk.replay --frames 100 --screenshot earlier.png && "
            "! cmp earlier.png later.png && cp '%s' first.image",
            image, image);
    succeed(INSTALLED "blitsmith profile '%s' --frames 100 --json profile.json", image);
    check_profile(read_json("profile.json"));
    return image;
}

// The first [art] section is the sprite that moves.
static void flip_sprite(void) {
    succeed("sed -i '0,/^\\[art .*/s//&\\nflip = v/' " MANIFEST);
}

static void check_failures(const char *image) {
    succeed("cp " MANIFEST " first.ini");
    flip_sprite();
    expect_failure(shell("trap '' XFSZ; ulimit -f 1; " BUILD), 1, "the game is as it was");
    assert_same_file(image, "first.image");
    succeed("sed -i 's/^format = 1/&\\nbudget-bytes = 100/' " MANIFEST);
    expect_failure(shell(BUILD), 3, "over the budget of 100");
    assert_same_file(image, "first.image");
    succeed("cp first.ini " MANIFEST);
}

static void check_edits(const char *image) {
    flip_sprite();
    const char *ran =
        succeed(BUILD "-v --run -- --headless --input walk.replay --frames 100 --screenshot flipped.png");
    assert_null(strstr(ran, "blitsmith compile")); // the failed build had got that far
    succeed("! cmp flipped.png earlier.png && cp '%s' flipped.image && cp first.ini " MANIFEST, image);

    // Wherever a build is killed, the image is the old one or the new.
    for (int milliseconds = 20; milliseconds < 400; milliseconds *= 2)
        succeed(INSTALLED "timeout -s KILL 0.%03d blitsmith build 'my game'; "
                          "cmp '%s' flipped.image || cmp '%s' first.image",
                milliseconds, image, image);
    succeed(BUILD);
    assert_same_file(image, "first.image");

    ran = succeed("for source in 'my game'/main.*; do echo >>\"$source\"; done && " BUILD "-v");
    assert_contains(ran, " main.");
    assert_true(!strstr(ran, "blitsmith compile") && !strstr(ran, "blitsmith score"));
}

TEST(every_starter_builds_plays_and_survives_mishaps) {
    install();
    write_text("walk.replay", "blitsmith replay 1\n110\n200 right\n"); // a platformer's hero waits for a key
    for (const bs_target *const *target = bs_targets; *target; target++) {
        char *languages = text(
            "%s", succeed(INSTALLED "blitsmith new --help | sed -n 's/.* -t %s -l //p'", (*target)->name));
        assert_string_not_equal(languages, "");
        for (const char *language; (language = bs_next_word(&languages, "\n"));) {
            print_message("%s in %s\n", (*target)->name, language);
            succeed(INSTALLED "rm -rf 'my game' && blitsmith new 'my game' -t %s -l %s", (*target)->name,
                    language);
            const char *image = check_first_build();
            check_failures(image);
            check_edits(image);
        }
    }
}

RUN_TESTS(CASE(every_starter_builds_plays_and_survives_mishaps))
