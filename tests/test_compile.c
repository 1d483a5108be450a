// `blitsmith compile` as a user meets it.
#include "support/support.h"

#define COMPILE "blitsmith compile -t iigs "

static const char ring[] =
    "....11111111.... ..112222222211.. .12233333333221. 1223344444433221 1233445555443321 "
    "1233445555443321 1223344444433221 .12233333333221. ..112222222211.. ...1111111111...";

static json_t *routines_of(const char *arguments) {
    succeed(COMPILE "%s --json out.json", arguments);
    return json_object_get(read_json("out.json"), "routines");
}

static double figure(json_t *routines, size_t index, const char *key) {
    return json_figure(json_array_get(routines, index), key, NULL);
}

TEST(the_json_and_the_table_describe_each_routine) {
    save_sprite("two words.png", "1234 5678", true);
    json_t *routines = routines_of("'two words.png' --frame 4x1 --erase 0");
    const char *name, *source, *kind;
    int frame, phase, verified;
    assert_int_equal(json_array_size(routines), 8);
    assert_int_equal(json_unpack(json_array_get(routines, 7), "{ss ss ss si si sb}", "name", &name, "source",
                                 &source, "kind", &kind, "frame", &frame, "phase", &phase, "verified",
                                 &verified),
                     0);
    assert_string_equal(text("%s|%s|%s|%d|%d|%d", name, source, kind, frame, phase, verified),
                        "two_words_1_erase_odd|two words.png|erase|1|1|1");
    // TCD, LDA #, STA dp and RTL.
    assert_int_equal(figure(routines, 0, "body_cycles"), 10);
    assert_int_equal(figure(routines, 0, "cycles"), 16);
    assert_int_equal(figure(routines, 0, "floor"), 4);
    assert_in_range(figure(routines, 0, "microseconds"), 4, 6);
    assert_contains(read_text(".out"), "two_words_0_draw            16");
    assert_contains(read_text(".out"), "* shares the code of an earlier routine");
}

TEST(each_goal_wins_on_its_own_measure) {
    save_sprite("ring.png", ring, true);
    json_t *time = routines_of("ring.png --scale 2"),
           *cycles = routines_of("ring.png --scale 2 --optimize cycles"),
           *size = routines_of("ring.png --scale 2 --optimize size");
    assert_true(figure(time, 1, "microseconds") < figure(cycles, 1, "microseconds"));
    assert_true(figure(cycles, 1, "cycles") < figure(time, 1, "cycles"));
    assert_true(figure(size, 1, "bytes") < BS_MIN(figure(time, 1, "bytes"), figure(cycles, 1, "bytes")));
}

TEST(a_free_palette_and_a_known_background_make_it_faster) {
    save_sprite("ring.png", ring, true);
    save_sprite("rgb.png", ring, false);
    double kept = figure(routines_of("ring.png"), 1, "microseconds");
    double remapped = figure(routines_of("ring.png --remap"), 1, "microseconds");
    assert_true(remapped < kept);
    assert_true(figure(routines_of("rgb.png"), 1, "microseconds") < kept);
    assert_true(figure(routines_of("ring.png --background 0"), 1, "microseconds") < remapped);
}

TEST(a_byte_budget_is_kept_or_fails) {
    save_sprite("ring.png", ring, true);
    json_t *fast = routines_of("ring.png --effort 2"),
           *small = routines_of("ring.png --effort 2 --optimize size");
    int most = (int)(figure(fast, 0, "bytes") + figure(fast, 1, "bytes")),
        least = (int)(figure(small, 0, "bytes") + figure(small, 1, "bytes"));
    json_t *between = routines_of(text("ring.png --effort 2 --max-bytes %d", most - 1));
    assert_in_range(figure(between, 0, "bytes") + figure(between, 1, "bytes"), 1, most - 1);
    assert_true(figure(between, 0, "microseconds") + figure(between, 1, "microseconds") <
                figure(small, 0, "microseconds") + figure(small, 1, "microseconds"));
    succeed(COMPILE "ring.png --effort 2 --max-bytes %d", least);
    expect_failure(shell(COMPILE "ring.png --effort 2 --max-bytes 50 -o tight.s"), 3,
                   "but --max-bytes is 50");
    assert_false(exists("tight.s"));
}

TEST(threads_do_not_change_the_output) {
    save_sprite("ring.png", ring, false);
    succeed(COMPILE "ring.png --frame 8x5 --erase 0 --threads 1 -o one.s --json one.json");
    succeed(COMPILE "ring.png --frame 8x5 --erase 0 --threads 5 -o five.s --json five.json");
    assert_same_file("one.s", "five.s");
    assert_same_file("one.json", "five.json");
}

TEST(pipes_carry_art_in_and_code_out) {
    save_sprite("ring.png", ring, true);
    outcome piped =
        shell("cat ring.png | " COMPILE "- --name ring --effort 0 --syntax binary -o - >piped.bin");
    assert_contains(piped.err, "ring_draw_odd");
    succeed(COMPILE "ring.png --effort 0 -o ring.bin");
    assert_same_file("piped.bin", "ring.bin");
}

TEST(make_follows_the_depfile) {
    save_sprite("my #1 $hip.png", "12", true);
    write_text("p.hex", "117733 22ee66");
    succeed(COMPILE "my*.png --palette p.hex -o ship.s --depfile ship.d");
    write_text("Makefile", "ship.s:\n\t@false\ninclude ship.d\n");
    assert_int_equal(shell("touch -d 2001-01-01 my*.png p.hex && make -q").status, 0);
    assert_int_equal(shell("touch -d 2000-01-01 ship.s p.hex && make -q").status, 1);
}

TEST(a_failure_leaves_the_old_outputs) {
    save_sprite("good.png", "12", true);
    write_text("empty.png", "");
    write_text("words.png", "not a picture");
    write_text("old.s", "old");
    expect_failure(shell(COMPILE "good.png empty.png -o old.s"), 1, "empty.png: the file is empty");
    expect_failure(shell(COMPILE "words.png -o old.s"), 1, "words.png: not a PNG");
    expect_failure(shell(COMPILE "missing.png -o old.s"), 1, "missing.png: cannot be read");
    expect_failure(shell(COMPILE "good.png -o old.s --json nowhere/out.json"), 1,
                   "nowhere/out.json: cannot be written");
    expect_failure(shell(COMPILE "good.png -o old.s --json /dev/full"), 1, "No space left");
    expect_failure(shell(COMPILE "good.png -o old.s --preview ./good.png"), 2, "would be overwritten");
    expect_failure(shell(COMPILE "good.png -o old.s --json ./old.s"), 2, "two outputs");
    assert_string_equal(read_text("old.s"), "old");
    assert_null(strstr(succeed("ls -A"), ".blitsmith"));
}

TEST(bad_usage_says_what_to_type) {
    static const char *const cases[][2] = {
        {"compile a.png", "name the machine with -t: easy68k, gba, iigs, vectrex"},
        {"compile -t amiga a.png", "no target \"amiga\""},
        {"compile -t iigs", "name a picture"},
        {"compile -t iigs a.png --backgruond 0", "Did you mean --background?"},
        {"compile -t iigs a.png --frame", "--frame needs a value"},
        {"compile -t iigs a.png --frame 16", "--frame takes a size such as 16x16"},
        {"compile -t iigs a.png --effort 10", "from 0 to 9"},
        {"compile -t iigs a.png --flip x", "--flip takes h, v or h,v"},
        {"compile -t iigs a.png --calling mrsprite --clip", "--clip has no place"},
        {"compile -t iigs a.png --work-page 0x2000", "off the screen"},
        {"compiel", "Did you mean compile?"},
    };
    for (size_t i = 0; i < BS_COUNT(cases); i++)
        expect_failure(shell("blitsmith %s", cases[i][0]), 2, cases[i][1]);
    assert_contains(succeed("blitsmith compile --help"), "-o, --output FILE");
}

RUN_TESTS(CASE(the_json_and_the_table_describe_each_routine), CASE(each_goal_wins_on_its_own_measure),
          CASE(a_free_palette_and_a_known_background_make_it_faster), CASE(a_byte_budget_is_kept_or_fails),
          CASE(threads_do_not_change_the_output), CASE(pipes_carry_art_in_and_code_out),
          CASE(make_follows_the_depfile), CASE(a_failure_leaves_the_old_outputs),
          CASE(bad_usage_says_what_to_type))
