// What is the IIGS's own in maps: MAME's opinion, the assemblers, the header for C, and the budget.
#include "project/job.h"
#include "support/mame.h"
#include "support/maps.h"
#include "targets/raster/map_back_end.h"

enum { MAME_FRAMES = 40 };

static test_map wide_map(uint64_t seed, int columns, int rows) {
    test_map map = {.tile_width = 16,
                    .tile_height = 16,
                    .columns = columns,
                    .rows = rows,
                    .view_width = 320,
                    .view_height = 72,
                    .scroll_count = 4,
                    .scrolls = {{2, 0}, {6, 3}, {-4, 0}, {0, -2}}};
    make_test_map(&(bs_random){seed}, &map, true);
    return map;
}

// One frame of a game in assembly, which the compositor follows. Odd frames scroll a band at a time.
static void add_frame(bs_random *random, test_map *map, int frame, bs_buffer *source) {
    int from = bs_random_below(random, map->columns * map->rows), scroll = bs_random_below(random, 4);
    int column = bs_random_below(random, map->columns), row = bs_random_below(random, map->rows);
    map->grid[row * map->columns + column] = map->grid[from];
    map->ticks += 2;
    scroll_test_map(map, scroll);
    bs_buffer_printf(source,
                     "ldx #%d\n ldy #%d\n jsl level_get_cell\n ldx #%d\n ldy #%d\n jsl level_set_cell\n"
                     "lda #2\n jsl level_animate\n lda #%d\n",
                     from % map->columns, from / map->columns, column, row, scroll);
    bs_buffer_printf(source, frame % 2 ? "jsl level_scroll_begin\n lda #0\n: inc a\n jsl level_scroll_rows\n"
                                         "cmp #LEVEL_VIEW_HEIGHT\n bcc :-\n"
                                       : "jsl level_scroll\n");
    bs_buffer_printf(source, "lda #%d\n jsr show\n", frame + 1);
}

TEST(mame_shows_every_frame_of_a_game_as_the_compositor_does) {
    test_map map = wide_map(2, 23, 7), *frames = bs_alloc(MAME_FRAMES, sizeof *frames);
    succeed("blitsmith compile -t iigs level.tmx %s --effort 1 --syntax ca65 -o level.s",
            test_map_options(&map));
    bs_buffer source = {0};
    bs_buffer_printf(&source, ".p816\n .a16\n .i16\n .segment \"MAIN\"\n"
                              "lda #0\n sta f:$030000\n lda #$01FF\n tcs\n"
                              "sep #$20\n .a8\n lda #$17\n sta f:$E1C035\n lda #$C1\n sta f:$E1C029\n"
                              "rep #$20\n .a16\n lda #0\n ldx #$FE\n: sta f:$019D00,x\n dex\n dex\n bpl :-\n"
                              "ldx #30\n: lda f:level_palette,x\n sta f:$019E00,x\n dex\n dex\n bpl :-\n"
                              "jsl blit_begin\n jsl level_reset\n ldx #0\n ldy #0\n jsl level_draw\n");
    bs_random random = {3};
    for (int frame = 0; frame < MAME_FRAMES; frame++) {
        add_frame(&random, &map, frame, &source);
        frames[frame] = map;
    }
    // The script takes a picture when the word at $030000 is not 0, and then clears it.
    bs_buffer_printf(&source, ": bra :-\nshow: sta f:$030000\n: lda f:$030000\n bne :-\n rts\n"
                              ".include \"level.s\"\n");
    write_file("main.s", source.data, source.size);
    bs_buffer_free(&source);
    write_text("game.cfg",
               "MEMORY { M: start = $20000, size = $10000; B: start = $40000, size = $10000, file = "
               "\"b.bin\"; C: start = $50000, size = $10000, file = \"c.bin\"; }\n"
               "SEGMENTS { MAIN: load = M; CODE: load = B; CODE2: load = C, optional = yes; }");
    succeed("ca65 main.s && ld65 -C game.cfg main.o -o main.bin && "
            "blitsmith pack -t iigs main.bin@0x20000 b.bin@0x40000 c.bin@0x50000 -o game.po");
    boot_iigs_disk("game.po", "",
                   text("next_frame = 1\n"
                        "emu.register_frame_done(function()\n"
                        "  if memory:read_u16(0x30000) ~= next_frame then return end\n"
                        "  dump('screen' .. next_frame, 0xE12000, 0x8000)\n"
                        "  if next_frame == %d then finish() end\n"
                        "  next_frame = next_frame + 1\n"
                        "  memory:write_u16(0x30000, 0)\n"
                        "end)\n",
                        MAME_FRAMES));
    for (int frame = 0; frame < MAME_FRAMES; frame++) {
        bs_picture screen = read_iigs_screen(text("screen%d", frame + 1));
        assert_shows_test_map(&frames[frame], &screen, "mame-map");
        bs_picture_free(&screen);
    }
    free(frames);
}

static void assemble_both(const char *options, int banks) {
    const char *compile = text("blitsmith compile -t iigs level.tmx --effort 0 %s", options);
    succeed("%s -o proved.bin && %s --syntax ca65 -o ca65.s && %s --syntax 64tass -o tass.s", compile,
            compile, compile);
    assert_int_equal((read_file("proved.bin")->size + 0xFFFF) / 0x10000, banks);
    const char *memory = "", *segments = "";
    for (int bank = 1; bank <= banks; bank++) {
        memory = text("%s M%d: start = $%X0000, size = $10000, fill = %s;", memory, bank, bank + 1,
                      bank < banks ? "yes" : "no");
        segments = text("%s CODE%.0d: load = M%d;", segments, bank > 1 ? bank : 0, bank);
    }
    write_text("banks.cfg", text("MEMORY {%s}\nSEGMENTS {%s}\n", memory, segments));
    assert_string_equal(succeed("ca65 ca65.s 2>&1 && ld65 -C banks.cfg ca65.o -o ca65.bin 2>&1"), "");
    assert_same_file("proved.bin", "ca65.bin");
    write_text("main.s", "* = $020000\n .dpage $1200\n .databank $05\n .include \"tass.s\"\n");
    assert_string_equal(succeed("64tass -q -x --nostart --long-address main.s -o tass.bin 2>&1"), "");
    assert_same_file("proved.bin", "tass.bin");
}

TEST(the_assemblers_give_the_proved_bytes) {
    wide_map(4, 23, 7);
    assemble_both("--view 64x40", 1);
    assemble_both("--view 100x40 --scroll 2,0 --scroll 0,-1 --work-page 0xA000", 1);
    test_map map = wide_map(5, 80, 20);
    assemble_both(test_map_options(&map), 3);

    // Debian has neither Merlin nor ORCA/M, so this checks only that each label of another bank is declared.
    succeed("blitsmith compile -t iigs level.tmx --effort 0 %s -o merlin.s", test_map_options(&map));
    const char *imports = succeed("sed -n 's/ ext$//p' merlin*.s | sort -u | tee imports");
    assert_contains(imports, "level__");
    assert_string_equal(succeed("sed -n 's/ ent\\b.*//p' merlin*.s | sort | comm -23 imports -"), "");
    succeed("blitsmith compile -t iigs level.tmx --effort 0 %s --syntax orca -o orca.s",
            test_map_options(&map));
    assert_string_equal(succeed("sed -n 's/ entry\\b.*//p' orca.s | sort | comm -23 imports -"), "");
}

TEST(c_can_read_the_constants_and_tables) {
    wide_map(6, 21, 5);
    succeed(
        "sed -i 's|</map>|<objectgroup name=\"things\"><object id=\"1\" name=\"start\" x=\"-7\" y=\"291\"/>"
        "</objectgroup></map>|' level.tmx && "
        "blitsmith compile -t iigs level.tmx --scroll 2,0 --scroll -2,0 --effort 0 --syntax ca65 -o level.s");
    write_text(
        "main.c",
        "#include \"level.h\"\nDEFINE_level_objects;\n"
        "int main(void) {\n"
        "    return !(LEVEL_WIDTH == 336 && LEVEL_LEFT2 == 1 && level_objects[LEVEL_FIELD_X] == -7 &&\n"
        "             level_objects[LEVEL_FIELD_Y] == 291);\n}\n");
    succeed("cl65 -t sim6502 main.c -o main.sim && sim65 main.sim && ca65 level.s");
}

static double compile_within(const char *options, double *bytes) {
    succeed("blitsmith compile -t iigs level.tmx --view 320x64 --scroll 2,0 --effort 0 --json out.json %s",
            options);
    const json_t *json = read_json("out.json"), *routines = json_object_get(json, "routines");
    *bytes = json_figure(json_array_get(routines, 0), "bytes", NULL) +
             json_figure(json_array_get(routines, 1), "bytes", NULL);
    return json_figure(json_array_get(routines, 0), "microseconds", NULL);
}

TEST(a_budget_trades_time_for_bytes) {
    wide_map(7, 30, 4);
    double all_bytes, bytes, time = compile_within("", &all_bytes);
    for (int fifths = 4; fifths > 1; fifths--) {
        int budget = (int)all_bytes * fifths / 5;
        double slower = compile_within(text("--max-bytes %d", budget), &bytes);
        assert_in_range(bytes, budget - 400, budget);
        assert_true(slower > time);
        time = slower;
    }
    expect_failure(shell("blitsmith compile -t iigs level.tmx --scroll 2,0 --max-bytes 1000"), 3,
                   "with no compiled scrolling at all");
}

// Scrolls over noise. Each byte must stay noise or become right, and must become right if the views differ.
static void scroll_over_noise(void *context, const bs_proved_maps *proved) {
    test_map *map = context;
    const bs_map_back_end *machine = proved->back_end;
    const bs_level *level = proved->build->levels.at;
    uint32_t *noise = bs_alloc(320, 200 * sizeof *noise), *screen = bs_alloc(320, 200 * sizeof *screen);
    for (uint32_t i = 0; i < 320 * 200; i++)
        noise[i] = 15 - (i & 1); // which the map does not use
    void *harness = machine->open_harness(proved->target, level);
    bs_map_outcome counted;
    for (int step = 0; step < 16; step++) {
        test_map before = *map;
        scroll_test_map(map, step % 4);
        machine->put_screen(harness, noise);
        bs_map_call call = {
            .routine = BS_MAP_SCROLL, .number = step % 4, .may_touch = bs_box_at(0, 0, 320, 72)};
        assert_null(machine->call(harness, &call, &counted));
        machine->get_screen(harness, screen);
        for (int i = 0; i < 320 * 72; i++) {
            int colour = test_map_colour(map, i % 320, i / 320);
            if (screen[i] != noise[i] || colour != test_map_colour(&before, i % 320, i / 320))
                assert_int_equal(proved->build->art->palette.at[screen[i]].rgb, test_colour(colour));
        }
    }
    machine->close_harness(harness);
    free(noise);
    free(screen);
}

TEST(a_scroll_never_reads_the_screen) {
    test_map map = wide_map(8, 23, 7);
    write_text("colours.hex", "");
    for (int i = 0; i < TEST_COLOURS; i++)
        succeed("echo %06x >>colours.hex", test_colour(i));
    bs_job *job = bs_job_new();
    bs_job_add_input(job, "level.tmx");
    bs_job_set(job, "target", "iigs");
    bs_job_set(job, "effort", "0");
    bs_job_set(job, "palette", "colours.hex");
    bs_job_set(job, "view", "320x72");
    bs_job_set(job, "scroll", "2,0 6,3 -4,0 0,-2");
    job->request.try_maps = scroll_over_noise;
    job->request.try_context = &map;
    assert_int_equal(bs_job_run(job), BS_OK);
    assert_int_equal(map.camera_x, 16);
    bs_job_free(job);
}

TEST(half_a_byte_is_refused) {
    wide_map(9, 21, 5);
    expect_failure(shell("blitsmith compile -t iigs level.tmx --scroll 1,0"), 2,
                   "DX must be a multiple of 2");
    expect_failure(shell("blitsmith compile -t iigs level.tmx --view 99x40"), 2, "must be a multiple of 2");
    expect_failure(shell("blitsmith compile -t iigs tiles.png --map --cell 5x5"), 1, "Pass --cell 16x16");
    expect_failure(shell("blitsmith compile -t iigs level.tmx --calling mrsprite"), 2, "Drop --calling");
}

RUN_TESTS(CASE(mame_shows_every_frame_of_a_game_as_the_compositor_does),
          CASE(the_assemblers_give_the_proved_bytes), CASE(c_can_read_the_constants_and_tables),
          CASE(a_budget_trades_time_for_bytes), CASE(a_scroll_never_reads_the_screen),
          CASE(half_a_byte_is_refused))
