// An option of `compile` means the same on every target, or is refused with the reason.
#include "project/job.h"
#include "support/support.h"

#define EACH_TARGET(target)                                                                                  \
    for (const bs_target *const *each = bs_targets, *target; /* NOLINT(bugprone-macro-parentheses) */        \
         ((target) = *each); each++)

// Two frames of 4 x 4. The first has its ink at the top left, and the second at the bottom right.
#define SHEET "123..... 1....... 1......2 .....122"

static const char *art_for(const bs_target *target) {
    save_sprite("art.png", SHEET, true);
    write_text("art.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 4'><path fill='none' "
                          "stroke='white' d='M.5 2.5V.5H2.5M7.5 2V3.5H5.5'/></svg>");
    return bs_find_option(target, "palette") ? "art.png" : "art.svg --scale 10";
}

static outcome try_compile(const bs_target *target, const char *options) {
    return shell("blitsmith compile -t %s %s --effort 1 --json out.json --preview out.png %s", target->name,
                 art_for(target), options);
}

static const json_t *compile(const bs_target *target, const char *options) {
    outcome result = try_compile(target, options);
    if (result.status != 0)
        fail_msg("%s, %s: %s", target->name, options, result.err);
    return json_object_get(read_json("out.json"), "routines");
}

static const json_t *routine_named(const json_t *routines, const char *name) {
    for (size_t i = 0; i < json_array_size(routines); i++)
        if (strcmp(json_string_value(json_object_get(json_array_get(routines, i), "name")), name) == 0)
            return json_array_get(routines, i);
    return NULL;
}

static json_int_t total(const json_t *routines, const char *key) {
    json_int_t sum = 0;
    for (size_t i = 0; i < json_array_size(routines); i++)
        if (!json_object_get(json_array_get(routines, i), "same_as"))
            sum += json_integer_value(json_object_get(json_array_get(routines, i), key));
    return sum;
}

// Where the preview has most of its ink.
static const char *inked_corner(void) {
    bs_picture seen = load_picture("out.png");
    int across = 0, down = 0;
    for (int y = 0; y < seen.height; y++)
        for (int x = 0; x < seen.width; x++)
            if (seen.pixels[y * seen.width + x] >> 24 && seen.pixels[y * seen.width + x] & BS_RGB) {
                across += 2 * x + 1 - seen.width;
                down += 2 * y + 1 - seen.height;
            }
    bs_picture_free(&seen);
    return text("%s %s", down < 0 ? "top" : "bottom", across < 0 ? "left" : "right");
}

TEST(frames_flips_and_names_are_alike) {
    static const char *const flips[][2] = {{"", "top left"},
                                           {"--flip h", "top right"},
                                           {"--flip v", "bottom left"},
                                           {"--flip H,V", "bottom right"}};
    EACH_TARGET(target) {
        print_message("%s\n", target->name);
        for (size_t i = 0; i < BS_COUNT(flips); i++) {
            compile(target, text("--frame 4x4 %s", flips[i][0]));
            assert_string_equal(inked_corner(), flips[i][1]);
        }
        assert_non_null(routine_named(compile(target, ""), "art_draw"));
        const json_t *routines = compile(target, "--frame 4x4 --also-flip h --name hero --origin bottom"),
                     *mirrored = routine_named(routines, "hero_h_1_draw");
        assert_non_null(routine_named(routines, "hero_0_draw"));
        assert_int_equal(json_integer_value(json_object_get(mirrored, "frame")), 1);
        assert_string_equal(json_string_value(json_object_get(mirrored, "kind")), "draw");
        assert_true(json_is_true(json_object_get(mirrored, "verified")));
        assert_int_equal(try_compile(target, "--flip x").status, 2);
        assert_int_equal(try_compile(target, "--origin nowhere").status, 2);
        assert_int_equal(try_compile(target, "--frame 0x4").status, 2);
    }
}

TEST(bitmaps_are_cut_and_coloured_alike) {
    static const char *const cases[][2] = {
        {"", SHEET},
        {"--crop 5,2,3,2", "..2 122"},
        {"--crop 0,0,3,1 --scale 2", "112233 112233"},
        {"--crop 0,0,3,1 --transparent 2", "1.3"},
        {"--crop 4,1,4,3 --frame 2x1 --margin 1", ".."},
        {"--crop 0,0,3,1 --frame 1x1 --spacing 1 --background 1", "1"},
        {"--crop 0,0,3,2 --origin centre", "123 1.."},
    };
    EACH_TARGET(target)
        for (size_t i = 0; i < BS_COUNT(cases) && bs_find_option(target, "palette"); i++) {
            compile(target, cases[i][0]);
            save_sprite("expected.png", cases[i][1], false);
            bs_picture expected = load_picture("expected.png"), seen = load_picture("out.png");
            assert_same_picture(&expected, &seen, text("options-%s-%zu", target->name, i), 8);
            bs_picture_free(&expected);
            bs_picture_free(&seen);
        }
}

TEST(a_palette_is_written_or_refused) {
    EACH_TARGET(target) {
        outcome result = try_compile(target, "--write-palette out.hex");
        if (result.status == 0)
            assert_contains(read_text("out.hex"), text("%06x", test_colour(3)));
        else
            expect_failure(result, 2, "has no palette");
    }
}

TEST(kinds_of_routine_have_one_name) {
    static const char *const kinds[][3] = {
        {"erase", "000000", "art_erase"}, {"save", "", "art_putback"}, {"clip", "", "art_clip"},
        {"clip-rows", "", "art_rows"},    {"font", "", "art_draw"},
    };
    EACH_TARGET(target) {
        for (size_t i = 0; i < BS_COUNT(kinds); i++)
            if (bs_find_option(target, kinds[i][0]))
                assert_non_null(
                    routine_named(compile(target, text("--%s %s", kinds[i][0], kinds[i][1])), kinds[i][2]));
        if (bs_find_option(target, "no-draw"))
            assert_null(routine_named(compile(target, "--no-draw --erase 000000"), "art_draw"));
    }
}

TEST(goals_budgets_and_threads_are_alike) {
    EACH_TARGET(target) {
        print_message("%s\n", target->name);
        const json_t *fast = compile(target, "--frame 4x4 --optimize cycles --threads 1 -o one.s");
        succeed("mv one.s first.s");
        compile(target, "--frame 4x4 --optimize cycles --threads 3 -o one.s --depfile one.d");
        assert_same_file("one.s", "first.s");
        assert_contains(read_text("one.d"), "one.s: art.");
        const json_t *small = compile(target, "--frame 4x4 --optimize size");
        assert_true(total(small, "bytes") <= total(fast, "bytes"));
        assert_true(total(fast, "cycles") <= total(small, "cycles"));
        outcome tight = try_compile(target, "--frame 4x4 --max-bytes 3");
        expect_failure(tight, 3, "need at least ");
        long least = strtol(strstr(tight.err, "at least ") + strlen("at least "), NULL, 10);
        assert_in_range(total(compile(target, text("--frame 4x4 --max-bytes %ld", least)), "bytes"), 4,
                        least);
        assert_int_equal(try_compile(target, text("--frame 4x4 --max-bytes %ld", least - 1)).status, 3);
    }
}

TEST(every_demo_boots_and_shows_something) {
    EACH_TARGET(target) {
        print_message("%s\n", target->name);
        compile(target, "--frame 4x4 --demo demo.image");
        succeed("blitsmith run demo.image --headless --frames 60 --screenshot seen.png");
        bs_picture seen = load_picture("seen.png");
        size_t others = 0;
        for (size_t i = 0; i < bs_picture_pixels(&seen); i++)
            others += seen.pixels[i] != seen.pixels[0];
        assert_true(others >= 9);
        bs_picture_free(&seen);
    }
}

// What only one machine has needs no more reason than whose it is.
static void check_refusal(const bs_target *target, const bs_option *option, const bs_target *owner) {
    int owners = 0;
    EACH_TARGET(other)
        owners += bs_find_option(other, option->name) != NULL;
    outcome result = try_compile(target, text("--%s %s", option->name, option->argument ? "1" : ""));
    expect_failure(result, 2,
                   text("%s has no option --%s%s", target->name, option->name, owners > 1 ? ": " : ""));
    assert_contains(strstr(result.err, "It is for"), owner->name);
}

TEST(what_a_target_lacks_is_refused_with_the_reason) {
    EACH_TARGET(owner)
        for (const bs_option *const *table = owner->options; *table; table++)
            for (const bs_option *option = *table; option->name; option++)
                for (const bs_target *const *target = bs_targets; *target; target++) {
                    const bs_option *its = bs_find_option(*target, option->name);
                    if (its)
                        assert_int_equal(!its->argument, !option->argument);
                    else
                        check_refusal(*target, option, owner);
                }
}

RUN_TESTS(CASE(frames_flips_and_names_are_alike), CASE(bitmaps_are_cut_and_coloured_alike),
          CASE(a_palette_is_written_or_refused), CASE(kinds_of_routine_have_one_name),
          CASE(goals_budgets_and_threads_are_alike), CASE(every_demo_boots_and_shows_something),
          CASE(what_a_target_lacks_is_refused_with_the_reason))
