// Sheets, transparency and the shared palette.
#include "art/art.h"
#include "machines/gba/hardware.h"
#include "support/options.h"
#include "support/support.h"

static bs_art art;
static bs_diagnostics diagnostics;
static bs_strings inputs;

static void forget(void) {
    bs_art_free(&art);
    bs_diagnostics_free(&diagnostics);
    bs_strings_free(&inputs);
}

static bool try_load_for(const bs_art_limits *limits, const char *words) {
    bs_settings settings = {0};
    forget();
    parse_words(words, &settings, &inputs);
    bool loaded = bs_load_art(&inputs, &settings, limits, &art, &diagnostics);
    bs_settings_free(&settings);
    return loaded;
}

static bool try_load(const char *words) {
    return try_load_for(&(bs_art_limits){"the IIGS", 16, 4, 320, 200, 1 << 20, false}, words);
}

static void load(const char *words) {
    if (!try_load(words))
        fail_msg("%s", diagnostics.error);
}

static void expect_error(const char *words, const char *message) {
    assert_false(try_load(words));
    assert_contains(diagnostics.error, message);
}

// A frame as save_sprite() takes it: by its indices, or by the indices that its colours stand for.
static const char *rows_of(size_t sprite, size_t number, bool by_colour) {
    const bs_frame *frame = &art.sprites.at[sprite].frames.at[number];
    char *rows = text("%*s", (frame->width + 1) * frame->height - 1, "");
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++) {
            int pixel = bs_frame_pixel(frame, x, y);
            if (by_colour && pixel != BS_CLEAR)
                pixel = (int)(art.palette.at[pixel].rgb >> 20);
            rows[y * (frame->width + 1) + x] = ".0123456789ABCDEF"[pixel + 1];
        }
    return rows;
}

static void save_row(const char *path, const uint32_t *pixels, int count) {
    save_picture(path, &(bs_picture){count, 1, 1, (uint32_t *)pixels});
}

TEST(a_sheet_is_cut_in_reading_order_and_blank_frames_keep_their_number) {
    save_sprite("sheet.png", "FFFFFFF F12F..F FFFFFFF F3.F45F FFFFFFF", true);
    load("sheet.png frame=2x1 margin=1 spacing=1");
    assert_int_equal(art.sprites.at->frames.count, 4);
    const char *const expected[] = {"12", "..", "3.", "45"};
    for (size_t i = 0; i < 4; i++)
        assert_string_equal(rows_of(0, i, false), expected[i]);
    assert_false(art.palette.at[15].used);
    expect_error("sheet.png frame=3x5", "(6, 0) lies outside the last whole frame");
    expect_error("sheet.png frame=8x1", "no frame of 8 x 1");
    expect_error("sheet.png crop=5,0,3,1", "outside its 7 x 5");
    expect_error("sheet.png scale=64", "448 x 320 is over the limit of 320 x 200");
}

TEST(art_is_cropped_scaled_flipped_and_given_an_origin) {
    save_sprite("a.png", "9999 9123 94.6", true);
    load("a.png crop=1,1,3,2 flip=h,v origin=bottom");
    assert_string_equal(rows_of(0, 0, false), "6.4 321");
    assert_int_equal(art.sprites.at->frames.at->origin_x, 1);
    assert_int_equal(art.sprites.at->frames.at->origin_y, 1);
    load("a.png crop=1,1,2,1 scale=2 also-flip=h origin=0,1");
    assert_string_equal(rows_of(0, 0, false), "1122 1122");
    assert_string_equal(rows_of(1, 0, false), "2211 2211");
    assert_string_equal(art.sprites.at[1].name, "a_h");
    assert_int_equal(art.sprites.at[1].frames.at->origin_x, 3);
}

TEST(transparency_is_a_mask_of_its_own) {
    uint8_t indices[] = {0, 1, 2};
    save_picture("keyed.png",
                 &(bs_picture){3, 1, 1, NULL, indices, {0xFF000000, 0xFFFF00FF, 0xFFFFFFFF}, 3, false});
    load("keyed.png");
    assert_string_equal(rows_of(0, 0, false), "0.2");
    load("keyed.png transparent=none");
    assert_string_equal(rows_of(0, 0, false), "012");
    load("keyed.png transparent=black");
    assert_string_equal(rows_of(0, 0, false), ".12");
    load("keyed.png transparent=2");
    assert_string_equal(rows_of(0, 0, false), "01.");
    save_row("alpha.png", (uint32_t[]){0xFF000000, 0xFFFF00FF, 0x00123456}, 3);
    load("alpha.png");
    assert_string_equal(rows_of(0, 0, true), "0F.");
    save_row("opaque.png", (uint32_t[]){0xFF000000, 0xFFFF00FF}, 2);
    load("opaque.png");
    assert_contains(diagnostics.warnings.at[0], "--transparent magenta");
}

TEST(partial_alpha_is_refused_or_rounded) {
    save_row("soft.png", (uint32_t[]){0xFF112233, 0xC0445566, 0x20445566}, 3);
    expect_error("soft.png", "soft.png: the pixel at (1, 0), #445566, is partly transparent");
    load("soft.png quantize");
    assert_string_equal(rows_of(0, 0, true), "14.");
}

TEST(too_many_colours_are_named_or_reduced) {
    uint32_t pixels[18];
    for (int i = 0; i < 16; i++)
        pixels[i] = BS_OPAQUE | test_colour(i);
    pixels[16] = pixels[3] + 1; // the same on the machine
    pixels[17] = pixels[3] + 0x11;
    save_row("many.png", pixels, 18);
    expect_error(
        "many.png",
        "many.png: 17 colours, but the IIGS has 16; the 17th, #3355aa, first appears at (17, 0). Remove 1");
    load("many.png crop=0,0,17,1");
    load("many.png quantize");
    assert_string_equal(rows_of(0, 0, true), "0123456789ABCDEF33");
}

TEST(files_share_a_palette_and_indexed_ones_keep_their_indices) {
    save_sprite("rgb.png", "357", false);
    save_sprite("indexed.png", "0F51", true);
    load("rgb.png indexed.png");
    assert_string_equal(rows_of(1, 0, false), "0F51");
    assert_string_equal(rows_of(0, 0, true), "357");
    assert_int_equal(rows_of(0, 0, false)[1], '5');
    assert_int_equal(diagnostics.warnings.count, 0);

    uint8_t indices[] = {1, 200};
    save_picture("clash.png",
                 &(bs_picture){2, 1, 1, NULL, indices, {[1] = 0xFF990000, [200] = 0xFFAA0000}, 201, true});
    load("indexed.png clash.png");
    assert_string_equal(rows_of(0, 0, false), "0F51");
    assert_string_equal(rows_of(1, 0, true), "9A");
    assert_contains(diagnostics.warnings.at[0], "clash.png: its index 1 (#990000) became");
}

TEST(colours_named_in_options_get_an_entry) {
    save_sprite("a.png", "12", false);
    load("a.png background=0 erase=ff0000");
    assert_int_equal(art.background, 0);
    assert_true(art.palette.at[0].pinned);
    assert_int_equal(art.palette.at[art.erase].rgb, 0xFF0000);
    expect_error("a.png background=16", "indices from 0 to 15");
    expect_error("a.png erase=reddish", "--erase takes a colour");
}

TEST(every_palette_format_fixes_the_same_order) {
    const uint8_t act[772] = {0, 0, 0, 0x22, 0xEE, 0x66, 0x11, 0x77, 0x33, [769] = 3};
    save_sprite("a.png", "12", true);
    write_file("p.act", act, sizeof act);
    write_text("p.gpl", "\xEF\xBB\xBFGIMP Palette\r\nName: gr\xC3\xBCn\r\n#\r\n  0 0 0\tBlack\r\n34 238 "
                        "102\r\n17 119 51 x\r\n\r\n");
    write_text("p.pal", "JASC-PAL\r0100\r3\r0 0 0\r34 238 102\r17 119 51");
    write_text("p.hex", "000000\n#22EE66 \n; dark\nff117733\n");
    save_sprite("p.png", "0.221", false);
    const char *const files[] = {"p.act", "p.gpl", "p.pal", "p.hex", "p.png"};
    for (size_t i = 0; i < BS_COUNT(files); i++) {
        load(text("a.png palette=%s", files[i]));
        assert_string_equal(rows_of(0, 0, false), "21");
    }
    save_sprite("b.png", "13", true);
    expect_error("b.png palette=p.hex",
                 "b.png: #335599, first at (1, 0), is not among the 3 colours of p.hex");
    load("b.png palette=p.hex quantize");
    assert_string_equal(rows_of(0, 0, false), "22");
    write_text("bad.gpl", "GIMP Palette\n1 2 3\n4 500 6\n");
    expect_error("a.png palette=bad.gpl", "bad.gpl:3: not a colour");
}

TEST(a_channel_keeps_its_top_bits) {
    for (int bits = 4; bits <= 8; bits++)
        for (uint32_t level = 0; level < 256; level++) {
            uint32_t shown = bs_reduce_colour(level << 8, bits);
            assert_int_equal(shown >> (16 - bits), level >> (8 - bits));
            assert_int_equal(bs_reduce_colour(shown, bits), shown);
        }
    save_row("greys.png", (uint32_t[]){0xFF808080, 0xFF909090, 0xFFF0F0F0}, 3);
    write_text("greys.hex", "000000\n808080\n909090\nf0f0f0\n");
    load("greys.png palette=greys.hex erase=9f9f9f");
    assert_string_equal(rows_of(0, 0, false), "123");
    assert_int_equal(art.palette.at[3].rgb, 0xFFFFFF);
    assert_int_equal(art.erase, 2);
    save_row("white.png", (uint32_t[]){0xFFF8F8F8, 0xFFC8A080}, 2);
    assert_true(try_load_for(&(bs_art_limits){"the GBA", BS_DIRECT_COLOUR, 5, 240, 160, 99}, "white.png"));
    assert_int_equal(bs_gba_colour(art.palette.at[0].rgb), 0x7FFF);
    assert_int_equal(bs_gba_colour(art.palette.at[1].rgb), 0x4299);
}

TEST(a_transparent_entry_keeps_its_colour) {
    uint8_t indices[] = {0, 1, 2};
    bs_picture picture = {3, 1, 1, NULL, indices, {0x006699FF, 0xFFFFFFFF, 0xFF112233}, 3, true};
    save_picture("sky.png", &picture);
    load("sky.png");
    assert_string_equal(rows_of(0, 0, false), ".12");
    assert_int_equal(art.palette.at[0].rgb, 0x6699FF);
    load("sky.png transparent=2 background=0");
    assert_int_equal(art.palette.at[2].rgb, 0x112233);
    assert_int_equal(art.palette.at[art.background].rgb, 0x6699FF);
    succeed("blitsmith compile -t gba --mode 4 sky.png --effort 0 --json sky.json");
    assert_contains(read_text("sky.json"), "#639cff");
}

TEST(too_many_frames_are_refused) {
    bs_picture picture = bs_picture_new(65, 64);
    save_picture("tiles.png", &picture);
    bs_picture_free(&picture);
    expect_error("tiles.png frame=1x1", "4160 frames");
    forget();
}

TEST(direct_colour_has_room_for_every_colour) {
    bs_art_limits limits = {"this machine", BS_DIRECT_COLOUR, 8, 512, 512, 1 << 20, false};
    bs_picture picture = bs_picture_new(512, 512);
    for (uint32_t i = 0; i < 512 * 512; i++)
        picture.pixels[i] = BS_OPAQUE | i * 61;
    save_picture("many.png", &picture);
    bs_picture_free(&picture);
    assert_true(try_load_for(&limits, "many.png erase=00003d background=000001"));
    assert_int_equal(art.palette.count, 512 * 512 + 1);
    for (uint32_t i = 0; i < 512 * 512; i++)
        assert_int_equal(art.palette.at[art.sprites.at->frames.at->pixels[i]].rgb, i * 61);
    assert_int_equal(art.palette.at[art.erase].rgb, 61);
    assert_int_equal(art.palette.at[art.background].rgb, 1);
    assert_false(try_load_for(&limits, "many.png erase=3"));
    assert_contains(diagnostics.error, "Give it as rrggbb");
    assert_false(try_load_for(&limits, "many.png remap"));
    save_sprite("indexed.png", "12", true);
    assert_true(try_load_for(&limits, "indexed.png erase=3"));
    assert_int_equal(art.palette.at[art.erase].rgb, test_colour(3) & BS_RGB);
    write_text("two.hex", "000000\nffffff\n");
    assert_false(try_load_for(&limits, "indexed.png palette=two.hex"));
    assert_true(try_load_for(&limits, "indexed.png palette=two.hex quantize"));
    assert_int_equal(art.palette.count, 2);
}

RUN_TESTS(CASE(direct_colour_has_room_for_every_colour),
          CASE(a_sheet_is_cut_in_reading_order_and_blank_frames_keep_their_number),
          CASE(art_is_cropped_scaled_flipped_and_given_an_origin), CASE(transparency_is_a_mask_of_its_own),
          CASE(partial_alpha_is_refused_or_rounded), CASE(too_many_colours_are_named_or_reduced),
          CASE(files_share_a_palette_and_indexed_ones_keep_their_indices),
          CASE(colours_named_in_options_get_an_entry), CASE(every_palette_format_fixes_the_same_order),
          CASE(a_channel_keeps_its_top_bits), CASE(a_transparent_entry_keeps_its_colour),
          CASE(too_many_frames_are_refused))
