// What an existing IIGS project needs: its own names, plain arrays, Mr Sprite's convention and .2mg disks.
#include "support/support.h"

static int address_of(const char *symbols, const char *name) {
    const char *line = strstr(symbols, text("\n%s = $", name));
    if (!line)
        fail_msg("no symbol %s", name);
    return line ? (int)strtol(strchr(line, '$') + 1, NULL, 16) : 0;
}

TEST(a_pattern_names_routines_and_arrays) {
    save_sprite("ship.png", "12..34.5 .6..7..8", true);
    succeed(
        "blitsmith compile -t iigs ship.png --frame 4x2 --erase 0 --arrays --calling mrsprite -o ship.bin "
        "--symbols '{NAME}_{frame:3}{phase:A/B}'");
    const char *symbols = read_text("ship.sym");
    address_of(symbols, "SHIP_000A");
    address_of(symbols, "SHIP_001B_ERASE");
    assert_contains(symbols, "ship_row_bytes = 3\n"); // the second frame fills its last column
    const uint8_t *image = read_file("ship.bin")->data;
    assert_memory_equal(image + (address_of(symbols, "SHIP_001A_DATA") & 0xFFFF), "\x34\x05\x00\x70\x08\x00",
                        6);
    assert_memory_equal(image + (address_of(symbols, "SHIP_001B_DATA") & 0xFFFF), "\x03\x40\x50\x07\x00\x80",
                        6);
    assert_memory_equal(image + (address_of(symbols, "SHIP_001B_MASK") & 0xFFFF), "\xF0\x0F\x0F\xF0\xFF\x0F",
                        6);

    succeed("blitsmith compile -t iigs ship.png --crop 0,0,4,2 --clip --arrays -o plain.bin");
    assert_contains(read_text("plain.sym"), "ship_row_bytes = 2\n");
    address_of(read_text("plain.sym"), "ship_mask_odd");
}

TEST(a_pattern_that_cannot_tell_routines_apart_is_refused) {
    static const char *const cases[][2] = {
        {"{name}_{phase:a/b}", "needs {frame}"},      {"{name}_{frame}", "needs {phase"},
        {"{name}{frame}{phase:a/A}", "needs {phase"}, {"{name}_{frames}", "makes no symbol"},
        {"{frame}{phase:a/b}", "makes no symbol"},    {"a b{frame}{phase:a/b}", "makes no symbol"},
        {"{name}_{frame", "makes no symbol"},
    };
    save_sprite("ship.png", "12..34.5", true);
    for (size_t i = 0; i < BS_COUNT(cases); i++)
        expect_failure(shell("blitsmith compile -t iigs ship.png --frame 4x1 --symbols '%s'", cases[i][0]), 2,
                       cases[i][1]);
}

TEST(a_named_sprites_routines_share_a_bank) {
    for (int i = 0; i < 2; i++) {
        bs_picture sheet = random_sprite(&(bs_random){(uint64_t)i}, 48, 8);
        save_picture(i ? "b.png" : "a.png", &sheet);
        bs_picture_free(&sheet);
    }
    for (int room = 0x100; room < 0x1000; room += 0x300) {
        succeed("blitsmith compile -t iigs a.png b.png --frame 8x8 --effort 0 --aligned --org %d -o both.bin "
                "--symbols '{name}{frame}'",
                0x030000 - room);
        const char *symbols = read_text("both.sym");
        assert_int_equal(address_of(symbols, "a0") >> 16, address_of(symbols, "a5") >> 16);
        assert_int_equal(address_of(symbols, "b0") >> 16, address_of(symbols, "b5") >> 16);
    }
}

// Mr Sprite's wrapper alone takes 65 cycles.
TEST(a_standalone_routine_saves_only_what_it_changes) {
    save_sprite("dot.png", "1234", true);
    succeed("blitsmith compile -t iigs dot.png --calling mrsprite --aligned --json dot.json");
    const json_t *routine = json_array_get(json_object_get(read_json("dot.json"), "routines"), 0);
    assert_int_equal(json_figure(routine, "cycles", NULL), 23); // SEI, TYA, TAX, LDA #, STA long,X, CLI, RTL
}

TEST(a_2mg_disk_is_written_run_and_checked) {
    save_sprite("ship.png", "12..34.5 .6..7..8", true);
    succeed(
        "blitsmith compile -t iigs ship.png --demo a.po && blitsmith compile -t iigs ship.png --demo a.2MG");
    const bs_buffer *disk = read_file("a.2MG");
    assert_int_equal(disk->size, 64 + 819200);
    assert_memory_equal(disk->data + 8, "\x40\0\1\0\1\0\0\0\0\0\0\0\x40\6\0\0\x40\0\0\0\0\x80\x0C\0", 24);
    assert_memory_equal(disk->data + 64, read_file("a.po")->data, 819200);
    succeed(
        "for disk in a.po a.2MG; do blitsmith run $disk --headless --frames 60 --screenshot $disk.png; done");
    assert_same_file("a.po.png", "a.2MG.png");

    write_file("short.2mg", disk->data, 5000);
    expect_failure(shell("blitsmith run short.2mg --headless --frames 1"), 1, "it is cut short");
    succeed("cp a.2MG dos.2mg && printf '\\0' | dd of=dos.2mg bs=1 seek=12 conv=notrunc status=none");
    expect_failure(shell("blitsmith run dos.2mg --headless --frames 1"), 1, "not in ProDOS order");
}

TEST(packing_a_2mg_again_keeps_its_saves) {
    write_file("main.bin", "\x80\xFE", 2);
    succeed("blitsmith pack -t iigs main.bin@0x0C00 -o game.2mg");
    succeed("printf SAVED | dd of=game.2mg bs=1 seek=%d conv=notrunc status=none", 64 + 1592 * 512);
    succeed("blitsmith pack -t iigs main.bin@0x0C00 -o game.2mg");
    assert_memory_equal(read_file("game.2mg")->data + 64 + 1592 * 512, "SAVED", 5);
}

RUN_TESTS(CASE(a_pattern_names_routines_and_arrays),
          CASE(a_pattern_that_cannot_tell_routines_apart_is_refused),
          CASE(a_named_sprites_routines_share_a_bank), CASE(a_standalone_routine_saves_only_what_it_changes),
          CASE(a_2mg_disk_is_written_run_and_checked), CASE(packing_a_2mg_again_keeps_its_saves))
