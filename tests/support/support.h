// What the tests share. Each test program runs in an empty folder of its own.
#pragma once

#include "art/picture.h"
#include "base/file.h"
#include "base/random.h"

#include <jansson.h>
#include <setjmp.h>
#include <stdio.h>

#include <cmocka.h>

// The program's argument, such as "*replay*", chooses among its tests.
#define RUN_TESTS(...)                                                                                       \
    int main(int argc, char **argv) {                                                                        \
        cmocka_set_test_filter(argc > 1 ? argv[1] : NULL);                                                   \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                     \
        return cmocka_run_group_tests(tests, enter_workspace, leave_workspace);                              \
    }
#define TEST(name) static void name(void **state __attribute__((unused)))
#define CASE cmocka_unit_test

int enter_workspace(void **state);
int leave_workspace(void **state);

// Text that lasts until the program ends.
char *text(const char *format, ...) BS_PRINTF(1, 2);

void write_file(const char *path, const void *data, size_t size);
void write_text(const char *path, const char *contents);
const bs_buffer *read_file(const char *path);
const char *read_text(const char *path);
json_t *read_json(const char *path);
// The number under a key, or under `inner` within that unless it is NULL. Fails if there is none.
double json_figure(const json_t *object, const char *key, const char *inner);
bool exists(const char *path);

// Runs a shell command, in which `blitsmith` is the program under test.
typedef struct {
    int status;
    const char *out, *err;
} outcome;

outcome shell(const char *format, ...) BS_PRINTF(1, 2);
const char *succeed(const char *format, ...) BS_PRINTF(1, 2);
void expect_failure(outcome result, int status, const char *message);
void assert_contains(const char *haystack, const char *needle);
void assert_same_file(const char *first, const char *second);

// On a difference it keeps both pictures and a map of where they differ, in the build folder.
void assert_same_picture(const bs_picture *expected, const bs_picture *actual, const char *name,
                         int tolerance);
bs_picture load_picture(const char *path);
void save_picture(const char *path, const bs_picture *picture);

// Rows of hex digits between spaces, "." for transparent. Index i has the colour test_colour(i).
void save_sprite(const char *path, const char *rows, bool indexed);
uint32_t test_colour(int index);

// An indexed sprite with runs, holes and ragged edges; index 16 is transparent.
bs_picture random_sprite(bs_random *random, int width, int height);

// A path in the outside test material. Skips the test if BLITSMITH_CORPUS is not set.
const char *corpus(const char *path);

// Under `./do soak`.
bool is_soaking(void);

// Under `./do sanitize`, where all is several times slower, and a long replay should be cut short.
bool is_brief(void);

// `usual`; a quarter of it, rounded up, if the tests are brief; or far more under `./do soak`.
int rounds(int usual, int soaking);
