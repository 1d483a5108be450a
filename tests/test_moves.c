// --move. Each compilation proves every step of its tables, and the slow way round them.
#include "support/support.h"

static void save_sheet(bs_random *random, int width, int height, int frames) {
    bs_picture sheet = random_sprite(random, width * frames, height);
    save_picture("sheet.png", &sheet);
    bs_picture_free(&sheet);
}

static size_t count_kind(const json_t *report, const char *kind, double *bytes) {
    size_t count = 0;
    size_t i;
    const json_t *routine;
    json_array_foreach(json_object_get(report, "routines"), i, routine) {
        count += strcmp(json_string_value(json_object_get(routine, "kind")), kind) == 0;
        if (bytes && !json_object_get(routine, "same_as"))
            *bytes += json_figure(routine, "bytes", NULL);
    }
    return count;
}

TEST(random_sheets_move_over_a_colour_and_over_a_picture) {
    static const char *const scenes[] = {
        "iigs --background 0",
        "iigs --restore 0x080000",
        "iigs --restore 0x080000 --org 0x02FF00",
        "gba --background 0",
        "gba --restore backdrop",
        "gba --mode 4 --background 0",
        "gba --mode 4 --restore backdrop",
        "easy68k --background 0",
    };
    static const char *const others[] = {"", "--origin centre", "--origin bottom", "--max-bytes 6000"};
    for (int seed = 0; seed < rounds(24, 2000); seed++) {
        bs_random random = {(uint64_t)seed};
        const char *scene = scenes[(size_t)seed % BS_COUNT(scenes)];
        int width = 1 + bs_random_below(&random, 7);
        int height = 1 + bs_random_below(&random, 5);
        int reach_x = bs_random_below(&random, 3);
        int reach_y = bs_random_below(&random, 2);
        bool aligned = bs_random_below(&random, 4) == 0 && *scene != 'e';
        save_sheet(&random, width, height, 1 + bs_random_below(&random, 5));
        succeed("blitsmith compile -t %s sheet.png --frame %dx%d --move %d,%d --effort 0 %s %s %s", scene,
                width, height, reach_x, reach_y, others[bs_random_below(&random, BS_COUNT(others))],
                aligned ? "--aligned" : "", strstr(scene, "--org") ? "-o far.bin" : "");
    }
}

TEST(a_move_over_a_colour_writes_only_what_changes) {
    save_sprite("bar.png", "1111111111111111 1111111111111111", true);
    const char *source =
        succeed("blitsmith compile -t iigs bar.png --aligned --background 0 --move 2,0 -o -");
    const char *move = strstr(source, "\nbar_move_r2d0");
    assert_non_null(move);
    int stores = 0;
    for (const char *at = move; (at = strstr(at + 1, "; row ")) && at < strstr(move, "rtl");)
        stores++;
    assert_int_equal(stores, 4); // one byte at each end of each row
}

TEST(a_budget_keeps_the_likeliest_moves_and_the_rest_still_work) {
    save_sprite("ball.png",
                "..1111....2222.. .111111..222222. 1111111122222222 1111111122222222 .111111..222222.", true);
    static const char command[] = "blitsmith compile -t iigs ball.png --frame 8x5 --restore 0x80000 --move "
                                  "1,1 --effort 0 --json m.json %s";
    double all_bytes = 0;
    succeed(command, "");
    size_t all = count_kind(read_json("m.json"), "uncover", &all_bytes);
    assert_int_equal(all, 4 * 9 * 2);

    double bytes = 0;
    int budget = (int)all_bytes * 2 / 3;
    succeed(command, text("--max-bytes %d", budget));
    assert_in_range(count_kind(read_json("m.json"), "uncover", &bytes), 1, all - 1);
    assert_true(bytes <= budget);
}

TEST(moves_that_cannot_be_made_are_refused_with_the_cure) {
    save_sheet(&(bs_random){1}, 2, 2, 65);
    static const char *const cases[][2] = {
        {"--move 2,1", "Add --background"},
        {"--move 9,0 --background 0", "up to 8 pixels"},
        {"--move 1,1 --background 0 --erase 1", "Drop --erase"},
        {"--move 1,1 --background 0 --erase 0 --no-draw", "Drop --no-draw"},
        {"--move 1,1 --background 0 --calling mrsprite", "--move has no place"},
    };
    for (size_t i = 0; i < BS_COUNT(cases); i++)
        expect_failure(shell("blitsmith compile -t iigs sheet.png %s", cases[i][0]), 2, cases[i][1]);
    expect_failure(shell("blitsmith compile -t iigs sheet.png --frame 2x2 --move 1,1 --background 0"), 1,
                   "has 65 frames");
    expect_failure(shell("blitsmith compile -t iigs sheet.png --frame 10x2 --move 8,8 --background 0"), 1,
                   "over the limit of 8000");
}

RUN_TESTS(CASE(random_sheets_move_over_a_colour_and_over_a_picture),
          CASE(a_move_over_a_colour_writes_only_what_changes),
          CASE(a_budget_keeps_the_likeliest_moves_and_the_rest_still_work),
          CASE(moves_that_cannot_be_made_are_refused_with_the_cure))
