// What `blitsmith build` removes, replaces and watches.
#include "support/support.h"

#define NOT_OURS ": Blitsmith did not write this file"
#define GAME "[game]\nformat = 1\ntarget = easy68k\nsources = main.X68\nscores = a.score\n"
#define ART "[art ball]\nfrom = ball.png\neffort = 0\n"
#define BUILD_HERE "cd g && blitsmith build -o ."

static void write_game(void) {
    succeed("rm -rf g && mkdir -p g/work/art g/work/sounds g/work/game-game g/data");
    write_text("g/blitsmith.ini", GAME "files = data/level.txt\n" ART);
    write_text("g/main.X68", " ORG $1000\nstart SIMHALT\n END start\n");
    write_text("g/a.score", "sound zap voice square c5/8\n");
    write_text("g/data/level.txt", "one");
    save_sprite("g/ball.png", "12", true);
}

static void change_everything(void) {
    succeed("cd g && echo two >data/level.txt && sed -i 's/c5/e4 g/' a.score && sed -i 's/^start/ NOP\\n&/' "
            "main.X68");
    save_sprite("g/ball.png", "21 11", true);
}

TEST(a_build_removes_only_its_own_files) {
    static const char *const users[] = {"work/art/sketch.svg", "work/art/ball.svg", "work/sounds/take 1.wav"};
    write_game();
    for (size_t i = 0; i < BS_COUNT(users); i++)
        write_text(text("g/%s", users[i]), "mine");
    succeed(BUILD_HERE);
    assert_false(exists("g/take 1.wav"));
    change_everything();
    succeed(BUILD_HERE);
    assert_true(exists("g/work/art/ball.X68") && exists("g/work/sounds/zap.wav"));
    write_text("g/blitsmith.ini", "[game]\nformat = 1\ntarget = easy68k\nsources = main.X68\n");
    succeed(BUILD_HERE);
    assert_string_equal(succeed("cd g/work && ls art sounds | xargs"),
                        "art: ball.svg sketch.svg sounds: take 1.wav\n");

    write_text("g/work/art/ball.X68", "mine, where the build's once was");
    succeed(BUILD_HERE " && test -f work/art/ball.X68");
}

TEST(a_build_replaces_only_its_own_files) {
    static const char *const places[] = {"work/art/ball.X68",
                                         "work/art/ball.json",
                                         "work/sounds/zap.wav",
                                         "work/game-game/game.S68",
                                         "game.S68",
                                         "game.sym",
                                         "zap.wav",
                                         "level.txt"};
    for (size_t i = 0; i < BS_COUNT(places); i++) {
        write_game();
        write_text(text("g/%s", places[i]), "mine");
        for (int attempt = 0; attempt < 2; attempt++)
            expect_failure(shell(BUILD_HERE), 1, text("%s" NOT_OURS, places[i]));
        assert_string_equal(read_text(text("g/%s", places[i])), "mine");
    }
    write_game();
    write_text("g/blitsmith.ini", GAME "[check a]\njson = a.json\n");
    write_text("g/a.json.stamp", "mine");
    shell(BUILD_HERE);
    assert_string_equal(read_text("g/a.json.stamp"), "mine");
}

// Version 0.1.0 kept no list, and wrote no hand-in and no line table. The work folder may be deleted at any
// time.
TEST(a_folder_without_its_list_is_still_recognised) {
    static const char *const losses[] = {".blitsmith-files hand-in game.lines", "work",
                                         ".blitsmith-files hand-in game.lines work/game-game"};
    for (size_t i = 0; i < BS_COUNT(losses); i++) {
        write_game();
        write_text("g/work/art/sketch.svg", "mine");
        succeed(BUILD_HERE " && cp game.S68 first && rm -r %s", losses[i]);
        change_everything();
        succeed(
            BUILD_HERE
            " && ! cmp game.S68 first && cmp level.txt data/level.txt && cmp zap.wav work/sounds/zap.wav");
        assert_true(exists("g/work/art/sketch.svg") || strcmp(losses[i], "work") == 0);
    }
}

TEST(a_new_file_that_hides_an_included_one_is_noticed) {
    succeed("rm -rf g && mkdir g");
    write_text("g/blitsmith.ini", "[game]\nformat = 1\ntarget = gba\nsources = main.c\n");
    write_text("g/main.c",
               "#include \"text.h\"\n#include \"box.h\"\nint main(void) { return KIT_DIGITS_SIZE; }\n");
    save_sprite("g/text.png", "12", true);
    succeed("blitsmith build g");
    write_text("g/box.h", "#error the game's own\n");
    expect_failure(shell("blitsmith build g"), 1, "the game's own");
    succeed("rm g/box.h && blitsmith build g");
    succeed("printf '[art text]\\nfrom = text.png\\neffort = 0\\n' >>g/blitsmith.ini");
    expect_failure(shell("blitsmith build g"), 1, "blitsmith.ini:5: [art text] makes text.h, which hides ");

    write_text(
        "g/blitsmith.ini",
        "[game]\nformat = 1\ntarget = gba\nsources = main.c\n[art ball]\nfrom = text.png\neffort = 0\n");
    write_text("g/main.c", "#include \"ball.h\"\nint main(void) { return 0; }\n");
    succeed("blitsmith build g && rm g/build/work/art/ball.h && blitsmith build g");
}

// Each step waits until the watcher has printed one more line that has the given word.
static void watch(const char *steps) {
    write_text("watch", text("cd g; blitsmith build --watch >log 2>&1 &\n"
                             "trap \"kill $!\" EXIT\n"
                             "after() {\n"
                             "  had=$(grep -c \"$2\" log); eval \"$1\"\n"
                             "  for i in $(seq 600); do\n"
                             "    [ $(grep -c \"$2\" log) -gt $had ] && return; sleep 0.05\n"
                             "  done; cat log; exit 1\n"
                             "}\n"
                             "until grep -qs Watching log; do sleep 0.05; done\n%s",
                             steps));
    succeed("sh watch");
}

TEST(watching_sees_the_cure_for_a_new_include) {
    write_game();
    succeed("mkdir -p g/lib outside && echo ' typo' >g/lib/x.X68");
    watch("after \"sed -i '2i\\\\ INCLUDE lib/x.X68' main.X68\" failed\n"
          "after \"echo ' NOP' >lib/x.X68\" 'bytes[.,]'\n"
          "after \"sed -i '2i\\\\ INCLUDE ../outside/y.X68' main.X68\" failed\n"
          "after \"echo ' NOP' >../outside/y.X68\" 'bytes[.,]'\n");

    succeed("rm -rf g && mkdir -p g/lib g/deep && echo typo >g/lib/x.h");
    write_text("g/blitsmith.ini", "[game]\nformat = 1\ntarget = iigs\nsources = main.c\nlink-kit = no\n");
    write_text("g/main.c", "int zero(void) { return 0; }\n");
    watch("after \"sed -i '1i#include \\\"lib/x.h\\\"' main.c\" failed\n"
          "after \"echo 'int x;' >lib/x.h\" 'bytes[.,]'\n"
          "after \"sed -i '1i#include \\\"deep/y.h\\\"' main.c\" failed\n"
          "after \"echo 'int y;' >deep/y.h\" 'bytes[.,]'\n");
}

TEST(a_manifest_overrides_defaults_but_not_itself) {
    write_game();
    write_text("g/blitsmith.ini", GAME ART "effort = 1\n");
    expect_failure(shell("blitsmith build g"), 1,
                   ":9: effort is given twice in this section, here and at blitsmith.ini:8");
    write_text("g/blitsmith.ini", GAME "[run]\nframes = 1\nheadless = yes\njson = never.json\n"
                                       "[art]\neffort = 9\nalso-flip = hv\n" ART
                                       "syntax = easy68k\nalso-flip = h\nalso-flip = v\n");
    const char *commands = succeed("blitsmith build g -v --effort 1 --run -- --js=run.json");
    assert_contains(commands, " --effort=1 ");
    assert_contains(commands, " --also-flip=h,v ");
    assert_true(exists("run.json") && !exists("never.json"));
}

RUN_TESTS(CASE(a_build_removes_only_its_own_files), CASE(a_build_replaces_only_its_own_files),
          CASE(a_folder_without_its_list_is_still_recognised),
          CASE(a_new_file_that_hides_an_included_one_is_noticed),
          CASE(watching_sees_the_cure_for_a_new_include), CASE(a_manifest_overrides_defaults_but_not_itself))
