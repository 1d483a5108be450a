// What `cmake --install` installs, used from a folder with a space in its name.
#include "base/text.h"
#include "project/job.h"
#include "support/support.h"

#define PREFIX "\"$PWD/pre fix\""
#define INSTALLED "export PATH=" PREFIX "/bin:\"$PATH\" XDG_DATA_HOME=\"$PWD/data\" && "

#ifdef __SANITIZE_ADDRESS__
#define LIBRARY_FLAGS "-fsanitize=address,undefined"
#else
#define LIBRARY_FLAGS ""
#endif

static void install(void) {
    if (!exists("pre fix"))
        succeed("cmake --install '" BUILD_DIR "' --prefix staged && mv staged 'pre fix'");
}

static bool is_silent(const char *wav) {
    const bs_buffer *file = read_file(wav);
    for (size_t i = 64; i < file->size; i++)
        if (file->data[i] != file->data[i - 2])
            return false;
    return true;
}

static double figure(const json_t *object, const char *key, const char *inner) {
    return json_number_value(json_object_get(json_object_get(object, key), inner));
}

// The symbols' shares must add up to the work that the machine counted, and next to all must have a name.
static void check_profile(const json_t *profile) {
    const json_t *symbols = json_object_get(profile, "symbols");
    double mean = 0, worst = 0, rounding = 0.01 * (double)(json_array_size(symbols) + 1);
    for (size_t i = 0; i < json_array_size(symbols); i++) {
        const json_t *symbol = json_array_get(symbols, i);
        if (strcmp(json_string_value(json_object_get(symbol, "name")), "(no symbol)") == 0)
            assert_true(figure(symbol, "frame", "mean") < figure(profile, "work", "mean") / 10);
        mean += figure(symbol, "frame", "mean");
        worst += figure(symbol, "worst_frame", "cost");
    }
    assert_true(mean > 0);
    assert_float_equal(mean, figure(profile, "work", "mean"), rounding);
    assert_float_equal(worst, figure(profile, "work", "max"), rounding);
}

static void check_starter(const char *target, const char *language) {
    print_message("%s in %s\n", target, language);
    succeed(INSTALLED "rm -rf 'my game' && blitsmith new 'my game' -t %s -l %s", target, language);
    const char *built = succeed(INSTALLED "blitsmith build 'my game' -v --run -- --headless --frames 300 "
                                          "--screenshot later.png --wav sound.wav --json run.json");
    assert_null(strstr(built, SOURCE_DIR "/kit"));
    assert_int_equal(json_integer_value(json_object_get(read_json("run.json"), "late_frames")), 0);
    assert_false(is_silent("sound.wav"));

    const char *again = succeed(INSTALLED "blitsmith build 'my game' -v");
    assert_contains(again, "unchanged");
    assert_null(strstr(again, "+ "));
    const char *image = text("%.*s", (int)strcspn(again, ":"), again);
    succeed(
        INSTALLED
        "blitsmith run '%s' --headless --frames 100 --screenshot earlier.png && ! cmp earlier.png later.png",
        image);
    succeed(INSTALLED "blitsmith profile '%s' --frames 100 --json profile.json", image);
    check_profile(read_json("profile.json"));
}

TEST(every_starter_builds_moves_and_sounds) {
    install();
    for (const bs_target *const *target = bs_targets; *target; target++) {
        char *languages = text(
            "%s", succeed(INSTALLED "blitsmith new --help | sed -n 's/.* -t %s -l //p'", (*target)->name));
        assert_string_not_equal(languages, "");
        for (const char *language; (language = bs_next_word(&languages, "\n"));)
            check_starter((*target)->name, language);
    }
}

TEST(every_game_plays_in_a_window) {
    install();
    char *games = text("%s", succeed("cd '" SOURCE_DIR "/games' && ls -d */"));
    for (const char *game; (game = bs_next_word(&games, "/\n"));) {
        print_message("%s\n", game);
        succeed(INSTALLED
                "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy blitsmith play %s -- --frames 10 --scale 1",
                game);
        succeed(INSTALLED "blitsmith new %s --example %s && diff -r -x build -x .gitignore %s '" SOURCE_DIR
                          "/games/%s'",
                game, game, game, game);
    }
    assert_true(exists("data/blitsmith/rocks.po"));
    assert_false(exists("pre fix/share/blitsmith/games/rocks/unsynchronised.po"));
    assert_false(exists("pre fix/share/blitsmith/games/rocks/work"));
}

TEST(the_library_links_by_pkg_config) {
    install();
    succeed("eval cc -std=c11 -Wall -Werror " LIBRARY_FLAGS
            " -o costs \"'pre fix/share/blitsmith/samples/costs.c'\" "
            "\"$(PKG_CONFIG_PATH=" PREFIX "/lib/pkgconfig pkg-config --cflags --libs blitsmith)\"");
    assert_contains(succeed("./costs iigs 'pre fix/share/blitsmith/samples/slime.png'"), "slime_draw_odd: ");
    expect_failure(shell("./costs iigs none.png"), 1, "none.png: cannot be read");
}

static void check_rebuilding(const char *build, const char *output) {
    const char *made = succeed(INSTALLED "%s && cp %s first.s && %s", build, output, build);
    assert_contains(read_text(output), "dot_draw");
    assert_null(strstr(strstr(made, "dot.s") + 1, "blitsmith compile"));
    succeed("sleep 0.02 && printf '%%06x\\n' %u 0 >project/colours.hex", test_colour(1));
    succeed(INSTALLED "%s && ! cmp %s first.s", build, output);
}

static void write_project(void) {
    install();
    succeed("rm -rf project && mkdir project && printf '%%06x\\n' 0 %u >project/colours.hex", test_colour(1));
    save_sprite("project/dot.png", "11 11", false);
}

TEST(cmake_has_a_function) {
    write_project();
    write_text(
        "project/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.20)\nproject(dots NONE)\nfind_package(Blitsmith 0.1 REQUIRED)\n"
        "blitsmith_compile(OUTPUT art/dot.s TARGET iigs ART dot.png OPTIONS --palette colours.hex)\n"
        "add_custom_target(dots ALL DEPENDS art/dot.s)\n");
    succeed("cmake -S project -B project/out -G Ninja -DCMAKE_PREFIX_PATH=" PREFIX);
    check_rebuilding("cmake --build project/out", "project/out/art/dot.s");
}

TEST(make_has_a_rule) {
    write_project();
    write_text("project/Makefile", "include ../pre\\ fix/share/blitsmith/blitsmith.mk\n"
                                   "BLITSMITH_FLAGS = -t iigs --palette colours.hex\n"
                                   "game.s: dot.s\n\tcp $< $@\n");
    check_rebuilding("make -C project", "project/game.s");
}

static const char *completed(const char *line) {
    write_text(
        "complete",
        text(
            "source 'pre fix/share/bash-completion/completions/blitsmith'\n"
            "COMP_WORDS=(blitsmith %s)\nCOMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
            "_blitsmith blitsmith \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"\necho -n \"${COMPREPLY[*]}\"\n",
            line));
    return succeed(INSTALLED "bash complete");
}

TEST(the_manual_page_and_completion_know_the_options) {
    install();
    assert_contains(read_text("pre fix/share/man/man1/blitsmith.1"),
                    ".TP\n.B \\-\\-effort 0..9\n\\&how hard");
    assert_contains(read_text("pre fix/share/man/man1/blitsmith.1"), ".SS blitsmith profile\n");
    assert_string_equal(completed("pr"), "profile");
    assert_string_equal(completed("build --wa"), "--watch");
    assert_string_equal(completed("new x -t ii"), "iigs");
    assert_string_equal(completed("compile --optimize s"), "size");
    assert_string_equal(completed("play ro"), "rocks");
    assert_string_equal(completed("run ga"), "");
}

RUN_TESTS(CASE(every_starter_builds_moves_and_sounds), CASE(every_game_plays_in_a_window),
          CASE(the_library_links_by_pkg_config), CASE(cmake_has_a_function), CASE(make_has_a_rule),
          CASE(the_manual_page_and_completion_know_the_options))
