// Photographs and paintings: JPEG, resizing, fewer colours, dithering, and palettes in every form.
#include "support/loaded_art.h"

#include <jpeglib.h>

static const uint32_t quarters[4] = {0xE02020, 0x20E020, 0x2020E0, 0xE0E020};

// 32 x 16, in four quarters.
static void save_jpeg(const char *path, J_COLOR_SPACE space, bool progressive, uint8_t orientation) {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    FILE *file = fopen(path, "wb");
    jpeg_stdio_dest(&jpeg, file);
    int channels = space == JCS_CMYK ? 4 : space == JCS_RGB ? 3 : 1;
    jpeg.image_width = 32;
    jpeg.image_height = 16;
    jpeg.input_components = channels;
    jpeg.in_color_space = space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 98, TRUE);
    if (progressive)
        jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    uint8_t exif[] = "Exif\0\0MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0?\0\0";
    exif[25] = orientation;
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif, sizeof exif);
    for (int y = 0; y < 16; y++) {
        JSAMPLE samples[32 * 4], *row = samples;
        for (int i = 0; i < 32 * channels; i++)
            samples[i] =
                i % channels == 3
                    ? 255
                    : (JSAMPLE)(quarters[y / 8 * 2 + i / channels / 16] >> (16 - 8 * (i % channels)));
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fclose(file);
}

static uint32_t colour_at(int x, int y) {
    return loaded.palette.at[bs_frame_pixel(loaded.sprites.at->frames.at, x, y)].rgb;
}

// Which quarter each corner shows, in reading order.
static const char *corners(void) {
    const bs_frame *frame = loaded.sprites.at->frames.at;
    char *found = text("    ");
    for (int i = 0; i < 4; i++) {
        uint32_t rgb = colour_at(i % 2 * (frame->width - 1), i / 2 * (frame->height - 1));
        size_t nearest = bs_nearest_colour(quarters, 4, rgb);
        found[i] = (char)(bs_colour_distance(quarters[nearest], rgb) < 200 ? '0' + nearest : '?');
    }
    return found;
}

TEST(a_jpeg_is_read_the_right_way_up) {
    static const char *const expected[] = {"0123", "1032", "3210", "2301", "0213", "2031", "3120", "1302"};
    for (uint8_t orientation = 1; orientation <= 8; orientation++) {
        save_jpeg("a.jpg", orientation % 3 ? JCS_RGB : JCS_CMYK, orientation % 2, orientation);
        load_art(&true_colour, "a.jpg");
        assert_string_equal(corners(), expected[orientation - 1]);
        assert_int_equal(loaded.sprites.at->frames.at->width, orientation <= 4 ? 32 : 16);
    }
    save_jpeg("grey.jpg", JCS_GRAYSCALE, false, 1);
    load_art(&true_colour, "grey.jpg");
    assert_int_equal(colour_at(0, 0), 0xE0E0E0);
    const bs_buffer *whole = read_file("a.jpg");
    for (size_t size = 3; size < whole->size - 2; size += 7) {
        write_file("cut.jpg", whole->data, size);
        expect_refusal(&true_colour, "cut.jpg", "the JPEG file is cut off or damaged");
    }
}

static void save_pixels(const char *path, int width, int height, const uint32_t *pixels) {
    save_picture(path,
                 &(bs_picture){.width = width, .height = height, .frames = 1, .pixels = (uint32_t *)pixels});
}

TEST(resizing_takes_the_mean_of_what_shows) {
    save_pixels("a.png", 3, 1, (const uint32_t[]){0xFF000000, 0xFF0000F0, 0xFF3000F0});
    load_art(&true_colour, "a.png resize=2x1");
    assert_int_equal(colour_at(0, 0), 0x000050);
    assert_int_equal(colour_at(1, 0), 0x2000F0);
    save_sprite("b.png", "55.. 5..7 ..99 ..99", true);
    load_art(&sixteen_colours, "b.png resize=0x2");
    assert_string_equal(frame_rows(loaded.sprites.at->frames.at), "5. .9");
    assert_int_equal(loaded.sprites.at->frames.at->pixels[3], 9);
    load_art(&sixteen_colours, "b.png crop=2,1,2,2 resize=4x2 flip=h");
    assert_string_equal(frame_rows(loaded.sprites.at->frames.at), "77.. 9999");
    load_art(&sixteen_colours, "b.png map resize=2x0");
    assert_string_equal(map_rows(loaded.maps.at), "50 09");
    expect_refusal(&sixteen_colours, "b.png resize=321x0", "321 x 321 is over the limit");
}

static void save_gradient(void) {
    bs_picture picture = bs_picture_new(128, 32);
    for (uint32_t i = 0; i < 128 * 32; i++)
        picture.pixels[i] = BS_OPAQUE | i % 128 * 0x020101;
    save_picture("ramp.png", &picture);
    bs_picture_free(&picture);
}

static size_t colours_in_use(void) {
    bool *seen = bs_alloc(loaded.palette.count, sizeof *seen);
    size_t count = 0;
    for (int i = 0; i < 128 * 32; i++) {
        int32_t index = loaded.sprites.at->frames.at->pixels[i];
        count += !seen[index];
        seen[index] = true;
    }
    free(seen);
    return count;
}

// How far the mean red of two columns is from the picture's, at worst, away from the ends.
static int worst_band(void) {
    int worst = 0;
    for (int x = 32; x < 96; x += 2) {
        int sum = 0;
        for (int i = 0; i < 64; i++)
            sum += (int)(colour_at(x + i % 2, i / 2) >> 16);
        worst = BS_MAX(worst, abs(sum / 64 - (2 * x + 1)));
    }
    return worst;
}

TEST(colours_are_reduced_on_every_machine_and_dithered_on_request) {
    bs_art_limits five_bits = true_colour;
    five_bits.channel_bits = 5;
    const bs_art_limits *const machines[] = {&true_colour, &five_bits, &sixteen_colours};
    save_gradient();
    for (size_t i = 0; i < BS_COUNT(machines); i++) {
        load_art(machines[i], "ramp.png colours=4");
        assert_int_equal(colours_in_use(), 4);
        assert_true(worst_band() > 20);
        load_art(machines[i], "ramp.png colours=4 dither");
        assert_int_equal(colours_in_use(), 4);
        assert_in_range(worst_band(), 0, 10);
    }
    load_art(&five_bits, "ramp.png dither");
    assert_in_range(worst_band(), 0, 2);
    assert_int_equal(colour_at(77, 9), bs_reduce_colour(colour_at(77, 9), 5));
    expect_refusal(&true_colour, "ramp.png dither", "needs --colours or --palette");
    expect_refusal(&sixteen_colours, "ramp.png colours=17", "from 1 to 16");
}

#define BYTES(bytes) bytes, sizeof(bytes) - 1

TEST(palettes_come_in_many_forms) {
    // Each is black, red and then 22ee66.
    static const struct {
        const char *bytes;
        size_t size;
    } files[] = {
        {BYTES("RIFF\x1C\0\0\0PAL data\x10\0\0\0\0\3\3\0\0\0\0\0\xFF\0\0\0\x22\xEE\x66\0")},
        {BYTES("\0\1\0\3\0\x08\x27\x10\0\0\0\0\0\0\0\1\0\0\xFF\xFF\xFF\xFF\0\0\0\0\x22\x22\xEE\xEE\x66\x66\0"
               "\0")},
        {BYTES("ASEF\0\1\0\0\0\0\0\4\xC0\1\0\0\0\0\0\1\0\0\0\x0A\0\0Gray\0\0\0\0"
               "\0\1\0\0\0\x16\0\0CMYK\0\0\0\0\x3F\x80\0\0\x3F\x80\0\0\0\0\0\0"
               "\0\1\0\0\0\x14\0\1\0\0RGB \x3E\x08\x88\x89\x3F\x6E\xEE\xEF\x3E\xCC\xCC\xCD")},
        {BYTES("# my palette\n000000 black\n#ff0000 red, for 2 ships // hot\n22ee66 ; green\n#----- 15\n")},
        {BYTES("22ee66 2 # grass\n000000 0\nff0000 1\n")},
        {BYTES("JASC-PAL\n0100\n3\n# mine\n0 0 0\n255 0 0 ; red\n34 238 102\n")},
    };
    save_sprite("a.png", "2", false);
    for (size_t i = 0; i < BS_COUNT(files); i++) {
        write_file("p.bin", files[i].bytes, files[i].size);
        succeed("mkdir -p '%s/seeds' && cp p.bin '%s/seeds/palette-%zu'", BUILD_DIR, BUILD_DIR,
                i); // for the fuzzer
        load_art(&true_colour, "a.png palette=p.bin");
        assert_int_equal(loaded.palette.count, 3);
        assert_int_equal(loaded.palette.at[0].rgb, 0);
        assert_int_equal(loaded.palette.at[1].rgb, 0xFF0000);
        assert_int_equal(loaded.sprites.at->frames.at->pixels[0], 2);
    }
    write_text("p.hex", "117733 5\n22ee66 5\n");
    save_sprite("a.png", "12", false);
    load_art(&sixteen_colours, "a.png palette=p.hex");
    assert_memory_equal(loaded.sprites.at->frames.at->pixels, ((int32_t[]){5, 5}), 8);
    assert_int_equal(loaded.palette.at[5].rgb, 0x117733);
    assert_false(loaded.palette.at[0].used);
    const char *const slips[] = {"000000\n#ff00zz\n", "000000\nff0000 00ff0\n", "000000\nff0000 256\n"};
    for (size_t i = 0; i < BS_COUNT(slips); i++) {
        write_text("p.hex", slips[i]);
        expect_refusal(&sixteen_colours, "a.png palette=p.hex", "p.hex:2: not a colour");
    }
}

TEST(a_file_that_is_not_read_is_called_what_it_is) {
    save_sprite("a.png", "1", true);
    write_file("x.png", BYTES("RIFF\0\0\0\0WEBPVP8 "));
    expect_refusal(&true_colour, "x.png", "x.png: is a WebP picture, not a PNG");
    expect_refusal(&true_colour, "a.png palette=x.png", "x.png: is a WebP picture. A palette may be");
    write_text("x.png", "version https://git-lfs");
    expect_refusal(&true_colour, "x.png", "Run git lfs pull");
    write_text("x.png", "<?xml version='1.0'?><svg/>");
    expect_refusal(&true_colour, "x.png", "is an SVG drawing");
    write_file("x.asm", BYTES("PK\3\4\0\0"));
    expect_failure(shell("blitsmith asm -t vectrex x.asm -o x.bin"), 1,
                   "x.asm: is a ZIP archive, not plain text");
    write_file("x.hex", BYTES("0\0"
                              "0\0"
                              "0\0"));
    expect_refusal(&true_colour, "a.png palette=x.hex", "is UTF-16 text. Save it as UTF-8");
}

RUN_TESTS(CASE(a_jpeg_is_read_the_right_way_up), CASE(resizing_takes_the_mean_of_what_shows),
          CASE(colours_are_reduced_on_every_machine_and_dithered_on_request),
          CASE(palettes_come_in_many_forms), CASE(a_file_that_is_not_read_is_called_what_it_is))
