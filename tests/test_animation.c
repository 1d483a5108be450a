// What animations say besides their pixels, the player for that, and layers that blend.
#include "art/blend.h"
#include "kit/animation.h"
#include "support/loaded_art.h"
#include "support/samples.h"

#include <math.h>
#include <zlib.h>

static const bs_frame *frame_of(size_t sprite, size_t frame) {
    assert_true(sprite < loaded.sprites.count && frame < loaded.sprites.at[sprite].frames.count);
    return &loaded.sprites.at[sprite].frames.at[frame];
}

static void save_and_free(const char *path, bs_buffer file) {
    write_file(path, file.data, file.size);
    bs_buffer_free(&file);
}

TEST(aseprite_tags_become_tables) {
    succeed("cp '%s/tests/art/tags.aseprite' a.ase", SOURCE_DIR);
    load_art(&true_colour, "a.ase");
    assert_int_equal(constant_named("A_STROLL_FIRST"), 0);
    assert_int_equal(constant_named("A_LEAP_FIRST"), 2);
    assert_int_equal(constant_named("A_LEAP_LENGTH"), 2);
    assert_string_equal(table_text("a_durations"), "100 100 100 100");
    const char *const targets[] = {"gba", "iigs", "easy68k"};
    for (size_t i = 0; i < BS_COUNT(targets); i++) {
        const char *source = succeed("blitsmith compile -t %s a.ase --effort 0 -q -o -", targets[i]);
        assert_contains(source, "A_LEAP_FIRST");
        assert_contains(source, "a_stroll_sequence");
    }
}

// Three frames of 2 x 2, which last 50, 100 and 25 ms.
static void write_atlas(const char *meta) {
    save_sprite("tiles.png", "123456 123456", true);
    const char *frames = "";
    for (int i = 0; i < 3; i++)
        frames = text("%s%s{'frame':{'x':%d,'y':0,'w':2,'h':2},'duration':%d}", frames, i ? "," : "", 2 * i,
                      i < 2 ? 50 << i : 25);
    char *json = text("{'frames':[%s],'meta':{'image':'tiles.png',%s}}", frames, meta);
    for (char *quote; (quote = strchr(json, '\''));)
        *quote = '"';
    write_text("a.json", json);
}

// The frame shown at each of so many ticks, with "!" once it has finished.
static const char *played(const char *table, uint16_t ticks_a_second, int ticks) {
    uint16_t words[16] = {0};
    const bs_table *sequence = table_named(table);
    assert_int_equal(sequence->item_bytes, 2);
    for (size_t i = 0; i < sequence->values.count; i++)
        words[i] = (uint16_t)sequence->values.at[i];
    kit_animation animation = {0};
    const char *frames = "";
    for (int tick = 0; tick < ticks; tick++) {
        kit_animation_play(&animation, words, ticks_a_second);
        frames = text("%s%d%s", frames, animation.frame, animation.finished ? "!" : "");
        kit_animation_tick(&animation);
    }
    return frames;
}

TEST(the_kit_plays_tags_in_every_direction) {
    write_atlas("'frameTags':[{'name':'back','from':1,'to':2,'direction':'reverse'},"
                "{'name':'swing','from':0,'to':2,'direction':'pingpong'},"
                "{'name':'bow','from':0,'to':2,'direction':'pingpong_reverse','repeat':'2'},"
                "{'name':'hit once','from':0,'to':1,'repeat':'1'}]");
    load_art(&true_colour, "a.json");
    assert_string_equal(played("a_sequence", 40, 9), "001111200");
    assert_string_equal(played("a_sequence", 20, 8), "01120110"); // 175 ms is no whole number of ticks
    assert_string_equal(played("a_back_sequence", 40, 7), "2111121");
    assert_string_equal(played("a_swing_sequence", 40, 13), "0011112111100");
    assert_string_equal(played("a_bow_sequence", 40, 14), "2111100111122!2!");
    assert_string_equal(played("a_hit_once_sequence", 20, 5), "0111!1!");
}

TEST(slices_move_and_pivots_can_be_the_origin) {
    write_atlas("'slices':[{'name':'hand','keys':[{'frame':0,'bounds':{'x':0,'y':0,'w':1,'h':2},'pivot':{'x':"
                "0,'y':2}},"
                "{'frame':2,'bounds':{'x':1,'y':1,'w':1,'h':1},'pivot':{'x':0,'y':1}}]}]");
    load_art(&true_colour, "a.json scale=2 flip=h");
    assert_string_equal(table_text("a_slice_hand"), "2 0 2 4 2 0 2 4 0 2 2 2");
    assert_string_equal(table_text("a_pivot"), "2 4 2 4 0 4");
    assert_int_equal(frame_of(0, 0)->origin_y, 0);
    load_art(&true_colour, "a.json slices");
    assert_string_equal(loaded.sprites.at->name, "a_hand");
    assert_string_equal(frame_rows(frame_of(0, 1)), "3 3");
    assert_string_equal(frame_rows(frame_of(0, 2)), "6 .");
    assert_string_equal(table_text("a_durations"), "50 100 25");
    load_art(&true_colour, "a.json origin=pivot");
    assert_string_equal(frame_rows(frame_of(0, 0)), ".12 .12 ...");
    assert_string_equal(frame_rows(frame_of(0, 2)), "56. 56. ...");
    assert_int_equal(frame_of(0, 2)->origin_x, 1);
    assert_int_equal(frame_of(0, 2)->origin_y, 2);
    expect_refusal(&true_colour, "tiles.png origin=pivot", "has no pivot");
    expect_refusal(&true_colour, "tiles.png slices", "has no slices");
    expect_refusal(&true_colour, "a.json map", "an atlas holds sprites");
}

TEST(a_gif_has_its_delays_and_animates_a_map) {
    save_sample_gif("a.gif");
    bs_buffer file = bs_contents_of("a.gif", 1024);
    uint8_t *control = memmem(file.data, file.size, "\x21\xF9\x04", 3);
    control[4] = 7;
    save_and_free("a.gif", file);
    load_art(&true_colour, "a.gif");
    assert_string_equal(table_text("a_sequence"), "3 0 0 70 1 100 2 100");
    load_art(&true_colour, "a.gif map cell=1x1");
    assert_int_equal(loaded.maps.at->animations.count, 2);
    assert_int_equal(loaded.maps.at->animations.at->steps.at->milliseconds, 70);
}

static void add_chunk(bs_buffer *png, const char *type_and_data, size_t size) {
    uint32_t sum = (uint32_t)crc32(0, (const uint8_t *)type_and_data, (uInt)size);
    bs_buffer_add_le(png, __builtin_bswap32((uint32_t)size - 4), 4);
    bs_buffer_add(png, type_and_data, size);
    bs_buffer_add_le(png, __builtin_bswap32(sum), 4);
}

// One row of 8-bit indices. With no width, it is the picture for programs that cannot animate.
static void add_row(bs_buffer *png, const char *row, char x, char width, char disposal, char laid_over) {
    char control[30] = {
        'f', 'c', 'T', 'L', [11] = width, [15] = 1, [19] = x, [25] = 1, [27] = 8, disposal, laid_over};
    char packed[64] = "fdAT", raw[8] = {0};
    for (size_t i = 0; row[i]; i++)
        raw[i + 1] = (char)(row[i] - '0');
    uLongf size = sizeof packed - 8;
    compress((uint8_t *)packed + 8, &size, (uint8_t *)raw, strlen(row) + 1);
    if (width)
        add_chunk(png, control, sizeof control);
    else
        memcpy(packed + 4, (char[]){'I', 'D', 'A', 'T'}, 4);
    add_chunk(png, packed + (width ? 0 : 4), size + (width ? 8 : 4));
}

TEST(an_animated_png_is_composed_frame_by_frame) {
    enum { KEEP, CLEAR, RESTORE };
    bs_buffer png = {0};
    bs_buffer_add(&png, "\x89PNG\r\n\x1A\n", 8);
    add_chunk(&png, "IHDR\0\0\0\3\0\0\0\1\x08\3\0\0\0", 17);
    add_chunk(&png, "acTL\0\0\0\4\0\0\0\0", 12);
    add_chunk(&png, "PLTE\0\0\0\x11\0\0\x22\0\0\x33\0\0", 16);
    add_chunk(&png, "tRNS\0", 5);
    add_row(&png, "333", 0, 0, KEEP, false);
    add_row(&png, "111", 0, 3, KEEP, false);
    add_row(&png, "02", 1, 2, RESTORE, false);
    add_row(&png, "03", 0, 2, CLEAR, true);
    add_row(&png, "2", 0, 1, KEEP, true);
    write_file("cut.png", png.data, png.size);
    add_chunk(&png, "IEND", 4);
    save_and_free("a.png", png);
    load_art(&sixteen_colours, "a.png");
    const char *const expected[] = {"111", "1.2", "131", "2.1"};
    for (size_t i = 0; i < BS_COUNT(expected); i++)
        assert_string_equal(frame_rows(frame_of(0, i)), expected[i]);
    assert_int_equal(frame_of(0, 2)->pixels[1], 3);
    assert_string_equal(table_text("a_durations"), "125 125 125 125");
    expect_refusal(&sixteen_colours, "cut.png", "cut off or damaged");
    succeed("cp '%s/tests/art/three-frames.png' b.png", SOURCE_DIR);
    load_art(&true_colour, "b.png");
    assert_int_equal(loaded.sprites.at->frames.count, 3);
}

static bool uses_colour(uint32_t rgb) {
    BS_EACH(const bs_palette_entry, entry, loaded.palette)
        if (entry->rgb == rgb)
            return true;
    return false;
}

TEST(a_multiply_layer_is_flattened) {
    succeed("cp '%s/tests/art/multiply.aseprite' a.ase", SOURCE_DIR);
    load_art(&true_colour, "a.ase");
    assert_true(uses_colour(0x604020) && uses_colour(0xC08040));
    assert_int_equal(loaded.palette.count, 2);
}

// With groups that blend, a multiply layer works only on its own group, and the group is faded as one.
TEST(a_group_is_flattened_before_it_is_laid_on) {
    save_and_free("a.ase", sample_aseprite_group(true));
    load_art(&true_colour, "a.ase");
    assert_int_equal(loaded.palette.at[frame_of(0, 0)->pixels[0]].rgb, 0x303030);
    assert_int_equal(loaded.palette.at[frame_of(0, 0)->pixels[1]].rgb, 0x606060);
    save_and_free("a.ase", sample_aseprite_group(false));
    load_art(&true_colour, "a.ase");
    assert_int_equal(loaded.palette.at[frame_of(0, 0)->pixels[1]].rgb, 0x202020);
    assert_int_equal(constant_named("A_SLICE_HAND_X"), 1);
    assert_int_equal(constant_named("A_PIVOT_Y"), 1);
    load_art(&true_colour, "a.ase slices");
    assert_string_equal(loaded.sprites.at->name, "a_hand");
    assert_string_equal(frame_rows(frame_of(0, 0)), "2");
}

static double hard_light(double base, double light) {
    return light <= 0.5 ? 2 * base * light : 1 - 2 * (1 - base) * (1 - light);
}

// The formulas of the W3C's "Compositing and Blending", for channels from 0 to 1.
static double by_formula(bs_blend_mode mode, double base, double over) {
    double curve = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : sqrt(base);
    const double results[BS_BLEND_MODES] = {
        [BS_BLEND_NORMAL] = over,
        [BS_BLEND_MULTIPLY] = base * over,
        [BS_BLEND_SCREEN] = base + over - base * over,
        [BS_BLEND_OVERLAY] = hard_light(over, base),
        [BS_BLEND_DARKEN] = fmin(base, over),
        [BS_BLEND_LIGHTEN] = fmax(base, over),
        [BS_BLEND_DODGE] = fmin(1, base / (1 - over)),
        [BS_BLEND_BURN] = 1 - fmin(1, (1 - base) / over),
        [BS_BLEND_HARD_LIGHT] = hard_light(base, over),
        [BS_BLEND_SOFT_LIGHT] = base + (2 * over - 1) * (over <= 0.5 ? base * (1 - base) : curve - base),
        [BS_BLEND_DIFFERENCE] = fabs(base - over),
        [BS_BLEND_EXCLUSION] = base + over - 2 * base * over,
        [BS_BLEND_ADD] = fmin(1, base + over),
        [BS_BLEND_SUBTRACT] = fmax(0, base - over),
        [BS_BLEND_DIVIDE] = fmin(1, base / over)};
    return results[mode];
}

static double luminosity(uint32_t rgb) {
    return 0.3 * (rgb >> 16 & 0xFF) + 0.59 * (rgb >> 8 & 0xFF) + 0.11 * (rgb & 0xFF);
}

TEST(blend_modes_follow_their_formulas) {
    bs_random random = {1};
    for (int round = 0; round < rounds(4000, 1000000); round++) {
        bs_blend_mode mode = (bs_blend_mode)(round % BS_BLEND_MODES);
        uint32_t under = BS_OPAQUE | ((uint32_t)bs_random_next(&random) & 0xFFFFFD) | 2;
        uint32_t over = BS_OPAQUE | ((uint32_t)bs_random_next(&random) & 0xFFFFFE) | 2;
        uint32_t result = bs_blend(under, over, 255, mode);
        if (mode >= BS_BLEND_HUE && mode <= BS_BLEND_LUMINOSITY)
            assert_true(fabs(luminosity(result) - luminosity(mode == BS_BLEND_LUMINOSITY ? over : under)) <=
                        1);
        else
            assert_true(fabs((result & 0xFF) -
                             255 * by_formula(mode, (under & 0xFF) / 255.0, (over & 0xFF) / 255.0)) <= 1);
        assert_int_equal(bs_blend(0, over, 255, mode), over);
        assert_int_equal(bs_blend(under, over, 0, mode), under);
    }
}

RUN_TESTS(CASE(aseprite_tags_become_tables), CASE(the_kit_plays_tags_in_every_direction),
          CASE(slices_move_and_pivots_can_be_the_origin), CASE(a_gif_has_its_delays_and_animates_a_map),
          CASE(an_animated_png_is_composed_frame_by_frame), CASE(a_multiply_layer_is_flattened),
          CASE(a_group_is_flattened_before_it_is_laid_on), CASE(blend_modes_follow_their_formulas))
