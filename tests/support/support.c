#include "support/support.h"

#include <sys/wait.h>
#include <unistd.h>

static bs_strings texts;
static BS_VECTOR(bs_buffer *) files;
static BS_VECTOR(json_t *) documents;
static char *workspace;

char *text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *made = *BS_APPEND(texts) = bs_vformat(format, arguments);
    va_end(arguments);
    return made;
}

static int run(const char *command) {
    int status = system(command); // NOLINT(cert-env33-c): the tests type commands as a user does
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int enter_workspace(void **state) {
    (void)state;
    workspace = mkdtemp(text("%s/workspace-XXXXXX", BUILD_DIR));
    return !workspace || chdir(workspace) ||
           setenv("PATH", text("%s:%s:/usr/games", BUILD_DIR, getenv("PATH")), 1);
}

int leave_workspace(void **state) {
    (void)state;
    int failed = setenv("WORKSPACE", workspace, 1) || chdir("..") || run("rm -rf \"$WORKSPACE\"");
    BS_EACH(bs_buffer *, file, files) {
        bs_buffer_free(*file);
        free(*file);
    }
    BS_EACH(json_t *, document, documents)
        json_decref(*document);
    free(files.at);
    free(documents.at);
    bs_strings_free(&texts);
    return failed;
}

void write_file(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(size ? fwrite(data, 1, size, file) : 0, size);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *contents) {
    write_file(path, contents, strlen(contents));
}

const bs_buffer *read_file(const char *path) {
    bs_buffer *contents = bs_alloc(1, sizeof *contents);
    bs_diagnostics diagnostics = {0};
    *BS_APPEND(files) = contents;
    if (!bs_read_file(path, 1 << 30, contents, &diagnostics))
        fail_msg("%s", diagnostics.error);
    return contents;
}

const char *read_text(const char *path) {
    return bs_buffer_text(read_file(path));
}

json_t *read_json(const char *path) {
    json_error_t error;
    json_t *document = json_load_file(path, 0, &error);
    if (!document)
        fail_msg("%s: %s", path, error.text);
    return *BS_APPEND(documents) = document;
}

double json_figure(const json_t *object, const char *key, const char *inner) {
    const json_t *value = json_object_get(object, key);
    value = inner ? json_object_get(value, inner) : value;
    if (!json_is_number(value))
        fail_msg("there is no figure %s %s", key, inner ? inner : "");
    return json_number_value(value);
}

bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

static outcome run_captured(const char *format, va_list arguments) BS_PRINTF(1, 0);
static outcome run_captured(const char *format, va_list arguments) {
    char *command = bs_vformat(format, arguments);
    int status = run(text("(%s) </dev/null >.out 2>.err", command));
    free(command);
    return (outcome){status, read_text(".out"), read_text(".err")};
}

outcome shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    outcome result = run_captured(format, arguments);
    va_end(arguments);
    return result;
}

const char *succeed(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    outcome result = run_captured(format, arguments);
    va_end(arguments);
    if (result.status != 0)
        fail_msg("status %d from: %s\n%.400s%.500s", result.status, format, result.out, result.err);
    return result.out;
}

void assert_contains(const char *haystack, const char *needle) {
    if (!strstr(haystack, needle))
        fail_msg("\"%s\" is not in: %.800s", needle, haystack);
}

void expect_failure(outcome result, int status, const char *message) {
    assert_contains(result.err, message);
    assert_int_equal(result.status, status);
}

void assert_same_file(const char *first, const char *second) {
    const bs_buffer *a = read_file(first), *b = read_file(second);
    size_t same = 0;
    while (same < BS_MIN(a->size, b->size) && a->data[same] == b->data[same])
        same++;
    if (same != a->size || same != b->size)
        fail_msg("%s (%zu bytes) and %s (%zu) differ from byte %zu", first, a->size, second, b->size, same);
}

bs_picture load_picture(const char *path) {
    bs_picture picture;
    bs_diagnostics diagnostics = {0};
    if (!bs_read_picture(path, &picture, &diagnostics))
        fail_msg("%s", diagnostics.error);
    return picture;
}

void save_picture(const char *path, const bs_picture *picture) {
    bs_buffer png = {0};
    bs_encode_png(picture, &png);
    write_file(path, png.data, png.size);
    bs_buffer_free(&png);
}

static bool same_pixel(uint32_t a, uint32_t b, int tolerance) {
    for (int shift = 0; shift < 32 && (a | b) >> 24; shift += 8)
        if (abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF)) > tolerance)
            return false;
    return true;
}

void assert_same_picture(const bs_picture *expected, const bs_picture *actual, const char *name,
                         int tolerance) {
    assert_int_equal(actual->width, expected->width);
    assert_int_equal(actual->height, expected->height);
    bs_picture difference = bs_picture_new(expected->width, expected->height);
    int wrong = 0;
    for (size_t i = 0; i < bs_picture_pixels(&difference); i++)
        if (!same_pixel(expected->pixels[i], actual->pixels[i], tolerance)) {
            difference.pixels[i] = 0xFFFF0000;
            wrong++;
        }
    if (wrong) {
        const char *stem = text("%s/%s", BUILD_DIR, bs_path_name(name));
        save_picture(text("%s.expected.png", stem), expected);
        save_picture(text("%s.actual.png", stem), actual);
        save_picture(text("%s.difference.png", stem), &difference);
        fail_msg("%d pixels differ: see %s.difference.png", wrong, stem);
    }
    bs_picture_free(&difference);
}

uint32_t test_colour(int index) {
    return (uint32_t)(index * 0x110000 + (index * 7 & 15) * 0x1100 + (index * 3 & 15) * 0x11);
}

enum { CLEAR_INDEX = 16 };

static bs_picture indexed_picture(int width, int height) {
    bs_picture picture = bs_picture_new(width, height);
    picture.indices = bs_alloc((size_t)width, (size_t)height);
    picture.palette_size = CLEAR_INDEX + 1;
    for (int i = 0; i < CLEAR_INDEX; i++)
        picture.palette[i] = BS_OPAQUE | test_colour(i);
    return picture;
}

static void set_pixel(bs_picture *picture, int x, int y, int index) {
    picture->indices[y * picture->width + x] = (uint8_t)index;
    picture->pixels[y * picture->width + x] = picture->palette[index];
}

void save_sprite(const char *path, const char *rows, bool indexed) {
    int width = (int)strcspn(rows, " ");
    bs_picture picture = indexed_picture(width, ((int)strlen(rows) + 1) / (width + 1));
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < width; x++)
            set_pixel(&picture, x, y,
                      (int)strcspn("0123456789ABCDEF.", (char[]){rows[y * (width + 1) + x], 0}));
    bs_picture saved = picture;
    saved.indices = indexed ? picture.indices : NULL;
    save_picture(path, &saved);
    bs_picture_free(&picture);
}

bs_picture random_sprite(bs_random *random, int width, int height) {
    static const int holes[] = {0, 10, 30, 60, 90};
    bs_picture picture = indexed_picture(width, height);
    int colours[6] = {0, 15}, count = 1 + bs_random_below(random, 6), first = bs_random_below(random, 6);
    int clear = holes[bs_random_below(random, BS_COUNT(holes))],
        longest_run = 1 + bs_random_below(random, 12);
    for (int i = 2; i < 6; i++)
        colours[i] = bs_random_below(random, 16);
    for (int i = 0, left = 0, index = 0; i < width * height; i++, left--) {
        if (!left) {
            left = 1 + bs_random_below(random, longest_run);
            index = bs_random_below(random, 100) < clear
                        ? CLEAR_INDEX
                        : colours[(first + bs_random_below(random, count)) % 6];
        }
        set_pixel(&picture, i % width, i / width, index);
    }
    return picture;
}

const char *corpus(const char *path) {
    const char *folder = getenv("BLITSMITH_CORPUS");
    if (!folder || !*folder)
        skip();
    return text("%s/%s", folder, path);
}

bool is_soaking(void) {
    return getenv("BLITSMITH_SOAK");
}

bool is_brief(void) {
#ifdef BRIEF_TESTS
    return !is_soaking();
#else
    return false;
#endif
}

int rounds(int usual, int soaking) {
    if (is_soaking())
        return soaking;
    return is_brief() ? (usual + 3) / 4 : usual;
}
