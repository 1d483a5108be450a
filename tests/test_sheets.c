// Sheets and atlases as artists publish them.
#include "support/loaded_art.h"

static const bs_frame *frame_of(size_t sprite, size_t frame) {
    assert_true(sprite < loaded.sprites.count && frame < loaded.sprites.at[sprite].frames.count);
    return &loaded.sprites.at[sprite].frames.at[frame];
}

// Every sprite's name and frames, as "a: 12 34, 56 78; b: 9".
static const char *all_sprites(void) {
    const char *all = "";
    BS_EACH(const bs_sprite, sprite, loaded.sprites) {
        all = text("%s%s%s:", all, *all ? "; " : "", sprite->name);
        BS_EACH(const bs_frame, frame, sprite->frames)
            all = text("%s%s %s", all, frame == sprite->frames.at ? "" : ",", frame_rows(frame));
    }
    return all;
}

static void expect_sprites(const char *words, const char *sprites) {
    load_art(&sixteen_colours, words);
    assert_string_equal(all_sprites(), sprites);
}

static const char *only_warning(void) {
    assert_int_equal(load_diagnostics.warnings.count, 1);
    return load_diagnostics.warnings.at[0];
}

TEST(a_grid_divides_the_sheet) {
    save_sprite("a.png", "1234 5678", true);
    expect_sprites("a.png grid=2x1", "a: 12 56, 34 78");
    expect_refusal(&sixteen_colours, "a.png grid=3x1",
                   "4 x 2 pixels do not divide into 3 columns and 1 rows");
    expect_refusal(&sixteen_colours, "a.png grid=2x1 frame=2x2", "Drop one");
    save_sprite("a.png", "....... .12.34. .......", true);
    expect_sprites("a.png grid=2x1 margin=1 spacing=1", "a: 12, 34");
}

TEST(crops_and_keys_add_up) {
    save_sprite("a.png", "1234 5678", true);
    expect_sprites("a.png crop=0,0,1,2 crop=1,1,3,1 transparent=7 transparent=117733", "a_0: . 5; a_1: 6.8");
    expect_refusal(&sixteen_colours, "a.png transparent=1 transparent=none", "cannot go with a colour");
}

TEST(islands_are_found_in_reading_order) {
    save_sprite("a.png", "......3.3 .1....3.3 1..22.333 ......... 4.4.....5 ........5", true);
    expect_sprites("a.png islands", "a_0: .1 1.; a_1: 22; a_2: 3.3 3.3 333; a_3: 4; a_4: 4; a_5: 5 5");
    expect_sprites("a.png islands spacing=1 crop=0,4,9,2", "a_0: 4.4; a_1: 5 5");
    expect_sprites("a.png islands crop=0,0,5,3 frame=4x2", "a: ..1. .1.., .... .22.");
    expect_refusal(&sixteen_colours, "a.png islands frame=2x2", "the island at (6, 0) is 3 x 3");
    // The loose pixel is met first, and lies within the other's box.
    save_sprite("a.png", "1.2 ..2 222", true);
    expect_sprites("a.png islands", "a_0: 1.2 ..2 222");
}

TEST(every_pixel_of_a_random_sheet_is_in_just_one_island) {
    for (int round = 0; round < rounds(40, 4000); round++) {
        bs_random random = {(uint64_t)round};
        bs_picture sheet = bs_picture_new(40, 30);
        uint32_t dots = 0, found = 0;
        for (int i = 0; i < 40 * 30; i++)
            sheet.pixels[i] = bs_random_below(&random, 100) <= round % 20 ? BS_OPAQUE | ++dots : 0;
        save_picture("dots.png", &sheet);
        bs_picture_free(&sheet);
        load_art(&true_colour, text("dots.png islands spacing=%d", round % 3));
        BS_EACH(const bs_sprite, sprite, loaded.sprites)
            for (int i = 0; i < sprite->frames.at->width * sprite->frames.at->height; i++)
                found += sprite->frames.at->pixels[i] != BS_CLEAR;
        assert_int_equal(found, dots);
        assert_int_equal(loaded.palette.count, dots);
    }
}

// Blocks of 6 x 4 on a clear canvas.
static void save_blocks(const char *path, int width, int height, const int (*corners)[2], size_t count) {
    bs_picture picture = bs_picture_new(width, height);
    for (size_t block = 0; block < count; block++)
        for (int i = 0; i < 6 * 4; i++)
            picture.pixels[(corners[block][1] + i / 6) * width + corners[block][0] + i % 6] =
                BS_OPAQUE | test_colour(1 + i % 6);
    save_picture(path, &picture);
    bs_picture_free(&picture);
}

TEST(art_on_too_large_a_canvas_is_trimmed) {
    save_blocks("big.png", 400, 400, (const int[][2]){{90, 95}}, 1);
    expect_sprites("big.png", "big: 123456 123456 123456 123456");
    assert_contains(only_warning(), "6 x 4 from (90, 95)");
    // The origin stays where it was on the canvas, mirrored or not.
    expect_sprites("big.png origin=88,96", "big: ..123456 ..123456 ..123456 ..123456");
    assert_int_equal(frame_of(0, 0)->origin_x, 0);
    assert_int_equal(frame_of(0, 0)->origin_y, 1);
    expect_sprites("big.png origin=311,96 flip=h", "big: 654321.. 654321.. 654321.. 654321..");
    assert_int_equal(frame_of(0, 0)->origin_x, 7);

    save_blocks("big.png", 800, 400, (const int[][2]){{2, 3}, {790, 300}}, 2);
    load_art(&sixteen_colours, "big.png grid=2x1");
    assert_string_equal(frame_rows(frame_of(0, 1)), "123456 123456 123456 123456");
    assert_string_equal(table_text("big_offsets"), "2 3 390 300");
}

TEST(a_sheet_too_large_for_one_sprite_gets_advice) {
    int corners[40][2];
    for (int i = 0; i < 40; i++) {
        corners[i][0] = 12 * i + i % 6;
        corners[i][1] = i % 6;
    }
    save_blocks("run.png", 480, 9, (const int(*)[2])corners, 40);
    expect_refusal(&sixteen_colours, "run.png", "try --frame 12x9");
    assert_contains(load_diagnostics.error, "--resize 320x6");
}

TEST(a_long_strip_is_limited_only_by_its_area) {
    enum { WIDTH = 4160 };
    bs_buffer bmp = {0};
    const uint32_t header[] = {0, 0, 54, 40, WIDTH, 2, 1 | 24 << 16, 0, 0, 0, 0, 0, 0};
    bs_buffer_add(&bmp, "BM", 2);
    for (size_t i = 0; i < BS_COUNT(header); i++)
        bs_buffer_add_le(&bmp, header[i], 4);
    for (int i = 0; i < 2 * WIDTH; i++)
        bs_buffer_add_le(&bmp, test_colour(i % WIDTH / 64 % 16), 3);
    write_file("strip.bmp", bmp.data, bmp.size);
    bs_buffer_free(&bmp);
    load_art(&sixteen_colours, "strip.bmp frame=2x2");
    assert_string_equal(frame_rows(frame_of(0, WIDTH / 2 - 33)), "FF FF");
}

TEST(a_plain_border_is_pointed_out) {
    save_sprite("a.png", "333 313 333", true);
    load_art(&sixteen_colours, "a.png");
    assert_contains(only_warning(), "index 3 (#335599), will be drawn. Pass --transparent 3");
    save_sprite("b.png", "333 313 333", false);
    load_art(&sixteen_colours, "b.png");
    assert_contains(only_warning(), "--transparent 335599");
    save_sprite("c.png", "333 313 332", true);
    const char *const quiet[] = {"a.png transparent=3", "a.png transparent=none", "a.png font", "c.png"};
    for (size_t i = 0; i < BS_COUNT(quiet); i++) {
        load_art(&sixteen_colours, quiet[i]);
        assert_int_equal(load_diagnostics.warnings.count, 0);
    }
}

TEST(files_may_have_options_of_their_own) {
    save_sprite("ship.png", "1234", true);
    save_sprite("rock one.png", "1234", true);
    const char *table = succeed("blitsmith compile -t gba ship.png rock*.png --effort 0 --frame 1x1 "
                                "--for '*.PNG grid=2x1' --for '\"rock one.*\" name=STONE frame=4x1'");
    assert_contains(table, "ship_1_draw");
    assert_null(strstr(table, "ship_2_draw"));
    assert_contains(table, "STONE_draw");
    expect_failure(shell("blitsmith compile -t gba ship.png --for 'shop* name=a'"), 2,
                   "no file of this call");
    expect_failure(shell("blitsmith compile -t gba ship.png --for 'ship* palette=a'"), 2, "not \"palette\"");
    expect_failure(shell("blitsmith compile -t gba ship.png --for 'ship* frame'"), 2, "write frame=WxH");
}

// The sheet holds "123 456" upright, and then turned clockwise.
static void write_atlas(const char *contents) {
    save_sprite("tiles.png", "123.41 456.52 ....63", true);
    char *copy = text("%s", contents);
    for (char *quote; (quote = strchr(copy, '\''));)
        *quote = '"';
    write_text("a.txt", copy);
}

TEST(every_form_of_atlas_is_untrimmed_and_turned_upright) {
#define UPRIGHT                                                                                              \
    "'frame':{'x':0,'y':0,'w':3,'h':2},'spriteSourceSize':{'x':1,'y':0},'sourceSize':{'w':4,'h':3}"
#define TURNED                                                                                               \
    "'frame':{'x':4,'y':0,'w':3,'h':2},'rotated':true,'spriteSourceSize':{'x':0,'y':1},'sourceSize':{'w':4," \
    "'h':3}"
    const char *const forms[] = {
        "{'frames':{'run10.png':{" TURNED "},'run9.png':{" UPRIGHT "}},'meta':{'image':'tiles.png'}}",
        "{'frames':[{'filename':'x','duration':50," UPRIGHT "},{'duration':70," TURNED
        "}],'meta':{'image':'tiles.png'}}",
        "{'textures':[{'image':'tiles.png','frames':[{'filename':'run/1'," UPRIGHT "}]},"
        "{'image':'tiles.png','frames':[{'filename':'run/2'," TURNED "}]}]}",
        "<TextureAtlas imagePath='tiles.png'><SubTexture name='run0000' x='0' y='0' width='3' height='2' "
        "frameX='-1' "
        "frameWidth='4' frameHeight='3'/><SubTexture name='run0001' x='4' y='0' width='2' height='3' "
        "frameY='-1' "
        "frameWidth='4' frameHeight='3' rotated='true'/></TextureAtlas>",
        "<TextureAtlas imagePath='tiles.png'><sprite n='1' x='0' y='0' w='3' h='2' oX='1' oY='0' oW='4' "
        "oH='3'/>"
        "<sprite n='2' x='4' y='0' w='2' h='3' oX='0' oY='1' oW='4' oH='3' r='y'/></TextureAtlas>"};
    for (size_t i = 0; i < BS_COUNT(forms); i++) {
        write_atlas(forms[i]);
        expect_sprites("a.txt", "a: .123 .456 ...., .... 123. 456.");
    }
}

TEST(an_atlas_of_many_things_is_many_sprites) {
    write_atlas(
        "<TextureAtlas imagePath='sheet.png'><SubTexture name='bee_1.png' x='0' y='0' width='1' height='1'/>"
        "<SubTexture name='rock1.png' x='1' y='0' width='2' height='1' pivotX='1' pivotY='1'/>"
        "<SubTexture name='rock2.png' x='0' y='1' width='1' height='1'/>"
        "<SubTexture name='bee_2.png' x='2' y='1' width='1' height='1'/></TextureAtlas>");
    succeed("rm -f a.png");
    expect_refusal(&sixteen_colours, "a.txt", "a.txt: needs the picture sheet.png");
    succeed("cp tiles.png a.png");
    expect_sprites("a.txt", "a_bee: 1, 6; a_rock1: 23; a_rock2: 4");
    assert_contains(only_warning(), "so a.png is used");
    assert_int_equal(constant_named("A_ROCK1_PIVOT_X"), 1);
    write_atlas("{'frames':{'far':{'frame':{'x':5,'y':0,'w':2,'h':1}}},'meta':{'image':'tiles.png'}}");
    expect_refusal(&sixteen_colours, "a.txt", "\"far\" reaches (6, 0), outside its picture of 6 x 3");
    write_atlas("{'frames':[{'sourceSize':{'w':60000,'h':60000}}],'meta':{'image':'tiles.png'}}");
    expect_refusal(&sixteen_colours, "a.txt", "over the limit");
}

RUN_TESTS(CASE(a_grid_divides_the_sheet), CASE(crops_and_keys_add_up),
          CASE(islands_are_found_in_reading_order), CASE(every_pixel_of_a_random_sheet_is_in_just_one_island),
          CASE(art_on_too_large_a_canvas_is_trimmed), CASE(a_sheet_too_large_for_one_sprite_gets_advice),
          CASE(a_long_strip_is_limited_only_by_its_area), CASE(a_plain_border_is_pointed_out),
          CASE(files_may_have_options_of_their_own),
          CASE(every_form_of_atlas_is_untrimmed_and_turned_upright),
          CASE(an_atlas_of_many_things_is_many_sprites))
