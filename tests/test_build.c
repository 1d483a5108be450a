// `blitsmith build` and `blitsmith new`, on a very small game for the IIGS.
#include "support/support.h"

#define GAME "[game]\nformat = 1\ntarget = iigs\nsources = *.c *.s\n"
#define ART                                                                                                  \
    "[art ball]\nfrom = ball.png\nor = yes\nerase = 0\nbackground = 0\norigin = centre\nclip-rows = yes\n"   \
    "no-draw = yes\neffort = 0\n"
#define BUILD "blitsmith build 'a game' "
#define IMAGE "a game/build/game.po"

static void write_manifest(const char *contents) {
    write_text("a game/blitsmith.ini", contents);
}

static void write_game(void) {
    succeed("rm -rf 'a game' && mkdir 'a game'");
    write_manifest(GAME ART);
    save_sprite("a game/ball.png", ".11. 1221 .11.", true);
    write_text("a game/where it is.h", "#ifndef X\n#define X 40\n#endif\n");
    write_text("a game/main.c",
               "#include \"iigs/kit.h\"\n#include \"where it is.h\"\n"
               "extern const char ball_pictures[];\n"
               "int main(void) {\n kit_show();\n"
               " for (;;) { kit_place(KIT_PICTURE(ball_pictures, 0), X, 50); kit_frame(); }\n"
               " return 0;\n}\n");
    write_text("a game/pictures.s", ".include \"kit.inc\"\n.include \"ball.s\"\nKIT_PICTURES \"ball\"\n"
                                    ".export kit_printers: far, kit_palette: far = ball_palette\n"
                                    ".segment \"BANK2\"\nkit_printers:\n");
}

static void build_game(void) {
    write_game();
    succeed(BUILD "&& cp '" IMAGE "' good.po");
}

// The programs that a build runs, in order. Whether `lines` does depends on the clock, since ld65's debugging
// file holds the sources' times.
static const char *commands_run(void) {
    return succeed(
        BUILD
        "-v >log && sed -n 's/^+ \\(blitsmith \\)\\?\\([a-z0-9]*\\) .*/\\2/p' log | sed /^lines$/d | xargs");
}

static uint32_t colour_at(const char *image, int x) {
    succeed("blitsmith run '%s' --headless --frames 60 --screenshot screen.png", image);
    bs_picture screen = load_picture("screen.png");
    uint32_t rgb = screen.pixels[(12 + 50) * screen.width + x] & BS_RGB;
    bs_picture_free(&screen);
    return rgb;
}

TEST(only_what_changed_is_built) {
    build_game();
    assert_int_equal(colour_at(IMAGE, 40), test_colour(2));
    assert_string_equal(commands_run(), "\n");
    succeed("touch 'a game'/*.*");
    assert_string_equal(commands_run(), "\n");

    save_sprite("a game/ball.png", ".11. 1331 .11.", true);
    assert_string_equal(commands_run(), "compile ca65 od65 ld65 pack\n");
    assert_int_equal(colour_at(IMAGE, 40), test_colour(3));

    write_text("a game/where it is.h", "#define X 90\n");
    assert_string_equal(commands_run(), "cc65 ca65 od65 ld65 pack\n");
    assert_int_equal(colour_at(IMAGE, 90), test_colour(3));

    write_manifest(GAME ART "flip = v\n"); // the same picture, so the same code
    assert_string_equal(commands_run(), "compile\n");
    assert_contains(succeed(BUILD "-v --effort 1"), " --effort=1 ");
    succeed(BUILD "&& rm '" IMAGE "'");
    assert_string_equal(commands_run(), "\n");
    assert_true(exists(IMAGE));

    write_manifest(GAME);
    expect_failure(shell(BUILD), 1, "ball.s");
}

TEST(a_manifest_may_be_typed_in_any_way) {
    build_game();
    write_manifest(
        "\xEF\xBB\xBF; caf\xC3\xA9\r\n[ Game ]\r\n  Format=1\r\n\tTarget : IIGS ; the machine\r\n"
        "  sources = \"MAIN.C\"\r\n  sources = *.S\r\n\r\n[art]\r\neffort =\xC2\xA0 0  # quick\r\nscale = "
        "3\r\nsave = on\r\n"
        "[options a]\r\nor = TRUE\r\nerase = \"0\"\r\n[options b]\r\nbackground = 0\r\nsave = off\r\n"
        "[ART ball]\r\nfrom = .\\Ball.PNG\r\nlike = a b\r\nscale =\r\norigin = centre\r\n"
        "clip-rows = 1\r\nno-draw = Yes");
    succeed(BUILD "-o 'else where'");
    assert_same_file("else where/game.po", "good.po");
}

TEST(mistakes_in_a_manifest_get_their_line) {
    static const char *const mistakes[][2] = {
        {GAME "sorces = a.c\n", "blitsmith.ini:5: there is no [game] key \"sorces\". Did you mean sources?"},
        {GAME ART "\n\nclip-row = yes\n", ":16: there is no [art] key \"clip-row\". Did you mean clip-rows?"},
        {GAME "[atr ball]\n", ":5: there is no kind of section \"atr\". Did you mean art?"},
        {GAME "[run]\nkey = a=b\n", "Did you mean keys?"},
        {GAME ART "aligned\n", ":14: expected [section] or key = value"},
        {GAME ART "aligned = maybe\n", ":14: aligned takes yes or no"},
        {GAME ART "budget-bytes = lots\n", ":14: budget-bytes takes a number"},
        {GAME ART "output = x.s\n", ":14: the build chooses"},
        {GAME ART "like = nothing\n", ":14: there is no section [options nothing]"},
        {GAME ART "palette-of = nothing\n", ":14: no section [art nothing] comes before"},
        {GAME ART "from = *.gif\n", ":14: no file matches *.gif"},
        {GAME ART "frame = big\n", "blitsmith.ini:5: [art ball]: blitsmith compile failed"},
        {GAME ART "characters = \"a ;b\"\n", ":14: the quotation mark is not closed"},
        {GAME ART ART, ":14: this section is also at blitsmith.ini:5"},
        {GAME "files = where it is.h\n", "in double quotes"},
        {GAME "[art ball]\n", ":5: [art ball] needs the line \"from = FILES\""},
        {GAME "[art ../ball]\n", ":5: a section's name has only"},
        {GAME "sources = ball.png\n", "ball.png: sources for cc65 end in .c or .s"},
        {"[game]\nformat = 2\nnovelty = yes\n", ":2: this Blitsmith reads format 1, not 2"},
        {"[game]\ntarget = iigs\nsources = *.c\n", ":1: [game] needs the line \"format = 1\""},
        {"[game]\nformat = 1\ntarget = 2gs\nsources = *.c\n",
         ":3: there is no target \"2gs\". Did you mean iigs?"},
        {"format = 1\n", ":1: a key must follow a section's heading"},
        {"", "has no [game] section"},
    };
    write_game();
    for (size_t i = 0; i < BS_COUNT(mistakes); i++) {
        write_manifest(mistakes[i][0]);
        expect_failure(shell(BUILD), 1, mistakes[i][1]);
    }
    write_manifest(text(GAME "define = %0300d\n", 0));
    expect_failure(shell(BUILD), 1, ":5: a line may have");
    expect_failure(shell("blitsmith build"), 1, "blitsmith.ini: there is no such file");
    assert_false(exists(IMAGE));
}

TEST(budgets_fail_the_build_and_keep_the_last_image) {
    static const char *const budgets[][2] = {
        {GAME ART "budget-cycles = 20\n", "cycles, over the budget of 20"},
        {GAME ART "budget-microseconds = 5\n", "microseconds, over the budget of 5"},
        {GAME ART "budget-bytes = 100\n", ":14: ball takes"},
        {GAME "budget-bytes = 1000\n" ART, ":5: game takes"},
        {GAME ART "[check speed]\nframes = 60\nbudget = 1%\n", ":14: [check speed]"},
    };
    build_game();
    write_text("a game/where it is.h", "#define X 90\n");
    for (size_t i = 0; i < BS_COUNT(budgets); i++) {
        write_manifest(budgets[i][0]);
        expect_failure(shell(BUILD), 3, budgets[i][1]);
        assert_same_file(IMAGE, "good.po");
    }
    expect_failure(shell(BUILD), 3, "over the budget of 167"); // a failure is not remembered as done
    write_manifest(GAME "budget-bytes = 9000\n" ART
                        "budget-cycles = 900\n[check speed]\nframes = 60\nbudget = 50%\n");
    succeed(BUILD);
    assert_int_equal(colour_at(IMAGE, 90), test_colour(2));
}

TEST(a_build_that_is_cut_short_keeps_the_last_image) {
    build_game();
    succeed("cp 'a game/build/game.sym' good.sym");
    write_text("a game/where it is.h", "#error not yet\n");
    expect_failure(shell(BUILD), 1, "not yet");

    // A linker that has written half of its output when the build is killed.
    write_text("a game/where it is.h", "#define X 90\n");
    succeed("mkdir -p tools && printf '#!/bin/sh\\necho half >\"$4\"\\nkill -KILL $PPID\\n' >tools/ld65 && "
            "chmod +x tools/ld65");
    assert_int_equal(shell("PATH=\"$PWD/tools:$PATH\" " BUILD "; exit $?").status, 128 + 9);
    assert_string_equal(read_text("a game/build/work/game-game/game.bin"), "half\n");

    // No room for a file as large as the disk: first for the one being made, then for its copy.
    expect_failure(shell("trap '' XFSZ; ulimit -f 500; " BUILD), 1, "cannot be written");
    assert_same_file(IMAGE, "good.po");
    write_manifest(GAME "budget-bytes = 1\n" ART);
    assert_int_equal(shell(BUILD).status, 3);
    write_manifest(GAME ART);
    expect_failure(shell("trap '' XFSZ; ulimit -f 500; " BUILD), 1, "build/game.po: cannot be written");
    assert_same_file(IMAGE, "good.po");
    assert_same_file("a game/build/game.sym", "good.sym");

    succeed(BUILD);
    assert_int_equal(colour_at(IMAGE, 90), test_colour(2));
}

TEST(a_missing_compiler_is_named_with_its_package) {
    write_game();
    expect_failure(shell("PATH='" BUILD_DIR "' " BUILD), 1, "sudo apt install cc65");
    assert_string_equal(succeed("PATH='" BUILD_DIR "' " BUILD "--missing"), "cc65\n");
    assert_string_equal(succeed(BUILD "--missing"), "");
    assert_false(exists("a game/build"));
}

TEST(variants_files_and_saves) {
    write_game();
    write_manifest(GAME "files = data/*.txt\n" ART "[variant far]\ndefine = X=200\n");
    succeed("mkdir 'a game/data' && echo one >'a game/data/level 1.txt' && " BUILD "&& " BUILD
            "--variant far");
    assert_string_equal(read_text("a game/build/level 1.txt"), "one\n");
    assert_int_equal(colour_at("a game/build/far.po", 200), test_colour(2));
    assert_int_equal(colour_at(IMAGE, 40), test_colour(2));
    expect_failure(shell(BUILD "--variant near"), 2, "no section [variant near]");

    succeed("printf 'high score' | dd of='" IMAGE "' bs=512 seek=1592 conv=notrunc");
    write_text("a game/where it is.h", "#define X 90\n");
    succeed(BUILD);
    assert_int_equal(colour_at(IMAGE, 90), test_colour(2));
    assert_string_equal(bs_buffer_text(read_file(IMAGE)) + 1592 * 512, "high score");
}

TEST(art_can_share_a_palette) {
    write_game();
    save_sprite("a game/ball.png", ".11. 1221 .33.", false);
    save_sprite("a game/dot.png", "3", false);
    write_manifest(GAME ART "[art dot]\nfrom = dot.png\neffort = 0\npalette-of = ball\n");
    succeed(BUILD);
    assert_true(json_equal(json_object_get(read_json("a game/build/work/art/ball.json"), "palette"),
                           json_object_get(read_json("a game/build/work/art/dot.json"), "palette")));
    save_sprite("a game/ball.png", ".11. 1221 .11.", false);
    expect_failure(shell(BUILD), 1, "dot.png");
}

TEST(watching_restarts_the_game_and_outlives_a_mistake) {
    build_game();
    save_sprite("new.png", ".11. 1551 .11.", true);
    write_text("watch",
               BUILD "--run --watch -- --headless --frames 60 --screenshot seen.png >log 2>&1 &\n"
                     "trap \"kill $!\" EXIT\n"
                     "await() { for i in $(seq 1200); do eval \"$1\" && return; sleep 0.05; done; exit 1; }\n"
                     "await 'test -f seen.png'; rm seen.png\n"
                     "cp 'a game/main.c' main.c; echo oops >>'a game/main.c'\n"
                     "await 'grep -q failed log'\n"
                     "mv new.png 'a game/ball.png'; mv main.c 'a game/main.c'\n"
                     "await 'test -f seen.png'\n");
    succeed("sh watch");
    bs_picture seen = load_picture("seen.png");
    assert_int_equal(seen.pixels[(12 + 50) * seen.width + 40] & BS_RGB, test_colour(5));
    bs_picture_free(&seen);
}

TEST(new_replaces_nothing) {
    assert_contains(succeed("blitsmith new \"deep/Ann's Game/\" -t IIGS"), "'deep/Ann'\\''s Game/' --run");
    assert_contains(read_text("deep/Ann's Game/blitsmith.ini"), "name = ann_s_game\n");
    succeed("mkdir mine && echo precious >mine/main.c");
    expect_failure(shell("blitsmith new mine -t iigs"), 1, "mine/main.c: is there already");
    assert_string_equal(succeed("ls -A mine && cat mine/main.c"), "main.c\nprecious\n");
    expect_failure(shell("blitsmith new x -t iigs --language basic"), 2, "--language takes c for iigs");
    expect_failure(shell("blitsmith new x --example socks"), 2, " rocks");
    expect_failure(shell("blitsmith new x"), 2, "name the machine");
    assert_false(exists("x"));
}

RUN_TESTS(CASE(only_what_changed_is_built), CASE(a_manifest_may_be_typed_in_any_way),
          CASE(mistakes_in_a_manifest_get_their_line), CASE(budgets_fail_the_build_and_keep_the_last_image),
          CASE(a_build_that_is_cut_short_keeps_the_last_image),
          CASE(a_missing_compiler_is_named_with_its_package), CASE(variants_files_and_saves),
          CASE(art_can_share_a_palette), CASE(watching_restarts_the_game_and_outlives_a_mistake),
          CASE(new_replaces_nothing))
