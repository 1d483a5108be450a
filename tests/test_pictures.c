// The readers of picture files.
#include "base/text.h"
#include "support/samples.h"
#include "support/support.h"

#include <glob.h>
#include <png.h>
#include <zlib.h>

static void assert_frame(const bs_picture *picture, int frame, const char *rows) {
    save_sprite("expected.png", rows, false);
    bs_picture expected = load_picture("expected.png"), actual = *picture;
    actual.pixels += (ptrdiff_t)frame * picture->width * picture->height;
    actual.indices = NULL;
    assert_same_picture(&expected, &actual, "frame", 0);
    bs_picture_free(&expected);
}

static void save_and_free(const char *path, bs_buffer contents) {
    write_file(path, contents.data, contents.size);
    bs_buffer_free(&contents);
}

TEST(every_kind_of_bmp_gives_the_same_picture) {
    for (bmp_sample kind = 0; kind < BMP_SAMPLES; kind++) {
        save_and_free("sample.bmp", sample_bmp(kind));
        bs_picture picture = load_picture("sample.bmp");
        assert_frame(&picture, 0, "1122 3210");
        assert_int_equal(picture.indices != NULL, kind < BMP_24_BIT);
        assert_false(picture.has_transparency);
        bs_picture_free(&picture);
    }
}

TEST(aseprite_layers_are_flattened_frame_by_frame) {
    save_and_free("sample.aseprite", sample_aseprite(0));
    bs_picture picture = load_picture("sample.aseprite");
    assert_int_equal(picture.frames, 2);
    assert_frame(&picture, 0, "1122 ..33");
    assert_frame(&picture, 1, "1122 .3..");
    assert_int_equal(picture.indices[6], 3);
    bs_picture_free(&picture);
}

TEST(gif_frames_build_on_one_another) {
    save_sample_gif("sample.gif");
    bs_picture picture = load_picture("sample.gif");
    assert_int_equal(picture.frames, 3);
    assert_frame(&picture, 0, "11 11");
    assert_frame(&picture, 1, "12 11");
    assert_frame(&picture, 2, "1. 31");
    bs_picture_free(&picture);
}

static bs_status decode(const uint8_t *data, size_t size) {
    bs_picture picture;
    bs_diagnostics diagnostics = {0};
    uint8_t *exact = bs_duplicate(data, size); // so that a sanitizer sees a read past the end
    bool decoded = bs_decode_picture("file", exact, size, &picture, &diagnostics);
    bs_status status = diagnostics.status;
    assert_int_equal(status, decoded ? BS_OK : BS_BAD_INPUT);
    if (!decoded)
        assert_memory_equal(diagnostics.error, "file: ", 6);
    free(exact);
    bs_picture_free(&picture);
    bs_diagnostics_free(&diagnostics);
    return status;
}

static const char *const sample_files[] = {"a.png", "a.gif", "a.aseprite", "runs.bmp", "true.bmp"};

static void save_samples(void) {
    save_sprite("a.png", "12. 3.4", true);
    save_sample_gif("a.gif");
    save_and_free("a.aseprite", sample_aseprite(0));
    save_and_free("runs.bmp", sample_bmp(BMP_RUNS_8));
    save_and_free("true.bmp", sample_bmp(BMP_24_BIT));
    succeed("mkdir -p '%s/seeds' && cp a.* *.bmp '%s/seeds'", BUILD_DIR, BUILD_DIR); // for the fuzzer
}

TEST(a_file_cut_off_anywhere_is_refused) {
    save_samples();
    for (size_t i = 0; i < BS_COUNT(sample_files); i++) {
        const bs_buffer *file = read_file(sample_files[i]);
        assert_int_equal(decode(file->data, file->size), BS_OK);
        size_t whole = file->size - (i == 0 ? 4 : 0); // libspng does not ask for the end marker's checksum
        for (size_t size = 0; size < whole; size++)
            if (decode(file->data, size) == BS_OK)
                fail_msg("%s was accepted at %zu of its %zu bytes", sample_files[i], size, file->size);
    }
}

TEST(a_damaged_file_is_read_or_refused) {
    save_samples();
    bs_random random = {1};
    int refused = 0;
    for (size_t i = 0; i < BS_COUNT(sample_files); i++) {
        const bs_buffer *file = read_file(sample_files[i]);
        for (int round = 0; round < 400; round++) {
            uint8_t *damaged = bs_duplicate(file->data, file->size);
            for (int spoilt = 0; spoilt <= round % 3; spoilt++)
                damaged[bs_random_below(&random, (int)file->size)] ^=
                    (uint8_t)(1 << bs_random_below(&random, 8));
            refused += decode(damaged, file->size) != BS_OK;
            free(damaged);
        }
    }
    assert_in_range(refused, 400, 1900);
}

static void expect_too_large(const char *path, size_t offset, const char *patch, size_t size) {
    const bs_buffer *file = read_file(path);
    memcpy(file->data + offset, patch, size);
    if (strstr(path, ".png")) {
        uLong sum = crc32(0, file->data + 12, 17);
        for (int i = 0; i < 4; i++)
            file->data[29 + i] = (uint8_t)(sum >> (24 - 8 * i));
    }
    write_file("huge", file->data, file->size);
    expect_failure(shell("blitsmith compile -t iigs huge"), 1, "over the limit of 64 million pixels");
}

TEST(an_oversized_picture_is_refused_by_its_header) {
    save_samples();
    expect_too_large("a.png", 16, "\0\1\0\0\0\1\0\0", 8);
    expect_too_large("a.gif", 6, "\xFF\xFF\xFF\xFF", 4);
    expect_too_large("a.aseprite", 8, "\x01\x20\x01\x20", 4);
    expect_too_large("true.bmp", 22, "\0\0\0\x80", 4);
}

// ---- The outside material ----

// libpng's reading, with no gamma or other correction.
static bs_picture second_opinion(const char *path) {
    FILE *file = fopen(path, "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_png(png, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_STRIP_16 | PNG_TRANSFORM_GRAY_TO_RGB, NULL);
    bs_picture picture =
        bs_picture_new((int)png_get_image_width(png, info), (int)png_get_image_height(png, info));
    int channels = png_get_channels(png, info);
    for (int y = 0; y < picture.height; y++) {
        const uint8_t *from = png_get_rows(png, info)[y];
        for (int x = 0; x < picture.width; x++, from += channels)
            picture.pixels[y * picture.width + x] =
                (channels == 4 ? from[3] : 255u) << 24 | (uint32_t)(from[0] << 16 | from[1] << 8 | from[2]);
    }
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return picture;
}

static void assert_reads_as(const char *path, int frame, const char *reference, int tolerance) {
    bs_picture whole = load_picture(path), actual = whole, expected = second_opinion(reference);
    assert_true(frame < whole.frames);
    actual.pixels += (ptrdiff_t)frame * whole.width * whole.height;
    actual.indices = NULL;
    assert_same_picture(&expected, &actual, path, tolerance);
    bs_picture_free(&whole);
    bs_picture_free(&expected);
}

static glob_t files_like(const char *pattern, size_t count) {
    glob_t found;
    assert_int_equal(glob(corpus(pattern), 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, count);
    return found;
}

TEST(png_suite_reads_as_libpng_reads_it) {
    glob_t found = files_like("formats/png/*.png", 161);
    for (size_t i = 0; i < found.gl_pathc; i++)
        assert_reads_as(found.gl_pathv[i], 0, found.gl_pathv[i], 0);
    globfree(&found);
}

TEST(bmp_suite_matches_its_references) {
    char *table = text("%s", read_text(corpus("formats/bmp/expected.tsv")));
    int count = 0;
    bs_next_line(&table);
    for (char *line; (line = bs_next_line(&table)); count++) {
        const char *name = bs_next_word(&line, "\t"), *reference = bs_next_word(&line, "\t");
        assert_reads_as(corpus(text("formats/bmp/%s", name)), 0, corpus(text("formats/bmp/%s", reference)),
                        strstr(name, "16") != NULL);
    }
    assert_int_equal(count, 27);
}

TEST(aseprite_files_match_their_exports) {
    glob_t found = files_like("formats/aseprite/*.png", 16);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *export = found.gl_pathv[i], *number = strstr(bs_path_name(export), "_0");
        int stem = (int)((number ? number : bs_path_extension(export)) - export);
        assert_reads_as(text("%.*s.aseprite", stem, export), number ? number[2] - '1' : 0, export, 0);
    }
    globfree(&found);
}

TEST(one_picture_saved_many_ways_draws_the_same) {
    glob_t found = files_like("formats/same-picture/*", 15);
    bs_picture reference = second_opinion(corpus("formats/same-picture/reference.png"));
    for (size_t i = 0; i < found.gl_pathc; i++) {
        succeed("blitsmith compile -t iigs '%s' --preview drawn.png -o drawn.s", found.gl_pathv[i]);
        bs_picture drawn = load_picture("drawn.png");
        assert_same_picture(&reference, &drawn, found.gl_pathv[i], 0);
        bs_picture_free(&drawn);
    }
    bs_picture_free(&reference);
    globfree(&found);
}

RUN_TESTS(CASE(every_kind_of_bmp_gives_the_same_picture), CASE(aseprite_layers_are_flattened_frame_by_frame),
          CASE(gif_frames_build_on_one_another), CASE(a_file_cut_off_anywhere_is_refused),
          CASE(a_damaged_file_is_read_or_refused), CASE(an_oversized_picture_is_refused_by_its_header),
          CASE(png_suite_reads_as_libpng_reads_it), CASE(bmp_suite_matches_its_references),
          CASE(aseprite_files_match_their_exports), CASE(one_picture_saved_many_ways_draws_the_same))
