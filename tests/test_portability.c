// The rules that let the library be built for other systems, and the plumbing that stands in for Linux's.
#include "base/text.h"
#include "base/tree.h"
#include "support/support.h"

#include <ctype.h>
#include <fnmatch.h>

// Calls `check` with the text of each source below src, but for those that are allowed to know the system.
static void check_sources(void (*check)(const char *name, const char *source)) {
    bs_strings names = {0};
    bs_add_files_below(&names, SOURCE_DIR "/src");
    assert_true(names.count > 100);
    BS_EACH(char *, name, names) {
        char *folder = bs_path_folder(*name);
        bool is_module = exists(text(SOURCE_DIR "/src/%s/CMakeLists.txt", folder));
        if (bs_matches("*.[ch]", *name, BS_AS_A_SHELL) && !is_module && strcmp(folder, "base/posix") != 0)
            check(*name, read_text(text(SOURCE_DIR "/src/%s", *name)));
        free(folder);
    }
    bs_strings_free(&names);
}

static void check_includes(const char *name, const char *source) {
    static const char allowed[] =
        " assert.h ctype.h errno.h float.h inttypes.h limits.h math.h setjmp.h stdalign.h "
        "stdarg.h stdatomic.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h "
        "expat.h gif_lib.h jansson.h jerror.h jpeglib.h spng.h zlib.h zstd.h ";
    for (const char *at = source; (at = strstr(at, "\n#include <"));) {
        at += strlen("\n#include <");
        const char *header = text(" %.*s ", (int)strcspn(at, ">"), at);
        if (!strstr(allowed, header) &&
            !(strcmp(name, "base/parallel.c") == 0 && strcmp(header, " pthread.h ") == 0))
            fail_msg("src/%s includes%s. Only src/base/posix may call the system.", name, header);
    }
    if (!bs_starts_with(name, "base/") && strstr(source, "\"base/host.h\""))
        fail_msg("src/%s includes base/host.h, which is for src/base alone.", name);
}

static const char *skip_quoted(const char *at) {
    char quote = *at;
    for (at++; *at && *at != quote; at++)
        at += *at == '\\';
    return at + (*at != 0);
}

// Each word of the code, outside comments and strings. `long long` has 64 bits everywhere.
static void check_words(const char *name, const char *source) {
    static const char *const refused[] = {"long",  "atol",   "labs",    "strtol",        "strtoul",
                                          "fopen", "getenv", "tmpfile", "json_load_file"};
    for (const char *at = source; *at;) {
        size_t length = 0;
        while (isalnum((unsigned char)at[length]) || at[length] == '_')
            length++;
        if (bs_starts_with(at, "long long"))
            length = strlen("long long");
        for (size_t i = 0; i < BS_COUNT(refused); i++)
            if (length == strlen(refused[i]) && bs_starts_with(at, refused[i]))
                fail_msg("src/%s has \"%.40s\". Use fixed-width integers, strtoll, and src/base.", name, at);
        if (bs_starts_with(at, "//"))
            at += strcspn(at, "\n");
        else if (bs_starts_with(at, "/*"))
            at = strstr(at, "*/");
        else if (*at == '"' || *at == '\'')
            at = skip_quoted(at);
        else
            at += BS_MAX(length, 1);
    }
}

TEST(only_one_folder_includes_the_systems_headers) {
    check_sources(check_includes);
}

TEST(no_integer_changes_its_width_with_the_system) {
    check_sources(check_words);
}

TEST(a_path_with_a_drive_is_read_as_windows_does) {
    assert_true(bs_is_absolute("Z:\\x\\game.S68") && bs_is_absolute("c:/x") && !bs_is_absolute("x\\y"));
    assert_string_equal(bs_path_name("Z:\\x.d\\game.S68"), "game.S68");
    assert_string_equal(bs_path_extension("Z:\\x.d\\game"), "");
    assert_string_equal(bs_path_within("Z:\\x\\y", "Z:\\x"), "y");
    assert_null(bs_path_within("Z:\\xy", "Z:\\x"));
    char *root = bs_path_folder("Z:\\game.S68"), *joined = bs_join_path("here", "Z:\\x");
    assert_string_equal(root, "Z:\\");
    assert_string_equal(joined, "Z:\\x");
    free(root);
    free(joined);
}

TEST(patterns_match_as_the_c_librarys_do) {
    static const char *const items[] = {"a",    "b",    "-",     "*",    "*",   "?",
                                        "[ab]", "[!a]", "[a-c]", "[]a]", "\\*", "[b-]"};
    bs_random random = {1};
    int matched = 0;
    for (int round = 0; round < 20000; round++) {
        char pattern[64] = "", word[8] = "";
        for (int count = bs_random_below(&random, 5); count > 0; count--)
            snprintf(pattern + strlen(pattern), 8, "%s", items[bs_random_below(&random, BS_COUNT(items))]);
        for (int i = bs_random_below(&random, 6); i-- > 0;)
            word[i] = "abc-*]"[bs_random_below(&random, 6)];
        bool expected = fnmatch(pattern, word, 0) == 0;
        if (bs_matches(pattern, word, BS_AS_A_SHELL) != expected)
            fail_msg("\"%s\" and \"%s\"", pattern, word);
        matched += expected;
    }
    assert_true(matched > 1000);
}

RUN_TESTS(CASE(only_one_folder_includes_the_systems_headers),
          CASE(no_integer_changes_its_width_with_the_system),
          CASE(a_path_with_a_drive_is_read_as_windows_does), CASE(patterns_match_as_the_c_librarys_do))
