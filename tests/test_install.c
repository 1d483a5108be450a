// What `cmake --install` installs, used from a folder with a space in its name.
#include "base/text.h"
#include "support/installed.h"

#ifdef __SANITIZE_ADDRESS__
#define LIBRARY_FLAGS "-fsanitize=address,undefined"
#else
#define LIBRARY_FLAGS ""
#endif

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
    assert_string_equal(completed("new x -t ''"), "easy68k gba iigs vectrex");
    assert_string_equal(completed("compile --optimize s"), "size");
    assert_string_equal(completed("play ro"), "rocks");
    assert_string_equal(completed("run ga"), "");
}

RUN_TESTS(CASE(every_game_plays_in_a_window), CASE(the_library_links_by_pkg_config),
          CASE(cmake_has_a_function), CASE(make_has_a_rule),
          CASE(the_manual_page_and_completion_know_the_options))
