// Colours that are not fixed for the whole screen: a font's ink, and the IIGS's palette for each line.
#include "support/loaded_art.h"

// The proof prints every byte in random colours on noise, so a compilation that passes has drawn them right.
TEST(fonts_of_many_shapes_print_in_any_colour) {
    static const char *const targets[] = {
        "iigs -o f.s",         "iigs --aligned --syntax ca65 -o f.s", "gba -o f.s",
        "gba --mode 4 -o f.s", "gba --screen page --clip -o f.s",     "easy68k -o f.X68",
        "easy68k -o f.s"};
    static const int sizes[][2] = {{1, 3}, {2, 2}, {5, 7}, {8, 8}, {131, 3}};
    for (int round = 0; round < rounds(14, 140); round++) {
        bs_random random = {(uint64_t)round};
        const int *size = sizes[round % (int)BS_COUNT(sizes)];
        bs_picture font = random_sprite(&random, 4 * size[0], size[1]);
        save_picture("f.png", &font);
        bs_picture_free(&font);
        const char *target = targets[round % (int)BS_COUNT(targets)];
        succeed("blitsmith compile f.png -t %s --effort 0 --grid 4x1 --font --ink --characters 'aB 7' "
                "--origin %d,%d %s",
                target, bs_random_below(&random, size[0]), bs_random_below(&random, size[1]),
                round % 3 ? "" : "--background black");
        assert_contains(read_text(strstr(target, "-o ") + 3), "f_print_in");
    }
    expect_failure(shell("blitsmith compile -t gba f.png --ink"), 2, "Pass --font");
}

static bs_art_limits with_lines(int width, int height) {
    bs_art_limits limits = sixteen_colours;
    limits.width = width;
    limits.height = height;
    limits.line_palettes = 16;
    return limits;
}

static uint32_t shown_at(int x, int y) {
    return bs_art_colour(&loaded, bs_frame_pixel(loaded.sprites.at->frames.at, x, y), y);
}

// Each row uses some of the colours of one of 16 palettes, in no order. `count` of each palette's are its
// own.
static bs_picture painted_by_lines(bs_random *random, int width, int height, int count) {
    bs_picture picture = bs_picture_new(width, height);
    for (int y = 0; y < height; y++) {
        uint32_t palette = (uint32_t)(y < 16 ? y : bs_random_below(random, 16));
        for (int x = 0; x < width; x++) {
            uint32_t index = (uint32_t)(y < 16 ? x % count : bs_random_below(random, 1 + y % count));
            picture.pixels[y * width + x] = BS_OPAQUE | (palette << 16 | index << 8 | 5) * 17;
        }
    }
    return picture;
}

TEST(a_picture_that_fits_sixteen_palettes_loses_nothing) {
    bs_art_limits limits = with_lines(32, 60);
    bs_picture picture = painted_by_lines(&(bs_random){1}, 32, 60, 16);
    save_picture("a.png", &picture);
    load_art(&limits, "a.png");
    for (int i = 0; i < 32 * 60; i++)
        assert_int_equal(BS_OPAQUE | shown_at(i % 32, i / 32), picture.pixels[i]);
    limits.width++;
    expect_refusal(&limits, "a.png", "each with black for the screen round it");
    picture.pixels[3 * 32] = BS_OPAQUE;
    save_picture("a.png", &picture);
    bs_picture_free(&picture);
    expect_refusal(&limits, "a.png", "row 3 has 17 colours");
    expect_refusal(&limits, "a.png grid=2x1", "one still picture");
}

static uint64_t error_from(const bs_picture *picture) {
    uint64_t error = 0;
    for (int i = 0; i < picture->width * picture->height; i++)
        error +=
            bs_colour_distance(shown_at(i % picture->width, i / picture->width), picture->pixels[i] & BS_RGB);
    return error;
}

TEST(sixteen_palettes_come_far_nearer_than_one) {
    bs_art_limits limits = with_lines(64, 64);
    bs_picture picture = bs_picture_new(64, 64);
    for (uint32_t i = 0; i < 64 * 64; i++)
        picture.pixels[i] = BS_OPAQUE | i / 64 * 4 << 16 | i % 64 * 4 << 8 | (i / 64 + i % 64) * 2;
    save_picture("a.png", &picture);
    load_art(&sixteen_colours, "a.png quantize");
    uint64_t with_one = error_from(&picture);
    load_art(&limits, "a.png quantize");
    assert_true(error_from(&picture) < with_one / 4);
    load_art(&limits, "a.png dither");
    assert_true(error_from(&picture) < with_one / 2);
    bs_picture_free(&picture);
}

TEST(the_machine_shows_each_line_in_its_own_palette) {
    bs_picture picture = painted_by_lines(&(bs_random){2}, 32, 40, 15);
    save_picture("a.png", &picture);
    succeed(
        "blitsmith compile -t iigs a.png --line-palettes --effort 0 --preview seen.png --demo a.po -o a.s");
    assert_contains(read_text("a.s"), "a_scbs");
    bs_picture seen = load_picture("seen.png");
    assert_same_picture(&picture, &seen, "lines", 0);
    succeed("blitsmith run a.po --headless --frames 120 --screenshot screen.png");
    bs_picture screen = load_picture("screen.png");
    for (int y = 0; y < 200; y++)
        for (int x = 0; x < 320; x++) {
            bool inside = bs_box_holds(bs_box_at(144, 80, 32, 40), x, y);
            assert_int_equal(
                screen.pixels[bs_pixel_number(&screen, 0, x * screen.width / 320, y * screen.height / 200)],
                inside ? picture.pixels[(y - 80) * 32 + x - 144] : BS_OPAQUE);
        }
    expect_failure(shell("blitsmith compile -t iigs a.png --line-palettes --erase 0"), 2,
                   "--erase needs one palette");
    bs_picture_free(&picture);
    bs_picture_free(&seen);
    bs_picture_free(&screen);
}

RUN_TESTS(CASE(fonts_of_many_shapes_print_in_any_colour),
          CASE(a_picture_that_fits_sixteen_palettes_loses_nothing),
          CASE(sixteen_palettes_come_far_nearer_than_one),
          CASE(the_machine_shows_each_line_in_its_own_palette))
